"""The search box, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from coursekit.course import lessons
from glossary import entries

PATIENCE = {"timeout": 120_000}
DEBRIS = re.compile(r"Skip to|Unfold every|Run in your browser|Download the notebook|[#¶]$|[\\$]")
# Each result, once the list is whole and every excerpt has come.
RESULTS = """() => {
  const items = [...document.querySelectorAll("ul.search > li")];
  return document.querySelector(".search-summary")?.textContent
    && items.every(item => item.querySelector(".context"))
    && { results: items.map(item => ({
      link: item.querySelector("a").getAttribute("href"),
      excerpt: item.querySelector(".context").textContent,
    })) };
}"""
FIRST_RESULTS = """queries => Promise.all(
  queries.map(async query => (await Search.leadingResults(query))[0] ?? ["", "", ""])
)"""


def results_on(page):
    return page.wait_for_function(RESULTS).json_value()["results"]


def first_links(search, queries):
    """Return where each query leads first. Nothing is drawn or fetched, so it is quick."""
    results = search.page.evaluate(FIRST_RESULTS, list(queries))
    links = [f"{page.removeprefix('notebooks/')}.html{anchor}" for page, _, anchor, *_ in results]
    return dict(zip(queries, links, strict=True))


@pytest.fixture(scope="module")
def search(site, shared_page):
    """Search again and again without loading the search page each time."""
    page = shared_page
    page.goto(site.url + "search.html")

    def results_for(query):
        page.evaluate("document.querySelector('#search-results').replaceChildren()")
        page.evaluate("query => Search.performSearch(query)", query)
        return results_on(page)

    results_for.page = page
    return results_for


@pytest.mark.parametrize("width", [1366, 390])
def test_the_search_box_leads_to_a_lesson_by_its_number(site, new_page, width):
    page = new_page(width=width)
    page.goto(site.url + "index.html")
    page.locator(".search-button__button:visible").first.click()
    box = page.locator("#pst-search-dialog input")
    icon = page.locator("#pst-search-dialog .fa-magnifying-glass").bounding_box()
    assert icon["x"] + icon["width"] <= box.bounding_box()["x"]
    box.press_sequentially("04\n")
    page.locator("ul.search a").first.click()
    expect(page.locator("article h1")).to_contain_text("04 · Gradient descent", **PATIENCE)


def test_search_finds_the_lesson_that_teaches_a_word(site, new_page):
    page = new_page()
    page.goto(site.url + "index.html")
    page.keyboard.press("ControlOrMeta+k")
    page.keyboard.type("extrapolation\n")
    page.locator("#search-results").get_by_role("link", name="01 · Slope").first.click()
    expect(page.locator("article")).to_contain_text("Where the data stop", **PATIENCE)
    assert site.foreign == []


def test_a_number_or_a_title_puts_its_lesson_first(search):
    for lesson in lessons():
        queries = [lesson.title, lesson.title.split(" · ")[-1].lower().rstrip("?")]
        if lesson.number.isdigit():
            short = str(int(lesson.number))
            queries += [lesson.number, short, f"lesson {short}", f"Lesson {lesson.number}"]
        assert first_links(search, queries) == dict.fromkeys(queries, f"{lesson.name}.html")
        first = search(queries[-1])[0]
        assert first["link"] == f"notebooks/{lesson.name}.html"
        assert len(first["excerpt"].split()) > 5, lesson.name
        assert not DEBRIS.search(first["excerpt"]), lesson.name


def test_a_lessons_excerpt_is_its_opening(search):
    assert search("lesson 1")[0]["excerpt"].startswith("A Swedish claims office must budget")


@pytest.mark.parametrize(
    ("query", "lesson", "quoted"),
    [
        ("learning rate", "04", "learning rate"),
        ("bootstrap", "13", "bootstrap"),
        ("R²", "11", "r²"),
        ("r squared", "11", "r²"),
        ("standard error", "13", "standard error"),
        ("rise over run", "01", "rise"),
    ],
)
def test_words_lead_to_where_they_are_taught(search, query, lesson, quoted):
    results = search(query)
    assert results[0]["link"].startswith(f"notebooks/{lesson}_")
    assert quoted in results[0]["excerpt"].lower()
    assert [result for result in results if DEBRIS.search(result["excerpt"])] == []


def test_every_word_of_the_glossary_leads_first_to_its_lesson(search):
    expected = {}
    for entry in entries():
        for name in entry.names:
            for typed in (name, name.upper(), re.sub("[-–]", " ", name), name.replace("-", "")):
                expected[typed] = entry.places[0].notebook
    links = first_links(search, expected)
    assert {query: link.partition(".html")[0] for query, link in links.items()} == expected


TYPED = {
    "p-value": "16_scikit_learn_and_statsmodels.html#what-a-p-value-means",
    "P values": "16_scikit_learn_and_statsmodels.html#what-a-p-value-means",
    "standardize": "05_feature_scaling.html#z-scores",
    "standardizing": "05_feature_scaling.html#z-scores",
    "cost function": "02_error_function.html#squares",
    "theta": "01_slope_and_intercept.html#the-same-line-in-other-books",
    "y = mx + b": "01_slope_and_intercept.html#from-a-line-to-a-prediction",
    "y_hat=m*x+b": "01_slope_and_intercept.html#from-a-line-to-a-prediction",
    "ŷ = m·x + b": "01_slope_and_intercept.html#from-a-line-to-a-prediction",
    "z = (x - mu) / sigma": "05_feature_scaling.html#z-scores",
    "w = (X^T X)^-1 X^T y": "08_matrix_form.html#straight-to-the-bottom",
    "b = ybar - m xbar": "11_when_a_line_misleads.html#the-best-line-from-two-sums",
    "s = sqrt(SSE/(n-2))": "13_how_sure_are_we.html#estimating-the-noise",
}


def test_terms_and_formulas_as_typed_lead_to_their_sections(search):
    assert first_links(search, TYPED) == TYPED


def test_a_term_is_defined_and_marked_whole_and_not_letter_by_letter(search):
    first, *others = search("p-value")
    assert not [result for result in others if "02_error" in result["link"]]  # It has only "value".
    assert first["link"] == f"notebooks/{TYPED['p-value']}"
    assert first["excerpt"].startswith("In the glossary: p-value. How often")
    marks = search.page.locator("ul.search .highlighted").all_text_contents()
    assert {text.lower() for text in marks} == {"p-value"}


@pytest.mark.parametrize("query", ["lesson 99", "qquad", "?", "<img src=x> zzzz"])
def test_a_search_that_finds_nothing_says_so(search, query):
    assert search(query) == []
    expect(search.page.locator(".search-summary")).to_contain_text("No page matches")


PAGE = r"""<article class="bd-article"><section id="top"><h1>Title<a class="headerlink">#</a></h1>
<div class="no-search"><p>Marked slope</p></div>
<details><summary>Answer</summary><p>Folded slope</p></details>
<p>The slope <span class="math">\(\hat y_i^2\)</span> is <span class="math">\(\frac{1}{2}\)</span>
<button>Pressed</button><script>scripted</script>here.</p></section></article>"""


def test_an_excerpt_is_plain_prose_and_keeps_answers_back(search):
    summary = "html => Search.makeSearchSummary(html, new Set(['slope']), '').textContent"
    assert search.page.evaluate(summary, PAGE) == "The slope ŷᵢ² is … here."


def test_the_index_has_no_controls_scripts_or_tex(site_extra):
    from coursekit.site.search import searched

    words = set(re.findall(r"\w+", searched(PAGE).astext()))
    assert words == {"Title", "Answer", "The", "slope", "is", "here"}
