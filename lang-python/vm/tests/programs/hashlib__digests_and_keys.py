import hashlib
import hmac

starts = {
    "blake2b": "ba80a53f981c4d0d",
    "blake2s": "508c5e8c327c14e2",
    "md5": "900150983cd24fb0",
    "sha1": "a9993e364706816a",
    "sha224": "23097d223405d822",
    "sha256": "ba7816bf8f01cfea",
    "sha384": "cb00753f45a35e8b",
    "sha3_224": "e642824c3f8cf24a",
    "sha3_256": "3a985da74fe225b2",
    "sha3_384": "ec01498288516fc9",
    "sha3_512": "b751850b1a57168a",
    "sha512": "ddaf35a193617aba",
    "shake_128": "5881092dd818bf5c",
    "shake_256": "483366601360a877",
}
assert set(starts) == hashlib.algorithms_guaranteed
for name, start in starts.items():
    begun = getattr(hashlib, name)(b"a")
    finished = begun.copy()
    finished.update(bytearray(b"bc"))
    length = [8] if name.startswith("shake") else []
    assert finished.hexdigest(*length)[:16] == start and begun.digest(*length) == hashlib.new(name, b"a").digest(
        *length
    )

assert hashlib.blake2s(b"a", digest_size=4, key=b"k", salt=b"s", person=b"p").hexdigest() == "f5a91368"
assert (
    hashlib.pbkdf2_hmac("sha1", b"p" * 70, b"salt", 3, 24).hex() == "e4f3c8a9f641915f37df89b7b5503b60a961826add957c19"
)
assert hmac.new(b"k" * 70, b"message", hashlib.md5).hexdigest() == "71b9bd396bc9547f89a3f19ce5e61668"
assert hmac.digest(b"k", b"message", "sha1").hex() == "2d795a5f313a0bb4e42011cbd2063b8a2610df75"
assert hmac.compare_digest("a", "a") and not hmac.compare_digest(b"a", b"ab")
