"""Hold a learner's values against the solution's, to tell which lines are above suspicion."""

import ast
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from lessons_lib.checking import edits
from lessons_lib.checking.edits import Edit
from lessons_lib.checking.exercise import Exercise
from lessons_lib.checking.milestones import History, first_values, histories, is_telling, scaled
from lessons_lib.checking.program import Node, NoSource, Program, expressions, reads, sets


class Comparison:
    """`order` numbers the cases to compare on. `values` are the learner's in the first."""

    def __init__(self, exercise: Exercise, program: Program, order: list[int]) -> None:
        self.exercise, self.program, self.order, self.cases = (
            exercise,
            program,
            order,
            exercise.cases,
        )
        self.watched = program.watch([self.cases[i] for i in order])
        self.values = self.watched[0]

    def is_as_in_solution(self, name: ast.Name) -> bool:
        return self._their_key(name) in self._ours[1].get(name.id, ())

    @property
    def cleared(self) -> list[Node]:
        return [s for s in reversed(self.program.statements) if s not in self.suspects]

    @cached_property
    def _ours(self) -> tuple[list[History], dict[str, set[Any]]]:
        """The solution's values, and those of each of its variables."""
        try:
            watched = Program(self.exercise.solution).watch(self.cases)
        except NoSource:
            return [], {}
        named: dict[str, set[Any]] = {}
        for node in [node for node in watched[-1] if isinstance(node, ast.Name)]:
            history = [values[node] for values in watched]
            named.setdefault(node.id, set()).update(map(self._key, (history, scaled(history, -1))))
        ours = (h for h in histories(watched, self.cases) if all(h))
        return list({(self._key(h), len(h[-1])): h for h in ours}.values()), named

    def _key(self, history: History) -> Any:
        return first_values([history[i] for i in self.order])

    def _known(self, *factors: float) -> set[Any]:
        firsts = [[h[i][:1] for i in self.order] for h in self._ours[0] if is_telling(h)]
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
                if name in named and program.setters(name, owner) == [statement]:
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

    def with_our_values(self) -> Iterator[tuple[Edit, History]]:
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

        called = [n.id for s in program.statements for n in expressions(s) if hasattr(n, "id")]
        for statement in self.suspects:
            # One helper, used for two things, may be sound and wrongly used.
            if called.count(program.owner(statement).name) > 1:
                continue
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

    def first_to_differ(self) -> tuple[Node, Node] | None:
        """Find the first variable unlike any of ours, if the solution has one of its name.

        Return the statement that sets it, and its next use.
        """
        program, named = self.program, self._ours[1]
        for statement in (s for s in program.statements if program.owner(s) is program.main):
            later = [s for s in program.statements if s.lineno > statement.lineno]
            names = sets(statement)
            uses = [n for s in later for n in expressions(s) if getattr(n, "id", None) in names]
            starts_total = any(names & sets(s) for s in later) and not reads(statement) & names
            # What a loop makes of a wrong start, or of too many passes, is not its own fault.
            in_loop = any(isinstance(n, ast.For | ast.While) for n in program.around(statement))
            if in_loop and (isinstance(statement, ast.AugAssign) or names & reads(statement)):
                return None
            if isinstance(statement, ast.For) or starts_total or not uses:
                continue
            if not any(self._their_key(use) in self._akin for use in uses):
                # Under a name of the learner's own, it may be a sound step on another route.
                is_fair = names & named.keys() and self.values[uses[0]]
                return (statement, uses[0]) if is_fair else None
        return None
