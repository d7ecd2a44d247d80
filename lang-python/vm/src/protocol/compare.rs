//! Comparing and hashing, and the tests of class membership.

use crate::heap::{Order, hash_big, hash_int};
use crate::prelude::*;

/// The special method of a comparison, its symbol, and the comparison that means the same with the sides swapped.
fn describe(op: CompareOp) -> (Name<'static>, &'static str, CompareOp) {
    match op {
        CompareOp::Lt => (name!("__lt__"), "<", CompareOp::Gt),
        CompareOp::Le => (name!("__le__"), "<=", CompareOp::Ge),
        CompareOp::Gt => (name!("__gt__"), ">", CompareOp::Lt),
        CompareOp::Ge => (name!("__ge__"), ">=", CompareOp::Le),
        CompareOp::Eq => (name!("__eq__"), "==", op),
        CompareOp::Ne => (name!("__ne__"), "!=", op),
    }
}

impl Heap {
    /// The result of a comparison, if it is certain without a method call.
    #[inline]
    pub fn plain_compare(&self, op: CompareOp, left: Value, right: Value) -> Res<Option<bool>> {
        Ok(match op {
            CompareOp::Eq | CompareOp::Ne => self.plain_eq(left, right)?.map(|equal| equal == (op == CompareOp::Eq)),
            _ => self.plain_order(left, right)?.map(|order: Order| order.satisfies(op)),
        })
    }
}

impl Vm {
    /// `left < right` and the like, which can give any value.
    #[inline]
    pub fn compare(&mut self, op: CompareOp, left: Value, right: Value) -> Res<Value> {
        match self.heap.plain_compare(op, left, right)? {
            Some(holds) => Ok(Value::bool(holds)),
            None => self.compare_by_methods(op, left, right),
        }
    }

    fn compare_by_methods(&mut self, op: CompareOp, left: Value, right: Value) -> Res<Value> {
        let (name, symbol, swapped) = describe(op);
        let mut attempts = [(left, name, right), (right, describe(swapped).0, left)];
        let (left_class, right_class) = (self.heap.class_of(left), self.heap.class_of(right));
        if left_class != right_class && self.heap.is_subclass(right_class, left_class) {
            attempts.reverse();
        }
        for (receiver, name, other) in attempts {
            match self.call_special(receiver, name, &[other])? {
                None | Some(Value::NotImplemented) => {}
                Some(result) => return Ok(result),
            }
        }
        if matches!(op, CompareOp::Eq | CompareOp::Ne) {
            return Ok(Value::bool((left == right) == (op == CompareOp::Eq)));
        }
        let (left, right) = (self.heap.type_name(left), self.heap.type_name(right));
        raise!(TypeError, "'{symbol}' not supported between instances of '{left}' and '{right}'")
    }

    /// The truth of a comparison.
    #[inline]
    pub fn holds(&mut self, op: CompareOp, left: Value, right: Value) -> Res<bool> {
        let result = self.compare(op, left, right)?;
        self.truth(result)
    }

    /// `left is right or left == right`, which is how containers compare their items.
    #[inline]
    pub fn eq(&mut self, left: Value, right: Value) -> Res<bool> {
        if left == right { Ok(true) } else { self.holds(CompareOp::Eq, left, right) }
    }

    #[inline]
    pub fn hash(&mut self, value: Value) -> Res<i64> {
        match self.heap.plain_hash(value)? {
            Some(hash) => Ok(hash),
            None => self.hash_by_method(value),
        }
    }

    fn hash_by_method(&mut self, value: Value) -> Res<i64> {
        let Some(method) = self.recall_special(value, name!("__hash__"))?.filter(|method| !method.is_none()) else {
            raise!(TypeError, "unhashable type: '{}'", self.heap.type_name(value));
        };
        let result = self.call_member(method, value, Args::new(&[]))?;
        match self.heap.payload(result) {
            Value::Big(big) => Ok(hash_big(self.heap.big(big))),
            other => match other.small_int() {
                Some(-1) => Ok(hash_int(-1)),
                Some(hash) => Ok(hash),
                None => raise!(TypeError, "__hash__ method should return an integer"),
            },
        }
    }

    /// `isinstance(value, classes)`
    #[inline]
    pub fn isinstance(&mut self, value: Value, classes: Value) -> Res<bool> {
        match classes {
            Value::Class(class) if self.heap.class_of(value) == class => Ok(true),
            Value::Class(class) if self.heap.class_of(classes) == Ty::Type.class() => {
                Ok(self.heap.is_instance(value, class))
            }
            _ => self.test_classes("isinstance", name!("__instancecheck__"), value, classes),
        }
    }

    /// `issubclass(class, classes)`
    pub fn issubclass(&mut self, class: Value, classes: Value) -> Res<bool> {
        match (class, classes) {
            (Value::Class(class), Value::Class(base)) if self.heap.class_of(classes) == Ty::Type.class() => {
                Ok(self.heap.is_subclass(class, base))
            }
            _ => self.test_classes("issubclass", name!("__subclasscheck__"), class, classes),
        }
    }

    fn test_classes(&mut self, test: &str, hook: Name, subject: Value, classes: Value) -> Res<bool> {
        if let tuple @ Value::Tuple(_) = self.heap.payload(classes) {
            // Tuples nest, so each item goes through a call, which bounds the native stack.
            return self.any(tuple, |vm, item| match item {
                Value::Class(_) if test == "isinstance" => vm.isinstance(subject, item),
                _ => Ok(vm.call_library("builtins", test, &[subject, item])? == Value::True),
            });
        }
        match self.call_special(classes, hook, &[subject])? {
            Some(result) => self.truth(result),
            None if test == "isinstance" => {
                raise!(TypeError, "isinstance() arg 2 must be a type, a tuple of types, or a union")
            }
            None => raise!(TypeError, "issubclass() arg 2 must be a class, a tuple of classes, or a union"),
        }
    }
}
