"""Replays in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import boardwright as bw
from support.drawings import chess_game, funky_game

# En passant, a capturing promotion, the new queen's capture, check, and castling on both sides.
RARE_MOVES = "e4 d5 e5 f5 exf6 Nc6 fxg7 Be6 gxh8=Q Qd7 Qxg8 Bxg8 Qh5+ Bf7 Nf3 O-O-O Be2 a6 O-O"

# Every shape and word in view, with its box relative to the drawing.
IN_VIEW = """svg => {
  const origin = svg.getBoundingClientRect();
  return [...svg.querySelectorAll(':scope > g > g[transform] > *')].flatMap(shape => {
    const box = shape.getBoundingClientRect();
    const numbers = [box.x - origin.x, box.y - origin.y, box.width].map(Math.round);
    return box.width + box.height ? [shape.outerHTML + numbers] : [];
  }).sort();
}"""
CAPTION = """svg => {
  const reel = svg.querySelector('svg');
  const top = reel.getScreenCTM().f;
  return [...reel.querySelectorAll('text')]
    .filter(line => Math.abs(line.getBoundingClientRect().y - top) < 10)
    .map(line => line.textContent);
}"""


def chess_steps():
    board = bw.ChessBoard()
    yield board
    for move in RARE_MOVES.split():
        board.push(move)
        yield board


def knight_steps():
    game = bw.Game(rows=4, columns=5)
    yield game
    for move in "drbdr":
        game.make_move(move)
        yield game


def funky_steps():
    board = funky_game("&<🐙", size=3)
    yield board
    for _ in range(3):
        board.step()
        if len(board.history) == 2:
            free = next((2, column) for column in range(3) if not board.token_at(2, column))
            board.place_token(bw.MoveOneToken("+"), *free)
        yield board
    while board.winner is None:
        board.step()
        yield board


def control(scope, name):
    return scope.get_by_label(name, exact=True)


@pytest.mark.parametrize("steps", [chess_steps, knight_steps, funky_steps])
def test_each_frame_is_the_picture_of_that_moment(page, steps):
    pictures = []
    for game in steps():
        pictures.append(game.picture())
    stills = "".join(picture.svg for picture in pictures)
    page.set_content(f"<main>{game.replay()._repr_html_()}</main><aside>{stills}</aside>")
    replay = page.locator("main svg[role=img]")
    for frame, picture in enumerate(pictures):
        control(page, "Move").fill(str(frame))
        still = page.locator("aside > svg").nth(frame)
        assert replay.evaluate(IN_VIEW) == still.evaluate(IN_VIEW) != []
        (caption,) = replay.evaluate(CAPTION)
        assert caption.replace("&", "&amp;").replace("<", "&lt;") in picture.svg


def test_pieces_that_moved_are_as_sharp_as_in_a_picture(page):
    board = chess_game(RARE_MOVES)
    area = {"x": 0, "y": 0, "width": 440, "height": 380}
    page.set_content(board.picture().svg)
    still = page.screenshot(clip=area)
    page.set_content(board.replay()._repr_html_())
    control(page, "Move").fill(str(len(board.history)))
    assert page.screenshot(clip=area) == still


def test_a_long_replay_keeps_time(page):
    board = chess_game("Nf3 Nf6 Ng1 Ng8 " * 248)
    page.set_content(board.replay()._repr_html_() + f"<p>{board.at(989).picture().svg}")
    control(page, "Move").fill("989")
    replay, still = page.locator("div > svg[role=img]"), page.locator("p > svg")
    assert replay.evaluate(CAPTION) == ["495. Nf3"]
    assert replay.evaluate(IN_VIEW) == still.evaluate(IN_VIEW)


def test_the_controls_of_a_saved_page(page, tmp_path):
    chess_game("f3 e5 g4 Qh4").replay(seconds_per_move=0.2).save(tmp_path / "game.html")
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto((tmp_path / "game.html").as_uri())
    slider = control(page, "Move")
    expect(slider).to_have_value("0")
    page.clock.run_for(500)
    control(page, "Pause").click()
    page.clock.run_for(500)
    expect(slider).to_have_value("2")

    for button, values in [("Step back", "100"), ("Step forward", "12344")]:
        for value in values:
            control(page, button).click()
            expect(slider).to_have_value(value)

    control(page, "Play").click()
    expect(slider).to_have_value("0")
    page.clock.run_for(2000)
    expect(slider).to_have_value("4")
    expect(control(page, "Play")).to_be_visible()


def test_replays_on_one_page_are_independent(page):
    html = chess_game(RARE_MOVES).replay()._repr_html_()
    page.set_content(f"<main>{html}</main><aside>{html}</aside>")
    for name, frame in [("main", "1"), ("aside", "4")]:
        control(page.locator(name), "Move").fill(frame)
    assert page.locator("main svg[role=img]").evaluate(CAPTION) == ["1. e4"]
    assert page.locator("aside svg[role=img]").evaluate(CAPTION) == ["2... f5"]


def test_svgs_pasted_into_one_page_keep_their_own_animations(page):
    first, second = chess_game("e4").replay().svg, chess_game("d4 d5 c4").replay().svg
    views = []
    for content in first, first + second:
        page.set_content(content)
        page.evaluate("document.getAnimations().forEach(a => {a.pause(); a.currentTime = 1100})")
        views.append(page.locator("body > svg").first.evaluate(IN_VIEW))
    assert views[0] == views[1]


def test_the_image_animates_without_script_or_style(page):
    html = chess_game(RARE_MOVES).replay(seconds_per_move=0.1)._repr_html_()
    page.set_content(re.sub(r' (onload|style)="[^"]*"', "", html))
    assert page.locator("button, svg").count() == 0
    image = page.locator("img")
    first = image.screenshot()
    assert any(image.screenshot() != first for _ in range(20))
