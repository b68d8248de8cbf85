"""Shows a class's calls as lists, one for each parameter, and proposes properties of the order of the calls."""

from collections.abc import Iterator
from itertools import accumulate, permutations
from typing import Any

from judge.model.signature import Shape, Signature
from judge.stresstest.invariants import hints
from judge.stresstest.invariants.invariant import Invariant, Named, Prior
from judge.stresstest.invariants.views import Parameter

_CALLS = "the calls"


class CallLists:
    def __init__(self, signature: Signature) -> None:
        self._signature = signature
        self._places: dict[str, dict[str, int]] = {}  # for each list, the position of its argument in each method
        self.parameters: list[Parameter] = []
        takers: dict[str, list[str]] = {}
        for method, declared in signature.methods.items():
            for name in declared.parameters:
                takers.setdefault(name, []).append(method)
        for name, methods in takers.items():
            for method in methods:
                self._add(f"{name} over the calls of {method}", name, [method])
            if len(methods) > 1:
                self._add(f"{name} over all calls", name, methods)

    def _add(self, key: str, name: str, methods: list[str]) -> None:
        parameters = {method: self._signature.methods[method].parameters for method in methods}
        self._places[key] = {method: list(own).index(name) for method, own in parameters.items()}
        names = frozenset([name, *methods] if len(methods) == 1 else [name])
        self.parameters.append(Parameter(key, Shape("list", parameters[methods[0]][name]), names))

    def named(self, given: list[Any]) -> Named:
        (_, constructor), *calls = zip(*given, strict=True)
        lists = {
            key: [arguments[places[method]] for method, arguments in calls if method in places]
            for key, places in self._places.items()
        }
        return {**dict(zip(self._signature.parameters, constructor, strict=True)), **lists, _CALLS: calls}

    def calls_one_of(self, methods: list[str]) -> Invariant:
        text = f"{' or '.join(methods)} is called"
        return Invariant(text, frozenset(methods), lambda named: any(method in methods for method, _ in named[_CALLS]))

    def proposed(self) -> Iterator[Invariant]:
        methods = self._signature.methods
        for first, second in permutations(methods, 2):
            yield from _in_order(first, second)
            for name in methods[second].parameters:
                if name in methods[first].parameters:
                    at, later_at = (list(methods[one].parameters).index(name) for one in (first, second))
                    yield _was_given(name, first, at, second, later_at)


def _in_order(first: str, second: str) -> Iterator[Invariant]:
    def steps(named: Named) -> list[int]:
        return [1 if method == first else -1 for method, _ in named[_CALLS] if method in (first, second)]

    names = frozenset([second])
    yield Invariant(
        f"{second} is not called before {first}", names, lambda named: steps(named)[:1] != [-1], Prior.USUAL
    )
    yield Invariant(
        f"{second} is never called more often than {first}",
        names,
        lambda named: min(accumulate(steps(named)), default=0) >= 0,
    )


def _was_given(name: str, first: str, at: int, second: str, later_at: int) -> Invariant:
    def check(named: Named) -> bool:
        given = set()
        for method, arguments in named[_CALLS]:
            if method == first:
                given.add(repr(arguments[at]))
            elif method == second and repr(arguments[later_at]) not in given:
                return False
        return True

    text = f"each {name} of {second} was given to {first} before"
    return Invariant(text, frozenset([name, second]), check, Prior.USUAL, hints.AMONG)
