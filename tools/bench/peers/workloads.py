"""The games of workloads.exa as one would write them in plain Python: fractions and dictionaries.

    python3 workloads.py piles 9
"""

import sys
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import permutations, product

State = tuple[int, ...]
Moves = Callable[[State], list[State]]
"""The next states, all equally likely. There are none where play is over."""


def expectation(moves: Moves, start: State, cost: int, payoff: Callable[[State], int]) -> Fraction:
    """The mean of `cost` for each move plus the final payoff, by eliminating state after state."""
    states = [start]
    chances: dict[State, dict[State, Fraction]] = {}
    gain: dict[State, Fraction] = {}
    sources: dict[State, set[State]] = {start: set()}
    for state in states:
        targets = moves(state)
        chances[state] = {to: Fraction(k, len(targets)) for to, k in Counter(targets).items()}
        gain[state] = Fraction(cost if targets else payoff(state))
        for to in chances[state]:
            if to not in sources:
                sources[to] = set()
                states.append(to)
            sources[to].add(state)
    for state in reversed(states):
        row = chances.pop(state)
        leaving = 1 - row.pop(state, Fraction(0))
        gain[state] /= leaving
        for to in row:
            row[to] /= leaving
        for source in sources[state] & chances.keys():
            share = chances[source].pop(state)
            gain[source] += share * gain[state]
            for to, chance in row.items():
                chances[source][to] = chances[source].get(to, 0) + share * chance
                sources[to].add(source)
    return gain[start]


def changed(state: State, i: int, by: int) -> State:
    return (*state[:i], state[i] + by, *state[i + 1:])


def tag(n: int) -> Fraction:
    def caught(state: State, i: int, j: int) -> State:
        held = list(changed(state, i, 1))
        freed = held.pop(j)
        return tuple(sorted(held + [0] * freed))

    def moves(state: State) -> list[State]:
        return [caught(state, i, j) for i, j in permutations(range(len(state)), 2)]

    return expectation(moves, (0,) * n, 1, lambda state: 0)


def piles(k: int) -> Fraction:
    @cache
    def length(state: State) -> Fraction:
        if 0 in state:
            return Fraction(0)
        return 1 + sum((length(changed(state, i, -1)) for i in range(6)), Fraction(0)) / 6

    return length((k,) * 6)


def die(n: int) -> Fraction:
    def moves(faces: State) -> list[State]:
        if len(set(faces)) == 1:
            return []
        return [tuple(sorted(rolls)) for rolls in product(faces, repeat=n)]

    return expectation(moves, tuple(range(1, n + 1)), 1, lambda faces: 0)


def upset(n: int) -> Fraction:
    def moves(state: State) -> list[State]:
        if 0 in state:
            return []
        return [changed(changed(state, i, -1), j, 1) for i, j in permutations(range(3), 2)]

    return expectation(moves, (1, 1, n - 2), 0, lambda state: state[2] == 0)


def stop(n: int) -> Fraction:
    """With n red cards and n black."""

    @cache
    def value(red: int, black: int) -> Fraction:
        if red == 0 or black == 0:
            return Fraction(red)
        chance = Fraction(red, red + black)
        go_on = chance * (1 + value(red - 1, black)) + (1 - chance) * (value(red, black - 1) - 1)
        return max(Fraction(0), go_on)

    return value(n, n)


def counters(k: int) -> int:
    states: list[State] = [(k - 1,) * 7]
    seen = set(states)
    for state in states:
        for to in (changed(state, i, -1) for i in range(7) if state[i] > 0):
            if to not in seen:
                seen.add(to)
                states.append(to)
    return len(states)


def grid(n: int) -> Fraction:
    def moves(state: State) -> list[State]:
        if min(state) == 0 or max(state) == n:
            return []
        return [changed(state, i, by) for i in range(2) for by in (1, -1)]

    return expectation(moves, (n // 3, n // 2), 0, lambda state: state[0])


GAMES: dict[str, Callable[[int], Fraction | int]] = {
    "tag": tag,
    "piles": piles,
    "die": die,
    "upset": upset,
    "stop": stop,
    "counters": counters,
    "grid": grid,
}

if __name__ == "__main__":
    sys.setrecursionlimit(10_000)
    sys.set_int_max_str_digits(0)
    print(GAMES[sys.argv[1]](int(sys.argv[2])))
