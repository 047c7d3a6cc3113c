"""Finds a JDK, and compiles the Java probe once, for any JDK from 11 on."""

import contextlib
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import threading
import zipfile
from pathlib import Path

from ._errors import GraderError
from ._process import UTF_8
from ._scratch import Scratch

_SOURCES = sorted(Path(__file__).with_name("_java_probe").glob("*.java"))
_QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
_OPTIONS = (
    "-Xmx256m",
    "-Xmn64m",
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
    "-XX:-OmitStackTraceInFastThrow",
)
_building = threading.Lock()


def probe_command(scratch: Scratch) -> list[str]:
    """The command that starts the Java probe."""
    tools = _find_tools(scratch)
    jar = scratch.path / "probe.jar"
    with _building:
        _fetch_probe(tools, jar, scratch)
    return [str(tools / "java"), *_QUICK_START, *_OPTIONS, "-cp", str(jar), "boardwright.Probe"]


def _find_tools(scratch: Scratch) -> Path:
    """The folder of a JDK's programs."""
    home = os.environ.get("JAVA_HOME")
    javac = (home and shutil.which("javac", path=Path(home, "bin"))) or shutil.which("javac")
    if not javac:
        raise GraderError(
            "grading Java needs a JDK (11 or later), and javac is neither on PATH nor under "
            "JAVA_HOME; install one, for example with `apt install default-jdk-headless`"
        )
    tools = Path(javac).resolve().parent
    if (tools.parent / "lib" / "modules").is_file():
        return tools
    # A launcher picks its JDK each time, by an environment that the probe does not get.
    settings = _run(javac, "-J-XshowSettings:properties", "-version", scratch=scratch)
    found = re.search(r"java\.home = (.+)", settings)
    return Path(found[1].strip(), "bin") if found else tools


def _fetch_probe(tools: Path, jar: Path, scratch: Scratch) -> None:
    """Copy the probe from the user's cache. Build it if the copy is missing or damaged."""
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in _SOURCES)).hexdigest()
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    cached = Path(home, "boardwright", f"probe-{digest[:16]}.jar")
    # A damaged zip raises a dozen kinds.
    with contextlib.suppress(Exception), zipfile.ZipFile(shutil.copyfile(cached, jar)) as archive:
        if archive.comment == _checksum(archive):
            return
    _build(tools, jar, scratch)
    with contextlib.suppress(OSError):  # The cache only saves time.
        if cached.is_absolute():
            cached.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(jar, cached)


def _build(tools: Path, jar: Path, scratch: Scratch) -> None:
    flags = [*(f"-J{flag}" for flag in _QUICK_START), "-XDstringConcat=inline", "-proc:none"]
    with tempfile.TemporaryDirectory(dir=jar.parent) as built:
        _run(tools / "javac", *flags, "--release", "11", "-d", built, *_SOURCES, scratch=scratch)
        with zipfile.ZipFile(jar, "w") as archive:
            for path in sorted(Path(built).rglob("*.class")):
                archive.write(path, path.relative_to(built))
            archive.comment = _checksum(archive)


def _checksum(archive: zipfile.ZipFile) -> bytes:
    parts = (name.encode() + archive.read(name) for name in archive.namelist())
    return hashlib.sha256(b"".join(parts)).hexdigest().encode()


def _run(*command: str | Path, scratch: Scratch) -> str:
    try:
        tool = subprocess.Popen(
            command,
            env=os.environ | UTF_8,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        raise GraderError(f"{command[0]} cannot be run: {error.strerror}") from error
    with tool:
        scratch.watch(tool.pid)
        try:
            output = os.fsdecode(tool.communicate()[0])
        finally:
            tool.kill()
            scratch.watch(None)
    if tool.returncode:
        raise GraderError(
            f"grading Java needs a working JDK (11 or later), and {command[0]} failed: "
            f"{output.strip()[:500]}"
        )
    return output
