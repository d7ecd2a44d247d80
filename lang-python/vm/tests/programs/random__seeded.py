import random
import secrets
import uuid


def raises(kind, message, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        assert str(error) == message, str(error)
    else:
        raise AssertionError(message)


random.seed(42)
assert (random.random(), random.randint(1, 100), random.getrandbits(70)) == (
    0.6394267984578837,
    4,
    281774556622676705531,
)
items = list(range(6))
random.shuffle(items)
assert (items, random.sample(range(1000), 3), random.choices("abc", [1, 5, 2], k=3)) == (
    [4, 3, 2, 0, 5, 1],
    [604, 432, 32],
    ["a", "b", "b"],
)
assert (random.Random("word").randrange(10**20), round(random.Random(2**70).gauss(), 9)) == (
    65347904144557744692,
    0.111778664,
)
state = random.getstate()
first = random.uniform(1, 2)
random.setstate(state)
assert random.uniform(1, 2) == first
raises(ValueError, "empty range in randrange(2, 2)", random.randint, 2, 1)
raises(IndexError, "Cannot choose from an empty sequence", random.choice, [])

assert len(secrets.token_hex(5)) == 10 and len(secrets.token_urlsafe()) == 43 and 0 <= secrets.randbelow(3) < 3
assert uuid.uuid4().is_safe is uuid.SafeUUID.unknown
assert uuid.uuid4().version == 4 and uuid.uuid4() != uuid.uuid4()
assert str(uuid.uuid5(uuid.NAMESPACE_DNS, "example.org")) == "aad03681-8b63-5304-89e0-8ca8f49461b5"
identifier = uuid.UUID("{12345678-1234-4678-9234-56781234ABCD}")
assert uuid.UUID(bytes_le=identifier.bytes_le) == uuid.UUID(fields=identifier.fields) == identifier
raises(ValueError, "badly formed hexadecimal UUID string", uuid.UUID, "1234")
