import os
import subprocess
import sys
import zipfile

import pytest

from lesson_source import ROOT, lessons
from lessons_lib.__main__ import FIRST_LESSON, copy_course, lab_arguments


def run_command(*arguments, **options):
    command = [sys.executable, "-m", "lessons_lib", "--no-lab", *arguments]
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_it_copies_both_editions_and_no_sources(tmp_path):
    copy_course(tmp_path / "new" / "folder")
    files = [p.relative_to(tmp_path / "new/folder").as_posix() for p in tmp_path.rglob("*.*")]
    names = [lesson.learner_path.name for lesson in lessons()]
    assert sorted(files) == sorted([*names, *(f"solutions/{name}" for name in names)])


def test_it_keeps_work_and_replaces_a_renamed_lesson(tmp_path):
    run_command(tmp_path)
    mine = tmp_path / FIRST_LESSON
    mine.write_text("my work")
    assert FIRST_LESSON in run_command(tmp_path).stdout.partition("Kept")[2]
    assert mine.read_text() == "my work"
    renamed = mine.rename(tmp_path / "old.ipynb")
    assert "Copied 1 notebook." in run_command(tmp_path).stdout
    assert mine.read_bytes() == lessons("00")[0].learner_path.read_bytes()
    assert renamed.read_text() == "my work"


def test_a_file_in_place_of_the_folder_is_explained(tmp_path):
    (tmp_path / "taken").write_text("mine")
    result = run_command(tmp_path / "taken")
    assert result.returncode == 1
    assert result.stderr.startswith("Could not copy the course")
    assert (tmp_path / "taken").read_text() == "mine"


def test_an_interrupted_copy_leaves_no_half_notebook(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("pathlib.Path.read_bytes", interrupt)
    with pytest.raises(KeyboardInterrupt):
        copy_course(tmp_path)
    assert not list(tmp_path.iterdir())


def test_jupyters_token_and_address_are_left_alone(tmp_path):
    settings = {argument.partition("=")[0] for argument in lab_arguments(tmp_path)}
    assert settings - {"--allow-root"} == {"--ServerApp.root_dir", "--LabApp.default_url"}


def test_the_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert not [
            name for name in wheel.namelist() if "/source/" in name or "__pycache__" in name
        ]
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    assert f"Copied {2 * len(lessons())} notebooks" in run_command("mine", **outside).stdout
    code = (
        "import lessons_lib as ll; t = ll.load('insurance');"
        "import lessons_lib.live.engine.widget; print(ll.bundled.bundled_folder('data'), len(t))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, **outside)
    assert printed.strip() == f"{tmp_path.resolve() / 'site/lessons_lib/data'} 63"
