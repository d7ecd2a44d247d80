//! Runs bytecode. The hot loop does what needs no call and cannot pause; the general path does everything, and is what
//! a paused instruction is replayed through.

mod attribute_cache;
mod bind;
mod collect;
mod drive;
mod frame;
mod general;
mod generator;
mod global;
mod hot;
mod invoke;
mod loaded;
mod shortcut;
mod sink;
mod unpack;
mod unwind;

pub(crate) use frame::Frame;
pub(crate) use generator::noun;
pub(crate) use loaded::{Loaded, Origin, Variables};

pub(crate) use sink::Sink;

use self::frame::Exit;
use crate::meter::Limit;
use crate::prelude::*;
use crate::replay::Request;

/// Why the interpreter stopped without a fault.
pub(crate) enum Progress {
    Finished,
    /// For the host to reply to a tool call.
    Waiting,
}

/// What to do next.
#[derive(Clone, Copy)]
enum Next {
    /// Go on with the top frame.
    Run,
    /// Play the top frame's instruction again, or the host's task if there is no frame.
    Replay,
    Finish,
    Wait,
}

impl Vm {
    /// Plays `task`, which is native code that calls the program, until it returns. A fault halts the run.
    pub(crate) fn interpret(&mut self, task: &mut dyn FnMut(&mut Vm) -> Res<()>) -> Res<Progress> {
        let mut next = Next::Replay;
        loop {
            let mut outcome = match next {
                Next::Run => self.run_hot(),
                Next::Replay if self.frames.is_empty() => {
                    self.log.rewind(0);
                    task(self).map(|()| Next::Finish)
                }
                Next::Replay => self.play_instruction().map(|()| Next::Run),
                Next::Finish => return Ok(Progress::Finished),
                Next::Wait => return Ok(Progress::Waiting),
            };
            next = loop {
                match outcome {
                    Ok(next) => break next,
                    Err(Fault::Pause) => outcome = self.serve_request(),
                    Err(Fault::Full) => outcome = self.make_room(),
                    Err(fault) if fault.is_exception() && !self.frames.is_empty() => outcome = self.raise(fault),
                    Err(fault) => return Err(fault),
                }
            };
        }
    }

    fn serve_request(&mut self) -> Res<Next> {
        let entered = match self.request {
            Request::Call { function, names } => {
                let arguments = std::mem::take(&mut self.arguments);
                let entered =
                    self.enter(function, Args { values: &arguments, names }, self.top(), Exit::Answer(Sink::None));
                self.arguments = arguments;
                entered
            }
            Request::Drain { generator, sink } => {
                self.enter_generator(generator, Value::None, false, Exit::Answer(sink))
            }
            Request::Resume { generator, value, throw } => {
                match self.enter_generator(generator, value, throw, Exit::Answer(Sink::None)) {
                    Ok(()) if throw => return self.throw_in(value),
                    entered => entered,
                }
            }
            Request::Collect => return self.collect_garbage().map(|()| Next::Replay),
            Request::Wait => return Ok(Next::Wait),
        };
        match entered {
            Ok(()) => {
                self.just_collected = false;
                Ok(Next::Run)
            }
            Err(fault) => self.answer_with(fault).map(|()| Next::Replay),
        }
    }

    /// An allocation did not fit. It may once the garbage is gone; if that has just been tried, it never will.
    fn make_room(&mut self) -> Res<Next> {
        let place = self.frames.last().map(|frame| (self.frames.len(), frame.pc));
        if self.just_collected && self.collected_at == place {
            return Err(Fault::Limit(Limit::Memory));
        }
        self.collect_garbage()?;
        (self.just_collected, self.collected_at) = (true, place);
        Ok(Next::Replay)
    }

    /// Between two instructions, when the fuel has run out.
    #[cold]
    fn attend(&mut self) -> Res<()> {
        self.just_collected = false;
        if self.heap.meter.wants_collection() {
            self.collect_garbage()?;
        }
        self.heap.meter.refuel()
    }

    /// Forgets a run that has ended or was halted, so that a session can go on.
    pub(crate) fn abandon(&mut self) {
        while !self.frames.is_empty() {
            self.drop_frame();
        }
        self.log.cut(0);
        self.showing.clear();
        self.heap.spares = Default::default();
        self.forget_unfinished_modules();
        (self.native_depth, self.just_collected) = (0, false);
    }
}
