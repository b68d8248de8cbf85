"""Finding out what a JDK is."""

import os
import re

from judge.languages import probing
from judge.languages.probing import Toolchain


def probe(executable: str) -> Toolchain:
    if os.path.basename(executable) == "javac":
        executable = os.path.realpath(executable).removesuffix("c")
    settings = probing.ask(executable, "-XshowSettings:properties", "--list-modules")
    facts = dict(re.findall(r"(?m)^\s*(java\.home|java\.version|java\.specification\.version) = (.*)", settings))
    if "jdk.compiler" not in settings or float(facts["java.specification.version"]) < 17:
        raise ValueError("it is older than 17, or a runtime without the compiler")
    home = facts["java.home"]
    # Distributions link the JDK's settings into /etc.
    settings_folders = (os.path.join(home, part) for part in ("conf", "conf/security", "lib", "lib/security"))
    entries = (entry for folder in settings_folders if os.path.isdir(folder) for entry in os.scandir(folder))
    linked = {os.path.realpath(entry) for entry in entries if entry.is_symlink()}
    return Toolchain(f"{home}/bin/java", f"Java {facts['java.version']}", [home, *sorted(linked)])
