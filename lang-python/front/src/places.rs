//! Where an error in a chain of attributes and calls is reported, on either backend.

use crate::ast::{Link, LinkKind, Span};

/// The place of each link, in the text `source`. As in CPython, an attribute on a later line than the chain's first,
/// and the call of such a method, start at the name: so the line of an error is that of the step which failed.
pub fn link_places<'a>(links: &'a [Link], source: &'a str) -> impl Iterator<Item = Span> + 'a {
    let mut read = links.first().map_or(0, |first| first.span.start);
    let (mut is_later_line, mut method) = (false, None);
    links.iter().map(move |link| {
        let start = match (&link.kind, method.take()) {
            (LinkKind::Attribute(name), _) => {
                let before = Span { start: std::mem::replace(&mut read, name.span.start), end: name.span.start };
                is_later_line =
                    is_later_line || source.get(before.range()).is_some_and(|text| text.contains(['\n', '\r']));
                method = is_later_line.then_some(name.span.start);
                method
            }
            (LinkKind::Call(_), method) => method,
            (LinkKind::Subscript(_), _) => None,
        };
        Span { start: start.unwrap_or(link.span.start), end: link.span.end }
    })
}
