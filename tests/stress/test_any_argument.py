"""Whatever it is given, a call succeeds, or raises one of our two errors and changes nothing."""

import inspect
import re
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardwright as bw
from support.games import snapshot
from support.specimens import seen
from support.subjects import ENGINE_OBJECTS, FUNCTIONS, OBJECTS, STORED, argument, own_members

REFUSALS = (TypeError, bw.BoardwrightError)
USERS_OWN = ("moves_from", "after", "winner_at", "grid")
FILE_ARGUMENTS = {"path", "folder", "source", "target"}
BOOLEANS = st.booleans()

pytestmark = pytest.mark.filterwarnings("ignore::boardwright.pgn.PgnWarning")


@cache
def parameters(make, method):
    return inspect.signature(getattr(make(), method) if method else make).parameters


def refusals(wanted):
    return (*REFUSALS, OSError) if FILE_ARGUMENTS & wanted.keys() else REFUSALS


def members(is_wanted):
    return [
        pytest.param(make, member, id=f"{name}.{member}")
        for name, make in OBJECTS.items()
        for subject in [make()]
        for member in own_members(subject)
        if is_wanted(subject, member) and not (name == "TurnGame" and member in USERS_OWN)
    ]


def takes_arguments(subject, name):
    member = getattr(subject, name)
    return callable(member) and bool(inspect.signature(member).parameters)


def is_settable(subject, name):
    with suppress(AttributeError):
        setattr(subject, name, getattr(subject, name))
        return name not in getattr(subject, "__dict__", ())
    return False


def state(subject):
    if isinstance(subject, bw.Game | bw.FunkyBoard | bw.ChessBoard | bw.TurnGame):
        return snapshot(subject)
    if isinstance(subject, bw.FunkyToken):
        return subject.token, subject.position
    if isinstance(subject, bw.ChessBatch):
        return list(map(snapshot, subject))
    if isinstance(subject, bw.envs.GymnasiumEnv | bw.envs.PettingZooEnv):
        return snapshot(subject.game)
    if type(subject).__name__ in STORED:
        return seen(subject)
    return repr(subject.__reduce_ex__(2)[1:])


@cache
def new_state(make):
    return state(make())


@cache
@st.composite
def arguments(draw, make, method=None):
    """Those by position and those by name, for a function or for a method of what it makes."""
    positional, named = [], {}
    for name, parameter in parameters(make, method).items():
        if parameter.kind is parameter.VAR_POSITIONAL:
            positional += draw(st.lists(argument(name), max_size=5))
        elif parameter.kind is not parameter.VAR_KEYWORD and (
            parameter.default is parameter.empty or draw(BOOLEANS)
        ):
            named[name] = draw(argument(name, method or make.__name__))
    return positional, named


@pytest.mark.parametrize(("make", "method"), members(takes_arguments))
@settings(max_examples=60)
@given(data=st.data())
def test_methods(make, method, data):
    subject, wanted = make(), parameters(make, method)
    before = new_state(make) if type(subject).__name__ in STORED else state(subject)
    positional, named = data.draw(arguments(make, method))
    try:
        answer = getattr(subject, method)(*positional, **named)
    except refusals(wanted) as refusal:
        # A game keeps the moves that were made before a player failed.
        has_moved = method == "play" and re.match("player [12] |White|Black|perfect", str(refusal))
        # A generator has drawn by the time that a sequence refuses the index.
        has_drawn = method == "choice" and "a table takes" in str(refusal)
        if not (has_moved or has_drawn):
            assert state(subject) == before
    else:
        assert answer is not False or method == "next_boolean" or state(subject) == before


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
@settings(max_examples=80)
@given(data=st.data())
def test_constructors_and_functions(function, data):
    positional, named = data.draw(arguments(function))
    with suppress(*refusals(parameters(function, None))):
        assert repr(function(*positional, **named))


@pytest.mark.parametrize(("make", "attribute"), members(is_settable))
@settings(max_examples=40)
@given(data=st.data())
def test_attributes(make, attribute, data):
    subject = make()
    before = state(subject)
    try:
        setattr(subject, attribute, data.draw(argument(attribute)))
    except REFUSALS:
        assert state(subject) == before


@pytest.mark.parametrize(
    "name", [name for name in ENGINE_OBJECTS if name not in ("Move", "Position", "ChessBatch")]
)
def test_an_object_whose_init_never_ran(name):
    cls = getattr(bw, name)
    blank = cls.__new__(cls)
    for member in [*dir(cls), "__reduce__"]:
        if not member.startswith("_") or member in ("__repr__", "__str__", "__reduce__"):
            with suppress(*REFUSALS):
                found = getattr(blank, member)
                assert callable(found) is callable(getattr(cls, member))
                if callable(found):
                    found()
