"""Finding out what a Rust compiler is."""

from judge.languages import executables, probing, remembering, shims
from judge.languages.native import toolchain as c_toolchain
from judge.languages.probing import Toolchain

_OLDEST = "1.63"


def probe(executable: str) -> Toolchain:
    real = shims.follow(executable, _locate, "rust-toolchain", "rust-toolchain.toml")
    return remembering.probe_once("rust", real, _examine)


def _locate(executable: str, folder: str) -> str:
    return probing.ask(executable, "--print", "sysroot", folder=folder).splitlines()[0] + "/bin/rustc"


def _examine(executable: str) -> Toolchain:
    rust = probing.by_version_flag(executable)
    probing.require_version(rust.version, _OLDEST)
    if not (cc := executables.find("cc")):
        raise ValueError("it links with cc, and there is none on PATH (apt install gcc)")
    linker = c_toolchain.probe(cc)
    return rust._replace(readable=[*rust.readable, *linker.readable], environment=linker.environment, c_compiler=cc)
