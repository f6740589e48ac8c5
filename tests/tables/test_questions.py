"""Where a file can be read in two ways, each argument that the question offers gives its way."""

import re

import pandas as pd
import pytest

import lessons_lib as ll
from lessons_lib.tables import TableError

SHOPS = "shop,a,b\nAsh,10,100\nElm,20,250\nFir,35,300\n"
ARGUMENT = re.compile(r"""\b(\w+=(?:\{.*?\}|\[.*?\]|".*?"|\w+))""")


def days(text):
    return list(map(pd.Timestamp, text.split()))


# A file, and its last column under each argument, in the order in which they are offered.
ASKED = {
    "rent": (
        "size,rent\n45,650\n60,890\n85,1.250\n110,1.675",
        [650, 890, 1.25, 1.675],
        [650, 890, 1250, 1675],
    ),
    **{
        f"crowd by {label}": (
            "a;crowd\n" + "".join(f"{label};{n}\n" for n in ("75.000", "81.305", "950")[:rows]),
            [75, 81.305, 950][:rows],
            [75000, 81305, 950][:rows],
        )
        for label, rows in {"1.": 3, "2.": 2, "01.2024": 2, "1.6": 2, "0.25": 3}.items()
    },
    "euros": ("a,b\n1,250.000 €\n2,199.500 €", [250, 199.5], [250000, 199500]),
    "typed in a workbook": (
        {"S": [["a", "b"], [0.25, "1.250"], [1.75, 650.5], [3.5, "1.675"]]},
        [1.25, 650.5, 1.675],
        [1250, 650.5, 1675],
    ),
    "births": (
        "y,born\n1,3/15/55\n2,7/22/68\n3,11/30/72",
        days("1955-03-15 1968-07-22 1972-11-30"),
        days("2055-03-15 2068-07-22 1972-11-30"),
    ),
    "year or day first": (
        "y,day\n1,24-01-15\n2,24-02-20",
        days("2015-01-24 2020-02-24"),
        days("2024-01-15 2024-02-20"),
    ),
    "year first with slashes": (
        "y,day\n1,24/01/15\n2,24/02/20",
        days("2015-01-24 2020-02-24"),
        days("2024-01-15 2024-02-20"),
    ),
    "income": (
        "a,income\n1,20000\n2,-999\n3,90000",
        [20000, -999, 90000],
        [20000, None, 90000],
    ),
    "age": ("a,age\n1,23\n2,999\n3,61", [23, 999, 61], [23, None, 61]),
    "rating": ("a,stars\n1,2\n2,99\n3,5", [2, 99, 5], [2, None, 5]),
    "case of a code": ("a,b\n1,MW\n2,mW\n3,kW", ["MW", "mW", "kW"], ["MW", "MW", "kW"]),
    "sum with a name": (SHOPS + "Oak,65,650", [100, 250, 300], [100, 250, 300, 650]),
    "points possible": (
        "name,hours,mark\nPoints Possible,10,100\nAnn,2,55\nBo,4,58\nCy,5,70",
        [55, 58, 70],
        [100, 55, 58, 70],
    ),
    "sum with no name": ("a,b\n1,2\n2,4\n4,5\n7,11", [2, 4, 5], [2, 4, 5, 11]),
    "total that is too large": (SHOPS + "Total,80,700", [100, 250, 300], [100, 250, 300, 700]),
    "more statistics than we know": (
        SHOPS + "mean,21.67,216.67\nstd,12.58,104.08\n25%,15,175\n75%,27.5,275",
        [100, 250, 300],
        [100, 250, 300, 175, 275],
    ),
    "weighted average": (SHOPS + "Average,25,250", [100, 250, 300], [100, 250, 300, 250]),
}


@pytest.mark.parametrize("case", ASKED.values(), ids=ASKED)
def test_each_argument_offered_gives_its_reading(read, case):
    content, *readings = case
    with pytest.raises(TableError) as question:
        read(content)
    assert re.search(r"lines? \d", str(question.value))
    arguments = [eval(f"dict({text})") for text in ARGUMENT.findall(str(question.value))]
    assert [list(read(content, **a)[0].values())[-1] for a in arguments] == readings


def follow(read, text, choice):
    """Answer question after question by pasting, as a learner would."""
    arguments = {}
    for _ in range(4):
        try:
            return read(text, **arguments)[0]
        except TableError as question:
            first = str(question).splitlines()[0]
            arguments |= eval(f"dict({ARGUMENT.findall(first)[choice]})")
    pytest.fail("The questions never ended.")


def test_advice_on_one_column_leaves_the_others_alone(read):
    codes = "price,age,income\n999,23,20000\n1200,999,-999\n800,61,90000"
    assert follow(read, codes, 1) == {
        "price": [999, 1200, 800],
        "age": [23, None, 61],
        "income": [20000, None, 90000],
    }
    marks = "ratio,rent\n1.250,650\n2.375,1.250"
    assert follow(read, marks, 1) == {"ratio": [1.25, 2.375], "rent": [650, 1250]}


def test_a_fit_asks_only_about_its_own_columns(saved):
    path = saved("x,age,y\n1,23,3\n2,999,5.5\n4,61,9\n5,40,11.5\n8,35,17")
    assert len(ll.own_data.bring(path, "y", "x").y) == 5
    for features in (["x", "age"], None):
        with pytest.raises(TableError, match="999 on line 3"):
            ll.own_data.bring(path, "y", features).preview()


def test_a_fit_asks_about_a_cell_that_is_nearly_a_number(saved):
    path = saved("x,y\n1,3\n2,5.5\n4+,9\n3,7\n0,1.5\n2,4")
    assert ll.read_table(path).x.isna().tolist() == [False, False, True, False, False, False]
    with pytest.raises(TableError, match=r"'4\+' on line 4.*replace=.*missing="):
        ll.own_data.bring(path, "y").preview()
    assert ll.own_data.bring(path, "y", replace={"4+": 4}).X.x.tolist() == [1, 2, 4, 3, 0, 2]
    assert len(ll.own_data.bring(path, "y", missing={"x": ["4+"]}).y) == 5
