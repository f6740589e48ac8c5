"""Files that could be misread. Each is read rightly, or the learner is told how to settle it."""

import datetime
import zipfile

import pandas as pd
import pytest

import lessons_lib as ll
from lessons_lib.tables import TableError, files

SHOPS = "shop,a,b\nAsh,10,100\nElm,20,250\nFir,35,300\n"

# A file, its last column as it must be read, and what must be said.
READ = {
    "company called Total": (SHOPS + "Total,14,120", [100, 250, 300, 120], "skip=[5]"),
    "Total, with one sum by chance": (SHOPS + "Total,65,120", [100, 250, 300, 120], "skip=[5]"),
    "named row equal to the sum": (SHOPS + "Oak,65,650", [100, 250, 300, 650], "skip=[5]"),
    "numbers equal to the sum": ("a,b\n1,2\n2,4\n4,5\n7,11", [2, 4, 5, 11], "skip=[5]"),
    "rating called Average": ("q,y\nPoor,1\nGood,3\nAverage,2", [1, 3, 2], "3 rows"),
    "total and average": (SHOPS + "Total,65,650\nAverage,21.7,216.7", [100, 250, 300], "[5, 6]"),
    "total on top": ("n,a\nAll shops total,7\nx,1\ny,2\nz,4", [1, 2, 4], "keep=[2]"),
    "total under years": ("year,a\n2020,1\n2021,2\n2022,4\nTotal,7", [1, 2, 4], "keep=[5]"),
    "nested totals": (
        "area,a,b\nLand,9000,9900\nN,4000,4400\nS,5000,5500\nx,1500,1400\ny,2500,3000\nz,5000,5500",
        [1400, 3000, 5500],
        "keep=[2, 3, 4]",
    ),
    "no header": ("1990,5\n1991,6\n1992,7", [5, 6, 7], "header=1"),
    "no header, gaps first": ("Ash,?,?\nElm,3,4\nFir,5,6", [None, 4, 6], "header=1"),
    "no header, decimal commas": ("50,5;100,25\n60,5;110,75", [100.25, 110.75], "decimal commas"),
    "spaces and decimal commas": ("1,5 2,5\n3,5 4,5\n5,5 6,25", [2.5, 4.5, 6.25], "spaces"),
    "digits in names": ("name,value\nFlat 1,2\nFlat 2,35\nFlat 3,4", [2, 35, 4], "commas"),
    "names that start with #": ("n,a\n#1 Pizza,3\nB,4\n# off,5\nC,6", [3, 4, 6], "line 4"),
    "row names from R": ("a b\nr1 1 2\nr2 3 4", [2, 4], "3 columns"),
    "details over two columns": (
        "Source,Census\nYear,2024\n\ntown,n\nAsh,1\nElm,2",
        [1, 2],
        "1 and 2",
    ),
    "stray word": ("a,b\n1,2\n2,two\n3,4\n4,5", [2, None, 4, 5], "'two' on line 3"),
    "stray word first": ("a,b\n1,two\n2,3\n3,4\n4,5", [None, 3, 4, 5], "'two' on line 2"),
    "infinity": ("a,b\n1,2\n2,inf\n3,4", [2, None, 4], "'inf' on line 3"),
    "mostly words": ("a,b\n1,5\n2,<3\n3,<3\n4,<3", ["5", "<3", "<3", "<3"], "read as text"),
    "thousands, by another column": ('a,b\n0.5,"1,234"\n1.5,"2,345"', [1234, 2345], "as 1234"),
    "three decimals among commas": ("a,b\n1,1.234\n2,2.345", [1.234, 2.345], "2 rows"),
    "per cent beside a share": ("a,b\n1,5%\n2,0.3\n3,7%", [5, None, 7], "'0.3' on line 3"),
    "two currencies": ("a,b\n1,$1\n2,€2\n3,$3", [1, None, 3], "'€2' on line 3"),
    "one unit": ("a,b\n1,2 kg\n2,5 kg", [2, 5], "'2 kg' was read as 2"),
    "two units": ("a,b\n1,2 kg\n2,500 g\n3,3 kg", ["2 kg", "500 g", "3 kg"], "one unit"),
    "dash": ("a,b\n1,2\n2,-\n3,4", [2, None, 4], "not as zero"),
    "code for missing": ("a,b\n1,2\n2,-999\n3,4", [2, -999, 4], "missing=[-999]"),
    "spellings of missing": ("a,b\n1,2\n2, na \n3,NONE\n4,5", [2, None, None, 5], "2 in 'b'"),
    "spellings of a level": (
        "a,b\n1,Flat\n2, flat \n3,Flat\n4,Hut",
        [*["Flat"] * 3, "Hut"],
        "'flat'",
    ),
    "level called None": ("a,b\n1,None\n2,Some", ["None", "Some"], "2 rows"),
    "region called NA": ("a,b\n1,NA\n2,EU\n3,AS", ["NA", "EU", "AS"], "missing=['NA']"),
    "NA among words": ("a,b\n1,male\n2,NA\n3,female", ["male", None, "female"], "keep=['NA']"),
    "day or month": ("a,b\n1,01/02/2024\n2,03/04/2024", ["01/02/2024", "03/04/2024"], "dayfirst="),
    "line break in a cell": ('a,b\n1,"x\ny"\n2,z', ["x y", "z"], "from line 2"),
    "inch marks": ('a,b\n1,pipe 5"\n2,rod\n3,bar 2"', ['pipe 5"', "rod", 'bar 2"'], "3 rows"),
}


@pytest.mark.parametrize(("text", "last", "words"), READ.values(), ids=READ)
def test_read_and_said(read, text, last, words):
    table, said = read(text)
    assert list(table.values())[-1] == last
    assert words in said


# A file, what the refusal must say, the arguments that settle it, and the last column then.
SETTLED = {
    "1,234": ('a,b\n1,"1,234"\n2,"2,345"', 'decimal="."', {"decimal": "."}, [1234, 2345]),
    "1.234": ("a;b\n1;1.234\n2;2.345", 'decimal=","', {"decimal": ","}, [1234, 2345]),
    "one year on top": ("n,2020\nA,1.5\nB,3", "header=1", {"header": 1}, [1.5, 3]),
    "doses on top": (
        "n,10,20\nA,1.5,2.5\nB,2.5,3.5",
        "header=False",
        {"header": False},
        [20, 2.5, 3.5],
    ),
    "counting on top": ("0,1,2\n5,3,8\n7,7,1", "header=1", {"header": 1}, [8, 1]),
    "two lines of names": ("Place,Count\ntown,n\nA,1\nB,2", "header=2", {"header": 2}, [1, 2]),
    "short row": ("x,y,z\n1,2,3\n4,5\n6,7,8", "pad=True", {"pad": True}, [3, None, 8]),
    "short row with a comma": ('n,y,z\nA,2,3\n"B, b",5\nC,7,8', "skip=[3]", {"skip": [3]}, [3, 8]),
    "long row": ("x,y\n1,234\n2,2,345\n3,456", "skip=[3]", {"skip": 3}, [234, 456]),
    "open quote": ('a,n\n1,"x\n2,y\n3,z', "skip=[2]", {"skip": [2]}, ["y", "z"]),
    "two tables": (
        "a,b\n1,2\n3,4\n\nc,d\n5,6\n7,8",
        "skip=range(5, 8)",
        {"skip": range(5, 8)},
        [2, 4],
    ),
    "two sheets": (
        {"May": [["a", "b"], [1, 2], [3, 4]], "June": [["a", "b"], [5, 6], [7, 8]]},
        "sheet='May'",
        {"sheet": "June"},
        [6, 8],
    ),
}


@pytest.mark.parametrize(("content", "words", "options", "last"), SETTLED.values(), ids=SETTLED)
def test_refused_until_settled(read, content, words, options, last):
    with pytest.raises(TableError) as refusal:
        read(content)
    assert words in str(refusal.value)
    assert list(read(content, **options)[0].values())[-1] == last


@pytest.mark.parametrize(
    ("text", "options", "last"),
    [
        (SHOPS + "Total,65,650", {"keep": [5]}, [100, 250, 300, 650]),
        ("a,b\n1,2\n2,-999\n3,absent\n4,5", {"missing": [-999, "Absent"]}, [2, None, None, 5]),
        ("a,b\n1,NA\n2,EU", {"missing": "NA"}, [None, "EU"]),
        ("a,b\n1,male\n2,NA", {"keep": "NA"}, ["male", "NA"]),
        ("a,b\n1,AA\n2,Aa\n3,aa", {"keep": ["Aa", "aa"]}, ["AA", "Aa", "aa"]),
        ("a,b\n1,01/02/2024", {"dayfirst": True}, [pd.Timestamp("2024-02-01")]),
        ("a,b\n1,01/02/2024", {"dayfirst": False}, [pd.Timestamp("2024-01-02")]),
        ("a:b\n1:2\n3:4", {"sep": ":"}, [2, 4]),
    ],
)
def test_arguments_overrule_the_usual_reading(read, text, options, last):
    assert read(text, **options)[0]["b"] == last


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("land,2019,2020\nA,1.5,2\nB,3,4", ["land", "2019", "2020"]),
        ("2019,2020,2021\n1,2,3\n4,5,6", ["2019", "2020", "2021"]),
        ("Area,People,\n,2019,2020\nA,1,2\nB,3,4", ["Area", "2019", "2020"]),
        ("1990,2000\n1991,2003\n1992,2010", ["column 1", "column 2"]),
        ("from,to\n1990,2000\n5,6\n7,8", ["from", "to"]),
        ("x,x,,x (2)\n1,2,3,4\n5,6,7,8", ["x", "x (3)", "column 3", "x (2)"]),
        (",y\n2001,5\n2002,6", ["column 1", "y"]),
        ("# x y\n1 2\n3 4", ["x", "y"]),
        ("#,name,y\n1,A,4\n2,B,5", ["#", "name", "y"]),
        ("Body weight   Brain weight\n1.5   2.5\n3.5   4.5", ["Body weight", "Brain weight"]),
        ('<b>,$x$,"a""b"\n1,2,3\n4,5,6', ["<b>", "$x$", 'a"b']),
    ],
)
def test_column_names(read, text, names):
    assert list(read(text)[0]) == names


@pytest.mark.parametrize(
    "spelling",
    ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y/%m/%d", "%d %b %Y", "%B %d, %Y"],
)
def test_dates(read, spelling):
    days = [datetime.datetime(2024, 2, 1), datetime.datetime(2024, 3, 25)]
    text = "day;y\n" + "".join(f"{day:{spelling}};1\n" for day in days)
    assert read(text)[0]["day"] == days
    assert (
        read({"Days": [["day", "y"], [days[0], 1], [f"{days[1]:{spelling}}", 2]]})[0]["day"] == days
    )


def test_a_minus_sign_is_never_lost_unsaid(read):
    """Without a byte order mark, the decoder may take a short UTF-8 file for Windows text."""
    table, said = read("x,y\n1,20\n2,−31\n4,42\n".encode())
    assert table["y"][1] == -31 or ("on line 3" in said and "CSV UTF-8" in said)


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        ("", {}, "empty"),
        ("a,b\n", {}, "No rows"),
        ("x,y\n1,1,234\n2,2,345\n3,3,456", {}, "has 3 cells"),
        ("<!DOCTYPE html>\n<p>1,2</p>", {}, "web page"),
        (b"\x81\x8d\x8f\x90\x9d" * 9, {}, "CSV UTF-8"),
        (b"PK\x03\x04 cut short", {}, "could not be opened as a workbook"),
        ({"May": [["a", "b"], [1, 2]]}, {"sheet": "may"}, "has 'May'"),
        (SHOPS, {"header": 0}, "counting from 1"),
        (SHOPS, {"header": 99}, "past the end"),
        (SHOPS, {"sep": "; "}, "one character"),
        (SHOPS, {"decimal": "comma"}, "Give"),
        (SHOPS, {"skip": ["Ash"]}, "line numbers"),
    ],
)
def test_refused(read, content, options, words):
    with pytest.raises(TableError, match=words):
        read(content, **options)


def test_a_wrong_path_lists_the_files_that_are_there(tmp_path):
    for name in ("sales.csv", "sales.xlsx"):
        (tmp_path / name).touch()
    with pytest.raises(TableError, match=r"'sales\.csv' or 'sales\.xlsx'"):
        ll.read_table(tmp_path / "sales")
    with pytest.raises(TableError, match=r"are 'sales\.csv' and 'sales\.xlsx'"):
        ll.read_table(tmp_path / "q")


def test_large_files_are_refused_before_they_are_parsed(tmp_path, saved, monkeypatch):
    with pytest.raises(TableError, match="reaches to cell XFD2000"):
        ll.read_table(saved({"Wide": [["a", "b"], *[[]] * 1998, {"XFD": 1}]}))
    monkeypatch.setattr(files, "MOST_BYTES", 1_000_000)
    with pytest.raises(TableError, match="is 2 MB, and the limit is 1 MB"):
        ll.read_table(saved("1,2\n" * 500_000))
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 3_000_000)
    with pytest.raises(TableError, match="Unpacked, this file is 3 MB"):
        ll.read_table(tmp_path / "packed.xlsx")
