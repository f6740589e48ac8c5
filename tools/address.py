"""The repository's public address, and the links that follow from it."""

import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from lesson_source import ROOT

COLAB = "colab"  # the folder of the notebooks that Colab opens

_GITHUB = re.compile(
    r"(?:(?:https?://|ssh://)?(?:git@|www\.)?github\.com[/:])?"
    r"([a-z\d][a-z\d-]*)/([\w.-]+?)(?:\.git)?(?:/|/(?:tree|blob)/\S*)?",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Address:
    owner: str
    repository: str

    @classmethod
    def parse(cls, text: str) -> "Address":
        if not (match := _GITHUB.fullmatch(text.strip())):
            raise ValueError(
                f"{text!r} is not the address of a GitHub repository. "
                "Give it as https://github.com/OWNER/REPOSITORY."
            )
        return cls(*match.groups())

    @property
    def url(self) -> str:
        return f"https://github.com/{self.owner}/{self.repository}"

    @property
    def site(self) -> str:
        host = f"{self.owner.lower()}.github.io"
        is_home = self.repository.lower() == host
        return f"https://{host}/" if is_home else f"https://{host}/{self.repository}/"

    def binder(self, notebook: str | Path) -> str:
        """Link to a notebook, given by its path from the top of the repository."""
        path = Path(notebook).relative_to(ROOT) if Path(notebook).is_absolute() else Path(notebook)
        launch = f"https://mybinder.org/v2/gh/{self.owner}/{self.repository}/HEAD"
        return f"{launch}?urlpath=lab/tree/{quote(path.as_posix())}"

    def colab(self, file_name: str) -> str:
        repository = f"https://colab.research.google.com/github/{self.owner}/{self.repository}"
        return f"{repository}/blob/main/{COLAB}/{quote(file_name)}"


def recorded_address() -> Address | None:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["course"]
    return Address.parse(settings["address"]) if settings["address"] else None


def configured_address() -> Address | None:
    """In a workflow this is the repository that it runs in, so a fork links to itself."""
    text = os.environ.get("GITHUB_REPOSITORY")
    return Address.parse(text) if text else recorded_address()
