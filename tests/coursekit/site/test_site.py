"""The built site as pages to read, and its JupyterLite copy."""

import ast
import json
import re
import sys
from functools import cache
from urllib.parse import parse_qs, unquote, urljoin, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from coursekit.building.source import notebook_of
from coursekit.course import lessons
from coursekit.site import packing
from coursekit.site.downloads import npm_package
from lessons_lib.bundled import ROOT

PATIENCE = {"timeout": 120_000}
PHONE = {"width": 360, "height": 740}
UNTYPESET = """() => [...document.querySelectorAll("article .math")]
  .filter(math => !math.matches(":has(mjx-container):not(:has(mjx-merror, [mathcolor=red]))"))
  .map(math => math.textContent)"""


@cache
def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def article(site, name):
    return parsed(site.folder / name).select_one(
        "article.bd-article, .bd-search-container, .ll-alone"
    )


def visit(page, site, name):
    page.goto(site.url + name)
    page.wait_for_selector("html[data-ready]", state="attached")
    return page


def test_every_lesson_and_doc_is_in_the_side_bar(site):
    assert site.warnings == ""
    listed = {link["href"] for link in parsed(site.folder / "index.html").select(".bd-sidenav a")}
    assert listed >= {f"notebooks/{lesson.name}.html" for lesson in lessons()}
    assert listed >= {f"docs/{path.stem}.html" for path in ROOT.glob("docs/*.md")}


def test_no_internal_link_is_broken(site):
    broken = []
    for name in site.pages:
        for tag in parsed(site.folder / name).select("[href], [src]"):
            address = urljoin(site.url + name, tag.get("href") or tag.get("src"))
            url = urlsplit(address)
            if url.hostname != "127.0.0.1":
                continue
            top = urlsplit(site.url).path
            target = site.folder / unquote(url.path.removeprefix(top))
            opened = parse_qs(url.query).get("path", [])
            if not (
                url.path.startswith(top)
                and target.is_file()
                and (not url.fragment or parsed(target).find(id=unquote(url.fragment)))
                and all((site.folder / "lite/files" / path).is_file() for path in opened)
            ):
                broken.append(f"{name}: {address}")
    assert broken == []


def test_every_figure_has_a_sentence_for_its_text_alternative(site):
    figures = [(name, tag) for name in site.pages for tag in article(site, name).select("img")]
    assert len(figures) > len(lessons())
    # axe-core accepts a file name, and Sphinx gives one to a picture that has nothing else.
    assert [(name, tag["src"]) for name, tag in figures if len(tag["alt"].split()) < 5] == []


def test_a_lesson_page_has_every_picture_and_no_trace_of_a_kernel(site):
    for lesson in lessons():
        page = article(site, f"notebooks/{lesson.name}.html")
        cells = nbformat.read(lesson.solved_path, 4).cells
        given = {cell.source for cell in notebook_of(lesson, "learner").cells}
        outputs = [o for cell in cells if cell.source in given for o in cell.get("outputs", [])]
        pictures = sum("image/png" in output.get("data", {}) for output in outputs)
        assert len(page.select(".ll-output img")) == pictures, lesson.name
        shown = " ".join(output.text for output in page.select(".ll-output"))
        assert "Run All Cells" not in shown, lesson.name
        assert "Correct." not in shown, lesson.name


def test_an_exercise_is_open_with_its_solution_folded(site):
    page = article(site, "notebooks/01_slope_and_intercept.html")
    blocks = [block for block in page.select("pre") if "def slope(" in block.text]
    assert ["rise = ..." in block.text for block in blocks] == [True, False]
    assert blocks[0].find_parent("details") is None
    assert not blocks[1].find_parent("details").has_attr("open")


def test_a_lesson_links_to_its_download_and_to_the_forks_binder(site):
    name = "01_slope_and_intercept.ipynb"
    page = article(site, "notebooks/01_slope_and_intercept.html")
    assert [link["href"] for link in page.select(".ll-buttons a")] == [name]
    assert "you need Python and the course" in page.select_one(".ll-ways").text
    # A full notebook is offered where the page cannot do what is asked: the sliders.
    (offer,) = page.select(".ll-more")
    assert offer.text.startswith("An extra.")
    assert offer.find_next("p").text.startswith("Your turn.")
    assert "widgets.interactive" in offer.find_next("pre").text
    assert [link["href"] for link in offer.select("a")] == [
        f"https://mybinder.org/v2/gh/a-teacher/a-fork/HEAD?urlpath=lab/tree/notebooks/{name}",
        f"../lite/lab/index.html?path={name}",
        name,
    ]
    download = site.folder / "notebooks" / name
    assert download.read_bytes() == (ROOT / "notebooks" / name).read_bytes()


def test_a_page_offers_editing_only_if_it_has_an_editor(site):
    for lesson in (lesson for lesson in lessons() if lesson.number.isdigit()):
        page = article(site, f"notebooks/{lesson.name}.html")
        assert ("blue edge" in page.select_one(".ll-ways").text) == bool(page.select(".ll-edit"))


def test_no_latex_is_left_as_text(site):
    for name in site.pages:
        prose = [
            text
            for text in article(site, name).find_all(string=re.compile(r"\$|\\[a-z]{3}"))
            if not text.find_parent(["pre", "code", "script"])
            and not text.find_parent(class_=["math", "ll-output", "ll-example"])
        ]
        assert prose == [], name


@pytest.mark.parametrize(("theme", "window"), [("light", {}), ("dark", PHONE)])
def test_pages_in_a_browser(site, new_page, faults_of, theme, window):
    """Loading a page is the slow part, so each is loaded once and checked for everything."""
    page, faults = new_page(color_scheme=theme, **window), []
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
    page.on("response", lambda reply: reply.status < 400 or faults.append(f"{reply.url}: absent"))
    page.add_init_script("window.Worker = class { postMessage() {} }")  # Python never gets ready.
    listings = [name for name in site.pages if name.startswith("code/")]  # All made alike.
    for name in sorted(set(site.pages) - set(listings[1:]) - set(site.view_pages)):
        visit(page, site, name)
        assert page.get_attribute("html", "data-theme") == theme
        if page.locator(".ll-unfold").count():
            if page.locator(".ll-about").is_visible():
                page.locator(".ll-about").click()
            page.locator(".ll-unfold").click()
            assert page.locator("article details:not([open])").count() == 0
        faults += [f"{name}: not typeset: {math}" for math in page.evaluate(UNTYPESET)]
        faults += [f"{name}: {violation}" for violation in faults_of(page)]
    assert faults == []
    assert site.foreign == []


def test_on_a_phone_the_menu_leads_to_a_lesson(site, new_page):
    page = visit(new_page(**PHONE), site, "index.html")
    page.locator(".primary-toggle:visible").click()
    page.locator(".bd-sidenav").get_by_role("link", name="01 · Slope").click(**PATIENCE)
    expect(page.locator("article h1")).to_contain_text("Slope and intercept", **PATIENCE)


def test_a_dark_page_prints_on_white_without_its_controls(site, new_page):
    page = visit(new_page(color_scheme="dark"), site, "notebooks/01_slope_and_intercept.html")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("article h1")).to_be_visible()
    for control in (".bd-sidebar-primary", ".ll-ways"):
        expect(page.locator(control)).to_be_hidden()


def imported_by(code):
    nodes = list(ast.walk(ast.parse(code)))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    return (
        {name.split(".")[0] for name in names} - sys.stdlib_module_names - {"coursekit", "lessons"}
    )


def test_lites_kernel_is_made_for_its_python(site):
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    manifest = json.loads((npm_package("pyodide") / "package.json").read_text("utf-8"))
    assert manifest["version"] == PYODIDE_VERSION


def test_lite_loads_all_that_the_package_and_the_lessons_import(published_lock, loaded_with):
    def offered(packages):
        return {name for package in packages.values() for name in package["imports"]}

    # The concrete project's goals are loaded for it alone, and it imports scikit-learn itself.
    modules = [
        content.decode()
        for name, content in packing.for_a_notebook().items()
        if name.endswith(".py") and "project_concrete" not in name
    ]
    by_package = set().union(*map(imported_by, modules))
    assert "matplotlib" in by_package
    assert by_package - offered(loaded_with(published_lock, "lessons-lib")) == set()
    for lesson in lessons():
        code = [
            cell.source for cell in notebook_of(lesson, "solved").cells if cell.cell_type == "code"
        ]
        assert imported_by("\n".join(code)) - offered(published_lock["packages"]) == set()


FIRST_RESULTS = """
import numpy as np
import lessons_lib as ll
from lessons_lib.bundled import bundled_folder

x, y = np.loadtxt(bundled_folder("data") / "insurance.csv", delimiter=",", skiprows=1).T
run = ll.descend(ll.zscore(x), y, rate=0.1, steps=1000)
print(f"slope {ll.least_squares(x, y).slopes[0]:.4f}, {run.status}")
print(ll.check("predict", lambda m, b, x: m * x + b).state)
print(ll.check("predict", lambda m, b, x: m * x - b).state)
"""
# A view needs matplotlib. This uses the same channels: a slider, a trait and a message.
WIDGET = """
import anywidget, ipywidgets, traitlets

class Echo(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        model.on("change:value", () => model.send({ x: model.get("value") }));
        model.on("msg:custom", (text) => (el.textContent = text));
        el.textContent = "waiting";
    } }'''
    value = traitlets.Int().tag(sync=True)

slider, echo = ipywidgets.IntSlider(), Echo()
slider.observe(lambda change: setattr(echo, "value", change.new), "value")
echo.on_msg(lambda _, message, buffers: echo.send(f"predicted {ll.predict(3, 20, message['x'])}"))
ipywidgets.VBox([slider, echo])
"""


def test_lite_runs_the_package_unaided_and_keeps_work(site, lite_on_loopback, new_page):
    page = visit(new_page(), site, "notebooks/01_slope_and_intercept.html")
    page.get_by_role("link", name="open it in JupyterLite").first.click()
    notebook = "window.jupyterapp?.shell.currentWidget"
    page.wait_for_function(f"{notebook}?.sessionContext?.session?.kernel?.status === 'idle'")
    page.evaluate(
        f"""async (sources) => {{
          const {{ sharedModel }} = {notebook}.model;
          sharedModel.deleteCellRange(1, sharedModel.cells.length);
          sharedModel.insertCells(1, sources.map(source => ({{ cell_type: "code", source }})));
          await jupyterapp.commands.execute("notebook:run-all-cells");
        }}""",
        [FIRST_RESULTS, WIDGET],
    )
    results, widget = (page.locator(".jp-CodeCell .jp-OutputArea").nth(i) for i in (0, 1))
    expect(results).to_have_text("slope 3.4138, converged correct wrong", **PATIENCE)
    expect(widget).to_contain_text("waiting", **PATIENCE)
    widget.get_by_role("slider").press("ArrowRight")
    expect(widget).to_contain_text("predicted 23", **PATIENCE)

    page.wait_for_function(f"!{notebook}.model.dirty")  # Saved without being asked.
    page.reload()
    expect(page.locator(".jp-Notebook")).to_contain_text("slope 3.4138", **PATIENCE)
    assert site.foreign == []
