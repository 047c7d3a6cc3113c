"""A long run shows its progress to whoever is watching, and stops on Ctrl-C."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace

import pytest

import boardwright as bw
from support.children import run_child
from support.notebooks import NotebookClient, nbformat

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pty and interval timers")

# Thirty games that take a second and a half between them, on any machine.
SLOW_RUN = """
import time
import boardwright as bw

def slow(game, rng):
    time.sleep(0.05)
    return "r"

def run(**options):
    bw.simulate(bw.Game(rows=1, columns=2), 30, players=[slow, None], **options)
"""


def in_a_terminal(code):
    """What the code writes to a terminal."""
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    with subprocess.Popen([sys.executable, "-c", code], stderr=terminal) as child:
        os.close(terminal)
        shown = b""
        # Linux reports the terminal's closing as an error.
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert child.returncode == 0, shown
    return shown.decode()


def counts(shown):
    return [int(count) for count in re.findall(r"(\d+)/30 ", shown)]


@posix_only
def test_a_long_run_in_a_terminal_shows_a_bar_and_then_clears_it():
    shown = in_a_terminal(SLOW_RUN + "run()")
    assert 0 < counts(shown)[0] < counts(shown)[-1] <= 30
    assert "games/s" in shown
    assert shown.rstrip("\r").rpartition("\r")[2].isspace()


@posix_only
def test_the_bar_moves_while_rust_plays():
    code = """
import signal, boardwright as bw
run = bw.simulate
signal.signal(signal.SIGPROF, signal.default_int_handler)
try:
    import tqdm
    signal.setitimer(signal.ITIMER_PROF, 1.5)
    run(bw.ChessBoard(), 10**7, threads=2, progress=True)
except KeyboardInterrupt:
    pass
"""
    assert len(set(re.findall(r"(\S+)/10.0M ", in_a_terminal(code)))) > 2


@posix_only
def test_a_terminal_shows_no_bar_for_a_short_run_or_when_told_not_to():
    assert in_a_terminal(SLOW_RUN + "bw.simulate(bw.Game(), 100); run(progress=False)") == ""


def test_a_log_gets_a_bar_only_if_one_is_asked_for(capsys):
    assert run_child(SLOW_RUN, "run()") == ""
    bw.simulate(bw.Game(), 30, progress=True)
    assert counts(capsys.readouterr().err)[-1] == 30


def test_a_long_run_in_a_notebook_shows_a_bar_and_no_warning():
    cells = [nbformat.v4.new_code_cell(code) for code in (SLOW_RUN, "run()")]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, kernel_name="python3", timeout=120).execute()
    shown = str(notebook.cells[1].outputs)
    assert 0 < counts(shown)[0] < 30
    assert "Warning" not in shown


LONG_CALLS = {
    "knight": "bw.simulate(bw.Game(rows=10_000, columns=10_000), 10**7)",
    "funky": "bw.simulate(apart(500, 2), 10**7, max_moves=10**9)",
    "chess": "bw.simulate(bw.ChessBoard(), 10**7, threads=4)",
    "search": "bw.simulate(bw.ChessBoard(), 10, players=[bw.players.Search(30)] * 2)",
    "own player": "bw.simulate(bw.ChessBoard(), 10**7, players=[any_move] * 2)",
    "own tokens": "bw.simulate(own_demo(), 10**7)",
    "thread pool": "on(ThreadPoolExecutor(2))",
    "process pool": "on(ProcessPoolExecutor(2))",
    "stalled pool": "on(Stalled())",
    "exact knight": "bw.exact(bw.Game(rows=10_000, columns=10_000), players=[bw.players.random]*2)",
    "exact funky": "bw.exact(apart(14, 3))",
    "lengths knight": "bw.exact(bw.Game(rows=900, columns=900), lengths=2000)",
    "lengths funky": "bw.exact(apart(12, 2), lengths=10**6)",
}


@posix_only
def test_ctrl_c_stops_every_long_call_within_a_second_of_cpu_time():
    calls = ", ".join(f"({name!r}, lambda: {call})" for name, call in LONG_CALLS.items())
    code = f"""
        import os, signal, time
        from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
        from support.runs import any_move, board_of, own_demo

        def apart(size, tokens):
            corners = [("a", 0, 0), ("b", size - 1, size - 1), ("c", 0, size - 1)][:tokens]
            return board_of(size, *((bw.MoveOneToken(name), *at) for name, *at in corners))

        # Waiting for a batch takes no CPU time, so here it would take for ever.
        class Stalled(Executor):
            def submit(self, *call):
                future = Future()
                future.set_running_or_notify_cancel()
                return future

        def on(executor):
            # Ctrl-C is for the run, and not for a pool that is still starting.
            signal.setitimer(signal.ITIMER_REAL, 0)
            executor.submit(int)
            pools.append(executor)
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            bw.simulate(bw.ChessBoard(), 10**7, executor=executor)

        # The first two do not count a wait for a core. The third catches a call that sleeps.
        def clocks():
            return time.thread_time(), time.process_time() / os.cpu_count(), time.monotonic() / 8

        bw.simulate(bw.Game(), 1)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        for name, call in [{calls}]:
            pools, started = [], clocks()
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            try:
                call()
            except KeyboardInterrupt:
                print(name, max(now - then for now, then in zip(clocks(), started)) - 0.2, sep=":")
            # This would never end if the rest of the run were still queued.
            for pool in pools:
                pool.shutdown()
    """
    delays = dict(line.split(":") for line in run_child(code, timeout=60).splitlines())
    assert delays.keys() == LONG_CALLS.keys()
    assert {name: delay for name, delay in delays.items() if float(delay) > 1} == {}


def test_a_notebook_without_widgets_gets_its_bar_on_standard_output(monkeypatch, capsys):
    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=object()))
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    bw.simulate(bw.Game(), 100, progress=True)
    printed = capsys.readouterr()
    assert "100/100" in printed.out
    assert printed.err == ""


def test_a_script_that_only_imports_the_kernel_is_no_notebook(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ipykernel", SimpleNamespace())
    bw.simulate(bw.Game(), 100, progress=True)
    assert capsys.readouterr().out == ""
