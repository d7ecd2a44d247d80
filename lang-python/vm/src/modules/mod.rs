//! The native modules. A new one is a file of members and a line in the table below. One whose name starts with an
//! underscore serves the library, and no program can import it.

mod bisect;
mod cmath;
mod collections;
pub(crate) mod hashlib;
mod heapq;
pub(crate) mod itertools;
mod json;
mod math;
pub(crate) mod operator;
pub(crate) mod packed;
pub(crate) mod random;
pub(crate) mod re;
#[cfg(feature = "time-zones")]
pub(crate) mod time_zones;

mod binascii;
mod html_entities;
mod unicodedata;

use crate::native::Members;

pub struct NativeModule {
    pub name: &'static str,
    pub members: Members,
}

const fn module(name: &'static str, members: Members) -> NativeModule {
    NativeModule { name, members }
}

#[rustfmt::skip]
pub static NATIVE_MODULES: &[NativeModule] = &[
    module("builtins", crate::builtins::MEMBERS),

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
