//! Java's constructs, and the types and members that the presets hold.

use stelp_core::{Language, List, Policy, Preset, Vocabulary};

use crate::types::jdk::JDK;

const CONSTRUCTS: &str = "annotation anonymous_class assert break cast class conditional continue do enum finalizer for \
    function if import instanceof interface label lambda method_reference native package record recursion return switch \
    synchronized throw try while";

/// Java's names and presets.
pub struct JavaVocabulary;

impl Vocabulary for JavaVocabulary {
    fn language(&self) -> Language {
        Language::Java
    }

    fn names(&self, _: &Policy, list: List) -> Vec<String> {
        match list {
            List::Syntax => CONSTRUCTS.split(' ').map(str::to_owned).collect(),
            List::Types => JDK.names().collect(),
            _ => Vec::new(),
        }
    }

    fn in_preset(&self, _: &Policy, list: List, preset: Preset, name: &str) -> bool {
        match list {
            List::Syntax => has_construct(preset, name),
            List::Types => has_type(preset, name),
            List::Members => comes_with_its_type(name),
            _ => false,
        }
    }

    fn advice(&self, list: List, name: &str, allows: &dyn Fn(List, &str) -> bool) -> Option<String> {
        let member = name.split('(').next().unwrap_or(name).rsplit('.').next().unwrap_or(name);
        let (needed, advice) = match (list, name, member) {
            (List::Syntax, "while" | "do" | "recursion", _) => ("for", "use a `for` loop"),
            (List::Syntax, "lambda" | "method_reference", _) => ("for", "use a loop, or call a method directly"),
            (List::Syntax, "class", _) => ("function", "write methods and statements with no class around them"),
            (List::Members, "java.lang.System.exit", _) => ("return", "return from the method instead"),
            (List::Members, "java.lang.System.in", _) => {
                return Some("there is no input; put the data in the program".into());
            }
            (List::Members, _, "parallel" | "parallelStream") => return Some("do the work sequentially".into()),
            _ => return None,
        };
        allows(List::Syntax, needed).then(|| advice.into())
    }
}

fn has_construct(preset: Preset, name: &str) -> bool {
    match name {
        // One runs code from outside the program, the other runs the program's code on a thread of the JVM's.
        "native" | "finalizer" => false,
        "class" | "anonymous_class" | "interface" | "enum" | "record" | "package" | "while" | "do" | "recursion"
        | "synchronized" => preset == Preset::Standard,
        _ => true,
    }
}

fn has_type(preset: Preset, name: &str) -> bool {
    let Some(start) = name.find(char::is_uppercase).filter(|&start| start > 0) else { return false };
    let (package, class) = (&name[..start - 1], &name[start..]);
    let outermost = class.split('.').next().unwrap_or(class);
    match package {
        "java.lang" => is_pure_in_java_lang(class),
        "java.util" => {
            !outermost.ends_with("ResourceBundle")
                && !matches!(
                    outermost,
                    "FormatProcessor" | "PropertyPermission" | "ServiceLoader" | "Timer" | "TimerTask"
                )
        }
        "java.math" | "java.time" | "java.time.format" | "java.time.temporal" | "java.util.function" => true,
        // This one makes parallel streams.
        "java.util.stream" => class != "StreamSupport",
        // What printing, `getBytes` and an ordinary `throws` clause need.
        "java.io" => {
            matches!(
                class,
                "PrintStream"
                    | "Serializable"
                    | "Serial"
                    | "Closeable"
                    | "IOException"
                    | "UncheckedIOException"
                    | "UnsupportedEncodingException"
            )
        }
        // A program that is allowed `MessageDigest` must catch or declare this.
        "java.security" => class == "NoSuchAlgorithmException",
        "java.nio.charset" => matches!(class, "Charset" | "StandardCharsets"),
        _ if preset != Preset::Standard => false,
        "java.lang.annotation" | "java.text" | "java.time.chrono" | "java.util.regex" => true,
        "java.time.zone" => class != "ZoneRulesProvider",
        "java.util.random" => outermost == "RandomGenerator",
        _ => false,
    }
}

fn is_pure_in_java_lang(class: &str) -> bool {
    class.ends_with("Exception")
        || class.ends_with("Error")
        || class.starts_with("Character")
        || matches!(class, "Boolean" | "Byte" | "Short" | "Integer" | "Long" | "Float" | "Double" | "Number" | "Void")
        || matches!(class, "String" | "StringBuilder" | "StringBuffer" | "CharSequence" | "Math" | "StrictMath")
        || matches!(class, "Object" | "Enum" | "Record" | "Throwable" | "Class" | "System")
        || matches!(class, "Appendable" | "AutoCloseable" | "Cloneable" | "Comparable" | "Iterable" | "Runnable")
        || matches!(class, "Deprecated" | "FunctionalInterface" | "Override" | "SafeVarargs" | "SuppressWarnings")
}

/// Whether a member, spelled `Type.name` or `Type.name(parameters)`, is as harmless as its type.
fn comes_with_its_type(member: &str) -> bool {
    let (qualified, parameters) = member.split_once('(').unwrap_or((member, ""));
    let Some((class, name)) = qualified.rsplit_once('.') else { return false };
    let opens_file = parameters.starts_with("java.io.File") || parameters.starts_with("java.nio.file.Path");
    match (class, name) {
        ("java.lang.System", _) => {
            matches!(
                name,
                "out" | "err" | "arraycopy" | "identityHashCode" | "lineSeparator" | "currentTimeMillis" | "nanoTime"
            )
        }
        // Enough for `equals`, an `EnumMap` and the name of an exception, and nothing that reflects.
        ("java.lang.Class", _) => {
            matches!(name, "getName" | "getSimpleName" | "getTypeName" | "getCanonicalName" | "getEnumConstants")
                || matches!(
                    name,
                    "isInstance" | "isAssignableFrom" | "isArray" | "isEnum" | "isInterface" | "isPrimitive"
                )
                || matches!(name, "isRecord" | "cast" | "equals" | "hashCode" | "toString" | "getClass" | "clone")
        }
        ("java.util.Formatter", "new") => !opens_file && !parameters.starts_with("java.lang.String"),
        // These load a service provider by name.
        (_, "of") => !class.starts_with("java.util.random."),
        ("java.util.Scanner", "new") => !opens_file,
        ("java.io.PrintStream", "new" | "close")
        | ("java.lang.Object", "wait" | "notify" | "notifyAll" | "finalize")
        | ("java.lang.Boolean", "getBoolean")
        | ("java.lang.Integer", "getInteger")
        | ("java.lang.Long", "getLong")
        | ("java.util.Locale" | "java.util.TimeZone", "setDefault")
        | ("java.lang.constant.Constable", "describeConstable")
        | ("java.lang.constant.ConstantDesc", "resolveConstantDesc") => false,
        ("java.math.BigInteger" | "java.util.Arrays" | "java.util.Collection" | "java.util.stream.BaseStream", _) => {
            !name.starts_with("parallel")
        }
        _ => true,
    }
}
