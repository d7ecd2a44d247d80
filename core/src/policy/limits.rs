//! The `[limits]` section.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Preset;

macro_rules! limits {
    ($($(#[$doc:meta])+ $name:ident: $standard:literal, strict $strict:literal;)+) => {
        /// How much a program may take.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[non_exhaustive]
        pub struct Limits {
            $($(#[$doc])+ pub $name: u64,)+
        }

        /// How much a program may take. A limit that is left out is inherited.
        #[derive(Clone, Debug, Default, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        pub struct LimitsFile {
            $($(#[$doc])+ $name: Option<u64>,)+
        }

        #[doc(hidden)]
        impl Limits {
            pub const STANDARD: Self = Self { $($name: $standard,)+ };
            pub const STRICT: Self = Self { $($name: $strict,)+ };

            pub(super) fn extend(&mut self, file: &LimitsFile) {
                $(self.$name = file.$name.unwrap_or(self.$name);)+
            }

            pub(super) fn narrow(&mut self, file: &LimitsFile, preset: Option<Preset>) {
                let ceiling = preset.map_or(*self, Self::preset);
                $(self.$name = self.$name.min(file.$name.unwrap_or(ceiling.$name));)+
            }
        }
    };
}

limits! {
    /// Time spent working, parsing included. Waits for tools have their own limits.
    timeout_ms: 10_000, strict 2_000;
    /// Units of work, which are the same on every machine.
    steps: 200_000_000, strict 10_000_000;
    /// Memory for the program's data, in MiB.
    memory_mb: 256, strict 32;
    /// Calls nested in each other.
    stack_depth: 1_000, strict 100;
    /// Printed output, in KiB.
    output_kb: 1_024, strict 64;
    /// The source's size, in KiB.
    source_kb: 1_024, strict 64;
    /// Calls of all tools together.
    tool_calls: 1_000, strict 100;
    /// Loops nested in one function, comprehension clauses included.
    loop_depth: 10, strict 3;
    /// Cyclomatic complexity of one function.
    complexity: 200, strict 50;
    /// On sealed CPython: processes and threads at a time, the program's own included.
    processes: 16, strict 4;
    /// On sealed CPython: the throwaway folder `/tmp`, in MiB.
    scratch_mb: 64, strict 8;
    /// On sealed CPython: the folder `/output`, in MiB.
    files_mb: 16, strict 4;
}

#[doc(hidden)]
impl Limits {
    pub(super) fn preset(preset: Preset) -> Self {
        if preset == Preset::Strict { Self::STRICT } else { Self::STANDARD }
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms)
    }

    pub fn memory_bytes(&self) -> usize {
        bytes(self.memory_mb, 1 << 20)
    }

    pub fn output_bytes(&self) -> usize {
        bytes(self.output_kb, 1 << 10)
    }

    pub fn scratch_bytes(&self) -> usize {
        bytes(self.scratch_mb, 1 << 20)
    }

    pub fn files_bytes(&self) -> usize {
        bytes(self.files_mb, 1 << 20)
    }

    /// Never above 1 GiB, so that offsets fit in 32 bits.
    pub fn source_bytes(&self) -> usize {
        bytes(self.source_kb, 1 << 10).min(1 << 30)
    }
}

fn bytes(count: u64, unit: u64) -> usize {
    usize::try_from(count.saturating_mul(unit)).unwrap_or(usize::MAX)
}
