import sys

low, high = 1, int(sys.stdin.readline())
while True:
    guess = (low + high) // 2
    print(guess)
    reply = sys.stdin.readline().strip()
    if reply == "correct":
        break
    if reply == "higher":
        low = guess + 1
    else:
        high = guess - 1
