"""Regular expressions over log lines."""

import re
from collections import Counter


def main(count):
    lines = [
        f"2024-03-{1 + i % 28:02d} {('INFO', 'WARN', 'ERROR')[i % 3]} user{i % 97}@mail.test took {i % 450}ms"
        for i in range(count)
    ]
    pattern = re.compile(r"(\d{4})-(\d\d)-(\d\d) (?P<level>\w+) (\S+)@(\S+) took (\d+)ms")
    levels, total = Counter(), 0
    for line in lines:
        if match := pattern.match(line):
            levels[match["level"]] += 1
            total += int(match.group(7))
        total += len(re.sub(r"\d+", "#", line))
    return levels.most_common(), total, len(re.findall(r"user\d*7@", "\n".join(lines)))


print(main(12000))
