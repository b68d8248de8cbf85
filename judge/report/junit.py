"""JUnit XML: a suite a problem, a test a submission."""

from xml.etree import ElementTree

from judge.model.results import RunResult, Verdict
from judge.report import text


def of_run(run: RunResult) -> str:
    root = ElementTree.Element("testsuites", name="judge")
    suites: dict[str, ElementTree.Element] = {}

    def add(
        suite: str, name: str, seconds: float = 0.0, outcome: str = "", message: str = "", details: str = ""
    ) -> None:
        suite = text.one_line(suite)
        if suite not in suites:
            suites[suite] = ElementTree.SubElement(root, "testsuite", name=suite)
        test = ElementTree.SubElement(
            suites[suite], "testcase", classname=suite, name=text.one_line(name), time=f"{seconds:.3f}"
        )
        if outcome:
            ElementTree.SubElement(test, outcome, message=text.one_line(message)).text = details

    for result in run.submissions:
        outcome = {Verdict.SKIP: "skipped", Verdict.JE: "error"}.get(result.verdict, "failure" * result.is_failure)
        seconds = sum(case.cpu_ms or 0 for case in result.cases) / 1000
        message = f"{result.verdict}: {result.message or text.headline(result)}"
        add(result.problem, result.path, seconds, outcome, message, text.explanation(result) if outcome else "")
    for file in run.unmatched:
        add("unmatched", file.path, 0, "failure" if file.is_source and not run.skip_missing else "skipped", file.reason)
    for error in run.errors:
        add("problems", error.partition(": ")[0], 0, "error", error)
    for element in (root, *suites.values()):
        for attribute, tag in (
            ("tests", "testcase"),
            ("failures", "failure"),
            ("errors", "error"),
            ("skipped", "skipped"),
        ):
            element.set(attribute, str(sum(1 for _ in element.iter(tag))))
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, encoding="unicode") + "\n"
