//! Values as they cross to and from the host.
//!
//! | Python | JSON |
//! |---|---|
//! | `None`, `bool`, `str`, an `int` within 64 bits, a finite `float`, and their subclasses | the same |
//! | `list`, `tuple`, `set`, `frozenset`, `deque`, `range`, a dict's view | an array |
//! | a `dict` whose keys are strings, numbers, booleans or `None`; any other mapping; a dataclass | an object |
//! | `date`, `time`, `datetime` (ISO 8601), `Decimal`, `UUID` | a string |
//! | an enum's member | its value |
//! | anything else (`bytes`, NaN, a larger `int`, a lone surrogate), or nesting deeper than the limit | no form |

use serde_json::{Map, Number, Value as Json};
use stelp_core::json::MAX_DEPTH;
use stelp_python_unicode::code_point_of;

use crate::prelude::*;

/// What one node of a [`Json`] takes, with its share of its container.
const NODE_BYTES: usize = 96;

/// Why a value has no JSON form.
pub(super) enum Uncrossable {
    /// It contains this.
    Part(Value),
    /// A dict has this key, and another with the same text.
    Clash(Value),
    /// It is too deep or too large.
    Size,
    Fault(Fault),
}

impl From<Fault> for Uncrossable {
    fn from(fault: Fault) -> Self {
        Uncrossable::Fault(fault)
    }
}

struct Encoder<'h> {
    heap: &'h Heap,
    /// About how many more bytes of JSON text there may be.
    room: usize,
}

impl Encoder<'_> {
    fn spend(&mut self, text: usize) -> Result<(), Uncrossable> {
        self.room = self.room.checked_sub(text + 2).ok_or(Uncrossable::Size)?;
        self.heap.meter.charge(2)?;
        Ok(self.heap.meter.reserve(NODE_BYTES + text)?)
    }

    fn text(&mut self, string: Str) -> Result<String, Uncrossable> {
        let text = self.heap.str(string);
        self.spend(text.len())?;
        if !self.heap.is_ascii(string) && text.chars().any(|character| code_point_of(character) != u32::from(character))
        {
            return Err(Uncrossable::Part(string.into()));
        }
        Ok(text.to_owned())
    }

    fn array(&mut self, items: &mut dyn Iterator<Item = Value>, depth: usize) -> Result<Json, Uncrossable> {
        let depth = depth.checked_sub(1).ok_or(Uncrossable::Size)?;
        let mut array = Vec::new();
        for item in items {
            array.push(self.encode(item, depth)?);
        }
        Ok(Json::Array(array))
    }

    fn object(&mut self, dict: Dict, depth: usize) -> Result<Json, Uncrossable> {
        let (depth, mut object) = (depth.checked_sub(1).ok_or(Uncrossable::Size)?, Map::new());
        for entry in self.heap.dict(dict).iter() {
            let key = match self.encode(entry.key, 1)? {
                Json::String(key) => key,
                Json::Array(_) | Json::Object(_) => return Err(Uncrossable::Part(entry.key)),
                scalar => scalar.to_string(),
            };
            // `1` and `"1"` would become one key.
            if object.insert(key, self.encode(entry.value, depth)?).is_some() {
                return Err(Uncrossable::Clash(entry.key));
            }
        }
        Ok(Json::Object(object))
    }

    fn encode(&mut self, value: Value, depth: usize) -> Result<Json, Uncrossable> {
        let heap = self.heap;
        self.spend(0)?;
        let number = match heap.payload(value) {
            Value::None => return Ok(Json::Null),
            truth @ (Value::True | Value::False) => return Ok(Json::Bool(truth == Value::True)),
            Value::Str(string) => return self.text(string).map(Json::String),
            Value::List(list) => return self.array(&mut heap.list(list).iter().copied(), depth),
            Value::Tuple(tuple) => return self.array(&mut heap.tuple(tuple).iter().copied(), depth),
            Value::Set(set) | Value::FrozenSet(set) => {
                return self.array(&mut heap.set(set).iter().map(|(_, member)| member), depth);
            }
            Value::Dict(dict) => return self.object(dict, depth),
            Value::Int(number) => Some(number.into()),
            Value::Big(big) => u64::try_from(heap.big(big)).ok().map(Number::from),
            Value::Float(number) => Number::from_f64(number.get()),
            _ => None,
        };
        number.map(Json::Number).ok_or(Uncrossable::Part(value))
    }
}

impl Vm {
    /// A value as JSON of at most about `room` bytes.
    pub(super) fn to_json(&mut self, value: Value, room: usize) -> Result<Json, Uncrossable> {
        let encode = |heap: &Heap, value| Encoder { heap, room }.encode(value, MAX_DEPTH);
        match encode(&self.heap, value) {
            Err(Uncrossable::Part(Value::Instance(_) | Value::Ext(_) | Value::Range(_))) => {
                let plain = self.call_library("_runtime", "crossable", &[value, Value::size(MAX_DEPTH)])?;
                encode(&self.heap, plain)
            }
            result => result,
        }
    }
}

impl Heap {
    pub(crate) fn value_of_json(&mut self, json: &Json) -> Res<Value> {
        self.decode(json, MAX_DEPTH + MAX_DEPTH / 2)
    }

    fn decode(&mut self, json: &Json, depth: usize) -> Res<Value> {
        self.meter.charge(1)?;
        let depth = depth.checked_sub(1).ok_or(Fault::Limit(crate::meter::Limit::Stack))?;
        Ok(match json {
            Json::Null => Value::None,
            Json::Bool(truth) => Value::bool(*truth),
            Json::Number(number) => match (number.as_i64(), number.as_u64()) {
                (Some(small), _) => Value::Int(small),
                (_, Some(large)) => self.new_int(large.into())?,
                _ => Value::float(number.as_f64().unwrap_or(f64::NAN)),
            },
            Json::String(text) => self.new_str(text)?.into(),
            Json::Array(array) => {
                let mut items = Buf::with_capacity(&self.meter, array.len())?;
                for item in array {
                    let item = self.decode(item, depth)?;
                    items.push(&self.meter, item)?;
                }
                self.new_list(items)?.into()
            }
            Json::Object(object) => {
                let dict = self.store_dict(crate::heap::DictTable::with_capacity(&self.meter, object.len())?)?;
                for (key, field) in object {
                    let (key, field) = (self.new_str(key)?, self.decode(field, depth)?);
                    self.set_str(dict, key, field)?;
                }
                dict.into()
            }
        })
    }
}
