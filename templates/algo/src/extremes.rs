//! Keeping the least or the greatest value so far. Each is one comparison.
//!
//! ```
//! use algo::{chmin, extremes::Extremes};
//!
//! let mut best = 9;
//! assert!(best.chmin(4) && !best.chmin(7));
//!
//! let mut cost = vec![0, 9];
//! chmin!(cost[1], cost[0] + 2); // as a method, this would borrow `cost` twice
//! assert_eq!((best, cost[1]), (4, 2));
//! ```

/// `chmin` and `chmax` for every type with an order, floats included.
pub trait Extremes: PartialOrd + Sized {
    /// Takes `value` if it is less, and says whether it was.
    fn chmin(&mut self, value: Self) -> bool {
        let is_less = value < *self;
        if is_less {
            *self = value;
        }
        is_less
    }

    /// Takes `value` if it is greater, and says whether it was.
    fn chmax(&mut self, value: Self) -> bool {
        let is_greater = value > *self;
        if is_greater {
            *self = value;
        }
        is_greater
    }
}

impl<T: PartialOrd> Extremes for T {}

/// [`Extremes::chmin`], for a value that is read from the same vector as the place.
#[macro_export]
macro_rules! chmin {
    ($place:expr, $value:expr) => {{
        let value = $value;
        $crate::extremes::Extremes::chmin(&mut $place, value)
    }};
}

/// [`Extremes::chmax`], for a value that is read from the same vector as the place.
#[macro_export]
macro_rules! chmax {
    ($place:expr, $value:expr) => {{
        let value = $value;
        $crate::extremes::Extremes::chmax(&mut $place, value)
    }};
}

#[cfg(test)]
mod tests {
    use super::Extremes;

    #[test]
    fn running_extremes_match_a_scan() {
        let values = crate::random::Random::new(1).vec(200, -50..50);
        let (mut least, mut greatest) = (values[0], values.clone());
        for (place, &value) in values.iter().enumerate().skip(1) {
            assert_eq!(least.chmin(value), values[..place].iter().all(|&other| value < other));
            chmax!(greatest[place], greatest[place - 1]);
            assert_eq!(Some(&least), values[..=place].iter().min());
            assert_eq!(Some(&greatest[place]), values[..=place].iter().max());
        }
        assert!(!1.0.chmin(f64::NAN));
    }
}
