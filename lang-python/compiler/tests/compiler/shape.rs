//! Common idioms compile to few instructions.

use stelp_python_compiler::{Constant, Instr, Intrinsic, Mode};

use crate::{program, try_compile};

/// The names of the instructions of a function with the parameters `a` and `b`.
fn opcodes(body: &str) -> String {
    let unit = program(&format!("def f(a, b):\n {}", body.replace('\n', "\n ")));
    let own = &unit.instrs[unit.codes[1].entry as usize..unit.codes[0].entry as usize];
    let name = |instr: &Instr| format!("{instr:?}").split(' ').next().unwrap().to_owned();
    own.iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn variables_are_operands_and_destinations() {
    assert_eq!(opcodes("c = a * b + 1\nreturn c"), "Mul AddInt Return");
    assert_eq!(opcodes("a, b = b, a + b\nreturn a"), "Move Add Move Return");
    assert_eq!(opcodes("a[b] += 1\nreturn a[-1]"), "GetItem AddInt SetItem GetItemInt Return");
    assert_eq!(opcodes("return a.get(b)"), "LoadMethod Move Call Return");
}

#[test]
fn an_operand_that_a_walrus_rebinds_is_copied_first() {
    assert_eq!(opcodes("return a + (a := b)"), "Move Move Move Add Return");
}

#[test]
fn conditions_jump_without_making_a_bool() {
    let code = opcodes("if not (a < 3 or a is None) and a <= b < a: return a\nreturn b");
    assert_eq!(code, "JumpIfCompareInt JumpIfNone JumpIfCompare JumpIfCompare Return Return");
    assert_eq!(opcodes("while True:\n a += 1"), "AddInt Loop");
}

#[test]
fn loops_test_at_the_bottom() {
    let code = opcodes("for k, v in a:\n if k: continue\n b += v\nreturn b");
    assert_eq!(code, "ForStart Jump UnpackPair JumpIf Add ForPair Return");
    assert_eq!(opcodes("return [x for x in a]"), "BuildList ForStart Jump ListAppend ForNext Return");
}

#[test]
fn only_variables_that_may_be_unbound_are_checked() {
    let checks = |body| opcodes(body).matches("CheckBound").count();
    assert_eq!(checks("if a: c = 1\nelse: c = 2\nreturn c"), 0);
    assert_eq!(checks("try: c = a()\nfinally: d = 1\nreturn c + d"), 0);
    assert_eq!(checks("if a: c = 1\nreturn c + c"), 1);
    assert_eq!(checks("for c in a: pass\nreturn c"), 1);
    assert_eq!(checks("while a:\n b()\n del b"), 1);
    assert_eq!(checks("with a: c = b()\nreturn c"), 1);
    assert_eq!(checks("try: a()\nexcept a as b: pass\nreturn b"), 1);
}

#[test]
fn constants_are_folded_and_shared() {
    assert_eq!(opcodes("return a % (10**9 + 7)"), "ModInt Return");
    assert_eq!(opcodes("return a in [(-1, 2.5), 'x']"), "LoadConstant In Return");
    assert_eq!(opcodes("return 1 // 0, 2 ** 64"), "LoadInt FloorDivInt LoadInt BinaryInt BuildTuple Return");
    let constants = program("a = (0.0, -0.0, 0, False)\nb = (0.0, -0.0, 0, False)").constants;
    let count = |test: fn(&&Constant) -> bool| constants.iter().filter(test).count();
    assert_eq!((count(|c| matches!(c, Constant::Tuple(_))), count(|c| matches!(c, Constant::Float(_)))), (1, 2));
}

#[test]
fn the_library_keeps_only_what_runs() {
    let source = "'doc'\nfrom __future__ import annotations\nif TYPE_CHECKING:\n import typing\n\
                  def f(x: Kind) -> Kind:\n 'doc'\n return getattr(x, 'name'), getattr(x, x)";
    let unit = try_compile(source, Mode::Library).unwrap();
    for dropped in ["doc", "__future__", "typing", "Kind"] {
        assert!(!unit.constants.contains(&Constant::Str(dropped.to_owned())), "{dropped}");
    }
    let is_trusted =
        |instr: &&Instr| matches!(instr, Instr::LoadIntrinsic { intrinsic: Intrinsic::TrustedGetattr, .. });
    assert_eq!((unit.instrs.iter().filter(is_trusted).count(), unit.spans.len()), (1, 0));
    assert_eq!(program(source).instrs.iter().filter(is_trusted).count(), 0);
}
