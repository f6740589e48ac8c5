"""Find the line at fault: try changes to the learner's code until one makes every case pass.

Many changes would pass, and at worst the whole `return` could be overwritten. So small changes are
tried first, and lines whose values the solution also has are tried last.
"""

import ast
import copy
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, cycle
from typing import Any

from lessons_lib.checking import edits
from lessons_lib.checking.attempt import Attempt
from lessons_lib.checking.comparing import numeric, written
from lessons_lib.checking.edits import Edit
from lessons_lib.checking.general_mistakes import row_count
from lessons_lib.checking.learner_code import call
from lessons_lib.checking.limit import Limit, clock
from lessons_lib.checking.milestones import History, first_values, histories, is_telling, scaled
from lessons_lib.checking.program import Node, NoSource, Program, expressions, reads, sets
from lessons_lib.checking.slips import slips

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
        self.watched = program.watch([self.cases[i] for i in self.order[:5]])
        self.values = self.watched[0]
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
            # A notebook's variable may be an honest constant.
            if parameter_unused or edit.slip != "notebook variable":
                return self.place(edit)
        return None

    def by_small_change(self) -> Place | None:
        """After an exception, a line whose value is right is not to blame."""
        if self._is_over(1):
            return None
        program, suspects = self.program, self.suspects
        others = [s for s in self._cleared if isinstance(s, ast.For) or not self.raised]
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
        place = self._first_repair(self._with_our_values(), 1)
        # With two faults, a change that puts one of several results right is evidence too.
        partial = self.partial
        larger = chain(
            edits.rewritten(self.program, self.suspects, edits.TERMS),
            edits.rewritten(self.program, [] if self.raised else self._cleared, edits.WRAPS),
        )
        place = place or self._first_repair(larger, 1)
        return place or (self.place(partial) if partial else self._first_to_differ())

    def _first_to_differ(self) -> Place | None:
        """Blame a value unlike any of ours, if little is left that could bring it back to ours."""
        program, named = self.program, self._ours[1]
        if self.raised or self.attempt.exercise.rule or not named:
            return None
        for statement in (s for s in program.statements if program.owner(s) is program.main):
            later = [s for s in program.statements if s.lineno > statement.lineno]
            names = sets(statement)
            uses = [n for s in later for n in expressions(s) if getattr(n, "id", None) in names]
            starts_total = any(names & sets(s) for s in later) and not reads(statement) & names
            if isinstance(statement, ast.For) or starts_total or not uses:
                continue
            if not any(self._their_key(use) in self._akin for use in uses):
                is_last = all(isinstance(program.statement(use), ast.Return) for use in uses)
                if not (is_last or names & named.keys()) or not self.values[uses[0]]:
                    return None
                gives = f"After it, `{uses[0].id}` is {written(self.values[uses[0]][0])}."
                question = "That is where your values part from ours. What should it be?"
                return replace(self.place(Edit(statement, [], question)), shows=gives)
        return None

    @property
    def _cleared(self) -> list[Node]:
        return [s for s in reversed(self.program.statements) if s not in self.suspects]

    @cached_property
    def _ours(self) -> tuple[list[History], dict[str, set[Any]]]:
        """The solution's values, and those of each of its variables."""
        try:
            watched = Program(self.attempt.exercise.solution).watch(self.cases)
        except NoSource:
            return [], {}
        named: dict[str, set[Any]] = {}
        for node in [node for node in watched[-1] if isinstance(node, ast.Name)]:
            history = [values[node] for values in watched]
            named.setdefault(node.id, set()).update(map(self._key, (history, scaled(history, -1))))
        ours = (h for h in histories(watched, self.cases) if all(h))
        return list({(self._key(h), len(h[-1])): h for h in ours}.values()), named

    def _key(self, history: History) -> Any:
        return first_values([history[i] for i in self.order[:5]])

    def _known(self, *factors: float) -> set[Any]:
        firsts = [[h[i][:1] for i in self.order[:5]] for h in self._ours[0] if is_telling(h)]
        return set(map(first_values, [*firsts, *(scaled(h, by) for h in firsts for by in factors)]))

    @cached_property
    def _akin(self) -> set[Any]:
        """The solution's values, give or take a sign or a 2, which can be made good later."""
        return self._known(-1, 2, -2, 0.5, -0.5)

    def _their_key(self, node: Node) -> Any:
        return first_values([values[node] for values in self.watched])

    @cached_property
    def suspects(self) -> list[Node]:
        """The statements that lead to no value that the solution also has. Helpers come last."""
        program, named = self.program, self._ours[1]
        known, read = self._known(), set().union(*map(reads, program.statements))
        sound: set[tuple[Node, str]] = set()
        suspects = []
        for statement in reversed(program.statements):
            owner, names = program.owner(statement), sets(statement)
            cleared = bool(sound & {(program.main, owner.name), *((owner, n) for n in names)})
            if isinstance(statement, ast.For):
                cleared = self._their_key(statement.iter) in known
            elif isinstance(statement, ast.Assign):
                key, name = self._their_key(statement.value), ast.unparse(statement.targets[0])
                cleared |= key in known and not names & read
                # Under one of the solution's names, only the solution's value for it will do.
                if name in named and self._setters(name, owner) == [statement]:
                    cleared &= key in named[name]
            if not cleared:
                suspects.append(statement)
            for node in expressions(statement):
                if cleared or self._their_key(node) in known:
                    sound |= {(owner, name) for name in reads(node)}

        def in_main(statement: Node) -> bool:
            functions = (n for n in program.around(statement) if isinstance(n, ast.FunctionDef))
            return next(functions) is program.main

        return sorted(suspects, key=lambda s: (not in_main(s), s.lineno))

    def _setters(self, name: str, owner: Node) -> list[Node]:
        program = self.program
        return [s for s in program.statements if name in sets(s) and program.owner(s) is owner]

    def _with_our_values(self) -> Iterator[tuple[Edit, History]]:
        """Put a value of the solution's in place of an expression whose ingredients are right."""
        program, signed = self.program, [*self._ours[0], *(scaled(h, -1) for h in self._ours[0])]
        ours = {(self._key(h), len(h[self.order[0]])): h for h in signed if all(h)}
        known, starts = self._akin, {key for key, _ in ours}
        loops = any(isinstance(s, ast.For | ast.While) for s in program.statements)

        def is_sound(node: Node, made: set[str]) -> bool:
            in_loop = len(self.values[node]) > 1
            if not reads(node) & made or self._their_key(node) in (starts if in_loop else known):
                return True
            parts = list(ast.iter_child_nodes(node))
            return not isinstance(node, ast.Name) and all(is_sound(part, made) for part in parts)

        for statement in self.suspects:
            before = [s for s in program.statements if s.lineno < statement.lineno]
            made = {name for s in before if not isinstance(s, ast.For) for name in sets(s)}
            for node in edits.candidates(program, statement):
                whole = isinstance(program.parent[node], ast.stmt | ast.Tuple)
                is_input = not (whole or reads(node) & made or edits.operands(node))
                # This would pass whatever had gone wrong in the loop.
                hands_back = isinstance(statement, ast.Return) and len(list(expressions(node))) < 5
                if is_input or (loops and hands_back) or isinstance(node, ast.Tuple):
                    continue
                if is_sound(node, made):
                    question = edits.MISSING if self._their_key(node) in known else edits.BY_HAND
                    edit = Edit(node, program.replacing({node: "next(_ours)"}), question)
                    times = (1, len(self.values[node]))
                    yield from ((edit, h) for (_, length), h in ours.items() if length in times)

    def place(self, edit: Edit) -> Place:
        program, node, origin = self.program, edit.node, ""
        # `X` alone says less than `X.size`, `X.std()` or `len(X)`.
        while re.fullmatch(_PROPERTY, ast.unparse(program.parent[node])):
            node = program.parent[node]
        owner = program.owner(node)
        setters = self._setters(getattr(node, "id", ""), owner)
        if len(setters) == 1 and isinstance(setters[0], ast.Assign):
            origin = f" It comes from `{program.line(setters[0])}`."
            # A variable that is only handed back went wrong where it was made.
            holders = {type(n) for n in program.around(node)} - {ast.Name, ast.Tuple, ast.List}
            is_ours = self._their_key(node) in self._ours[1].get(node.id, ())
            is_meant = edit.question != edits.OTHER_VALUE
            if holders == {ast.Return, ast.FunctionDef} and is_meant and not is_ours:
                node, origin = setters[0].value, ""
        whose = "your function" if owner is program.main else f"`{owner.name}`, which you call"
        pointer = f"Look at this line of {whose}: `{program.line(node)}`"
        return Place(
            program.line(node), pointer, self._shows(node) + origin, edit.question, edit.slip
        )

    def _shows(self, node: Node) -> str:
        text, seen, parent = self.program.text, self.values.get(node), self.program.parent[node]
        if isinstance(node, ast.Constant):
            within = f" in `{text(parent)}`" if isinstance(parent, ast.expr) else ""
            return f"Look at the `{text(node)}`{within}."
        if not seen or (seen[0] is not None and numeric(seen[0]) is None):
            return ""
        when = " the first time" if len(seen) > 1 else ""
        return f"On that input, `{text(node)}` is {written(seen[0])}{when}."
