"""Escaping text for HTML, and resolving character references as a browser does."""

__all__ = ["escape", "unescape"]

_LONGEST_NAME = 32


def escape(s: str, quote: bool = True) -> str:
    s = s.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return s.replace('"', "&quot;").replace("'", "&#x27;") if quote else s


def unescape(s: str) -> str:
    if "&" not in s:
        return s
    first, *rest = s.split("&")
    return first + "".join([_numeric(part) if part.startswith("#") else _named(part) for part in rest])


def _named(text: str) -> str:
    """Resolves the name with which `text`, the part after an ampersand, starts."""
    from _html import entity

    end = text.find(";", 0, _LONGEST_NAME + 1) + 1
    # The few names that need no semicolon have two to six letters.
    for length in (end, 6, 5, 4, 3, 2):
        if character := entity(text[:length]):
            return character + text[length:]
    return "&" + text


def _numeric(text: str) -> str:
    hexadecimal = text.startswith(("#x", "#X"))
    start = 2 if hexadecimal else 1
    rest = text[start:].lstrip("0123456789abcdefABCDEF" if hexadecimal else "0123456789")
    digits = text[start : len(text) - len(rest)]
    if not digits:
        return "&" + text
    return _character(int(digits, 16 if hexadecimal else 10)) + rest.removeprefix(";")


def _character(code: int) -> str:
    if code == 0 or code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        return "\ufffd"
    if 0x80 <= code <= 0x9F:
        return bytes([code]).decode("cp1252", "ignore") or chr(code)
    control = code == 0x7F or code < 0x20 and chr(code) not in "\t\n\f\r"
    noncharacter = 0xFDD0 <= code <= 0xFDEF or code & 0xFFFE == 0xFFFE
    return "" if control or noncharacter else chr(code)
