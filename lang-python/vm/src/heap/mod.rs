//! The objects of one run: an arena of equal slots, addressed by index and reclaimed by a tracing collector.
//!
//! Nothing here runs a program's code, so every method is safe to call in any native loop.

mod class;
mod collect;
mod dict;
mod function;
mod hash;
mod instance;
mod iterator;
mod order;
mod payload;
mod plain;
mod set;
mod spare;
mod string;

use num_bigint::BigInt;

pub use class::{ClassData, Traits};
pub use collect::Tracer;
pub use dict::{DictTable, Probe, Search};
pub use function::{FunctionData, GeneratorData, GeneratorState};
pub use hash::{TupleHasher, hash_big, hash_float, hash_int};
pub use instance::{ExceptionField, InstanceData, Shape};
pub use iterator::{DictPart, IterState, Step};
pub use order::{Order, order_int_float};
pub use payload::{Handle, Payload};
pub use set::SetTable;

use crate::buffer::{Buf, block_size};
use crate::fault::Res;
use crate::meter::Meter;
use crate::value::{Big, Bytes, Cell, Complex, List, Range, Tuple, Value};

/// A `range`, whose length may need all 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RangeData {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl RangeData {
    pub fn length(self) -> u64 {
        let ascending = self.step > 0;
        if self.start == self.stop || (self.start < self.stop) != ascending {
            return 0;
        }
        (self.start.abs_diff(self.stop) - 1) / self.step.unsigned_abs() + 1
    }
}

pub(crate) enum Object {
    /// Links to the next free slot, or to 0.
    Free(u32),
    Str(string::Flat),
    Prefix(string::Prefix),
    Big(BigInt),
    Complex(f64, f64),
    Bytes(Buf<u8>),
    /// A list, or a tuple of any length but two.
    Items(Buf<Value>),
    Pair([Value; 2]),
    Dict(Box<DictTable>),
    Set(Box<SetTable>),
    Range(RangeData),
    Iter(IterState),
    Function(FunctionData),
    Generator(GeneratorData),
    Cell(Value),
    Class(Box<ClassData>),
    Instance(InstanceData),
    Ext(Box<dyn Payload>),
}

const _: () = assert!(size_of::<Object>() <= 40);

/// The handle's type says what its slot holds, so only a fault of the VM gets here. The host's edge catches it.
#[cold]
#[inline(never)]
pub(crate) fn wrong_kind() -> ! {
    unreachable!("a handle outlived its object")
}

/// The contents of a slot of a known kind: `slot!(&self.objects, handle, Items)`.
macro_rules! slot {
    (&mut $objects:expr, $handle:expr, $kind:ident) => {
        match $objects.get_mut($handle.0 as usize) {
            Some($crate::heap::Object::$kind(contents)) => contents,
            _ => $crate::heap::wrong_kind(),
        }
    };
    (&$objects:expr, $handle:expr, $kind:ident) => {
        match $objects.get($handle.0 as usize) {
            Some($crate::heap::Object::$kind(contents)) => contents,
            _ => $crate::heap::wrong_kind(),
        }
    };
}
pub(crate) use slot;

pub struct Heap {
    /// Slot 0 is the empty tuple, so 0 can also mean "no object".
    pub(crate) objects: Vec<Object>,
    free: u32,
    pub meter: Meter,
    strings: string::Caches,
    shapes: instance::Shapes,
    pub(crate) spares: spare::Spares,
    /// Counts the changes to classes that could alter how an attribute resolves.
    pub(crate) class_epoch: u32,
    /// The most decimal digits that an int may be converted from or to; 0 for no limit.
    pub(crate) digit_limit: usize,
}

impl Heap {
    pub const EMPTY_TUPLE: Tuple = Tuple(0);

    pub(crate) fn new(meter: Meter) -> Self {
        let mut objects = Vec::with_capacity(24);
        objects.push(Object::Items(Buf::new()));
        Heap {
            objects,
            free: 0,
            meter,
            strings: Default::default(),
            shapes: Default::default(),
            spares: Default::default(),
            class_epoch: 1,
            digit_limit: crate::types::number::DEFAULT_DIGIT_LIMIT,
        }
    }

    /// Stores an object whose own blocks have been charged.
    #[inline(always)]
    pub(crate) fn allocate(&mut self, object: Object) -> Res<u64> {
        self.meter.press(size_of::<Object>());
        let at = self.free;
        if let Some(slot) = self.objects.get_mut(at as usize)
            && let Object::Free(next) = *slot
        {
            self.free = next;
            // A free slot owns nothing, and not dropping it keeps the drop code out of every allocation.
            std::mem::forget(std::mem::replace(slot, object));
            return Ok(u64::from(at));
        }
        if self.objects.len() == self.objects.capacity() {
            self.grow()?;
        }
        self.objects.push(object);
        Ok(self.objects.len() as u64 - 1)
    }

    #[cold]
    fn grow(&mut self) -> Res<()> {
        let length = self.objects.len();
        let wanted = if length < 8_192 { length } else { length / 4 };
        let more = wanted.min(self.meter.slack() / 4 / size_of::<Object>());
        if length + more > Self::MOST_OBJECTS {
            return Err(crate::fault::Fault::Limit(crate::meter::Limit::Memory));
        }
        self.meter.overdraw(more * size_of::<Object>())?;
        self.objects.reserve_exact(more);
        Ok(())
    }

    /// Addresses are kept in 31 bits where space matters.
    const MOST_OBJECTS: usize = i32::MAX as usize;

    #[inline(always)]
    pub fn new_list(&mut self, items: Buf<Value>) -> Res<List> {
        self.allocate(Object::Items(items)).map(List)
    }

    #[inline]
    pub fn list_of(&mut self, items: &[Value]) -> Res<List> {
        self.store_copy(items).map(List)
    }

    #[inline(always)]
    fn store_copy(&mut self, items: &[Value]) -> Res<u64> {
        let mut copy = self.spares.take(&self.meter, items.len())?;
        copy.extend(&self.meter, items)?;
        self.allocate(Object::Items(copy))
    }

    #[inline(always)]
    pub fn list(&self, list: List) -> &[Value] {
        slot!(&self.objects, list, Items)
    }

    /// A list's items, and the meter to grow them with.
    #[inline(always)]
    pub fn list_mut(&mut self, list: List) -> (&mut Buf<Value>, &Meter) {
        (slot!(&mut self.objects, list, Items), &self.meter)
    }

    #[inline(always)]
    pub fn push(&mut self, list: List, item: Value) -> Res<()> {
        let (items, meter) = self.list_mut(list);
        items.push(meter, item)
    }

    pub fn new_tuple(&mut self, items: Buf<Value>) -> Res<Tuple> {
        match *items {
            [] => Ok(Self::EMPTY_TUPLE),
            [first, second] => self.pair(first, second),
            _ => self.allocate(Object::Items(items)).map(Tuple),
        }
    }

    #[inline]
    pub fn tuple_of(&mut self, items: &[Value]) -> Res<Tuple> {
        match *items {
            [] => Ok(Self::EMPTY_TUPLE),
            [first, second] => self.pair(first, second),
            _ => self.store_copy(items).map(Tuple),
        }
    }

    #[inline]
    pub fn pair(&mut self, first: Value, second: Value) -> Res<Tuple> {
        self.allocate(Object::Pair([first, second])).map(Tuple)
    }

    #[inline(always)]
    pub fn tuple(&self, tuple: Tuple) -> &[Value] {
        match self.objects.get(tuple.0 as usize) {
            Some(Object::Items(items)) => items,
            Some(Object::Pair(items)) => items,
            _ => wrong_kind(),
        }
    }

    /// The items of exactly a list or a tuple.
    #[inline(always)]
    pub fn sequence(&self, value: Value) -> Option<&[Value]> {
        match value {
            Value::List(list) => Some(self.list(list)),
            Value::Tuple(tuple) => Some(self.tuple(tuple)),
            _ => None,
        }
    }

    /// A new tuple of a list's items.
    pub fn freeze(&mut self, list: List) -> Res<Tuple> {
        self.new_tuple(Buf::copy_of(&self.meter, self.list(list))?)
    }

    pub fn new_slice(&mut self, start: Value, stop: Value, step: Value) -> Res<Value> {
        self.tuple_of(&[start, stop, step]).map(Value::Slice)
    }

    /// The start, stop and step of a [`Value::Slice`].
    pub fn slice(&self, slice: Tuple) -> [Value; 3] {
        self.tuple(slice).try_into().unwrap_or_else(|_| wrong_kind())
    }

    pub fn new_method(&mut self, function: Value, receiver: Value) -> Res<Value> {
        self.pair(function, receiver).map(Value::Method)
    }

    /// The function and receiver of a [`Value::Method`].
    #[inline(always)]
    pub fn method(&self, method: Tuple) -> [Value; 2] {
        *slot!(&self.objects, method, Pair)
    }

    /// An int of any size. The work and memory to compute it are the caller's to check beforehand.
    pub fn new_int(&mut self, number: BigInt) -> Res<Value> {
        if let Ok(small) = i64::try_from(&number) {
            return Ok(Value::Int(small));
        }
        self.meter.reserve(big_size(&number))?;
        Ok(Value::Big(Big(self.allocate(Object::Big(number))?)))
    }

    pub fn big(&self, big: Big) -> &BigInt {
        slot!(&self.objects, big, Big)
    }

    pub fn new_complex(&mut self, real: f64, imaginary: f64) -> Res<Complex> {
        self.allocate(Object::Complex(real, imaginary)).map(Complex)
    }

    pub fn complex(&self, complex: Complex) -> (f64, f64) {
        match self.objects.get(complex.0 as usize) {
            Some(&Object::Complex(real, imaginary)) => (real, imaginary),
            _ => wrong_kind(),
        }
    }

    /// Storage for a [`Value::Bytes`] or a [`Value::ByteArray`].
    pub fn new_bytes(&mut self, bytes: Buf<u8>) -> Res<Bytes> {
        self.allocate(Object::Bytes(bytes)).map(Bytes)
    }

    pub fn bytes_of(&mut self, bytes: &[u8]) -> Res<Bytes> {
        self.new_bytes(Buf::copy_of(&self.meter, bytes)?)
    }

    #[inline]
    pub fn bytes(&self, bytes: Bytes) -> &[u8] {
        slot!(&self.objects, bytes, Bytes)
    }

    pub fn bytes_mut(&mut self, bytes: Bytes) -> (&mut Buf<u8>, &Meter) {
        (slot!(&mut self.objects, bytes, Bytes), &self.meter)
    }

    #[inline]
    pub fn new_range(&mut self, range: RangeData) -> Res<Range> {
        self.allocate(Object::Range(range)).map(Range)
    }

    #[inline]
    pub fn range(&self, range: Range) -> RangeData {
        *slot!(&self.objects, range, Range)
    }

    #[inline]
    pub fn new_cell(&mut self, value: Value) -> Res<Cell> {
        self.allocate(Object::Cell(value)).map(Cell)
    }

    #[inline(always)]
    pub fn cell(&self, cell: Cell) -> Value {
        *slot!(&self.objects, cell, Cell)
    }

    #[inline(always)]
    pub fn set_cell(&mut self, cell: Cell, value: Value) {
        *slot!(&mut self.objects, cell, Cell) = value;
    }
}

fn big_size(number: &BigInt) -> usize {
    block_size::<u64>(number.iter_u64_digits().len())
}
