"""A program's own view of the files, in a mount namespace. Landlock still says which of them it may open."""

import os

from judge.sandbox import kernel

SHARED_MEMORY = "/dev/shm"
OWN_PROCESSES = "/proc/.own"
USERS = "/etc/passwd"

_OF_THE_MACHINE = ("cpuinfo", "meminfo", "stat")


def enter(scratch: str, needed: list[str], user_name: str) -> list[str]:
    """All is read-only but the scratch folder. Returns the paths that now hold nothing of anyone else's."""
    kernel.enter_mount_namespace()
    _replace_proc()
    own = [OWN_PROCESSES]
    if os.path.exists(USERS):
        _replace_users(user_name, home=scratch)
        own.append(USERS)
    writable = [scratch]
    if os.path.isdir(SHARED_MEMORY) and not any(map(_is_in_shared_memory, [scratch, *needed])):
        writable.append(SHARED_MEMORY)  # What is put there counts as output, and is gone by the next case.
    for folder in writable:
        kernel.bind(scratch, folder)
    kernel.make_all_read_only()
    for folder in writable:
        kernel.make_writable(folder)
    return own


def _is_in_shared_memory(path: str) -> bool:
    return f"{path}/".startswith(f"{SHARED_MEMORY}/")


def _replace_proc() -> None:
    """One Landlock rule must cover processes that are not yet born, so they get a folder that holds nothing else."""
    os.chdir("/proc")  # The real one stays within reach, by relative paths.
    kernel.mount("tmpfs", "/proc", "")
    os.mkdir(OWN_PROCESSES)
    kernel.mount("proc", OWN_PROCESSES, "subset=pid,hidepid=ptraceable")
    for name in ("self", "thread-self", str(os.getpid())):
        os.symlink(f"{OWN_PROCESSES}/{name}", f"/proc/{name}")
    for name in _OF_THE_MACHINE:
        _write(f"/proc/{name}", "")
        kernel.bind(name, f"/proc/{name}")


def _replace_users(name: str, home: str) -> None:
    _write("/proc/.users", f"{name}:x:{os.getuid()}:{os.getgid()}::{home}:/bin/sh\n")
    kernel.bind("/proc/.users", USERS)


def _write(path: str, text: str) -> None:
    file = os.open(path, os.O_WRONLY | os.O_CREAT, 0o444)
    os.write(file, os.fsencode(text))
    os.close(file)
