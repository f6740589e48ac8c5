"""The order of the course."""

# A project follows the lesson that it builds on. Other notebooks go by their names.
PROJECT_AFTER = {"project_heights": "08", "project_concrete": "16"}


def place(name: str) -> tuple[str, str]:
    """Return a key that sorts notebooks, by their names without `.ipynb`, into that order."""
    return PROJECT_AFTER.get(name, name.partition("_")[0]), name
