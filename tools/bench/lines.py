"""The kinds of line in the table of speed."""

from bench import Cells, Ours
from measure import Run, require, rounded


def times(ratio: float) -> str:
    return f"{rounded(ratio)}×"


def target(text: str, met: bool) -> str:
    return text if met else f"{text}: missed"


def reach(work: str, ours: Ours, goal: str = "") -> Cells:
    one_core = f"{rounded(ours.one_core.seconds)} s"
    return [work, str(ours.two_cores), one_core, "", "", "", "", goal]


def race(work: str, ours: Ours, peer: str, theirs: Run, least: int | None = None) -> Cells:
    two, one = (theirs.seconds / run.seconds for run in (ours.two_cores, ours.one_core))
    goal = "" if least is None else target(f"{least}×", two >= least)
    return [*reach(work, ours)[:3], peer, str(theirs), times(two), times(one), goal]


def same_text(work: str, ours: Ours, peer: str, theirs: Run, least: int | None = None) -> Cells:
    require(ours.two_cores.digest == theirs.digest, f"{work} and {peer}")
    return race(work, ours, peer, theirs, least)
