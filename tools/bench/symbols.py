"""Chains whose chances hold symbols. Formulas are compared as functions, not as text."""

import subprocess
import sys
from collections.abc import Iterator

from bench import PEERS, Bench, Cells, Ours
from lines import race, reach, target
from measure import require

GAMES = ("--load", "tools/bench/symbols.exa")
GP = ("gp", "-q", "-f", "-s", "2G")


def require_equal(ours: Ours, formula: str, what: str) -> None:
    """PARI/GP reads both formulas, and compares them."""
    script = f"print(({ours.two_cores.text.strip()}) == ({formula.strip()}))\n"
    answer = subprocess.run(GP, input=script, capture_output=True, text=True, check=False)
    require(answer.stdout.strip() == "1", what)


def large(bench: Bench) -> Iterator[Cells]:
    """Each is checked against a formula that is known."""
    chunks = bench.size(64, 4)
    work = f"failure({chunks}, 5)"
    ours = bench.ours("eval", work, *GAMES)
    require_equal(ours, f"1 - (1 - (1 - p*q)^6)^{chunks}", work)
    states = 79 * chunks + 1
    goal = target("2 s", ours.two_cores.seconds <= 2)
    yield reach(f"`{work}`: {states:,} states, two symbols", ours, goal)
    n = bench.size(26, 8)
    work = f"tag.length({n}, escape=p)"
    ours = bench.ours("eval", work, *GAMES, "--method", "rules")
    require_equal(ours, f"((2 - p)/(1 - p))^{n - 1} - 1", work)
    yield reach(f"`{work}` by `rules`", ours)


def beside_peers(bench: Bench) -> Iterator[Cells]:
    """The peers get sizes that they finish in a few seconds."""
    for name, in_sympy, in_pari in [("failure", 10, 10), ("ruin", 50, 200), ("square", 6, 10)]:
        for peer, full in [("SymPy's `DomainMatrix`", in_sympy), ("PARI/GP's `matsolve`", in_pari)]:
            size = bench.size(full, 2)
            work = f"{name}({size}, 5)" if name == "failure" else f"{name}({size})"
            if peer.startswith("SymPy"):
                script = str(PEERS / "symbols_sympy.py")
                theirs = bench.run(sys.executable, "-B", script, name, str(size))
            else:
                theirs = bench.run(*GP, str(PEERS / "symbols.gp"), given=f"print({work})\n")
            ours = bench.ours("eval", work, *GAMES)
            require_equal(ours, theirs.text.replace("**", "^"), f"{work} and {peer}")
            yield race(f"`{work}` with symbols", ours, peer, theirs)


def symbols(bench: Bench) -> Iterator[Cells]:
    yield from large(bench)
    yield from beside_peers(bench)
