"""Finds a JDK, and compiles the Java probe with it once."""

import hashlib
import os
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path

from boardwright.errors import BoardwrightError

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


class NoJdkError(BoardwrightError):
    """A Java submission cannot be graded on this machine."""


def probe_command(scratch: Path) -> list[str]:
    """The command that starts the Java probe."""
    javac = _find_javac()
    with _building:
        classes = _compiled_probe(javac, scratch)
    java = str(javac.with_stem("java"))
    return [java, *_QUICK_START, *_OPTIONS, "-cp", str(classes), "boardwright.Probe"]


def _find_javac() -> Path:
    home = os.environ.get("JAVA_HOME")
    found = (home and shutil.which("javac", path=Path(home, "bin"))) or shutil.which("javac")
    if not found:
        raise NoJdkError(
            "grading Java needs a JDK (11 or later), and javac is neither on PATH nor under "
            "JAVA_HOME; install one, for example with `apt install default-jdk-headless`"
        )
    return Path(found).resolve()


def _compiled_probe(javac: Path, scratch: Path) -> Path:
    """The probe's classes: from the user's cache, or in `scratch` where there can be none."""
    digest = hashlib.sha256(f"{javac}{javac.stat().st_mtime_ns}".encode())
    for source in _SOURCES:
        digest.update(source.read_bytes())
    name = f"java-probe-{digest.hexdigest()[:16]}"
    try:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "boardwright")
        cache.mkdir(parents=True, exist_ok=True)
        return _build(javac, cache.resolve() / name)
    except (OSError, RuntimeError):
        return _build(javac, scratch / name)


def _build(javac: Path, target: Path) -> Path:
    if (target / "boardwright" / "Probe.class").exists():
        return target
    with tempfile.TemporaryDirectory(dir=target.parent) as workshop:
        built = Path(workshop, "classes")
        flags = [*(f"-J{flag}" for flag in _QUICK_START), "-XDstringConcat=inline", "-proc:none"]
        done = subprocess.run(
            [javac, *flags, "-d", built, *_SOURCES], capture_output=True, text=True, check=False
        )
        if done.returncode:
            raise NoJdkError(
                f"grading Java needs a working JDK (11 or later), and {javac} failed: "
                f"{done.stderr.strip()[:500]}"
            )
        try:
            built.rename(target)
        except OSError:  # Another process got there first.
            if not (target / "boardwright" / "Probe.class").exists():
                raise
    return target
