"""Whole sittings, without a browser."""

import io
import json
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import lessons_lib as ll
from coursekit.marking.statements import gist
from coursekit.notebooks.code import read_code
from coursekit.practice import Draw, example, sets
from coursekit.practice.catalogue import Skill, catalogue
from coursekit.practice.folder import RECORD, Folder
from coursekit.practice.record import Standing, standings
from coursekit.practice.session import Session
from coursekit.practice.sets import QuestionSet
from coursekit.site import packing
from coursekit.site.in_page import practice as in_page
from coursekit.site.in_page.practice import Browser

DAY_0 = date(2030, 1, 1)
LESSON_01 = QuestionSet("practice", "01")


class Learner:
    def __init__(self, questions, home, day=0):
        self.session = Session(questions, home, today=lambda: DAY_0 + timedelta(day))
        self.frame = self.session.answer({"kind": "show"})
        self.asked = []

    def do(self, kind, **more):
        self.frame = self.session.answer({"kind": kind, "turn": self.frame["turn"], **more})
        return self.frame

    def answer(self, rightly=True):
        key = self.session.variant.key
        part = self.session.variant.parts[0]
        slip = {part.name: next(iter(part.slips.values()), "987654")}
        return self.do("check", typed=key if rightly else key | slip)

    def finish(self, missing=(), skipping=()):
        """Return the words of the report. Each skill in `missing` is missed the first time."""
        while "next" in self.frame["buttons"]:
            name = self.session.skill.name
            if name not in skipping:
                self.answer(name not in missing or name in self.asked)
            self.asked.append(name)
            self.do("next")
        return BeautifulSoup(self.frame["body"], "html.parser").get_text(" ").replace("\xa0", " ")


def boxes(home):
    return {name: standing.box for name, standing in standings(home.read()).items()}


def test_nothing_is_written_until_an_answer_gets_a_verdict(tmp_path):
    learner = Learner(LESSON_01, Folder(tmp_path))
    for typed in [{"m": ""}, {"m": "steep"}, {"m": learner.session.variant.key["m"]}]:
        assert learner.do("check", typed=typed)["verdicts"]["b"]["outcome"] == "unclear"
    learner.do("numbers")
    learner.do("next")
    assert list(tmp_path.iterdir()) == []
    learner.answer()
    assert list(boxes(Folder(tmp_path)).values()) == [1]


@pytest.mark.parametrize("first", [lambda me: me.answer(False), lambda me: me.do("working")])
def test_only_the_first_try_counts(first):
    learner = Learner(LESSON_01, home := Browser())
    first(learner)
    assert learner.answer()["isSolved"]
    assert standings(home.record) == {"read_a_line": Standing(0, DAY_0, DAY_0)}


def test_a_miss_returns_in_the_sitting_then_tomorrow_and_a_pass_later():
    names, home = ll.question_names("01"), Browser()
    learner = Learner(LESSON_01, home)
    said = learner.finish(missing=names[:1])
    assert learner.asked == [*names, names[0]]
    assert f"{len(names) - 1} of {len(names)} right at the first try" in said
    assert "1 skill from this lesson is due for review tomorrow" in said

    review = QuestionSet("review")
    assert re.search("Nothing is due.*1 skill is due .* tomorrow", Learner(review, home).finish())
    tomorrow = Learner(review, home, day=1)
    assert (
        f"{len(names) - 1} skills are due for review in 2 days, on 4 January" in tomorrow.finish()
    )
    assert tomorrow.asked == names[:1]
    assert sorted(Learner(review, home, day=3).session.sitting.planned) == sorted(names[1:])


def test_a_sitting_ends_for_someone_who_misses_everything():
    learner = Learner(LESSON_01, Browser())
    for _ in 2 * ll.question_names("01"):
        learner.answer(False)
        learner.do("next")
    assert learner.frame["body"].count("To reread") == len(ll.question_names("01"))
    assert "Question 1 of" in learner.do("again")["body"]


def test_live_numbers_are_fresh_and_the_example_is_not(tmp_path):
    assert len({Learner(LESSON_01, Browser()).frame["body"] for _ in range(5)}) == 5
    home = Folder(tmp_path)
    for questions in [LESSON_01, QuestionSet("practice", "01-04"), QuestionSet("review")]:
        before = example.as_text(questions), example.as_html(questions, home)
        Learner(LESSON_01, home).finish(missing=["read_a_line"])
        assert (example.as_text(questions), example.as_html(questions, home)) == before
    assert ll.question("read_a_line", 0).text in repr(ll.practice(1))


def test_a_message_about_an_earlier_question_does_nothing():
    learner = Learner(LESSON_01, Browser())
    stale = {"kind": "next", "turn": learner.frame["turn"]}
    assert learner.session.answer(stale) == learner.session.answer(stale)
    assert learner.session.sitting.number == 2


def test_a_mixed_set_takes_what_is_missed_or_due_and_spreads_the_rest():
    questions, later = QuestionSet("practice", "01-16"), DAY_0 + timedelta(5)
    missed, *_, due = ll.question_names("04")
    record = dict.fromkeys(ll.question_names("01-08"), Standing(2, DAY_0, later))
    record |= {missed: Standing(0, DAY_0, DAY_0), due: Standing(3, DAY_0, DAY_0)}
    for seed in map(str, range(10)):
        plan = questions.plan(record, DAY_0, Draw(seed))
        assert len(set(plan)) == sets.MIXED_LENGTH and {missed, due} <= set(plan)
        minutes = [catalogue()[name].question.minutes for name in plan]
        assert minutes[0] == min(minutes)
        fresh = [catalogue()[name].lesson for name in questions.plan({}, DAY_0, Draw(seed))]
        core = [lesson for lesson in questions.lessons if not lesson.folder.optional]
        assert set(fresh) <= set(core) and len(set(fresh)) == min(len(core), sets.MIXED_LENGTH)


@pytest.mark.parametrize("button", ["numbers", "next"])
def test_new_numbers_differ_from_the_last_though_two_seeds_give_one_variant(button, monkeypatch):
    session = Session(LESSON_01, Browser())
    session.sitting.queue, session.sitting.seed = session.sitting.queue[:1], 1
    before = session.variant.text
    session.answer({"kind": "working", "turn": 1})  # A miss, so the skill comes back.
    seeds = iter([1, 1, 2])
    monkeypatch.setattr("secrets.randbelow", lambda _: next(seeds))
    session.answer({"kind": button, "turn": 1})
    assert session.variant.text != before


def test_a_test_covers_every_lesson_and_reports_on_each():
    questions = QuestionSet("test", "01-16")
    learner = Learner(questions, Browser())
    planned = [catalogue()[name] for name in learner.session.sitting.planned]
    assert len(planned) <= sets.TEST_LENGTH
    assert {skill.lesson for skill in planned} == {each.lesson for each in catalogue().values()}
    optional = [skill.name for skill in planned if skill.lesson.folder.optional]
    said = learner.finish(missing=[planned[0].name], skipping=optional)
    assert learner.asked == [skill.name for skill in planned]
    counted = len(planned) - len(optional)
    assert f"{counted - 1} of {counted} right" in said
    assert all(skill.lesson.title in said for skill in planned)
    link, review = BeautifulSoup(learner.frame["body"], "html.parser").select("a")
    assert review["href"] == "../practice/review.html"
    assert link.text == planned[0].question.reread and "01_slope" in link["href"]


def test_a_record_that_cannot_be_used_is_told_of_and_practice_goes_on(tmp_path, monkeypatch):
    (tmp_path / RECORD).write_text("{")
    learner = Learner(LESSON_01, Folder(tmp_path))
    assert "is damaged, and has been left as it is" in learner.frame["notice"]
    assert "due" not in learner.finish() and (tmp_path / RECORD).read_text() == "{"
    assert "no record to go by" in Learner(QuestionSet("review"), Folder(tmp_path)).finish()

    (tmp_path / RECORD).write_text("")
    monkeypatch.setattr("os.access", lambda *_: False)
    frame = Learner(LESSON_01, Folder(tmp_path)).answer()
    assert frame["isSolved"] and "results are not being kept" in frame["notice"]


def test_a_faulty_question_can_be_skipped():
    def read_a_line(draw):
        return 1 / 0

    questions = QuestionSet("practice", "01")
    lesson, question = questions.skills["read_a_line"]
    questions.skills["read_a_line"] = Skill(lesson, replace(question, write=read_a_line))
    learner = Learner(questions, Browser())
    assert "ZeroDivisionError" in learner.frame["notice"]
    assert "Question 2 of" in learner.do("next")["body"]


def test_a_page_can_hold_the_whole_sitting_as_json():
    held = {"sitting": None, "record": ""}

    def send(**message):
        reply = in_page.answer({"kind": "practice", "which": "01"}, message=message, **held)
        reply = json.loads(json.dumps(reply))
        held.update(sitting=reply["sitting"], record=reply["record"])
        return reply["frame"]

    turn = send(kind="show")["turn"]
    assert send(kind="check", turn=turn, typed=ll.question("read_a_line", turn).key)["isSolved"]
    assert "Question 2 of" in send(kind="next", turn=turn)["body"]
    assert list(standings(held["record"])) == ["read_a_line"]


def test_the_marker_passes_over_a_practice_cell():
    assert gist(read_code('ll.practice("01-08", test=True)\nll.review()')) == ()


ON_NUMPY_ALONE = """
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "pandas", "scipy", "sklearn", "IPython"]))
from coursekit.practice import markup
from coursekit.practice.catalogue import catalogue
from coursekit.site.in_page.practice import Browser

for skill in catalogue().values():
    variant = skill.question.variant(0)
    assert markup.form(variant, skill, 0) and markup.working(variant, skill, Browser())
    assert variant.mark(variant.key).state == "correct"
print(markup.__file__)
"""


def test_every_question_runs_on_what_is_packed_for_a_page(tmp_path):
    zipfile.ZipFile(io.BytesIO(packing.zipped(packing.for_a_page()))).extractall(tmp_path)
    command = [sys.executable, "-c", ON_NUMPY_ALONE]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr == ""
    assert Path(done.stdout.strip()).is_relative_to(tmp_path.resolve())
