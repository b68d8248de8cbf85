"""A submission can write anything on the driver's channels."""

import json
import random

from judge.execution import reply


def test_no_bytes_on_the_result_channel_raise():
    rng = random.Random(3)
    pieces = [b"{", b"}", b"[" * 3000, b"]", b",", b":", b"\n", b"\xff", b"1e999", b"9" * 300_000, b"null", b"-1"]
    pieces += [json.dumps(word).encode() for word in ("value", "ns", "clock", "aside", "fault", "foreign", "time")]
    valid = b'token{"value":[1],"ns":1,"clock":1,"aside":1}\ntoken{"fault":"error","summary":"s","trace":"t"}\n'
    for _ in range(3000):
        start = rng.randrange(len(valid))
        data = valid[:start] + b"".join(rng.choices(pieces, k=rng.randrange(4))) + valid[start + rng.randrange(9) :]
        said = reply.parse(data, b"token")
        assert said.fault is None or said.fault.cause != "time"  # A submission cannot speak for the limits.
        assert all(type(call.nanoseconds) is int for call in said.calls)


def test_a_forged_reply_cannot_pass_or_hide_its_time(workspace):
    workspace.problem(spec="function: {}\nlimits: {time: 0.2s}\n", cases=[([1], 2)])
    workspace.write("double/junk.py", "import os\ndef solution(n):\n    os.write(6, b'\\xff{\\n')\n    return 2")
    forger = """
        import os, time
        while time.process_time() < 1: pass
        os.write(6, b'{"value":2,"ns":1,"clock":1,"aside":99000000000}\\n')
        os._exit(0)
    """
    workspace.write("double/forger.py", forger)
    assert workspace.verdicts("double") == {"double/forger.py": "TLE", "double/junk.py": "RE"}
