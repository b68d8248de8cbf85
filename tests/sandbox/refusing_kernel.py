"""Runs the judge as on a kernel that refuses some calls: refusing_kernel.py CALL,CALL ARGUMENT..."""

import errno
import os
import struct
import sys

from judge.sandbox import kernel, seccomp

PRCTL = (157, 167)
# Numbers on x86-64 and AArch64; the first argument, where only one use is refused; and the answer.
CALLS = {
    "subreaper": (PRCTL, 36, errno.EINVAL),
    "death_signal": (PRCTL, 1, errno.EINVAL),
    "no_new_privileges": (PRCTL, 38, errno.EINVAL),
    "seccomp": (PRCTL, 22, errno.EINVAL),
    "capset": ((126, 91), None, errno.EPERM),
    "unshare": ((272, 97), None, errno.EPERM),
    "mount": ((165, 40), None, errno.EPERM),
    "mount_setattr": ((442, 442), None, errno.ENOSYS),
    "memfd_create": ((319, 279), None, errno.ENOSYS),
    "landlock": ((444, 444), None, errno.ENOSYS),
    "landlock_restrict_self": ((446, 446), None, errno.EPERM),
    "setsid": ((112, 157), None, errno.EPERM),
}
LOAD, IF_EQUAL, RETURN = 0x20, 0x15, 0x06
NUMBER, FIRST_ARGUMENT = 0, 16
ALLOW, FAIL = 0x7FFF0000, 0x50000


def step(code, operand, skipped_if_false=0):
    return struct.pack("HBBI", code, 0, skipped_if_false, operand)


def refusal(numbers, first_argument, answer):
    steps = step(RETURN, FAIL | answer)
    if first_argument is not None:
        steps = step(LOAD, FIRST_ARGUMENT) + step(IF_EQUAL, first_argument, 1) + steps
    number = numbers[os.uname().machine == "aarch64"]
    return step(LOAD, NUMBER) + step(IF_EQUAL, number, len(steps) // 8) + steps


if __name__ == "__main__":
    kernel.forbid_new_privileges()
    seccomp.restrict(b"".join(refusal(*CALLS[name]) for name in sys.argv[1].split(",")) + step(RETURN, ALLOW))
    os.execv(sys.executable, [sys.executable, "-m", "judge", *sys.argv[2:]])
