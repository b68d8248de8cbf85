"""The languages, by their folders' names. A file's language is told from here, without importing any."""

EXTENSIONS: dict[str, tuple[str, ...]] = {
    "python": (".py", ".py3", ".python3"),
    "java": (".java",),
    "javascript": (".js", ".mjs", ".cjs"),
    "cpp": (".cpp", ".cc", ".cxx", ".c++"),
    "c": (".c",),
    "rust": (".rs",),
    "go": (".go",),
    "typescript": (".ts", ".mts", ".cts"),
}
