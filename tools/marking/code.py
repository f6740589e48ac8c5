"""What a code cell defines, checks and needs run, found without running it."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

from IPython.core.inputtransformer2 import TransformerManager

# These magics run the code that they are given. Every other, and each shell line, is ignored.
_WRAPPERS = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|(?<!\S)%time +")
_DRAWING = re.compile(r"ll\.(live\.|plots\.|show\(|progress\()")
_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(frozen=True)
class Check:
    """A call of `ll.check`. The answer and the sample are expressions."""

    name: str
    answer: str
    sample: str | None = None


@dataclass(frozen=True)
class Statement:
    tree: ast.stmt
    binds: set[str]
    checks: list[Check]
    needs_running: bool


@dataclass(frozen=True)
class Code:
    source: str
    statements: list[Statement] = field(default_factory=list)
    error: str = ""  # why Python cannot read the cell

    @property
    def gist(self) -> str:
        """The same for two cells that differ only in comments, layout, checks and drawing."""
        return "".join(ast.dump(each.tree) for each in self.statements if each.needs_running)

    @property
    def checks(self) -> list[Check]:
        return [check for statement in self.statements for check in statement.checks]

    @property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.source))


def read_code(source: str) -> Code:
    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                tree = ast.parse(source)
            except SyntaxError:
                source = TransformerManager().transform_cell(_WRAPPERS.sub("", source))
                tree = ast.parse(source)
        return Code(source, [_statement(node) for node in tree.body])
    except SyntaxError as error:
        line = f", `{error.text.strip()}`" if error.text and error.text.strip() else ""
        said = f"{type(error).__name__}: {error.msg}"
        return Code(source, error=f"Python cannot read line {error.lineno or 1}{line}. {said}.")
    except (MemoryError, RecursionError, RuntimeError, ValueError):
        return Code(source, error="Python cannot read this cell.")


def _statement(node: ast.stmt) -> Statement:
    checks = [] if isinstance(node, _DEFINITIONS) else list(_checks(node))
    only_shows = isinstance(node, ast.Expr) and (
        bool(checks) or bool(_DRAWING.match(ast.unparse(node)))
    )
    return Statement(node, set(_binds(node)), checks, not only_shows)


def _binds(node: ast.AST) -> Iterator[str]:
    if isinstance(node, _DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _binds(child)


def _checks(statement: ast.stmt) -> Iterator[Check]:
    for node in ast.walk(statement):
        match node:
            case ast.Call(
                ast.Attribute(attr="check") | ast.Name("check"),
                [ast.Constant(str(name)), *others],
                keywords,
            ):
                named = {keyword.arg: ast.unparse(keyword.value) for keyword in keywords}
                if answer := (ast.unparse(others[0]) if others else named.get("answer")):
                    yield Check(name, answer, named.get("sample"))
