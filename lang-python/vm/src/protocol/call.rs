//! Calling anything: functions, methods, classes, and objects with a `__call__`.

use smallvec::SmallVec;

use crate::native::{Kind, NativeId};
use crate::prelude::*;
use crate::replay::Request;

/// How deep native calls nest before the next goes through a frame of the VM, which empties the native stack.
const NATIVE_DEPTH: u8 = 10;

pub(crate) type Values = SmallVec<[Value; 8]>;

#[inline(always)]
pub(crate) fn prepend(first: Value, others: &[Value]) -> Values {
    let mut values = Values::with_capacity(others.len() + 1);
    values.push(first);
    others.iter().for_each(|&other| values.push(other));
    values
}

impl Vm {
    #[inline]
    pub fn call(&mut self, callee: Value, values: &[Value]) -> Res<Value> {
        self.call_with(callee, Args::new(values))
    }

    pub fn call_with(&mut self, callee: Value, args: Args) -> Res<Value> {
        if let Value::Function(function) = callee {
            return self.ask(|vm| {
                vm.arguments.clear();
                args.values.iter().for_each(|&value| vm.arguments.push(value));
                Request::Call { function, names: args.names }
            });
        }
        self.nested(callee, args, |vm| vm.dispatch(callee, args))
    }

    /// Like [`Vm::call`], for a method that was found in its receiver's built-in type.
    #[inline]
    pub(crate) fn call_own_native(&mut self, native: NativeId, values: &[Value]) -> Res<Value> {
        self.nested(Value::Native(native), Args::new(values), |vm| vm.run_native(native, Args::new(values)))
    }

    #[inline(always)]
    fn nested(&mut self, callee: Value, args: Args, call: impl FnOnce(&mut Vm) -> Res<Value>) -> Res<Value> {
        self.once(|vm| {
            vm.charge(1 + args.values.len() / 8)?;
            if vm.native_depth == NATIVE_DEPTH {
                return vm.call_from_fresh_frame(callee, args);
            }
            vm.native_depth += 1;
            let result = call(vm);
            vm.native_depth -= 1;
            result
        })
    }

    #[cold]
    fn call_from_fresh_frame(&mut self, callee: Value, args: Args) -> Res<Value> {
        let (positional, keywords) = self.once(|vm| vm.pack(args))?;
        self.call_library("_runtime", "call", &[callee, positional.into(), keywords.into()])
    }

    /// The arguments as `*args` and `**kwargs`.
    pub fn pack(&mut self, args: Args) -> Res<(Tuple, Dict)> {
        let (positional, keywords) = (args.positional(&self.heap), self.heap.new_dict()?);
        for (index, &value) in args.values[positional.len()..].iter().enumerate() {
            self.charge(1)?;
            if let Some(Value::Str(name)) = args.names.map(|names| self.heap.tuple(names)[index]) {
                self.heap.set_str(keywords, name, value)?;
            }
        }
        Ok((self.heap.tuple_of(positional)?, keywords))
    }

    /// `callee(*leading, *positional, **keywords)`
    pub fn call_spread(
        &mut self,
        callee: Value,
        leading: &[Value],
        positional: Tuple,
        keywords: Option<Dict>,
    ) -> Res<Value> {
        self.once(|vm| {
            let (values, names) = vm.spread(leading, positional, keywords)?;
            vm.call_with(callee, Args { values: &values, names })
        })
    }

    pub(crate) fn spread(
        &mut self,
        leading: &[Value],
        positional: Tuple,
        keywords: Option<Dict>,
    ) -> Res<(Values, Option<Tuple>)> {
        let named = keywords.map_or(0, |keywords| self.heap.dict(keywords).len());
        // The callee's frame or `*args` holds them a second time, and a bound receiver makes a third copy.
        self.meter().reserve(2 * (self.heap.tuple(positional).len() + named) * size_of::<Value>())?;
        let mut values = Values::from_slice(leading);
        values.extend_from_slice(self.heap.tuple(positional));
        let Some(keywords) = keywords.filter(|_| named > 0) else { return Ok((values, None)) };
        let mut names = Buf::with_capacity(self.meter(), named)?;
        for entry in self.heap.dict(keywords).iter() {
            let name @ Value::Str(_) = self.heap.payload(entry.key) else {
                raise!(TypeError, "keywords must be strings");
            };
            names.push(self.meter(), name)?;
            values.push(entry.value);
        }
        Ok((values, Some(self.heap.new_tuple(names)?)))
    }

    /// `callee(first, *args)`
    #[inline]
    pub fn call_with_first(&mut self, callee: Value, first: Value, args: Args) -> Res<Value> {
        // Nearly all special methods take one of the first two forms, which need no buffer.
        match *args.values {
            [] => self.call_with(callee, Args::new(&[first])),
            [second] => self.call_with(callee, Args { values: &[first, second], ..args }),
            _ => self.call_with(callee, Args { values: &prepend(first, args.values), ..args }),
        }
    }

    /// `object.name(*values)`
    pub fn call_method(&mut self, object: Value, name: &str, values: &[Value]) -> Res<Value> {
        let method = self.attribute(object, name)?;
        self.call(method, values)
    }

    /// A member of a class, as the first play of this instruction found it: a method may replace or delete itself.
    #[inline]
    pub(crate) fn recall_member(&mut self, class: Class, name: Name) -> Res<Option<Value>> {
        if class.builtin().is_some() {
            return Ok(self.heap.lookup(class, name));
        }
        self.once(|vm| Ok(vm.heap.lookup(class, name).unwrap_or(Value::Unbound))).map(Value::bound)
    }

    /// An object's class, as the first play found it.
    #[inline]
    pub(crate) fn recall_class(&mut self, object: Value) -> Res<Class> {
        let class = self.heap.class_of(object);
        if matches!(object, Value::Instance(_)) { self.once(|_| Ok(class)) } else { Ok(class) }
    }

    /// A special method, as the first play found it.
    #[inline]
    pub(crate) fn recall_special(&mut self, object: Value, name: Name) -> Res<Option<Value>> {
        self.recall_member(self.heap.class_of(object), name)
    }

    /// Calls a special method, if the object's class has it.
    #[inline]
    pub fn call_special(&mut self, object: Value, name: Name, values: &[Value]) -> Res<Option<Value>> {
        match self.recall_special(object, name)? {
            Some(member) => self.call_member(member, object, Args::new(values)).map(Some),
            None => Ok(None),
        }
    }

    /// Calls something that was found in the object's class, as its method.
    pub fn call_member(&mut self, member: Value, object: Value, args: Args) -> Res<Value> {
        match member {
            Value::Function(_) => self.call_with_first(member, object, args),
            Value::Native(native) if native.member().kind == Kind::Method => match (object, args.values) {
                // Only a class written in Python can have borrowed another type's method.
                (Value::Instance(_) | Value::Class(_), _) => self.call_with_first(member, object, args),
                (_, []) => self.call_own_native(native, &[object]),
                (_, &[other]) if args.names.is_none() => self.call_own_native(native, &[object, other]),
                _ => self.call_with_first(member, object, args),
            },
            _ => {
                let bound = self.bind(member, object, self.heap.class_of(object))?;
                self.call_with(bound, args)
            }
        }
    }

    /// Calls a function of a library module, which is imported if need be.
    pub fn call_library(&mut self, module: &str, function: &str, values: &[Value]) -> Res<Value> {
        let function = self.library_member(module, function)?;
        self.call(function, values)
    }

    pub fn is_callable(&self, value: Value) -> bool {
        matches!(value, Value::Function(_) | Value::Native(_) | Value::Method(_) | Value::Class(_))
            || self.heap.special(value, name!("__call__")).is_some()
    }

    /// Calls without an entry of its own in the log.
    pub(crate) fn dispatch(&mut self, callee: Value, args: Args) -> Res<Value> {
        match callee {
            Value::Function(_) => self.call_with(callee, args),
            Value::Native(native) => {
                self.check_receiver(native, args)?;
                self.run_native(native, args)
            }
            Value::Method(method) => {
                let [function, receiver] = self.heap.method(method);
                self.call_with_first(function, receiver, args)
            }
            Value::Class(class) if class.builtin().is_some() => self.construct(class, args),
            _ => match self.recall_special(callee, name!("__call__"))? {
                Some(member) => self.call_member(member, callee, args),
                None => raise!(TypeError, "'{}' object is not callable", self.heap.type_name(callee)),
            },
        }
    }

    /// Native code relies on its receiver being of its own type.
    #[inline]
    fn check_receiver(&self, native: NativeId, args: Args) -> Res<()> {
        let Some(owner) = native.owner() else { return Ok(()) };
        let (member, first) = (native.member(), args.positional(&self.heap).first().copied());
        let fits = match (member.kind, first) {
            (Kind::Function, _) if member.name() != "__new__" => true,
            (Kind::Function, Some(Value::Class(class))) => {
                self.heap.is_subclass(class, owner) && self.heap.layout(class).layout() == owner.layout()
            }
            (Kind::ClassMethod, Some(Value::Class(class))) => self.heap.is_subclass(class, owner),
            (Kind::Method | Kind::Getter | Kind::Setter, Some(first)) => self.heap.is_instance(first, owner),
            _ => false,
        };
        if fits { Ok(()) } else { Err(self.wrong_receiver(owner, member, first)) }
    }

    #[cold]
    fn wrong_receiver(&self, owner: Ty, member: &Member, first: Option<Value>) -> Fault {
        let (name, ty) = (member.name(), owner.full_name());
        match (member.kind, first) {
            (Kind::Function, None) => error!(TypeError, "{ty}.__new__(): not enough arguments"),
            (Kind::Function, Some(Value::Class(class))) if self.heap.is_subclass(class, owner) => {
                let (given, layout) = (self.heap.class_name(class), self.heap.layout(class).full_name());
                error!(TypeError, "{ty}.__new__({given}) is not safe, use {layout}.__new__()")
            }
            (Kind::Function, Some(Value::Class(class))) => {
                let given = self.heap.class_name(class);
                error!(TypeError, "{ty}.__new__({given}): {given} is not a subtype of {ty}")
            }
            (Kind::Function, Some(other)) => {
                error!(TypeError, "{ty}.__new__(X): X is not a type object ({})", self.heap.type_name(other))
            }
            (_, None) => error!(TypeError, "unbound method {ty}.{name}() needs an argument"),
            (_, Some(other)) => {
                let actual = self.heap.type_name(other);
                error!(TypeError, "descriptor '{name}' for '{ty}' objects doesn't apply to a '{actual}' object")
            }
        }
    }

    /// What `type.__call__` does.
    pub(crate) fn construct(&mut self, class: Class, args: Args) -> Res<Value> {
        if let Some(ty) = class.builtin().filter(|&ty| ty != Ty::Object && ty != Ty::Type) {
            let index = ty.index();
            let Some(new) = index.new else { raise!(TypeError, "cannot create '{}' instances", ty.full_name()) };
            let mut values = prepend(class.into(), args.values);
            let Some(init) = index.init else { return self.run_native(new, Args { values: &values, ..args }) };
            values[0] = self.once(|vm| vm.run_native(new, Args { values: &values, ..args }))?;
            self.run_native(init, Args { values: &values, ..args })?;
            return Ok(values[0]);
        }
        if let (Some(Ty::Type), [object], None) = (class.builtin(), args.values, args.names) {
            return Ok(self.heap.class_of(*object).into());
        }
        let new = self.recall_member(class, name!("__new__"))?.unwrap_or(Value::None);
        let new = self.bind(new, Value::Unbound, class)?;
        let object = self.call_with_first(new, class.into(), args)?;
        if self.once(|vm| Ok(vm.heap.is_instance(object, class)))?
            && let Some(init) = self.recall_special(object, name!("__init__"))?
        {
            let result = self.call_member(init, object, args)?;
            self.check_init_result(result)?;
        }
        Ok(object)
    }

    pub(crate) fn check_init_result(&self, result: Value) -> Res<()> {
        if !result.is_none() {
            raise!(TypeError, "__init__() should return None, not '{}'", self.heap.type_name(result));
        }
        Ok(())
    }
}
