import html

assert html.escape("<a href='x'>&") == "&lt;a href=&#x27;x&#x27;&gt;&amp;"
assert html.escape('"', quote=False) == '"'
assert html.unescape("&eacute;&notit; &copy1 &zzz; &amp;lt;") == "é¬it; ©1 &zzz; &lt;"
assert html.unescape("&#65;&#x1F600&#128;&#0;&#1;&#;") == "A😀€\ufffd&#;"
