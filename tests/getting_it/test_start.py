"""`start.py` in a scratch clone, with the programs that it calls replaced by a record of them."""

import __future__

import ast
import importlib.util
import shutil
import sys

import pytest

from lesson_source import ROOT


@pytest.fixture
def start(tmp_path, monkeypatch):
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.calls = []

    def call(command, **_):
        module.calls.append(list(map(str, command[2:])))
        module.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        module.PYTHON.touch()
        return 0

    monkeypatch.setattr("subprocess.call", call)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return module


def test_it_installs_once_and_passes_the_arguments_on(start):
    start.main(["mine", "--no-lab"])
    start.main([])
    assert [call[0] for call in start.calls] == ["venv", "pip", "lessons_lib", "lessons_lib"]
    assert start.calls[2] == ["lessons_lib", "mine", "--no-lab"]


@pytest.mark.parametrize(
    ("arguments", "status"), [(["--help"], 0), (["test", "-h"], 0), (["--nolab"], 2)]
)
def test_help_and_slips_install_nothing(start, capsys, arguments, status):
    with pytest.raises(SystemExit) as ending:
        sys.exit(start.main(arguments))
    assert (ending.value.code, start.calls) == (status, [])
    assert "--no-lab" in "".join(capsys.readouterr())


def test_an_old_python_reaches_the_message_about_its_version(start, monkeypatch):
    ast.parse((ROOT / "start.py").read_text("utf-8"), feature_version=(3, 7))
    assert start.main.__code__.co_flags & __future__.annotations.compiler_flag
    monkeypatch.setattr(sys, "version_info", (3, 8, 18))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        start.main([])


def test_a_path_too_long_for_windows_is_the_stated_cause(start, monkeypatch):
    monkeypatch.setattr(start, "LONGEST_ROOT", len(str(start.ROOT)) - 1)
    monkeypatch.setattr(start, "paths_are_limited", lambda: True)
    with pytest.raises(SystemExit, match="Move the folder to a shorter path"):
        start.main([])
    assert start.calls == []
