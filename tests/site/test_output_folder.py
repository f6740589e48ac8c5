import pytest

import build_site
from website import SiteError, downloads, output


def folder_of(path, **files):
    path.mkdir(exist_ok=True)
    for name, text in files.items():
        (path / name).write_text(text)
    return path


def contents(folder):
    return {p.name: p.read_text() for p in folder.iterdir() if p.name != output.RECORD}


def test_a_folder_of_the_users_is_refused_before_any_work(tmp_path):
    with pytest.raises(SiteError, match="did not make it"):
        build_site.build(folder_of(tmp_path, thesis="mine"))
    assert [path.name for path in tmp_path.iterdir()] == ["thesis"]


def test_a_file_is_refused(tmp_path):
    with pytest.raises(SiteError, match="did not make it"):
        build_site.build(folder_of(tmp_path, thesis="mine") / "thesis")


def test_a_second_build_replaces_the_first_and_keeps_what_the_user_added(tmp_path):
    out = tmp_path / "new" / "out"
    output.replace(out, folder_of(tmp_path / "first", index="1", dropped="1"))
    folder_of(out, CNAME="mine")
    output.replace(out, folder_of(tmp_path / "second", index="2"))
    assert contents(out) == {"index": "2", "CNAME": "mine"}


def test_a_file_that_the_user_added_is_never_overwritten(tmp_path):
    out = folder_of(tmp_path / "out")
    output.replace(out, folder_of(tmp_path / "first", index="1"))
    folder_of(out, notes="mine")
    with pytest.raises(SiteError, match="notes was not made by this command"):
        output.replace(out, folder_of(tmp_path / "second", index="2", notes="2"))
    assert contents(out) == {"index": "1", "notes": "mine"}


def test_without_npm_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "HERE", folder_of(tmp_path, **{"package-lock.json": "{}"}))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SiteError, match=r"Install Node\.js"):
        downloads.npm_package("mathjax")


def test_without_the_extra_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(build_site, "SITE_EXTRA", ["not_installed"])
    with pytest.raises(SiteError, match=r"\.\[site\]"):
        build_site.build(tmp_path)
