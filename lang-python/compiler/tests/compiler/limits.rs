//! Large and deep programs compile, or are refused with an error.

use stelp_python_compiler::{Error, MAX_REGISTERS, Mode, compile};
use stelp_python_front::{MAX_NESTING, parse};

use crate::{program, try_compile};

#[test]
fn long_displays_and_calls_take_few_registers() {
    let keywords: String = (0..3_000).map(|index| format!("k{index}=x,")).collect();
    let repeated = [("[", "x,", "]"), ("(", "x,", ")"), ("{", "x,", "}"), ("{", "x:x,", "}"), ("f(", "x,", ")")];
    let flat = [("f'", "{x}-", "'"), ("", "x<", "x"), ("", "x+", "x"), ("x", ".a(x)[x]", "")];
    let sources = repeated.iter().chain(&flat).map(|(open, item, close)| format!("{open}{}{close}", item.repeat(900)));
    for source in sources.chain([format!("f({keywords})")]) {
        assert!(program(&source).codes[0].registers < 100, "{}", &source[..10]);
    }
}

#[test]
fn too_many_variables_are_an_error() {
    let names: String = (0..MAX_REGISTERS).map(|index| format!("v{index},")).collect();
    let rest = "@g\n @g\n def h[T](a=1): pass\n return f'{x}{x}', g(*x, k=1)";
    let source = format!("def f():\n {names} = x\n {rest}");
    assert!(matches!(try_compile(&source, Mode::Program), Err(Error::TooManyRegisters { .. })));
}

/// The most deeply nested form of a program that the front-end accepts must compile on a small stack.
fn compile_deepest(nested: impl Fn(usize) -> String) {
    let parsed = |source: String| Some((parse(&source, stelp_python_front::Mode::Module, &|| false).ok()?, source));
    let (module, source) = (1..=MAX_NESTING).rev().find_map(|depth| parsed(nested(depth))).unwrap();
    std::thread::scope(|scope| {
        let small = std::thread::Builder::new().stack_size(400 << 10);
        small.spawn_scoped(scope, || compile(&module, &source, Mode::Program).unwrap()).unwrap().join().unwrap();
    });
}

#[test]
fn the_deepest_expressions_fit_a_small_stack() {
    let calls = [("f(", ")"), ("f(*x, **", ")"), ("f(*x, k=", ")"), ("x[:", "]"), ("[*x, *", "]"), ("{**", "}")];
    let scopes = [("lambda: ", ""), ("(", " for x in x)"), ("[", " for x in x]"), ("[x for x in x if x<", "<x]")];
    for (open, close) in calls.into_iter().chain(scopes).chain([("f'{x}{", "}'"), ("(x if ", " else x)")]) {
        compile_deepest(|depth| format!("{}x{}", open.repeat(depth), close.repeat(depth)));
    }
    compile_deepest(|depth| format!("match x:\n case {}x{}: pass", "C(".repeat(depth), ")".repeat(depth)));
}

#[test]
fn the_deepest_statements_fit_a_small_stack() {
    for header in ["if x:", "def f[T]():", "class C[T]:", "for x in x:", "with x:", "try: x\n^except* E as e:"] {
        let line = |depth: usize, text: &str| format!("^{text}\n").replace('^', &" ".repeat(depth));
        compile_deepest(|depth| (0..depth).map(|level| line(level, header)).chain([line(depth, "x")]).collect());
    }
}
