#!/usr/bin/env python3
"""Writes true values of the math built-ins from mpmath, which a unit test holds the references against.

scripts/builtin_vectors.py [CALLS_PER_FUNCTION] > cases/vectors/builtins.txt
"""

import math
import random
import struct
import sys
from collections.abc import Callable
from typing import Any

import mpmath  # type: ignore[import-untyped]
from mpmath import mp, mpf

# Enough to reduce the largest double by pi, and to take its remainder by the smallest.
mp.prec = 2400
Number = Any


def nearest_rest(x: Number, y: Number) -> Number:
    return x - y * mpmath.nint(x / y)


def smoothstep(low: Number, high: Number, x: Number) -> Number:
    t = min(max((x - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def briefly(function: Callable[[Number], Number]) -> Callable[[Number], Number]:
    """These are slow at full precision, and for huge arguments."""

    def call(x: Number) -> Number:
        with mp.workprec(300):
            return function(x) if abs(x) < 1e6 else mpmath.nan

    return call


# Each function's arguments, `x` for a real and `n` for an integer, and its definition.
FUNCTIONS: dict[str, tuple[str, Callable[..., Number]]] = {
    **{
        name: ("x", getattr(mpmath, name))
        for name in [
            "sin",
            "cos",
            "tan",
            "sinpi",
            "cospi",
            "asin",
            "acos",
            "atan",
            "asinh",
            "acosh",
            "atanh",
            "log",
            "log10",
            "log1p",
            "sqrt",
        ]
    },
    **{name: ("x", briefly(getattr(mpmath, name))) for name in ["exp", "expm1", "sinh", "cosh", "tanh", "erf", "erfc"]},
    "tanpi": ("x", lambda x: mpmath.sinpi(x) / mpmath.cospi(x)),
    "asinpi": ("x", lambda x: mpmath.asin(x) / mp.pi),
    "acospi": ("x", lambda x: mpmath.acos(x) / mp.pi),
    "atanpi": ("x", lambda x: mpmath.atan(x) / mp.pi),
    "atan2": ("xx", mpmath.atan2),
    "atan2pi": ("xx", lambda y, x: mpmath.atan2(y, x) / mp.pi),
    "exp2": ("x", briefly(lambda x: mpf(2) ** x)),
    "exp10": ("x", briefly(lambda x: mpf(10) ** x)),
    "log2": ("x", lambda x: mpmath.log(x, 2)),
    "pow": ("xx", lambda x, y: x**y),
    "powr": ("xx", lambda x, y: x**y if x > 0 else mpmath.nan),
    "pown": ("xn", lambda x, n: x**n),
    "rootn": ("xn", lambda x, n: mpmath.sign(x) * abs(x) ** (1 / n) if x > 0 or n % 2 else mpmath.nan),
    "rsqrt": ("x", lambda x: 1 / mpmath.sqrt(x)),
    "cbrt": ("x", lambda x: mpmath.sign(x) * mpmath.cbrt(abs(x))),
    "hypot": ("xx", mpmath.hypot),
    "tgamma": ("x", briefly(mpmath.gamma)),
    "lgamma": ("x", briefly(lambda x: mpmath.log(abs(mpmath.gamma(x))))),
    "degrees": ("x", mpmath.degrees),
    "radians": ("x", mpmath.radians),
    "fma": ("xxx", lambda x, y, z: x * y + z),
    "fmod": ("xx", lambda x, y: mpmath.sign(x) * mpmath.fmod(abs(x), abs(y))),
    "remainder": ("xx", nearest_rest),
    "ldexp": ("xn", lambda x, n: x * mpf(2) ** n),
    "mix": ("xxx", lambda x, y, a: x + (y - x) * a if 0 <= a <= 1 and max(abs(x), abs(y)) <= 256 else mpmath.nan),
    "smoothstep": (
        "xxx",
        lambda a, b, x: smoothstep(a, b, x) if b - a > 0.1 and max(abs(a), abs(b), abs(x)) <= 256 else mpmath.nan,
    ),
}


def draw(dice: random.Random, kind: str) -> float:
    if kind == "n":
        return float(dice.choice([dice.randint(-9, 9), dice.randint(-300, 300)]))
    sign = dice.choice([1, -1])
    size = dice.choice(
        [
            dice.random(),
            dice.uniform(0, 8),
            math.ldexp(1 + dice.random(), dice.randint(-12, 10)),
            math.ldexp(1 + dice.random(), dice.randint(-149, 126)),
            math.ldexp(1 + dice.random(), dice.randint(-1070, 1022)),
            1 + math.ldexp(dice.uniform(-1, 1), dice.randint(-50, -1)),
        ]
    )
    return sign * size


def bits(value: float) -> str:
    return struct.pack(">d", value).hex()


def line(name: str, arguments: list[float]) -> str | None:
    """None if the result is not a finite double other than zero."""
    try:
        truth = FUNCTIONS[name][1](*map(mpf, arguments))
    except (ValueError, ZeroDivisionError):
        return None
    if not isinstance(truth, mpf) or not mpf("1e-307") < abs(truth) < mpf("1e308"):
        return None
    nearest = float(truth)
    beyond = float((truth - nearest) / math.ulp(nearest))
    return f"{name} {','.join(map(bits, arguments))} {bits(nearest)} {beyond:.3f}"


def main() -> None:
    calls = int(sys.argv[1]) if len(sys.argv) > 1 else 24
    print(f"# From mpmath {mpmath.__version__}, by scripts/builtin_vectors.py.")
    print("# A function, its arguments and the nearest double as bits, and the rest of the true value in ulp.")
    for name, (kinds, _) in FUNCTIONS.items():
        dice = random.Random(name)
        written = 0
        while written < calls:
            text = line(name, [draw(dice, kind) for kind in kinds])
            if text:
                print(text)
                written += 1


if __name__ == "__main__":
    main()
