"""What an earlier release has pickled still opens. Add to pickles/, but never change a file.

Each file maps the name of a specimen to its pickle.
"""

import io
import pickle

import pytest

import boardwright as bw
import public_api
from support.games import play_on, snapshot
from support.specimens import FOLDER, GAMES, SPECIMENS, seen

RELEASES = {path.stem: pickle.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.pickle"))}

HOLDS_OTHERS_OBJECTS = "it pickles only to reach a worker: it holds Gymnasium's and numpy's objects"
NOT_STORED = {
    "FunkyToken": "it is abstract, and what it pickles is in the subclasses' fixtures",
    "TurnGame": "it is abstract, and what it pickles is in the fixture of that name",
    "Line": "a variation cannot be pickled alone: it is stored with its PgnGame",
    "Submission": "it is a running process",
    "GymnasiumEnv": HOLDS_OTHERS_OBJECTS,
    "PettingZooEnv": HOLDS_OTHERS_OBJECTS,
}


def saved(names):
    return pytest.mark.parametrize(
        ("name", "data"),
        [
            pytest.param(name, data, id=f"{release}-{name}")
            for release, pickles in RELEASES.items()
            for name, data in pickles.items()
            if name in names
        ],
    )


def test_every_public_class_has_a_fixture_or_a_reason():
    stored = {type(pickle.loads(data)) for each in RELEASES.values() for data in each.values()}
    assert {cls.__name__ for cls in public_api.classes() - stored} == set(NOT_STORED)


def test_this_release_has_saved_every_specimen_and_none_has_gone():
    advice = "see support/specimens.py for how to save them"
    assert RELEASES.get(bw.__version__, {}).keys() == SPECIMENS.keys(), advice
    assert {name for pickles in RELEASES.values() for name in pickles} == SPECIMENS.keys()


@saved(SPECIMENS.keys() - {"Picture", "Replay"})
def test_it_has_the_contents_that_it_had(name, data):
    assert seen(pickle.loads(data)) == seen(SPECIMENS[name]())


@saved(["Picture", "Replay"])
def test_a_drawing_is_as_it_was_drawn_then(name, data, tmp_path):
    drawing = pickle.loads(data)
    assert drawing.svg.startswith("<svg")
    assert drawing.svg.encode() in data
    drawing.save(tmp_path / "page.html")
    own = {"Picture": "background:#16191d", "Replay": "(this,3,2.0,"}
    assert own[name] in (tmp_path / "page.html").read_text("utf-8")


@saved(GAMES)
def test_a_game_goes_on_as_it_would_have(name, data):
    old, game = pickle.loads(data), GAMES[name]()
    play_on(old, max_moves=100)
    play_on(game, max_moves=100)
    assert snapshot(old) == snapshot(game)


@saved(["Results", "Tournament"])
def test_a_runs_games_can_be_played_again(name, data):
    runs = pickle.loads(data), SPECIMENS[name]()
    old, new = (run.results("random", "runs out") if name == "Tournament" else run for run in runs)
    assert seen(old) == seen(new)
    assert snapshot(old.game(1)) == snapshot(new.game(1))


@saved(["Results with moves"])
def test_kept_moves_give_the_games_that_they_gave(name, data):
    assert snapshot(pickle.loads(data).game(1)) == snapshot(SPECIMENS[name]().game(1))


def test_chess_results_in_format_1_still_count_half_moves():
    results = SPECIMENS["Results of chess"]()
    for saved in results, results.summary():
        fields = saved.__getstate__()[1]
        for added in ("unit", "_unit", "transcripts", "numbers"):
            fields.pop(added, None)
        opened = object.__new__(type(saved))
        opened.__setstate__((1, fields))
        assert "half-moves" in opened._repr_html_()


class Strict(pickle.Unpickler):
    def find_class(self, module, name):
        # numpy's own pickles name modules that its other versions lack.
        assert module in {
            "builtins",
            "support.turn_games",
            *(each.__name__ for each in public_api.modules()),
        }
        return super().find_class(module, name)


@pytest.mark.parametrize("protocol", range(3, pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("name", SPECIMENS)
def test_a_new_pickle_names_only_public_modules(name, protocol):
    specimen, file = SPECIMENS[name](), io.BytesIO()
    pickler = pickle.Pickler(file, protocol)
    # Importing Dask registers a way of its own to pickle every exception.
    pickler.dispatch_table = {}
    pickler.dump(specimen)
    assert seen(Strict(io.BytesIO(file.getvalue())).load()) == seen(specimen)
