import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright


@pytest.fixture
def page(browser):
    page = browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        # Without a graphics card, Chromium would emulate one.
        flags = ["--disable-gpu", "--disable-software-rasterizer"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def pixels(tmp_path):
    """Gives a drawing's PNG file as an array of RGB, on white."""

    def of(drawing):
        drawing.save(tmp_path / "pixels.png")
        image = Image.open(tmp_path / "pixels.png").convert("RGBA")
        paper = Image.new("RGBA", image.size, "white")
        return np.asarray(Image.alpha_composite(paper, image))[..., :3].astype(int)

    return of
