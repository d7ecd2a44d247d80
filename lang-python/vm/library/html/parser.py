"""A forgiving HTML tokenizer that calls a method for each tag, text and comment. It may be fed in pieces."""

from __future__ import annotations

import re
from html import unescape

__all__ = ["HTMLParser"]

_ATTRIBUTE = r"""([^\s/>][^\s/>=]*)(?:\s*=\s*("[^"]*"|'[^']*'|(?!["'])[^\s>]*))?"""
_START_TAG = r"""<([a-zA-Z][^\s/>]*+)((?:=\s*"[^"]*+"|=\s*'[^']*+'|(?!=\s*["'])[^>])*+)>"""
_REFERENCE = r"&(?:#([0-9]+|[xX][0-9a-fA-F]+)|([a-zA-Z][-.a-zA-Z0-9]*));?"


class HTMLParser:
    CDATA_CONTENT_ELEMENTS = ("script", "style")

    def __init__(self, *, convert_charrefs: bool = True) -> None:
        self.convert_charrefs = convert_charrefs
        self.reset()

    def reset(self) -> None:
        self.rawdata, self.lasttag = "", "???"
        self.lineno, self.offset = 1, 0
        self.cdata_elem: str | None = None
        self.__start_tag: str | None = None

    def feed(self, data: str) -> None:
        self.rawdata += data
        self.__consume(final=False)

    def close(self) -> None:
        self.__consume(final=True)

    def getpos(self) -> tuple[int, int]:
        return self.lineno, self.offset

    def get_starttag_text(self) -> str | None:
        return self.__start_tag

    def __consume(self, final: bool) -> None:
        """Each reader reports one token and returns its length: zero if more input is needed to tell."""
        text, at = self.rawdata, 0
        while at < len(text):
            if self.cdata_elem and (length := self.__raw_text(text, at)) is not None:
                pass
            elif text[at] != "<":
                length = self.__text(text, at, final)
            elif not (length := self.__markup(text, at)) and final:
                length = len(text) - at
                self.handle_data(unescape(text[at:]) if self.convert_charrefs else text[at:])
            if not length:
                break
            before, newline, last = text[at : at + length].rpartition("\n")
            self.lineno += before.count("\n") + len(newline)
            self.offset = len(last) + (0 if newline else self.offset)
            at += length
        self.rawdata = text[at:]

    def __raw_text(self, text: str, at: int) -> int | None:
        """The content of a script or style; None when the end tag comes next."""
        closing = re.compile(rf"(?i)</\s*{self.cdata_elem}\s*>").search(text, at)
        if not closing:
            return 0
        if closing.start() == at:
            self.cdata_elem = None
            return None
        self.handle_data(text[at : closing.start()])
        return closing.start() - at

    def __text(self, text: str, at: int, final: bool) -> int:
        end = text.find("<", at)
        if end < 0:
            end = len(text)
            if not final and re.search(r"&[^\s;]*\Z", text[max(at, end - 34) :]):
                return 0
        if self.convert_charrefs:
            self.handle_data(unescape(text[at:end]))
        elif reference := re.compile(_REFERENCE).match(text, at, end):
            (self.handle_charref if reference[1] else self.handle_entityref)(reference[1] or reference[2])
            end = reference.end()
        else:
            ampersand = text.find("&", at, end)
            end = end if ampersand < 0 else max(ampersand, at + 1)
            self.handle_data(text[at:end])
        return end - at

    def __markup(self, text: str, at: int) -> int:
        following = text[at + 1 : at + 2]
        if following.isascii() and following.isalpha():
            tag = re.compile(_START_TAG).match(text, at)
            return self.__open(tag) if tag else 0
        for opening, closing, report in (
            ("</", ">", self.__shut),
            ("<!--", "-->", self.handle_comment),
            ("<![CDATA[", "]]>", lambda content: self.unknown_decl("CDATA[" + content)),
            ("<!", ">", self.__declare),
            ("<?", ">", self.handle_pi),
        ):
            if text.startswith(opening, at):
                end = text.find(closing, at + len(opening))
                if end < 0:
                    return 0
                report(text[at + len(opening) : end])
                return end + len(closing) - at
        if following:
            self.handle_data("<")
        return len(following)

    def __open(self, tag: re.Match[str]) -> int:
        name, attributes, rest = tag[1].lower(), [], tag[2]
        for attribute in re.finditer(_ATTRIBUTE, tag[2]):
            value, rest = attribute[2], tag[2][attribute.end() :]
            value = value and unescape(value[1:-1] if value[0] in "\"'" else value)
            attributes.append((attribute[1].lower(), value))
        self.lasttag, self.__start_tag = name, tag[0]
        if rest.endswith("/"):
            self.handle_startendtag(name, attributes)
        else:
            self.handle_starttag(name, attributes)
            self.cdata_elem = name if name in self.CDATA_CONTENT_ELEMENTS else None
        return len(tag[0])

    def __shut(self, content: str) -> None:
        if name := re.match(r"\s*([a-zA-Z][^\s/]*)", content):
            self.handle_endtag(name[1].lower())
        elif content:
            self.handle_comment(content)

    def __declare(self, content: str) -> None:
        (self.handle_decl if content[:7].lower() == "doctype" else self.handle_comment)(content)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self.handle_endtag(tag)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """For a subclass, as are the methods below."""

    def handle_endtag(self, tag: str) -> None: ...

    def handle_data(self, data: str) -> None: ...

    def handle_charref(self, name: str) -> None: ...

    def handle_entityref(self, name: str) -> None: ...

    def handle_comment(self, data: str) -> None: ...

    def handle_decl(self, decl: str) -> None: ...

    def handle_pi(self, data: str) -> None: ...

    def unknown_decl(self, data: str) -> None: ...
