"""The exported site, opened from the disk with no network."""

from pathlib import Path

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from gridlib.cli import main


@pytest.fixture(scope="module")
def site(small_lesson, tmp_path_factory):
    lessons, site = tmp_path_factory.mktemp("lessons"), tmp_path_factory.mktemp("강의 site")
    Image.new("RGB", (7, 5)).save(lessons / "my photo.png")
    words = "# 02 Next\n\n![A photo](my%20photo.png)\n\n## Later on"
    following = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(words)])
    first = nbformat.v4.new_notebook(cells=small_lesson.cells, metadata={"gridlib": {"minutes": 5}})
    nbformat.write(first, lessons / "01-banner.ipynb")
    nbformat.write(following, lessons / "02-next.ipynb")
    assert main(["export", str(site), "--lessons", str(lessons)]) == 0
    return site


@pytest.fixture
def visit(page, site):
    """Opens a page. Any error, and any request that fails or leaves the site, fails the test."""
    trouble = []
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    own = (site.as_uri(), "blob:")
    page.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))

    def visit(name):
        page.goto(f"{site.as_uri()}/{name}")
        expect(page.locator("#place:empty, [data-gridlib-kind]")).to_have_count(0)

    yield visit
    assert trouble == []


def test_links_lead_from_the_index_through_the_lessons(page, visit):
    visit("index.html")
    expect(page.locator(".path li").first).to_contain_text("5 min")
    page.get_by_role("link", name="01 Small").click()
    expect(page.get_by_role("link", name="data")).to_have_count(0)
    page.get_by_role("link", name="on", exact=True).click()
    expect(page.locator(":target")).to_have_text("Later on")
    expect(page.get_by_alt_text("A photo")).to_have_js_property("naturalWidth", 7)
    page.get_by_role("link", name="Previous 01 Small").click()
    page.get_by_role("link", name="Worksheet").click()
    expect(page.locator("h1")).to_have_text("Worksheet 1: Banner")


def test_answers_and_solutions_stay_hidden_until_they_are_opened(page, visit):
    visit("01-banner.html")
    for hidden, summary in [
        ("Count again.", "A. One"),
        ("Well seen.", "B. Two"),
        ("solved", "Worked solution"),
    ]:
        expect(page.get_by_text(hidden)).to_be_hidden()
        page.get_by_text(summary).press("Enter")
        expect(page.get_by_text(hidden)).to_be_visible()
    colour = "element => getComputedStyle(element).color"
    assert page.locator("details .k").evaluate(colour) != page.locator("details pre").evaluate(colour)


def test_widgets_work_and_share_their_scripts(page, visit):
    visit("01-banner.html")
    page.locator(".gridlib-pane").press("End")
    expect(page.locator(".gridlib-words")).to_contain_text("2")
    page.get_by_role("slider", name="Hour").press("End")
    expect(page.locator(".gridlib-reading")).to_have_text(["Year 0", "Hour 1"])
    page.get_by_role("application", name="Current").press("ArrowRight")
    expect(page.get_by_text("At 0, 1", exact=True)).to_be_visible()
    expect(page.locator(".gridlib")).to_have_count(5)
    expect(page.locator("script[src^=assets]")).to_have_count(3)


def test_what_needs_python_says_how_to_get_it(page, visit):
    visit("01-banner.html")
    page.get_by_role("button", name="Run").first.click()
    expect(page.get_by_role("alert")).to_contain_text("python -m http.server")
    expect(page.get_by_role("img", name="Two cells")).to_be_visible()


@pytest.mark.parametrize("name", ["index.html", "practice.html", "01-banner.html", "01-banner.slides.html#3"])
def test_it_fits_a_phone(page, visit, name):
    page.set_viewport_size({"width": 375, "height": 667})
    visit(name)
    expect(page.locator("html")).to_have_js_property("scrollWidth", 375)


def test_paper_gets_stills_in_dark_ink(page, visit):
    visit("01-banner.html")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator(".gridlib:visible")).to_have_count(0)
    expect(page.locator(".still img:visible")).to_have_count(5)
    expect(page.locator("html")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_each_slide_fits_its_sheet_of_paper(page, visit):
    visit("01-banner.slides.html")
    page.emulate_media(media="print")
    expect(page.locator(".gridlib-slide:visible")).to_have_count(6)
    fits = "boxes => boxes.map((box) => box.scrollHeight <= box.clientHeight + 1)"
    assert page.locator(".gridlib-slide").evaluate_all(fits) == [True] * 6


def test_keys_turn_slides_except_inside_a_widget(page, visit):
    visit("01-banner.slides.html#2")
    place = page.locator("#place")
    page.get_by_text("A. One").press("Space")
    page.get_by_text("B. Two").press("Space")
    expect(page.locator("details[open]")).to_contain_text(["Well seen."])
    page.locator("summary").evaluate_all("([a, b]) => [a, b, a].forEach((option) => option.click())")
    expect(page.locator("details[open]")).to_contain_text(["Count again."])
    page.keyboard.press("ArrowRight")
    page.locator(".gridlib-pane").press("ArrowRight")
    expect(page.locator(".gridlib-counter")).to_contain_text("1/")
    expect(place).to_have_text("3 / 6")
    page.keyboard.press("PageDown")
    assert page.url.endswith("#4")
    page.keyboard.press("End")
    expect(page.get_by_text("One more thing.")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.get_by_text("One more thing.")).to_be_visible()
    expect(page.get_by_text("Only for readers")).to_have_count(0)


def test_a_lecture_with_the_four_buttons_of_a_remote_control(page, visit):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    visit("01-banner.slides.html")
    place, opened, blank = (page.locator(name) for name in ["#place", "details[open]", ".gridlib-blank"])
    expect(page.get_by_text("import").first).to_be_hidden()
    press("PageDown", "F5", "b")  # No option is chosen yet, so this is the blank screen.
    expect(blank).to_be_visible()
    press("PageDown", "PageDown")
    expect(blank).to_be_hidden()
    expect(opened).to_have_count(0)
    press(".")
    expect(opened).to_contain_text(["Count again."])
    press("PageUp", "b")
    expect(opened).to_contain_text(["Well seen."])
    press("Escape", "PageDown", "PageUp")
    expect(place).to_have_text("2 / 6")
    expect(opened).to_have_count(0)
    press("PageDown", "Shift+F5", "b")
    expect(page.locator(".gridlib-pane")).to_have_attribute("data-ending", "finished")
    press("PageUp")
    expect(page.locator(".gridlib-pane")).to_have_attribute("data-ending", "")
    press("F5", "PageDown", "F5", "PageDown")
    expect(page.locator(".gridlib-reading")).to_have_text("Year 1")
    press("Escape", "PageDown", "F5", "PageDown")
    expect(page.get_by_text("At 0, 1", exact=True)).to_be_visible()
    expect(place).to_have_text("5 / 6")


def swipe(page, places):
    screen = page.context.new_cdp_session(page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for place in places:
        kind = "touchStart" if place == places[0] else "touchMove"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": place, "y": 30}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_swipe_turns_the_slide_and_a_long_one_back_stays_in_the_show(page, visit):
    page.set_viewport_size({"width": 375, "height": 667})
    visit("index.html")
    visit("01-banner.slides.html")
    swipe(page, [300, 200, 100])
    expect(page.locator("#place")).to_have_text("2 / 6")
    swipe(page, range(10, 370, 10))
    expect(page.locator("#place")).to_have_text("1 / 6")
    expect(page.locator("html")).to_have_css("overscroll-behavior-x", "none")


@pytest.mark.parametrize("button", ["Full screen", "Previous slide"])
def test_space_turns_the_slide_after_a_click_on_a_button(page, visit, button):
    visit("01-banner.slides.html")
    page.get_by_role("button", name=button).click()
    page.keyboard.press("Space")
    expect(page.locator("#place")).to_have_text("2 / 6")


@pytest.mark.parametrize(("width", "height"), [(375, 667), (932, 430)])
def test_nothing_on_a_slide_shrinks_on_a_phone(page, visit, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.add_init_script(path=Path(__file__).with_name("measure_slide.js"))
    visit("01-banner.slides.html#3")
    expect(page.locator("main")).to_have_css("scale", "none")
    expect(page.locator(".gridlib-slide")).to_have_count(0)
    for number in range(1, 7):
        page.evaluate("number => location.hash = number", number)
        expect(page.locator("#place")).to_have_text(f"{number} / 6")
        assert page.locator(".slide:visible").evaluate("slide => smallestType(slide).size") >= 11


def test_pointing_is_true_on_a_magnified_slide(page, visit):
    page.set_viewport_size({"width": 1920, "height": 1080})
    visit("01-banner.slides.html#5")
    expect(page.get_by_role("application")).to_have_js_property("offsetWidth", 116)
    box = page.get_by_role("application").bounding_box()
    for share, words in [(0.65, "At 0, 1"), (0.55, "At 0, 0")]:
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        expect(page.get_by_text(words, exact=True)).to_be_visible()
