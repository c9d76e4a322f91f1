"""The servers and hosts of one test, which share an environment and end together."""
from __future__ import annotations

import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import sound


def wait_for(what: str, condition: Callable[[], Any]) -> Any:
    """Returns the condition's first true result. The limit only ends a hang."""
    deadline = time.monotonic() + 120
    while not (outcome := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return outcome


class Process(subprocess.Popen):
    """A program whose two output streams go to one file, so that it never waits for a reader."""

    def __init__(self, command: list[str], log: Path, **options: Any) -> None:
        self._log = log
        with log.open("wb") as file:
            super().__init__(command, stdin=subprocess.PIPE, stdout=file, stderr=file, text=True,
                             **options)

    def output(self) -> str:
        return self._log.read_text(errors="replace")

    def wait_for(self, what: str, condition: Callable[[], Any]) -> Any:
        """Like wait_for(), but fails at once, with the output, if the program ends."""
        def check() -> Any:
            if self.poll() is not None:
                raise ChildProcessError(f"{self.args} returned {self.returncode} before {what}:\n"
                                        f"{self.output()}")
            return condition()

        return wait_for(what, check)

    def end(self) -> int:
        """Asks the program to stop, and returns its status."""
        self.terminate()
        try:
            self.wait(timeout=30)
        except subprocess.TimeoutExpired:
            self.kill()
        self.stdin.close()
        return self.wait()


class Processes(ExitStack):
    """Closing it ends all that it started, and removes its home folder."""

    def __init__(self, lv2_path: str = sound.ENVIRONMENT["LV2_PATH"]) -> None:
        super().__init__()
        self.home = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="dezip-")))
        # Nothing else is inherited, so no program finds the user's display, bus or sound server.
        self.environment = {"PATH": sound.ENVIRONMENT["PATH"], "LANG": "C.UTF-8",
                            "HOME": str(self.home), "XDG_RUNTIME_DIR": str(self.home),
                            "LV2_PATH": lv2_path}
        self.spawned: list[Process] = []

    def spawn(self, *command: object, **variables: str) -> Process:
        process = Process([str(word) for word in command], self.home / f"{len(self.spawned)}.log",
                          env=self.environment | variables, cwd=self.home)
        self.spawned.append(process)
        self.callback(process.end)
        return process

    def run(self, *command: object, check: bool = True) -> bytes:
        """Runs a program to its end, and returns its standard output."""
        done = subprocess.run([str(word) for word in command], env=self.environment, cwd=self.home,
                              stdin=subprocess.DEVNULL, capture_output=True, timeout=120,
                              check=False)
        if check and done.returncode:
            raise ChildProcessError(f"{command} returned {done.returncode}: {done.stderr!r}")
        return done.stdout
