//! What a program expects of a value: its kind, its parts, and the literals that it meets.
//!
//! Values that flow into each other share one shape, by union-find.

use serde_json::Value;

/// A shape keeps this many parts, examples and names.
const MOST: usize = 24;

pub(super) type Id = usize;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Text,
    /// Text that is read as a number, or a number.
    Digits,
    Bytes,
    Int,
    Bool,
    Path,
    List,
    Dict,
    Object,
}

#[derive(Clone, PartialEq)]
pub(super) enum Part {
    /// `value["key"]`
    Key(String),
    /// `value[0]`, or a target of unpacking.
    Position(usize),
    /// `value[index]`
    Indexed,
    /// What iteration gives.
    Item,
    Attribute(String),
    /// `value.split(separator)`
    Split(String),
    /// `json.loads(value)`
    Parsed,
}

#[derive(Default)]
pub(super) struct Shape {
    /// The first use decides.
    pub kind: Option<Kind>,
    pub parts: Vec<(Part, Id)>,
    pub examples: Vec<Value>,
    /// The variables that hold it.
    pub names: Vec<String>,
    /// What it is tested to start and to end with.
    pub prefix: Option<String>,
    pub suffix: Option<String>,
    merged_into: Option<Id>,
}

#[derive(Default)]
pub(super) struct Shapes(Vec<Shape>);

impl Kind {
    /// Of an annotation, or of a JSON Schema's `type`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "str" | "string" => Self::Text,
            "bytes" | "bytearray" => Self::Bytes,
            "int" | "float" | "integer" | "number" => Self::Int,
            "bool" | "boolean" => Self::Bool,
            "Path" | "PurePath" => Self::Path,
            "list" | "List" | "Sequence" | "Iterable" | "set" | "Set" | "tuple" | "Tuple" | "array" => Self::List,
            "dict" | "Dict" | "Mapping" | "object" => Self::Dict,
            "Connection" | "Cursor" | "Session" => Self::Object,
            _ => return None,
        })
    }
}

impl Shape {
    pub fn part(&self, wanted: &Part) -> Option<Id> {
        self.parts.iter().find(|(part, _)| part == wanted).map(|&(_, id)| id)
    }
}

fn keep<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.len() < MOST && !list.contains(&item) {
        list.push(item);
    }
}

impl Shapes {
    pub fn fresh(&mut self, kind: Option<Kind>) -> Id {
        self.0.push(Shape { kind, ..Shape::default() });
        self.0.len() - 1
    }

    fn root(&self, id: Id) -> Id {
        std::iter::successors(Some(id), |&id| self.0[id].merged_into).last().unwrap_or(id)
    }

    pub fn get(&self, id: Id) -> &Shape {
        &self.0[self.root(id)]
    }

    pub fn get_mut(&mut self, id: Id) -> &mut Shape {
        let root = self.root(id);
        if root != id {
            self.0[id].merged_into = Some(root);
        }
        &mut self.0[root]
    }

    pub fn expect(&mut self, id: Id, kind: Kind) {
        self.get_mut(id).kind.get_or_insert(kind);
    }

    pub fn name(&mut self, id: Id, name: &str) {
        keep(&mut self.get_mut(id).names, name.into());
    }

    pub fn example(&mut self, id: Id, example: Value) {
        keep(&mut self.get_mut(id).examples, example);
    }

    pub fn part(&mut self, id: Id, part: Part) -> Id {
        self.get(id).part(&part).unwrap_or_else(|| {
            let fresh = self.fresh(None);
            keep(&mut self.get_mut(id).parts, (part, fresh));
            fresh
        })
    }

    pub fn join_part(&mut self, id: Id, part: Part, other: Id) {
        let part = self.part(id, part);
        self.join(part, other);
    }

    /// What is known of `first` goes before what is known of `second`.
    pub fn join(&mut self, first: Id, second: Id) {
        let mut pending = vec![(first, second)];
        while let Some((first, second)) = pending.pop() {
            let (first, second) = (self.root(first), self.root(second));
            if first == second {
                continue;
            }
            let merged = std::mem::replace(&mut self.0[second], Shape { merged_into: Some(first), ..Shape::default() });
            let shape = &mut self.0[first];
            shape.kind = shape.kind.or(merged.kind);
            shape.prefix = shape.prefix.take().or(merged.prefix);
            shape.suffix = shape.suffix.take().or(merged.suffix);
            merged.examples.into_iter().for_each(|example| keep(&mut shape.examples, example));
            merged.names.into_iter().for_each(|name| keep(&mut shape.names, name));
            for (part, id) in merged.parts {
                match shape.part(&part) {
                    Some(own) => pending.push((own, id)),
                    None => keep(&mut shape.parts, (part, id)),
                }
            }
        }
    }

    /// The shape of a value that the host gave.
    pub fn of_value(&mut self, value: &Value) -> Id {
        let id = self.fresh(None);
        match value {
            Value::Array(items) => {
                self.expect(id, Kind::List);
                for item in items.iter().take(MOST) {
                    let item = self.of_value(item);
                    self.join_part(id, Part::Item, item);
                }
            }
            Value::Object(fields) => {
                for (key, field) in fields.iter().take(MOST) {
                    let field = self.of_value(field);
                    self.join_part(id, Part::Key(key.clone()), field);
                }
            }
            Value::Null => {}
            _ => self.example(id, value.clone()),
        }
        id
    }

    /// The shape of what a JSON Schema describes.
    pub fn of_schema(&mut self, schema: &Value) -> Id {
        let id = self.fresh(schema["type"].as_str().and_then(Kind::named));
        for example in schema["enum"].as_array().into_iter().flatten() {
            self.example(id, example.clone());
        }
        let fields = schema["properties"].as_object().into_iter().flatten();
        let parts = fields.map(|(key, field)| (Part::Key(key.clone()), field));
        for (part, schema) in parts.chain(schema.get("items").map(|items| (Part::Item, items))) {
            let shape = self.of_schema(schema);
            self.join_part(id, part, shape);
        }
        id
    }
}
