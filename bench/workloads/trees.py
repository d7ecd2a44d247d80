"""A search tree and a trie: many small objects, and recursive generators."""


class Node:
    def __init__(self, key):
        self.key, self.left, self.right = key, None, None


def insert(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
    else:
        node.right = insert(node.right, key)
    return node


def walk(node):
    if node:
        yield from walk(node.left)
        yield node.key
        yield from walk(node.right)


def main(count):
    root, trie = None, {}
    for i in range(count):
        root = insert(root, i * 7919 % 100003)
        level = trie
        for digit in str(i * 31):
            level = level.setdefault(digit, {})
    return sum(i * key for i, key in enumerate(walk(root))), len(trie)


print(main(15000))
