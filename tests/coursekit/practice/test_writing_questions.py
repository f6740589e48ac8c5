"""What an author uses: numbers in text, chance, pictures, and `ll.question`."""

import re
from xml.etree import ElementTree

import pytest

import lessons_lib as ll
from coursekit import practice
from coursekit.practice import Draw, Number, Picture, Plot, Printout, Table, Variant
from coursekit.practice.blocks import inline
from coursekit.settings_file import CourseError
from lessons_lib.bundled import ROOT


@pytest.mark.parametrize(
    ("call", "written"),
    [
        ("num(0.1 + 0.2)", "0.3"),
        ("num(-1250.0)", "−1,250"),
        ("num(-0.001, 2)", "0"),
        ("num(0.3 - 0.1 - 0.2)", "0"),
        ("num(2.675, 2)", "2.68"),
        ("num(-2.5, 0)", "−3"),
        ("num(1.95e-7)", "0.000000195"),
        ("term(-3)", "(−3)"),
        ("plus(-3)", "− 3"),
        ("added([4, -1, 2])", "4 − 1 + 2"),
        ("equals(2.5, 2)", "= 2.5"),
        ("equals(2.499, 2)", "≈ 2.50"),
        ("linear((1, 'x₁'), (-2, 'x₂'), 3)", "x₁ − 2·x₂ + 3"),
        ("linear((-1, 'x'), 0)", "−x"),
        ("linear((0, 'x'), -1)", "−1"),
        ("point(4, -1)", "(4, −1)"),
    ],
)
def test_numbers_in_text(call, written):
    assert eval(call, vars(practice)) == written


def test_a_draw_covers_its_range_evenly_and_gives_no_whole_number_array():
    draw = Draw("seed")
    values = draw.numbers(3000, -0.2, 0.3, step=0.1, but=[0]).tolist()
    assert sorted(set(values)) == [-0.2, -0.1, 0.1, 0.2, 0.3]
    assert all(500 < values.count(value) < 700 for value in set(values))
    whole = draw.numbers(5, 1, 5, distinct=True)
    assert sorted(whole) == [1, 2, 3, 4, 5] and whole.dtype == float
    noise = draw.normal(3000, 10, 2)
    assert (noise.mean(), noise.std()) == pytest.approx((10, 2), abs=0.15)


def tags(svg, name):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{name}"))


@pytest.mark.parametrize(("log_y", "y", "tick"), [(False, 400, "400"), (True, 100, "100")])
def test_a_dot_is_drawn_level_with_its_numbers(log_y, y, tick):
    plot = Plot((-2, 8), (1, 1000), log_y=log_y)
    plot.dots(6, y)
    (svg,) = Picture(plot, alt="One dot.").svgs()
    numbers = {text.text: text for text in tags(svg, "text")}
    x, y = re.match(r"M(\S+) (\S+?)m", tags(svg, "path")[-1].get("d")).groups()
    assert (x, y) == (numbers["6"].get("x"), numbers[tick].get("y"))


def test_an_authors_text_stays_text():
    text = '<b>"&'
    plot = Plot((0, 1), (0, 1), text, text, title=text)
    plot.named_dot(0.5, 0.5, text)
    picture = Picture(plot, plot, alt=text)
    assert [each.text for each in tags(picture.svgs()[0], "text")].count(text) == 4
    given = [text, Table({text: [text]}), Printout(text), picture]
    assert "<b>" not in Variant(given, [Number("a", text, 1, unit=text)], text).html()


def test_a_short_equation_is_not_broken_but_code_is_left_as_it_is():
    assert inline("at b = −1, `b = 1`") == "at b&nbsp;=&nbsp;−1, <code>b = 1</code>"


@pytest.mark.parametrize(
    "held",
    [
        "The line is ŷ~=~5.5·x~+~3, with x in boxes.",
        "m =~(4~−~13)~/~(8~−~2) =~−9~/~6 =~−1.5",
        "ŷ =~120.5·area +~3,000·rooms −~250·age +~40,000",
        "It passes (4,~−1) and w~=~(2,~3).",
    ],
)
def test_a_formula_breaks_only_if_it_is_long_and_then_before_a_sign(held):
    assert inline(held.replace("~", " ")) == held.replace("~", "&nbsp;")


def test_a_name_and_a_seed_give_one_variant():
    name = ll.question_names("01")[0]
    assert name in ll.question_names() and name not in ll.question_names("02-04")
    variant = ll.question(name, 2**70)
    assert variant.text == ll.question(name, 2**70).text != ll.question(name, 1).text
    assert variant.mark(variant.key).state == "correct"


@pytest.mark.parametrize(
    ("call", "error", "said"),
    [
        (lambda: ll.question("read_a_lime", 1), ValueError, "Do you mean 'read_a_line'"),
        (lambda: ll.question(3, 1), ValueError, "question_names"),
        (lambda: ll.question("read_a_line", -1), ValueError, "whole number, 0 or more"),
        (lambda: ll.question("read_a_line", 1.5), ValueError, "whole number"),
        (lambda: ll.question("read_a_line", None), ValueError, "whole number"),
        (lambda: ll.practice("99"), CourseError, "does not name a lesson. Choose from 00, 01"),
        (lambda: ll.practice("01-"), CourseError, "does not name a lesson"),
        (lambda: ll.practice("04-01"), CourseError, 'backwards. Write "01-04"'),
        (lambda: ll.practice("00"), CourseError, "no practice questions on lesson 00"),
        (lambda: ll.practice(1 - 8), TypeError, "in quotes"),
        (lambda: ll.practice(["01"]), TypeError, "in quotes"),
        (lambda: ll.review(folder="no such folder"), ValueError, "no folder"),
    ],
)
def test_a_wrong_call_says_what_to_do(call, error, said):
    with pytest.raises(error, match=said):
        call()


def test_the_manuals_example_and_its_test_agree():
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/practice.md").read_text("utf-8"))
    written, tested = {}, {}
    for names, block in zip([written, tested], [b for b in blocks if "def " in b], strict=True):
        exec(block, names)
    for seed in range(25):
        variant = written["one_residual"].variant(seed)
        assert variant.mark(tested["one_residual"](variant)).state == "correct"
