//! Turns the tree of a pattern into the instructions that the matcher runs.
//!
//! All that a match remembers is in *slots*: the two ends of each group, then the number of the group that closed
//! last, then two for each counted loop, atomic group and lookaround.

use memchr::memmem::Finder;

use crate::case::Case;
use crate::class::{ByteSet, Class};
use crate::syntax::{Assertion, Count, Greed, Node, UNBOUNDED, push_encoded};
use crate::{Error, ErrorKind};

/// An index into [`Program::ops`].
pub(crate) type Pc = u32;
pub(crate) type Slot = u32;
/// An index into [`Program::guards`]: something can match only before one of those bytes.
pub(crate) type Guard = Option<u32>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Byte(u8),
    /// A range of [`Program::literals`].
    Literal {
        start: u32,
        end: u32,
    },
    Class(u32),
    /// A repeat of one character. `follow` guards what comes after it.
    Run {
        class: u32,
        count: Count,
        follow: Guard,
    },
    Assert(Assertion),
    Open {
        group: u32,
    },
    Close {
        group: u32,
    },
    Backreference {
        group: u32,
        case: Case,
    },
    /// Goes on if the group has matched.
    IfGroup {
        group: u32,
        otherwise: Pc,
    },
    Jump(Pc),
    /// Tries what follows, and then `other`.
    Fork {
        other: Pc,
        guard: Guard,
    },
    /// Starts a counted loop, whose slots hold the rounds begun and where the last optional one began.
    Reset(Slot),
    /// Decides between another round, which starts with the `Round` after this, and `exit`.
    Loop {
        slot: Slot,
        count: Count,
        exit: Pc,
    },
    Round {
        slot: Slot,
        min: u32,
    },
    /// Notes the position and the choices made so far.
    Mark(Slot),
    /// Forgets the choices made since the `Mark`, and if `rewind` goes back to its position.
    Commit {
        slot: Slot,
        rewind: bool,
    },
    /// Undoes all since the `Mark`, and fails.
    Refute(Slot),
    /// Steps back this many characters.
    Back(u32),
    Match,
}

/// Where a search need try.
#[derive(Debug)]
pub(crate) enum Start {
    Anywhere,
    Beginning,
    Prefix(Box<Finder<'static>>),
    Bytes(ByteSet),
}

#[derive(Debug)]
pub(crate) struct Program {
    pub ops: Vec<Op>,
    pub literals: Vec<u8>,
    pub classes: Vec<Class>,
    pub guards: Vec<ByteSet>,
    pub start: Start,
    pub groups: usize,
    pub slots: usize,
    is_text: bool,
}

pub(crate) fn compile(root: Node, groups: usize, is_text: bool) -> Result<Program, Error> {
    let mut program = Program {
        ops: Vec::new(),
        literals: Vec::new(),
        classes: Vec::new(),
        guards: Vec::new(),
        start: Start::Anywhere,
        groups,
        slots: 2 * (groups + 1) + 1,
        is_text,
    };
    program.node(root)?;
    program.ops.push(Op::Match);
    Ok(program)
}

impl Program {
    pub fn last_group_slot(&self) -> usize {
        2 * (self.groups + 1)
    }

    pub fn heap_size(&self) -> usize {
        let classes: usize = self.classes.iter().map(Class::heap_size).sum();
        let tables = self.classes.capacity() * size_of::<Class>() + self.guards.capacity() * size_of::<ByteSet>();
        size_of::<Finder>() + self.ops.capacity() * size_of::<Op>() + 2 * self.literals.capacity() + classes + tables
    }

    fn here(&self) -> Pc {
        self.ops.len() as Pc
    }

    fn emit(&mut self, op: Op) -> Pc {
        self.ops.push(op);
        self.here() - 1
    }

    fn fork(&mut self) -> Pc {
        self.emit(Op::Fork { other: 0, guard: None })
    }

    /// Points the instruction at `from` to the next one to be emitted.
    fn land(&mut self, from: Pc) {
        let here = self.here();
        if let Op::Jump(to)
        | Op::Fork { other: to, .. }
        | Op::Loop { exit: to, .. }
        | Op::IfGroup { otherwise: to, .. } = &mut self.ops[from as usize]
        {
            *to = here;
        }
    }

    fn new_slots(&mut self) -> Slot {
        self.slots += 2;
        self.slots as Slot - 2
    }

    fn mark(&mut self) -> Slot {
        let slot = self.new_slots();
        self.emit(Op::Mark(slot));
        slot
    }

    fn add_class(&mut self, class: Class) -> u32 {
        self.classes.push(class);
        self.classes.len() as u32 - 1
    }

    fn node(&mut self, node: Node) -> Result<(), Error> {
        let op = match node {
            Node::Sequence(items) => return self.sequence(items),
            Node::Alternation(alternatives) => return self.alternation(alternatives),
            Node::Repeat { count, width, body } => return self.repeat(count, width.min == 0, *body),
            Node::Look { behind, negated, body } => return self.lookaround(behind, negated, *body),
            Node::Conditional { group, branches } => return self.conditional(group, *branches),
            Node::Literal(c) => self.literal(std::iter::once(c)),
            Node::Class(class) => Op::Class(self.add_class(*class)),
            Node::Assertion(assertion) => Op::Assert(assertion),
            Node::Backreference { group, case, .. } => Op::Backreference { group: group as u32, case },
            Node::Capture { group, body } => {
                self.emit(Op::Open { group: group as u32 });
                self.node(*body)?;
                Op::Close { group: group as u32 }
            }
            Node::Atomic(body) => {
                let slot = self.mark();
                self.node(*body)?;
                Op::Commit { slot, rewind: false }
            }
        };
        self.emit(op);
        Ok(())
    }

    fn literal(&mut self, chars: impl Iterator<Item = char>) -> Op {
        let start = self.literals.len();
        chars.for_each(|c| push_encoded(c, self.is_text, &mut self.literals));
        match self.literals[start..] {
            [byte] => Op::Byte(byte),
            _ => Op::Literal { start: start as u32, end: self.literals.len() as u32 },
        }
    }

    fn sequence(&mut self, items: Vec<Node>) -> Result<(), Error> {
        let as_char = |node: &Node| if let Node::Literal(c) = node { Some(*c) } else { None };
        let mut items = items.into_iter();
        loop {
            let length = items.as_slice().iter().map_while(as_char).count();
            if length > 0 {
                let op = self.literal(items.by_ref().take(length).filter_map(|node| as_char(&node)));
                self.emit(op);
            }
            let Some(item) = items.next() else { return Ok(()) };
            self.node(item)?;
        }
    }

    fn alternation(&mut self, mut alternatives: Vec<Node>) -> Result<(), Error> {
        let Some(last) = alternatives.pop() else { return Ok(()) };
        let mut exits = Vec::new();
        for alternative in alternatives {
            let fork = self.fork();
            self.node(alternative)?;
            exits.push(self.emit(Op::Jump(0)));
            self.land(fork);
        }
        self.node(last)?;
        exits.into_iter().for_each(|exit| self.land(exit));
        Ok(())
    }

    fn conditional(&mut self, group: usize, [yes, no]: [Node; 2]) -> Result<(), Error> {
        let test = self.emit(Op::IfGroup { group: group as u32, otherwise: 0 });
        self.node(yes)?;
        let exit = self.emit(Op::Jump(0));
        self.land(test);
        self.node(no)?;
        self.land(exit);
        Ok(())
    }

    fn lookaround(&mut self, behind: bool, negated: bool, body: Node) -> Result<(), Error> {
        let slot = self.mark();
        let fork = negated.then(|| self.fork());
        if behind {
            let width = body.width();
            let distance =
                u32::try_from(width.min).map_err(|_| Error::new(ErrorKind::Syntax, "looks too much behind"))?;
            if width.min != width.max {
                return Err(Error::new(ErrorKind::Syntax, "look-behind requires fixed-width pattern"));
            }
            self.emit(Op::Back(distance));
        }
        self.node(body)?;
        self.emit(if negated { Op::Refute(slot) } else { Op::Commit { slot, rewind: true } });
        fork.into_iter().for_each(|fork| self.land(fork));
        Ok(())
    }

    fn repeat(&mut self, count: Count, may_be_empty: bool, mut body: Node) -> Result<(), Error> {
        while let Node::Sequence(items) = &mut body
            && items.len() == 1
        {
            body = items.swap_remove(0);
        }
        let class = match body {
            Node::Literal(c) => self.add_class(Class::single(c, Case::Exact)),
            Node::Class(class) => self.add_class(*class),
            // Python gives nothing back from any round of a possessive repeat, even to complete the next round.
            _ if count.greed == Greed::Possessive => {
                let slot = self.mark();
                self.general_repeat(
                    Count { greed: Greed::Greedy, ..count },
                    may_be_empty,
                    Node::Atomic(Box::new(body)),
                )?;
                self.emit(Op::Commit { slot, rewind: false });
                return Ok(());
            }
            _ => return self.general_repeat(count, may_be_empty, body),
        };
        self.emit(Op::Run { class, count, follow: None });
        Ok(())
    }

    fn general_repeat(&mut self, count: Count, may_be_empty: bool, body: Node) -> Result<(), Error> {
        let is_optional = (count.min, count.max) == (0, 1);
        let needs_no_counter = is_optional || (count.min <= 1 && count.max == UNBOUNDED && !may_be_empty);
        let (head, exit) = if needs_no_counter { self.choice(count) } else { self.counted_choice(count) };
        self.node(body)?;
        if !is_optional {
            self.emit(Op::Jump(head));
        }
        self.land(exit);
        Ok(())
    }

    /// Emits the head of a loop, and gives where a further round starts and which instruction leaves it.
    fn choice(&mut self, count: Count) -> (Pc, Pc) {
        let first_round = (count.min == 1).then(|| self.emit(Op::Jump(0)));
        let fork = self.fork();
        let mut exit = fork;
        if count.greed == Greed::Lazy {
            exit = self.emit(Op::Jump(0));
            self.land(fork);
        }
        first_round.into_iter().for_each(|jump| self.land(jump));
        (fork, exit)
    }

    fn counted_choice(&mut self, count: Count) -> (Pc, Pc) {
        let slot = self.new_slots();
        self.emit(Op::Reset(slot));
        let head = self.emit(Op::Loop { slot, count, exit: 0 });
        self.emit(Op::Round { slot, min: count.min });
        (head, head)
    }
}
