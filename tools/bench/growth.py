"""The table of growth: each family at two sizes, and the largest size that ends within a minute."""

from collections.abc import Iterator
from dataclasses import dataclass

from bench import Bench, Cells, Row, flags
from measure import measure, rounded

COLUMNS = ["Work", "Smaller", "Larger", "Time grew", "The method says", "Within a minute"]


@dataclass(frozen=True)
class Family:
    expression: str
    """With N for the size."""
    sizes: tuple[int, int] | None
    law: str = ""
    largest: tuple[int, ...] = ()
    """The sizes to try within a minute, from the top."""
    method: str = "fast"
    title: str = ""
    """What to call it, where the expression is long."""

    def command(self, bench: Bench, size: int) -> list[str]:
        expression = self.expression.replace("N", str(size))
        return [bench.program, "eval", expression, "--method", self.method, *flags(2)]

    def growth(self, bench: Bench) -> Cells:
        if self.sizes is None:
            return ["", "", "", ""]
        small, large = bench.size(self.sizes, (4, 6))
        first, second = (bench.run(*self.command(bench, size)) for size in (small, large))
        grew = f"{rounded(second.seconds / first.seconds)}×"
        return [f"{small:,}: {first}", f"{large:,}: {second}", grew, self.law]

    def within_a_minute(self, bench: Bench) -> str:
        beyond = ""
        for size in bench.size(self.largest, (7,)):
            run = measure([*self.command(bench, size), "--timeout", "60"])
            if run.status == 0:
                return f"{size:,}: {run}{beyond}"
            beyond = f"; {size:,} " + ("takes longer" if run.seconds >= 60 else "is refused")
        return beyond.removeprefix("; ")

    def __call__(self, bench: Bench) -> Iterator[Cells]:
        work = self.title or f"`{self.expression.replace('N', 'n')}`"
        if self.method != "fast":
            work += f" by `{self.method}`"
        yield [work, *self.growth(bench), self.within_a_minute(bench)]


ROWS: dict[str, Row] = {
    "war-cards": Family("war.cards(N)", (1000, 10_000), "n² log³ n", (20_000, 15_000)),
    "war-length": Family("war.length(N, [N])", None, largest=(100, 80)),
    "war-rules": Family(
        "war.length(N, [N])", (13, 16), "8× the states, 2× the digits", (20, 19, 18), "rules"
    ),
    "josephus": Family("josephus.chances(N)", (3000, 30_000), "n³", (70_000, 60_000, 50_000)),
    "tag": Family("tag.length(N)", (10**6, 10**7), "n log² n"),
    "tag-rules": Family(
        "tag.length(N)", (40, 53), "8.8× the states, 1.3× the digits", (64, 60, 56), "rules"
    ),
    "ruin": Family(
        "chain.length(x -> if(x == 0 or x == N, [], uniform([x - 1, x + 1])), 1)",
        (10**5, 10**6),
        "n",
        title="gambler's ruin on n states, in the language",
    ),
    "fingers": Family("fingers.turns(N, 7)", (10, 13), "11.5× the positions", (15, 14)),
    "stenlund": Family("stenlund.strategy(N)", (8, 9), "20× the digits"),
    "poker": Family("poker.census(N)", (8, 9), "exponential", (10,)),
    "packing": Family("packing.loss(N)", (10, 12), "exponential", (14, 13)),
    "decreasing": Family("packing.loss_decreasing(N)", None, largest=(15, 14)),
    "death": Family("death.starter_can_win(N, 10^100 + 267)", (10**6, 10**7), "n"),
}
