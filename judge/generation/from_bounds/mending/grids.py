"""Gives grids their outlines, symmetry and order."""

from typing import Any

from judge.bounds.rules import Place
from judge.generation.from_bounds.mending.draft import Draft


def power_of_two(draft: Draft, place: Place) -> None:
    def cut(whole: Any) -> Any:
        length = 1 << len(whole).bit_length() - 1
        is_square = all(isinstance(row, list) and len(row) == len(whole) for row in whole)
        return [row[:length] for row in whole[:length]] if is_square else whole[:length]

    draft.change(place, cut)


def symmetric(draft: Draft, place: Place) -> None:
    draft.change(place, lambda grid: [[grid[min(i, j)][max(i, j)] for j in range(len(grid))] for i in range(len(grid))])


def diagonal(draft: Draft, place: Place, value: Any) -> None:
    draft.change(place, lambda grid: [[*row[:at], value, *row[at + 1 :]] for at, row in enumerate(grid)])


def ascending_grid(draft: Draft, place: Place) -> None:
    def in_order(grid: list[Any]) -> list[Any]:
        columns = map(sorted, zip(*map(sorted, grid), strict=True))  # Sorted rows stay so.
        return list(map(list, zip(*columns, strict=True)))

    draft.change(place, in_order)


def triangle(draft: Draft, place: Place) -> None:
    draft.change(place, lambda grid: [(row + draft.rng.choices(row, k=at))[:at] for at, row in enumerate(grid, 1)])
