"""Gives compiled code the line numbers of the source, so that warnings and a program's own tracebacks show those.

The guarded code ends each line with the number of the line that it was made from.
"""

from types import CodeType

COMMENT = "  # line "
# An entry of CPython's table that has a line and no columns, and covers up to eight instructions.
LINE_ONLY, LONGEST_ENTRY = 0x80 | 13 << 3, 8

# By its id: a renumbered code object, and the one with the places in the guarded code.
originals: dict[int, tuple[CodeType, CodeType]] = {}


def renumber(code: CodeType, text: str) -> CodeType:
    numbers = [1]
    for line in text.split("\n"):
        _, comment, number = line.rpartition(COMMENT)
        numbers.append(int(number) if comment else numbers[-1])
    originals.clear()
    return renumbered(code, numbers)


def renumbered(code: CodeType, numbers: list[int]) -> CodeType:
    table, first = bytearray(), numbers[code.co_firstlineno]
    previous = first
    for start, end, line in code.co_lines():
        number = numbers[line] if line else previous
        for at in range(start // 2, end // 2, LONGEST_ENTRY):
            table.append(LINE_ONLY | min(end // 2 - at, LONGEST_ENTRY) - 1)
            # The change of line: its sign in the lowest bit, and six bits to a byte.
            change, previous = abs(number - previous) << 1 | (number < previous), number
            while change >= 64:
                table.append(64 | change & 63)
                change >>= 6
            table.append(change)
    constants = tuple(renumbered(it, numbers) if type(it) is CodeType else it for it in code.co_consts)
    result = code.replace(co_linetable=bytes(table), co_firstlineno=first, co_consts=constants)
    originals[id(result)] = result, code
    return result
