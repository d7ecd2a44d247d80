//! Code in and out of chat messages: models wrap it in thoughts, prose and more than one block.

use stelp_core::{Language, Source};

/// `source` as a Markdown block, with a fence that nothing inside it can close.
pub(crate) fn fenced(source: &str, language: Language) -> String {
    let source = Source::new(source);
    let code = source.code().trim_end();
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{}\n{code}\n{fence}", language.name())
}

/// An answer without the reasoning that some models put first.
pub(crate) fn without_thoughts(answer: &str) -> &str {
    let answer = answer.trim();
    if answer.starts_with("<think>") {
        answer.split_once("</think>").map_or("", |(_, rest)| rest.trim())
    } else {
        answer
    }
}

/// The program in an answer. Of several blocks in the language it is the last that is not much shorter than the
/// longest, since a model may quote the old code first, and a usage example after. An answer that stops inside a block
/// was cut off, and has none. One without blocks counts only if `is_code` says so.
pub(super) fn code(answer: &str, language: Language, is_code: impl Fn(&str) -> bool) -> Option<String> {
    let answer = without_thoughts(answer);
    let blocks = blocks(answer)?;
    if blocks.is_empty() {
        return (says_something(answer) && is_code(answer)).then(|| format!("{answer}\n"));
    }
    let is_named = |block: &Block<'_>| block.info.to_lowercase().contains(language.extension());
    let any_named = blocks.iter().any(is_named);
    let fitting = blocks.into_iter().filter(|block| is_named(block) == any_named && says_something(&block.code));
    let fitting: Vec<String> = fitting.map(|block| block.code).collect();
    let longest = fitting.iter().map(String::len).max()?;
    fitting.into_iter().rfind(|code| 2 * code.len() >= longest)
}

/// A lone word, an ellipsis or a comment parses and succeeds, but repairs nothing.
fn says_something(code: &str) -> bool {
    let is_comment = |line: &str| ["#", "//", "--"].iter().any(|mark| line.starts_with(mark));
    code.lines().map(str::trim).any(|line| !is_comment(line) && line.contains(|c: char| !c.is_alphabetic() && c != '.'))
}

struct Block<'a> {
    info: &'a str,
    code: String,
}

fn blocks(answer: &str) -> Option<Vec<Block<'_>>> {
    let (mut blocks, mut lines) = (Vec::new(), answer.lines());
    while let Some(opening) = lines.next() {
        let Some((before, marks)) = opening.find("```").map(|at| opening.split_at(at)) else { continue };
        let info = marks.trim_start_matches('`');
        if info.contains('`') {
            continue;
        }
        let (width, indent) = (marks.len() - info.len(), if before.trim().is_empty() { before } else { "" });
        let mut code = String::new();
        loop {
            let line = lines.next()?;
            if line.trim().len() >= width && line.trim().chars().all(|c| c == '`') {
                break;
            }
            code.extend([line.strip_prefix(indent).unwrap_or(line), "\n"]);
        }
        blocks.push(Block { info, code });
    }
    Some(blocks)
}
