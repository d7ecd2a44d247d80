//! The hash functions, behind one interface.

use sha2::digest::{Digest, ExtendableOutput, Update};

/// A hash in progress.
pub trait Hasher: Send {
    fn absorb(&mut self, bytes: &[u8]);

    /// Fills `out`, which has the size of the digest, or any size for a SHAKE.
    fn finish(&self, out: &mut [u8]);

    fn fork(&self) -> Box<dyn Hasher>;
}

/// The most memory that a [`Hasher`] takes.
pub const HASHER_SIZE: usize = 400;

/// Implements [`Hasher`] for types that have `update`, given how each finishes.
macro_rules! hashers {
    ($($($ty:ty),+: $update:path, |$this:ident, $out:ident| $finish:expr;)*) => {$($(
        impl Hasher for $ty {
            fn absorb(&mut self, bytes: &[u8]) {
                $update(self, bytes);
            }

            fn finish(&self, $out: &mut [u8]) {
                let $this = self.clone();
                $finish;
            }

            fn fork(&self) -> Box<dyn Hasher> {
                Box::new(self.clone())
            }
        }

        const _: () = assert!(size_of::<$ty>() <= HASHER_SIZE);
    )+)*};
}

hashers! {
    md5::Md5, sha1::Sha1, sha2::Sha224, sha2::Sha256, sha2::Sha384, sha2::Sha512,
    sha3::Sha3_224, sha3::Sha3_256, sha3::Sha3_384, sha3::Sha3_512:
        Update::update, |this, out| out.copy_from_slice(&this.finalize());
    sha3::Shake128, sha3::Shake256: Update::update, |this, out| this.finalize_xof_into(out);
    blake2b_simd::State, blake2s_simd::State: Self::update, |this, out| out.copy_from_slice(this.finalize().as_bytes());
}

#[derive(Clone, Copy)]
pub struct Algorithm {
    pub name: &'static str,
    /// Zero for a SHAKE, whose caller chooses.
    pub digest_size: usize,
    pub block_size: usize,
    pub start: fn() -> Box<dyn Hasher>,
}

const fn algorithm<H: Hasher + Default + 'static>(
    name: &'static str,
    digest_size: usize,
    block_size: usize,
) -> Algorithm {
    Algorithm { name, digest_size, block_size, start: || Box::new(H::default()) }
}

pub const BLAKE2B: Algorithm = algorithm::<blake2b_simd::State>("blake2b", 64, 128);
pub const BLAKE2S: Algorithm = algorithm::<blake2s_simd::State>("blake2s", 32, 64);

pub static ALGORITHMS: [Algorithm; 14] = [
    algorithm::<md5::Md5>("md5", 16, 64),
    algorithm::<sha1::Sha1>("sha1", 20, 64),
    algorithm::<sha2::Sha224>("sha224", 28, 64),
    algorithm::<sha2::Sha256>("sha256", 32, 64),
    algorithm::<sha2::Sha384>("sha384", 48, 128),
    algorithm::<sha2::Sha512>("sha512", 64, 128),
    algorithm::<sha3::Sha3_224>("sha3_224", 28, 144),
    algorithm::<sha3::Sha3_256>("sha3_256", 32, 136),
    algorithm::<sha3::Sha3_384>("sha3_384", 48, 104),
    algorithm::<sha3::Sha3_512>("sha3_512", 64, 72),
    algorithm::<sha3::Shake128>("shake_128", 0, 168),
    algorithm::<sha3::Shake256>("shake_256", 0, 136),
    BLAKE2B,
    BLAKE2S,
];

impl Algorithm {
    /// Like OpenSSL, it also takes spellings such as `SHA-256`.
    pub fn named(name: &str) -> Option<Algorithm> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().take(16).filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        ALGORITHMS.iter().copied().find(|algorithm| letters(algorithm.name).eq(letters(name)))
    }
}
