//! Any pattern compiles or is refused without a panic. Its groups lie on character boundaries, and a search finds the
//! first position at which an anchored match succeeds. The input is a pattern, a line break and a subject.

#![no_main]

use stelp_python_regex::{Anchor, Budget, Matcher, Regex, Source, Subject};

struct Steps(u64);

impl Budget for Steps {
    type Exhausted = ();

    fn spend(&mut self, steps: u64) -> Result<(), ()> {
        self.0 = self.0.checked_sub(steps).ok_or(())?;
        Ok(())
    }

    fn reserve(&mut self, bytes: usize) -> Result<(), ()> {
        self.spend(bytes as u64 / 64)
    }
}

fn check(regex: &Regex, subject: Subject, is_boundary: impl Fn(usize) -> bool) -> Result<(), ()> {
    let (mut matcher, mut steps) = (Matcher::default(), Steps(20_000));
    let mut groups = |from, anchor| -> Result<Option<Vec<_>>, ()> {
        let is_found = matcher.find(regex, subject, from, anchor, false, &mut steps)?;
        Ok(is_found.then(|| (0..=regex.groups()).map(|group| matcher.group(group)).collect()))
    };
    let searched = groups(0, Anchor::None)?;
    assert!(searched.iter().flatten().flatten().all(|group| is_boundary(group.start) && is_boundary(group.end)));
    let mut starts = (0..=subject.bytes().len()).filter(|&start| is_boundary(start));
    assert_eq!(searched, starts.find_map(|start| groups(start, Anchor::Start).transpose()).transpose()?);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (pattern, text) = input.rsplit_once('\n').unwrap_or((input, ""));
    if let Ok(regex) = Regex::new(Source::Str(pattern), 0, |name| name.chars().next(), &|| false) {
        _ = check(&regex, Subject::wide(text), |at| text.is_char_boundary(at));
        _ = regex.template(Source::Str(text));
    }
    if let Ok(regex) = Regex::new(Source::Bytes(pattern.as_bytes()), 0, |_| None, &|| false) {
        _ = check(&regex, Subject::narrow(text.as_bytes()), |at| at <= text.len());
    }
});
