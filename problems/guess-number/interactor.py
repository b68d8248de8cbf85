def interact(input, expected, program):
    """The input is n and the range that the number lies in. Within that range, it evades the guesses."""
    n, low, high = map(int, input.split())
    program.send(n)
    for _ in range(n.bit_length()):
        guess = program.read_int(1, n)
        if low == guess == high:
            program.send("correct")
            return True
        if guess - low < high - guess:
            low = max(low, guess + 1)
            program.send("higher")
        else:
            high = min(high, guess - 1)
            program.send("lower")
    return f"not found in {n.bit_length()} guesses; the number was {low}"
