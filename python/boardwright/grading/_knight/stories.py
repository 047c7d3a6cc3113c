"""Tells what went wrong in a game: what was observed, and what all confirmed readings agree on."""

from collections.abc import Sequence
from typing import Any

from boardwright._native import JavaRandom

from .._findings import Fault, Sketch, quoted
from .confirmation import Knight
from .faults import Faults
from .readings import carried_on
from .referee import Visit
from .routes import Route, Stop, agreed
from .runs import MAX_CHANGES, Run, Runner, places
from .wording import either, moves_told, where_forced

_CONSIDERED = 60  # Of the games that go wrong. Telling one takes a few milliseconds.
# Of three moves, one seed in 729 matches six draws. Later draws are left to chance.
_MATCHED_DRAWS, _SEEDS_SEARCHED, _SEEDS_TRIED = 6, 10_000, 12
_CHANGES_TOLD = 2
_VAGUE = (Faults.GAME_LOST, Faults.WRONG_RETURN_VALUE, Faults.GAME_NOT_FOLLOWED)


class Storyteller:
    """Finds the fault of a game that is not right."""

    def __init__(self, runner: Runner, knight: Knight | None, *, repeatable: bool) -> None:
        self.program = runner.program
        self._runner = runner
        self._referee = runner.referee
        self._knight = knight
        self._repeatable = repeatable

    def clearest(self, runs: Sequence[Run]) -> tuple[Fault, Run]:
        """The best of these games to show, with a seed that repeats it if one can be found."""
        told = [(self.fault(run), run) for run in runs[:_CONSIDERED]]
        fault, run = min(told, key=lambda pair: _obscurity(*pair))
        for seed in _seeds_like(run) if self._repeatable else ():
            again = self._runner.run(seed, sites=True)
            if not self._is_right(again) and (same := self.fault(again)).kind is fault.kind:
                return same, run
        return fault, run

    def fault(self, run: Run) -> Fault:
        """What is wrong with the game. It is a doubt if nothing can be shown to be."""
        answer, replay = run.answer, self._referee.replay
        value = quoted(answer.value)
        ending = answer.error or f"returns {value}"
        told: dict[str, Any] = {"when": run.when, "ending": ending, "moves": "", "also": ""}
        told["recurs"] = True
        told |= {"mishap": answer.error, "places": places(self.program, run.last_site)}
        if run.inherits and self._repeatable and self._is_right(self._runner.run(run.seed)):
            partly = " without playing a whole game" if run.claims_a_win else ""
            return Fault(Faults.LEFT_OVER_STATE, partly=partly, **told)
        if not run.constructed:
            return Fault(Faults.CRASH_IN_CONSTRUCTOR, **told)
        if account := self._account(run):
            route, whole = account
            told["moves"] = moves_told(self._referee, route.moves, whole=whole)
            told["game"] = replay(route.moves)
            if fault := self._in_play(run, route, whole, told):
                return fault
            if route.visits:
                caption = "Where the knight stood" if whole else "How the game began"
                told["sketch"] = Sketch(replay(route.moves), route.squares[-1:] * whole, caption)
        if run.claims_a_win:
            assert self._knight is not None
            return Fault(Faults.GAME_NOT_FOLLOWED, when=run.when, variables=self._knight.variables)
        if answer.error:
            return Fault(Faults.CRASH, **told)
        return Fault(Faults.GAME_LOST if answer.value == 2 else Faults.WRONG_RETURN_VALUE, **told)

    def _account(self, run: Run) -> tuple[Route, bool] | None:
        """The moves that the readings agree on, and whether those are the whole game."""
        if not (self._knight and self._knight.witnesses and run.traced):
            return None
        route, whole = agreed([r for each in self._knight.witnesses for r in each.routes(run)])
        if run.inherits and len(route.visits) < 2:  # It may not have begun on the first square.
            return None
        for reserve in self._knight.reserves if route.stop is Stop.END else ():
            further, _ = agreed(reserve.routes(run))
            if (
                further.stop is Stop.OFF_BOARD
                and route.moves.startswith(further.moves)
                and not run.answer.error
            ):
                return further, False
        # Along the edge, other variables may take the knight on.
        if (
            route.stop is not Stop.OFF_BOARD
            and not self._referee.has_choice(route.squares[-1])
            and carried_on(run, route)
        ):
            return route._replace(stop=Stop.UNCLEAR), False
        readings = [each.reading for each in (*self._knight.witnesses, *self._knight.reserves)]
        if route.squares[-1] == self._referee.corner and any(r.goes_past(run) for r in readings):
            return route._replace(stop=Stop.UNCLEAR), False
        return route, whole and run.seen_whole and route.stop is Stop.END

    def _in_play(self, run: Run, route: Route, whole: bool, told: dict[str, Any]) -> Fault | None:
        """The first thing that is wrong with the knight's moves."""
        squares, moves = route.squares, route.moves
        at, referee, replay = squares[-1], self._referee, self._referee.replay

        def moved_at(time: int) -> dict[str, Any]:
            return told | {"places": places(self.program, run.site_at(time))}

        for number in range(0, len(moves), 2):
            square, best = squares[number], referee.winning_steps(squares[number])
            if best and squares[number + 1] not in best:
                sketch = Sketch(
                    replay(moves[:number]),
                    squares[number : number + 2],
                    "The losing move",
                )
                evidence: dict[str, Any] = {
                    "square": square,
                    "move": moves[number],
                    "best": either(referee.steps(square)[target] for target in best),
                }
                return Fault(
                    Faults.LOSING_MOVE,
                    sketch=sketch,
                    **evidence,
                    **moved_at(route.visits[number][0]),
                )
        game = replay(moves)
        if route.beyond and route.stop is not Stop.UNCLEAR:
            time, target = route.beyond
            if route.stop is Stop.OFF_BOARD:
                return Fault(
                    Faults.OFF_THE_BOARD,
                    sketch=Sketch(game, (), "How the game began"),
                    **moved_at(time),
                )
            sketch = Sketch(game, [at], "Where it goes wrong")
            if route.stop is Stop.PICKED_OUT_OF_TURN:
                move = run.letter_between(-1, time)
                return Fault(
                    Faults.PLAYER_ONE_DOES_NOT_MOVE,
                    sketch=sketch,
                    square=at,
                    move=move,
                    **moved_at(time),
                )
            if referee.may_lead_on(at, target):  # It is only the beginning of what is wrong.
                shown = self._changes_after(run, route.beyond)
                return Fault(
                    Faults.NO_SUCH_MOVE, sketch=sketch, square=at, **shown, **moved_at(time)
                )
            # The other coordinate may be about to change too.
            axis = [f"row {target[0]}", f"column {target[1]}"][target[0] == at[0]]
            named = target if target[0] != at[0] and target[1] != at[1] else axis
            return Fault(
                Faults.NOT_ONE_MOVE, sketch=sketch, square=at, target=named, **moved_at(time)
            )
        if not whole or run.answer.error or not moves:
            return None
        if not referee.is_end(at):
            # The probes stop watching a function that has been called so often.
            if len(run.draw_times) + len(moves) >= MAX_CHANGES:
                return None
            in_corner = referee.ends == [referee.corner]
            return Fault(
                Faults.STOPS_SHORT,
                sketch=Sketch(game, [at], "Where play() returns"),
                square=at,
                short="short of the corner" if in_corner else "where a move is still left",
                **told,
            )
        sketch = Sketch(game, (), "The game, if the players take turns")
        told = told | {"last": 2 - len(moves) % 2, "forced": where_forced(referee)}
        told["loses"] = "" if referee.last_mover_wins else ", and whoever moves last loses"
        return None if run.claims_a_win else Fault(Faults.WRONG_WINNER, sketch=sketch, **told)

    def _changes_after(self, run: Run, first: Visit) -> dict[str, Any]:
        """The squares that the knight's variables show from that one until the next draw."""
        assert self._knight is not None
        reading = self._knight.witnesses[0].reading
        later = [visit for visit in reading.track(run).path if visit[0] >= first[0]]
        squares = [at for time, at in later if not run.chance_between(first[0], time)]
        return {
            "variables": reading.source,
            "show": "show" if reading.variables[1:] else "shows",
            "path": ", ".join(map(str, squares[:_CHANGES_TOLD] or first[1:])),
        }

    def _is_right(self, run: Run) -> bool:
        return run.claims_a_win and (not self._knight or bool(self._knight.winning_route(run)))


def _obscurity(fault: Fault, run: Run) -> tuple[object, ...]:
    """The best evidence has a story, a seed that a student can try, and a game that is lost."""
    doubt = fault.kind is Faults.GAME_NOT_FOLLOWED
    unfinished = fault.game is None or fault.game.winner is None
    story = fault.kind is Faults.LOSING_MOVE and unfinished and not run.answer.error
    return (
        doubt,
        fault.kind in _VAGUE,
        run.is_scripted,
        not run.answer.error,
        run.claims_a_win,
        story,
    )


def _seeds_like(run: Run) -> list[int]:
    """Seeds whose first draws are those of a scripted game."""
    draws = list(zip(run.outcomes, run.choices, strict=False))[:_MATCHED_DRAWS]
    seeds = []
    for seed in range(1, _SEEDS_SEARCHED) if draws else ():
        generator = JavaRandom(seed)
        if all(generator.next_int(outcomes) == choice for outcomes, choice in draws):
            seeds.append(seed)
            if len(seeds) == _SEEDS_TRIED:
                break
    return seeds
