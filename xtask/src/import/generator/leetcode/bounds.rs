//! Turns inequalities into a range for each number, such that no draw leaves a later one without a
//! value.
//!
//! This is Fourier–Motzkin elimination, from the number that is drawn last. `1 <= k <= n - 1` gives
//! `k` its range, and leaves `1 <= n - 1` for `n` to meet.

use std::collections::BTreeMap;

use super::inputs::{Inputs, Place};
use super::polynomial::{Intervals, Polynomial};

/// Elimination can multiply inequalities without end. Real statements leave a few dozen.
const MOST_INEQUALITIES: usize = 300;

/// A number's range. Its polynomials hold only numbers that are drawn before it.
#[derive(Debug, Clone, Default)]
pub struct Bounds {
    /// Each is `None` where the polynomials imply it.
    pub low: Option<i128>,
    pub high: Option<i128>,
    pub lows: Vec<Polynomial>,
    pub highs: Vec<Quotient>,
}

/// Rounded down. Where the divisor is not 1, neither part is negative.
#[derive(Debug, Clone, PartialEq)]
pub struct Quotient {
    pub dividend: Polynomial,
    pub divisor: Polynomial,
}

/// What the numbers must meet.
#[derive(Default)]
pub struct Demands {
    /// Each is at least 0.
    pub inequalities: Vec<Polynomial>,
    /// A number, and how many values its range must hold.
    pub room: Vec<(Place, Polynomial)>,
}

/// The bounds of the numbers, which are drawn in this `order`, and the values that they can take.
pub fn solve(
    order: &[Place],
    demands: &Demands,
    inputs: &Inputs,
) -> Option<(BTreeMap<Place, Bounds>, Intervals)> {
    let mut intervals =
        Intervals::from_iter(order.iter().map(|it| (it.clone(), inputs.limits(it))));
    let (mut open, mut all) = (demands.inequalities.clone(), BTreeMap::new());
    for place in order.iter().rev() {
        open = without_constant_bounds(open, &mut intervals)?;
        let (own, others) = open.into_iter().partition(|it| it.has(place));
        open = others;
        let bounds = bounds_of(place, own, &mut intervals, inputs)?;
        let (low, high) = intervals[place];
        let constant = Quotient { dividend: high.into(), divisor: 1.into() };
        let room = demands.room.iter().filter(|(it, _)| it == place).map(|(_, room)| room.clone());
        for room in room.chain([1.into()]) {
            for low in bounds.lows.iter().chain([&low.into()]) {
                let last = low.clone() + room.clone() - 1;
                let highs = bounds.highs.iter().chain([&constant]);
                open.extend(
                    highs.map(|high| high.dividend.clone() - high.divisor.clone() * last.clone()),
                );
            }
        }
        let divided = bounds.highs.iter().filter(|high| high.divisor != 1.into());
        open.extend(divided.map(|high| high.dividend.clone()));
        if open.len() > MOST_INEQUALITIES {
            return None;
        }
        all.insert(place.clone(), bounds);
    }
    without_constant_bounds(open, &mut intervals)?;
    for place in order {
        settle(place, all.get_mut(place)?, &mut intervals)?;
    }
    Some((all, intervals))
}

/// Moves each inequality that is a constant bound into `intervals`. `None` if one cannot hold.
fn without_constant_bounds(
    inequalities: Vec<Polynomial>,
    intervals: &mut Intervals,
) -> Option<Vec<Polynomial>> {
    let mut others = Vec::new();
    for inequality in inequalities {
        let places = Vec::from_iter(inequality.places());
        match (&places[..], places.first().and_then(|place| inequality.linear_in(place))) {
            ([], _) => inequality.constant().filter(|value| *value >= 0).map(drop)?,
            ([place], Some((factor, rest))) => {
                let (factor, rest) = (factor.constant()?, rest.constant()?);
                let (low, high) = intervals.get_mut(place)?;
                match factor > 0 {
                    true => *low = (*low).max(-rest.div_euclid(factor)),
                    false => *high = (*high).min(rest.div_euclid(-factor)),
                }
                (low <= high).then_some(())?;
            }
            _ if others.contains(&inequality) => {}
            _ => others.push(inequality),
        }
    }
    Some(others)
}

/// Solves each inequality for `place`, which is drawn after the other numbers in it.
fn bounds_of(
    place: &Place,
    inequalities: Vec<Polynomial>,
    intervals: &mut Intervals,
    inputs: &Inputs,
) -> Option<Bounds> {
    let mut bounds = Bounds::default();
    for inequality in inequalities {
        if inequality.is_never_negative(intervals) {
            continue;
        }
        if inequality.places().len() == 1 {
            narrow(place, &inequality, intervals)?;
            continue;
        }
        inequality.places().iter().all(|other| inputs.sees(place, other)).then_some(())?;
        let (factor, rest) = inequality.linear_in(place)?;
        if factor == 1.into() {
            bounds.lows.push(rest * -1);
        } else if let Some(least @ 0..) = (rest.clone() * -1).constant() {
            // `2 <= m * n` is held by `2 <= n`, which is more than it asks.
            (factor - 1).is_never_negative(intervals).then_some(())?;
            let (low, high) = intervals.get_mut(place)?;
            *low = Some(least.max(*low)).filter(|low| low <= high)?;
        } else {
            let divisor = factor * -1;
            (divisor.clone() - 1).is_never_negative(intervals).then_some(())?;
            bounds.highs.push(Quotient { dividend: rest, divisor });
        }
    }
    Some(bounds)
}

/// Cuts an end off the interval, for an inequality such as `n * n <= 10^5` or `1 <= n * (n - 1)`.
fn narrow(place: &Place, inequality: &Polynomial, intervals: &mut Intervals) -> Option<()> {
    let (low, high) = intervals[place];
    let holds = |part| inequality.is_never_negative(&Intervals::from([(place.clone(), part)]));
    let raised = (low..=high).take(8).map(|low| (low, high)).find(|&part| holds(part));
    let lowered = || {
        let (mut good, mut bad) = (low, high + 1);
        while bad - good > 1 {
            let middle = (good + bad).div_euclid(2);
            *(if holds((low, middle)) { &mut good } else { &mut bad }) = middle;
        }
        Some((low, good)).filter(|&part| good > low && holds(part))
    };
    intervals.insert(place.clone(), raised.or_else(lowered)?);
    Some(())
}

/// Drops the bounds that others imply, now that the earlier numbers are settled.
fn settle(place: &Place, bounds: &mut Bounds, intervals: &mut Intervals) -> Option<()> {
    let (mut low, mut high) = intervals[place];
    let holds = |it: Polynomial| it.is_never_negative(intervals);
    let above = |bound: &Quotient| bound.dividend.clone() - bound.divisor.clone() * high;
    bounds.lows.retain(|bound| !holds(Polynomial::from(low) - bound.clone()));
    bounds.highs.retain(|bound| !holds(above(bound)));
    let is_looser = |one: &Quotient, other: &Quotient| {
        one.divisor == other.divisor && holds(one.dividend.clone() - other.dividend.clone())
    };
    for bound in std::mem::take(&mut bounds.highs) {
        if !bounds.highs.iter().any(|kept| is_looser(&bound, kept)) {
            bounds.highs.retain(|kept| !is_looser(kept, &bound));
            bounds.highs.push(bound);
        }
    }
    bounds.low = Some(low).filter(|_| !bounds.lows.iter().any(|it| holds(it.clone() - low)));
    bounds.high = Some(high).filter(|_| !bounds.highs.iter().any(|it| holds(above(it) * -1)));
    for bound in &bounds.lows {
        low = low.max(bound.fits_i64(intervals).then(|| bound.interval(intervals).0)?);
    }
    for Quotient { dividend, divisor } in &bounds.highs {
        (dividend.fits_i64(intervals) && divisor.fits_i64(intervals)).then_some(())?;
        high = high.min(dividend.interval(intervals).1 / divisor.interval(intervals).0.max(1));
    }
    intervals.insert(place.clone(), (low, high));
    Some(())
}
