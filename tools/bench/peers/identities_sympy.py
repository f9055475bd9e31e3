"""Prints `settled` if SymPy brings the difference of an identity's sides to 0.

The arguments are a way to try, the difference, and each variable with its least value, as in n=0.
"""

import contextlib
import sys
from importlib import import_module
from typing import Any

# SymPy has no types in some versions, and only some in others.
sympy: Any = import_module("sympy")
gosper: Any = import_module("sympy.concrete.gosper")


def by_gosper(x: Any) -> Any:
    def summed(loop: Any) -> Any:
        closed = gosper.gosper_sum(loop.function, loop.limits[0]) if len(loop.limits) == 1 else None
        return loop if closed is None else closed

    return x.replace(lambda part: isinstance(part, sympy.Sum), summed).doit()


WAYS = {"plainly": lambda x: x, "by_summing": lambda x: x.doit(), "by_gosper": by_gosper}

SIMPLIFIERS = [
    sympy.expand,
    lambda x: sympy.cancel(sympy.expand_func(x)),
    sympy.combsimp,
    sympy.simplify,
    lambda x: sympy.simplify(sympy.expand_func(x)),
    lambda x: sympy.gammasimp(sympy.expand_func(x.rewrite(sympy.gamma))),
    lambda x: sympy.simplify(sympy.expand(x.rewrite(sympy.sqrt))),
]


def main(way: str, text: str, *least: str) -> None:
    names = {
        "sum": lambda term, *limits: sympy.Sum(term, limits),
        "product": lambda term, *limits: sympy.Product(term, limits),
        "fib": sympy.fibonacci,
        **{index: sympy.Symbol(index, integer=True) for index in "jk"},
    }
    for name, value in (each.split("=") for each in least):
        sign = "positive" if int(value) > 0 else "nonnegative"
        names[name] = sympy.Symbol(name, integer=True, **{sign: True})
    difference = sympy.sympify(text, locals=names)
    with contextlib.suppress(Exception):
        difference = WAYS[way](difference)
    for simplifier in SIMPLIFIERS:
        with contextlib.suppress(Exception):
            if simplifier(difference) == 0:
                print("settled")
                return


if __name__ == "__main__":
    main(*sys.argv[1:])
