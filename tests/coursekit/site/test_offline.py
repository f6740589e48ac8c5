"""The site with its host really stopped, and across a new release."""

import json
import os
import re
import shutil
from collections import Counter

from playwright.sync_api import expect

import lessons_lib as ll
import practising
import visitor
from coursekit.site.files import Files
from coursekit.site.lasting import files_of, pages_of
from coursekit.site.offline import LIST, prepare_for_offline
from static_host import hosted

LESSON, OTHER = "notebooks/01_slope_and_intercept.html", "notebooks/05_feature_scaling.html"
TITLE = "01 · Slope and intercept"
PHONE = {"width": 360, "height": 640}
SLOPE = "def slope(x1, y1, x2, y2):\n    return (y2 - y1) / (x2 - x1)\nll.check('slope', slope)"
# Starting Python is most of a test's time. A page keeps its files whether it has started or not.
NO_PYTHON = "window.Worker = class { constructor() { throw new Error('Not in this test') } }"
EVERY_PICTURE = """() => Promise.all([...document.querySelectorAll("article img")].map(picture => {
  picture.loading = "eager";
  return picture.decode();
}))"""
EVERY_FONT = """async () => {
  await MathJax.startup.promise;
  const ours = [...document.fonts].filter(({ family }) => /MJX|Font Awesome \\d/.test(family));
  return (await Promise.all(ours.map(font => font.load()))).length;
}"""
KEPT = """async () => {
  const opened = await Promise.all((await caches.keys()).map(name => caches.open(name)));
  return (await Promise.all(opened.map(cache => cache.keys()))).flat().map(({ url }) => url);
}"""
WORKERS = """async () => (await navigator.serviceWorker.getRegistrations())
  .filter(({ active }) => active).map(({ scope }) => scope).sort()"""


def visit(page, address):
    """Open a page, and wait until it has been kept."""
    page.goto(address)
    visitor.kept(page)
    return page


def a_while_later(page):
    """Empty the HTTP cache, which would otherwise stand in for the host for ten minutes."""
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def tab_without_python(new_page, **window):
    page = new_page(offline_too=True, **window)
    page.context.add_init_script(NO_PYTHON)
    return page


def downloaded(page, link):
    with page.expect_download() as started:
        link.click()
    return started.value.path().read_bytes()


def linked_copy(built, to):
    shutil.copytree(built, to, copy_function=os.link, ignore=shutil.ignore_patterns("lite"))
    return to


def rewrite(file, content):
    file.unlink()  # It is linked to the original.
    file.write_bytes(content)


def publish_a_new_release(folder):
    """Change the course's code and a lesson's words. Return the address that the code had."""
    (code,) = folder.glob("live/course-*.zip")
    renamed = {}
    for old in (code, *folder.glob("live/live-*.js")):
        content = old.read_bytes() + b"\n"
        if old != code:
            content = content.replace(code.name.encode(), renamed[code.name].encode())
        renamed[old.name] = Files(old.parent).add(re.sub(r"-\w+\.", ".", old.name), content)
        old.unlink()
    for page in pages_of(folder):
        text = re.sub('<meta name="ll-page"[^>]*>', "", page.read_text("utf-8"))
        for before, after in {**renamed, "Slope and intercept": "Rise and run"}.items():
            text = text.replace(before, after)
        rewrite(page, text.encode())
    rewrite(folder / LIST, b"")
    prepare_for_offline(folder)
    return f"live/{code.name}"


def test_the_list_leaves_out_nothing_that_the_build_made_for_the_pages(site):
    listed = json.loads((site.folder / LIST).read_text("utf-8"))
    names = {entry["name"] for entry in listed["files"] + listed["pages"]}
    made = {file.relative_to(site.folder).as_posix() for file in files_of(site.folder)}
    ours = {name for name in made if name.startswith(("live/", "notebooks/", "_downloads/"))}
    assert names <= made
    assert (ours | set(site.pages)) - names == {"live/LICENSES.txt"}
    assert "workbox-routing\n" in (site.folder / "live/LICENSES.txt").read_text("utf-8")


def test_after_one_visit_a_lesson_needs_no_network(site, new_page, faults_of):
    page = new_page(offline_too=True)
    with hosted(site.folder) as host:  # At the top of its host, unlike the other tests' site.
        visit(page, host.url + LESSON)
    times = Counter(name for name, _ in host.sent)
    assert [name for name in times if times[name] > 1] == []
    a_while_later(page)

    failed = []
    page.context.on("requestfailed", lambda request: failed.append(request))
    for front in ("", "index.html", "?from=a-link#install-it"):
        page.goto(host.url + front)
        expect(page.get_by_role("link", name="Start the course")).to_be_visible()
    page.goto(host.url + LESSON)
    page.evaluate(EVERY_PICTURE)
    page.set_viewport_size(PHONE)
    visitor.awake(page.locator("ll-live").first)
    page.evaluate(EVERY_PICTURE)
    assert page.evaluate(EVERY_FONT) > 20
    page.get_by_role("button", name="About this page").click()
    notebook = downloaded(page, page.locator(".ll-download").first)
    assert notebook == (site.folder / LESSON).with_suffix(".ipynb").read_bytes()
    visitor.write(cell := visitor.cell(page, "slope"), SLOPE)
    assert visitor.run(cell).startswith("Correct")
    assert practising.name_on(practising.ready(page.locator("ll-practice"))) in ll.question_names()
    # Leaving a page cancels what it was fetching. A file that is not kept fails in another way.
    refused = [request.url for request in failed if request.failure != "net::ERR_ABORTED"]
    host_comes_first = (".html", "/", "a-link", ".ipynb", LIST)
    assert [url for url in refused if not url.endswith(host_comes_first)] == []

    page.goto(host.url + OTHER)
    expect(page.get_by_role("alert")).to_contain_text("is not kept in this browser")
    offered = page.locator("ll-offline li")
    expect(offered).to_have_text(["The front page", TITLE, "Review", "Your work"])
    assert faults_of(page) == []
    with hosted(site.folder, host.port):
        page.get_by_role("link", name="Try that page again").click()
        expect(page.locator("article h1")).to_contain_text("Feature scaling")


def test_one_press_keeps_the_course_despite_a_full_disk_and_a_lost_connection(
    site, new_page, faults_of
):
    page = tab_without_python(new_page, color_scheme="dark", **PHONE)
    said, meter = page.locator("ll-offline [role=status]"), page.locator("ll-offline progress")
    button = page.get_by_role("button", name="Keep the whole course")
    with hosted(site.folder) as host:
        visit(page, host.url + "offline.html")
        assert [name for name, _ in host.sent if "pyodide" in name] == []
        expect(said).to_contain_text(re.compile(r"They take \d\d MB"))

        browser, origin = page.context.new_cdp_session(page), {"origin": host.url.rstrip("/")}
        browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
        button.click()
        expect(said).to_contain_text("no room for more")
        assert faults_of(page) == []
        browser.send("Storage.overrideQuotaForOrigin", origin)

        host.link.bits_per_second = 1e6
        before = meter.get_attribute("value")
        button.click()
        expect(meter).not_to_have_attribute("value", before)
    expect(said).to_contain_text("The site cannot be reached")
    kept = {url.removeprefix(host.url) for url in page.evaluate(KEPT)} - {LIST}

    a_while_later(page)
    with hosted(site.folder, host.port) as again:
        button.click()
        expect(said).to_contain_text("The whole course is kept")
    assert kept & {name for name, _ in again.sent} == set()
    a_while_later(page)

    page.goto(host.url + "search.html?q=learning+rate")
    expect(page.locator("#search-results p.context").first).to_contain_text("rate")
    page.goto(host.url + "docs/teaching.html")
    assert downloaded(page, page.locator("a[href$='.pdf']").first).startswith(b"%PDF")
    page.goto(host.url + site.view_pages[-1])
    expect(page.locator("ll-live .ll-view")).to_be_visible()
    page.goto(host.url + "lite/lab/index.html")
    expect(page.get_by_role("alert")).to_contain_text("is not kept")
    expect(said).to_contain_text("The whole course is kept")


def test_a_new_release_arrives_and_nothing_is_lost(site, new_page, tmp_path, faults_of):
    first = linked_copy(site.folder, tmp_path / "course")
    linked_copy(site.folder, tmp_path / "course-2")
    page = tab_without_python(new_page)
    with hosted(tmp_path) as host:
        ours, twin = f"{host.url}course/", f"{host.url}course-2/"
        visit(page, twin)
        of_the_twin = set(page.evaluate(KEPT))
        old_tab = visit(page.context.new_page(), ours + LESSON)
        visitor.write(visitor.cell(old_tab, "slope"), "mine = 1")
        visit(page, ours)

        old_code = ours + publish_a_new_release(first)
        host.sent.clear()
        visit(page, ours)  # The HTTP cache still has the old page.
        expect(page.locator(".ll-cards").first).to_contain_text("Rise and run")
        fetched = {name.rpartition("-")[0] for name, _ in host.sent if not name.endswith("html")}
        assert fetched == {"", "course/live/live", "course/live/course"}

        a_while_later(page)
        assert old_tab.evaluate("async address => (await fetch(address)).ok", old_code)
        # A file of the old release that was never kept has gone for good.
        old_tab.evaluate("fetch('../live/withdrawn-0123456789ab.js')")
        expect(old_tab.locator(".ll-updated")).to_contain_text("has been updated")
        assert faults_of(old_tab) == []
        old_tab.close()
        visit(page, ours)
        kept = set(page.evaluate(KEPT))
        assert old_code not in kept
        assert kept >= of_the_twin

    a_while_later(page)
    page.goto(ours + LESSON)
    expect(page.locator("article h1")).to_contain_text("Rise and run")
    expect(visitor.cell(page, "slope")).to_contain_text("mine = 1")
    page.goto(twin + LESSON)
    expect(page.locator("ll-offline li")).to_have_text(["The front page"])


def test_a_lesson_stays_whole_if_a_release_cannot_be_fetched_whole(site, new_page, tmp_path):
    folder, page = linked_copy(site.folder, tmp_path / "course"), tab_without_python(new_page)
    with hosted(folder) as host:
        visit(page, host.url + LESSON)
        old_code = host.url + publish_a_new_release(folder)
        rewrite(next(folder.glob("live/course-*.zip")), b"A hotel's page, asking for a password")
        page.goto(host.url)
        expect(page.locator("html")).to_have_attribute("data-keeping", "host")
    a_while_later(page)
    page.goto(host.url + LESSON)
    expect(page.locator("article h1")).to_contain_text(TITLE)
    expect(page.locator(".cm-content").first).to_be_attached()
    assert [url for url in page.evaluate(KEPT) if "/course-" in url] == [old_code]


def test_jupyterlite_has_its_own_worker_and_leaves_ours(site, new_page):
    page = visit(new_page(offline_too=True), site.url)
    page.context.route(lambda url: not url.startswith(site.url), lambda route: route.abort())
    page.goto(site.url + "lite/lab/index.html")
    for _ in range(600):
        if len(scopes := page.evaluate(WORKERS)) > 1:
            break
        page.wait_for_timeout(100)
    assert scopes == [site.url, site.url + "lite/"]


def test_without_service_workers_the_page_says_so(site, new_page):
    page = new_page()
    page.goto(site.url + "offline.html")
    expect(page.locator("ll-offline")).to_contain_text("cannot keep the site's pages")
