"""Widgets that need no kernel, on a plain page."""

import numpy as np
import pytest
from playwright.sync_api import expect

import gridlib
from gridlib.views import standalone
from gridlib.views.palette import LOOKS, grid_image


@pytest.fixture
def visit(page, tmp_path):
    def visit(*widgets, title="Widgets"):
        path = tmp_path / "page.html"
        html = standalone.page(title, "".join(widget.to_html() for widget in widgets))
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        expect(page.locator(".gridlib")).to_have_count(len(widgets))

    return visit


def test_a_flipbook_steps_scrubs_and_plays(page, visit):
    visit(gridlib.flipbook([[[3]], [[2]], [[1]]], [[[7]], [[8]]], label="Year", plot={"pieces": [1, 2, 0]}))
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("pieces: 2")).to_be_visible()
    page.get_by_role("slider", name="Year").press("End")
    expect(page.locator(".gridlib-reading")).to_have_text("Year 2")
    expect(page.get_by_role("img", name="cells: 1.")).to_be_visible()
    expect(page.get_by_role("img", name="cells: 8.")).to_be_visible()
    page.get_by_role("slider").press("Home")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".gridlib-reading")).to_have_text("Year 2")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_pointer_follows_the_mouse_and_the_keys(page, visit):
    visit(gridlib.flipbook([[[1]]]), gridlib.point_at(np.eye(3), lambda row, column: f"At {row}, {column}"))
    canvas, caption = page.get_by_role("application"), page.locator(".gridlib-caption").last
    canvas.hover()
    expect(caption).to_have_text("At 1, 1")
    for key in ["ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp"]:
        canvas.press(key)
    expect(caption).to_have_text("At 0, 0")


def test_text_stays_text(page, visit):
    words = '</script>"><b>&amp; 빙산'
    visit(gridlib.flipbook([gridlib.Scene([[1]], caption=words)], title=words), title=words)
    expect(page.locator("h1, .gridlib-heading, .gridlib-caption")).to_have_text([words] * 3)


def test_a_flipbook_fits_a_phone(page, visit):
    visit(gridlib.flipbook([np.eye(9, 20)], [np.eye(9, 20)], plot={"pieces": [1]}))
    page.set_viewport_size({"width": 340, "height": 640})
    page.wait_for_function("document.documentElement.scrollWidth <= 340")


def test_the_canvas_and_matplotlib_agree_on_colours(page, visit):
    chance = np.random.default_rng(0)
    grids = [
        chance.integers(-12, 25, (5, 6)),
        chance.normal(size=(5, 6)),
        chance.choice([*"#.SE*ab017 가😀"], (5, 6)),
        chance.choice(["#", "-3", "0", "25", "1.5"], (5, 6)),
    ]
    scenes = [gridlib.Scene(grid, look=look, values=False) for grid in grids for look in LOOKS]
    visit(gridlib.flipbook(scenes))
    for scene in scenes:
        drawn = page.locator("canvas").evaluate(
            """(canvas) => {
                const at = (index) => 20 + (index + 0.5) * (canvas.width - 20) / 6;
                const pen = canvas.getContext("2d");
                const pixel = (row, column) => pen.getImageData(at(column), at(row), 1, 1);
                const colours = [0, 1, 2, 3, 4].map((row) =>
                    [0, 1, 2, 3, 4, 5].map((column) => [...pixel(row, column).data.slice(0, 3)]));
                document.querySelector("[aria-label=Next]").click();
                return colours;
            }"""
        )
        assert drawn == grid_image(scene.array, scene.colouring).tolist(), scene.look


@pytest.mark.parametrize(
    ("grid", "options", "keys", "painted", "cleared"),
    [
        (
            ["####", "#S.#", "####"],
            {"values": ".SE", "border": "#"},
            "e↓.→e→ ",
            "####/#.E#/####",
            "####/#..#/####",
        ),
        ([[1, 1, 0]], {"values": range(-1, 2)}, " 5→1", "1 -1 1", "000"),
        ([[0, 5000, 0]], {"highest": 10**9}, " →7", "0 5001 7", "000"),
    ],
)
def test_symbols_and_ranges_are_painted(page, visit, grid, options, keys, painted, cleared):
    visit(gridlib.paint(grid, **options))
    canvas = page.get_by_role("application")
    for key in "→" + keys:
        canvas.press({"→": "ArrowRight", "↓": "ArrowDown"}.get(key, key))
    expect(page.get_by_role("textbox")).to_have_value(painted)
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_role("textbox")).to_have_value(cleared)


def test_a_ring_stands_out_on_a_cell_of_its_own_colour(page, visit):
    visit(gridlib.flipbook([[[-1]]], look="walls", frontier=[(0, 0)], values=False))
    cell = page.locator("canvas").evaluate(
        "(canvas) => [...canvas.getContext('2d').getImageData(20, 20, 48, 48).data]"
    )
    is_dark = np.reshape(cell, (-1, 4))[:, :3].max(axis=1) < 110
    assert is_dark.mean() > 0.2
