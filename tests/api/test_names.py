"""Every public name is deliberate, documented and kept for good."""

import inspect

import pytest

import boardwright as bw
import public_api
import reference
import snapshot

ENTRIES = [
    (f"{module.__name__}.{entry.name}", entry)
    for module in public_api.modules()
    for entry in public_api.entries(module)
]
MEMBERS = [(f"{name}.{member.name}", member) for name, entry in ENTRIES for member in entry.members]


@pytest.fixture(scope="module")
def current():
    return snapshot.current()


def test_no_name_or_argument_has_gone(current):
    gone = sorted(snapshot.kept() - current)
    assert not gone, "users may rely on these, so put them back:\n" + "\n".join(gone)


def test_the_snapshot_has_every_name_and_argument(current):
    new = sorted(current - snapshot.kept())
    advice = "make these private, or keep them for good with `python tools/snapshot.py`:\n"
    assert not new, advice + "\n".join(new)


@pytest.mark.parametrize(
    ("later", "breaks_callers"),
    [
        (lambda a, b=1, *, c=2, d=3: 0, False),
        (lambda a, b=1, d=3, *, c=2: 0, False),
        (lambda a, b=1: 0, True),
        (lambda z, b=1, *, c=2: 0, True),
        (lambda a, d=3, b=1, *, c=2: 0, True),
        (lambda a, *, b=1, c=2: 0, True),
        (lambda a, b, *, c=2: 0, True),
        (lambda a, b=1, *, c=3: 0, True),
    ],
)
def test_the_snapshot_tells_a_loss_from_an_addition(later, breaks_callers):
    def lines(function):
        return set(snapshot.describe("f", public_api.Entry("f", "", [inspect.signature(function)])))

    assert bool(lines(lambda a, b=1, *, c=2: 0) - lines(later)) == breaks_callers


def test_the_reference_is_up_to_date():
    is_fresh = reference.PAGE.read_text("utf-8") == reference.page()
    assert is_fresh, "docs/api.md is stale: run `python tools/reference.py`"


def test_every_module_class_function_and_member_has_a_docstring():
    assert [module for module in public_api.modules() if not module.__doc__] == []
    assert [name for name, entry in ENTRIES + MEMBERS if entry.doc == ""] == []


def test_no_signature_hides_its_arguments_or_their_defaults():
    vague = [
        name
        for name, entry in ENTRIES + MEMBERS
        for signature in entry.signatures
        for parameter in signature.parameters.values()
        if parameter.kind is parameter.VAR_KEYWORD or parameter.default is ...
    ]
    assert vague == []


def test_every_class_and_function_names_a_public_module_as_its_home():
    homes = {module.__name__: module for module in public_api.modules()}
    for name, entry in ENTRIES:
        if callable(entry.value):
            assert getattr(homes[entry.value.__module__], entry.name) is entry.value, name


def test_the_package_shows_nothing_but_its_public_names():
    modules = {module.__name__.rpartition(".")[2] for module in public_api.modules()}
    # pytest adds names that start with @ to an installed package that has a plugin.
    assert {name for name in dir(bw) if name[0] not in "_@"} <= {*bw.__all__, *modules}
