import random

from judge.execution.adapters import judge_bounds
from judge.formats import shapes
from judge.generation.inputs import _as_json
from judge.model.signature import Shape


def test_inputs_from_bounds_keep_to_them():
    rng = random.Random(6)
    declared = [
        Shape("list", Shape("int", range=(-3, 40)), length=(2, 44), distinct=True, sorted=True),
        Shape("list", Shape("str", length=(1, 3), alphabet="xyz"), length=(0, 5)),
        Shape("dict", Shape("float", range=(0.25, 0.5)), length=(1, 2)),
        Shape("int", range=(10**17, 10**18)),
    ]
    for size in [*range(1, 60)] * 10:
        made = judge_bounds.generate(rng, size, [_as_json(shape) for shape in declared])
        assert [shapes.conform(value, shape, "") for value, shape in zip(made, declared, strict=True)] == made
