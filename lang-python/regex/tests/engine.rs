//! What the engine promises beyond agreeing with CPython, which the differential tests cover: it stays within its
//! budget and a small stack.

use stelp_python_regex::{
    Anchor, BYTES_PER_PATTERN_BYTE, Budget, Error, ErrorKind, MAX_NESTING, Matcher, Regex, Source, Subject,
};

struct Allowance {
    steps: u64,
    bytes: usize,
}

#[derive(Debug, PartialEq)]
enum Exhausted {
    Steps,
    Memory,
}

impl Budget for Allowance {
    type Exhausted = Exhausted;

    fn spend(&mut self, steps: u64) -> Result<(), Exhausted> {
        self.steps = self.steps.checked_sub(steps).ok_or(Exhausted::Steps)?;
        Ok(())
    }

    fn reserve(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(Exhausted::Memory)?;
        Ok(())
    }
}

fn compile(pattern: &str) -> Result<Regex, Error> {
    Regex::new(Source::Str(pattern), 0, |_| None, &|| false)
}

/// The groups of the first match, within a million steps and a mebibyte.
#[cfg(test)]
fn search<'a>(pattern: &str, text: &'a str) -> Result<Vec<Option<&'a str>>, Exhausted> {
    let (regex, mut matcher) = (compile(pattern).unwrap(), Matcher::default());
    let mut allowance = Allowance { steps: 1_000_000, bytes: 1 << 20 };
    let found = matcher.find(&regex, Subject::wide(text), 0, Anchor::None, false, &mut allowance)?;
    assert_eq!(matcher.heap_size(), (1 << 20) - allowance.bytes);
    Ok((0..=regex.groups()).filter(|_| found).map(|group| matcher.group(group).map(|span| &text[span])).collect())
}

#[test]
fn groups_follow_python() {
    let cases: &[(&str, &str, &[Option<&str>])] = &[
        (r"(\w+)@(\w+)\.com", "to: jö@site.com", &[Some("jö@site.com"), Some("jö"), Some("site")]),
        (r"(a*)*b", "aab", &[Some("aab"), Some("")]),
        (r"(?:(a)|b)+", "ab", &[Some("ab"), Some("a")]),
        (r"(a)|(b)", "b", &[Some("b"), None, Some("b")]),
        (r"(?i)(é+)\1", "xéÉ", &[Some("éÉ"), Some("é")]),
        (r"(?<!é)(?<=..)x", "aéx bbx", &[Some("x")]),
        (r"(<)?a(?(1)>|$)", "<a a", &[Some("a"), None]),
        (r"(?>a|ab)c|a++a", "abc aa", &[]),
        (r"(ab){2,3}?", "ababab", &[Some("abab"), Some("ab")]),
        (r"(?i)k", "\u{212a}", &[Some("\u{212a}")]),
    ];
    for &(pattern, text, groups) in cases {
        assert_eq!(search(pattern, text).as_deref(), Ok(groups), "{pattern}");
    }
}

#[test]
fn runaway_patterns_exhaust_the_budget() {
    assert_eq!(search(r"(a|aa)+\1$", &("a".repeat(90) + "b")), Err(Exhausted::Steps));
    assert_eq!(search(r"a*b", &"a".repeat(100_000)), Err(Exhausted::Steps));
    assert_eq!(search(r"(a|b)*$", &"ab".repeat(100_000)), Err(Exhausted::Memory));
    assert_eq!(search(r"(?:){4000000000}", ""), Err(Exhausted::Memory));
}

#[test]
fn matches_are_found_across_scanning_windows() {
    for padding in (16_375..16_390).chain([100_000]) {
        let text = "-".repeat(padding) + "needle";
        assert_eq!(search("needle", &text), Ok(vec![Some("needle")]));
        assert_eq!(search("[mn]e+", &text), Ok(vec![Some("nee")]));
        assert_eq!(search("-*n", &text), Ok(vec![Some(&text[..=padding])]));
    }
}

#[test]
fn the_deepest_pattern_fits_a_small_stack() {
    let check = || {
        for open in ["(x|", "(?:x|", "(?i:", "(?=", "(?>", "(?(1)"] {
            let nested = |depth| format!("(){}a{}", open.repeat(depth), ")*+".repeat(depth));
            assert!(compile(&nested(MAX_NESTING)).is_ok(), "{open}");
            assert_eq!(compile(&nested(MAX_NESTING + 1)).unwrap_err().kind, ErrorKind::Recursion);
        }
    };
    std::thread::Builder::new().stack_size(320 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn compiled_size_is_within_the_stated_bound() {
    for unit in [".", "|", "a*", "(?i:k)", "()"] {
        let pattern = unit.repeat(1025);
        assert!(compile(&pattern).unwrap().heap_size() < pattern.len() * BYTES_PER_PATTERN_BYTE / 2, "{unit}");
    }
}

#[test]
fn compiling_a_long_pattern_can_be_stopped() {
    let stopped = Regex::new(Source::Str(&"a".repeat(10_000)), 0, |_| None, &|| true);
    assert_eq!(stopped.unwrap_err().kind, ErrorKind::Interrupted);
}
