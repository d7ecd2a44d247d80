//! `eval`, `exec` and their relatives, for a policy that allows them. The text is checked under that same policy.

use std::sync::Arc;

use stelp_core::{Source, Stop, Violation};
use stelp_python_front::{Mode, Refusal, check_evaluated};

use crate::interpreter::{Origin, Variables};
use crate::namespace::MAIN;
use crate::prelude::*;
use crate::program;

/// What reading a byte of source costs, at most.
const STEPS_PER_BYTE: usize = 16;
const MEMORY_PER_BYTE: usize = 128;

pub const MEMBERS: &[Member] = &[
    function!(
        "eval(source, globals=, locals=, /)",
        |vm: &mut Vm, source: Value, globals: Nullable<Value>, locals: Nullable<Value>| {
            run(vm, source, Mode::Expression, globals.0, locals.0)
        }
    ),
    function!(
        "exec(source, globals=, locals=, /)",
        |vm: &mut Vm, source: Value, globals: Nullable<Value>, locals: Nullable<Value>| {
            run(vm, source, Mode::Module, globals.0, locals.0).map(drop)
        }
    ),
    function!("compile(source, filename, mode)", compile),
    function!("globals()", globals),
    function!("locals()", Vm::local_variables),
    function!("vars(object=, /)", |vm: &mut Vm, object: Option<Value>| match object {
        None => vm.local_variables(),
        Some(object) => vm
            .optional_attribute(object, "__dict__")?
            .ok_or_else(|| error!(TypeError, "vars() argument must have __dict__ attribute")),
    }),
    function!(
        "__import__(name, globals=, locals=, fromlist=, level=)",
        |vm: &mut Vm, name: Str, _: Value, _: Value, leaf: Option<bool>| {
            vm.meter().reserve(vm.heap.str(name).len())?;
            let name = vm.heap.str(name).to_owned();
            vm.import_checked(&name, leaf.unwrap_or(false), false)
        }
    ),
];

/// What `compile` gives: text whose syntax is right. It is checked when it is run, among the names that it then has.
pub struct Code {
    text: Str,
    mode: Mode,
}

impl Payload for Code {
    fn ty(&self) -> Ty {
        Ty::Code
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.text);
    }
}

fn compile(vm: &mut Vm, text: Str, _: Value, mode: Str) -> Res<Handle<Code>> {
    let mode = match vm.heap.str(mode) {
        "eval" => Mode::Expression,
        "exec" | "single" => Mode::Module,
        _ => raise!(ValueError, "compile() mode must be 'exec', 'eval' or 'single'"),
    };
    vm.parse(text, mode)?;
    vm.heap.new_object(Code { text, mode })
}

fn globals(vm: &mut Vm) -> Res<Value> {
    if let Some(Variables::Mappings { globals: Some(globals), .. }) = vm.running().map(|unit| unit.variables) {
        return Ok(globals.into());
    }
    let snapshot = vm.once(Vm::main_variables)?;
    vm.call_library("_runtime", "Globals", &[snapshot.into()])
}

fn run(vm: &mut Vm, source: Value, mode: Mode, globals: Option<Value>, locals: Option<Value>) -> Res<Value> {
    let (text, mode) = match (vm.heap.payload(source), vm.heap.downcast::<Code>(source)) {
        (Value::Str(text), _) => (text, mode),
        (_, Some(code)) => (vm.heap.object(code).text, vm.heap.object(code).mode),
        _ => raise!(
            TypeError,
            "{}() arg 1 must be a string or a code object",
            if mode == Mode::Module { "exec" } else { "eval" }
        ),
    };
    // What `globals()` gives stands for the variables themselves.
    let stand_in = vm.library_member("_runtime", "Globals")?;
    let is_main = |heap: &Heap, mapping: Value| Value::from(heap.class_of(mapping)) == stand_in;
    let body = vm.once(|vm| {
        let in_body = vm.frames.last().is_some_and(|frame| frame.code == 0);
        let (inherited, outer) = match vm.running().map(|unit| unit.variables) {
            Some(Variables::Mappings { locals, globals }) => (in_body.then_some(locals), globals),
            _ => (None, None),
        };
        let dict = match globals.filter(|&globals| !is_main(&vm.heap, globals)).map(|globals| vm.heap.payload(globals))
        {
            Some(Value::Dict(dict)) => Some(dict),
            Some(_) => raise!(TypeError, "globals must be a dict"),
            None => outer.filter(|_| globals.is_none()),
        };
        let locals = match locals.or(globals).or(inherited) {
            None if !in_body => Some(vm.local_variables()?),
            given => given.filter(|&locals| !is_main(&vm.heap, locals)),
        };
        let variables = locals.map_or(Variables::Module(MAIN), |locals| Variables::Mappings { locals, globals: dict });
        vm.load_checked(text, mode, variables)
    })?;
    Ok(vm.call(body, &[])?.bound().filter(|_| mode == Mode::Expression).unwrap_or(Value::None))
}

impl Vm {
    fn charge_for_source(&self, text: Str) -> Res<()> {
        let length = self.heap.str(text).len();
        if length as u64 > self.policy.limits.source_kb.saturating_mul(1_024) {
            return Err(Fault::Limit(Stop::SourceSize));
        }
        self.meter().ensure_room(length.saturating_mul(MEMORY_PER_BYTE))?;
        self.charge(100 + length * STEPS_PER_BYTE)
    }

    fn parse(&self, text: Str, mode: Mode) -> Res<stelp_python_front::ast::Module> {
        self.charge_for_source(text)?;
        let parsed = stelp_python_front::parse(self.heap.str(text), mode, &|| self.meter().poll().is_err());
        self.meter().poll()?;
        parsed.map_err(|error| error!(SyntaxError, "{}", error.message))
    }

    fn load_checked(&mut self, text: Str, mode: Mode, variables: Variables) -> Res<Value> {
        self.charge_for_source(text)?;
        let mut names = Vec::new();
        let mappings = match variables {
            Variables::Mappings { locals, globals } => {
                [self.heap.payload(locals), globals.map_or(Value::None, Value::Dict)]
            }
            Variables::Module(_) => [Value::None; 2],
        };
        for mapping in mappings {
            let Value::Dict(dict) = mapping else { continue };
            self.meter().reserve(self.heap.dict(dict).len() * 2 * size_of::<&str>())?;
            let keys = self.heap.dict(dict).iter().map(|entry| entry.key);
            names.extend(
                keys.filter_map(|key| if let Value::Str(name) = key { Some(self.heap.str(name)) } else { None }),
            );
        }
        if mappings[1].is_none() {
            names.extend(self.variables(MAIN).map(|(name, _)| self.heap.str(name)));
        }
        self.charge(names.len())?;
        let text = if mode == Mode::Expression {
            self.heap.str(text).trim_start_matches([' ', '\t'])
        } else {
            self.heap.str(text)
        };
        let source = Source::verbatim(text);
        let checked =
            check_evaluated(self.judge(), &source, &program::environment(mode, &names), self.meter().deadline());
        let (violations, unit) = program::compile(checked, &source);
        match (violations.into_iter().find(Violation::is_error).map(Refusal::from), unit) {
            (Some(Refusal::Syntax(message)), _) => raise!(SyntaxError, "{message}"),
            (Some(Refusal::Violation(violation)), _) => Err(Fault::Refused(violation)),
            (None, Some(unit)) if unit.codes[0].kind == stelp_python_compiler::CodeKind::Function => {
                self.load(Arc::new(unit), Origin::Evaluated, variables).map(Value::Function)
            }
            (None, _) => raise!(SyntaxError, "'await' outside function"),
        }
    }

    /// Runs source that the library has generated, with a dict as its globals.
    pub(crate) fn define(&mut self, text: Str, namespace: Dict) -> Res<()> {
        let body = self.once(|vm| {
            let module = vm.parse(text, Mode::Module)?;
            let unit = stelp_python_compiler::compile(&module, vm.heap.str(text), stelp_python_compiler::Mode::Program);
            let unit = unit.map_err(|error| error!(SyntaxError, "{error}"))?;
            let variables = Variables::Mappings { locals: namespace.into(), globals: Some(namespace) };
            vm.load(Arc::new(unit), Origin::Generated, variables).map(Value::Function)
        })?;
        self.call(body, &[]).map(drop)
    }

    fn main_variables(&mut self) -> Res<Dict> {
        let (dict, name) = (self.heap.new_dict()?, self.module_name(MAIN)?);
        self.heap.set_name(dict, name!("__name__"), name.into())?;
        for &(name, value) in Buf::collect(self.meter(), self.variables(MAIN))?.iter() {
            self.heap.set_str(dict, name, value)?;
        }
        Ok(dict)
    }

    /// `locals()`. The library's own variables are never shown, whatever it is made to call.
    pub(crate) fn local_variables(&mut self) -> Res<Value> {
        let Some(&frame) = self.frames.last() else { return self.heap.new_dict().map(Value::Dict) };
        let loaded = &self.units[frame.unit as usize];
        match (&loaded.origin, loaded.variables) {
            (Origin::Library | Origin::Generated, _) => return self.heap.new_dict().map(Value::Dict),
            (_, Variables::Mappings { locals, .. }) if frame.code == 0 => return Ok(locals),
            _ if frame.code == 0 => return self.main_variables().map(Value::Dict),
            _ => {}
        }
        let dict = self.heap.new_dict()?;
        for local in Buf::copy_of(self.meter(), &self.code_of(frame.function).locals)?.iter() {
            let value = match self.stack[frame.base as usize + usize::from(local.register)] {
                Value::Cell(cell) if local.is_cell => self.heap.cell(cell),
                value => value,
            };
            if value != Value::Unbound {
                let name = self.constant_str(frame.unit as usize, local.name)?;
                self.heap.set_str(dict, name, value)?;
            }
        }
        Ok(dict.into())
    }
}
