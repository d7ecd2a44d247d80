"""JSON out and in, and reshaping the records."""

import json


def main(rounds):
    orders = [
        {
            "id": i,
            "customer": f"c{i % 40}",
            "paid": i % 3 == 0,
            "lines": [{"sku": f"s{j}", "price": j * 1.25, "count": j} for j in range(i % 5)],
        }
        for i in range(500)
    ]
    checksum = 0
    for _ in range(rounds):
        totals = {}
        for order in json.loads(json.dumps(orders)):
            amount = sum(line["price"] * line["count"] for line in order["lines"])
            totals.setdefault(order["customer"], []).append(amount)
        checksum += len(json.dumps({name: max(amounts) for name, amounts in totals.items()}, sort_keys=True))
    return checksum


print(main(25))
