//! A native function's parameters, read at compile time from their Python spelling, and matching a call to them.

use super::{Args, Kind, NativeId};
use crate::prelude::*;

const MOST_PARAMETERS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub name: &'static str,
    /// What stands between the parentheses.
    pub parameters: &'static str,
    /// The function takes its arguments as they come.
    raw: bool,
    count: u8,
    pub positional: u8,
    positional_only: u8,
    /// How many of the positional parameters must be given.
    pub required: u8,
    /// `*args` follows the positional parameters.
    pub rest: bool,
    /// `**kwargs` comes last.
    keywords: bool,
}

impl Signature {
    pub const fn open(name: &'static str) -> Self {
        Signature {
            name,
            parameters: "",
            raw: true,
            count: 0,
            positional: 0,
            positional_only: 0,
            required: 0,
            rest: true,
            keywords: true,
        }
    }

    pub const fn parse(text: &'static str) -> Self {
        let bytes = text.as_bytes();
        let mut at = 0;
        while bytes[at] != b'(' {
            at += 1;
        }
        let (name, list) = text.split_at(at);
        let parameters = list.split_at(list.len() - 1).0.split_at(1).1;
        let mut signature = Signature { parameters, raw: false, rest: false, keywords: false, ..Self::open(name) };
        let mut keyword_only = false;
        at += 1;
        while at < bytes.len() - 1 {
            let start = at;
            while bytes[at] != b',' && bytes[at] != b')' {
                at += 1;
            }
            match bytes.split_at(at).0.split_at(start).1 {
                b"/" => signature.positional_only = signature.count,
                b"*" => keyword_only = true,
                parameter => {
                    signature.count += 1;
                    match parameter {
                        [b'*', b'*', ..] => signature.keywords = true,
                        [b'*', ..] => (signature.rest, keyword_only) = (true, true),
                        [.., b'='] if keyword_only => {}
                        _ => {
                            assert!(!keyword_only, "a keyword-only parameter must be optional");
                            signature.positional += 1;
                            signature.required += !matches!(parameter, [.., b'=']) as u8;
                        }
                    }
                }
            }
            at += 2;
        }
        assert!(signature.count as usize <= MOST_PARAMETERS);
        signature
    }

    /// The parameters' names, with the stars of `*args` and `**kwargs`.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let parameters = self.parameters.as_bytes().split(|&byte| byte == b',').map(<[u8]>::trim_ascii_start);
        parameters
            .filter(|parameter| !matches!(*parameter, b"/" | b"*" | b""))
            .map(|parameter| str::from_utf8(parameter.strip_suffix(b"=").unwrap_or(parameter)).unwrap_or_default())
    }

    pub(super) fn is_positional_only(&self, index: usize) -> bool {
        index < usize::from(self.positional_only)
    }
}

impl NativeId {
    /// How many leading parameters the caller does not write: `self` or `cls`.
    pub(super) fn implicit(self) -> usize {
        let member = self.member();
        usize::from(self.owner().is_some() && (member.kind != Kind::Function || member.name() == "__new__"))
    }

    /// The name that error messages use.
    pub fn title(self) -> &'static str {
        match (self.member().name(), self.owner()) {
            ("__new__" | "__init__", Some(owner)) => owner.name(),
            (name, _) => name,
        }
    }

    fn qualified_title(self) -> String {
        let prefix = self.owner().map(Ty::name).or(self.module()).filter(|&prefix| prefix != "builtins");
        match prefix {
            Some(prefix) if prefix != self.title() => format!("{prefix}.{}", self.title()),
            _ => self.title().to_owned(),
        }
    }
}

impl Vm {
    /// Runs a native function whose receiver, if it takes one, is known to be right.
    #[inline(always)]
    pub(crate) fn run_native(&mut self, native: NativeId, args: Args) -> Res<Value> {
        let member = native.member();
        let (signature, count) = (&member.signature, args.values.len());
        let fits = usize::from(signature.required) <= count && count <= usize::from(signature.positional);
        if (fits && args.names.is_none()) || signature.raw {
            return (member.run)(self, native, args);
        }
        let values = self.bind_native(native, args)?;
        (member.run)(self, native, Args::new(&values))
    }

    #[inline(never)]
    fn bind_native(&mut self, native: NativeId, args: Args) -> Res<[Value; MOST_PARAMETERS]> {
        let signature = &native.member().signature;
        let given = args.positional(&self.heap);
        let (fixed, extra) = given.split_at(given.len().min(usize::from(signature.positional)));
        let mut values = [Value::Unbound; MOST_PARAMETERS];
        values[..fixed.len()].copy_from_slice(fixed);
        if !extra.is_empty() {
            if !signature.rest {
                return Err(wrong_count(native, given.len()));
            }
            values[fixed.len()] = self.once(|vm| vm.heap.tuple_of(extra))?.into();
        }
        if let Some(names) = args.names {
            self.bind_keywords(native, names, &args.values[given.len()..], &mut values)?;
        }
        let Some(missing) = values[..usize::from(signature.required)].iter().position(|value| value.bound().is_none())
        else {
            return Ok(values);
        };
        if signature.is_positional_only(missing) {
            return Err(wrong_count(native, given.len()));
        }
        let (name, position) = (signature.names().nth(missing).unwrap_or_default(), missing + 1 - native.implicit());
        raise!(TypeError, "{}() missing required argument '{name}' (pos {position})", native.title())
    }

    fn bind_keywords(&mut self, native: NativeId, names: Tuple, given: &[Value], values: &mut [Value]) -> Res<()> {
        let signature = &native.member().signature;
        let index_of = |heap: &Heap, key: Value| {
            let Value::Str(key) = key else { return None };
            let index = signature.names().position(|name| name == heap.str(key) && !name.starts_with('*'))?;
            (!signature.is_positional_only(index)).then_some(index)
        };
        let mut others = false;
        for (&key, &value) in self.heap.tuple(names).iter().zip(given) {
            self.charge(1)?;
            let (title, name) = (native.title(), if let Value::Str(key) = key { self.heap.str(key) } else { "" });
            match index_of(&self.heap, key) {
                Some(index) if values[index].bound().is_none() => values[index] = value,
                Some(index) => {
                    let position = index + 1 - native.implicit();
                    raise!(TypeError, "argument for {title}() given by name ('{name}') and position ({position})");
                }
                None if signature.keywords => others = true,
                None if signature.count == signature.positional_only + u8::from(signature.rest) => {
                    raise!(TypeError, "{}() takes no keyword arguments", native.qualified_title());
                }
                None => raise!(TypeError, "'{name}' is an invalid keyword argument for {title}()"),
            }
        }
        if others {
            let dict = self.once(|vm| {
                let dict = vm.heap.new_dict()?;
                for (index, &value) in given.iter().enumerate() {
                    if let key @ Value::Str(name) = vm.heap.tuple(names)[index]
                        && index_of(&vm.heap, key).is_none()
                    {
                        vm.heap.set_str(dict, name, value)?;
                    }
                }
                Ok(dict)
            })?;
            values[usize::from(signature.count) - 1] = dict.into();
        }
        Ok(())
    }
}

/// CPython words this by how the function takes its arguments, which the signature's form mostly gives away.
#[cold]
fn wrong_count(native: NativeId, given: usize) -> Fault {
    let (signature, implicit, title) = (&native.member().signature, native.implicit(), native.title());
    let given = given.saturating_sub(implicit);
    let [least, most] = [signature.required, signature.positional].map(|n| usize::from(n).saturating_sub(implicit));
    let (bound, count) = match (least == most && !signature.rest, given < least) {
        (true, _) => ("", most),
        (false, true) => ("at least ", least),
        (false, false) => ("at most ", most),
    };
    let plural = if count == 1 { "" } else { "s" };
    if signature.count > signature.positional_only + u8::from(signature.rest) && title != "sorted" && !signature.rest {
        let kind = if signature.count > signature.positional || given < least { "positional " } else { "" };
        match (most, bound) {
            (0, _) => error!(TypeError, "{title}() takes no positional arguments"),
            (_, "") if kind.is_empty() => {
                error!(TypeError, "{title}() takes at most {count} argument{plural} ({given} given)")
            }
            (_, "") => error!(TypeError, "{title}() takes exactly {count} {kind}argument{plural} ({given} given)"),
            _ => error!(TypeError, "{title}() takes {bound}{count} {kind}argument{plural} ({given} given)"),
        }
    } else if title.starts_with("__") {
        error!(TypeError, "expected {bound}{count} argument{plural}, got {given}")
    } else if bound.is_empty() && count <= 1 && title == signature.name && title != "sorted" {
        let arguments = if count == 0 { "no arguments" } else { "exactly one argument" };
        error!(TypeError, "{}() takes {arguments} ({given} given)", native.qualified_title())
    } else {
        error!(TypeError, "{title} expected {bound}{count} argument{plural}, got {given}")
    }
}
