//! What there is to call, found from the VM's own tables: every builtin and module member, and every member of the
//! type of anything that those return. So whatever is added to the VM is swept without being listed here.

use std::collections::{BTreeSet, VecDeque};

use stelp::{NoTools, Policy, Report, Request, Session};
use stelp_python_vm::catalogue;

use crate::Outcome;

/// Values of the types that only syntax makes.
const LITERALS: &[&str] = &[
    "None",
    "...",
    "(lambda: 1)",
    "(i for i in 'ab')",
    "Saboteur().__iter__",
    "[].append",
    "list.append",
    "int.__dict__",
    "'ab'",
    "b'ab'",
    "bytearray(b'ab')",
    "[2, 1]",
    "(2, 1)",
    "{'a': 1}",
    "{2, 1}",
    "2",
    "1.5",
    "__import__('collections').deque([2, 1])",
    "__import__('re').compile('(a*)*b')",
];

pub struct Target {
    /// An expression for the callable.
    pub function: String,
    /// Lists of expressions for mild arguments, the receiver included.
    pub arguments: Vec<Vec<String>>,
}

/// A session that has run `arguments.py`.
pub fn session(policy: &Policy) -> Session {
    let session = policy.session();
    // If a short time-out cuts this off, the calls that follow fail for want of its names, which is reported.
    let _ = session.run(Request::python(include_str!("arguments.py")), NoTools);
    session
}

pub fn run(session: &Session, source: &str) -> Outcome<Report> {
    let mut request = Request::python(source);
    request.seed = Some(1);
    Ok(session.run(request, NoTools)?)
}

pub fn strings(report: Report) -> Vec<String> {
    report.value.and_then(|value| serde_json::from_value(value).ok()).unwrap_or_default()
}

pub fn find(policy: &Policy) -> Outcome<Vec<Target>> {
    let mut callables = VecDeque::new();
    let mut values: VecDeque<String> = LITERALS.iter().map(|&literal| literal.to_owned()).collect();
    for module in catalogue::modules() {
        for member in catalogue::members(module) {
            callables.push_back((format!("__import__('{module}', fromlist=['_']).{member}"), None::<String>));
        }
    }
    let (mut targets, mut types, mut functions) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    let mut shared = session(policy);
    loop {
        while let Some(value) = values.pop_front() {
            // Exception classes and the like inherit the same members, which are swept once.
            let owner = "next(f'{b.__module__}.{b.__name__}.{n}' for b in type(v).__mro__ if n in b.__dict__)";
            let source = format!("v = {value}\n[{owner} for n in member_names(v)]");
            for qualified in strings(run(&shared, &source)?).into_iter().filter(|name| functions.insert(name.clone())) {
                let name = qualified.rsplit('.').next().unwrap_or_default();
                if !name.starts_with('_') || name.ends_with("__") {
                    callables.push_front((format!("member({value}, '{name}')"), Some(value.clone())));
                }
            }
        }
        let Some((function, receiver)) = callables.pop_front() else { return Ok(targets) };
        let maker = receiver.as_ref().map_or("None".to_owned(), |value| format!("lambda: {value}"));
        let report = run(&shared, &format!("f = {function}\naccepted(f, {maker}) if callable(f) else None"))?;
        if report.value.as_ref().is_some_and(serde_json::Value::is_null) {
            values.extend(types.insert(function.clone()).then_some(function));
            continue;
        }
        // What it was called with may have changed a module.
        shared = session(policy);
        let mut found: Vec<(Vec<String>, String)> =
            report.value.map(serde_json::from_value).transpose()?.unwrap_or_default();
        if found.is_empty() {
            found = [&["'ab'"][..], &["2", "2"], &["'ab'", "'ab'", "2"]]
                .map(|mild| (mild.iter().map(|&text| text.to_owned()).collect(), String::new()))
                .into();
        }
        let spell = |mild: Vec<String>| -> Vec<String> {
            let own = receiver.as_deref().unwrap_or_default();
            receiver.iter().cloned().chain(mild.iter().map(|text| text.replace("RECEIVER", own))).collect()
        };
        let mut arguments = Vec::new();
        for (mild, result) in found {
            let mild = spell(mild);
            if !result.is_empty() && types.insert(result) {
                values.push_back(format!("{function}({})", mild.join(", ")));
            }
            arguments.push(mild);
        }
        targets.push(Target { function, arguments });
    }
}
