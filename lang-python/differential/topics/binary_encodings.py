"""`base64` and `binascii`: round trips, and decoding damaged text."""

from random import Random

from topics._draw import keywords, literal

PRELUDE = "import base64, binascii"


def case(rng: Random) -> str:
    data = "b" + literal(rng, ["a", "\0", "\xff", "\xfb", "\0\0\0\0", "    ", "\n"], 9)
    damaged = rng.choice(["", "b"]) + literal(rng, ["A", "QQ", "MFRA", "7", "z", "=", "==", "+", "-", "\n", "0", "~"])
    name = rng.choice(["b64", "urlsafe_b64", "b32", "b32hex", "b16", "b85", "a85"])
    ascii85 = keywords(rng, {"foldspaces": [True], "wrapcol": [1, 7], "pad": [True], "adobe": [True]})
    return rng.choice(
        [
            f"text = base64.{name}encode({data})\ntext, base64.{name}decode(text)",
            f"base64.{name}decode({damaged})",
            f"base64.b64decode({damaged}, validate=True)",
            f"base64.a85encode({data}{ascii85}), base64.encodebytes({data} * 9)",
            f"binascii.unhexlify({damaged})",
            f"binascii.hexlify({data}, '-', {rng.randint(-3, 3)}), binascii.crc32({data}, 7), binascii.crc_hqx({data}, 7)",
        ]
    )
