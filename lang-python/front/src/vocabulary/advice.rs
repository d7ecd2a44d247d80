//! What to write instead of something refused. A piece of advice is given only if what it names is allowed.

use stelp_core::List;
use stelp_core::wording::enumerate;

use super::split_standard;
use super::synonyms::class_attribute;

const USE_TOOLS: &str = "take data from the inputs or a tool, and print or return the result";

pub(super) fn instead_of(list: List, name: &str, allows: &dyn Fn(List, &str) -> bool) -> Option<String> {
    let (needs, advice) = match (list, name) {
        (List::Syntax, "while") => (Some((List::Syntax, "for")), "use a `for` loop with a fixed number of rounds"),
        (List::Syntax, "recursion" | "comprehension" | "generator_expression") => {
            (Some((List::Syntax, "for")), "use a `for` loop")
        }
        (List::Syntax, "class") => (Some((List::Syntax, "dict")), "keep the data in dicts"),
        (List::Syntax, "lambda") => (Some((List::Syntax, "function")), "define a function with `def`"),
        (List::Syntax, "yield") => (Some((List::Syntax, "list")), "build a list and return it"),
        (List::Syntax, "match" | "conditional") => (Some((List::Syntax, "if")), "use an `if` statement"),
        (List::Syntax, "star_import") => (Some((List::Syntax, "import")), "name each member that you import"),
        (List::Builtins, "eval") => {
            (Some((List::Imports, "json.loads")), "compute the value directly, or parse data with `json.loads`")
        }
        (List::Builtins, "exec" | "compile") => (None, "write the statements directly, not as text"),
        (List::Builtins, "open") => (None, USE_TOOLS),
        (List::Builtins, "__import__") => (Some((List::Syntax, "import")), "use an `import` statement"),
        (List::Builtins, "vars") => (Some((List::Attributes, "__dict__")), "use the object's `__dict__`"),
        (List::Builtins, "globals" | "locals") => {
            (Some((List::Syntax, "dict")), "keep the values in a dict of your own")
        }
        (List::Attributes, "__base__" | "__bases__" | "__mro__") => {
            (Some((List::Builtins, "issubclass")), "test with `issubclass`")
        }
        (List::Attributes, "format") => (Some((List::Syntax, "fstring")), "use an f-string"),
        (List::Imports, _) if class_attribute(name).is_some() => (None, "use no attribute of that name, on any object"),
        (List::Imports, _) => return other_members(name, allows),
        _ => return None,
    };
    needs.is_none_or(|(list, name)| allows(list, name)).then(|| advice.to_owned())
}

/// For a refused member of a module that is allowed in part.
fn other_members(path: &str, allows: &dyn Fn(List, &str) -> bool) -> Option<String> {
    let (module, members, member) = split_standard(path)?;
    let is_allowed = |member: &&str| allows(List::Imports, &format!("{module}.{member}"));
    let allowed: Vec<_> = members.offered().filter(is_allowed).collect();
    (member.is_some() && !allowed.is_empty()).then(|| format!("allowed from `{module}`: {}", enumerate(&allowed)))
}
