"""An executor changes where the games are played, and nothing else."""

import multiprocessing
import os
import time
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import boardwright as bw
from support.children import run_child
from support.games import KINDS, snapshot
from support.runs import OwnDraws, any_move, fails_now_and_then, own_demo, rows

RUNS = {
    "knight": (bw.Game, 20_001, {}),
    "funky under way": (KINDS["funky"].under_way, 1000, {"max_moves": 80}),
    "chess": (bw.ChessBoard, 40, {"players": [bw.players.Search(1), None], "threads": 2}),
    "one game": (bw.Game, 1, {}),
    "own tokens": (own_demo, 40, {}),
    "own subclass": (OwnDraws, 40, {}),
    "own player": (bw.ChessBoard, 20, {"players": [any_move, None]}),
}


@pytest.fixture(scope="module")
def threads():
    with ThreadPoolExecutor(3) as pool:
        yield pool


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture(scope="module")
def dask():
    from distributed import Client, LocalCluster

    on_loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    workers = {"n_workers": 1, "threads_per_worker": 2, "processes": True}
    with (
        LocalCluster(**on_loopback, **workers, scheduler_kwargs={"dashboard": False}) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(("make", "games", "options"), RUNS.values(), ids=RUNS)
def test_the_results_are_identical(executor, make, games, options):
    here = bw.simulate(make(), games, seed=6, **options)
    there = bw.simulate(make(), games, seed=6, executor=executor, **options)
    assert rows(there) == rows(here)
    assert snapshot(there.game(-1)) == snapshot(here.game(-1))


def test_a_players_error_comes_back_and_the_executor_works_on(executor):
    with pytest.raises(ZeroDivisionError, match="unlucky") as raised:
        bw.simulate(bw.Game(), 1000, seed=4, players=[None, fails_now_and_then], executor=executor)
    assert raised.value.__notes__[0].endswith("of seed 4")
    assert bw.simulate(bw.Game(), 10, executor=executor).winner.tolist() == [1] * 10


def test_dask_plays_on_its_workers_and_can_send_them_a_notebooks_own_classes(dask):
    home = os.getpid()

    class Abroad(bw.Game):
        def select_player_two_move(self):
            assert os.getpid() != home
            return super().select_player_two_move()

    results = bw.simulate(Abroad(), 50, seed=1, executor=dask.get_executor())
    assert rows(results) == rows(bw.simulate(bw.Game(), 50, seed=1))


def test_a_process_pool_says_what_it_cannot_send(processes):
    with pytest.raises(Exception, match="lambda"):
        bw.simulate(bw.Game(), 50, players=[None, lambda game, rng: "d"], executor=processes)


def test_a_large_run_is_sent_in_few_batches():
    class AtOnce:
        batches = 0

        def submit(self, work, *arguments):
            self.batches += 1
            future = Future()
            future.set_result(work(*arguments))
            return future

    executor = AtOnce()
    bw.simulate(bw.Game(), 10**6, executor=executor)
    assert 16 <= executor.batches < 200


@pytest.mark.parametrize(
    ("workers", "games", "allowed"), [(1, 100, range(2, 9)), (24, 200, range(24, 97))]
)
def test_the_queue_fills_every_worker_and_stays_short(workers, games, allowed):
    futures, queued = [], []

    class Watched(ThreadPoolExecutor):
        def submit(self, *call):
            futures.append(super().submit(*call))
            queued.append(sum(not future.done() for future in futures))
            return futures[-1]

    def slow(game, rng):
        time.sleep(0.005 * workers)
        return "r"

    with Watched(workers) as pool:
        bw.simulate(bw.Game(rows=1, columns=2), games, players=[slow, None], executor=pool)
    assert max(queued) in allowed


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_pool_forked_after_a_parallel_run_can_use_threads():
    code = """
        import concurrent.futures, multiprocessing
        from support.runs import rows
        options = {"seed": 1, "threads": 3}
        here = bw.simulate(bw.Game(), 10**5, **options)
        with concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
            print(rows(bw.simulate(bw.Game(), 10**5, executor=pool, **options)) == rows(here))
    """
    assert run_child(code) == "True"
