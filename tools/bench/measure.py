"""Runs one program, and keeps its time, its peak memory and what it printed."""

import hashlib
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Failure(Exception):
    """A program failed, or two answers differ."""


def rounded(number: float) -> str:
    """To two figures: 0.017, 4.0, 350."""
    exponent = int(f"{number:.1e}".split("e")[1])
    return f"{round(number, 1 - exponent):.{max(0, 1 - exponent)}f}"


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    status: int
    digest: str
    """Of all of the output."""
    text: str
    """The output's first megabyte."""

    def __str__(self) -> str:
        return f"{rounded(self.seconds)} s, {self.megabytes:.0f} MB"


def measure(command: Sequence[str], given: str = "") -> Run:
    """Wall time from start to exit, with the output going to a file."""
    with tempfile.NamedTemporaryFile("r") as usage, tempfile.TemporaryFile() as output:
        # A child of Python would start out with all of Python's memory counted as its own.
        timed = ["/usr/bin/time", "--format=%M", f"--output={usage.name}", *command]
        start = time.perf_counter()
        process = subprocess.run(timed, input=given.encode(), stdout=output, cwd=ROOT, check=False)
        seconds = time.perf_counter() - start
        kilobytes = int(usage.read().split()[-1])
        output.seek(0)
        head = output.read(1 << 20)
        digest = hashlib.sha256(head)
        while block := output.read(1 << 20):
            digest.update(block)
    text = head.decode(errors="replace")
    return Run(seconds, kilobytes / 1024, process.returncode, digest.hexdigest(), text)


def best(command: Sequence[str], given: str = "") -> Run:
    """The quickest of five runs, or of fewer once they have taken 1.5 seconds. All must succeed."""
    runs: list[Run] = []
    while len(runs) < 5 and sum(run.seconds for run in runs) < 1.5:
        runs.append(measure(command, given))
        if runs[-1].status != 0:
            raise Failure(f"{' '.join(command)} ended with status {runs[-1].status}")
    return min(runs, key=lambda run: run.seconds)


def require(agreed: bool, what: str) -> None:
    if not agreed:
        raise Failure(f"the answers differ: {what}")
