"""Digits of pi by a spigot, a long Fibonacci number, and modular powers."""


def pi_digits(count):
    q, r, t, k, digits = 1, 0, 1, 1, []
    while len(digits) < count:
        digit = (3 * q + r) // t
        if digit == (4 * q + r) // t:
            digits.append(digit)
            q, r = 10 * q, 10 * (r - digit * t)
        else:
            q, r, t, k = q * k, (2 * q + r) * (2 * k + 1), t * (2 * k + 1), k + 1
    return digits


a, b = 0, 1
for _ in range(20000):
    a, b = b, a + b
print(sum(pi_digits(1000)), a % 10**12, sum(pow(n, 2**127 - 2, 2**127 - 1) % 7 for n in range(2, 500)))
