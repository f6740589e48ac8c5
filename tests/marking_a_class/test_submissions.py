"""Folders and zips as people get them. No code is run."""

import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handed_in import RIGHT, code_cell, saved, worked
from marking import MarkingError, files
from marking.assignment import Assignment, find_lesson
from marking.notebooks import read_cells
from marking.report import feedback_files
from marking.submissions import gather

LESSON = Assignment.of(find_lesson("04"))
GOOD = saved(worked())


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


@pytest.fixture
def found(tmp_path):
    def found(members):
        members = members if isinstance(members, dict | bytes) else dict.fromkeys(members, GOOD)
        path = tmp_path / "class.zip"
        path.write_bytes(members if isinstance(members, bytes) else zipped(members))
        submissions = gather(path, tmp_path / "out", LESSON)
        assert list(tmp_path.iterdir()) == [path]
        return submissions

    return found


@pytest.mark.parametrize(
    "text", ["04", "4", "04_gradient_descent.ipynb", "notebooks/source/04_gradient_descent.md"]
)
def test_ways_to_name_a_lesson(text):
    assert find_lesson(text).name == "04_gradient_descent"


@pytest.mark.parametrize("text", ["", "40", "004", "gradient", "00", "walkthrough"])
def test_what_cannot_be_marked_is_refused(text):
    with pytest.raises(MarkingError, match=r"Choose from|no exercises"):
        Assignment.of(find_lesson(text))


@pytest.mark.parametrize(
    "students",
    [
        {
            "submissions/leeann_101_9001_04_gradient_descent.ipynb": ("leeann", "101"),
            "submissions/müllerjo_LATE_102_9002_hw_4_2-1.ipynb": ("müllerjo", "102"),
            "submissions/van_dyk_103_9003_Untitled.ipynb": ("van_dyk", "103"),
            "submissions/LATE_anon_x7Kp2_9004_hw.ipynb": ("anon_x7Kp2", ""),
        },
        {
            "Ann Lee_12_assignsubmission_file_/hw_1_2_3.ipynb": ("Ann Lee", ""),
            "Zoë O'Neil_13_assignsubmission_file/work/04.ipynb": ("Zoë O'Neil", ""),
            "李明_14_assignsubmission_file_04.ipynb": ("李明", ""),
        },
        {
            "week 4/ann/04_gradient_descent.ipynb": ("ann", ""),
            "week 4/ann/04_gradient_descent-Copy1.ipynb": ("ann", ""),
            "week 4/bob/my-regression-lessons/renamed.ipynb": ("bob", ""),
        },
        {
            "ann.ipynb": ("ann", ""),
            "ann-1.ipynb": ("ann", ""),
            "student-1.ipynb": ("student-1", ""),
            "student-2.ipynb.txt": ("student-2.ipynb", ""),
            "bob_4_2025_final.ipynb": ("bob_4_2025_final", ""),
        },
        {"a/ann.ipynb": ("a/ann", ""), "a/bob.ipynb": ("a/bob", ""), "b/c.ipynb": ("b", "")},
    ],
    ids=["Canvas", "Moodle", "folders", "files", "groups"],
)
def test_whose_each_file_is(students, found):
    got = {str(s.path): (s.student.name, s.student.canvas_id) for s in found(list(students))}
    assert got == students


def test_namesakes_are_two_students(found):
    two = found([f"Ann Lee_{number}_assignsubmission_file/a.ipynb" for number in (1, 2)])
    assert two[0].student != two[1].student


def test_clutter_and_the_rest_of_a_students_folder_are_left_out(found):
    submissions = found(
        {
            "ann/04.ipynb": GOOD,
            "ann/03.ipynb": saved(worked("03")),
            "ann/notes.pdf": b"%PDF",
            "ann/solutions/04.ipynb": saved(worked(solved=True)),
            "ann/.ipynb_checkpoints/04-checkpoint.ipynb": GOOD,
            "__MACOSX/ann/._04.ipynb": b"\0\5",
            ".DS_Store": b"\0",
            "bob.zip": zipped({"04.ipynb": GOOD}),
        }
    )
    assert [(s.student.name, s.problem) for s in submissions] == [("ann", ""), ("bob", "")]


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.ipynb", b"", "empty"),
        ("a.ipynb", GOOD[:5000], "cut short"),
        ("a.ipynb", b"[" * 100_000, "damaged"),
        ("a.ipynb", b'{"cells": [7]}', "damaged"),
        ("a.ipynb", b"<!DOCTYPE html>", "web page"),
        ("a.ipynb", saved(worked("03")), "another notebook: 03"),
        ("a.ipynb", saved({"cells": [code_cell("print(1)")]}), "none of the lesson's"),
        ("a.ipynb", bytes(2**20 + 1), "over 1 MB"),
        ("a.pdf", b"%PDF", "not a notebook"),
        ("a.zip", b"PK", "could not be read"),
        ("a.zip", zipped({}), "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_marked_is_listed_with_the_reason(
    name, content, problem, found, monkeypatch
):
    monkeypatch.setattr(files, "LARGEST_MB", 1)
    bad, good = found({name: content, "b.ipynb": GOOD})
    assert problem in bad.problem
    assert good.problem == ""


def test_answers_pasted_into_a_new_notebook_are_the_lesson(found):
    (bare,) = found({"Untitled.ipynb": saved({"cells": [code_cell(RIGHT["step"])]})})
    assert bare.problem == ""


def test_names_that_climb_out_or_clash_get_plain_feedback_files(found):
    names = [
        "../../x.ipynb",
        "/tmp/X.ipynb",
        "..\\..\\y\\x.ipynb",
        "CON.ipynb",
        "<>.ipynb",
        "?.ipynb",
    ]
    feedback = feedback_files(found(names))
    assert len({name.casefold() for name in feedback}) == len(names)
    assert all(name.count("/") == 1 and name.startswith("feedback/for") for name in feedback)


def test_a_zip_that_does_not_say_that_its_names_are_utf8(found):
    as_a_mac_writes_it = "Zoe\u0308.ipynb".encode()
    (one,) = found(zipped({"Zoe__.ipynb": GOOD}).replace(b"Zoe__.ipynb", as_a_mac_writes_it))
    assert one.student.name == "Zoë"


def test_a_zip_cut_short_is_refused(found):
    with pytest.raises(MarkingError, match="Download it again"):
        found(zipped({"a.ipynb": GOOD})[:-40])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_notebook_saved_again_by_an_editor(encoding):
    text = json.dumps({"cells": [code_cell('me = "Zoë"\r\n')]}, ensure_ascii=False, indent=1)
    (cell,) = read_cells(text.replace("\n", "\r\n").encode(encoding))
    assert cell.source == 'me = "Zoë"\n'


@given(st.integers(0, 400), st.integers(0, 20), st.binary(max_size=5))
def test_any_damage_gives_cells_or_a_reason(start, length, noise):
    raw = saved({"cells": [code_cell(["a = 1\n", "b = 2"])] * 3})
    try:
        cells = read_cells(raw[:start] + noise + raw[start + length :])
    except ValueError as error:
        assert str(error).startswith("The file is")
    else:
        assert all(isinstance(cell.source, str) for cell in cells)
