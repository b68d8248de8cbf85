from collections.abc import Sequence

from judge.model.problem import Problem
from judge.model.results import CaseResult, Verdict


def full_score(problem: Problem) -> float:
    points = [group.points for _, group in problem.groups if group.points is not None]
    return sum(points) if points else 100.0


def score(problem: Problem, results: Sequence[CaseResult]) -> float | None:
    """None unless every case was judged."""
    if not results or any(result.verdict in (Verdict.SKIP, Verdict.JE) for result in results):
        return None
    groups = [(name, group) for name, group in problem.groups if group.points is not None]
    if not groups:
        return 100 * _share_passed(results)
    total = 0.0
    for name, group in groups:
        share = _share_passed([result for result in results if result.name.partition("/")[0] == name])
        total += (group.points or 0) * (share == 1 if group.all_or_nothing else share)
    return total


def _share_passed(results: Sequence[CaseResult]) -> float:
    return sum(result.verdict is Verdict.AC for result in results) / len(results)
