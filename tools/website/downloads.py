"""Fetch what the site takes from npm and PyPI, through their own clients."""

import shutil
import subprocess
import sys
from pathlib import Path

from website import SiteError

HERE = Path(__file__).resolve().parent


def run(purpose: str, *command: str | Path, folder: Path = HERE) -> str:
    """Run a program and return what it printed, or say what it was for if it fails."""
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    printed = (done.stdout + done.stderr).strip()
    if done.returncode:
        raise SiteError(f"{printed}\n\nCould not {purpose}. The reason is above.")
    return printed


def npm_package(name: str) -> Path:
    """Return the folder of a package in `package.json`, installing them all if need be."""
    modules, wanted = HERE / "node_modules", (HERE / "package-lock.json").read_bytes()
    installed = modules / "installed-lock.json"
    if not installed.exists() or installed.read_bytes() != wanted:
        if not (npm := shutil.which("npm")):
            raise SiteError(
                "npm was not found. The site takes MathJax and Pyodide from it. "
                "Install Node.js, which includes npm, and run this command again."
            )
        run("fetch MathJax and Pyodide", npm, "ci", "--ignore-scripts")
        installed.write_bytes(wanted)
    return modules / name


def download_wheels(requirements: list[str], folder: Path, python: str, platform: str) -> None:
    """Download wheels for the browser's Python, without their dependencies."""
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    target = [f"--python-version={python}", f"--platform={platform}", f"--dest={folder}"]
    run("download the wheels for JupyterLite", *pip, *target, *requirements)
