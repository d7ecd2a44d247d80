//! Exceptions.
use crate::prelude::*;
pub(crate) fn find_through_super(_: &Heap, _: Value, _: Name) -> Option<(Value, Value, Class)> {
    None
}
