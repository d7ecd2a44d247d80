//! The verifier refuses damaged code.

use stelp_python_compiler::{Instr, verify};

use crate::program;

#[test]
fn each_broken_rule_is_found() {
    let unit = program("x = 1\nwhile x:\n x -= 1");
    let position = unit.instrs.iter().position(|instr| matches!(instr, Instr::Loop { .. })).unwrap();
    let damages = [
        (Instr::Jump { target: 0 }, "a backward jump charges nothing"),
        (Instr::Loop { cost: 0, target: 0 }, "a loop is mispriced"),
        (Instr::Jump { target: 99 }, "a jump leaves the function"),
        (Instr::Move { dst: 0, src: unit.live[position] }, "an operand is not live"),
        (Instr::LoadGlobal { dst: 0, global: 1 }, "an index is out of range"),
        (Instr::Suspend, "a plain function suspends"),
    ];
    for (instr, fault) in damages {
        let mut damaged = unit.clone();
        damaged.instrs[position] = instr;
        assert!(verify(&damaged).unwrap_err().to_string().contains(fault), "{fault}");
    }
}
