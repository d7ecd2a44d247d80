"""A tokenizer over characters, and a recursive-descent evaluator."""


def tokenize(text):
    tokens, i = [], 0
    while i < len(text):
        character = text[i]
        if character.isspace():
            i += 1
        elif character.isdigit():
            number = ""
            while i < len(text) and text[i].isdigit():
                number += text[i]
                i += 1
            tokens.append(("number", int(number)))
        else:
            tokens.append(("symbol", character))
            i += 1
    return tokens


class Parser:
    def __init__(self, tokens):
        self.tokens, self.at = tokens, 0

    def take(self, symbols):
        if self.at < len(self.tokens):
            kind, value = self.tokens[self.at]
            if kind == "symbol" and value in symbols:
                self.at += 1
                return value
        return None

    def atom(self):
        if self.take("("):
            value = self.sum()
            self.take(")")
            return value
        self.at += 1
        return self.tokens[self.at - 1][1]

    def product(self):
        value = self.atom()
        while symbol := self.take("*%"):
            value = value * self.atom() if symbol == "*" else value % self.atom()
        return value

    def sum(self):
        value = self.product()
        while symbol := self.take("+-"):
            value += self.product() if symbol == "+" else -self.product()
        return value


print(sum(Parser(tokenize(f"({i} + 17) * (3 - {i % 9}) % 1009 + 250 * ({i} - 4)")).sum() for i in range(4000)))
