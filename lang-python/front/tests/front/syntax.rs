//! What is valid Python, what it means where tree-sitter alone would misread it, and the words for what is not.

use stelp_python_front::ast::{BinaryOp, Constant, Expr, ExprKind, FStringPart, StmtKind};
use stelp_python_front::{Mode, ParseErrorKind, parse};

use crate::harness::read;

fn expression(source: &str) -> Expr {
    match read(source).unwrap().body.remove(0).kind {
        StmtKind::Expr(value) => value,
        other => panic!("{other:?}"),
    }
}

#[test]
fn accepts_what_tree_sitter_alone_refuses() {
    for source in [
        "x = *[1, 2], 3",
        "a, *[b, c] = d",
        "f'{x:=^7}'",
        "def f():\n    x = (1 +\n2)\n# c\n    return x",
        "x = 1\rprint(x)\r",
        "type(x).y = 1",
        "print >> f, x",
        "def f(a: b[c][d](e) | g) -> h: i[0] = 1",
        "with (a if b else c as d, e as (f, *g),): pass",
        "match [a]:\n    case [b]: c",
        "\u{feff}if a:\r\n\tb\r\n",
        "",
    ] {
        assert!(read(source).is_ok(), "{source:?}: {:?}", read(source).err());
    }
}

#[test]
fn operators_bind_as_in_cpython() {
    let ExprKind::Binary { rest, .. } = expression("6 ^ 3 & 1").kind else { panic!() };
    assert!(matches!(rest[..], [(BinaryOp::BitXor, Expr { kind: ExprKind::Binary { .. }, .. })]));
    let ExprKind::Binary { first, .. } = expression("await x ** 2").kind else { panic!() };
    assert!(matches!(first.kind, ExprKind::Await(_)));
    assert!(matches!(expression("(x := a if c else b)").kind, ExprKind::Named { .. }));
    let ExprKind::List(items) = expression("[*range(2)]").kind else { panic!() };
    assert!(matches!(items[0].kind, ExprKind::Starred(_)));
}

#[test]
fn literals_have_their_values() {
    for (source, value) in [
        ("0x_ff", Constant::Int(255)),
        ("9223372036854775808", Constant::BigInt { radix: 10, digits: "9223372036854775808".into() }),
        ("1_0.5e-1", Constant::Float(1.05)),
        ("'''a\r\nb''' r'\\n' '\\101\\\n\\q'", Constant::Str("a\nb\\nA\\q".into())),
        ("b'\\xff\\u0041'", Constant::Bytes(b"\xff\\u0041"[..].into())),
        ("'\\ud800'", Constant::Str("\u{dd800}".into())),
    ] {
        assert!(matches!(expression(source).kind, ExprKind::Constant(found) if found == value), "{source}");
    }
    let ExprKind::FString(parts) = expression("f'{{{x = }'").kind else { panic!() };
    assert!(
        matches!(&parts[..], [FStringPart::Text(text), FStringPart::Field { conversion: Some(_), .. }] if text == "{x = ")
    );
}

#[test]
fn errors_have_cpythons_words_and_line() {
    for (source, line, message) in [
        ("x = 1\n  y = 2", 2, "unexpected indent"),
        ("if a:\nb", 2, "expected an indented block after 'if' statement on line 1"),
        ("if a:\n    b\n  c", 3, "unindent does not match any outer indentation level"),
        ("if a:\n\tb\n        c", 3, "inconsistent use of tabs and spaces in indentation"),
        ("x = (1,\n2", 1, "'(' was never closed"),
        ("x = 'a\ny = 1", 1, "unterminated string literal (detected at line 1)"),
        ("x = “a”", 1, "invalid character '“' (U+201C)"),
        ("x = 1\nprint 'a'", 2, "Missing parentheses in call to 'print'. Did you mean print(...)?"),
        ("def f():\n    a = 1\n    for b in c\n        pass", 3, "expected ':'"),
        ("def f():\n    a = [1,\n         2 3]\n    b = 1", 3, "invalid syntax. Perhaps you forgot a comma?"),
        ("if a = 1: pass", 1, "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"),
        ("x = 1 +\n2", 1, "invalid syntax"),
        ("x = a if b", 1, "expected 'else' after 'if' expression"),
        ("f(a for a in b, 1)", 1, "Generator expression must be parenthesized"),
        ("f(a=1, 2)", 1, "positional argument follows keyword argument"),
        ("del f()", 1, "cannot delete function call"),
        ("x = *a", 1, "can't use starred expression here"),
        ("def f(a=1, b): pass", 1, "parameter without a default follows parameter with a default"),
        ("try: a\nb", 2, "expected 'except' or 'finally' block"),
        ("while a:\n    def f():\n        break", 3, "'break' outside loop"),
        ("def f():\n    await a", 2, "'await' outside async function"),
        ("def f():\n    a = 1\n    global a", 3, "name 'a' is assigned to before global declaration"),
        ("def f():\n    nonlocal a", 2, "no binding for nonlocal 'a' found"),
        ("[a := 0 for a in b]", 1, "assignment expression cannot rebind comprehension iteration variable 'a'"),
        ("match a:\n    case b: c\n    case 1: d", 2, "name capture 'b' makes remaining patterns unreachable"),
        ("f'{a!z}'", 1, "f-string: invalid conversion character 'z': expected 's', 'r', or 'a'"),
    ] {
        let error = read(source).unwrap_err();
        let found = source[..error.span.start as usize].matches('\n').count() + 1;
        assert_eq!((found, error.message.as_str()), (line, message), "{source:?}");
    }
}

#[test]
fn an_error_late_in_a_long_program_is_placed_exactly() {
    for head in ["", "def f():\n"] {
        let line = if head.is_empty() { "x = g(1)\n" } else { " x = g(1)\n" };
        let before = head.to_owned() + &line.repeat(8000) + line.trim_end();
        let error = read(&format!("{before} oops\n{}", line.repeat(50))).unwrap_err();
        assert_eq!(error.span.start as usize, before.len() + 1);
    }
}

#[test]
fn the_text_of_eval_is_one_expression() {
    for source in ["  a + 1\n\n", "a, b", "(a\n+ b)"] {
        assert!(parse(source, Mode::Expression, &|| false).is_ok(), "{source:?}");
    }
    for source in ["", "a = 1", "a; b", "a\nb", "import a", "*a, b", "await a", "(yield)"] {
        assert_eq!(parse(source, Mode::Expression, &|| false).unwrap_err().kind, ParseErrorKind::Syntax, "{source:?}");
    }
}
