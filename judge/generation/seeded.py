"""Any program that takes a seed as its first argument and prints an input. A recipe is the text of an input."""

import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack

from judge.execution.facts import Cause, Execution, Request
from judge.execution.problem_code import ProblemCode
from judge.execution.runner import Runners
from judge.formats.shapes import Misfit
from judge.generation.printed_arguments import PrintedArguments
from judge.generation.source import Made, Order, Source, Spread
from judge.model import values
from judge.model.data import EMPTY
from judge.model.errors import InputError, ProblemCodeError
from judge.model.program import Program
from judge.problems.problem import Problem

_LARGEST_SEED = 2**31 - 1
_FIRST_SEEDS = range(1, 7)
_FEW_SEEDS = _FIRST_SEEDS[:3]
_MOST_EXAMPLES = 40
_LONGEST_EXAMPLE = 20_000


class Seeded(Source):
    def __init__(
        self,
        problem: Problem,
        generator: Program,
        runners: Runners,
        spread: Spread = map,
        *,
        must_heed_seed: bool = False,
    ) -> None:
        self.name = generator.path
        self.remedy = (
            f"Make {self.name} print many different legal inputs, seeded by its first argument; "
            "a seed from the clock, as in srand(time(0)), changes only once a second."
        )
        self.examples: list[str] = []  # of what it prints
        self._kind = problem.generative_kind
        self._spread = spread
        self._takes_seed = True
        self._printed: Counter[int] = Counter()  # by the hash of a text
        with ExitStack() as on_failure:
            self._code = on_failure.enter_context(ProblemCode(runners, generator, None, problem.limits.generous()))
            first_texts = self._first_texts()
            self.heeds_seed = list(spread(self._text_for, _FEW_SEEDS)) == first_texts[: len(_FEW_SEEDS)]
            if must_heed_seed and not self.heeds_seed:
                cause = "prints different inputs for one seed, so its cases could not be made again"
                raise InputError(f"{self.name} {cause}; seed it with its first argument")
            on_failure.pop_all()
        signature = self._kind.signature
        self._arguments = PrintedArguments(self._kind, len(signature.parameters), first_texts) if signature else None

    def make(self, orders: Sequence[Order]) -> list[Made | None]:
        seeds = [_seed_of(order) for order in orders if order.recipe is None]
        generated = iter([*map(self._generated, seeds, self._spread(self._text_for, seeds))])
        return [next(generated) if order.recipe is None else self._edited(order.recipe) for order in orders]

    def patience(self, different: int) -> int:
        """Each input takes a run, so one that has made few is given up early."""
        return min(60 + 6 * different, super().patience(different))

    @property
    def mostly_repeats(self) -> bool:
        return self._printed.total() > 2 * len(self._printed)

    def close(self) -> None:
        self._code.close()

    def _first_texts(self) -> list[str]:
        """They also show how it has to be run."""
        self._takes_seed = not self._refuses_arguments()
        texts = list(self._spread(self._text_for, _FIRST_SEEDS))
        if not any(map(str.strip, texts)):
            form = "it must print an input, or in Python define generate(rng, size)"
            raise ProblemCodeError(f"{self.name} printed nothing; {form}")
        if len(set(texts)) == 1:
            # Forks share what a seed may be taken from, such as an address. New processes do not.
            self._code.runner.process_per_case = True
            self._code.runner.process_per_case = len({*texts, *self._spread(self._text_for, _FEW_SEEDS)}) > 1
        return texts

    def _refuses_arguments(self) -> bool:
        for seed in _FEW_SEEDS:
            run = self._run(str(seed))
            if not run.fault:
                return False
            if run.fault.cause is not Cause.ERROR:
                raise self._failure(run, seed)
        return not self._run("").fault

    def _run(self, argument: str) -> Execution:
        return self._code.runner.run(Request(EMPTY, argument=argument))

    def _text_for(self, seed: int) -> str:
        run = self._run(str(seed) if self._takes_seed else "")
        if run.fault:
            raise self._failure(run, seed)
        return run.stdout.read().decode(errors="replace")

    def _failure(self, run: Execution, seed: int) -> ProblemCodeError:
        assert run.fault
        said = values.shorten(run.stderr.decode(errors="replace").strip(), 500)
        how = f"Its only argument was the seed, {seed}" if self._takes_seed else "It was run with no argument"
        return ProblemCodeError("\n".join(filter(None, (str(self._code.failure(run.fault)), said, how))))

    def _generated(self, seed: int, text: str) -> Made:
        self._printed[hash(text)] += 1
        is_new = self._printed[hash(text)] == 1
        if is_new and len(self.examples) < _MOST_EXAMPLES and len(text) <= _LONGEST_EXAMPLE:
            self.examples.append(text)
        try:
            return self._made(text)
        except Misfit as misfit:
            raise ProblemCodeError(f"{self.name} made an illegal input with the seed {seed}: {misfit}") from None

    def _edited(self, text: str) -> Made | None:
        try:
            return self._made(text)
        except Misfit:
            return None

    def _made(self, text: str) -> Made:
        return Made(self._kind.legal_input(self._arguments.read(text) if self._arguments else text), text)


def _seed_of(order: Order) -> int:
    """Positive, and within a signed 32-bit int."""
    number = order.seed if isinstance(order.seed, int) else zlib.crc32(order.seed.encode())
    return number % _LARGEST_SEED + 1
