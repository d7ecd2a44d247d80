"""Dynamic programming: edit distance, a knapsack and a sieve."""


def distance(a, b):
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            if i == 0 or j == 0:
                table[i][j] = i + j
            elif a[i - 1] == b[j - 1]:
                table[i][j] = table[i - 1][j - 1]
            else:
                table[i][j] = 1 + min(table[i - 1][j], table[i][j - 1], table[i - 1][j - 1])
    return table[-1][-1]


def knapsack(items, room):
    best = [0] * (room + 1)
    for weight, worth in items:
        for left in range(room, weight - 1, -1):
            best[left] = max(best[left], best[left - weight] + worth)
    return best[room]


def primes(limit):
    is_prime = [True] * limit
    for n in range(2, int(limit**0.5) + 1):
        if is_prime[n]:
            for multiple in range(n * n, limit, n):
                is_prime[multiple] = False
    return sum(is_prime) - 2


print(distance("kitten on a mat " * 20, "sitting in a hat " * 20))
print(knapsack([(3 + i % 17, 5 + i * i % 31) for i in range(100)], 1000), primes(200_000))
