import click

from judge import languages
from judge.execution import trials
from judge.model import files
from judge.model.errors import JudgeError, MissingToolchain
from judge.report.screen import Screen
from judge.sandbox.client import sandbox


@click.command("doctor")
def doctor_command() -> int:
    """Run a program in each language, and try each protection for real."""
    screen, is_broken = Screen(), False
    screen.line(("Toolchains", "bold"))
    for language in map(languages.named, languages.NAMES):
        try:
            screen.labelled("ok", f"{language.title}: {trials.try_language(language)}")
        except JudgeError as error:
            is_missing = isinstance(error, MissingToolchain)
            is_broken |= not is_missing
            screen.labelled("missing" if is_missing else "BROKEN", str(error), "yellow" if is_missing else "red")
    offered = sandbox().protections
    parts = {
        f"Landlock{f' (ABI {offered.landlock})' * bool(offered.landlock)}": offered.landlock,
        "seccomp": offered.seccomp,
        "namespaces": offered.namespaces,
    }
    screen.line()
    screen.line(("Sandbox: ", "bold"), ", ".join(f"{name} {'on' if is_on else 'off'}" for name, is_on in parts.items()))
    for promise, is_kept in trials.try_protections():
        screen.labelled("ok" if is_kept else "OFF", f"a submission {promise}", "" if is_kept else "red")
    screen.line()
    screen.paragraph(f"Cache: {files.cache_folder()}")
    return 3 if is_broken else 0
