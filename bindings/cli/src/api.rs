//! Holds the subcommands and flags to `api/cli.txt`. `STELP_RECORD_API=1` adds new lines to it, and never removes one.

use std::collections::BTreeSet;

use clap::{Arg, ArgAction, CommandFactory};

const SNAPSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../api/cli.txt");

/// A command's own line has all that it requires, so a new required argument loses that line.
fn declare(prefix: &str, command: &clap::Command, lines: &mut BTreeSet<String>) {
    let path = format!("{prefix}{}", command.get_name());
    let required = command.get_arguments().filter(|argument| argument.is_required_set());
    let required: BTreeSet<String> = required.map(|argument| format!(" {}", spelling(argument))).collect();
    lines.insert(format!("{path}{}", String::from_iter(required)));
    for argument in command.get_arguments().filter(|argument| argument.get_id() != "help") {
        let head = format!("{path}: {}", spelling(argument));
        let mut facts = Vec::from_iter(argument.get_short().map(|short| format!("is also -{short}")));
        facts.extend(matches!(argument.get_action(), ArgAction::Append).then(|| "repeats".into()));
        if argument.get_action().takes_values() {
            facts.extend(argument.get_default_values().iter().map(|value| format!("defaults to {}", value.display())));
        }
        // The hidden values are the rules, which the report's schema promises.
        if !argument.is_hide_possible_values_set() {
            facts.extend(argument.get_possible_values().iter().map(|value| format!("takes {}", value.get_name())));
        }
        lines.extend(facts.iter().map(|fact| format!("{head} {fact}")));
        lines.insert(head);
    }
    for subcommand in command.get_subcommands().filter(|subcommand| subcommand.get_name() != "help") {
        declare(&format!("{path} "), subcommand, lines);
    }
}

/// What a value is called in the help is no promise.
fn spelling(argument: &Arg) -> String {
    match argument.get_long() {
        Some(long) if argument.get_action().takes_values() => format!("--{long} VALUE"),
        Some(long) => format!("--{long}"),
        None => format!("ARG{}", argument.get_index().unwrap_or_default()),
    }
}

#[test]
fn the_command_keeps_what_it_has_promised() {
    let (mut command, mut found) = (crate::Command::command(), BTreeSet::new());
    command.build();
    declare("", &command, &mut found);
    let mut recorded: BTreeSet<String> = std::fs::read_to_string(SNAPSHOT).unwrap().lines().map(Into::into).collect();
    if std::env::var_os("STELP_RECORD_API").is_some_and(|value| value == "1") {
        recorded.extend(found.iter().cloned());
        std::fs::write(SNAPSHOT, recorded.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
    }
    let (lost, new) = (Vec::from_iter(recorded.difference(&found)), Vec::from_iter(found.difference(&recorded)));
    assert!(lost.is_empty(), "this breaks what api/cli.txt promises: {lost:#?}");
    assert!(new.is_empty(), "to promise these for good, run this test with STELP_RECORD_API=1: {new:#?}");
}
