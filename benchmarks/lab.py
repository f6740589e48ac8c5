"""Open lessons in a real Jupyter and Chromium, for tests, benchmarks and screenshots."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, ElementHandle, Locator, Page, sync_playwright

from coursekit.building.handouts import find_chromium

LAPTOP = (1366, 768)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

_IN_THE_PAGE = ["--allow-root", "--expose-app-in-browser"]
# What to run with `python -m`, for each host.
HOSTS = {
    "lab": ["jupyterlab", *_IN_THE_PAGE, "--LabApp.extension_manager=readonly"],
    "notebook": ["notebook", *_IN_THE_PAGE],
    "voila": ["voila", "--token", "--Voila.ip=127.0.0.1"],
}

KERNEL_IS_IDLE = """() => !document.querySelector('#jupyterlab-splash') && window.jupyterapp?.shell
    .currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"""
SETTLED = """async view => {
    const deadline = performance.now() + 120_000;
    do await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    while (view.dataset.waiting === 'true' && performance.now() < deadline);
    return view.querySelector('.ll-text').textContent.replaceAll('\\u00a0', ' ');
}"""

_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@contextmanager
def chromium(program: str | None = None, *options: str) -> Iterator[Browser]:
    """Without arguments it is the browser that people have, which a benchmark must measure."""
    if not (program := program or find_chromium()):
        sys.exit("Chromium was not found. Install it, or set CHROMIUM to the browser's path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, *options])


@dataclass(frozen=True)
class Server:
    folder: Path
    port: int
    token: str
    host: str = "lab"

    def address(self, path: str) -> str:
        fresh = f"lab/workspaces/{secrets.token_hex(4)}/tree"
        page = {"lab": fresh, "notebook": "notebooks", "voila": "voila/render"}[self.host]
        return f"http://127.0.0.1:{self.port}/{page}/{path}?token={self.token}"

    def write(self, name: str, *cells: str) -> str:
        """Make a notebook of the given code cells, and return its path on the server."""
        kernel = {"name": "python3", "display_name": "Python 3"}
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        notebook = nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)
        return name


@contextmanager
def jupyterlab(notebooks: Path, host: str = "lab") -> Iterator[Server]:
    """Serve a scratch copy of the notebooks on loopback, with settings of its own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, token = Path(scratch), secrets.token_hex(16)
        shutil.copytree(notebooks, home / "course")
        for name, values in _SETTINGS.items():
            path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        places = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        }
        environment = os.environ | {name: str(home / place) for name, place in places.items()}
        # Voila does not report a port that the system has chosen for it.
        port = _free_port() if host == "voila" else 0
        command = [sys.executable, "-m", *HOSTS[host], "--no-browser", f"--port={port}"]
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                command,
                cwd=home / "course",
                env=environment | {"JUPYTER_TOKEN": token},
                stdout=log,
                stderr=log,
            )
            try:
                yield Server(home / "course", _port(home, process), token, host)
            finally:
                process.terminate()
                process.wait()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


def _port(home: Path, process: subprocess.Popen[bytes]) -> int:
    deadline = time.monotonic() + 180
    while process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.05)
        if found := re.search(r"is running at:.*?//\S+?:(\d+)/", (home / "log").read_text(), re.S):
            return int(found[1])
    raise RuntimeError("The server did not start:\n" + (home / "log").read_text())


class Notebook:
    """One notebook, open in one browser tab."""

    def __init__(self, page: Page, server: Server, path: str) -> None:
        self.page = page
        page.set_default_timeout(120_000)
        page.goto(server.address(path))
        self.wait_for_kernel()

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(KERNEL_IS_IDLE)

    def command(self, name: str, **arguments: object) -> None:
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def run_all(self) -> list[Locator]:
        """Run every cell, and return the live views once they are ready."""
        self.command("notebook:run-all-cells")
        saved = self.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()")
        outputs = [output for cell in saved["cells"] for output in cell.get("outputs", [])]
        if errors := [output["evalue"] for output in outputs if "evalue" in output]:
            raise RuntimeError(f"A cell raised: {errors[0]}")
        self.page.wait_for_function(
            "count => document.querySelectorAll('.ll-view[data-ready]').length === count",
            arg=sum("ll-still" in str(output.get("data")) for output in outputs),
        )
        return self.page.locator(".ll-view").all()

    def shut_down_kernel(self) -> None:
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")

    def change_to(self, path: str) -> None:
        """Close this notebook unsaved, and open another, without loading JupyterLab again."""
        self.shut_down_kernel()
        self.page.evaluate("jupyterapp.shell.currentWidget.dispose()")
        self.command("docmanager:open", path=path)
        self.page.wait_for_function(
            "path => jupyterapp.shell.currentWidget?.context?.path === path", arg=path
        )
        self.wait_for_kernel()


@contextmanager
def opened(browser: Browser, server: Server, path: str, **options: object) -> Iterator[Notebook]:
    """Open a notebook in a small laptop's window. `options` go to Playwright's context."""
    options.setdefault("viewport", {"width": LAPTOP[0], "height": LAPTOP[1]})
    with browser.new_context(**options) as context:  # type: ignore[arg-type]
        notebook = Notebook(context.new_page(), server, path)
        try:
            yield notebook
        finally:
            notebook.shut_down_kernel()


def centre(target: Locator | ElementHandle) -> tuple[float, float]:
    """Scroll to something, and return where its middle is in the window."""
    # A locator searches the whole page at each use, which is slow in a lesson.
    node = target.element_handle() if isinstance(target, Locator) else target
    box = node.bounding_box()
    # Cells are laid out as they come into sight, which can push it away again.
    for _ in range(3):
        node.scroll_into_view_if_needed()
        node.evaluate("() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        before, box = box, node.bounding_box()
        if box == before:
            break
    assert box, "It is not on the page."
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(target: Locator, right: float, down: float, steps: int = 10) -> None:
    x, y = centre(target)
    mouse = target.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + right, y + down, steps=steps)
    mouse.up()


def number_box(view: Locator, slider: str) -> Locator:
    return view.locator(f'[type=text][aria-label*="{slider}"]')


def settled(view: Locator | ElementHandle) -> str:
    """Wait until Python has answered all that was done to a view, and return its sentence."""
    return view.evaluate(SETTLED)


def type_value(view: Locator, slider: str, value: object) -> None:
    """Click the number beside the slider whose label contains `slider`, type, and press Enter."""
    number_box(view, slider).click()
    view.page.keyboard.type(f"{value}\n")
