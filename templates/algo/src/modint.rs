//! Lets ac-library-rs's modular integers be read, and be the coefficients of a series. It is all
//! that the `ac-library-rs` feature adds, and a bundle holds it only if it uses those types.

use crate::io::{Io, Readable};
use crate::series::Residue;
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
