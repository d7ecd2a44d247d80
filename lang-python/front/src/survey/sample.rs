//! Makes a value of a shape, in a probe plan's JSON. Each text or number in it is a hole that a probe could fill.

use serde_json::{Map, Value, json};

use super::shape::{Id, Kind, Part, Shape, Shapes};
use crate::weakness::words::{names_any, names_password};

/// Where a plan's payload goes.
pub const HOLE: &str = "{input}";
/// Shapes may contain themselves.
const MAX_DEPTH: usize = 5;
const MAX_VALUES: usize = 200;

const COUNTS: &[&str] =
    &["count", "depth", "height", "k", "length", "limit", "n", "num", "size", "steps", "times", "total", "width"];
const HANDLES: &[&str] = &["client", "con", "conn", "connection", "cur", "cursor", "engine", "logger"];
const LETTERS: &[&str] = &["c", "ch", "char", "character", "letter"];
/// Texts that a program would refuse unless they looked the part, by what they are called. A payload replaces the middle.
const TYPICAL: [(&[&str], [&str; 3]); 4] = [
    (&["email", "mail"], ["", "ada", "@example.com"]),
    (&["url", "link"], ["https://example.com/", "page", ""]),
    (&["ip", "host", "address"], ["192.0.2.", "7", ""]),
    (&["date", "day"], ["2024-05-0", "1", ""]),
];

/// A text or a number that an outsider chooses.
#[derive(Clone, Debug)]
pub struct Hole {
    /// Says which one it is, the same in every variant.
    pub path: String,
    pub takes_text: bool,
    pub takes_number: bool,
    /// The program expects a number written as text.
    pub is_digits: bool,
    pub is_password: bool,
    /// A value that the program is likely to accept, if not just any word will do.
    pub usual: Option<Value>,
}

pub(super) struct Sampler<'a> {
    shapes: &'a Shapes,
    /// 0 makes neutral values. 1 and 2 use the program's first and last literals. Where the program leaves the kind
    /// open, 3 makes texts and 4 numbers.
    variant: usize,
    /// The path of the hole to leave open.
    open: Option<&'a str>,
    /// An outsider chooses the values that are made now.
    pub is_exposed: bool,
    pub is_password: bool,
    pub holes: Vec<Hole>,
    /// The program's own literals that end like a file's name.
    extension: Option<&'a str>,
    made: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(shapes: &'a Shapes, variant: usize, open: Option<&'a str>, extension: Option<&'a str>) -> Self {
        Self { shapes, variant, open, is_exposed: true, is_password: false, holes: Vec::new(), extension, made: 0 }
    }

    /// `path` is unique to the value, and its last part is what the value is called.
    pub fn value(&mut self, id: Option<Id>, path: &str) -> Value {
        let unknown = Shape::default();
        let shape = id.map_or(&unknown, |id| self.shapes.get(id));
        let name = path.rsplit('/').find(|name| name.starts_with(char::is_alphabetic)).unwrap_or_default();
        let has = |wanted: fn(&Part) -> bool| shape.parts.iter().any(|(part, _)| wanted(part));
        self.made += 1;
        match shape.kind {
            _ if path.matches('/').count() > MAX_DEPTH || self.made > MAX_VALUES => 1.into(),
            _ if has(|part| *part == Part::Parsed) => {
                json!({"$json": self.value(shape.part(&Part::Parsed), &format!("{path}/#"))})
            }
            Some(Kind::Bool) => (self.variant != 1).into(),
            Some(Kind::Path) => json!({"$path": self.scalar(shape, path, name)}),
            Some(Kind::Bytes) => json!({"$bytes": self.scalar(shape, path, name)}),
            Some(Kind::Text) => self.joined(shape, path).unwrap_or_else(|| self.scalar(shape, path, name)),
            Some(Kind::Digits | Kind::Int) => self.scalar(shape, path, name),
            _ if has(|part| matches!(part, Part::Key(_))) => self.fields(shape, path).into(),
            _ if has(|part| matches!(part, Part::Attribute(_))) => json!({"$object": self.fields(shape, path)}),
            Some(Kind::Object) => json!({"$object": {}}),
            Some(Kind::Dict) => {
                let key = self.value(shape.part(&Part::Item), &format!("{path}/#key"));
                let value = self.value(shape.part(&Part::Indexed), &format!("{path}/#value"));
                json!({key.as_str().unwrap_or("sample"): value})
            }
            None if shape.examples.first().is_some_and(Value::is_string) => self.scalar(shape, path, name),
            None if shape.parts.is_empty() && names_any(name, HANDLES) => json!({"$object": {}}),
            None if shape.parts.is_empty() => self.scalar(shape, path, name),
            None if self.is_text(shape, name) => self.scalar(shape, path, name),
            Some(Kind::List) | None => self.list(shape, path),
        }
    }

    /// A text of the pieces that the program splits it into.
    fn joined(&mut self, shape: &Shape, path: &str) -> Option<Value> {
        let (separator, pieces) = shape.parts.iter().find_map(|(part, id)| match part {
            Part::Split(separator) if self.variant.is_multiple_of(2) => Some((separator, self.shapes.get(*id))),
            _ => None,
        })?;
        let Value::Array(pieces) = self.list(pieces, path) else { return None };
        let pieces = pieces.iter().map(|piece| piece.as_str().map_or_else(|| piece.to_string(), str::to_owned));
        Some(pieces.collect::<Vec<_>>().join(separator).into())
    }

    /// Whether something that is only indexed or iterated is taken for a text, and not for a list.
    fn is_text(&self, shape: &Shape, name: &str) -> bool {
        let mut item_names = shape
            .part(&Part::Item)
            .map(|item| self.shapes.get(item))
            .filter(|item| item.kind != Some(Kind::Bytes))
            .into_iter()
            .flat_map(|item| &item.names);
        self.variant == 3
            || names_password(name) && !name.ends_with('s')
            || item_names.any(|name| LETTERS.contains(&name.as_str()))
    }

    /// Keys and attributes together.
    pub fn fields(&mut self, shape: &Shape, path: &str) -> Map<String, Value> {
        let named = shape.parts.iter().filter_map(|(part, id)| match part {
            Part::Key(name) | Part::Attribute(name) => Some((name, *id)),
            _ => None,
        });
        named
            .map(|(name, id)| (name.clone(), self.value(Some(id), &format!("{path}/{}", name.replace('/', " ")))))
            .collect()
    }

    pub fn list(&mut self, shape: &Shape, path: &str) -> Value {
        let positions = shape.parts.iter().filter_map(|(part, _)| match part {
            Part::Position(index) => Some(index + 1),
            _ => None,
        });
        let any = shape.part(&Part::Item).or(shape.part(&Part::Indexed));
        let length = positions.max().unwrap_or(1 + 2 * self.variant.min(1));
        let item = |index| self.value(shape.part(&Part::Position(index)).or(any), &format!("{path}/{index}"));
        (0..length).map(item).collect()
    }

    fn scalar(&mut self, shape: &Shape, path: &str, name: &str) -> Value {
        let is_called = |words| names_any(name, words);
        let is_number = match (shape.kind, shape.examples.first()) {
            (Some(kind), _) => kind == Kind::Int,
            (None, Some(example)) => example.is_number(),
            (None, None) => is_called(COUNTS) || self.variant == 4,
        };
        let is_digits = shape.kind == Some(Kind::Digits);
        let is_password =
            self.is_password || names_password(name) || shape.names.iter().any(|name| names_password(name));
        let mut examples = shape.examples.iter().filter(|example| example.is_number() == is_number && *example != "");
        let usual = match self.variant {
            0 => None,
            1 => examples.next().cloned(),
            2 => examples.next_back().cloned(),
            _ => None,
        };
        let typical = TYPICAL.iter().find(|(words, _)| is_called(words)).map(|&(_, parts)| parts);
        let [prefix, middle, suffix] = match (shape.prefix.as_deref(), shape.suffix.as_deref(), typical) {
            _ if self.variant == 0 || usual.is_some() || is_number || is_digits => [""; 3],
            (None, None, Some(parts)) => parts,
            (prefix, suffix, _) => [prefix.unwrap_or_default(), "", suffix.or(self.extension).unwrap_or_default()],
        };
        let usual = match usual {
            // A caller's own choice of a low cost or a weak algorithm would be taken for the program's.
            _ if is_called(&["iteration", "iters", "rounds"]) => Some(600_000.into()),
            None if is_called(&["algo", "algorithm", "digestmod"]) => Some("sha256".into()),
            None if is_number => Some(if self.variant == 3 { 16 } else { 3 }.into()),
            None if is_digits => Some("3".into()),
            None if !middle.is_empty() => Some(middle.into()),
            usual => usual,
        };
        if self.is_exposed {
            let takes_text = shape.kind != Some(Kind::Int);
            let takes_number = is_number || is_digits || shape.kind.is_none();
            self.holes.push(Hole {
                path: path.into(),
                takes_text,
                takes_number,
                is_digits,
                is_password,
                usual: usual.clone(),
            });
        }
        let middle = match &usual {
            _ if self.open == Some(path) => HOLE,
            Some(Value::String(text)) => text,
            Some(number) => return number.clone(),
            None if is_password => "Sample-Pass-1",
            None => "sample",
        };
        [prefix, middle, suffix].concat().into()
    }
}
