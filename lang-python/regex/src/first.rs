//! Works out which bytes can come first at a point of a program, so that the matcher can skip the starts, choices and
//! backtracking that are bound to fail. This never changes what matches.

use memchr::memmem::Finder;

use crate::class::ByteSet;
use crate::error::{Error, Patience};
use crate::program::{Guard, Op, Pc, Program, Start};
use crate::syntax::{Assertion, Greed};

/// How many instructions are examined for one guard, which keeps compiling linear.
const EFFORT: usize = 32;

pub(crate) fn add_guards(program: &mut Program, patience: &Patience) -> Result<(), Error> {
    for pc in 0..program.ops.len() {
        patience.check()?;
        let mut op = program.ops[pc];
        match &mut op {
            Op::Fork { guard, .. } => *guard = add_guard(program, pc + 1),
            Op::Run { class, count, follow } if count.greed != Greed::Possessive => {
                *follow = add_guard(program, pc + 1);
                let members = program.classes[*class as usize].first_bytes();
                // If what follows cannot start with a member, only the longest run can be of use.
                let is_decided = follow.is_some_and(|guard| program.guards[guard as usize].is_disjoint(&members));
                if is_decided || count.min == count.max {
                    count.greed = Greed::Possessive;
                }
            }
            _ => {}
        }
        program.ops[pc] = op;
    }
    program.start = start(program);
    Ok(())
}

fn add_guard(program: &mut Program, pc: usize) -> Guard {
    program.guards.push(first_bytes(program, pc as Pc, EFFORT)?);
    Some(program.guards.len() as u32 - 1)
}

fn start(program: &Program) -> Start {
    let prefix = |bytes: &[u8]| Start::Prefix(Box::new(Finder::new(bytes).into_owned()));
    match program.ops.iter().find(|op| !matches!(op, Op::Open { .. })) {
        Some(Op::Assert(Assertion::Start)) => Start::Beginning,
        Some(&Op::Byte(byte)) => prefix(&[byte]),
        Some(&Op::Literal { start, end }) => prefix(&program.literals[start as usize..end as usize]),
        _ => first_bytes(program, 0, 4 * program.ops.len()).map_or(Start::Anywhere, Start::Bytes),
    }
}

/// A set that has the next byte whenever the program matches from `from`, if one is found with that much `effort`.
fn first_bytes(program: &Program, from: Pc, effort: usize) -> Option<ByteSet> {
    let (mut bytes, mut pending) = (ByteSet::default(), vec![from]);
    for _ in 0..effort {
        let Some(pc) = pending.pop() else { return Some(bytes) };
        match program.ops[pc as usize] {
            Op::Byte(byte) => bytes.insert(byte),
            Op::Literal { start, .. } => bytes.insert(program.literals[start as usize]),
            Op::Class(class) => bytes.add_all(&program.classes[class as usize].first_bytes()),
            Op::Run { class, count, .. } => {
                bytes.add_all(&program.classes[class as usize].first_bytes());
                pending.extend((count.min == 0).then_some(pc + 1));
            }
            Op::Jump(to) => pending.push(to),
            Op::Reset(_) if matches!(program.ops[pc as usize + 1], Op::Loop { count, .. } if count.min > 0) => {
                pending.push(pc + 2);
            }
            Op::Fork { other, .. } | Op::Loop { exit: other, .. } | Op::IfGroup { otherwise: other, .. } => {
                pending.extend([other, pc + 1]);
            }
            Op::Assert(_) | Op::Open { .. } | Op::Close { .. } | Op::Reset(_) | Op::Round { .. } | Op::Mark(_) => {
                pending.push(pc + 1);
            }
            // Reaching the end of an atomic group or a lookaround has an effect even if all after it fails.
            Op::Commit { .. } | Op::Refute(_) | Op::Back(_) | Op::Backreference { .. } | Op::Match => return None,
        }
    }
    None
}
