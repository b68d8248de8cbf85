"""Times and sizes as people write them."""

import re

from judge.model.problem import MIB

_SECONDS = {"": 1, "s": 1, "sec": 1, "second": 1, "초": 1, "ms": 0.001, "min": 60}
_BYTES = {"": MIB, "b": 1} | {
    f"{prefix}{suffix}": 1024**power for power, prefix in enumerate("kmg", 1) for suffix in ("", "b", "ib")
}


def _quantity(text: str, units: dict[str, float] | dict[str, int], example: str) -> float:
    found = re.fullmatch(r"(\+?(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(\w*?)", text.strip().lower())
    unit = found and (units.get(found[2]) or units.get(found[2].removesuffix("s")))
    if not found or not unit:
        raise ValueError(f"cannot read '{text}'; write it like {example}")
    return float(found[1]) * unit


def parse_seconds(text: str) -> float:
    seconds = _quantity(text, _SECONDS, "2s or 500ms")
    if not 0.001 <= seconds <= 3600:
        raise ValueError(f"'{text}' is not between 1 ms and an hour")
    return seconds


def parse_bytes(text: str) -> int:
    size = _quantity(text, _BYTES, "256MiB or 1GiB")
    if not 1 <= size <= 64 << 30:
        raise ValueError(f"'{text}' is not between 1 byte and 64 GiB; a bare number is in MiB")
    return int(size)


def format_ms(milliseconds: float | None) -> str:
    if milliseconds is None:
        return "-"
    for unit, scale in (("s", 1e3), ("ms", 1.0), ("µs", 1e-3)):
        if milliseconds >= scale * 0.9995:
            return f"{float(f'{milliseconds / scale:.3g}'):g} {unit}"
    return f"{milliseconds * 1e6:.0f} ns"


def format_bytes(size: float | None) -> str:
    if size is None:
        return "-"
    return f"{size / MIB:.{int(size < 10 * MIB and size % MIB > 0)}f} MiB" if size >= MIB else f"{size / 1024:.3g} KiB"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
