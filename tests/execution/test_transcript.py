from judge.execution.transcript import JUDGE, PROGRAM, Transcript


def text_of(*turns):
    transcript = Transcript()
    for speaker, said in turns:
        transcript.add(speaker, said)
    return transcript.text()


def test_a_line_may_come_in_pieces_or_lack_its_end():
    turns = [(JUDGE, b"1"), (JUDGE, b"2\n3"), (PROGRAM, b""), (PROGRAM, b"\n\xff\n")]
    assert text_of(*turns) == "  judge: 12\n  judge: 3\nprogram: \nprogram: \ufffd"


def test_a_long_dialogue_keeps_both_ends_however_it_is_cut():
    said = b"".join(b"%d\n" % number for number in range(1000))
    whole = text_of((JUDGE, said))
    assert whole == text_of(*((JUDGE, bytes([byte])) for byte in said))
    lines = whole.split("\n")
    assert (lines[0], lines[6], lines[-1], len(lines)) == ("  judge: 0", "... (980 more lines)", "  judge: 999", 21)


def test_an_endless_line_is_cut():
    assert text_of(*[(PROGRAM, b"x" * 1000)] * 1000) == f"program: {'x' * 150}..."
