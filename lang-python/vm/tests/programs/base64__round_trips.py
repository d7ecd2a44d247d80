import base64
import binascii

raw = b"hi?>\xff\xfe!"
assert base64.b64encode(raw) == b"aGk/Pv/+IQ==" and base64.urlsafe_b64encode(raw) == b"aGk_Pv_-IQ=="
assert base64.b32encode(raw) == b"NBUT6PX77YQQ===="
assert base64.b32decode("nbut6px77yqq====", casefold=True) == raw
assert base64.b16decode(base64.b16encode(raw)) == base64.b85decode(base64.b85encode(raw)) == raw
assert base64.a85decode(base64.a85encode(bytes(4) + raw, adobe=True), adobe=True) == bytes(4) + raw
assert base64.b64decode("aG\nk=") == b"hi"
assert binascii.crc32(b"123456789") == 0xCBF43926
for text, strict, message in (("aGk", False, "Incorrect padding"), ("aG\nk=", True, "Only base64 data is allowed")):
    try:
        base64.b64decode(text, validate=strict)
    except binascii.Error as error:
        assert str(error) == message
    else:
        raise AssertionError
