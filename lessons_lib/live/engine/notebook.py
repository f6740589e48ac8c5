"""Put a view in a notebook, as two outputs: its still picture, then its widgets."""

import html
from typing import Any

from IPython import get_ipython
from IPython.display import display

from lessons_lib.live.engine.canvas import Session
from lessons_lib.live.engine.view import View

WIDGET = "application/vnd.jupyter.widget-view+json"

# Show whichever output is alive. The rule travels with the picture, because a notebook
# reopened without its kernel loads no widget code and would say "model not found".
_STILL = ".jp-OutputArea-child:has(.ll-still)"
_ONE_OF_TWO = (
    f"<style>{_STILL} + .jp-OutputArea-child:not(:has(.ll-live)),"
    f"{_STILL}:has(+ .jp-OutputArea-child .ll-live) {{display: none !important}}</style>"
)

# For each cell: which run of it made its widgets, and those widgets.
open_sessions: dict[str, tuple[object, list[Session]]] = {}


def display_view(view: View) -> None:
    cell, run = _running_cell(view)
    last_run, sessions = open_sessions.get(cell, (run, []))
    if last_run != run:
        while sessions:
            sessions.pop().close()
    open_sessions[cell] = run, sessions
    sessions.append(Session(view))

    still = view.still()
    caption = f'<p class="tex2jax_ignore">{html.escape(view.error or view.scene.text)}</p>'
    still["text/html"] = f'<div class="ll-still">{still["text/html"]}{caption}</div>{_ONE_OF_TWO}'
    display(still, raw=True)
    widget = sessions[-1].box._repr_mimebundle_()[WIDGET]
    display({WIDGET: widget, "text/plain": "Run this cell to make the picture move."}, raw=True)


def _running_cell(view: View) -> tuple[str, object]:
    """Identify the cell and this run of it. Without a cell id, the kind of view stands in."""
    kernel = getattr(get_ipython(), "kernel", None)
    request: Any = kernel.get_parent() if hasattr(kernel, "get_parent") else None  # type: ignore[union-attr]
    if request and (cell := request.get("metadata", {}).get("cellId")):
        return cell, request["header"]["msg_id"]
    return view.alt, object()
