import keyword

assert len(keyword.kwlist) == 35
assert keyword.kwlist == sorted(keyword.kwlist)
assert [word for word in ("if", "match", "if import", "", "None") if keyword.iskeyword(word)] == ["if", "None"]
assert [word for word in ("if", "match", "_") if keyword.issoftkeyword(word)] == ["match", "_"]
