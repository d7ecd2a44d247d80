//! The usual reasons why a line of a policy is neither TOML nor JSON, which a parser's own message does not name.

/// What pasting from a page or a word processor leaves in place of spaces and quotes.
const LOOK_ALIKES: [char; 9] = ['\u{a0}', '\u{200b}', '\u{202f}', '\u{3000}', '\u{feff}', '‘', '’', '“', '”'];

/// Help for the line at which the parser gave up, if it shows a known slip.
pub(super) fn help(line: &str, is_json: bool) -> Option<String> {
    let line = line.trim_ascii();
    let help = if line.starts_with("```") || line.starts_with("~~~") {
        "remove the Markdown fence"
    } else if line.contains('\0') {
        "save it as UTF-8, not UTF-16"
    } else if line.starts_with("//") || line.starts_with("/*") {
        "JSON has no comments, and in TOML they start with `#`"
    } else if let Some(character) = line.chars().find(|character| LOOK_ALIKES.contains(character)) {
        return Some(format!("the line has U+{:04X}, which is no plain space or quote", u32::from(character)));
    } else if line.contains('\\') && line.contains('"') {
        "between double quotes, write a backslash twice"
    } else if !is_json && line.contains(':') && !line.contains('=') {
        "a policy is TOML or JSON, not YAML"
    } else {
        return None;
    };
    Some(help.into())
}
