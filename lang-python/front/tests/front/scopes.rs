//! Where variables live.

use stelp_python_front::ast::Module;
use stelp_python_front::scopes::{Access, ScopeKind};

use crate::harness::read;

/// How each scope that mentions `name` reaches it, in the order of first mention.
fn accesses(module: &Module, name: &str) -> Vec<&'static str> {
    let mentions = module.scopes.symbols().iter().filter(|symbol| &module.names[symbol.name] == name);
    mentions
        .map(|symbol| match symbol.access {
            Access::Local(_) => "local",
            Access::Cell(_) => "cell",
            Access::Free(_) => "free",
            Access::Global => "global",
            Access::Class { fallback: None } => "class",
            Access::Class { fallback: Some(_) } => "class or free",
            Access::EnclosingClass { .. } => "enclosing class",
        })
        .collect()
}

#[test]
fn each_mention_is_resolved() {
    for (source, expected) in [
        ("def f(x): return [x for y in z]", &["local", "local"][..]),
        ("def f(x): return (x for y in z)", &["cell", "free"]),
        ("def f(x): return [x for y in z], lambda: x", &["cell", "cell", "free"]),
        ("[lambda: x for x in z]", &["free", "cell"]),
        ("def f(): return [x := y for y in z]", &["local", "local"]),
        ("[x := y for y in z]", &["global", "global"]),
        ("def f(x):\n def g():\n  global x\n  def h(): x", &["local", "global", "global"]),
        ("def f(x):\n class C:\n  x = 1\n  def m(): x", &["cell", "class", "free"]),
        ("def f(x):\n class C: y = x", &["cell", "class or free"]),
        ("class C:\n x = 1\n y = [x for _ in x]", &["class", "global"]),
        ("class C:\n x = 1\n type T = x", &["class", "enclosing class"]),
        ("def f[x](a: x): return x", &["cell", "free"]),
    ] {
        assert_eq!(accesses(&read(source).unwrap(), "x"), expected, "{source}");
    }
}

#[test]
fn names_are_normalised_and_mangled() {
    let module = read("class _C:\n    def __m(self, __a): return ｌｅｎ(__a)").unwrap();
    assert_eq!(accesses(&module, "_C__m"), ["class"]);
    assert_eq!(accesses(&module, "_C__a"), ["local"]);
    assert_eq!(accesses(&module, "len"), ["global"]);
}

#[test]
fn super_captures_the_class_through_every_frame() {
    let module = read("class C:\n    def m(self):\n        return lambda: super()").unwrap();
    let [_, class, method, lambda] = module.scopes.scopes() else { panic!() };
    let cell = class.class_cell.unwrap();
    assert_eq!((&class.locals, &method.free, &lambda.free), (&vec![cell], &vec![cell], &vec![cell]));
    assert_eq!(lambda.class_cell, Some(cell));
}

#[test]
fn frames_know_whether_they_yield_or_await() {
    let module = read("[await a for b in c]\ndef f():\n    yield (await a for b in c)").unwrap();
    let flags: Vec<_> =
        module.scopes.scopes().iter().map(|scope| (scope.kind, scope.is_generator, scope.is_coroutine)).collect();
    let expected = [
        (ScopeKind::Module, false, true),
        (ScopeKind::Comprehension, false, false),
        (ScopeKind::Function, true, false),
        (ScopeKind::GeneratorExpression, true, true),
    ];
    assert_eq!(flags, expected);
}
