"""Top-level code as a quick script has it: globals, exceptions, formatting and the math module."""

import math

total, failures, report = 0.0, 0, []
for i in range(40000):
    text = str(i) if i % 10 else f"x{i}"
    try:
        value = int(text)
    except ValueError:
        failures += 1
        continue
    total += math.sqrt(value) * math.sin(value)
    if i % 4 == 1:
        report.append(f"{value:>8,} {total:10.2f} {'%5.1f%%' % (failures / i * 100)}")
print(round(total, 4), failures, len("\n".join(report)))
