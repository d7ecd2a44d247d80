//! The Mersenne Twister MT19937 of Matsumoto and Nishimura, with its state open to `random.getstate` and `setstate`.

pub const WORDS: usize = 624;
const PARTNER: usize = 397;

#[derive(Clone, Debug)]
pub struct Twister {
    pub words: [u32; WORDS],
    /// How many of the words have been given out.
    pub used: usize,
}

fn scrambled(word: u32, factor: u32) -> u32 {
    (word ^ (word >> 30)).wrapping_mul(factor)
}

impl Twister {
    /// Costs nothing to make, and is a valid state until a seed replaces it.
    pub const UNSEEDED: Self = Self { words: [1 << 31; WORDS], used: WORDS };

    /// Seeds from the 32-bit digits of a number, lowest first.
    pub fn new(key: &[u32]) -> Self {
        let key = if key.is_empty() { &[0] } else { key };
        let mut words = [19_650_218; WORDS];
        for index in 1..WORDS {
            words[index] = scrambled(words[index - 1], 1_812_433_253).wrapping_add(index as u32);
        }
        let keyed = key.len().max(WORDS);
        for round in 0..keyed + WORDS - 1 {
            let index = 1 + round % (WORDS - 1);
            let (factor, addend) = if round < keyed {
                (1_664_525, key[round % key.len()].wrapping_add((round % key.len()) as u32))
            } else {
                (1_566_083_941, (index as u32).wrapping_neg())
            };
            words[index] = (words[index] ^ scrambled(words[index - 1], factor)).wrapping_add(addend);
            if index == WORDS - 1 {
                words[0] = words[index];
            }
        }
        words[0] = 1 << 31;
        Self { words, used: WORDS }
    }

    fn twist(&mut self) {
        for index in 0..WORDS {
            let joined = self.words[index] & (1 << 31) | self.words[(index + 1) % WORDS] & !(1 << 31);
            self.words[index] = self.words[(index + PARTNER) % WORDS] ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
        }
        self.used = 0;
    }

    /// From 1 to 32 random bits.
    #[inline]
    pub fn bits(&mut self, count: u32) -> u32 {
        if self.used >= WORDS {
            self.twist();
        }
        let mut word = self.words[self.used];
        self.used += 1;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        (word ^ (word >> 18)) >> (32 - count)
    }

    /// The 32-bit digits, lowest first, of a number of `count` random bits.
    pub fn digits(&mut self, count: u64) -> impl Iterator<Item = u32> {
        (0..count.div_ceil(32)).map(move |index| self.bits((count - 32 * index).min(32) as u32))
    }

    /// A multiple of 2⁻⁵³ from 0 up to 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (u64::from(self.bits(27)) << 26 | u64::from(self.bits(26))) as f64 / (1u64 << 53) as f64
    }
}
