//! What the builtins that drain a generator do with a plain item. The hot loop does it in their place at the `yield`, so
//! that the generator need not be suspended and the builtin need not be replayed.

use stelp_python_compiler::CodeKind;

use crate::heap::Order;
use crate::prelude::*;
use crate::replay::Request;
use crate::value::Cell;

/// An address is that of an object which the log keeps alive.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sink {
    None,
    /// Appends to a list.
    List(u32),
    /// Adds small ints to the one in a cell.
    Sum(u32),
    /// Keeps in a cell the least, or the greatest, of that and the items.
    Least(u32),
    Greatest(u32),
    /// Passes over items that have this truth.
    Skip(bool),
}

impl Sink {
    /// Says whether it has dealt with the item.
    #[inline(always)]
    pub(super) fn take(self, heap: &mut Heap, item: Value) -> Res<bool> {
        match self {
            Sink::None => Ok(false),
            Sink::List(list) => heap.push(List(list.into()), item).map(|()| true),
            Sink::Skip(truth) => Ok(heap.plain_truth(item) == Some(truth)),
            Sink::Sum(cell) => {
                let cell = Cell(cell.into());
                let sum =
                    heap.cell(cell).small_int().zip(item.small_int()).and_then(|(sum, item)| sum.checked_add(item));
                Ok(sum.map(|sum| heap.set_cell(cell, Value::Int(sum))).is_some())
            }
            Sink::Least(cell) => keep_if(heap, Cell(cell.into()), item, Order::Less),
            Sink::Greatest(cell) => keep_if(heap, Cell(cell.into()), item, Order::Greater),
        }
    }
}

fn keep_if(heap: &mut Heap, cell: Cell, item: Value, wanted: Order) -> Res<bool> {
    let order = heap.plain_order(item, heap.cell(cell))?;
    if order == Some(wanted) {
        heap.set_cell(cell, item);
    }
    Ok(order.is_some())
}

impl Vm {
    pub(crate) fn is_generator(&self, value: Value) -> bool {
        matches!(value, Value::Generator(generator) if self.heap.generator(generator).kind == CodeKind::Generator)
    }

    /// The next item of a generator that the sink does not take; nothing at its end.
    pub(crate) fn drain(&mut self, generator: Value, sink: Sink) -> Res<Option<Value>> {
        let Value::Generator(generator) = generator else { return self.next(generator) };
        self.catch(Ty::StopIteration, |vm| vm.ask(|_| Request::Drain { generator, sink }))
    }

    /// Drains a generator into a cell that starts with `start`. Gives what the cell ends with, and the item that
    /// stopped it, if any.
    pub(crate) fn drain_into(
        &mut self,
        generator: Value,
        start: Value,
        sink: fn(u32) -> Sink,
    ) -> Res<(Value, Option<Value>)> {
        self.once(|vm| {
            let cell = vm.once(|vm| vm.heap.new_cell(start))?;
            let other = vm.drain(generator, sink(cell.0 as u32))?;
            Ok((vm.heap.cell(cell), other))
        })
    }
}
