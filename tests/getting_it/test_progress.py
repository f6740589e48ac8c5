import os

import nbformat
import pytest
from nbformat import v4

import lessons_lib as ll
from lesson_source import CHECK, lessons
from lessons_lib.__main__ import lab_arguments
from lessons_lib.course.folder import update_course


@pytest.fixture
def folder(tmp_path, monkeypatch):
    update_course(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def work(folder, number, done=0, begun=0, at=1):
    """Save a lesson with its first exercises solved and run, and the next ones merely edited."""
    (lesson,) = lessons(number)
    path, solved = folder / lesson.learner_path.name, nbformat.read(lesson.solved_path, 4)
    notebook = nbformat.read(path, 4)
    mine, ours = (
        [c for c in each.cells if c.cell_type == "code" and CHECK.search(c.source)]
        for each in (notebook, solved)
    )
    for cell, answer in zip(mine[:done], ours, strict=False):
        cell.update(source=answer.source, outputs=answer.outputs)
    for cell in mine[done : done + begun]:
        cell.source = f"# Trying\n{cell.source}"
    nbformat.write(notebook, path)
    os.utime(path, (at, at))
    return path


def opened(folder):
    return lab_arguments(folder)[1].rpartition("/")[2]


def test_a_new_folder_has_every_exercise_untouched(folder):
    total = sum(len(CHECK.findall(lesson.source.read_text("utf-8"))) for lesson in lessons())
    assert repr(ll.progress()).startswith(f"0 of {total} exercises done. Begin with 01_")
    assert {lesson.state for lesson in ll.progress().lessons} == {"untouched"}
    assert opened(folder) == "00_start_here.ipynb"


def test_done_begun_and_untouched_are_told_apart(folder):
    path = work(folder, "02", done=1, begun=1)
    notebook = nbformat.read(path, 4)
    # A planted bug that was only run, and a verdict that was only printed.
    for cell in (c for c in notebook.cells if c.cell_type == "code" and not c.outputs):
        cell.outputs = [
            v4.new_output("stream", text="Correct."),
            v4.new_output("execute_result", {"text/plain": "Not yet."}, execution_count=1),
        ]
    nbformat.write(notebook, path)
    done, begun, *rest = ll.progress().lessons[1].exercises.values()
    assert (done, begun, set(rest)) == ("done", "begun", {"untouched"})
    assert opened(folder) == path.name


def test_it_carries_on_from_the_lesson_last_saved(folder):
    work(folder, "14", begun=1, at=1)
    work(folder, "01", done=1, at=2)
    assert opened(folder).startswith("01_")
    work(folder, "02", done=9, at=3)
    assert opened(folder).startswith("03_")


def test_an_optional_lesson_is_passed_over(folder):
    work(folder, "08", done=9, at=1)
    assert opened(folder) == "project_heights.ipynb"
    work(folder, "project_heights", done=99, at=2)
    assert opened(folder).startswith("10_")


def test_renamed_work_is_found_and_its_name_stays_text(folder):
    work(folder, "03", done=2).rename(folder / "mine & #3.ipynb")
    (folder / "04_gradient_descent.ipynb").write_text("damaged")
    assert ll.progress().next.count("done") == 2
    assert 'href="mine%20%26%20%233.ipynb"' in ll.progress()._repr_html_()


def test_the_solved_notebooks_are_not_the_learners_work(folder):
    assert repr(ll.progress("solutions")).startswith("0 of")


def test_a_folder_without_lessons_is_explained(tmp_path):
    assert repr(ll.progress(tmp_path)).startswith("No lesson is saved in this folder")
    with pytest.raises(ValueError, match="There is no folder"):
        ll.progress(tmp_path / "none")
