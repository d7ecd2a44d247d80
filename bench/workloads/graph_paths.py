"""Dijkstra with heapq, and breadth-first search with a deque, on a grid."""

import heapq
from collections import defaultdict, deque


def main(size):
    graph = defaultdict(list)
    for y in range(size):
        for x in range(size):
            for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
                if 0 <= x + dx < size and 0 <= y + dy < size:
                    graph[x, y].append(((x + dx, y + dy), 1 + (x * 7 + y * 13 + dx) % 9))
    best, heap = {(0, 0): 0}, [(0, (0, 0))]
    while heap:
        cost, node = heapq.heappop(heap)
        if cost > best[node]:
            continue
        for other, weight in graph[node]:
            if cost + weight < best.get(other, 10**9):
                best[other] = cost + weight
                heapq.heappush(heap, (cost + weight, other))
    seen, queue, deepest = {(0, 0)}, deque([((0, 0), 0)]), 0
    while queue:
        node, depth = queue.popleft()
        deepest = max(deepest, depth)
        for other, _ in graph[node]:
            if other not in seen:
                seen.add(other)
                queue.append((other, depth + 1))
    return best[size - 1, size - 1], deepest


print(main(120))
