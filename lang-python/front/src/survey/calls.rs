//! What attributes, methods and calls say about the shapes of their receivers and arguments.

use serde_json::Value;

use super::shape::{Id, Kind, Part};
use super::usage::{Channel, Learner};
use crate::ast::{Argument, ArgumentKind, Expr, ExprKind, Link, LinkKind};
use crate::check::tool_call::json;
use crate::check::variables::Given;

const TEXT_METHODS: &str = "capitalize casefold center count encode endswith find format isalnum isalpha isascii \
    isdecimal isdigit isidentifier islower isnumeric isupper ljust lower lstrip partition removeprefix removesuffix \
    replace rfind rjust rpartition rsplit rstrip split splitlines startswith strip title translate upper zfill";
const LIST_METHODS: &str = "add append extend index insert pop remove reverse sort";
const PATH_METHODS: &str =
    "exists is_dir is_file iterdir joinpath mkdir read_bytes read_text resolve unlink write_bytes write_text";

fn is_among(methods: &str, name: &str) -> bool {
    methods.split_ascii_whitespace().any(|method| method == name)
}

impl<'a> Learner<'a> {
    pub fn chain(&mut self, base: &'a Expr, mut links: &'a [Link]) -> Id {
        let mut shape = match self.named(base, links) {
            Some((shape, rest)) => {
                links = rest;
                shape
            }
            None => self.shape(base),
        };
        loop {
            (shape, links) = match links {
                [] => return shape,
                [
                    Link { kind: LinkKind::Attribute(name), .. },
                    Link { kind: LinkKind::Call(arguments), span },
                    rest @ ..,
                ] => (self.method(shape, &self.variables.module.names[name.name], arguments, span.start), rest),
                [Link { kind, .. }, rest @ ..] => match kind {
                    LinkKind::Attribute(name) => {
                        let part = Part::Attribute(self.variables.module.names[name.name].into());
                        (self.usage.shapes.part(shape, part), rest)
                    }
                    LinkKind::Subscript(index) => (self.subscript(shape, index), rest),
                    LinkKind::Call(arguments) => {
                        self.usage.shapes.expect(shape, Kind::Object);
                        self.arguments(arguments);
                        (self.fresh(None), rest)
                    }
                },
            };
        }
    }

    fn arguments(&mut self, arguments: &'a [Argument]) -> Vec<Id> {
        arguments.iter().map(|argument| self.shape(&argument.value)).collect()
    }

    /// The start of a chain that names something known: a function, a tool, a module's member, a field of `self`.
    fn named(&mut self, base: &'a Expr, links: &'a [Link]) -> Option<(Id, &'a [Link])> {
        let ExprKind::Name(variable) = base.kind else { return None };
        let (name, names, at) = (self.variables.text(variable), &self.variables.module.names, base.span.start);
        let attribute = |link: &Link| match link.kind {
            LinkKind::Attribute(attribute) => Some(&names[attribute.name]),
            _ => None,
        };
        let call = |index: usize| match links.get(index) {
            Some(Link { kind: LinkKind::Call(arguments), .. }) => Some(&arguments[..]),
            _ => None,
        };
        if self.is_self(base) {
            let field = attribute(links.first()?).filter(|_| call(1).is_none())?;
            return Some((self.usage.field(field), &links[1..]));
        }
        let imported = self.variables.facts(variable).imports.first();
        let members = links.iter().map_while(attribute).take(if imported.is_some() { 4 } else { 0 });
        let path: Vec<&str> = imported.map_or(name, String::as_str).split('.').chain(members.clone()).collect();
        let used = members.count();
        // How many links the first `count` parts of the path take.
        let after = |count: usize| &links[used.saturating_sub(path.len().saturating_sub(count))..];
        match path[..] {
            ["sys", "argv", ..] => return Some((self.channel(Channel::Argv, at), after(2))),
            ["sys", "stdin"] | ["sys", "stdin", "readlines"] => {
                let (lines, line) = (self.fresh(Some(Kind::List)), self.channel(Channel::Stdin(at), at));
                self.usage.shapes.join_part(lines, Part::Item, line);
                self.usage.shapes.join_part(lines, Part::Indexed, line);
                return Some((lines, &links[used + usize::from(call(used).is_some())..]));
            }
            ["flask", "request", member, ..] => {
                let rest = if member == "get_json" { links.get(used + 1..)? } else { after(3) };
                return Some((self.channel(Channel::Fields, at), rest));
            }
            _ => {}
        }
        let (arguments, rest) = (call(used)?, &links[used + 1..]);
        let shapes = self.arguments(arguments);
        let is_tool = self.variables.unshadowed(variable).is_some_and(|global| global.given == Given::Tool);
        let shape = match (self.policy.tools.get(name).filter(|_| is_tool), self.functions.called(name)) {
            (Some(tool), _) => {
                let result = self.channel(Channel::Tool(tool.name.clone()), at);
                let promised = self.usage.shapes.of_schema(tool.declared.returns.as_ref().unwrap_or(&Value::Null));
                self.usage.shapes.join(promised, result);
                result
            }
            (_, Some(function)) if imported.is_none() => self.own_call(function, arguments, &shapes, at),
            _ => self.library_call(&path, arguments, &shapes, at),
        };
        Some((shape, rest))
    }

    fn own_call(&mut self, function: usize, arguments: &[Argument], shapes: &[Id], at: u32) -> Id {
        let caller = self.functions.around(at);
        for (index, (argument, &shape)) in arguments.iter().zip(shapes).enumerate() {
            let parameters = &mut self.functions.all[function].parameters;
            let parameter = match argument.kind {
                ArgumentKind::Positional => parameters.get_mut(index),
                ArgumentKind::Keyword(keyword) => {
                    parameters.iter_mut().find(|parameter| parameter.name == self.variables.module.names[keyword.name])
                }
                ArgumentKind::Starred | ArgumentKind::DoubleStarred => None,
            };
            let Some(parameter) = parameter else { continue };
            if json(&argument.value).is_none() && parameter.relayed_by.last() != Some(&caller) {
                parameter.relayed_by.push(caller);
            }
            let own = match parameter.slot {
                Some(slot) => self.usage.slot(slot),
                None => self.usage.field(&parameter.name),
            };
            self.usage.shapes.join(own, shape);
        }
        self.usage.result(function)
    }

    fn library_call(&mut self, path: &[&str], arguments: &'a [Argument], shapes: &[Id], at: u32) -> Id {
        let mut demand = |positions: &[usize], kind| {
            for (&position, argument) in positions.iter().filter_map(|at| Some((at, arguments.get(*at)?))) {
                if matches!(argument.kind, ArgumentKind::Positional) {
                    self.demand(&argument.value, shapes[position], kind);
                }
            }
        };
        match path {
            ["range" | "pow"] | ["math", _] => demand(&[0, 1, 2], Kind::Int),
            ["bytearray" | "bytes"] if arguments.len() == 1 => demand(&[0], Kind::Int),
            ["os", "urandom"]
            | ["secrets" | "random", "token_bytes" | "token_hex" | "token_urlsafe" | "getrandbits"] => {
                demand(&[0], Kind::Int);
            }
            ["int" | "float"] => demand(&[0], Kind::Digits),
            ["hashlib", "new"] => demand(&[1], Kind::Bytes),
            ["hashlib", "pbkdf2_hmac"] => {
                demand(&[1, 2], Kind::Bytes);
                demand(&[3], Kind::Int);
            }
            ["hashlib" | "base64", _] => demand(&[0], Kind::Bytes),
            ["hmac", "new" | "digest" | "HMAC"] => demand(&[0, 1], Kind::Bytes),
            _ => {}
        }
        match (path, shapes) {
            (["input"] | ["getpass", "getpass"] | ["sys", "stdin", "read" | "readline"], _) => {
                let line = self.channel(Channel::Stdin(at), at);
                if let Some(Value::String(prompt)) = arguments.first().and_then(|prompt| json(&prompt.value)) {
                    self.usage.shapes.name(line, &prompt);
                }
                line
            }
            (["json", "load"], &[lines, ..]) => {
                let text = self.usage.shapes.part(lines, Part::Item);
                self.usage.shapes.part(text, Part::Parsed)
            }
            (["json", "loads"], &[text, ..]) => self.usage.shapes.part(text, Part::Parsed),
            (["sorted" | "list" | "reversed" | "set" | "tuple" | "dict"] | ["asyncio", "run"], &[items, ..]) => items,
            (["enumerate" | "zip"], _) => {
                let offset = usize::from(path == ["enumerate"]);
                let items = shapes.iter().take(if offset == 1 { 1 } else { 8 });
                let items: Vec<Id> = items.map(|&each| self.usage.shapes.part(each, Part::Item)).collect();
                self.tuples(offset, &items)
            }
            (["isinstance"], &[value, _]) => {
                let class = self.annotated(&arguments[1].value);
                self.usage.shapes.join(value, class);
                self.fresh(Some(Kind::Bool))
            }
            (["min" | "max"], &[first, second]) => {
                [first, second].into_iter().for_each(|each| self.usage.shapes.expect(each, Kind::Int));
                self.fresh(Some(Kind::Int))
            }
            (["sum" | "min" | "max"], &[items]) => {
                let item = self.usage.shapes.part(items, Part::Item);
                self.usage.shapes.expect(item, Kind::Int);
                item
            }
            (["len" | "int" | "float" | "ord"] | ["math", _], _) => self.fresh(Some(Kind::Int)),
            (["os", "urandom"] | ["secrets", "token_bytes"] | ["bytes", ..], _) => self.fresh(Some(Kind::Bytes)),
            (["pathlib", ..], _) => self.fresh(Some(Kind::Path)),
            _ => self.fresh(None),
        }
    }

    /// An iterable of tuples that have these members from `offset` on.
    fn tuples(&mut self, offset: usize, members: &[Id]) -> Id {
        let iterable = self.fresh(Some(Kind::List));
        let tuple = self.usage.shapes.part(iterable, Part::Item);
        for (index, &member) in members.iter().enumerate() {
            self.usage.shapes.join_part(tuple, Part::Position(offset + index), member);
        }
        iterable
    }

    fn method(&mut self, receiver: Id, name: &str, arguments: &'a [Argument], at: u32) -> Id {
        if let ("get" | "pop" | "setdefault", [key, rest @ ..]) = (name, arguments) {
            self.usage.shapes.expect(receiver, Kind::Dict);
            let value = self.subscript(receiver, &key.value);
            self.arguments(rest).into_iter().take(1).for_each(|default| self.usage.shapes.join(value, default));
            return value;
        }
        let shapes = self.arguments(arguments);
        let is_method = |function: &usize| self.functions.all[*function].class.is_some();
        if let Some(function) = self.functions.called(name).filter(is_method) {
            self.usage.shapes.expect(receiver, Kind::Object);
            return self.own_call(function, arguments, &shapes, at);
        }
        let kind = match name {
            "decode" | "hex" => Kind::Bytes,
            "items" | "keys" | "values" => Kind::Dict,
            "join" => Kind::Text,
            _ if is_among(TEXT_METHODS, name) => Kind::Text,
            _ if is_among(LIST_METHODS, name) => Kind::List,
            _ if is_among(PATH_METHODS, name) => Kind::Path,
            _ => Kind::Object,
        };
        // A text that is only trimmed may yet be read as a number.
        if name == "strip" {
            return receiver;
        }
        let is_digits = matches!(name, "isdigit" | "isdecimal" | "isnumeric");
        self.usage.shapes.expect(receiver, if is_digits { Kind::Digits } else { kind });
        match (name, &shapes[..]) {
            ("lower" | "upper" | "keys" | "resolve", _) => receiver,
            ("encode" | "digest", _) => self.fresh(Some(Kind::Bytes)),
            ("parse_args", _) => self.channel(Channel::Fields, at),
            ("split" | "rsplit" | "splitlines", _) => {
                let separator = arguments.first().and_then(|separator| json(&separator.value));
                let otherwise = if name == "splitlines" { "\n" } else { " " };
                let separator = separator.as_ref().and_then(Value::as_str).unwrap_or(otherwise);
                self.usage.shapes.part(receiver, Part::Split(separator.into()))
            }
            ("items", _) => {
                let members = [Part::Item, Part::Indexed].map(|part| self.usage.shapes.part(receiver, part));
                self.tuples(0, &members)
            }
            ("values", _) => {
                let (values, value) = (self.fresh(Some(Kind::List)), self.usage.shapes.part(receiver, Part::Indexed));
                self.usage.shapes.join_part(values, Part::Item, value);
                values
            }
            ("join", &[items]) => {
                self.usage.shapes.part(items, Part::Item);
                self.fresh(Some(Kind::Text))
            }
            ("startswith" | "endswith", &[affix, ..]) => {
                let shapes = &mut self.usage.shapes;
                let affix = shapes.get(shapes.get(affix).part(&Part::Item).unwrap_or(affix));
                let affix = affix.examples.first().and_then(Value::as_str).map(str::to_owned);
                let shape = shapes.get_mut(receiver);
                let end = if name == "startswith" { &mut shape.prefix } else { &mut shape.suffix };
                *end = end.take().or(affix);
                self.fresh(Some(Kind::Bool))
            }
            ("center" | "ljust" | "rjust" | "zfill", &[width, ..]) => {
                self.usage.shapes.expect(width, Kind::Int);
                self.fresh(Some(Kind::Text))
            }
            ("update", &[data]) if self.variables.module.names.find("hashlib").is_some() => {
                self.demand(&arguments[0].value, data, Kind::Bytes);
                self.fresh(None)
            }
            _ => self.fresh(None),
        }
    }
}
