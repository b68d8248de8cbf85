"""Finding out what a Rust compiler is."""

from judge.languages import probing
from judge.languages.probing import Toolchain


def probe(executable: str) -> Toolchain:
    # rustup's rustc is a proxy, which needs the user's home.
    real = probing.ask(executable, "--print", "sysroot").splitlines()[0] + "/bin/rustc"
    return probing.by_version_flag(real)._replace(c_compiler="/usr/bin/cc")
