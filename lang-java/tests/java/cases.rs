//! Runs the Markdown files in `cases/`. Each `java` block is a program, checked under the `toml` block before it in its
//! section. A line that ends in `// rule: words` must get that rule, with those words; any other line must get nothing.

use std::fs;
use std::path::Path;

use crate::{check, policy};

fn differences(policy_text: &str, code: &str) -> Vec<String> {
    let violations = check(&policy(policy_text), code);
    let differs = |(line, number): (&str, u32)| {
        let here = violations.iter().filter(|violation| violation.span.unwrap().line == number);
        let said =
            Vec::from_iter(here.map(|v| format!("{}: {}; {}", v.rule, v.message, v.help.as_deref().unwrap_or(""))));
        let holds = match line.rsplit_once(" // ") {
            Some((_, wanted)) => {
                let (rule, words) = wanted.split_once(": ").unwrap_or((wanted, ""));
                said.iter().any(|said| said.starts_with(rule) && said.contains(words))
            }
            None => said.is_empty(),
        };
        (!holds).then(|| format!("{line}\n    got {said:?}"))
    };
    code.lines().zip(1..).filter_map(differs).collect()
}

#[test]
fn programs_get_the_violations_that_they_are_marked_with() {
    let (mut faults, mut programs) = (Vec::new(), 0);
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/java/cases")).unwrap() {
        for section in fs::read_to_string(file.unwrap().path()).unwrap().split("\n## ") {
            let mut policy_text = "";
            for block in section.split("```").skip(1).step_by(2) {
                match block.split_once('\n').unwrap() {
                    ("toml", text) => policy_text = text,
                    (_, code) => {
                        faults.extend(differences(policy_text, code));
                        programs += 1;
                    }
                }
            }
        }
    }
    assert!(programs > 0 && faults.is_empty(), "{}", faults.join("\n"));
}
