"""Keep a student's process: ask it things, stop it at a limit, and start it again."""

import contextlib
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import psutil

from marking import MarkingError, limits
from marking.limits import Patience
from marking.sandbox import Sandbox, prepare

Reply = dict[str, Any]

MOST_STOPS = 20
GLANCE = 0.1  # seconds between looks at a process that is at work


class Stopped(Exception):
    """The process had to be ended. The message follows "Your code": "ran for over…"."""


class GaveUp(Exception):
    pass


class Process:
    def __init__(self, sandbox: Sandbox) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="marking-")).resolve()
        self.thread = ThreadPoolExecutor(1)
        self.family: set[psutil.Process] = set()
        with tempfile.TemporaryFile() as complaints:
            self.child = subprocess.Popen(
                sandbox.command(self.scratch),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=complaints,
                cwd=self.scratch,
                env=prepare(self.scratch),
                start_new_session=True,
            )
            try:
                self.ask(Patience(60), "ready")
            except Stopped as stop:
                complaints.seek(0)
                said = complaints.read().decode(errors="replace").strip()
                raise MarkingError(said.rpartition("\n")[2] or f"Python {stop}") from None

    def ask(self, patience: Patience, action: str, *arguments: object) -> Reply:
        """If this raises anything, the process has been ended."""
        try:
            line = self._wait(patience, pickle.dumps((action, arguments)))
            try:
                reply = dict(json.loads(line))
            except (RecursionError, TypeError, ValueError):
                too_long = len(line) == limits.LONGEST_REPLY
                raise Stopped(
                    "gave far too large a result" if too_long else "ended Python"
                ) from None
            if reply.get("full"):
                raise Stopped(limits.TOO_MUCH_MEMORY)
            return reply
        except BaseException:
            self.end()
            raise

    def _exchange(self, request: bytes) -> bytes:
        assert self.child.stdin and self.child.stdout
        try:
            self.child.stdin.write(request)
            self.child.stdin.flush()
            return self.child.stdout.readline(limits.LONGEST_REPLY)
        except (OSError, ValueError):
            return b""

    def _wait(self, patience: Patience, request: bytes) -> bytes:
        reply = self.thread.submit(self._exchange, request)
        began, used_before = time.monotonic(), None
        while True:
            with contextlib.suppress(TimeoutError):
                return reply.result(GLANCE)
            seconds, memory, processes = self._use()
            used_before = seconds if used_before is None else used_before
            if memory > limits.MEMORY:
                raise Stopped(limits.TOO_MUCH_MEMORY)
            if processes > limits.PROCESSES:
                raise Stopped("started too many processes")
            if seconds - used_before > patience.seconds:
                raise Stopped(f"ran for over {patience.seconds:g} seconds")
            if time.monotonic() - began > patience.by_the_clock:
                raise Stopped(f"waited for over {patience.by_the_clock:g} seconds")

    def _use(self) -> tuple[float, int, int]:
        seconds, memory = 0.0, 0
        with contextlib.suppress(psutil.Error):
            top = psutil.Process(self.child.pid)
            self.family = {top, *top.children(recursive=True)}
        for member in self.family:
            with contextlib.suppress(psutil.Error):
                seconds += sum(member.cpu_times()[:2])
                memory += member.memory_info().rss
        return seconds, memory, len(self.family)

    def end(self) -> None:
        if self.child.returncode is not None:
            return
        self._use()
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self.child.pid, signal.SIGKILL)
        for member in self.family:
            with contextlib.suppress(psutil.Error):
                member.kill()
        self.child.wait()
        self.thread.shutdown(wait=False)
        shutil.rmtree(self.scratch, ignore_errors=True)


class Runner:
    """After a stop, a new process runs again every statement that had come to an end."""

    def __init__(self, sandbox: Sandbox, patience: Patience) -> None:
        self.sandbox, self.patience = sandbox, patience
        self.process: Process | None = None
        self.history: list[tuple[object, ...]] = []
        self.starts = 0

    def ask(self, action: str, *arguments: object) -> Reply:
        process, self.process = self.process or self._start(), None
        reply = process.ask(self.patience, action, *arguments)
        self.process = process
        if action == "run":
            self.history.append(arguments)
        return reply

    def _start(self) -> Process:
        self.starts += 1
        if self.starts > MOST_STOPS:
            raise GaveUp(f"Its code had to be stopped {MOST_STOPS} times.")
        process = Process(self.sandbox)
        for arguments in self.history:
            try:
                process.ask(self.patience, "run", *arguments)
            except Stopped:
                self.history.remove(arguments)
                return self._start()
        return process

    def close(self) -> None:
        if self.process:
            self.process.end()
