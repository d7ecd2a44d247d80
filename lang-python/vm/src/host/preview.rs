//! A short picture of a value for a report. It runs none of the program's code and charges nothing, so it also works
//! after a run has been halted.

use std::fmt::Write;

use crate::prelude::*;

const DEPTH: usize = 6;

struct Preview<'h> {
    heap: &'h Heap,
    text: String,
    room: usize,
}

impl Preview<'_> {
    fn items<T>(
        &mut self,
        open: &str,
        items: impl Iterator<Item = T>,
        close: &str,
        mut show: impl FnMut(&mut Self, T),
    ) {
        self.text.push_str(open);
        for (index, item) in items.enumerate() {
            self.text.push_str(if index > 0 { ", " } else { "" });
            if self.text.len() > self.room {
                self.text.push_str("...");
                break;
            }
            show(self, item);
        }
        self.text.push_str(close);
    }

    fn quoted(&mut self, prefix: &str, characters: impl Iterator<Item = char>) {
        self.text.push_str(prefix);
        self.text.push('\'');
        for character in characters {
            if self.text.len() > self.room {
                return self.text.push_str("...");
            }
            match character {
                '"' => self.text.push('"'),
                '\n' | '\r' | '\t' | '\\' | '\'' => self.text.extend(character.escape_default()),
                _ if stelp_python_unicode::is_printable(character) && (prefix.is_empty() || character.is_ascii()) => {
                    self.text.push(character)
                }
                _ => {
                    let _ = match stelp_python_unicode::code_point_of(character) {
                        code @ ..0x100 => write!(self.text, "\\x{code:02x}"),
                        code @ ..0x10000 => write!(self.text, "\\u{code:04x}"),
                        code => write!(self.text, "\\U{code:08x}"),
                    };
                }
            }
        }
        self.text.push('\'');
    }

    fn show(&mut self, value: Value, depth: usize) {
        let (heap, Some(depth)) = (self.heap, depth.checked_sub(1)) else { return self.text.push_str("...") };
        let item = |preview: &mut Self, item: &Value| preview.show(*item, depth);
        let text = match heap.payload(value) {
            Value::Str(text) => return self.quoted("", heap.str(text).chars()),
            Value::Bytes(bytes) => return self.quoted("b", heap.bytes(bytes).iter().map(|&byte| byte.into())),
            Value::List(list) => return self.items("[", heap.list(list).iter(), "]", item),
            Value::Tuple(tuple) => {
                let items = heap.tuple(tuple);
                return self.items("(", items.iter(), if items.len() == 1 { ",)" } else { ")" }, item);
            }
            Value::Set(set) if !heap.set(set).is_empty() => {
                return self.items("{", heap.set(set).iter(), "}", |preview, (_, member)| preview.show(member, depth));
            }
            Value::Dict(dict) => {
                return self.items("{", heap.dict(dict).iter(), "}", |preview, entry| {
                    preview.show(entry.key, depth);
                    preview.text.push_str(": ");
                    preview.show(entry.value, depth);
                });
            }
            Value::Set(_) => "set()".to_owned(),
            Value::None => "None".to_owned(),
            Value::True => "True".to_owned(),
            Value::False => "False".to_owned(),
            Value::Int(number) => number.to_string(),
            Value::Big(big) if heap.big(big).bits() <= 2_048 => heap.big(big).to_string(),
            Value::Float(number) => stelp_python_numeric::float::text::repr(number.get()).to_string(),
            Value::Class(class) => format!("<class '{}'>", heap.full_name(class)),
            _ => format!("<{} object>", stelp_core::wording::clip(heap.type_name(value), 100)),
        };
        self.text.push_str(&text);
    }
}

impl Vm {
    /// Like `repr` for plain data, cut short after about `room` bytes.
    pub(crate) fn preview(&self, value: Value, room: usize) -> String {
        let mut preview = Preview { heap: &self.heap, text: String::new(), room };
        preview.show(value, DEPTH);
        preview.text
    }
}
