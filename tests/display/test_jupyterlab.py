"""The widget in JupyterLab itself, on a server of the test's own."""

import json
import os
import secrets
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.notebooks import SLOW_IMPORT, nbformat

CELLS = [
    """import boardwright as bw
from boardwright.players import Scripted
knight = bw.Game(rows=5, columns=5)
knight.widget(bw.players.perfect)""",
    'mate = bw.ChessBoard()\nmate.widget(Scripted("e5 Nc6 Nf6"))',
    'ending = bw.ChessBoard("4r1k1/1P6/8/8/8/8/4B3/4K3 w - - 0 1")\nending.widget()',
    """funky = bw.FunkyBoard(4, rng=1)
funky.place_token(bw.MoveOneToken("<"), 0, 0)
funky.place_token(bw.MoveOneToken("&"), 3, 3)
funky.widget()""",
    """class Sticks(bw.TurnGame):
    start = 26
    def moves_from(self, state, player): return [f"<b>{n}" for n in range(1, state + 1)]
    def after(self, state, player, move): return state - int(move[3:])
Sticks().widget()""",
]
QUESTION = """ending.push("Kf7")
print("seen:", knight.winner, mate.outcome().result, ending.history[0], len(funky.history))"""
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/apputils-extension/themes": {"adaptive-theme": True},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}
# Parts of JupyterLab that have nothing to do with a notebook's output, and take time to start.
UNUSED = """cell-toolbar celltags completer console csvviewer debugger documentsearch
extensionmanager fileeditor help htmlviewer hub imageviewer inspector lsp markdownviewer
metadataform pdf pluginmanager running settingeditor terminal toc tooltip workspaces"""
PATIENCE = 60
LAB = f"""import sys
sys.modules[{SLOW_IMPORT!r}] = None
from jupyterlab.labapp import main
main()"""


@pytest.fixture
def notebook_url(tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "play.ipynb")
    for name, values in SETTINGS.items():
        file = tmp_path / "config/lab/user-settings" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    disabled = {f"@jupyterlab/{name}-extension": True for name in UNUSED.split()}
    page_config = tmp_path / "config/labconfig/page_config.json"
    page_config.parent.mkdir()
    page_config.write_text(json.dumps({"disabledExtensions": disabled}))
    folders = {f"JUPYTER_{kind.upper()}_DIR": kind for kind in ("config", "data", "runtime")}
    folders["IPYTHONDIR"] = "ipython"
    token = secrets.token_hex()
    command = [
        *(sys.executable, "-c", LAB, "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        "--LanguageServerManager.autodetect=False",
        # Or it would ask the internet for news and extensions.
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    env = os.environ | {name: str(tmp_path / folder) for name, folder in folders.items()}
    with (tmp_path / "log").open("w") as log:
        server = subprocess.Popen(
            command, cwd=tmp_path, env=env | {"JUPYTER_TOKEN": token}, stdout=log, stderr=log
        )
    try:
        yield f"http://127.0.0.1:{port_of(server, tmp_path)}/lab/tree/play.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait(PATIENCE)


def port_of(server, folder):
    deadline = time.monotonic() + PATIENCE
    while "is running at" not in (log := (folder / "log").read_text()):
        assert server.poll() is None, log
        assert time.monotonic() < deadline, log
        time.sleep(0.1)
    return json.loads((folder / f"runtime/jpserver-{server.pid}.json").read_text())["port"]


class Board:
    def __init__(self, page, index):
        self.root = page.locator(".boardwright").nth(index)
        self.words = self.root.get_by_role("status")
        expect(self.words).to_be_visible(timeout=PATIENCE * 1000)

    def click(self, *names):
        for name in names:
            self.root.get_by_role("button", name=name, exact=True).click()

    def shows(self, caption):
        expect(self.root.locator("svg[role=img]")).to_contain_text(caption)
        expect(self.root).to_have_attribute("aria-busy", "false")

    def marks(self, *names):
        marked = self.root.locator(".bw-target")
        expect(marked).to_have_count(len(names))
        assert {cell.get_attribute("aria-label") for cell in marked.all()} == set(names)

    def photograph(self, name):
        if folder := os.environ.get("BOARDWRIGHT_SCREENSHOTS"):
            self.root.screenshot(path=Path(folder, f"{name}.png"))


def run(page, command):
    page.evaluate("name => void jupyterapp.commands.execute(name)", command)


def test_games_are_played_by_clicking(browser, notebook_url):
    expect.set_options(timeout=20_000)
    page = browser.new_page(viewport={"width": 1100, "height": 900})
    page.goto(notebook_url)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'",
        timeout=PATIENCE * 1000,
    )
    run(page, "notebook:run-all-cells")
    knight, mate, ending, funky, sticks = (Board(page, index) for index in range(len(CELLS)))

    knight.marks("(0, 1)", "(1, 0)", "(1, 1)")
    knight.click("(3, 3)")
    expect(knight.words).to_contain_text("The knight cannot reach (3, 3)")
    knight.click("(1, 1)")
    knight.shows("Move 2: player 2 goes diagonally")
    knight.photograph("knight")
    knight.click("(3, 3)")
    knight.shows("Move 4: player 2 goes diagonally and wins")
    knight.marks()

    # The first click is aimed at the drawing of a piece, to show that the squares lie over it.
    mate.root.scroll_into_view_if_needed()
    pawn = mate.root.locator('g[transform="translate(198 286)"]').bounding_box()
    page.mouse.click(pawn["x"] + pawn["width"] / 2, pawn["y"] + pawn["height"] / 2)
    mate.marks("e3", "e4")
    for key in "ArrowUp", "ArrowUp", "Enter":
        page.keyboard.press(key)
    mate.shows("1... e5")
    mate.click("f1", "c4")
    mate.shows("2... Nc6")
    mate.click("d1")
    mate.marks("e2", "f3", "g4", "h5")
    mate.photograph("selected")
    mate.click("h5")
    mate.shows("3... Nf6")
    mate.click("h5", "f7")
    mate.shows("4. Qxf7# · Checkmate, White wins")
    mate.photograph("mate")

    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    ending.click("e2", "d3")
    expect(ending.words).to_have_text("The bishop on e2 is pinned by the rook on e8")
    ending.photograph("refused")
    ending.click("b7", "b8")
    expect(ending.root.locator(".bw-buttons button")).to_have_count(4)
    ending.photograph("promotion")
    ending.click("Knight")
    ending.shows("1. b8=N")

    funky.click("(2, 2)")
    funky.shows("Move 1: < to")
    funky.click("Next move")
    funky.shows("Move 2: & to")
    funky.photograph("funky")

    sticks.root.get_by_role("combobox").select_option("<b>23")
    sticks.click("Play")
    sticks.shows("player 1 plays <b>23")
    sticks.photograph("sticks")
    sticks.click("<b>3")
    sticks.shows("player 2 has won")

    # Python has the games that were clicked, and the board follows a move that Python makes.
    page.evaluate(
        "code => jupyterapp.shell.currentWidget.content.model.sharedModel"
        ".addCell({cell_type: 'code', source: code}) && null",
        QUESTION,
    )
    page.locator(".jp-CodeCell .cm-content").nth(len(CELLS)).click()
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("seen: 2 1-0 b7b8n 2")).to_be_visible()
    ending.shows("1... Kf7")
