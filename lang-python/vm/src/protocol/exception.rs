//! Making and catching exceptions in native code.

use crate::prelude::*;

impl Vm {
    /// The class of a fault that is an exception.
    pub fn fault_class(&self, fault: &Fault) -> Option<Class> {
        match fault {
            Fault::Raised(exception) => Some(self.heap.instance(*exception).class()),
            Fault::Error(error) => Some(error.0.class()),
            Fault::Exhausted => Some(Ty::StopIteration.class()),
            Fault::Pause | Fault::Full | Fault::Limit(_) | Fault::Refused(_) => None,
        }
    }

    /// Whether `except class` would catch the fault.
    pub fn fault_is(&self, fault: &Fault, class: impl Into<Class>) -> bool {
        self.fault_class(fault).is_some_and(|raised| self.heap.is_subclass(raised, class))
    }

    /// Does some work; nothing if it raises an exception of that class.
    #[inline]
    pub fn catch<T>(&mut self, class: Ty, work: impl FnOnce(&mut Vm) -> Res<T>) -> Res<Option<T>> {
        match work(self) {
            Ok(result) => Ok(Some(result)),
            Err(fault) if self.fault_is(&fault, class) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    /// The object of an exception. Any other fault is passed on.
    pub fn exception_object(&mut self, fault: Fault) -> Res<Instance> {
        match fault {
            Fault::Raised(exception) => Ok(exception),
            Fault::Exhausted => self.heap.new_exception(Ty::StopIteration, Heap::EMPTY_TUPLE),
            Fault::Error(error) => {
                let message = self.heap.new_str(&error.1)?;
                let args = self.heap.tuple_of(&[message.into()])?;
                self.heap.new_exception(error.0, args)
            }
            other => Err(other),
        }
    }

    /// A built-in exception with these `args`, such as a `KeyError` with its key.
    #[cold]
    pub fn exception(&mut self, class: Ty, args: &[Value]) -> Fault {
        let exception = self.heap.tuple_of(args).and_then(|args| self.heap.new_exception(class, args));
        exception.map_or_else(|fault| fault, Fault::Raised)
    }

    /// What `raise value` raises: the exception, or an instance of the exception class.
    pub fn to_exception(&mut self, value: Value) -> Res<Instance> {
        let object = match value {
            Value::Class(class) if self.heap.is_subclass(class, Ty::BaseException) => self.call(value, &[])?,
            _ => value,
        };
        self.heap.as_exception(object).ok_or_else(|| error!(TypeError, "exceptions must derive from BaseException"))
    }

    /// An exception whose class is defined in a library module.
    #[cold]
    pub fn library_exception(&mut self, module: &str, class: &str, args: &[Value]) -> Fault {
        let exception = self.call_library(module, class, args).and_then(|object| self.to_exception(object));
        exception.map_or_else(|fault| fault, Fault::Raised)
    }
}
