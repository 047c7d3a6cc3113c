"""What can be read from `Results`: the summary, the data frame, the plot and the pickle."""

import copy
import io
import pickle
import re
import statistics
import sys
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import boardwright as bw
from boardwright.analysis._statistics import percentage, tally, wilson_interval
from support.children import run_child
from support.games import KINDS, snapshot
from support.runs import any_move, crowd, own_demo, rows

AWKWARD = ["<", "&", "$", "_", "\\", "🐺", "e\u0301"]
MANY = [chr(code) for code in range(0x410, 0x410 + 25)]


@pytest.fixture(scope="module")
def chess():
    """Wins for both, draws, and games that were cut off."""
    return bw.simulate(bw.ChessBoard(), 1000, seed=1, max_moves=400)


def text_tables(shown):
    """The title, and each table as rows of cells."""
    title, *tables = repr(shown).split("\n\n")
    return title, [[re.split("  +", row) for row in table.splitlines()] for table in tables]


def html_tables(shown):
    root = ElementTree.fromstring(shown._repr_html_())
    tables = [[[cell.text for cell in row] for row in t.iter("tr")] for t in root.iter("table")]
    return root.find("p/strong").text, tables


def drawn(results):
    """The axes, fully drawn, and each legend entry's bars."""
    axes = results.plot(Figure().subplots())
    axes.figure.savefig(io.BytesIO())
    labels = [text.get_text() for text in axes.get_legend().get_texts()]
    return axes, dict(zip(labels, axes.containers, strict=True))


def test_the_columns_are_small_and_read_only(chess):
    columns = chess.winner, chess.length, chess.termination
    assert sum(column.nbytes for column in columns) == 7 * len(chess) == 7000
    assert not any(column.flags.writeable for column in columns)


# From SciPy: binomtest(wins, games).proportion_ci(method="wilson").
@pytest.mark.parametrize(
    ("wins", "games", "ends"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilsons_interval_has_scipys_values(wins, games, ends):
    assert wilson_interval(wins, games) == pytest.approx((wins / games, *ends), abs=5e-5)


def test_the_summary_agrees_with_the_columns(chess):
    summary, lengths = chess.summary(), chess.length.tolist()
    z = statistics.NormalDist().inv_cdf(0.975)
    for seat, name in enumerate(["White", "Black"], 1):
        rate, low, high = summary.win_rate[name]
        assert rate == np.mean(chess.winner == seat)
        # Wilson's ends are the chances from which the rate is just z standard errors away.
        scores = [(rate - end) / (end * (1 - end) / 1000) ** 0.5 for end in (low, high)]
        assert scores == pytest.approx([z, -z])
    mean, reach = statistics.mean(lengths), z * statistics.stdev(lengths) / 1000**0.5
    assert summary.mean_length == pytest.approx((mean, mean - reach, mean + reach))
    assert (summary.shortest, summary.longest) == (min(lengths), max(lengths))
    assert summary.median_length == statistics.median_low(lengths)
    assert summary.terminations == Counter(chess.termination.tolist())
    assert (summary.games, summary.seed) == (1000, 1)


def test_tally_counts_across_chunks_and_large_values():
    column = np.resize(np.array([0, 5, 5], np.int32), 3 << 20)
    column[-1] = 10**9
    assert tally(column) == {0: 1 << 20, 5: (2 << 20) - 1, 10**9: 1}


def test_a_rate_is_never_rounded_to_never_or_always():
    shown = [percentage(rate, 1) for rate in (0, 1e-6, 0.001, 0.5, 0.999, 0.9999, 1)]
    assert shown == ["0.0%", "<0.1%", "0.1%", "50.0%", "99.9%", ">99.9%", "100.0%"]


def test_the_text_of_one_game():
    assert str(bw.simulate(bw.Game(rows=1, columns=2), 1, seed=9).summary()).splitlines() == [
        "1 game, seed 9",
        "",
        "Result         Games    Rate     95% interval",
        "Player 1 wins      1  100.0%  20.6% to 100.0%",
        "Player 2 wins      0    0.0%    0.0% to 79.4%",
        "",
        "Length  Mean  95% interval  Shortest  Median  Longest",
        "moves   1.00           n/a         1       1        1",
        "",
        "Termination  Games    Rate",
        "corner           1  100.0%",
    ]


def test_a_game_that_was_cut_off_is_no_draw(chess):
    cut_off = chess.termination == bw.Termination.MOVE_LIMIT
    draws = np.sum((chess.winner == 0) & ~cut_off)
    _, (outcomes, lengths, endings) = text_tables(chess.summary())
    assert [row[:2] for row in outcomes[3:]] == [
        ["draw", str(draws)],
        ["cut off", str(cut_off.sum())],
    ]
    assert lengths[1][0] == "half-moves"
    assert {"move limit", "seventy-five moves"} <= {row[0] for row in endings}


def test_html_and_text_say_the_same_and_tokens_stay_text():
    results = bw.simulate(crowd(AWKWARD), 100, seed=1)
    assert html_tables(results) == text_tables(results.summary())
    outcomes = html_tables(results)[1][0]
    assert [row[0] for row in outcomes[1:]] == [f"{symbol} wins" for symbol in AWKWARD]
    odds = bw.exact(crowd("<&$"))
    assert html_tables(odds) == text_tables(odds)


def test_wide_and_accented_tokens_keep_the_columns_straight():
    lines = repr(bw.simulate(crowd(["a", "🐺", "e\u0301"]), 100, seed=1).summary()).splitlines()
    header, plain, wide, accented = map(len, lines[2:6])
    assert (plain, wide, accented) == (header, header - 1, header + 1)


def test_many_seats_are_gathered_without_losing_a_game():
    results = bw.simulate(crowd(MANY, 5), 500, seed=1)
    outcomes = text_tables(results.summary())[1][0][1:]
    assert outcomes[-1][0] == "6 others win"
    assert sum(int(row[1]) for row in outcomes) == 500
    assert list(results.summary().win_rate) == MANY
    _, bars = drawn(results)
    assert list(bars)[-1].endswith("others win")
    assert sum(sum(group.datavalues) for group in bars.values()) == pytest.approx(1)


def test_the_data_frame_has_names_in_categorical_columns(chess):
    frame = chess.to_pandas()
    assert frame.dtypes.astype(str).to_dict() == {
        "winner": "category",
        "length": "int32",
        "termination": "category",
    }
    assert list(frame.itertuples(index=False, name=None)) == [
        (["nobody", "White", "Black"][winner], length, bw.Termination(ending).name)
        for winner, length, ending in rows(chess)
    ]
    frame.loc[0, "length"] = -1
    assert chess.length[0] > 0
    tokens = bw.simulate(crowd(AWKWARD), 1).to_pandas()
    assert list(tokens.winner.cat.categories) == ["nobody", *AWKWARD]


def test_the_plot_has_a_bar_for_each_length():
    results = bw.simulate(bw.Game(), 1000, seed=1)
    axes, bars = drawn(results)
    assert list(bars) == ["100.0%  Player 1 wins", "0.0%  Player 2 wins"]
    heights = {round(b.get_center()[0]): b.get_height() for b in bars["100.0%  Player 1 wins"]}
    assert heights == {length: np.mean(results.length == length) for length in range(7, 14)}
    assert axes.get_ylim()[1] > max(heights.values())


def test_the_plot_stacks_every_outcome(chess):
    axes, bars = drawn(chess)
    outcomes = text_tables(chess.summary())[1][0][1:]
    assert list(bars) == [f"{rate}  {name}" for name, _, rate, _ in outcomes]
    for group, (_, games, *_) in zip(bars.values(), outcomes, strict=True):
        assert sum(group.datavalues) * 1000 == pytest.approx(int(games))
    *lower, top = bars.values()
    assert [bar.get_y() for bar in top] == pytest.approx(sum(group.datavalues for group in lower))
    assert axes.get_xlabel() == "length in half-moves"


@pytest.mark.filterwarnings("error")
def test_the_legend_keeps_tokens_as_text_and_spells_out_what_the_font_lacks():
    _, bars = drawn(bw.simulate(crowd(AWKWARD), 100, seed=1))
    names = [symbol.replace("🐺", "wolf face") for symbol in AWKWARD]
    assert [label.split("  ")[1] for label in bars] == [f"{name} wins" for name in names]


def test_the_plot_of_one_game_makes_its_own_figure_with_whole_ticks():
    pyplot.switch_backend("agg")
    results = bw.simulate(bw.Game(), 1)
    axes = results.plot()
    pyplot.close(axes.figure)
    assert axes.get_title() == "1 game"
    assert all(tick.is_integer() for tick in axes.get_xticks())
    with pytest.raises(TypeError, match="ax must be"):
        results.plot(axes.figure)


@pytest.mark.parametrize(("library", "method"), [("pandas", "to_pandas"), ("matplotlib", "plot")])
def test_a_missing_library_is_named(library, method):
    code = f"""
        import sys
        sys.modules["{library}"] = None
        results = bw.simulate(bw.Game(), 10)
        results._repr_html_()
        try:
            results.{method}()
        except ImportError as error:
            print(error)
    """
    assert run_child(code) == f"{method}() needs {library}. Install it with: pip install {library}"


def test_a_game_outside_the_run_is_refused(chess):
    for number in (1000, -1001):
        with pytest.raises(bw.BoardwrightError, match="999"):
            chess.game(number)
    with pytest.raises(TypeError):
        chess.game(1.0)


def test_a_game_with_no_record_that_goes_differently_is_not_passed_off():
    version, fields = bw.simulate(bw.Game(), 1, seed=1).__getstate__()
    results = object.__new__(bw.Results)
    results.__setstate__((version, {**fields, "length": bytes(4)}))
    with pytest.raises(bw.BoardwrightError, match="went differently"):
        results.game(0)


@pytest.mark.parametrize("make", [own_demo, *(kind.under_way for kind in KINDS.values())])
@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_results_pickle_with_their_games(make, protocol):
    results = bw.simulate(make(), 20, seed=1, max_moves=50)
    opened = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(results, protocol))))
    assert (rows(opened), opened.seats) == (rows(results), results.seats)
    assert opened.summary() == results.summary()
    assert snapshot(opened.game(7)) == snapshot(results.game(7))
    assert not opened.winner.flags.writeable
    assert rows(copy.deepcopy(results)) == rows(results)


def test_results_open_without_the_code_that_played_them(monkeypatch):
    results = bw.simulate(bw.Game(), 20, players=[any_move, None])
    saved = pickle.dumps(results)
    monkeypatch.delattr(sys.modules[any_move.__module__], "any_move")
    opened = pickle.loads(saved)
    assert rows(opened) == rows(results)
    assert snapshot(opened.game(0)) == snapshot(results.game(0))


class Mine(bw.Game):
    pass


def test_results_open_without_the_class_of_their_set_up(monkeypatch):
    saved = pickle.dumps(bw.simulate(Mine(), 20))
    monkeypatch.delattr(sys.modules[__name__], "Mine")
    with pytest.raises(bw.BoardwrightError, match="Mine"):
        pickle.loads(saved).game(0)


def test_results_whose_set_up_does_not_pickle_are_saved_with_a_warning():
    results = bw.simulate(type("Local", (bw.Game,), {})(), 20)
    with pytest.warns(UserWarning, match="will not work"):
        opened = pickle.loads(pickle.dumps(results))
    assert rows(opened) == rows(results)
    with pytest.raises(bw.BoardwrightError, match="without their set-up"):
        opened.game(0)


def test_all_three_records_pickle_under_public_names_with_a_version(chess):
    for record in (chess, chess.summary(), bw.exact(crowd("ab"))):
        saved = pickle.dumps(record)
        assert repr(pickle.loads(saved)) == repr(record)
        assert b"boardwright.analysis._" not in saved
        version, fields = record.__getstate__()
        blank = object.__new__(type(record))
        with pytest.raises(bw.BoardwrightError, match=f"format version {version + 1}"):
            blank.__setstate__((version + 1, fields))
        with pytest.raises(bw.BoardwrightError, match="damaged"):
            blank.__setstate__((version, {}))
