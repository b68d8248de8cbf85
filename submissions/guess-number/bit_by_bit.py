n = int(input())
below = 0  # The number is known to be higher than this.
for bit in reversed(range(n.bit_length())):
    guess = below + (1 << bit)
    if guess > n:
        continue
    print(guess, flush=True)
    reply = input()
    if reply == "correct":
        break
    if reply == "higher":
        below = guess
