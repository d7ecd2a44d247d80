//! The native modules. A new one is a file of members and a line in the table below. One whose name starts with an
//! underscore serves the library, and no program can import it.

mod bisect;
mod cmath;
pub(crate) mod collections;
pub(crate) mod hashlib;
mod heapq;
mod internals;
pub(crate) mod itertools;
mod json;
mod math;
pub(crate) mod memo;
pub(crate) mod operator;
pub(crate) mod packed;
pub(crate) mod random;
pub(crate) mod re;
mod sys;
#[cfg(feature = "time-zones")]
pub(crate) mod time_zones;

mod binascii;
mod html_entities;
mod unicodedata;

use std::sync::OnceLock;

use crate::native::Members;
use crate::types::{Index, Ty};

pub struct NativeModule {
    pub name: &'static str,
    pub members: Members,
}

const fn module(name: &'static str, members: Members) -> NativeModule {
    NativeModule { name, members }
}

pub static NATIVE_MODULES: &[NativeModule] = TABLE;

/// A module's members by name: made on first use, and then shared by all the runs of the process.
#[inline]
pub(crate) fn index_of(module: usize) -> &'static Index {
    static INDEXES: [OnceLock<Index>; TABLE.len()] = [const { OnceLock::new() }; TABLE.len()];
    INDEXES[module].get_or_init(|| Index::of(Ty::ALL.len() + module, None))
}

pub(crate) fn builtins() -> &'static Index {
    index_of(0)
}

pub(crate) fn intrinsics() -> &'static Index {
    index_of(1)
}

#[rustfmt::skip]
const TABLE: &[NativeModule] = &[
    module("builtins", crate::builtins::MEMBERS),
    module("_intrinsics", crate::intrinsics::MEMBERS),
    module("_vm", &[internals::MEMBERS]),
    module("sys", &[sys::MEMBERS, crate::types::number::DIGIT_LIMIT_MEMBERS]),

    // Numbers and time.
    module("math", math::MEMBERS),
    module("cmath", cmath::MEMBERS),
    module("_random", random::MEMBERS),
    #[cfg(feature = "time-zones")]
    module("_time_zones", time_zones::MEMBERS),

    // Text and bytes.
    module("binascii", &[binascii::MEMBERS]),
    module("unicodedata", &[unicodedata::MEMBERS]),
    module("_html", &[html_entities::MEMBERS]),
    module("_string", &[crate::text::template::MODULE]),

    // Containers.
    module("_memo", &[memo::MODULE]),
    module("_collections", &[collections::MEMBERS]),

    // Algorithms and formats.
    module("itertools", &[itertools::MEMBERS]),
    module("heapq", &[heapq::MEMBERS]),
    module("bisect", &[bisect::MEMBERS]),
    module("operator", &[operator::MEMBERS]),
    module("re", &[re::MEMBERS]),
    module("_json", &[json::MEMBERS]),
    module("hashlib", &[hashlib::MODULE]),
    module("struct", &[packed::layout::MEMBERS]),
    module("array", &[packed::array::MODULE]),
];
