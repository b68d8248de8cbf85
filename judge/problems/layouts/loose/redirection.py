"""Finds the files to which a script or an editor's task sends a program's output."""

import re

_REDIRECTION = (
    r"(?i)(?:>\|?|\b(?:tee(?:-object)?|out-file|(?:set|add)-content|RedirectStandardOutput)\b"
    r"(?:\s+-encoding\s+\w+|\s+--?[a-z]+)*)[\s\\\"',]*([^\s<>|;&,)\]]+)"
)
_ASSIGNMENT = r"(?im)(?:^|[\s;])\"?\$?(\w+)[ \t]*[:?]?=[ \t]*([^\s;]+)"
_VARIABLE = r"\$(\w+)|\$[{(](\w+)[})]|[%!](\w+)[%!]"
_COMPUTED = r"\$\{(?!\w+\})[^}\n]*\}|\$\((?!\w+\))[^)\n]*\)|`[^`\n]*`|\$\*|%%?~[a-z]*\w|%%\w|%\d"
_ANYTHING = "\0"


def writes(script: str, name: str) -> bool:
    """A variable that the script does not set may hold anything, but alone it names no file."""
    if re.search(rf"(?i)>[\s\\\"',]*([^\s<>]*[/\\])?{re.escape(name)}", script):  # The name may have spaces.
        return True
    script = re.sub(_COMPUTED, _ANYTHING, script)
    values = dict(re.findall(_ASSIGNMENT, script))
    targets = re.findall(_REDIRECTION, _expanded(script, values))
    for rule in re.findall(r"(?m)^(\S+)[ \t]*:.*\n(?:\t.*\n)*?\t.*>[ \t]*\$@", script):  # of a makefile
        targets.append(rule.replace("%", _ANYTHING))
    for target in targets:
        plain = re.sub(r"\\*[\"']", "", _expanded(target, {})).rstrip("}")
        parts = re.split(r"[/\\]", plain)[-1].split(_ANYTHING)
        if any(parts) and re.fullmatch(".*".join(map(re.escape, parts)), name, re.IGNORECASE):
            return True
    return False


def _expanded(text: str, values: dict[str, str]) -> str:
    return re.sub(_VARIABLE, lambda found: values.get("".join(found.groups("")), _ANYTHING), text)
