//! Floats as keys.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// A float that can be sorted, hashed, and kept in a heap or a set: `sort_by_key(|&x| Ordered(x))`.
///
/// `0.0` equals `-0.0`. Ordering a NaN is a panic, since it is nearly always a bug.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ordered<T = f64>(pub T);

impl<T: PartialEq> Eq for Ordered<T> {}

impl<T: PartialOrd> PartialOrd for Ordered<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: PartialOrd> Ord for Ordered<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).expect("NaN has no order")
    }
}

impl<T: Copy + Into<f64>> Hash for Ordered<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero turns -0.0 into 0.0.
        state.write_u64((self.0.into() + 0.0).to_bits());
    }
}
