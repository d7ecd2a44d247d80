//! Drives the hot loop: does what it stopped for, and starts it again.

use super::Next;
use super::hot::{Event, Machinery};
use super::shortcut::Shortcuts;
use crate::prelude::*;

impl Vm {
    /// Runs frames until an instruction fails or has to be replayed.
    pub(super) fn run_hot(&mut self) -> Res<Next> {
        let shortcuts = Shortcuts::get();
        self.check_caches();
        loop {
            // Native code may have refuelled without collecting, and then a loop of it never finds the tank empty.
            if self.heap.meter.is_empty() || self.heap.meter.wants_collection() {
                self.attend()?;
            }
            let unit = self.frame().unit;
            let event = Machinery {
                heap: &mut self.heap,
                stack: &mut self.stack,
                frames: &mut self.frames,
                loaded: &mut self.units[unit as usize],
                globals: &mut self.globals,
                unwatched_depth: self.unwatched_depth,
                shortcuts,
            }
            .run();
            let next = match event {
                Event::Refuel => continue,
                Event::General => {
                    self.play_instruction()?;
                    continue;
                }
                Event::Call { dst, base: callee, count, has_receiver } => {
                    let at = self.frame().base as usize + usize::from(callee);
                    if !self.call_quickly(dst, at, usize::from(count), has_receiver)? {
                        self.play_instruction()?;
                    }
                    continue;
                }
                Event::Resume { generator, sent, exit } => {
                    self.enter_generator(generator, sent, false, exit)?;
                    self.resume_delegates()?;
                    continue;
                }
                Event::Return(result) => self.return_value(result)?,
                Event::Yield(item) => self.yield_item(item),
                Event::Suspend => self.suspend_new()?,
                Event::Advance { iterator, dst, target } => {
                    self.advance_natively(iterator, dst, target)?;
                    continue;
                }
                Event::Failed(fault) => return Err(fault),
            };
            match next {
                Next::Run => {}
                Next::Replay if !self.frames.is_empty() => self.play_instruction()?,
                _ => return Ok(next),
            }
        }
    }
}
