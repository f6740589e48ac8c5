"""Find the line at fault: try changes to the learner's code until one makes every case pass.

Many changes would pass, and at worst the whole `return` could be overwritten. So small changes are
tried first, and lines whose values the solution also has are tried last.
"""

import ast
import copy
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, cycle

from lessons_lib.checking import edits
from lessons_lib.checking.attempt import Attempt
from lessons_lib.checking.comparing import numeric, written
from lessons_lib.checking.edits import Edit
from lessons_lib.checking.general_mistakes import row_count
from lessons_lib.checking.learner_code import call
from lessons_lib.checking.limit import Limit, clock
from lessons_lib.checking.milestones import History
from lessons_lib.checking.program import Node, Program, reads, sets
from lessons_lib.checking.slips import ALIAS, slips
from lessons_lib.checking.suspects import Comparison

SEARCH_SECONDS = 2
_PROPERTY = r"len\(\w+\)|\w+\.\w+(\((axis=\d)?\)|\[\d\])?"


@dataclass(frozen=True)
class Place:
    line: str
    pointer: str  # "Look at this line…"
    shows: str  # What the expression gives.
    question: str
    slip: str | None = None


class Search:
    """`failed` is the number of the case whose values are shown."""

    def __init__(self, attempt: Attempt, program: Program, failed: int) -> None:
        self.attempt, self.program, self.cases = attempt, program, attempt.cases
        self.raised = bool(attempt.calls[failed].error)
        self.order = list(dict.fromkeys([failed, *reversed(range(len(self.cases)))]))
        self.most_lines, self.start = 2000 + 3 * attempt.most_lines, clock()
        self.compared = Comparison(attempt.exercise, program, self.order[:5])
        self.values = self.compared.values
        self.whole = {"all", *attempt.exercise.parts}
        self.already = self._right(program.lines, set())
        self.partial: Edit | None = None

    def _right(self, lines: Sequence[str], beat: set[str], given: History = ()) -> set[str]:
        """Return the parts that are right in every case, if they are more than `beat`."""
        function, right = self.program.build(lines), set(self.whole)
        if function is None:
            return set()
        for i in self.order:
            ours = map(copy.deepcopy, cycle(given[i] if given else ()))
            function.__globals__.update(_n=row_count(self.cases[i]), _ours=ours)
            limit = Limit(0.2 + 3 * self.attempt.seconds, self.most_lines, trial=True)
            right &= self.attempt.right_parts(i, call(function, self.cases[i], limit))
            if not right > beat:
                return set()
        return right

    def _first_repair(
        self, trials: Iterable[Edit | tuple[Edit, History]], share: float = 0.7
    ) -> Place | None:
        for trial in trials:
            if self._is_over(share):
                break
            edit, given = trial if isinstance(trial, tuple) else (trial, ())
            right = self._right(edit.lines, self.already, given)
            if right == self.whole:
                return self.place(edit)
            if right and not self.partial:
                self.partial = edit
        return None

    def _is_over(self, share: float) -> bool:
        # If the copy passes unchanged, the source is not that of the function.
        return self.already == self.whole or clock() >= self.start + share * SEARCH_SECONDS

    def by_slip(self) -> Place | None:
        return self._first_repair(slips(self.program, self.values))

    def likely_slip(self, parameter_unused: bool) -> Place | None:
        """Return a slip that is plain to see, though mending it is not enough."""
        for edit in slips(self.program, self.values):
            # A notebook's variable may be an honest constant, and a second name may do no harm.
            if edit.slip != ALIAS and (parameter_unused or edit.slip != "notebook variable"):
                return self.place(edit)
        return None

    def by_small_change(self) -> Place | None:
        """After an exception, a line whose value is right is not to blame."""
        if self._is_over(1):
            return None
        program, suspects = self.program, self.compared.suspects
        others = [s for s in self.compared.cleared if isinstance(s, ast.For) or not self.raised]
        return self._first_repair(
            chain(
                edits.dropped(program),
                edits.moved(program, far=False),
                *(
                    chain(
                        edits.restated(program, [s]), edits.rewritten(program, [s], edits.CHANGES)
                    )
                    for s in suspects
                ),
                edits.moved(program, far=True),
                edits.rewritten(program, suspects, edits.WRAPS),
                edits.repeated(program, suspects),
                edits.restated(program, others),
                edits.rewritten(program, others, edits.CHANGES),
            )
        )

    def by_large_change(self) -> Place | None:
        if self._is_over(1):
            return None
        place = self._first_repair(self.compared.with_our_values(), 1)
        # With two faults, a change that puts one of several results right is evidence too.
        partial = self.partial
        larger = chain(
            edits.rewritten(self.program, self.compared.suspects, edits.TERMS),
            edits.rewritten(
                self.program, [] if self.raised else self.compared.cleared, edits.WRAPS
            ),
        )
        place = place or self._first_repair(larger, 1)
        return place or (self.place(partial) if partial else self._first_to_differ())

    def _first_to_differ(self) -> Place | None:
        if (
            self.raised
            or self.attempt.exercise.rule
            or not (found := self.compared.first_to_differ())
        ):
            return None
        statement, use = found
        edit = Edit(statement, [], "Here your values part from ours. What should it be?")
        shows = f"After it, `{use.id}` is {written(self.values[use][0])}."
        return replace(self.place(edit), shows=shows)

    def place(self, edit: Edit) -> Place:
        program, node, origin = self.program, edit.node, ""
        # `X` alone says less than `X.size`, `X.std()` or `len(X)`.
        while re.fullmatch(_PROPERTY, ast.unparse(program.parent[node])):
            node = program.parent[node]
        owner = program.owner(node)
        setters = program.setters(getattr(node, "id", ""), owner)
        if len(setters) == 1 and isinstance(setters[0], ast.Assign):
            origin = f" It comes from `{program.line(setters[0])}`."
            # A variable that is only handed back went wrong where it was made.
            holders = {type(n) for n in program.around(node)} - {ast.Name, ast.Tuple, ast.List}
            is_ours = self.compared.is_as_in_solution(node)
            is_meant = edit.question != edits.OTHER_VALUE
            if holders == {ast.Return, ast.FunctionDef} and is_meant and not is_ours:
                node, origin = setters[0].value, ""
        # A step that is missing between two lines could go in either.
        statement, question = program.statement(node), edit.question
        users = [s for s in program.statements if s is not statement and reads(s) & sets(statement)]
        is_whole = isinstance(statement, ast.Assign) and node is statement.value
        if is_whole and len(users) == 1 and node is edit.node and question == edits.MISSING:
            origin += f" It goes on to `{program.line(users[0])}`."
            question = "Do the two lines, between them, do what is needed?"
        whose = "your function" if owner is program.main else f"`{owner.name}`, which you call"
        pointer = f"Look at this line of {whose}: `{program.line(node)}`"
        return Place(program.line(node), pointer, self._shows(node) + origin, question, edit.slip)

    def _shows(self, node: Node) -> str:
        text, seen, parent = self.program.text, self.values.get(node), self.program.parent[node]
        if isinstance(node, ast.Constant):
            within = f" in `{text(parent)}`" if isinstance(parent, ast.expr) else ""
            return f"Look at the `{text(node)}`{within}."
        if not seen or (seen[0] is not None and numeric(seen[0]) is None):
            return ""
        when = " the first time" if len(seen) > 1 else ""
        return f"On that input, `{text(node)}` is {written(seen[0])}{when}."
