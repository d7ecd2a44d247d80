//! Making a class: its metaclass, its layout, its method resolution order, and the hooks that hear of it.

use std::cell::Cell;

use super::descriptor::{Decorated, Slot};
use crate::heap::{ClassData, Traits};
use crate::prelude::*;

/// `type.__new__`
pub(super) fn new_class(
    vm: &mut Vm,
    metaclass: Class,
    name: Option<Value>,
    bases: Option<Value>,
    namespace: Option<Value>,
    keywords: Option<Dict>,
) -> Res<Class> {
    let (Some(name), Some(bases), Some(namespace)) = (name, bases, namespace) else {
        raise!(TypeError, "type() takes 1 or 3 arguments");
    };
    let (name, bases, namespace) = match [name, bases, namespace].map(|value| vm.heap.payload(value)) {
        [Value::Str(name), Value::Tuple(bases), Value::Dict(namespace)] => (name, bases, namespace),
        [Value::Str(_), Value::Tuple(_), _] => return Err(wrong_argument(&vm.heap, 3, "dict", namespace)),
        [Value::Str(_), ..] => return Err(wrong_argument(&vm.heap, 2, "tuple", bases)),
        _ => return Err(wrong_argument(&vm.heap, 1, "str", name)),
    };
    let slots = vm.once(|vm| match vm.heap.get_name(namespace, name!("__slots__")) {
        Some(single @ Value::Str(_)) => vm.heap.list_of(&[single]).map(Some),
        Some(several) => vm.collect(several).map(Some),
        None => Ok(None),
    })?;
    let (class, hooked) = vm.once(|vm| {
        let module = vm.caller_module()?;
        let class = vm.heap.make_class(metaclass, name, bases, namespace, slots, module)?;
        Ok((class, vm.heap.members_with_set_name(class)?))
    })?;
    vm.for_each(hooked.into(), |vm, pair| {
        let Some(&[name, member]) = vm.heap.sequence(pair) else { return Ok(()) };
        vm.call_special(member, name!("__set_name__"), &[class.into(), name]).map(drop)
    })?;
    let hook = vm.heap.mro(class).skip(1).find_map(|ancestor| vm.heap.own_member(ancestor, name!("__init_subclass__")));
    if keywords.is_some() || !matches!(hook, Some(Value::Native(_))) {
        let hook = vm.bind(hook.unwrap_or(Value::None), Value::Unbound, class)?;
        vm.call_spread(hook, &[], Heap::EMPTY_TUPLE, keywords)?;
    }
    Ok(class)
}

fn wrong_argument(heap: &Heap, position: usize, expected: &str, value: Value) -> Fault {
    error!(TypeError, "type.__new__() argument {position} must be {expected}, not {}", heap.type_name(value))
}

impl Heap {
    /// The metaclass that derives from this one and from those of all the bases.
    pub(crate) fn common_metaclass(&self, start: Class, bases: Tuple) -> Res<Class> {
        self.tuple(bases).iter().try_fold(start, |winner, &base| {
            self.meter.charge(1)?;
            match self.class_of(base) {
                other if self.is_subclass(winner, other) => Ok(winner),
                other if self.is_subclass(other, winner) => Ok(other),
                _ => raise!(
                    TypeError,
                    "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the \
                     metaclasses of all its bases"
                ),
            }
        })
    }

    fn make_class(
        &mut self,
        metaclass: Class,
        name: Str,
        bases: Tuple,
        given: Dict,
        slots: Option<List>,
        module: Value,
    ) -> Res<Class> {
        let metaclass = self.common_metaclass(metaclass, bases)?;
        let bases = if self.tuple(bases).is_empty() { self.tuple_of(&[Ty::Object.into()])? } else { bases };
        let classes = self.base_classes(bases)?;
        let (layout, ancestors) = (self.common_layout(&classes)?, self.linearize(&classes)?);
        let namespace = self.copy_dict(given)?;
        let qualified_name = match self.remove_name(namespace, name!("__qualname__")) {
            Some(Value::Str(qualified_name)) => qualified_name,
            Some(other) => raise!(TypeError, "type __qualname__ must be a str, not {}", self.type_name(other)),
            None => name,
        };
        let cell = self.remove_name(namespace, name!("__classcell__"));
        self.complete_namespace(namespace, module)?;
        let inherits_dict = layout == Ty::BaseException
            || classes.iter().any(|&base| self.class(base).is_some_and(|data| data.has_dict));
        let has_dict = slots.map_or(Ok(true), |slots| self.add_slots(namespace, name, slots))? || inherits_dict;
        let class = self.new_class(ClassData {
            name,
            qualified_name,
            metaclass,
            bases,
            ancestors,
            namespace,
            layout,
            has_dict,
            usual_attributes: Cell::new(0),
            traits: Cell::new((Traits::default(), 0)),
            constructor: Cell::new((None, 0)),
        })?;
        if let Some(Value::Cell(cell)) = cell {
            self.set_cell(cell, class.into());
        }
        Ok(class)
    }

    fn base_classes(&self, bases: Tuple) -> Res<Buf<Class>> {
        let mut classes = Buf::new();
        for &base in self.tuple(bases) {
            self.meter.charge(1 + classes.len() / 8)?;
            let Value::Class(base) = base else { raise!(TypeError, "bases must be types") };
            if let Some(sealed) = base.builtin().filter(|ty| !ty.can_be_subclassed()) {
                raise!(TypeError, "type '{}' is not an acceptable base type", sealed.full_name());
            } else if classes.contains(&base) {
                raise!(TypeError, "duplicate base class {}", self.class_name(base));
            }
            classes.push(&self.meter, base)?;
        }
        Ok(classes)
    }

    fn common_layout(&self, bases: &[Class]) -> Res<Ty> {
        bases.iter().try_fold(Ty::Object, |common, &base| match self.layout(base).layout() {
            layout if self.is_subclass(common.class(), layout) => Ok(common),
            layout if self.is_subclass(layout.class(), common) => Ok(layout),
            _ => raise!(TypeError, "multiple bases have instance lay-out conflict"),
        })
    }

    /// C3: again and again, takes the first head of a list that stands in no list's tail.
    fn linearize(&self, bases: &[Class]) -> Res<Buf<Class>> {
        if let [base] = *bases {
            return Buf::collect(&self.meter, self.mro(base));
        }
        let mut orders = Buf::new();
        for &base in bases {
            orders.push(&self.meter, Buf::collect(&self.meter, self.mro(base))?)?;
        }
        let mut lists = Buf::collect(&self.meter, orders.iter().map(|order| &**order).chain([bases]))?;
        let mut merged = Buf::new();
        while !lists.is_empty() {
            let mut next = None;
            for list in lists.iter() {
                self.meter.charge(lists.iter().map(|list| 1 + list.len() / 8).sum())?;
                if lists.iter().all(|other| !other[1..].contains(&list[0])) {
                    next = Some(list[0]);
                    break;
                }
            }
            let Some(next) = next else {
                let mut heads: Vec<_> = lists.iter().take(20).map(|list| self.class_name(list[0])).collect();
                let mut seen = Vec::new();
                heads.retain(|head| {
                    !seen.contains(head) && {
                        seen.push(*head);
                        true
                    }
                });
                raise!(
                    TypeError,
                    "Cannot create a consistent method resolution\norder (MRO) for bases {}",
                    heads.join(", ")
                );
            };
            merged.push(&self.meter, next)?;
            lists.iter_mut().filter(|list| list[0] == next).for_each(|list| *list = &list[1..]);
            lists.retain(|list| !list.is_empty());
        }
        Ok(merged)
    }

    /// Adds what a class has without saying so.
    fn complete_namespace(&mut self, namespace: Dict, module: Value) -> Res<()> {
        let has = |heap: &Heap, name| heap.position_of_name(namespace, name).is_some();
        for (name, ty) in [
            (name!("__new__"), Ty::StaticMethod),
            (name!("__init_subclass__"), Ty::ClassMethod),
            (name!("__class_getitem__"), Ty::ClassMethod),
        ] {
            if let Some(function @ Value::Function(_)) = self.get_name(namespace, name) {
                let decorated = self.new_object(Decorated { ty, function })?;
                self.set_name(namespace, name, decorated.into())?;
            }
        }
        let unhashable = has(self, name!("__eq__")).then_some((name!("__hash__"), Value::None));
        for (name, value) in
            [(name!("__module__"), module), (name!("__doc__"), Value::None)].into_iter().chain(unhashable)
        {
            if !has(self, name) {
                self.set_name(namespace, name, value)?;
            }
        }
        Ok(())
    }

    /// Adds a descriptor for each slot, and says whether `__dict__` is among them.
    fn add_slots(&mut self, namespace: Dict, class_name: Str, slots: List) -> Res<bool> {
        let mut has_dict = false;
        for index in 0..self.list(slots).len() {
            self.meter.charge(4)?;
            let Value::Str(mut name) = self.list(slots)[index] else {
                raise!(TypeError, "__slots__ items must be strings, not '{}'", self.type_name(self.list(slots)[index]));
            };
            let text = self.str(name);
            has_dict |= text == "__dict__";
            if matches!(text, "__dict__" | "__weakref__") {
                continue;
            } else if text.starts_with("__") && !text.ends_with("__") {
                let mut mangled = Text::new();
                for part in ["_", self.str(class_name).trim_start_matches('_'), text] {
                    mangled.push_str(&self.meter, part)?;
                }
                name = self.new_text(mangled)?;
            }
            if self.get_name(namespace, self.name(name)).is_some_and(|member| self.downcast::<Slot>(member).is_none()) {
                raise!(ValueError, "'{}' in __slots__ conflicts with class variable", self.str(name));
            }
            let slot = self.new_object(Slot { name, class_name })?;
            self.set_str(namespace, name, slot.into())?;
        }
        Ok(has_dict)
    }

    /// Pairs of a name and a member that wants to be told it.
    fn members_with_set_name(&mut self, class: Class) -> Res<List> {
        let entries = self.class(class).into_iter().flat_map(|data| self.dict(data.namespace).iter());
        let hooked = entries.filter(|entry| {
            matches!(entry.value, Value::Instance(_) | Value::Ext(_) | Value::Class(_))
                && self.special(entry.value, name!("__set_name__")).is_some()
        });
        let (hooked, pairs) = (Buf::collect(&self.meter, hooked.copied())?, self.new_list(Buf::new())?);
        for entry in hooked.iter() {
            let pair = self.pair(entry.key, entry.value)?;
            self.push(pairs, pair.into())?;
        }
        Ok(pairs)
    }
}
