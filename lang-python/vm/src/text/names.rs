//! The names of Unicode's characters. The table is large, so without the feature `unicode-names` none has a name.

#[cfg(feature = "unicode-names")]
pub fn name_of(character: char) -> Option<String> {
    unicode_names2::name(character)
        .filter(|_| stelp_python_unicode::is_assigned(character))
        .map(|name| name.to_string())
}

#[cfg(feature = "unicode-names")]
pub fn character_named(name: &str) -> Option<char> {
    const LONGEST_NAME: usize = 256;
    let found = (name.len() <= LONGEST_NAME).then(|| unicode_names2::character(name));
    found.flatten().filter(|&character| stelp_python_unicode::is_assigned(character))
}

#[cfg(not(feature = "unicode-names"))]
pub fn name_of(_: char) -> Option<String> {
    None
}

#[cfg(not(feature = "unicode-names"))]
pub fn character_named(_: &str) -> Option<char> {
    None
}
