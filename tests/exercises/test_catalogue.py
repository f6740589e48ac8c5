"""What holds for every exercise. Each lesson's own file tries its mistakes one by one."""

import ast
from itertools import combinations
from pathlib import Path

import pytest

import lessons_lib as ll
from lesson_source import CHECK, lessons
from lessons_lib.checking.judge import agree
from lessons_lib.exercises import catalogue
from lessons_lib.learner_code import call

every_exercise = pytest.mark.parametrize("exercise", catalogue().values(), ids=catalogue())


def test_each_exercise_is_set_in_exactly_one_lesson():
    used = [name for x in lessons() for name in CHECK.findall(x.source.read_text("utf-8"))]
    assert sorted(used) == sorted(catalogue())


@every_exercise
def test_the_solution_passes_and_a_hard_coded_answer_does_not(exercise):
    assert ll.check(exercise.name, exercise.solution).state == "correct"
    first = exercise.solution(*exercise.cases[0])
    assert ll.check(exercise.name, lambda *case: first).state == "wrong"


@every_exercise
def test_the_small_examples_tell_all_known_mistakes_apart(exercise):
    functions = {"solution": exercise.solution} | {m.name: m.function for m in exercise.mistakes}
    small = exercise.cases[: len(exercise.examples)]
    calls = {name: [call(f, case) for case in small] for name, f in functions.items()}
    assert [pair for pair in combinations(calls, 2) if agree(*map(calls.get, pair))] == []


@every_exercise
def test_each_known_mistake_is_named_with_a_question(exercise):
    assert exercise.mistakes or exercise.rule
    for mistake in exercise.mistakes:
        assert "?" in mistake.message
        assert ll.check(exercise.name, mistake.function).mistake == mistake.name


@every_exercise
def test_each_known_mistake_has_a_test_written_apart_from_it(exercise):
    files = Path(__file__).parent.glob("test_lesson_*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    named = {node.value for node in nodes if isinstance(node, ast.Constant)}
    assert {exercise.name, *(mistake.name for mistake in exercise.mistakes)} <= named
