//! Instances. Those that got the same attributes in the same order share a shape, which says where each one is.
//!
//! Before its attributes, an instance has hidden slots: the built-in value that an instance of a subclass of `list` or
//! `int` wraps, or the fields of an exception. One whose `__dict__` is asked for keeps its attributes in that dict.

use compact_str::CompactString;

use super::{Heap, Object, slot};
use crate::buffer::{Buf, block_size};
use crate::fault::Res;
use crate::name::Name;
use crate::types::{Class, Ty};
use crate::value::{Dict, Instance, Str, Tuple, Value};

/// Shapes are never collected, so there is a limit to them. Past it, instances use dicts.
const MOST_SHAPES: usize = 4_096;
const MOST_ATTRIBUTES: usize = 64;
const LONGEST_NAME: usize = 64;

/// The low two bits say which hidden slots there are. The rest is 0 for no attributes, 1 for attributes in dicts that
/// follow the hidden slots, or 2 more than an index into [`Shapes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(u32);

impl Shape {
    pub(crate) const PLAIN: Self = Shape(0);
    const WRAPPER: Self = Shape(1);
    const EXCEPTION: Self = Shape(2);

    #[inline(always)]
    fn root(self) -> Self {
        Shape(self.0 & 3)
    }

    fn hidden(self) -> usize {
        match self.root() {
            Self::PLAIN => 0,
            Self::WRAPPER => 1,
            _ => ExceptionField::SuppressContext as usize + 1,
        }
    }

    pub(crate) fn uses_dict(self) -> bool {
        self.0 >> 2 == 1
    }

    fn node(self) -> Option<usize> {
        (self.0 as usize >> 2).checked_sub(2)
    }
}

struct Node {
    parent: Shape,
    /// The attribute that it adds to its parent, and where that is.
    name: CompactString,
    hash: u32,
    slot: u8,
}

#[derive(Default)]
pub(super) struct Shapes {
    nodes: Vec<Node>,
    /// Each shape by its parent and the hash of its name.
    transitions: std::collections::BTreeMap<(u32, u32), Shape>,
}

impl Shapes {
    /// The attributes of a shape, from the last added.
    fn attributes(&self, shape: Shape) -> impl Iterator<Item = (Name<'_>, usize)> {
        let node = |shape: Shape| self.nodes.get(shape.node()?);
        std::iter::successors(node(shape), move |child| node(child.parent))
            .map(|node| (Name { text: &node.name, hash: node.hash }, usize::from(node.slot)))
    }

    /// The shape with one more attribute, if there may be such a shape.
    fn extended(&mut self, parent: Shape, name: Name, slot: usize) -> Option<Shape> {
        if let Some(&shape) = self.transitions.get(&(parent.0, name.hash)) {
            return (self.nodes[shape.node()?].name == name.text).then_some(shape);
        } else if self.nodes.len() == MOST_SHAPES || slot >= MOST_ATTRIBUTES {
            return None;
        }
        let shape = Shape((self.nodes.len() as u32 + 2) << 2 | parent.root().0);
        self.nodes.push(Node { parent, name: name.text.into(), hash: name.hash, slot: slot as u8 });
        self.transitions.insert((parent.0, name.hash), shape);
        Some(shape)
    }

    pub(super) fn size(&self) -> usize {
        block_size::<(Node, [u32; 8])>(self.nodes.capacity())
    }
}

#[derive(Clone, Copy)]
pub enum ExceptionField {
    Args,
    Cause,
    Context,
    /// `None`, or a list of the places that it has passed through.
    Traceback,
    SuppressContext,
}

pub struct InstanceData {
    class: u32,
    pub(crate) shape: Shape,
    pub(crate) slots: Buf<Value>,
}

impl InstanceData {
    #[inline(always)]
    pub fn class(&self) -> Class {
        Class::from_bits(self.class)
    }

    pub(crate) fn set_class(&mut self, class: Class) {
        self.class = class.bits() as u32;
    }

    /// Class and shape in one word: instances with the same key resolve every attribute in the same way.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        u64::from(self.shape.0) << 32 | u64::from(self.class)
    }

    /// The values of its `__slots__`, which are kept apart once it uses a dict.
    fn declared(&self) -> Option<Dict> {
        match *self.slots {
            [.., Value::Dict(declared), _] if self.shape.uses_dict() => Some(declared),
            _ => None,
        }
    }

    fn dict(&self) -> Option<Dict> {
        match self.slots.last() {
            Some(&Value::Dict(dict)) if self.shape.uses_dict() => Some(dict),
            _ => None,
        }
    }
}

impl Heap {
    #[inline]
    fn store_instance(&mut self, class: Class, shape: Shape, hidden: &[Value]) -> Res<Instance> {
        let usual = self.class(class).map_or(0, |data| usize::from(data.usual_attributes.get()));
        let mut slots = self.spares.take(&self.meter, usual.max(hidden.len()))?;
        if !hidden.is_empty() {
            slots.extend(&self.meter, hidden)?;
        }
        self.allocate(Object::Instance(InstanceData { class: class.bits() as u32, shape, slots })).map(Instance)
    }

    /// An instance of a class whose layout is `object`.
    #[inline]
    pub fn new_instance(&mut self, class: Class) -> Res<Instance> {
        self.store_instance(class, Shape::PLAIN, &[])
    }

    /// What a built-in type's `__new__` returns: the value itself, or for a subclass an instance that wraps it.
    #[inline]
    pub fn wrap(&mut self, class: Class, value: impl Into<Value>) -> Res<Value> {
        if class.builtin().is_some() {
            return Ok(value.into());
        }
        self.store_instance(class, Shape::WRAPPER, &[value.into()]).map(Value::Instance)
    }

    /// The built-in value that an instance of a subclass wraps. Any other value is its own payload.
    #[inline(always)]
    pub fn payload(&self, value: Value) -> Value {
        if let Value::Instance(instance) = value
            && let data = self.instance(instance)
            && data.shape.root() == Shape::WRAPPER
        {
            return data.slots[0];
        }
        value
    }

    /// The payload, unless the value's class replaces the special methods in question.
    #[inline(always)]
    pub fn payload_unless(&self, value: Value, overrides: super::Traits) -> Value {
        match value {
            Value::Instance(instance) if !self.traits(self.instance(instance).class()).has(overrides) => {
                self.payload(value)
            }
            _ => value,
        }
    }

    pub fn new_exception(&mut self, class: impl Into<Class>, args: Tuple) -> Res<Instance> {
        let fields = [args.into(), Value::None, Value::None, Value::None, Value::False];
        self.store_instance(class.into(), Shape::EXCEPTION, &fields)
    }

    pub fn as_exception(&self, value: Value) -> Option<Instance> {
        let Value::Instance(instance) = value else { return None };
        (self.instance(instance).shape.root() == Shape::EXCEPTION).then_some(instance)
    }

    pub fn exception_field(&self, exception: Instance, field: ExceptionField) -> Value {
        self.instance(exception).slots[field as usize]
    }

    pub fn set_exception_field(&mut self, exception: Instance, field: ExceptionField, value: Value) {
        self.instance_mut(exception).slots[field as usize] = value;
    }

    pub fn exception_args(&self, exception: Instance) -> &[Value] {
        self.sequence(self.exception_field(exception, ExceptionField::Args)).unwrap_or_default()
    }

    #[inline(always)]
    pub fn instance(&self, instance: Instance) -> &InstanceData {
        slot!(&self.objects, instance, Instance)
    }

    #[inline(always)]
    pub(crate) fn instance_mut(&mut self, instance: Instance) -> &mut InstanceData {
        slot!(&mut self.objects, instance, Instance)
    }

    /// Whether an instance takes attributes that no `__slots__` names.
    pub(crate) fn has_dict(&self, instance: Instance) -> bool {
        let class = self.instance(instance).class();
        self.class(class).map_or(class != Ty::Object.class(), |data| data.has_dict)
    }

    pub(crate) fn slot_of(&self, shape: Shape, name: Name) -> Option<usize> {
        self.shapes.attributes(shape).find(|(attribute, _)| *attribute == name).map(|(_, slot)| slot)
    }

    /// An attribute stored in the instance itself.
    pub fn own_attribute(&self, instance: Instance, name: Name) -> Option<Value> {
        let data = self.instance(instance);
        match data.dict() {
            Some(dict) => {
                data.declared().and_then(|slots| self.get_name(slots, name)).or_else(|| self.get_name(dict, name))
            }
            None => self.slot_of(data.shape, name).map(|slot| data.slots[slot]),
        }
    }

    pub fn set_own_attribute(&mut self, instance: Instance, name: Str, value: Value) -> Res<()> {
        let (shape, length) = (self.instance(instance).shape, self.instance(instance).slots.len());
        let key = self.name(name);
        if !shape.uses_dict() && key.text.len() <= LONGEST_NAME {
            if let Some(slot) = self.slot_of(shape, key) {
                self.instance_mut(instance).slots[slot] = value;
                return Ok(());
            }
            let (text, hash) = (CompactString::new(key.text), key.hash);
            if let Some(extended) = self.shapes.extended(shape, Name { text: &text, hash }, length) {
                if let Some(class) = self.class(self.instance(instance).class()) {
                    class.usual_attributes.set(class.usual_attributes.get().max(length as u8 + 1));
                }
                return self.add_slot(instance, extended, value);
            }
        }
        let dict = self.dict_holding(instance, name)?;
        self.set_str(dict, name, value)
    }

    /// Whether a name is in the `__slots__` of a class or of its bases.
    fn is_declared(&self, class: Class, name: Name) -> bool {
        self.lookup(class, name).is_some_and(|member| self.is_slot_for(member, name))
    }

    /// The dict in which an attribute belongs: the instance's `__dict__`, or the one for its `__slots__`.
    pub(crate) fn dict_holding(&mut self, instance: Instance, name: Str) -> Res<Dict> {
        let (dict, data, name) = (self.attribute_dict(instance)?, self.instance(instance), self.name(name));
        if !self.is_declared(data.class(), name) {
            return Ok(dict);
        } else if let Some(declared) = data.declared() {
            return Ok(declared);
        }
        let (at, declared) = (data.shape.hidden(), self.new_dict()?);
        self.instance_mut(instance).slots[at] = declared.into();
        Ok(declared)
    }

    #[inline(always)]
    pub(crate) fn add_slot(&mut self, instance: Instance, extended: Shape, value: Value) -> Res<()> {
        let data = slot!(&mut self.objects, instance, Instance);
        data.slots.push(&self.meter, value)?;
        data.shape = extended;
        Ok(())
    }

    /// The instance's `__dict__`, which holds its attributes from now on.
    pub fn attribute_dict(&mut self, instance: Instance) -> Res<Dict> {
        if let Some(dict) = self.instance(instance).dict() {
            return Ok(dict);
        }
        // Both dicts are made first, so that running out of memory changes nothing.
        let (dict, class, mut declared) = (self.copy_attributes(instance)?, self.instance(instance).class(), None);
        for position in (0..self.dict(dict).end()).rev() {
            if let Value::Str(name) = self.dict(dict).entry(position).key
                && self.is_declared(class, self.name(name))
            {
                let (value, slots) =
                    (self.dict_mut(dict).0.remove(position).value, declared.map_or_else(|| self.new_dict(), Ok)?);
                self.set_str(slots, name, value)?;
                declared = Some(slots);
            }
        }
        let data = slot!(&mut self.objects, instance, Instance);
        let hidden = data.shape.hidden();
        data.slots.resize(&self.meter, hidden + 2, Value::None)?;
        data.slots[hidden..].copy_from_slice(&[declared.map_or(Value::None, Value::Dict), dict.into()]);
        data.shape = Shape(1 << 2 | data.shape.root().0);
        Ok(dict)
    }

    /// A new dict of the instance's attributes, which leaves the instance as fast as it was.
    pub fn copy_attributes(&mut self, instance: Instance) -> Res<Dict> {
        let data = self.instance(instance);
        if let Some(dict) = data.dict() {
            return self.copy_dict(dict);
        }
        let attributes = self.shapes.attributes(data.shape);
        let attributes: Vec<_> = attributes.map(|(name, slot)| (name.text.to_owned(), data.slots[slot])).collect();
        let dict = self.new_dict()?;
        for (name, value) in attributes.iter().rev() {
            self.set_name(dict, Name::new(name), *value)?;
        }
        Ok(dict)
    }

    pub(crate) fn set_attribute_dict(&mut self, instance: Instance, dict: Dict) -> Res<()> {
        self.attribute_dict(instance)?;
        let data = self.instance_mut(instance);
        data.slots[data.shape.hidden() + 1] = dict.into();
        Ok(())
    }
}
