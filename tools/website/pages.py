"""Write the site's Markdown pages, laid out as in the repository so that links carry over."""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import quote, unquote

from lesson_source import NOTEBOOKS, ROOT

# Code comes first, so that what looks like a link inside it is passed over.
LINK = re.compile(
    r"(?P<code>(`+).+?\2)"
    r'|(?P<before>\]\(|<img src=")(?![\w+.-]+:|[#/])(?P<path>[^)\s#"]+)(?P<part>#[^)\s]*)?',
    re.DOTALL,
)
LANGUAGES = {
    ".css": "css",
    ".js": "javascript",
    ".json": "json",
    ".md": "text",
    ".mplstyle": "text",
    ".py": "python",
    ".toml": "toml",
    ".yml": "yaml",
    "": "text",
}
# Markdown in these folders is something to edit, so it is shown as it is written.
SOURCES = [NOTEBOOKS / "source", Path(__file__).resolve().parent]
UNLISTED = "---\norphan: true\nnosearch: true\n---\n"


class Pages:
    """A folder of pages. Whatever a page links to in the repository is brought along."""

    def __init__(self, folder: Path, listed: list[Path]) -> None:
        self.folder = folder
        # Where each file of the repository is on the site, from the top of each.
        self._places = {path: path.relative_to(ROOT).with_suffix(".md") for path in listed}
        self._places[ROOT] = self._places[ROOT / "README.md"] = Path("index.md")

    def write(self, place: Path, markdown: str) -> None:
        def relink(link: re.Match[str]) -> str:
            if link["code"]:
                return link[0]
            path = Path(os.path.normpath(ROOT / place.parent / unquote(link["path"])))
            if not (path.exists() and path.is_relative_to(ROOT)):
                return link[0]  # Sphinx reports it.
            target = self._place_of(path)
            address = Path(os.path.relpath(ROOT / target, ROOT / place.parent)).as_posix()
            same_headings = ROOT / target == path or path.suffix == ".ipynb"
            return link["before"] + quote(address) + (link["part"] or "") * same_headings

        self._file(place).write_text(LINK.sub(relink, markdown), "utf-8")

    def add(self, path: Path, markdown: str) -> None:
        self.write(self._places[path], markdown)

    def _place_of(self, path: Path) -> Path:
        if path in self._places:
            return self._places[path]
        name = path.relative_to(ROOT)
        if path.suffix == ".md" and path.parent not in SOURCES:
            self._places[path] = name
            self.add(path, UNLISTED + path.read_text("utf-8"))
        elif path.is_dir() or path.suffix in LANGUAGES:
            # Without its dot, since a web server may hide `.github` and `.ci`.
            self._places[path] = Path(
                "code", *(part.lstrip(".") for part in f"{name}.md".split(os.sep))
            )
            self.add(path, f"{UNLISTED}# `{name.as_posix()}`\n\n{self._contents(path)}")
        else:
            self._places[path] = name
            shutil.copy(path, self._file(name))
        return self._places[path]

    def _contents(self, path: Path) -> str:
        if path.is_file():
            return f"``````{LANGUAGES[path.suffix]}\n{path.read_text('utf-8')}\n``````"
        top = "../" * (len(self._places[path].parts) - 1)
        return "\n".join(
            f"- [`{child.name}`]({top}{quote(child.relative_to(ROOT).as_posix())})"
            for child in sorted(path.iterdir())
            if not child.name.startswith((".", "__pycache__", "node_modules"))
        )

    def _file(self, place: Path) -> Path:
        (self.folder / place).parent.mkdir(parents=True, exist_ok=True)
        return self.folder / place
