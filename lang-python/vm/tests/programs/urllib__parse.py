from urllib import parse

url = parse.urlparse("https://ann:pw@Shop.example:8080/a/b;p?q=1#top")
assert url[2:] == ("/a/b", "p", "q=1", "top")
assert (url.username, url.password, url.hostname, url.port) == ("ann", "pw", "shop.example", 8080)
assert url._replace(query="", netloc="h").geturl() == "https://h/a/b;p#top"
assert repr(parse.urlsplit(b"/x")) == "SplitResultBytes(scheme=b'', netloc=b'', path=b'/x', query=b'', fragment=b'')"
assert parse.urljoin("https://h/a/b/c", "../d?x=1") == "https://h/a/d?x=1"
assert parse.quote("é /") == "%C3%A9%20/" and parse.unquote("%C3%A9é%zz") == "éé%zz"
assert parse.urlencode({"a b": [1, "&"]}, doseq=True) == "a+b=1&a+b=%26"
assert parse.parse_qs("a=1&a=%20&b=") == {"a": ["1", " "]}
