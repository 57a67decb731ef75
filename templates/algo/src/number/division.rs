//! Division of natural numbers held as [limbs](super::limbs). B stands for their base.

use super::limbs::{compare, difference, product, sum, trimmed, BASE, WIDE_BASE};

/// Up to this many limbs in the divisor or the quotient, long division is quicker than Newton's.
const LONG_DIVISION: usize = 40;

/// The quotient and the remainder.
pub fn divide(dividend: &[u32], divisor: &[u32]) -> (Vec<u32>, Vec<u32>) {
    assert!(!divisor.is_empty(), "division by zero");
    let places = (dividend.len() + 1).saturating_sub(divisor.len());
    if let [limb] = *divisor {
        return short_division(dividend, limb.into());
    } else if places.min(divisor.len()) <= LONG_DIVISION {
        return long_division(dividend, divisor);
    }
    // Every step rounds down, so this is never too large, and at most two too small.
    let scaled = product(&dividend[divisor.len() - 2..], &reciprocal(divisor, places));
    let mut quotient = without_lowest(&scaled, places + 2).to_vec();
    let mut rest = difference(dividend, &product(&quotient, divisor));
    while compare(&rest, divisor).is_ge() {
        (quotient, rest) = (sum(&quotient, &[1]), difference(&rest, divisor));
    }
    (quotient, rest)
}

/// `B^(divisor.len() + places) / divisor`, too small by less than three. Each step of Newton's
/// method doubles the places.
fn reciprocal(divisor: &[u32], places: usize) -> Vec<u32> {
    let dropped = divisor.len().saturating_sub(places + 3);
    let (top, len) = (sum(&divisor[dropped..], &[u32::from(dropped > 0)]), divisor.len() - dropped);
    if places <= LONG_DIVISION {
        return long_division(&shifted(&[1], len + places), &top).0;
    }
    let half = places / 2 + 2;
    let rough = reciprocal(divisor, half);
    let shortfall = difference(&shifted(&[1], len + half), &product(&top, &rough));
    // The shortfall's lowest limbs add less than one.
    let ignored = (len + half).saturating_sub(places + 1);
    let correction = product(&rough, without_lowest(&shortfall, ignored));
    let correction = without_lowest(&correction, len + 2 * half - places - ignored);
    sum(&shifted(&rough, places - half), correction)
}

fn shifted(limbs: &[u32], places: usize) -> Vec<u32> {
    [&vec![0; places], limbs].concat()
}

fn without_lowest(limbs: &[u32], count: usize) -> &[u32] {
    limbs.get(count..).unwrap_or(&[])
}

fn short_division(dividend: &[u32], divisor: u64) -> (Vec<u32>, Vec<u32>) {
    let (mut quotient, mut rest) = (dividend.to_vec(), 0);
    for limb in quotient.iter_mut().rev() {
        rest = rest * WIDE_BASE + u64::from(*limb);
        (*limb, rest) = ((rest / divisor) as u32, rest % divisor);
    }
    (trimmed(quotient), trimmed(vec![rest as u32]))
}

fn long_division(dividend: &[u32], divisor: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let len = divisor.len();
    // Two leading limbs of the divisor, rounded up, give a digit that is at most two too small.
    let dropped = len - 2;
    let leading = |limbs: &[u32]| {
        let top = limbs[dropped..].iter().rev();
        top.fold(0, |value, &limb| value * BASE as u128 + limb as u128)
    };
    let bound = leading(divisor) + u128::from(dropped > 0);
    let mut rest = [dividend, &[0]].concat();
    let mut quotient = vec![0; rest.len().saturating_sub(len)];
    for (place, digit) in quotient.iter_mut().enumerate().rev() {
        let window = &mut rest[place..=place + len];
        *digit = (leading(window) / bound) as u32;
        subtract_multiple(window, divisor, *digit);
        while window[len] > 0 || compare(&window[..len], divisor).is_ge() {
            subtract_multiple(window, divisor, 1);
            *digit += 1;
        }
    }
    (trimmed(quotient), trimmed(rest))
}

/// `target -= factor * source`, where `target` is one limb longer and the result is not negative.
fn subtract_multiple(target: &mut [u32], source: &[u32], factor: u32) {
    let mut borrow = 0;
    for (limb, &part) in target.iter_mut().zip(source) {
        let owed = borrow + u64::from(factor) * u64::from(part);
        borrow = (owed + WIDE_BASE - 1 - u64::from(*limb)) / WIDE_BASE;
        *limb = (u64::from(*limb) + borrow * WIDE_BASE - owed) as u32;
    }
    target[source.len()] -= borrow as u32;
}
