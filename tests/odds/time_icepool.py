"""Times icepool on one question of dice.rules, for `cargo xtask bench odds`."""

from __future__ import annotations

import gc
import importlib
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import icepool


def risk_throw() -> icepool.Die[Any]:
    attacker, defender = icepool.d6.pool(3), icepool.d6.pool(2)
    losses = attacker.highest(2).sort_pair(">", defender).size()
    assert isinstance(losses, icepool.Die)
    return losses


def wounds() -> icepool.Die[Any]:
    hits = 10 @ (icepool.d6 >= 4)
    return hits @ (icepool.d6 >= 4) @ (icepool.d6 < 5)


def opposed_pools() -> icepool.Die[Any]:
    first = second = 24 @ (icepool.d6 >= 4)
    return first > second


def exploding_3d6() -> icepool.Die[Any]:
    return 3 @ icepool.d6.explode(depth=9)


def best_3_of_10() -> icepool.Die[Any]:
    return icepool.d10.highest(10, 3)


def best_10_of_100() -> icepool.Die[Any]:
    return icepool.d10.highest(100, 10)


def forget() -> None:
    """Imports icepool afresh, which is the one sure way to empty all of its caches."""
    for name in [name for name in sys.modules if name.split(".")[0] == "icepool"]:
        del sys.modules[name]
    globals()["icepool"] = importlib.import_module("icepool")
    gc.collect()


def main(question: Callable[[], icepool.Die[Any]], runs: int) -> None:
    die = question()
    odds = ((int(value), Fraction(n, die.denominator())) for value, n in die.items())
    print(*(f"{value}:{chance}" for value, chance in odds if chance))

    times = []
    for _ in range(runs):
        forget()
        start = time.perf_counter_ns()
        question()
        times.append(time.perf_counter_ns() - start)
    print(*times)


if __name__ == "__main__":
    main(globals()[sys.argv[1]], int(sys.argv[2]))
