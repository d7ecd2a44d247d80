import difflib

matcher = difflib.SequenceMatcher(None, "kitten", "sitting")
assert matcher.get_matching_blocks() == [(1, 1, 3), (5, 5, 1), (6, 7, 0)]
assert matcher.ratio() == 8 / 13
assert difflib.get_close_matches("colour", ["cooler", "color", "hue"], 1) == ["color"]

old, new = ["one", "second line"], ["one", "second lime", "three"]
delta = list(difflib.ndiff(old, new))
assert delta[:3] == ["  one", "- second line", "?          ^\n"]
assert list(difflib.restore(delta, 2)) == new
unified = list(difflib.unified_diff(old, new, "a", "b", n=0, lineterm=""))
assert unified == ["--- a", "+++ b", "@@ -2 +2,2 @@", "-second line", "+second lime", "+three"]
assert list(difflib.diff_bytes(difflib.unified_diff, [b"\xff"], []))[-1] == b"-\xff"
