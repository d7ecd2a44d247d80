//! The C header: a line for each constant and declaration. A struct is one line, since callers lay it out.

use super::Lines;

pub fn lines(header: &str) -> Lines {
    let (mut lines, mut words, mut depth) = (Lines::new(), Vec::new(), 0_usize);
    for line in header.lines().map(str::trim) {
        if line.starts_with("#define STELP_") && line != "#define STELP_H" {
            lines.insert(line.into());
        }
        if ["#", "/*", "*", "//"].iter().any(|start| line.starts_with(start)) || line.contains("extern \"C\"") {
            continue;
        }
        words.extend(line.split_whitespace());
        depth = (depth + line.matches('{').count()).saturating_sub(line.matches('}').count());
        if depth == 0 && line.ends_with(';') {
            lines.insert(std::mem::take(&mut words).join(" "));
        }
    }
    lines
}

#[test]
fn comments_and_layout_are_no_promise() {
    let header = "#define STELP_H\n#define STELP_A 1\n/**\n * Doc;\n */\ntypedef struct {\n  int a;\n} T;\n\
        extern \"C\" {\nvoid f(int a,\n       int b);\n}  // extern \"C\"\n";
    let expected = ["#define STELP_A 1", "typedef struct { int a; } T;", "void f(int a, int b);"];
    assert_eq!(Vec::from_iter(lines(header)), expected);
}
