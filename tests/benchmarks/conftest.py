import pytest

_figures = []


@pytest.fixture
def measured(benchmark, request):
    """Runs a measurement once under pytest-benchmark, and keeps the figures that it returns."""

    def measure(take):
        figures = benchmark.pedantic(take, rounds=1)
        benchmark.extra_info.update(figures)
        _figures.append(f"{request.node.name}: " + ", ".join(f"{key} {value:.4g}" for key, value in figures.items()))
        return figures

    return measure


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("figures")
    for line in _figures:
        terminalreporter.write_line(line)
