"""Narrows a statement's bounds to small inputs, for a site that sets the same problem with bounds of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

from judge.model.formula import Formula, Interval
from judge.model.signature import Shape

SMALL = 10  # Lengths and numbers may go up to this, or as far as the examples do.


def narrowed(parameters: Mapping[str, Shape], examples: Sequence[Mapping[str, Any]]) -> dict[str, Shape]:
    return {name: _narrowed(shape, [example[name] for example in examples]) for name, shape in parameters.items()}


def _narrowed(shape: Shape, values: list[Any]) -> Shape:
    sized = [value for value in values if isinstance(value, list | str)]
    items = [item for value in sized if isinstance(value, list) for item in value]
    columns = tuple(
        (name, _narrowed(column, [row[at] for row in sized if at < len(row)]))
        for at, (name, column) in enumerate(shape.columns)
    )
    return shape._replace(
        item=shape.item and _narrowed(shape.item, items),
        columns=columns,
        range=_within(shape.range, [abs(value) for value in values if isinstance(value, int | float)]),
        length=_within(shape.length, list(map(len, sized))),
        width=_within(shape.width, [len(item) for item in items if isinstance(item, list | str)]),
    )


def _within(interval: Interval | None, seen: Sequence[float]) -> Interval | None:
    """An end that is a formula follows the parameters that it names."""
    if not interval:
        return None
    (low, high), most = interval, max([SMALL, *seen])
    narrow_low = low if isinstance(low, Formula) else max(low, -most)
    narrow_high = high if isinstance(high, Formula) else min(high, most)
    is_empty = not isinstance(low, Formula) and not isinstance(high, Formula) and narrow_low > narrow_high
    return interval if is_empty else (narrow_low, narrow_high)
