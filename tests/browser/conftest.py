from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import lab
from lesson_source import NOTEBOOKS

expect.set_options(timeout=30_000)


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
