//! Natural numbers as limbs: base 10⁹, lowest limb first, no zero limb on top. The base makes
//! reading and printing linear.

use crate::ntt::Convolver;
use std::cmp::Ordering;

pub const DIGITS: usize = 9;
pub const BASE: u32 = 1_000_000_000;
pub const WIDE_BASE: u64 = BASE as u64;

/// Up to this many limbs in the shorter factor, long multiplication is quicker than a transform.
const LONG_MULTIPLICATION: usize = 200;

pub fn trimmed(mut limbs: Vec<u32>) -> Vec<u32> {
    while limbs.last() == Some(&0) {
        limbs.pop();
    }
    limbs
}

pub fn compare(a: &[u32], b: &[u32]) -> Ordering {
    let by_limbs = || a.iter().rev().cmp(b.iter().rev());
    a.len().cmp(&b.len()).then_with(by_limbs)
}

pub fn sum(a: &[u32], b: &[u32]) -> Vec<u32> {
    let limb = |limbs: &[u32], place| limbs.get(place).copied().unwrap_or(0);
    let mut carry = 0;
    let add = |place| {
        let total = limb(a, place) + limb(b, place) + carry;
        carry = u32::from(total >= BASE);
        total - carry * BASE
    };
    trimmed((0..a.len().max(b.len()) + 1).map(add).collect())
}

pub fn difference(larger: &[u32], smaller: &[u32]) -> Vec<u32> {
    let mut borrow = 0;
    let subtract = |(place, &limb): (usize, &u32)| {
        let owed = smaller.get(place).unwrap_or(&0) + borrow;
        borrow = u32::from(limb < owed);
        limb + borrow * BASE - owed
    };
    trimmed(larger.iter().enumerate().map(subtract).collect())
}

pub fn product(a: &[u32], b: &[u32]) -> Vec<u32> {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    if short.len() > LONG_MULTIPLICATION {
        return transformed_product(long, short);
    }
    let mut sums = vec![0; long.len() + short.len()];
    // Sixteen products fit in 64 bits, so carrying can wait that long.
    for (group, factors) in short.chunks(16).enumerate() {
        let window = &mut sums[16 * group..][..long.len() + factors.len()];
        for (place, &factor) in factors.iter().enumerate() {
            for (sum, &limb) in window[place..].iter_mut().zip(long) {
                *sum += u64::from(factor) * u64::from(limb);
            }
        }
        let mut carry = 0;
        for sum in window {
            (carry, *sum) = ((*sum + carry) / WIDE_BASE, (*sum + carry) % WIDE_BASE);
        }
    }
    trimmed(sums.iter().map(|&sum| sum as u32).collect())
}

fn transformed_product(a: &[u32], b: &[u32]) -> Vec<u32> {
    let len = (a.len() + b.len()).next_power_of_two();
    let (convolver, mut carry) = (Convolver::exact(len), 0);
    let limb = |sum| {
        // In two steps of 64 bits, since a division of 128 is slow.
        let total = sum as u128 + u128::from(carry);
        let high = (total >> 32) as u64;
        let low = (high % WIDE_BASE) << 32 | u64::from(total as u32);
        carry = ((high / WIDE_BASE) << 32) + low / WIDE_BASE;
        (low % WIDE_BASE) as u32
    };
    trimmed(convolver.product(convolver.spectrum(a, len), &convolver.spectrum(b, len), limb))
}
