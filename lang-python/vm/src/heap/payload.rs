//! Native objects that the interpreter knows nothing about: a deque, a compiled pattern, a hash in progress.

use std::any::Any;
use std::marker::PhantomData;

use super::{Heap, Object, Tracer, slot, wrong_kind};
use crate::buffer::BLOCK_OVERHEAD;
use crate::fault::Res;
use crate::meter::Meter;
use crate::types::Ty;
use crate::value::{Ext, Value};

/// The state of a native object. Its behaviour is the members of its type.
pub trait Payload: Any + Send {
    fn ty(&self) -> Ty;

    /// Shows the collector every value that it holds.
    fn trace(&self, tracer: &mut Tracer);

    /// The memory that it holds outside itself, which was charged as it grew.
    fn size(&self) -> usize {
        0
    }
}

/// A native object whose payload is known to be a `T`. It can be a native function's parameter.
pub struct Handle<T>(Ext, PhantomData<fn() -> T>);

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> From<Handle<T>> for Value {
    fn from(handle: Handle<T>) -> Self {
        Value::Ext(handle.0)
    }
}

impl<T> Handle<T> {
    /// For a value that is known to have been such a handle. Using it otherwise is caught, as an internal error.
    pub(crate) fn assume(object: Ext) -> Self {
        Handle(object, PhantomData)
    }
}

pub(super) fn boxed_size(payload: &dyn Payload) -> usize {
    size_of_val(payload) + BLOCK_OVERHEAD
}

impl Heap {
    pub fn new_object<T: Payload>(&mut self, payload: T) -> Res<Handle<T>> {
        self.meter.reserve(boxed_size(&payload))?;
        Ok(Handle::assume(Ext(self.allocate(Object::Ext(Box::new(payload)))?)))
    }

    /// The handle, if the value is such an object or an instance of a subclass of its type.
    #[inline]
    pub fn downcast<T: Payload>(&self, value: Value) -> Option<Handle<T>> {
        let Value::Ext(object) = self.payload(value) else { return None };
        let payload: &dyn Any = &**slot!(&self.objects, object, Ext);
        payload.is::<T>().then(|| Handle::assume(object))
    }

    #[inline]
    pub fn object<T: Payload>(&self, handle: Handle<T>) -> &T {
        let payload: &dyn Any = &**slot!(&self.objects, handle.0, Ext);
        payload.downcast_ref().unwrap_or_else(|| wrong_kind())
    }

    #[inline]
    pub fn object_mut<T: Payload>(&mut self, handle: Handle<T>) -> (&mut T, &Meter) {
        let payload: &mut dyn Any = &mut **slot!(&mut self.objects, handle.0, Ext);
        (payload.downcast_mut().unwrap_or_else(|| wrong_kind()), &self.meter)
    }
}
