//! Pieces of messages: bounded text, lists of names, and "did you mean".

use std::borrow::Cow;

const LISTED_NAMES: usize = 60;
/// Nobody mistypes a longer name, and the distance is quadratic in the length.
const LONGEST_TYPO: usize = 100;

/// `text` cut to about `bytes`, with an ellipsis if anything was cut.
pub fn clip(text: &str, bytes: usize) -> Cow<'_, str> {
    if text.len() <= bytes { text.into() } else { format!("{}…", &text[..text.floor_char_boundary(bytes)]).into() }
}

/// A user's text as part of one line: bounded, and with nothing that a terminal or a prompt would act on.
pub fn inline(text: &str, bytes: usize) -> String {
    printable(&clip(text, bytes), &[])
}

/// `text` with control and direction-changing characters escaped, but for those in `keep`.
pub fn printable(text: &str, keep: &[char]) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        let acts = c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if acts && !keep.contains(&c) { out.extend(c.escape_default()) } else { out.push(c) }
    }
    out
}

/// `a, b, c`, cut short if there are very many.
pub fn enumerate<S: AsRef<str>>(names: &[S]) -> String {
    let shown: Vec<&str> = names.iter().take(LISTED_NAMES).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The candidate that `name` is most likely a slip for, if any is close.
pub fn closest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    if name.len() > LONGEST_TYPO {
        return None;
    }
    let (lower, most) = (name.to_lowercase(), (name.len() + 1) / 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref() != name && candidate.as_ref().len().abs_diff(name.len()) <= most)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.as_ref().to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= most)
        .min_by(|(a, first), (b, second)| (a, first.as_ref()).cmp(&(b, second.as_ref())))
        .map(|(_, candidate)| candidate)
}

/// "did you mean `x`?", if a candidate is close.
pub fn did_you_mean<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    closest(name, candidates).map(|candidate| format!("did you mean `{}`?", candidate.as_ref()))
}
