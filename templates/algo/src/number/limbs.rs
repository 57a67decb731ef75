//! Schoolbook arithmetic on natural numbers: base 10⁹, lowest limb first, no zero limb on top.

use std::cmp::Ordering;

pub const DIGITS: usize = 9;
pub const BASE: u64 = 10u64.pow(DIGITS as u32);

pub fn trimmed(mut limbs: Vec<u64>) -> Vec<u64> {
    while limbs.last() == Some(&0) {
        limbs.pop();
    }
    limbs
}

pub fn compare(a: &[u64], b: &[u64]) -> Ordering {
    let by_limbs = || a.iter().rev().cmp(b.iter().rev());
    a.len().cmp(&b.len()).then_with(by_limbs)
}

/// `target += factor * source`, where `target` has room for the result.
fn add_multiple(target: &mut [u64], source: &[u64], factor: u64) {
    let mut carry = 0;
    for (place, limb) in target.iter_mut().enumerate() {
        carry += *limb + factor * source.get(place).unwrap_or(&0);
        *limb = carry % BASE;
        carry /= BASE;
    }
}

/// `target -= factor * source`, where the result is not negative.
fn subtract_multiple(target: &mut [u64], source: &[u64], factor: u64) {
    let mut borrow = 0;
    for (place, limb) in target.iter_mut().enumerate() {
        let owed = borrow + factor * source.get(place).unwrap_or(&0);
        borrow = (owed + BASE - 1 - *limb) / BASE;
        *limb = *limb + borrow * BASE - owed;
    }
}

pub fn sum(a: &[u64], b: &[u64]) -> Vec<u64> {
    let mut sum = a.to_vec();
    sum.resize(a.len().max(b.len()) + 1, 0);
    add_multiple(&mut sum, b, 1);
    trimmed(sum)
}

pub fn difference(larger: &[u64], smaller: &[u64]) -> Vec<u64> {
    let mut difference = larger.to_vec();
    subtract_multiple(&mut difference, smaller, 1);
    trimmed(difference)
}

pub fn product(a: &[u64], b: &[u64]) -> Vec<u64> {
    let mut product = vec![0; a.len() + b.len()];
    for (place, &factor) in b.iter().enumerate() {
        add_multiple(&mut product[place..=place + a.len()], a, factor);
    }
    trimmed(product)
}

pub fn divide(dividend: &[u64], divisor: &[u64]) -> (Vec<u64>, Vec<u64>) {
    let len = divisor.len();
    assert!(len > 0, "division by zero");
    // Two leading limbs of the divisor, rounded up, give a digit that is at most two too small.
    let dropped = len.saturating_sub(2);
    let leading = |limbs: &[u64]| {
        let top = limbs[dropped..].iter().rev();
        top.fold(0, |value, &limb| value * BASE as u128 + limb as u128)
    };
    let bound = leading(divisor) + u128::from(dropped > 0);
    let mut rest = [dividend, &[0]].concat();
    let mut quotient = vec![0; rest.len().saturating_sub(len)];
    for (place, digit) in quotient.iter_mut().enumerate().rev() {
        let window = &mut rest[place..=place + len];
        *digit = (leading(window) / bound) as u64;
        subtract_multiple(window, divisor, *digit);
        while window[len] > 0 || compare(&window[..len], divisor).is_ge() {
            subtract_multiple(window, divisor, 1);
            *digit += 1;
        }
    }
    (trimmed(quotient), trimmed(rest))
}
