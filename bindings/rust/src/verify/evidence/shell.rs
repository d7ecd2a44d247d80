//! `command-injection`: a POSIX shell would run the marker as a command of its own. No shell is started.

use serde_json::Value;
use stelp_core::Rule;

use super::{Evidence, Observation, Reading, Trial, list, quoted};
use crate::verify::plan::text_of;
use crate::verify::prober::Sighting;

pub(super) const COMMAND: Evidence = Evidence {
    observation: Observation::ShellCommand,
    rule: Rule::CommandInjection,
    needs_input: true,
    needs_control: true,
    // For each kind of quoting, and for each character that a filter may have forgotten.
    payloads: || {
        list(&[
            "a;{marker}",
            "1$({marker})",
            "a';{marker};'",
            "a`{marker}`",
            "a|{marker}",
            "a&{marker}",
            "a\n{marker}",
            "a\";{marker};\"",
        ])
    },
    read,
};

fn read(trial: &mut Trial<'_>) -> Reading {
    let (marker, subject) = (&trial.conditions.needle, &trial.place.subject);
    let always_uses_shell = !subject.starts_with("subprocess.") || subject.contains(".get");
    let scripts: Vec<&str> =
        trial.trace.sightings.iter().flat_map(|sighting| scripts(sighting, always_uses_shell)).collect();
    let carrying = scripts.iter().find(|script| script.to_lowercase().contains(marker));
    match (scripts.iter().find(|script| runs(&script.to_lowercase(), marker)), carrying) {
        (Some(script), _) => {
            let payload = quoted(&text_of(&trial.conditions.input).replace('\n', "\\n"));
            Reading::Shown(format!(
                "with the input {payload}, a shell would run `{marker}` as a command in {}",
                quoted(&script.replace('\n', "\\n"))
            ))
        }
        (None, Some(script)) => Reading::Held(format!("the payload stayed an argument in {}", quoted(script))),
        (None, None) => Reading::Held("the payload did not reach a shell".into()),
    }
}

/// What a shell is given to read.
fn scripts(sighting: &Sighting, always_uses_shell: bool) -> impl Iterator<Item = &str> {
    let is_shell = |word: &Value| {
        word.as_str().is_some_and(|word| matches!(word.rsplit('/').next(), Some("sh" | "bash" | "dash" | "zsh")))
    };
    let is_script_flag = |word: &Value| {
        word.as_str().is_some_and(|flag| flag.starts_with('-') && !flag.starts_with("--") && flag.ends_with('c'))
    };
    sighting.values.iter().filter_map(move |command| match command {
        Value::String(text) => (always_uses_shell || sighting.shell).then_some(text.as_str()),
        // The other items are the shell's own arguments.
        Value::Array(words) if sighting.shell => words.first()?.as_str(),
        Value::Array(words) => {
            words.windows(3).find(|words| is_shell(&words[0]) && is_script_flag(&words[1]))?[2].as_str()
        }
        _ => None,
    })
}

/// Whether the marker starts a command other than the first.
fn runs(script: &str, marker: &str) -> bool {
    // What closes each open quote or substitution, innermost last.
    let (mut open, mut starts_command, mut previous) = (Vec::new(), false, ' ');
    let mut characters = script.char_indices().peekable();
    while let Some((at, c)) = characters.next() {
        if starts_command && script[at..].starts_with(marker) {
            return true;
        }
        let (inner, is_leading) = (open.last().copied(), std::mem::take(&mut starts_command));
        match c {
            _ if inner == Some(c) => _ = open.pop(),
            _ if inner == Some('\'') => {}
            '\\' => _ = characters.next(),
            '$' if characters.next_if(|&(_, next)| next == '(').is_some() => {
                open.push(')');
                starts_command = true;
            }
            '`' => {
                open.push(c);
                starts_command = true;
            }
            _ if inner == Some('"') => {}
            '\'' | '"' => open.push(c),
            '#' if previous.is_whitespace() => while characters.next_if(|&(_, next)| next != '\n').is_some() {},
            '&' if matches!(previous, '>' | '<') => {}
            ';' | '&' | '|' | '\n' => starts_command = true,
            ' ' | '\t' => starts_command = is_leading,
            _ => {}
        }
        previous = c;
    }
    false
}

#[test]
fn only_the_start_of_a_later_command_counts() {
    for script in ["ls a; zq", "ls \"a$(zq)\"", "ls 'a';zq;''", "ls \"`zq`\"", "ls a&&zq.txt", "ls # a\nzq"] {
        assert!(runs(script, "zq"), "{script}");
    }
    for script in [
        "zq",
        "ls zq",
        "ls 'a;zq'",
        "ls \"a;zq\"",
        r"ls a\;zq",
        r#"ls 'a'"'"';zq'"#,
        "ls # ;zq",
        "ls 2>&zq",
        "ls $(a) zq",
    ] {
        assert!(!runs(script, "zq"), "{script}");
    }
}
