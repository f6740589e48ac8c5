"""Write one cell of a lesson for its page: the code, what runs it, and what it shows."""

import base64
import io
import re
from html import escape

from nbformat import NotebookNode
from PIL import Image

from coursekit.site import SiteError
from coursekit.site.files import Files
from coursekit.site.recording import Recorded
from coursekit.views.session import packed

INLINE_PICTURE = re.compile(r'<img src="data:image/png;base64,([^"]+)" (alt="[^"]*")[^>]*>')
FOR_NOTEBOOKS = re.compile(r'<style.*?</style>|<p class="ll-run".*?</p>', re.DOTALL)
# The same as in `browser/view.js`.
NARROW = "screen and (max-width: 600px)"


def raw_html(markup: str) -> str:
    return f"``````{{raw}} html\n{markup}\n``````"


def element(tag: str, **settings: object) -> str:
    """Return one of the elements that `browser/page.js` defines."""
    quoted = escape(packed(settings), quote=False).replace("'", "&#39;")
    return f"<{tag} data-settings='{quoted}'></{tag}>"


def code_block(source: str, folded: bool = False) -> str:
    block = f"``````python\n{source}\n``````"
    if folded:
        return f'<details class="ll-code">\n<summary>Code</summary>\n\n{block}\n\n</details>'
    return block


def editable(source: str, outputs: str, key: str, **settings: object) -> list[str]:
    buttons = element("ll-run", key=key, starter=source, **settings)
    return [
        raw_html('<div class="ll-cell ll-edit">'),
        code_block(source),
        raw_html(f'{buttons}<div class="ll-output" aria-live="polite">{outputs}</div></div>'),
    ]


def live_view(recorded: Recorded, still: str, **settings: object) -> str:
    """The still is for a browser that runs no script. One that answers a prediction is folded."""
    if recorded.withholds:
        summary = "<summary>The result, as a still picture</summary>"
        still = f'<details class="ll-result no-search">{summary}{still}</details>'
    return element("ll-live", key=recorded.key, **recorded.view, **settings) + still


def with_view(source: str, still: str, recorded: Recorded, folded: bool) -> list[str]:
    buttons = "" if folded else element("ll-run", key=recorded.key, yours=recorded.view["yours"])
    return [
        raw_html('<div class="ll-cell">'),
        code_block(source, folded),
        raw_html(f'{buttons}<div class="ll-output">{live_view(recorded, still)}</div></div>'),
    ]


def outputs_of(cell: NotebookNode, files: Files, narrow_picture: bytes) -> str:
    shown: list[str] = []
    after_still = False
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text", "")})
        markup = data.get("text/html", "")
        if markup:
            markup = FOR_NOTEBOOKS.sub("", markup).replace("<th></th>", "<td></td>")
            shown.append(
                INLINE_PICTURE.sub(lambda tag: _picture(tag, files, narrow_picture), markup)
            )
        elif "image/png" in data:
            raise SiteError(
                f"This cell draws a figure with no text alternative:\n\n{cell.source}\n\n"
                'End it with ll.show(figure, "What the figure shows.").'
            )
        elif not after_still:  # What follows a view's still picture stands in for its widgets.
            text = data["text/plain"].rstrip()
            shown.append(f'<pre data-lines="{len(text.splitlines())}">{escape(text)}</pre>')
        after_still = 'class="ll-still"' in markup
    return "".join(shown)


def _picture(tag: re.Match[str], files: Files, narrow: bytes) -> str:
    """Save a picture as a file, and link to it, so that it can be enlarged."""

    def saved(png: bytes) -> tuple[str, str]:
        # It is drawn at twice its size. With both sides given, its place is kept while it loads.
        width, height = (side // 2 for side in Image.open(io.BytesIO(png)).size)
        return f"../{files.add('figures/figure.png', png)}", f'width="{width}" height="{height}"'

    address, size = saved(base64.b64decode(tag[1]))
    image = f'<img loading="lazy" src="{address}" {tag[2]} {size}>'
    if narrow:
        source = '<source media="{}" srcset="{}" {}>'.format(NARROW, *saved(narrow))
        image = f"<picture>{source}{image}</picture>"
    return f'<a class="ll-picture" href="{address}">{image}</a>'
