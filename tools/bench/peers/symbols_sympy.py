"""The games of symbols.exa in SymPy: sparse elimination over its field of rational functions."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

# SymPy has no types in some versions, and only some in others.
sympy: Any = import_module("sympy")
matrices: Any = import_module("sympy.polys.matrices")

State = tuple[int, ...]
Moves = list[tuple[Any, State]]


def value(field: Any, moves: Callable[[State], Moves], start: State,
          reward: Callable[[State], int]) -> Any:
    """Solves x = reward + Px over all the states that play can reach."""
    states, numbers = [start], {start: 0}
    rows: list[dict[int, Any]] = []
    for state in states:
        row = {len(rows): field.one}
        for chance, to in moves(state):
            if numbers.setdefault(to, len(states)) == len(states):
                states.append(to)
            row[numbers[to]] = row.get(numbers[to], field.zero) - chance
        rows.append(row)
    size = len(states)
    for row, state in zip(rows, states):
        if reward(state):
            row[size] = field(reward(state))
    reduced, _ = matrices.DomainMatrix(dict(enumerate(rows)), (size, size + 1), field).rref()
    return reduced[0, size].element


def failure(n: int) -> Any:
    field = sympy.QQ.frac_field(*sympy.symbols("p q"))
    p, q = field.gens

    def moves(state: State) -> Moves:
        c, k, t = state
        if c > n or k > 5:
            return []
        if t == 0:
            return [(p, (c, k, 1)), (1 - p, (c, k, 7))]
        if t == 6:
            return [(q, (c + 1, 0, 0)), (1 - q, (c, k, 7))]
        return [(field.one, (c, k + 1, 0) if t == 12 else (c, k, t + 1))]

    return value(field, moves, (1, 0, 0), lambda s: int(s[1] > 5))


def ruin(n: int) -> Any:
    field = sympy.QQ.frac_field(sympy.symbols("p"))
    p = field.gens[0]

    def moves(s: State) -> Moves:
        return [(p, (s[0] + 1,)), (1 - p, (s[0] - 1,))] if 0 < s[0] < n else []

    return value(field, moves, (1,), lambda s: int(0 < s[0] < n))


def square(n: int) -> Any:
    field = sympy.QQ.frac_field(sympy.symbols("p"))
    p, quarter = field.gens[0], field.one / 4

    def moves(s: State) -> Moves:
        x, y = s
        if min(s) == 0 or max(s) == n:
            return []
        return [(p / 2, (x + 1, y)), ((1 - p) / 2, (x - 1, y)),
                (quarter, (x, y + 1)), (quarter, (x, y - 1))]

    return value(field, moves, (1, 1), lambda s: int(0 < min(s) and max(s) < n))


if __name__ == "__main__":
    print({"failure": failure, "ruin": ruin, "square": square}[sys.argv[1]](int(sys.argv[2])))
