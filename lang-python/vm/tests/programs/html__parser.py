from html.parser import HTMLParser


class Recorder(HTMLParser):
    def __init__(self, **options):
        super().__init__(**options)
        self.events = []

    def handle_starttag(self, tag, attrs):
        self.events.append((tag, attrs, self.getpos()))

    def handle_endtag(self, tag):
        self.events.append("/" + tag)

    def handle_data(self, data):
        self.events.append(data)

    handle_comment = handle_decl = handle_entityref = handle_charref = handle_data


page = Recorder()
page.feed("<!DOCTYPE html>\n<A HREF='a>b&amp;' x=1/ on>1 < 2 &l")
page.feed("t;</a ><br/><!-- c --><script>a<b>&lt;</scr")
page.feed("ipt>end")
page.close()
assert page.events == [
    *("DOCTYPE html", "\n", ("a", [("href", "a>b&"), ("x", "1/"), ("on", None)], (2, 0)), "1 ", "<", " 2 <", "/a"),
    *(("br", [], (2, 42)), "/br", " c ", ("script", [], (2, 57)), "a<b>&lt;", "/script", "end"),
], page.events

page = Recorder(convert_charrefs=False)
page.feed("a &amp; b&#x41;& c")
assert page.events == ["a ", "amp", " b", "x41", "&", " c"]
