//! What each attribute instruction found last time, for two kinds of object. All caches are emptied when any class
//! changes, so a hit needs only one comparison.

use super::Origin;
use crate::heap::{Shape, Traits};
use crate::native::{Kind, NativeId};
use crate::prelude::*;
use crate::types::containers::tuple::Field;
use crate::value::Function;

#[derive(Clone, Copy, Debug)]
pub(super) enum Found {
    Nothing,
    /// In the instance itself.
    Slot(u32),
    /// In the tuple that the instance wraps.
    Item(u32),
    /// In the instance's `__dict__`, if anywhere; the name is a constant of the unit.
    InDict(Str),
    /// A method, unless the instance's `__dict__` has the name at this address.
    UnlessInDict {
        name: u32,
        function: Function,
    },
    /// Assigning it gives the instance this shape.
    NewSlot(Shape),
    /// In a class's namespace, and the same for whoever asks.
    Member {
        namespace: u32,
        position: u32,
    },
    /// A module's variable.
    Global(u32),
    /// To be bound to the object.
    Method(Function),
    NativeMethod(NativeId),
    /// To be bound to the object's class, or to the object if that is a class.
    ClassMethod(Function),
    Static(Function),
    NativeFunction(NativeId),
    /// To be called with the object.
    Property(Function),
    Getter(NativeId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Site([(u64, Found); 2]);

impl Site {
    pub const EMPTY: Self = Site([(u64::MAX, Found::Nothing); 2]);

    #[inline(always)]
    pub fn get(&self, key: u64) -> &Found {
        match &self.0 {
            [(first, found), _] if *first == key => found,
            [_, (second, found)] if *second == key => found,
            _ => &Found::Nothing,
        }
    }
}

/// Objects with the same key resolve every attribute in the same way. No shape is as large as these upper halves.
#[inline(always)]
pub(super) fn key_of(heap: &Heap, object: Value) -> u64 {
    const BUILTIN: u64 = 0xffff_fff0 << 32;
    match object {
        Value::Instance(instance) => heap.instance(instance).key(),
        Value::List(_) => BUILTIN | Ty::List.class().bits(),
        Value::Str(_) => BUILTIN | Ty::Str.class().bits(),
        Value::Dict(_) => BUILTIN | Ty::Dict.class().bits(),
        Value::Module(module) => 0xffff_fff1 << 32 | module.0,
        Value::Class(class) => 0xffff_fff2 << 32 | class.bits(),
        _ => BUILTIN | heap.class_of(object).bits(),
    }
}

impl Heap {
    /// How reading an attribute will go for every object with this one's key, as far as a cache can say.
    fn find_cacheable(&self, object: Value, string: Str) -> Found {
        let (class, name) = (self.class_of(object), self.name(string));
        if self.traits(class).has(Traits::GET_ATTRIBUTE) || class == Ty::Super.class() {
            return Found::Nothing;
        }
        let member = self.lookup(class, name);
        let is_data = member.is_some_and(|member| self.is_data_descriptor(member));
        let slot = match object {
            Value::Class(owner) if member.is_none() => return self.find_in_class(owner, name, false),
            Value::Class(_) | Value::Function(_) | Value::Module(_) => return Found::Nothing,
            Value::Instance(instance) if self.instance(instance).shape.uses_dict() && !is_data => {
                return match member {
                    Some(Value::Function(function)) => Found::UnlessInDict { name: string.0 as u32, function },
                    _ => Found::InDict(string),
                };
            }
            Value::Instance(instance) => self.slot_of(self.instance(instance).shape, name),
            _ => None,
        };
        if let Some(index) = member.and_then(|member| self.tuple_field(member)) {
            return Found::Item(index);
        }
        match slot {
            Some(slot) if self.is_stored_in_instance(member, name) => Found::Slot(slot as u32),

            // A failure in a descriptor would have to be offered to `__getattr__`.
            _ if is_data && self.lookup(class, name!("__getattr__")).is_some() => Found::Nothing,
            _ => self.find_in_class(class, name, true),
        }
    }

    fn tuple_field(&self, member: Value) -> Option<u32> {
        u32::try_from(self.object(self.downcast::<Field>(member)?).index).ok()
    }

    /// Whether a class with this member leaves the attribute to the instance's own storage.
    fn is_stored_in_instance(&self, member: Option<Value>, name: Name) -> bool {
        member.is_none_or(|member| !self.is_data_descriptor(member) || self.is_slot_for(member, name))
    }

    fn find_in_class(&self, class: Class, name: Name, for_instance: bool) -> Found {
        let Some((owner, member)) = self.mro(class).find_map(|owner| Some((owner, self.own_member(owner, name)?)))
        else {
            return Found::Nothing;
        };
        match member {
            Value::Function(function) if for_instance => Found::Method(function),
            Value::Function(function) => Found::Static(function),
            Value::Native(native) if !for_instance && native.member().kind != Kind::ClassMethod => {
                Found::NativeFunction(native)
            }
            Value::Native(native) if for_instance && native.owner().is_some_and(|ty| self.is_subclass(class, ty)) => {
                match native.member().kind {
                    Kind::Method => Found::NativeMethod(native),
                    Kind::Getter => Found::Getter(native),
                    _ => Found::Nothing,
                }
            }
            _ => match (self.class(owner).filter(|_| self.is_plain_member(member)), self.decorated_function(member)) {
                (Some(data), _) => self.position_of_name(data.namespace, name).map_or(Found::Nothing, |position| {
                    Found::Member { namespace: data.namespace.0 as u32, position: position as u32 }
                }),
                (_, Some((Ty::Property, function))) if for_instance => Found::Property(function),
                (_, Some((Ty::ClassMethod, function))) => Found::ClassMethod(function),
                (_, Some((Ty::StaticMethod, function))) => Found::Static(function),
                _ => Found::Nothing,
            },
        }
    }
}

impl Vm {
    #[inline(always)]
    pub(super) fn check_caches(&mut self) {
        if self.cache_epoch != self.heap.class_epoch {
            self.empty_caches();
        }
    }

    #[cold]
    fn empty_caches(&mut self) {
        self.cache_epoch = self.heap.class_epoch;
        for (unit, site) in self.filled_caches.drain(..) {
            if let Some(site) = self.units[unit as usize].sites.get_mut(site as usize) {
                *site = Site::EMPTY;
            }
        }
    }

    fn remember(&mut self, unit: usize, site: u32, key: u64, found: Found) {
        self.check_caches();
        let Site(entries) = &mut self.units[unit].sites[site as usize];
        if entries[0].0 == u64::MAX {
            self.filled_caches.push((unit as u32, site));
        }
        *entries = [(key, found), entries[0]];
    }

    /// The name at a site of the running code. Generated code was not checked beforehand, so it is now.
    pub(super) fn site_name(&mut self, unit: usize, site: u32) -> Res<Str> {
        let name = self.constant_str(unit, self.units[unit].unit.sites[site as usize])?;
        if matches!(self.units[unit].origin, Origin::Generated) && self.heap.str(name) != "__post_init__" {
            self.check_attribute(name)?;
        }
        Ok(name)
    }

    /// Fills a site's cache for reading from this object, and says whether the instruction is worth another try.
    pub(super) fn cache_read(&mut self, unit: usize, site: u32, object: Value, name: Str) -> Res<bool> {
        let key = key_of(&self.heap, object);
        if !matches!(self.units[unit].sites[site as usize].get(key), Found::Nothing) {
            return Ok(false);
        }
        let found = match object {
            Value::Module(module) => self.bound_slot(module, name, unit)?.map_or(Found::Nothing, Found::Global),
            _ => self.heap.find_cacheable(object, name),
        };
        let is_cacheable = !matches!(found, Found::Nothing);
        if is_cacheable {
            self.remember(unit, site, key, found);
        }
        Ok(is_cacheable)
    }

    /// Assigns an attribute and fills the site's cache, if the instance just stores it.
    pub(super) fn cache_write(&mut self, unit: usize, site: u32, object: Value, name: Str, value: Value) -> Res<bool> {
        let Value::Instance(instance) = object else { return Ok(false) };
        let (heap, key) = (&self.heap, self.heap.name(name));
        let before = heap.instance(instance);
        let (member, shape, cache_key) = (heap.lookup(before.class(), key), before.shape, before.key());
        let has_room = heap.has_dict(instance) || member.is_some_and(|member| heap.is_slot_for(member, key));
        if heap.traits(before.class()).has(Traits::SET_ATTRIBUTE)
            || !has_room
            || !heap.is_stored_in_instance(member, key)
        {
            return Ok(false);
        }
        self.heap.set_own_attribute(instance, name, value)?;
        let after = self.heap.instance(instance).shape;
        if let Some(slot) = self.heap.slot_of(after, self.heap.name(name)) {
            self.remember(
                unit,
                site,
                cache_key,
                if after == shape { Found::Slot(slot as u32) } else { Found::NewSlot(after) },
            );
        }
        Ok(true)
    }
}
