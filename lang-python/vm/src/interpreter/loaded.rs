//! A compiled unit as one run holds it: the shared code, and this run's constants, links and caches, all made lazily.

use std::sync::{Arc, LazyLock};

use num_bigint::BigInt;
use stelp_core::Source;
use stelp_python_compiler::{Code, Constant, ConstantId, Instr, Unit};

use super::attribute_cache::Site;
use crate::buffer::block_size;
use crate::heap::FunctionData;
use crate::prelude::*;
use crate::value::{Function, Module};

/// Who wrote a unit, which decides how far it is trusted.
#[derive(Clone)]
pub(crate) enum Origin {
    /// Checked against the policy before it ran.
    Program(Arc<Source>),
    /// The argument of `eval` or `exec`, checked in the same way.
    Evaluated,
    Library,
    /// Written by the library around a program's names, and checked by nobody: so it is judged as it runs.
    Generated,
    Unloaded,
}

/// Where a unit's global variables are.
#[derive(Clone, Copy)]
pub(crate) enum Variables {
    Module(Module),
    /// For `eval`, `exec` and generated code: `locals` comes first, and takes the body's assignments. Without
    /// `globals`, names fall back to the program's.
    Mappings {
        locals: Value,
        globals: Option<Dict>,
    },
}

/// Where one global name leads.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// 0 until it is linked.
    pub slot: u32,
    /// What the name means while the variable is unbound, once that has been needed.
    pub fallback: Value,
}

pub(crate) struct Loaded {
    pub unit: Arc<Unit>,
    pub origin: Origin,
    pub variables: Variables,
    /// The top-level packages that a unit of the library has imported, and whose every member it may therefore read.
    pub packages: Vec<&'static str>,
    /// What each of its frames adds to the depth that the policy limits.
    pub(super) weight: u32,
    pub(super) constants: Vec<Value>,
    pub(super) links: Vec<Link>,
    pub(super) sites: Vec<Site>,
}

impl Loaded {
    /// The library's code belongs to the process. Any other is the run's, as is the source that a program keeps.
    fn size(unit: &Unit, origin: &Origin) -> usize {
        let tables = block_size::<Value>(unit.constants.len())
            + block_size::<Link>(unit.globals.len())
            + block_size::<Site>(unit.sites.len());
        let source = match origin {
            Origin::Library => return tables,
            Origin::Program(source) => source.text().len(),
            _ => 0,
        };
        let constants = unit.constants.iter().map(|constant| match constant {
            Constant::Str(text) => text.len() + 48,
            Constant::Bytes(bytes) | Constant::BigInt(bytes) => bytes.len() + 48,
            _ => 32,
        });
        let code = block_size::<[Instr; 2]>(unit.instrs.len()) + block_size::<Code>(2 * unit.codes.len());
        tables + source + code + constants.sum::<usize>()
    }

    pub(super) fn trace(&self, tracer: &mut Tracer) -> usize {
        tracer.values(&self.constants);
        self.links.iter().for_each(|link| tracer.value(link.fallback));
        if let Variables::Mappings { locals, globals } = self.variables {
            tracer.values(&[locals, globals.map_or(Value::None, Value::Dict)]);
        }
        Self::size(&self.unit, &self.origin)
    }

    pub(super) fn unload(&mut self) {
        static EMPTY: LazyLock<Arc<Unit>> = LazyLock::new(Arc::default);
        (self.unit, self.origin) = (Arc::clone(&EMPTY), Origin::Unloaded);
        (self.constants, self.links, self.sites) = (Vec::new(), Vec::new(), Vec::new());
    }
}

impl Vm {
    /// Takes a unit into the run, and gives the function that is its body.
    pub(crate) fn load(&mut self, unit: Arc<Unit>, origin: Origin, variables: Variables) -> Res<Function> {
        self.meter().reserve(Loaded::size(&unit, &origin) + size_of::<Loaded>())?;
        self.charge(self.units.len() / 16)?;
        let vacant = self.units.iter().position(|loaded| matches!(loaded.origin, Origin::Unloaded));
        let index = vacant.unwrap_or(self.units.len());
        let body =
            self.heap.new_function(FunctionData { unit: index as u32, code: 0, attributes: 0, values: [].into() })?;
        let loaded = Loaded {
            weight: u32::from(!matches!(origin, Origin::Library)),
            constants: vec![Value::Unbound; unit.constants.len()],
            links: vec![Link { slot: 0, fallback: Value::Unbound }; unit.globals.len()],
            sites: vec![Site::EMPTY; unit.sites.len()],
            unit,
            origin,
            variables,
            packages: Vec::new(),
        };
        match self.units.get_mut(index) {
            Some(vacant) => *vacant = loaded,
            None => self.units.push(loaded),
        }
        Ok(body)
    }

    /// The unit of the running code.
    pub(crate) fn running(&self) -> Option<&Loaded> {
        self.frames.last().map(|frame| &self.units[frame.unit as usize])
    }

    /// Whether the library is at an attribute of this name in its own text, and not at one that a program handed it.
    pub(crate) fn is_library_reading(&self, attribute: &str) -> bool {
        let (Some(frame), Some(Loaded { unit, origin: Origin::Library, .. })) = (self.frames.last(), self.running())
        else {
            return false;
        };
        matches!(unit.instrs[frame.pc as usize], Instr::GetAttr { site, .. } if unit.name(unit.sites[site as usize]) == attribute)
    }

    #[inline]
    pub(crate) fn constant(&mut self, unit: usize, id: ConstantId) -> Res<Value> {
        let loaded = &mut self.units[unit];
        match loaded.constants[id as usize] {
            Value::Unbound => make_constant(&mut self.heap, &loaded.unit, &mut loaded.constants, id),
            value => Ok(value),
        }
    }

    /// A constant that the compiler made as a name.
    #[inline]
    pub(crate) fn constant_str(&mut self, unit: usize, id: ConstantId) -> Res<Str> {
        match self.constant(unit, id)? {
            Value::Str(name) => Ok(name),
            _ => crate::heap::wrong_kind(),
        }
    }
}

#[inline(never)]
pub(super) fn make_constant(heap: &mut Heap, unit: &Unit, made: &mut [Value], id: ConstantId) -> Res<Value> {
    if let Some(value) = made[id as usize].bound() {
        return Ok(value);
    }
    let value = match &unit.constants[id as usize] {
        Constant::None => Value::None,
        Constant::Ellipsis => Value::Ellipsis,
        Constant::Bool(truth) => Value::bool(*truth),
        Constant::Int(number) => Value::Int(*number),
        Constant::BigInt(bytes) => heap.new_int(BigInt::from_signed_bytes_le(bytes))?,
        Constant::Float(number) => Value::float(*number),
        Constant::Imaginary(number) => heap.new_complex(0.0, *number)?.into(),
        Constant::Str(text) => heap.new_str(text)?.into(),
        Constant::Bytes(bytes) => heap.bytes_of(bytes)?.into(),
        constant @ (Constant::Tuple(ids) | Constant::FrozenSet(ids)) => {
            let mut items = Buf::with_capacity(&heap.meter, ids.len())?;
            for &item in ids {
                let item = make_constant(heap, unit, made, item)?;
                items.push(&heap.meter, item)?;
            }
            if matches!(constant, Constant::Tuple(_)) {
                heap.new_tuple(items)?.into()
            } else {
                // CPython builds the set and then a copy from its members, and programs print the resulting order.
                let first = constant_set(heap, &items)?;
                let members = Buf::collect(&heap.meter, heap.set(first).iter().map(|(_, member)| member))?;
                Value::FrozenSet(constant_set(heap, &members)?)
            }
        }
    };
    made[id as usize] = value;
    Ok(value)
}

fn constant_set(heap: &mut Heap, members: &[Value]) -> Res<Set> {
    let set = heap.new_set()?;
    for &member in members {
        heap.meter.charge(1)?;
        if !heap.add_plainly(set, member)? {
            raise!(SystemError, "a set constant has a member that is not plain");
        }
    }
    Ok(set)
}
