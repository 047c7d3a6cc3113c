"""Runs the examples in the README, the docs and the docstrings."""

import doctest
import importlib
import pkgutil
import re
import sys
import textwrap
from pathlib import Path
from types import ModuleType

import pytest

import boardwright

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^( *)(`{3,})(\w*)[^\n]*\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)


@pytest.fixture
def namespace(tmp_path, monkeypatch):
    """The globals of a new `__main__` in an empty folder, as a reader's own session has."""
    main = ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", main)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "Agg")
    return vars(main)


def examples(text):
    """Each Python block's language, its code, and how many lines come before it."""
    return [
        (fence[3], textwrap.dedent(fence[4]), text.count("\n", 0, fence.start(4)))
        for fence in FENCE.finditer(text)
        if fence[3] in ("python", "pycon")
    ]


def check(session):
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False)
    failed = runner.run(session, out=report.append, clear_globs=False).failed
    assert not failed, "".join(report)


def run_page(text, name, namespace):
    for language, code, line in examples(text):
        if language == "python":
            exec(compile("\n" * line + code, name, "exec"), namespace)
        else:
            session = doctest.DocTestParser().get_doctest(code, {}, name, name, line)
            assert session.examples, f"{name}:{line}: a pycon block needs >>> prompts"
            session.globs = namespace
            check(session)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if examples(page.read_text("utf-8"))],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_a_pages_examples_run_in_order(page, namespace, request):
    text = page.read_text("utf-8")
    if any(re.search(r"\.java\b", code) for _, code, _ in examples(text)):
        request.getfixturevalue("jdk")
    if any("stockfish" in code for _, code, _ in examples(text)):
        request.getfixturevalue("stockfish")
    run_page(text, str(page), namespace)


def test_a_wrong_example_is_caught(namespace):
    page = "```python\nx = 1\n```\n\n- Then:\n\n  ```pycon\n  >>> x\n  2\n  ```\n"
    with pytest.raises(AssertionError, match=r"Expected:\n +2\n *Got:\n +1"):
        run_page(page, "page.md", namespace)


def test_the_docstrings_examples_run(namespace):
    found = pkgutil.walk_packages(boardwright.__path__, "boardwright.")
    modules = [boardwright, *(importlib.import_module(module.name) for module in found)]
    sessions = [
        session
        for module in modules
        for session in doctest.DocTestFinder().find(module, extraglobs={"bw": boardwright})
        if session.examples
    ]
    assert sessions
    for session in sessions:
        check(session)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_files_of_the_project(page):
    prose = FENCE.sub("", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!\w+:|#)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
