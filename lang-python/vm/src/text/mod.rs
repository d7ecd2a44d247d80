//! `str`, `bytes` and `bytearray`, their codecs, and the three formatting languages.
//!
//! What the three types have in common is written once, over the bytes of a [`subject::Subject`]: in UTF-8, searching,
//! splitting and joining bytes is searching, splitting and joining characters.

mod assemble;
mod bytearray;
mod bytes;
mod case;
pub mod codec;
mod field;
pub mod hex;
pub mod names;
mod percent;
mod quote;
mod search;
mod sequence;
pub mod spec;
mod split;
mod string;
pub mod subject;
pub mod template;

pub use string::BUILTINS;

use crate::native::Member;

pub const STR: [&[Member]; 10] = with_shared([string::MEMBERS, case::UNICODE, sequence::IMMUTABLE]);
pub const BYTES: [&[Member]; 10] = with_shared([bytes::MEMBERS, bytes::BINARY, sequence::IMMUTABLE]);
pub const BYTEARRAY: [&[Member]; 10] = with_shared([bytearray::MEMBERS, bytes::BINARY, bytearray::OPERATORS]);

const fn with_shared(own: [&'static [Member]; 3]) -> [&'static [Member]; 10] {
    [
        own[0],
        own[1],
        own[2],
        sequence::MEMBERS,
        sequence::COMPARISONS,
        search::MEMBERS,
        split::MEMBERS,
        assemble::MEMBERS,
        case::MEMBERS,
        percent::MEMBERS,
    ]
}
