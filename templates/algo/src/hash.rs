//! A hash map and set that are quicker than std's, with a secret key against crafted collisions.
//!
//! ```
//! use algo::hash::FastMap;
//!
//! let mut counts: FastMap<i64, u32> = FastMap::default();
//! *counts.entry(107_897).or_default() += 1;
//! assert_eq!(counts[&107_897], 1);
//! ```

use std::collections::{hash_map::RandomState, HashMap, HashSet};
use std::hash::{BuildHasher, Hasher};

/// std's `HashMap` with [`Keyed`] hashing; make one with `default()` or `collect()`. Operations are
/// expected O(1), and the order of iteration differs from run to run.
pub type FastMap<K, V> = HashMap<K, V, Keyed>;

/// The set that goes with [`FastMap`].
pub type FastSet<T> = HashSet<T, Keyed>;

/// A hasher with a random key, so that no input written in advance collides by design. It does not
/// stand up to an opponent who can watch the running program.
#[derive(Clone)]
pub struct Keyed {
    state: u64,
    key: u64,
}

impl Default for Keyed {
    fn default() -> Self {
        let [state, key] = [0, 1].map(|n| RandomState::new().hash_one(n));
        Self { state, key }
    }
}

impl BuildHasher for Keyed {
    type Hasher = Self;
    fn build_hasher(&self) -> Self {
        self.clone()
    }
}

/// Both halves of the product, so that high bits reach low ones.
#[inline]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = a as u128 * b as u128;
    product as u64 ^ (product >> 64) as u64
}

impl Hasher for Keyed {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            // The length tells padding from real zeros.
            let key = self.key ^ chunk.len() as u64;
            self.state = folded_product(self.state ^ u64::from_le_bytes(word), key);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        folded_product(self.state, 0x9e37_79b9_7f4a_7c15)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use std::collections::BTreeMap;

    #[test]
    fn counts_like_a_tree_map() {
        let mut random = Random::new(1);
        let (mut fast, mut tree) = (FastMap::default(), BTreeMap::new());
        for _ in 0..3000 {
            let len = random.range(0..11);
            let key = (random.string(len, "a\0"), random.range(0..3));
            *fast.entry(key.clone()).or_insert(0) += 1;
            *tree.entry(key).or_insert(0) += 1;
        }
        assert_eq!(BTreeMap::from_iter(fast), tree);
    }

    #[test]
    fn patterned_keys_spread_over_the_buckets() {
        let mut random = Random::new(2);
        for stride in [1u64, 107_897, 1 << 20, 1 << 32, 1 << 52] {
            let (state, key) = (random.next_u64(), random.next_u64());
            let bucket = |step| Keyed { state, key }.hash_one(step * stride) % 4096;
            // A perfectly random hash fills about 2589.
            assert!((0..4096).map(bucket).collect::<HashSet<_>>().len() > 2400, "{stride}");
        }
    }

    #[test]
    fn each_map_has_its_own_key() {
        assert_ne!(Keyed::default().hash_one(1), Keyed::default().hash_one(1));
    }
}
