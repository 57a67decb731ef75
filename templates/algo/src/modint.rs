//! What the `ac-library-rs` feature adds: that crate's modular integers can be read, be the
//! coefficients of a series, and be multiplied quickly in matrices. A bundle holds this only if it
//! uses those types.

use crate::io::{Io, Readable};
use crate::number::{Number, Power};
use crate::{matrix::Matrix, series::Residue};
use ac_library::modint::{DynamicModInt, Id, ModIntBase, Modulus, StaticModInt};

// Through `i64`, since their own `FromStr` panics on a bad word without saying where.
impl<M: Modulus> Readable for StaticModInt<M> {
    fn read(io: &mut Io) -> Self {
        Self::new(io.parse::<i64>())
    }
}

impl<I: Id> Readable for DynamicModInt<I> {
    fn read(io: &mut Io) -> Self {
        Self::new(io.parse::<i64>())
    }
}

impl<M: Modulus> Power for StaticModInt<M> {}
impl<I: Id> Power for DynamicModInt<I> {}

impl<M: Modulus> Residue for StaticModInt<M> {
    fn residue(self, modulus: u32) -> u32 {
        checked(self, modulus)
    }
}

impl<I: Id> Residue for DynamicModInt<I> {
    fn residue(self, modulus: u32) -> u32 {
        checked(self, modulus)
    }
}

#[track_caller]
fn checked<T: ModIntBase>(value: T, modulus: u32) -> u32 {
    assert_eq!(T::modulus(), modulus, "the moduli differ");
    value.val()
}

/// These reduce only when a sum might overflow, which is several times as quick as `*` and `pow`.
impl<T: ModIntBase + Number> Matrix<T> {
    /// The product. O(n³).
    #[track_caller]
    pub fn mod_product(&self, other: &Self) -> Self {
        assert_eq!(self.width, other.rows().len(), "the shapes do not fit");
        let modulus = u64::from(T::modulus());
        let batch = (u64::MAX / (modulus * modulus) - 1).min(64) as usize;
        let values = |row: &Vec<T>| Vec::from_iter(row.iter().map(|value| value.val()));
        let sources = Vec::from_iter(other.rows().iter().map(values));
        let mut product = Self::zeros(self.rows().len(), other.width);
        for (place, row) in self.rows().iter().enumerate() {
            let mut sums = vec![0; other.width];
            for (factors, sources) in row.chunks(batch).zip(sources.chunks(batch)) {
                for (factor, source) in factors.iter().zip(sources) {
                    for (sum, &entry) in sums.iter_mut().zip(source) {
                        *sum += u64::from(factor.val()) * u64::from(entry);
                    }
                }
                sums.iter_mut().for_each(|sum| *sum %= modulus);
            }
            product[place]
                .iter_mut()
                .zip(sums)
                .for_each(|(entry, sum)| *entry = T::raw(sum as u32));
        }
        product
    }

    /// A square matrix to the power `exponent`. O(n³ log exponent).
    #[track_caller]
    pub fn mod_pow(&self, exponent: u64) -> Self {
        self.power_by(exponent, Self::mod_product)
    }
}

#[cfg(test)]
mod tests {
    use crate::{matrix::Matrix, random::Random};
    use ac_library::ModInt;

    #[test]
    fn reducing_late_matches_reducing_at_once() {
        let mut random = Random::new(1);
        for modulus in [1, 6, 998_244_353, i32::MAX as u32] {
            ModInt::set_modulus(modulus);
            // Values near the modulus make the largest sums.
            let mut draw = |height, width| {
                let mut row = || random.vec(width, -3..0).into_iter().map(ModInt::new);
                Matrix::new((0..height).map(|_| row()))
            };
            let (a, b, square) = (draw(3, 70), draw(70, 2), draw(5, 5));
            assert_eq!(a.mod_product(&b), a * b);
            assert_eq!(square.mod_pow(1000), square.pow(1000));
        }
    }
}
