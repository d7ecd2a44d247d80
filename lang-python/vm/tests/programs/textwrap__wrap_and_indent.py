import textwrap

assert textwrap.wrap("a well-known long--dash", 8) == ["a well-", "known", "long--", "dash"]
assert textwrap.wrap("abcdefgh ij", 3) == ["abc", "def", "gh", "ij"]
assert textwrap.wrap("abcdefgh ij", 3, break_long_words=False) == ["abcdefgh", "ij"]
assert textwrap.fill("one two three", 9, initial_indent="* ", subsequent_indent="  ") == "* one two\n  three"
assert textwrap.shorten("one  two three four", 14) == "one two [...]"
assert textwrap.wrap("aa bb cc dd ee", 5, max_lines=2, placeholder="~") == ["aa bb", "cc~"]
assert textwrap.dedent("    a\n  \n      b\n") == "a\n\n  b\n"
assert textwrap.indent("a\n\nb", "> ") == "> a\n\n> b"
