"""A run laid out as students by problems."""

from collections import Counter
from typing import NamedTuple

from judge.model import files
from judge.model.results import RunResult, SubmissionResult, Verdict

NOT_HANDED_IN = "not handed in"


class Gradebook(NamedTuple):
    students: list[str]
    problems: list[str]
    cells: dict[tuple[str, str], list[SubmissionResult]]  # the best first, where several were handed in

    @classmethod
    def of(cls, run: RunResult) -> "Gradebook":
        cells: dict[tuple[str, str], list[SubmissionResult]] = {}
        for result in sorted(run.submissions, key=lambda result: 1 if result.score is None else -result.score):
            cells.setdefault((result.student, result.problem), []).append(result)
        students = {*run.students, *(student for student, _ in cells)}
        problems = {problem for _, problem in cells}
        return cls(sorted(students, key=files.natural_order), sorted(problems, key=files.natural_order), cells)

    def total(self, student: str) -> float | None:
        """None while the judge owes the student a verdict."""
        counted = [self.cells[student, problem][0] for problem in self.problems if (student, problem) in self.cells]
        return (
            None
            if any(result.verdict is Verdict.JE for result in counted)
            else sum(result.score or 0 for result in counted)
        )

    def hardest_cases(self) -> list[tuple[str, str, int, int]]:
        """Each problem and case, how many failed it, and of how many; the most failed first."""
        ran: Counter[tuple[str, str]] = Counter()
        failed: Counter[tuple[str, str]] = Counter()
        for best, *_ in self.cells.values():
            ran.update((best.problem, case.name) for case in best.cases if case.verdict is not Verdict.SKIP)
            failed.update((best.problem, case.name) for case in best.cases if case.verdict.is_rejection)
        return [(*case, number, ran[case]) for case, number in failed.most_common()]
