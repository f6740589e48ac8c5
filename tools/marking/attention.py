"""What the teacher should look at before the marks go out."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass

from lessons_lib.datasets import sample_key
from lessons_lib.wording import listing
from marking.marker import ABSENT, Marks
from marking.submissions import Submission


@dataclass(frozen=True)
class Result:
    submission: Submission
    marks: Marks
    feedback: str = ""  # its file, from the top of the results

    @property
    def problem(self) -> str:
        return self.submission.problem or self.marks.problem

    @property
    def samples(self) -> list[str]:
        """The names of the samples that a project's results were judged on."""
        started = (v for v in self.marks.verdicts.values() if v.state != "not started")
        return list(dict.fromkeys(v.sample for v in started if v.sample is not None))


@dataclass(frozen=True)
class Notice:
    text: str
    results: list[Result]
    unmarked: bool = False


def counted(results: list[Result]) -> list[Result]:
    """One result for each student: Canvas's latest upload, or else the best."""

    def rank(result: Result) -> tuple[int, int]:
        return result.submission.student.upload, result.marks.total

    marked = [result for result in results if not result.problem]
    return [max(own, key=rank) for own in _groups(marked, lambda r: [r.submission.student])]


def notices(results: list[Result]) -> list[Notice]:
    marked, chosen = [result for result in results if not result.problem], counted(results)
    found = [
        Notice(group[0].problem, group, unmarked=True)
        for group in _groups(results, lambda r: [r.problem] if r.problem else [])
    ]
    for own in _groups(marked, lambda r: [r.submission.student]):
        if len(own) > 1:
            which = "last uploaded" if own[0].submission.student.upload else "best"
            text = f"One student, {len(own)} notebooks. Each is marked, and canvas.csv has the"
            found.append(Notice(f"{text} {which}.", own))
    for same in _groups(chosen, lambda r: [r.submission.digest] if r.marks.total else []):
        if len(same) > 1:
            found.append(Notice("Different students handed in the very same file.", same))
    for same in _groups(chosen, lambda r: {sample_key(name) for name in r.samples} - {""}):
        if len(same) > 1:
            found.append(Notice("These students worked on the same sample.", same))
    remarks = defaultdict(list)
    for result in marked:
        for remark in _remarks(result):
            remarks[remark].append(result)
    return found + [Notice(text, group) for text, group in remarks.items()]


def _remarks(result: Result) -> Iterator[str]:
    verdicts = result.marks.verdicts
    if result.marks.is_solved_copy:
        yield "The answers are the cells of the course's solved notebook, unchanged."
    if absent := [name for name, verdict in verdicts.items() if verdict == ABSENT]:
        yield (
            f"No trace of {listing(absent)}, which therefore counts as not started. "
            "The notebook may be from an earlier release."
        )
    elif all(verdict.state == "not started" for verdict in verdicts.values()):
        yield "Nothing is started. The student may not have saved before handing in."
    if "" in map(sample_key, result.samples):
        yield "No sample was named, so the results could be anyone's."
    if len({sample_key(name) for name in result.samples}) > 1:
        yield "The results are from more than one sample."
    yield from (verdict.note for verdict in verdicts.values() if verdict.note)


def _groups(
    results: list[Result], keys: Callable[[Result], Iterable[Hashable]]
) -> list[list[Result]]:
    groups = defaultdict(list)
    for result in results:
        for key in keys(result):
            groups[key].append(result)
    return list(groups.values())
