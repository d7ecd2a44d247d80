//! The catalogue of rules. A rule's doc comment is its manual page: `stelp rule` prints it, and `docs/rules.md` is
//! generated from it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Level;

macro_rules! rules {
    ($($(#[doc = $doc:literal])+ $variant:ident = $name:literal, cwe $cwe:tt $(, advisory $level:ident)?;)+) => {
        /// Why a program is refused, stopped or warned about.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum Rule {
            $($(#[doc = $doc])+ #[serde(rename = $name)] $variant,)+
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name in reports and policies.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }

            /// Ids in the Common Weakness Enumeration.
            pub fn cwe(self) -> &'static [u32] {
                match self { $(Self::$variant => &$cwe,)+ }
            }

            /// The level in `standard`, if the rule is advisory, which means that a policy may set its level.
            #[doc(hidden)]
            pub fn advisory_level(self) -> Option<Level> {
                match self { $(Self::$variant => None$(.or(Some(Level::$level)))?,)+ }
            }

            fn doc_lines(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &[$($doc),+],)+ }
            }
        }
    };
}

rules! {
    /// The text is not a program of its language.
    ///
    /// The status is `invalid`, and nothing runs. Example: `print("a"`.
    SyntaxError = "syntax-error", cwe [];
    /// The program uses a construct that the `syntax` list refuses.
    ///
    /// Example: `while n: n -= 1` under `strict`. `stelp policy names` lists the constructs.
    SyntaxNotAllowed = "syntax-not-allowed", cwe [];
    /// The program imports a module, or uses a member of one, that the `imports` list refuses.
    ///
    /// Modules are how a program reaches files, processes and the network. Example: `import os`.
    ImportNotAllowed = "import-not-allowed", cwe [829];
    /// The program uses an attribute that the `attributes` list refuses.
    ///
    /// Some attributes lead from any object to the interpreter's internals. The list also governs names that are
    /// computed at run time, as in `getattr` and `str.format`. Example: `f.__globals__`.
    AttributeNotAllowed = "attribute-not-allowed", cwe [470];
    /// The program uses a Java type that the `types` list refuses.
    ///
    /// Example: `new ProcessBuilder("ls")`.
    TypeNotAllowed = "type-not-allowed", cwe [829];
    /// The program calls or names a builtin, a Java member or a SQL function that is refused.
    ///
    /// Naming is enough, because what is named can be called later. Example: `map(eval, texts)`.
    CallNotAllowed = "call-not-allowed", cwe [676];
    /// Nothing defines a name: an invented tool, type, table or column.
    ///
    /// Finding it first keeps a plan from failing half-way. The level can be lowered for Python only, where the name
    /// then raises `NameError` if it is reached. Example: `serch_flights("OSL")`.
    UnknownName = "unknown-name", cwe [], advisory Block;
    /// The program is valid and allowed, but stelp cannot run it or cannot be sure what it means.
    ///
    /// Example: `import tkinter` under a policy that allows it.
    Unsupported = "unsupported", cwe [];
    /// A loop's condition is always true, and no `break`, `return`, `raise`, `yield` or enclosing `try` can leave it.
    ///
    /// It would repeat its tool calls until a limit stopped it. Example: `while True: poll()`.
    EndlessLoop = "endless-loop", cwe [835], advisory Block;
    /// Loops nest deeper in one function than `limits.loop_depth`.
    ///
    /// The clauses of a comprehension count as loops.
    LoopDepth = "loop-depth", cwe [1124];
    /// A function's cyclomatic complexity is above `limits.complexity`, or a query has too many joins.
    Complexity = "complexity", cwe [1121];
    /// The source is larger than `limits.source_kb`, or nests deeper than stelp reads.
    InputLimit = "input-limit", cwe [400];
    /// The run took more than `limits.steps`.
    ///
    /// Steps count work, and are the same on every machine for the same program, inputs and seed.
    StepLimit = "step-limit", cwe [400];
    /// Checking and running took longer than `limits.timeout_ms`.
    ///
    /// Time spent waiting for tools is not counted; each tool has its own time-out.
    TimeLimit = "time-limit", cwe [400];
    /// The run needed more than `limits.memory_mb`.
    MemoryLimit = "memory-limit", cwe [770];
    /// Calls nested deeper than `limits.stack_depth`.
    StackLimit = "stack-limit", cwe [674];
    /// The program printed more than `limits.output_kb`.
    OutputLimit = "output-limit", cwe [770];
    /// The program made more calls than `limits.tool_calls`, or than a tool's `max_calls`.
    ///
    /// The call that went over is not made.
    ToolCallLimit = "tool-call-limit", cwe [799];
    /// The host stopped the run.
    Cancelled = "cancelled", cwe [];
    /// A tool's arguments do not fit its schema or its guards.
    ///
    /// Literal arguments are judged before the run, and all others at the call, which is then not made.
    /// Example: `order(size="xl")` where `size` is one of `"s"` and `"l"`.
    ToolArgumentsInvalid = "tool-arguments-invalid", cwe [20];
    /// The `statements` list refuses this kind of SQL statement.
    ///
    /// Example: `DROP TABLE users`.
    StatementNotAllowed = "statement-not-allowed", cwe [862];
    /// The text holds more than one SQL statement.
    ///
    /// Example: `SELECT 1; SELECT 2`.
    MultipleStatements = "multiple-statements", cwe [89];
    /// The query reads a table that `tables` refuses, or changes one that `writable_tables` refuses.
    TableNotAllowed = "table-not-allowed", cwe [862];
    /// The query uses a column that `columns` refuses, by name or through `*`.
    ColumnNotAllowed = "column-not-allowed", cwe [200];
    /// A SQL write could put a row outside its table's filter.
    ///
    /// Example: `UPDATE orders SET tenant_id = 7` under the filter `tenant_id = :tenant`.
    RowFilterViolation = "row-filter-violation", cwe [639];
    /// A fault of stelp's own.
    ///
    /// The program is `blocked` if it had not started, and `halted` if it had. Please report it.
    InternalError = "internal-error", cwe [];
    /// A SQL `UPDATE` or `DELETE` has no `WHERE`.
    ///
    /// Example: `DELETE FROM orders`.
    UnfilteredWrite = "unfiltered-write", cwe [], advisory Block;
    /// The program uses a hash function with known collisions.
    ///
    /// Example: `hashlib.md5(data)`. Use SHA-256.
    WeakHash = "weak-hash", cwe [328], advisory Warn;
    /// A secret is made with a predictable random generator.
    ///
    /// Example: `token = random.getrandbits(128)`.
    WeakRandom = "weak-random", cwe [338], advisory Warn;
    /// A password is hashed with a fast hash function, which makes guessing cheap.
    ///
    /// Example: `hashlib.sha256(password)`. Use a key derivation function with a salt.
    WeakPasswordHash = "weak-password-hash", cwe [916], advisory Warn;
    /// SQL is put together from strings and then executed.
    ///
    /// Example: `cursor.execute(f"SELECT * FROM users WHERE name = '{name}'")`. Pass values as parameters.
    SqlInjection = "sql-injection", cwe [89], advisory Warn;
    /// A shell command is put together from strings.
    ///
    /// Example: `os.system("ls " + folder)`. Pass a list of arguments, without a shell.
    CommandInjection = "command-injection", cwe [78], advisory Warn;
    /// A file's path is put together from input that may hold `..`.
    ///
    /// Example: `open("uploads/" + name)`. Resolve the path and check that it stays under its root.
    PathTraversal = "path-traversal", cwe [22], advisory Warn;
    /// An input decides how much work is done or how much memory is taken, and nothing bounds it.
    ///
    /// Under stelp the limits contain this, and most functions of a number do it, so the rule is off in every preset.
    /// Turn it on to vet code that will run elsewhere. Example: `[0] * size`.
    InputSizedWork = "input-sized-work", cwe [400], advisory Off;
}

impl Rule {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name)
    }

    /// One sentence on what the rule finds.
    pub fn summary(self) -> &'static str {
        self.doc_lines().first().map_or("", |line| line.trim())
    }

    /// The manual page, in Markdown.
    pub fn manual(self) -> String {
        let mut page = self.doc_lines().iter().map(|line| line.trim()).collect::<Vec<_>>().join("\n");
        if let Some(level) = self.advisory_level() {
            let verb = match level {
                Level::Block => "blocks",
                Level::Warn => "warns",
                Level::Off => "is off",
            };
            page += &format!(
                "\n\nAdvisory: it {verb} in `standard`, and `[rules]` can set it to `block`, `warn` or `off`."
            );
        }
        page.extend(self.cwe().iter().map(|id| format!("\n\nWeakness: CWE-{id}.")));
        page
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
