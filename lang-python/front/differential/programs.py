"""Seeded random programs: small ones from the whole grammar, and damaged copies of them."""

import re
from random import Random

# Each rule lists its forms, the plainest first; `«name»` stands for another rule, and `⟦...⟧` for an indented block.
RULES = {
    "name": "a ¦ b ¦ c ¦ a ¦ b ¦ _ ¦ __p ¦ print ¦ type ¦ match ¦ case ¦ exec ¦ super ¦ ﬁ",
    "number": "1 ¦ 0 ¦ 0x_fF ¦ 0o17 ¦ 0b1 ¦ 1_0 ¦ 00 ¦ 1. ¦ .5 ¦ 1e-3 ¦ 09.5 ¦ 2j ¦ 9223372036854775808",
    "text": r"s ¦  ¦ \n ¦ \x41 ¦ \101 ¦ \u00e9 ¦ \ud800 ¦ \N{DIGIT ONE} ¦ \q ¦ \\ ¦ \' ¦ é ¦ # ¦ {{ ¦ }} ¦ «text»«text»",
    "string": "'«text»' ¦ r'«text»' ¦ b'«text»' ¦ '''«text»\n''' ¦ \"a\\\nb\" ¦ «string» «string»",
    "fstring": 'f\'«text»«field»\' ¦ rf\'«field»«text»\' ¦ f"""«field»\n«field»""" ¦ «string» «fstring» ¦ «fstring» «fstring»',
    "field": "{«name»} ¦ { «e»} ¦ {«name» = } ¦ { «e»!r} ¦ { «e»:«spec»} ¦ {«name»=!s:«spec»} ¦ { «es»} ¦ {«yield»}",
    "spec": ">3 ¦ =5 ¦ #x ¦  ¦ {«name»} ¦ .{«name»}f",
    "atom": "«name» ¦ «name» ¦ «number» ¦ «string» ¦ «fstring» ¦ None ¦ True ¦ ... ¦ («named») ¦ («items») ¦ () ¦ [«items»]"
    " ¦ {«items»} ¦ {«pairs»} ¦ [«named» «for»] ¦ («named» «for») ¦ {«e»: «e» «for»} ¦ {«e» «for»} ¦ («yield»)",
    "primary": "«atom» ¦ «atom» ¦ «name» ¦ «primary» .«name» ¦ «primary»(«arguments») ¦ «primary»[«index»] ¦ «name»(«e» «for»)",
    "operator": "+ ¦ - ¦ * ¦ / ¦ // ¦ % ¦ @ ¦ ** ¦ << ¦ >> ¦ & ¦ ^ ¦ |",
    "sum": "«primary» ¦ «primary» ¦ «name» ¦ «sum» «operator» «sum» ¦ «name» «operator» «sum» ¦ -«sum» ¦ ~«sum» ¦ await «primary»",
    "relation": "< ¦ == ¦ != ¦ >= ¦ in ¦ not in ¦ is ¦ is not",
    "test": "«sum» ¦ «sum» ¦ «sum» ¦ «test» «relation» «sum» ¦ not «test» ¦ «test» and «test» ¦ «test» or «test»",
    "e": "«name» ¦ «test» ¦ «test» ¦ «test» ¦ «test» if «test» else «e» ¦ lambda «parameters»: «e»",
    "named": "«e» ¦ «e» ¦ «e» ¦ «name» := «e»",
    "items": "«named», ¦ «named», «named» ¦ *«sum», «items» ¦ «named», *«sum»",
    "es": "«e» ¦ «e» ¦ «e», ¦ «e», «e» ¦ *«sum», «e»",
    "pairs": "«e»: «e» ¦  ¦ **«sum» ¦ «e»: «e», «pairs»",
    "arguments": " ¦ «named» ¦ «named», «arguments» ¦ *«e», «arguments» ¦ «name»=«e» ¦ k=«e», **«e»",
    "index": "«named» ¦ : ¦ «e»:«e» ¦ ::«e» ¦ «e»:«e»: ¦ *«e» ¦ «index», ¦ «e», «index»",
    "for": "for «targets» in «test» ¦ for «target» in «test» ¦ «for» if «test» ¦ «for» «for» ¦ async for «name» in «test»",
    "yield": "yield ¦ yield «es» ¦ yield from «e»",
    "single": "«name» ¦ «name» ¦ «primary» .«name» ¦ «primary»[«index»] ¦ («single»)",
    "target": "«name» ¦ «single» ¦ «single» ¦ («targets») ¦ [«targets»]",
    "targets": "«target» ¦ «target» ¦ «target», ¦ «target», «targets» ¦ *«target», «target»",
    "parameters": " ¦ a ¦ a, b=«e» ¦ a, /, b ¦ *a ¦ *, c=«e» ¦ a=«e», *b, c, **k ¦ **«name»,",
    "signature": "«parameters» ¦ «parameters» ¦ a: «e» ¦ a: «e» = «e», *b: *«sum» ¦ *a: «e», **k: «e»",
    "generic": " ¦  ¦  ¦ [T] ¦ [a: «e», *b, **c] ¦ [«name», «name»,]",
    "literal": "1 ¦ -1 ¦ 1.0 ¦ -1+2j ¦ 's' ¦ b's' 'b' ¦ None ¦ True ¦ «name».«name»",
    "closed": "«literal» ¦ «literal» ¦ «name» ¦ («pattern») ¦ («patterns») ¦ [«patterns»] ¦ [] ¦ {«literal»: «pattern», **«name»}"
    " ¦ {«literal»: «pattern», «literal»: «pattern»} ¦ «name»() ¦ a.b(«pattern», «name»=«pattern»,)",
    "pattern": "«closed» ¦ «closed» ¦ «literal» | «closed» ¦ 1 | -2 | «closed» as «name» ¦ «closed» as «name»",
    "patterns": "«pattern» ¦ «pattern», ¦ «pattern», «patterns» ¦ *«name», «pattern»",
    "cases": "case «patterns»:«suite» ¦ case «patterns» if «named»:«suite» ¦ «cases»\n«cases»",
    "with": "«e» ¦ «e» as «target» ¦ «with», «with»",
    "simple": "«es» ¦ «name» = «e» ¦ «targets» = «es» ¦ «target» = «target» = «yield» ¦ «single» «operator»= «es» ¦ «single»: «e»"
    " ¦ «single»: «e» = «es» ¦ del «targets» ¦ pass ¦ break ¦ continue ¦ return ¦ return «es» ¦ «yield» ¦ raise ¦ raise «e» from «e»"
    " ¦ assert «e», «e» ¦ global «name» ¦ nonlocal «name» ¦ import «name».b, c as «name» ¦ from .a import (b as «name», c,)"
    " ¦ from ... import * ¦ type «name»«generic» = «e» ¦ «simple»; «simple» ¦ «simple»; ¦ «simple» # c",
    "suite": " «simple» ¦ ⟦«block»⟧ ¦ ⟦«block»⟧ ¦ ⟦«block»⟧",
    "else": " ¦  ¦ \nelse:«suite»",
    "handlers": "except:«suite» ¦ except «e» as «name»:«suite»«else» ¦ except* «e»:«suite» ¦ finally:«suite»"
    " ¦ except «e»:«suite»\n«handlers»",
    "definition": "def «name»«generic»(«signature»):«suite» ¦ async def f(«signature») -> «e»:«suite» ¦ @«named»\n«definition»"
    " ¦ class «name»«generic»:«suite» ¦ class C«generic»(«arguments»):«suite»",
    "block": "«simple» ¦ «simple» ¦ «simple»\n«block» ¦ «block»\n\n# c\n«block» ¦ «definition» ¦ «definition» ¦ if «named»:«suite»«else»"
    " ¦ if a:«suite»\nelif «named»:«suite»«else» ¦ while «named»:«suite»«else» ¦ for «targets» in «es»:«suite»«else»"
    " ¦ async for a in b:«suite» ¦ with «with»:«suite» ¦ with («with»):«suite» ¦ async with («items»):«suite»"
    " ¦ try:«suite»\n«handlers» ¦ match «es»:⟦«cases»⟧",
    "program": "«block» ¦ async def f(a, b):⟦«block»⟧ ¦ def f(a):⟦b = 1\n«definition»⟧ ¦ def f(a):⟦for c in a:«suite»⟧"
    " ¦ def f(a):⟦class C:⟦b = 1\n«block»⟧⟧ ¦ from __future__ import annotations\n«block»",
}
FORMS = {name: forms.split(" ¦ ") for name, forms in RULES.items()}
PIECE = re.compile(r"\w+|[-+*/<>=!:]=|\*\*|\s|.")
NOISE = [*"()[]{},:;=*.@\\'\"\n\t\f\r#!_ ", "**", ":=", "->", "\n ", "\\\n", "<>", "1", "a", "f'", "\0"] + [
    f" {word} "
    for word in ["if", "else", "for", "in", "as", "not", "lambda", "await", "yield", "async", "from", "type"]
]


def expand(rng: Random, rule: str, depth: int) -> str:
    form = rng.choice(FORMS[rule]) if rng.random() > depth / 14 else FORMS[rule][0]
    return re.sub(r"«(\w+)»", lambda inner: expand(rng, inner[1], depth + 1), form)


def lay_out(text: str, step: str) -> str:
    while "⟦" in text:
        text = re.sub(r"⟦([^⟦⟧]*)⟧", lambda block: ("\n" + block[1]).replace("\n", "\n" + step), text)
    return text


def damage(rng: Random, source: str) -> str:
    pieces = PIECE.findall(source) or [""]
    at = rng.randrange(len(pieces))
    noise, other = rng.choice(NOISE), rng.choice(pieces)
    pieces[at] = rng.choice(["", noise, other, pieces[at] + noise, pieces[at] + other, pieces[at] * 2])
    return "".join(pieces)


def program(rng: Random) -> str:
    source = lay_out(expand(rng, "program", 0), rng.choice(["    ", " ", "\t"])) + rng.choice(["\n", ""])
    if rng.random() < 0.1:
        source = source.replace("\n", rng.choice(["\r\n", "\r"]))
    return damage(rng, source) if rng.random() < 0.5 else source
