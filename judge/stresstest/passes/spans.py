"""What text passes try: which stretches to drop, and which numbers to put in a number's place."""

from collections.abc import Iterator

_EXACT_BELOW = 10_000


def spans(length: int) -> Iterator[range]:
    """The longest first, as in delta debugging."""
    width = length
    while width:
        yield from (range(start, min(start + width, length)) for start in range(0, length, width))
        width = (width + 1) // 2 if width > 1 else 0


def lower_numbers(number: int, floor: int) -> list[int]:
    """Nearer to zero. A large one only becomes rounder: finding its exact limit would take long, and read no better."""
    size = abs(number)
    digits = len(str(size))
    sizes = {0, 1, 2, 10 ** (digits // 2), 10 ** (digits - 1)}
    if size < _EXACT_BELOW:
        sizes |= {size - (size >> shift) for shift in range(1, size.bit_length())} | {size - 1}
    else:
        step = 10 ** (digits - 1)
        sizes |= {step // 2, step - step // 10, size // 2 // step * step, (size - 1) // step * step}
        sizes |= {size - size % 10**zeros for zeros in (digits - 2, digits - 3)}
    lower = (smaller if number > 0 else -smaller for smaller in sorted(sizes) if 0 <= smaller < size)
    return [candidate for candidate in lower if number < 0 or candidate >= floor]
