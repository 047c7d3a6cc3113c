"""Fixtures for what a machine may lack. They skip without it, except in CI, where they fail."""

import gc
import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from boardwright.grading._compilers import keep_compilers

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

# A shell starts a background job with Ctrl-C ignored, and the tests that send it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Spare the garbage collector from walking every test and library again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session", autouse=True)
def _only_our_plugin():
    """Each pytest that a test starts would spend half its time loading the other plugins."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        patch.setenv("PYTEST_PLUGINS", "pytest_boardwright")
        yield


@pytest.fixture
def installed_plugins(monkeypatch):
    """Lets a pytest that the test starts find its plugins as a user's does."""
    monkeypatch.delenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    monkeypatch.delenv("PYTEST_PLUGINS")


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is missing")


@pytest.fixture(scope="session")
def jdk():
    """The path of `java`, from a JDK that also has `javac`."""
    java = (shutil.which("javac") and shutil.which("java")) or missing("a JDK")
    # One JVM compiles for test after test, as it does for the students of a class.
    with keep_compilers():
        yield java


@pytest.fixture(scope="session")
def newest_jdk_home():
    """The home of a JDK that is 25 or later."""
    return Path(os.environ.get("BOARDWRIGHT_NEWEST_JDK") or missing("BOARDWRIGHT_NEWEST_JDK"))


@pytest.fixture(scope="session")
def chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser") or missing("Chromium")


@pytest.fixture(scope="session")
def stockfish():
    found = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
    return found or missing("Stockfish")


@pytest.fixture(scope="session")
def shared():
    """The folder of public chess files, which are other people's and not part of the project."""
    folder = os.environ.get("BOARDWRIGHT_SHARED")
    if not folder:
        pytest.skip("BOARDWRIGHT_SHARED does not name the folder of public chess files")
    assert (Path(folder) / "chess").is_dir(), f"{folder} has no folder 'chess'"
    return Path(folder)
