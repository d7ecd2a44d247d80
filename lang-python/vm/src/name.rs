//! Attribute names. Nothing is interned: a name is its text and its hash, which `name!` computes at compile time.

#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub hash: u32,
}

impl<'a> Name<'a> {
    pub const fn new(text: &'a str) -> Self {
        Name { text, hash: hash_bytes(text.as_bytes()) }
    }
}

impl PartialEq for Name<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.text == other.text
    }
}

impl std::fmt::Display for Name<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.text)
    }
}

/// The hash of a `str` or `bytes`; never zero. It is unseeded so that runs repeat. Chosen collisions only cost steps.
#[inline]
pub const fn hash_bytes(mut bytes: &[u8]) -> u32 {
    const fn mix(hash: u64, word: u64) -> u64 {
        let product = (hash ^ word) as u128 * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    }
    let mut hash = 0x2545_f491_4f6c_dd1d ^ ((bytes.len() as u64) << 56);
    while let Some((word, rest)) = bytes.split_first_chunk() {
        hash = mix(hash, u64::from_le_bytes(*word));
        bytes = rest;
    }
    let mut word = 0;
    while let [byte, rest @ ..] = bytes {
        word = word << 8 | *byte as u64;
        bytes = rest;
    }
    let hash = mix(hash, word);
    (hash ^ (hash >> 32)) as u32 | 1 << 31
}

/// A [`Name`] for a literal.
macro_rules! name {
    ($text:expr) => {
        const { $crate::name::Name::new($text) }
    };
}

pub(crate) use name;
