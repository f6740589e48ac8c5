import pytest

from handed_in import cells
from marking.assignment import Assignment, find_lesson
from marking.command import choose_sandbox
from marking.limits import Patience
from marking.marker import Settings, mark


@pytest.fixture(scope="session")
def sandbox():
    return choose_sandbox((), consent=True)


@pytest.fixture(scope="session")
def marks_of(sandbox):
    def marks_of(notebook, lesson="04", seconds=20, sandbox=sandbox):
        settings = Settings(Assignment.of(find_lesson(lesson)), sandbox, 77, Patience(seconds))
        marks = mark(cells(notebook), settings)
        assert marks.problem == ""
        return marks

    return marks_of
