"""What every row needs: the programs to measure, and the peers' builds."""

import shlex
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from measure import ROOT, Run, best, require

PEERS = ROOT / "tools/bench/peers"
Size = TypeVar("Size")


@dataclass(frozen=True)
class Ours:
    two_cores: Run
    one_core: Run


@dataclass
class Bench:
    program: str
    older: str | None
    """An earlier release to compare with."""
    older_name: str
    small: bool
    """Whether to try the rows at small sizes, which measures nothing worth keeping."""
    runs: dict[tuple[tuple[str, ...], str], Run] = field(default_factory=dict)

    def size(self, full: Size, small: Size) -> Size:
        return small if self.small else full

    def run(self, *command: str, given: str = "") -> Run:
        """A command that two rows share is timed once."""
        if (command, given) not in self.runs:
            self.runs[command, given] = best(command, given)
        return self.runs[command, given]

    def ours(self, *arguments: str, simd: str = "") -> Ours:
        start = ("env", f"EXACTA_SIMD={simd}") if simd else ()
        two, one = (self.run(*start, self.program, *arguments, *flags(jobs)) for jobs in (2, 1))
        require(two.digest == one.digest, "on two cores and on one")
        return Ours(two, one)

    def value(self, expression: str) -> str:
        """As exacta prints it, without timing it."""
        command = [self.program, "eval", expression, "--quiet"]
        return subprocess.check_output(command, text=True)


Cells = list[str]
Row = Callable[[Bench], Iterator[Cells]]
"""Measures one subject, and yields its lines of a table."""


def flags(jobs: int) -> tuple[str, ...]:
    return ("--quiet", "--jobs", str(jobs))


def built(name: str, libraries: str = "") -> str:
    """Compiles a peer, unless it is up to date."""
    source = PEERS / f"{name}.cpp"
    program = ROOT / "build/bench" / name
    newest = max(path.stat().st_mtime for path in [source, *PEERS.glob("*.hpp")])
    if not program.exists() or program.stat().st_mtime < newest:
        program.parent.mkdir(parents=True, exist_ok=True)
        command = ["c++", "-std=c++17", "-O2", "-w", str(source), "-o", str(program)]
        subprocess.run([*command, *shlex.split(libraries)], check=True)
    return str(program)
