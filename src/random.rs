//! Seeded randomness that is the same in every release. ChaCha8 gives the bits, and the steps from bits to choices are
//! written here, because a library's may change between its versions.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of a seed's independent streams, so that parallel tasks need not share a generator.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A number below `bound`, without bias, by Lemire's method. The high half of `random * bound` is the number. A low
    /// half below `2^32 % bound` would favour some numbers, and is drawn again.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// True with the probability `share`.
    pub fn chance(&mut self, share: f64) -> bool {
        f64::from(self.0.next_u32()) < share * (1_u64 << u32::BITS) as f64
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Moves a random choice of `count` items, in random order, to the front, and returns them.
    pub fn draw<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a mut [T] {
        for index in 0..count {
            items.swap(index, index + self.below(items.len() - index));
        }
        &mut items[..count]
    }

    /// A shuffle that takes several choices from each 64 random bits. Their bounds multiply to less
    /// than 2^32, so no choice is favoured by more than one part in four billion.
    #[inline]
    pub fn shuffle_batched<T>(&mut self, items: &mut [T]) {
        let choices_per_draw = (32 / (items.len().max(1).ilog2() + 1)).max(1);
        let mut left = items.len();
        while left > 1 {
            let mut bits = self.0.next_u64();
            for _ in 0..choices_per_draw.min(left as u32 - 1) {
                let product = u128::from(bits) * left as u128;
                bits = product as u64;
                left -= 1;
                items.swap(left, (product >> 64) as usize);
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.draw(items, items.len());
    }
}
