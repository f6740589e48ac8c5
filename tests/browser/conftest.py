import os
from contextlib import ExitStack

import lab
import pytest
from lesson_source import NOTEBOOKS
from playwright.sync_api import expect

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not lab.find_chromium():
        refuse = pytest.fail if os.environ.get("CI") else pytest.skip
        refuse("Chromium was not found: install it, or set CHROMIUM to the browser's path")
    with lab.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with lab.jupyterlab(NOTEBOOKS) as server:
        yield server


@pytest.fixture
def open_notebook(browser, server):
    with ExitStack() as stack:
        yield lambda path, **options: stack.enter_context(
            lab.opened(browser, server, path, **options)
        )
