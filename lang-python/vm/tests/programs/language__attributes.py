def failure(action, *args):
    try:
        action(*args)
    except Exception as error:  # noqa: BLE001
        return f"{type(error).__name__}: {error}"


class Doubled:
    def __set_name__(self, owner, name):
        self.name = "_" + name

    def __get__(self, instance, owner=None):
        return self if instance is None else getattr(instance, self.name)

    def __set__(self, instance, value):
        setattr(instance, self.name, value * 2)


class Thing:
    size = Doubled()

    @property
    def fixed(self):
        """Never changes."""
        return self.unknown

    @classmethod
    def kind(cls):
        return cls

    @staticmethod
    def plain(value):
        return value

    def __getattr__(self, name):
        return name.upper()


thing = Thing()
thing.size = 2
thing.__dict__["size"] = 9
assert (thing.size, thing.fixed, thing.kind(), thing.plain(1)) == (4, "UNKNOWN", Thing, 1)
assert vars(thing) == thing.__getstate__() == {"_size": 4, "size": 9} and Thing.fixed.__doc__ == "Never changes."
assert thing.kind == Thing.kind and Thing.__dict__["kind"].__qualname__ == "Thing.kind"
assert failure(setattr, thing, "fixed", 1) == "AttributeError: property 'fixed' of 'Thing' object has no setter"
assert failure(delattr, thing, "size") == "AttributeError: __delete__"
assert failure(setattr, int, "a", 1) == "TypeError: cannot set 'a' attribute of immutable type 'int'"
assert [name for name in dir(thing) if not name.startswith("_")] == ["fixed", "kind", "plain", "size"]


class Slotted:
    __slots__ = ("x",)


slotted = Slotted()
assert failure(getattr, slotted, "x") == "AttributeError: 'Slotted' object has no attribute 'x'"
assert failure(setattr, slotted, "y", 1) == "AttributeError: 'Slotted' object has no attribute 'y'"


class Open(Slotted):
    pass


opened = Open()
opened.x, opened.y = 1, 2
assert opened.__dict__ == {"y": 2} and opened.x == 1
opened.__dict__ = {"z": 3}
opened.x += 1
assert (opened.__dict__, opened.x) == ({"z": 3}, 2)
del opened.x
assert not hasattr(opened, "x")


def function(a, /, b: int = 1, *rest, c, d=2):
    """Its text."""


assert (function.__defaults__, function.__kwdefaults__, function.__annotations__) == ((1,), {"d": 2}, {"b": int})
assert failure(function, 1) == "TypeError: function() missing 1 required keyword-only argument: 'c'"
assert "positional-only arguments passed as keyword arguments: 'a'" in failure(lambda: function(a=1, c=1))
