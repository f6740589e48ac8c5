"""The order of the course."""

# A project follows the lesson that it builds on. Other notebooks go by their names.
PROJECT_AFTER = {"project_heights": "08", "project_concrete": "16"}
FIRST_LESSON = "00_start_here.ipynb"
OPTIONAL = ("09_faster_descent",)


def place(name: str) -> tuple[str, str]:
    """Return a key that sorts notebooks, by their names without `.ipynb`, into that order."""
    return PROJECT_AFTER.get(name, name.partition("_")[0]), name
