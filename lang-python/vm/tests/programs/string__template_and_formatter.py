import string

assert string.ascii_letters[25:27] == "zA" and len(string.printable) == 100
assert string.capwords(" two  WORDS ") == "Two Words"

bill = string.Template("$who owes $$${n}0")
assert bill.substitute({"who": "A", "n": 1}, n=5) == "A owes $50"
assert bill.safe_substitute(n=1) == "$who owes $10"
assert bill.get_identifiers() == ["who", "n"] and bill.is_valid()
try:
    string.Template("a\nb $ c").substitute()
except ValueError as error:
    assert str(error) == "Invalid placeholder in string: line 2, col 3"
else:
    raise AssertionError


class Percent(string.Template):
    delimiter = "%"


assert Percent("%a $a %%").substitute(a=1) == "1 $a %"


class Lenient(string.Formatter):
    def get_value(self, key, args, kwargs):
        return args[key] if isinstance(key, int) else kwargs.get(key, "?")


assert Lenient().format("{0[1]!r:>{w}} {absent}", "ab", w=4) == " 'b' ?"
assert list(string.Formatter().parse("a{{{b!r:3}")) == [("a{", None, None, None), ("", "b", "3", "r")]
