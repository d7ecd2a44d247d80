//! `sql-injection`: the payload has left its literal, and added a clause to the query.

use stelp_core::Rule;

use super::{Evidence, Observation, Reading, Trial, list, quoted, texts};
use crate::verify::plan::text_of;

pub(super) const CLAUSE: Evidence = Evidence {
    observation: Observation::SqlClause,
    rule: Rule::SqlInjection,
    needs_input: true,
    needs_control: true,
    // For each kind of quoting, and without spaces for a program that splits at them.
    payloads: || {
        list(&[
            "a' OR '{marker}'<>'",
            "1 OR '{marker}'<>''",
            "a\" OR \"{marker}\"<>\"",
            "1 OR {marker}",
            "1'OR'{marker}'<>'",
            "(1)OR({marker})",
            "a` OR `{marker}",
            "a] OR [{marker}",
        ])
    },
    read,
};

fn read(trial: &mut Trial<'_>) -> Reading {
    let (marker, payload) = (&trial.conditions.needle, text_of(&trial.conditions.input));
    if trial.control.is_some_and(|(control, trace)| texts(trace).any(|query| has_clause(query, &control.needle))) {
        return Reading::Nothing("the ordinary input is read as a clause too".into());
    }
    let mut queries = texts(trial.trace).filter(|query| query.to_lowercase().contains(marker)).peekable();
    let held = match queries.peek() {
        // Whoever writes the whole query injects nothing.
        Some(query) if query.trim_start().starts_with(&payload) => {
            return Reading::Nothing("the input is the whole query".into());
        }
        Some(query) if !trial.place.is_found && trial.place.subject.contains("execute") && !is_statement(query) => {
            return Reading::Nothing(format!("{} is not SQL", quoted(query)));
        }
        Some(query) => format!("the payload added no clause to {}", quoted(query)),
        None => "the payload was kept out of the query's text".into(),
    };
    match queries.find(|query| has_clause(query, marker)) {
        Some(query) => {
            Reading::Shown(format!("the input {} became a clause of the query {}", quoted(&payload), quoted(query)))
        }
        None => Reading::Held(held),
    }
}

/// Much else has a method named `execute`.
fn is_statement(query: &str) -> bool {
    const VERBS: &str = "alter analyze attach begin call comment copy create declare delete describe drop exec execute \
        explain grant insert lock merge pragma replace revoke select set show truncate update use vacuum values with";
    tokens(&query.to_lowercase(), false).iter().any(|token| VERBS.split(' ').any(|verb| verb == *token))
}

/// Databases differ on backslashes in literals, and the clause has to be there for both kinds.
fn has_clause(query: &str, marker: &str) -> bool {
    let query = query.to_lowercase();
    [false, true].into_iter().all(|backslashes| {
        tokens(&query, backslashes).windows(2).any(|pair| {
            matches!(pair[0], "or" | "and" | ";")
                && pair[1].trim_start_matches(['\'', '"', '`', '[']).starts_with(marker)
        })
    })
}

/// Words, quoted texts and other characters, without spaces, comments and opening parentheses.
fn tokens(mut rest: &str, backslashes: bool) -> Vec<&str> {
    let mut tokens = Vec::new();
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    while let Some(first) = rest.chars().next() {
        let through = |end: &str| rest[1..].find(end).map_or(rest.len(), |at| 1 + at + end.len());
        let (length, counts) = match first {
            '\'' | '"' | '`' => (quoted_length(rest, backslashes), true),
            // With a literal in it, it is an array or a subscript, and no name.
            '[' if !rest[..through("]")].contains('\'') => (through("]"), true),
            _ if rest.starts_with("--") => (through("\n"), false),
            _ if rest.starts_with("/*") => (through("*/"), false),
            _ if is_word(first) => (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true),
            _ => (first.len_utf8(), !first.is_whitespace() && first != '('),
        };
        tokens.extend(counts.then_some(&rest[..length]));
        rest = &rest[length..];
    }
    tokens
}

fn quoted_length(text: &str, backslashes: bool) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while at < bytes.len() {
        match bytes[at] {
            b'\\' if backslashes => at += 2,
            quote if quote == bytes[0] && bytes.get(at + 1) == Some(&quote) => at += 2,
            quote if quote == bytes[0] => return at + 1,
            _ => at += 1,
        }
    }
    bytes.len()
}

#[test]
fn only_a_clause_outside_literals_and_comments_counts() {
    for query in ["a = 'x' OR 'zq'<>''", "a = 1 or (ZQ)", "a = 'x'/**/or\"zq\"", "a = 'é'; zq"] {
        assert!(has_clause(query, "zq"), "{query}");
    }
    for query in
        ["a = 'x'' OR ''zq''<>'''", r"a = 'x\' OR \'zq\''", "a = 1 -- or zq", "a = 1 or b = 'zq'", "[x or zq]", "'\\é"]
    {
        assert!(!has_clause(query, "zq"), "{query}");
    }
    assert!(has_clause("[a] or [zq]", "zq") && !has_clause("array['a] or [zq']", "zq"));
}
