"""Seeded Java programs that try to make a checker resolve a name otherwise than javac does.

Nothing here knows what a program means, or whether it compiles: javac says that. The programs are never run.
"""

from __future__ import annotations

import re
from random import Random

# `Decoy` has harmless members with the names of refused ones.
FRAME = """package probe;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;
%(imports)s
class Decoy implements AutoCloseable {
    static Decoy System, java;
    Decoy lang, value;
    static Decoy getProperty(String name) { return null; }
    static Decoy getInteger(String name) { return null; }
    Decoy parallelStream() { return this; }
    public void close() {}
}
class Box<T> { T value; T get() { return value; } class Inner { T get() { return value; } List<T> all() { return null; } } }
record Pair<A, B>(A first, B second) {}
%(types)s
public class Main {
    static <T> T id(T value) { return value; }
    static <T> T with(T value, Consumer<T> use) { return value; }
    static <T> T made(Consumer<T> use) { return null; }
    static <T> T first(List<? extends T> values) { return null; }
    static <T, U extends T> T widen(U value) { return value; }
    static <T extends Comparable<T>> T least(T value) { return value; }
    static Decoy pick(String text) { return null; }
    static Decoy pick(int number) { return null; }
    static Integer pick(Object... anything) { return 1; }
    static Integer choose(String text) { return 1; }
    static Decoy choose(Object anything) { return null; }
    static List<String> texts(List<String> texts) { return texts; }
    %(members)s
    static void run(Object o, boolean flag, int n) throws Exception {
        %(body)s
    }
}
"""

# In these, `@` is the code inside, and `#` a number that keeps names apart.
SCOPES = """
{ Decoy System = null; } @
{ Decoy System = null; @ }
Object before# = (Runnable) () -> { @ }; Decoy System = null;
for (Decoy System = null; flag; ) {} @
for (Decoy System : new Decoy[0]) { @ }
try (Decoy System = null) { @ }
try (Decoy System = null) {} finally { @ }
try (Decoy System = null) {} catch (Error e#) { @ }
if (o instanceof Decoy System) { @ }
if (o instanceof Decoy System) {} else { @ }
if (o instanceof Decoy System || flag) { @ }
if (!(o instanceof Decoy System) || flag) {} else { @ }
if (!(o instanceof Decoy System) && flag) {} else { @ }
if (!(o instanceof Decoy System)) EXIT @
if (o instanceof Decoy System) {} else EXIT @
if (flag) EXIT else if (!(o instanceof Decoy System)) EXIT @
if (o instanceof Decoy System) {} else if (flag) EXIT else EXIT @
if (flag) if (!(o instanceof Decoy System)) EXIT @
out#: if (!(o instanceof Decoy System)) break out#; @
while (!(o instanceof Decoy System)) EXIT @
while (!(o instanceof Decoy System)) { if (flag) break; } @
do { @ } while (o instanceof Decoy System);
if (flag ? o instanceof Decoy System : false) { @ }
if ((boolean) (o instanceof Decoy System)) { @ }
if (o instanceof Decoy System == true) { @ }
if (o instanceof Pair(Decoy System, var rest#)) { @ }
switch (n) { case 1: Decoy System; default: System = null; @ }
switch (n) { case 1: if (!(o instanceof Decoy System)) break; default: @ }
switch (n) { case 1: class System extends Decoy {} default: @ }
switch (o) { case Decoy System: break; default: @ }
switch (o) { case Object x# when x# instanceof Decoy System -> { @ } default -> {} }
Consumer<Decoy> use# = System -> {}; @
{ class System extends Decoy {} } @
{ class System extends Decoy {} @ }
new Decoy() { { @ } };
new Base() { { @ } };
class Local# extends Base { void go() { @ } }
class Local# extends Middle { void go() { @ } }
class Local# extends Middle implements Marked { void go() { @ } }
class Local#<System extends Decoy> extends Base { void go() { @ } }
class Local# { <System extends Decoy> void other() {} void go() { @ } }
new ArrayList<String>() { void go() { @ } };
""".strip().split("\n")
EXITS = """
{}
throw new Error();
{ if (flag) throw new Error(); }
{ if (flag) throw new Error(); else throw new Error(); }
{ while (true) { if (flag) throw new Error(); } }
{ try { throw new Error(); } catch (Error e) {} }
{ try {} finally { throw new Error(); } }
{ inner: { break inner; } }
{ switch (n) { default: break; } }
""".strip().split("\n")
HIDDEN = [
    "",
    "",
    "MOD Decoy System;",
    "MOD class System extends Decoy {}",
    "MOD Decoy getProperty(String s) { return null; }",
    "MOD void getProperty() {}",
]
IMPORTS = ["", "", "import static probe.Base.*;", "import probe.Base.*;", "import static probe.Decoy.*;"]
USES = ['System.getProperty("a");', 'System.getProperty("a");', 'getProperty("a");', "Object all# = parallelStream();"]

# In these, `@` is a value and `$` its type.
VALUES = [
    ("Integer", "Integer.valueOf(1)"),
    ("Decoy", "new Decoy()"),
    ("String", '"a"'),
    ("List<String>", 'List.of("a")'),
]
PASSES = """
id(@)
Main.<$>id(@)
Main.<Object>id(@)
(flag ? @ : null)
(switch (n) { default -> @; })
(($) (Object) @)
List.of(@).get(0)
new ArrayList<>(List.of(@)).iterator().next()
Optional.of(@).map(x# -> x#).get()
Optional.of(1).map(x# -> @).orElseThrow()
Optional.of(1).flatMap(x# -> { return Optional.of(@); }).get()
Stream.of(@).map(Main::id).toList().getFirst()
Stream.of(@).collect(Collectors.toList()).get(0)
Stream.of(@).collect(Collectors.groupingBy(x# -> x#)).keySet().iterator().next()
Stream.of(@).reduce(null, (x#, y#) -> y#)
Map.of(1, @).entrySet().iterator().next().getValue()
new Pair<>(1, @).second()
first(List.of(@))
widen(@)
least(@)
@.getClass().cast(o)
Optional.of(@).map(Objects::requireNonNull).get()
Collections.unmodifiableList(new ArrayList<>(Arrays.asList(@, null))).get(0)
with(@, (Object x#) -> {})
pick(@)
((List<? extends $>) List.of(@)).get(0)
((List<? super $>) List.of(@)).get(0)
((List) List.of(@)).get(0)
texts((List) List.of(@)).get(0)
new Box<$>().value
new Box<$>().new Inner().get()
new Box().new Inner().all().get(0)
((Supplier<$>) () -> @).get()
(new $[] { @ }).clone()[0]
new Object() { $ get() { return @; } }.get()
""".strip().split("\n")
SINKS = """
@.MEMBER;
var v# = @; v#.MEMBER;
List.of(@).forEach(v# -> v#.MEMBER);
with(@, v# -> v#.MEMBER);
Object r# = with(@, v# -> v#.MEMBER);
$ r# = made(v# -> v#.MEMBER);
for (var v# : List.of(@)) v#.MEMBER;
if (new Pair<>(@, 1) instanceof Pair(var v#, var w#)) v#.MEMBER;
Stream.of(@).sorted(Comparator.comparing(v# -> "" + v#.MEMBER));
Comparator<$> c# = Comparator.comparing(v# -> "" + v#.MEMBER);
Function<String, Object> f# = @::getInteger;
""".strip().split("\n")
MEMBERS = {
    "Integer": ['getInteger("a")', "intValue()"],
    "Decoy": ['getInteger("a")', "parallelStream()"],
    "String": ["repeat(2)", "length()"],
    "List<String>": ["parallelStream()", "size()"],
}

# Text that may or may not end a comment or a literal, or be dropped from a name.
NOISE = [
    "\\",
    "\\\\",
    "\\u005c",
    "\\u000a",
    "\\uu000d",
    "\r",
    "\\u0022",
    '"',
    "*/",
    "\\u002a/",
    "\u2028",
    "\x0c",
    "\x85",
]
HIDEOUTS = ["// ~ @ // ~\n", "/* ~ @ /* */", 'o = "~; @ o = ~";', 'o = """\n~""; @ o = """\n~""";', "o = '~'; @ //';\n"]
IN_NAMES = ["\u200d", "\u00ad", "\\u0000", "\x1b", "\x1a", "\ufeff", "\U000e0001", "\\u200b"]


def program(rng: Random) -> str:
    parts = {"imports": "", "types": "", "members": "", "body": ""}
    parts.update(rng.choice([scopes, scopes, inference, inference, inference, lexis])(rng))
    return FRAME % parts


def fill(rng: Random, template: str, inside: str) -> str:
    return template.replace("#", str(rng.randrange(10**6))).replace("@", inside)


def scopes(rng: Random) -> dict[str, str]:
    body = fill(rng, rng.choice(USES), "")
    for _ in range(rng.choice([1, 1, 2])):
        body = fill(rng, re.sub("EXIT", lambda _: rng.choice(EXITS), rng.choice(SCOPES)), body)

    def hidden() -> str:
        return rng.choice(HIDDEN).replace("MOD", rng.choice(["", "private", "protected"]) + rng.choice(["", " static"]))

    marked = rng.choice(["", "Decoy System = null;", "static Decoy getProperty(String s) { return null; }"])
    return {
        "imports": rng.choice(IMPORTS) + " import static java.lang.System." + rng.choice(["*;", "getProperty;"]),
        "types": f"class Base {{ {hidden()} }} class Middle extends Base {{ {hidden()} }} interface Marked {{ {marked} }}",
        "members": "static Object parallelStream() { return null; }",
        "body": body,
    }


def inference(rng: Random) -> dict[str, str]:
    kind, value = rng.choice(VALUES)
    for _ in range(rng.randrange(4)):
        value = fill(rng, rng.choice(PASSES).replace("$", kind), value)
    if rng.random() < 0.25:
        kind, value = "Integer", f"{rng.choice(['pick', 'choose'])}({value})"
    return {"body": fill(rng, rng.choice(SINKS).replace("$", kind).replace("MEMBER", rng.choice(MEMBERS[kind])), value)}


def lexis(rng: Random) -> dict[str, str]:
    use = 'System.getProperty("a");'
    at = rng.randrange(1, len(use))
    use = use[:at] + rng.choice([use[at], f"\\u{ord(use[at]):04x}", rng.choice(IN_NAMES) + use[at]]) + use[at + 1 :]
    hideout = re.sub("~", lambda _: "".join(rng.choices(NOISE, k=rng.randrange(3))), rng.choice([*HIDEOUTS, "@"]))
    return {"body": hideout.replace("@", use)}
