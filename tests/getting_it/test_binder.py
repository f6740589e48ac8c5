import shlex
import shutil
import tomllib

import nbformat
import pytest
import yaml

from address import Address, configured_address, recorded_address
from colab_copies import colab_notebook
from lesson_source import ROOT, lessons
from set_address import set_address

BINDER = "https://mybinder.org/v2/gh/ada/course/HEAD?urlpath=lab/tree/notebooks/"
COLAB = "https://colab.research.google.com/github/ada/course/blob/main/colab/"
FOR_COLAB = [lesson for lesson in lessons() if not lesson.is_slides]


def test_the_conda_environment_is_in_step_with_the_package():
    environment = yaml.safe_load((ROOT / "environment.yml").read_text())
    *packages, from_pip = environment["dependencies"]
    packages += from_pip["pip"]
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    # conda-forge's plain "matplotlib" would add Qt, which notebooks never use.
    packages = {package.replace("matplotlib-base", "matplotlib") for package in packages}
    assert packages == {*wanted, "python=3.12", "pip", "nbval", "pytest-xdist", "-e ."}
    assert environment["channels"] == ["conda-forge"]


@pytest.mark.parametrize(
    "text",
    [
        "ada/course",
        " https://github.com/ada/course/ ",
        "https://GitHub.com/ada/course.git",
        "git@github.com:ada/course.git",
        "github.com/ada/course/tree/main",
    ],
)
def test_addresses_as_people_copy_them(text):
    assert Address.parse(text) == Address("ada", "course")


@pytest.mark.parametrize("text", ["", "ada", "github.com/ada", "https://gitlab.com/a/b", 'a/b")'])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="not the address of a GitHub repository"):
        Address.parse(text)


def test_setting_the_address_writes_the_badge_and_every_link(tmp_path):
    for name in ("README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    set_address(Address("someone-else", "old"), tmp_path)
    set_address(Address("ada", "course"), tmp_path)
    readme = (tmp_path / "README.md").read_text("utf-8")
    assert f"badge_logo.svg)]({BINDER}00_start_here.ipynb)" in readme
    assert all(f"[run]({BINDER}{lesson.name}.ipynb)" in readme for lesson in lessons())
    assert "https://ada.github.io/course/" in readme
    assert "someone-else" not in readme
    for lesson in FOR_COLAB:
        assert f"[run]({COLAB}{lesson.name}.ipynb)" in readme
        copy = nbformat.read(tmp_path / "colab" / f"{lesson.name}.ipynb", 4)
        nbformat.validate(copy)
        assert "someone-else" not in str(copy)
    settings = tomllib.loads((tmp_path / "pyproject.toml").read_text())["tool"]["course"]
    assert settings == {"address": "https://github.com/ada/course"}


def test_a_colab_notebook_is_the_learners_after_a_cell_that_installs_the_course():
    (lesson,) = lessons("04")
    copy, original = (
        colab_notebook(lesson, Address("ada", "course")),
        nbformat.read(lesson.learner_path, 4),
    )
    install, *code = (cell.source for cell in copy.cells if cell.cell_type == "code")
    assert code == [cell.source for cell in original.cells if cell.cell_type == "code"]
    packages, course = map(shlex.split, install.splitlines())
    assert {"ipywidgets>=7.7", "anywidget>=0.9"} < set(packages)
    assert "jupyterlab" not in install
    assert course[-2:] == ["--no-deps", "git+https://github.com/ada/course"]
    assert f"]({COLAB}05_feature_scaling.ipynb)" in copy.cells[-1].source


def test_there_are_colab_notebooks_once_there_is_an_address_and_they_are_up_to_date():
    address = recorded_address()
    wanted = {x.name: colab_notebook(x, address) for x in FOR_COLAB} if address else {}
    found = {path.stem: nbformat.read(path, 4) for path in ROOT.glob("colab/*.ipynb")}
    assert found == wanted, "Run: python tools/set_address.py ADDRESS"


def test_a_fork_gets_its_own_address(monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "teacher/fork")
    assert configured_address().url == "https://github.com/teacher/fork"
