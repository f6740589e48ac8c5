"""What a check says, as text and in a notebook."""

import html
import re
from dataclasses import dataclass
from typing import Literal

State = Literal["not started", "wrong", "correct"]

# The message opens with the state in words, so colour is never the only cue.
_COLOURS = {"not started": "#8a94a0", "wrong": "#e07020", "correct": "#1a9e74"}


@dataclass(frozen=True, repr=False)
class Feedback:
    state: State
    message: str
    mistake: str | None = None
    # The learner's line that the message points at.
    line: str | None = None

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        verdict, _, rest = html.escape(self.message).partition(".")
        rest = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", rest).replace("\n", "<br>")
        return (
            '<div class="tex2jax_ignore mathjax_ignore" role="status" style="padding:4px 12px;'
            f'line-height:1.5;max-width:56em;border-left:5px solid {_COLOURS[self.state]}">'
            f"<strong>{verdict}.</strong>{rest}</div>"
        )
