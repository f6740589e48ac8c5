import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

SHARED_DATA = Path(os.environ.get("LESSONS_TEST_DATA", Path(__file__).parents[2] / "shared/data"))


@pytest.fixture(scope="session")
def shared_file():
    """Find a reference file that is kept outside the project, or skip."""

    def find(name):
        if not (SHARED_DATA / name).exists():
            pytest.skip(f"{name} is not part of the project: set LESSONS_TEST_DATA to its folder")
        return SHARED_DATA / name

    return find


@pytest.fixture(scope="session")
def reference():
    """Fits by statsmodels and descents by a plain loop, made without the course's code."""
    return json.loads((Path(__file__).parent / "fixtures/reference.json").read_text("utf-8"))


@pytest.fixture(scope="session")
def browser():
    import lab  # Here, so that the other tests need no Playwright.

    if not lab.find_chromium():
        refuse = pytest.fail if os.environ.get("CI") else pytest.skip
        refuse("Chromium was not found: install it, or set CHROMIUM to the browser's path")
    with lab.chromium() as browser:
        yield browser
