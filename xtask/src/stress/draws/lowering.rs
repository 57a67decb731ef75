//! Moves the values of a tape towards 0, and leaves its lengths to `deletion` where it can.

use std::sync::Arc;

use super::deletion::chunks;
use super::structure::{Count, grouped, length_draws};
use super::tape::{Candidate, Tape};

/// A draw, and one of its values.
type Spot = (usize, usize);

/// Sets each of so many `parts` of an origin's values to the simplest.
pub fn flattenings(tape: &Tape, parts: usize) -> Vec<Candidate<'_>> {
    let mut found: Vec<Candidate> = Vec::new();
    for spots in by_origin(tape).into_iter().filter(|spots| spots.len() > 1).map(Arc::new) {
        for chunk in chunks(spots.len(), parts) {
            let spots = spots.clone();
            found.push(Box::new(move || changed(tape, &spots[chunk.clone()], |_| 0)));
        }
    }
    found
}

/// Lowers many values at once, in ways that keep their order, and which of them are equal.
pub fn compressions(tape: &Tape) -> Vec<Candidate<'_>> {
    let mut found: Vec<Candidate> = Vec::new();
    for spots in related(tape).into_iter().map(Arc::new) {
        let values = Arc::new(different_values(tape, &spots));
        let simplest = tape.draws[spots[0].0].simplest();
        let nearest = values.iter().copied().min_by_key(|value| (value - simplest).abs());
        let nearest = nearest.unwrap_or(simplest);
        let mut add = |change: Box<dyn Fn(i128) -> i128 + Sync>| {
            let spots = spots.clone();
            found.push(Box::new(move || changed(tape, &spots, &change)));
        };
        let rank = move |value: i128| values.partition_point(|&other| other < value) as i128;
        let (from_first, from_zero) = (rank.clone(), rank);
        add(Box::new(move |value| simplest + from_first(value)));
        // Signs stay as they are.
        add(Box::new(move |value| match value.signum() {
            1 => from_zero(value) - from_zero(1) + 1,
            _ => from_zero(value) - from_zero(0),
        }));
        add(Box::new(move |value| value - nearest + simplest));
        for divisor in [1000, 10, 2] {
            add(Box::new(move |value| simplest + (value - simplest) / divisor));
        }
    }
    for at in (0..tape.draws.len()).filter(|&at| tape.draws[at].is_permutation()).take(8) {
        found.push(Box::new(move || {
            let mut sorted = tape.clone();
            sorted.draws[at].values.sort_unstable();
            Some(sorted)
        }));
    }
    found
}

/// Lowers all that have one value together, and then each value alone.
pub fn each_value(tape: &Tape) -> Vec<Candidate<'_>> {
    let mut sets: Vec<Vec<Spot>> = Vec::new();
    for spots in related(tape) {
        for equal in grouped(0..spots.len(), |index| value_at(tape, spots[index])) {
            let set = Vec::from_iter(equal.into_iter().map(|index| spots[index]));
            if set.len() > 1 && !sets.contains(&set) {
                sets.push(set);
            }
        }
    }
    sets.extend(spots_in(tape, 0..tape.draws.len()).into_iter().map(|spot| vec![spot]));
    sets.into_iter().flat_map(|set| steps_down(tape, set)).collect()
}

/// Moves all of a value to its neighbour, for a failure that depends on their sum.
pub fn transfers(tape: &Tape) -> Vec<Candidate<'_>> {
    let mut found: Vec<Candidate> = Vec::new();
    for spots in by_origin(tape) {
        for (from, to) in spots.windows(2).flat_map(|it| [(it[0], it[1]), (it[1], it[0])]) {
            let amount = value_at(tape, from) - tape.draws[from.0].simplest();
            found.push(Box::new(move || {
                changed(&changed(tape, &[from], |_| 0)?, &[to], |value| value + amount)
            }));
        }
    }
    found
}

/// Lowers only the numbers that may be counts, which cuts the end off what they count.
pub fn each_count<'t>(tape: &'t Tape, counts: &[Count]) -> Vec<Candidate<'t>> {
    let is_length = length_draws(tape);
    let mut places = Vec::from_iter(counts.iter().filter_map(|count| count.at));
    places.dedup();
    let is_only_one = |at: usize| {
        tape.draws.iter().filter(|other| other.origin == tape.draws[at].origin).count() == 1
    };
    places.retain(|&at| is_length[at] || is_only_one(at));
    let sizes = targets(tape.size.into(), 1).into_iter().map(|size| -> Candidate {
        Box::new(move || Some(Tape { size: size as u64, ..tape.clone() }))
    });
    places.into_iter().flat_map(|at| steps_down(tape, vec![(at, 0)])).chain(sizes).collect()
}

fn steps_down(tape: &Tape, spots: Vec<Spot>) -> Vec<Candidate<'_>> {
    let draw = &tape.draws[spots[0].0];
    let mut targets = targets(value_at(tape, spots[0]), draw.simplest());
    targets.retain(|target| (draw.low..=draw.high).contains(target));
    let spots = Arc::new(spots);
    let to = |target| -> Candidate {
        let spots = spots.clone();
        Box::new(move || changed(tape, &spots, |_| target))
    };
    targets.into_iter().map(to).collect()
}

/// Simpler values, the simplest first. The last ones come ever nearer, so that going on from the
/// first that works is a binary search: for 100, 0 to 3, 9, 50, 75, 88, 94, 97 and 99.
fn targets(value: i128, simplest: i128) -> Vec<i128> {
    let (distance, sign) = ((value - simplest).abs(), (value - simplest).signum());
    let mut steps = vec![0, 1, 2, 3];
    steps.extend([9, 99, 999, 999_999].map(|nines| nines - simplest.abs()));
    steps.retain(|&step| 0 <= step && step < distance.div_euclid(2).max(distance.min(4)));
    steps.extend((1..=distance.max(1).ilog2()).map(|halvings| distance - (distance >> halvings)));
    steps.sort_unstable();
    steps.dedup();
    let without_sign = [1, -value].into_iter().filter(|_| sign < 0 && simplest == 0);
    without_sign.chain(steps.into_iter().map(|step| simplest + sign * step)).collect()
}

/// Values that are likely to be compared: all but the lengths, those of one range, and those of
/// one origin.
fn related(tape: &Tape) -> Vec<Vec<Spot>> {
    const RANGES: usize = 8;
    let (draws, is_length) = (&tape.draws, length_draws(tape));
    let is_value = |&at: &usize| !is_length[at] && !draws[at].is_permutation();
    let values = || (0..draws.len()).filter(is_value);
    let mut groups = vec![Vec::from_iter(values())];
    groups.extend(grouped(values(), |at| (draws[at].low, draws[at].high)).into_iter().take(RANGES));
    groups.extend(grouped(values(), |at| draws[at].origin));
    let mut related = Vec::new();
    for spots in groups.into_iter().map(|group| spots_in(tape, group)) {
        if spots.len() > 1 && !related.contains(&spots) {
            related.push(spots);
        }
    }
    related
}

fn by_origin(tape: &Tape) -> Vec<Vec<Spot>> {
    let groups = grouped(0..tape.draws.len(), |at| tape.draws[at].origin);
    groups.into_iter().map(|group| spots_in(tape, group)).collect()
}

fn spots_in(tape: &Tape, draws: impl IntoIterator<Item = usize>) -> Vec<Spot> {
    let numbers = draws.into_iter().filter(|&at| !tape.draws[at].is_edges());
    numbers.flat_map(|at| (0..tape.draws[at].values.len()).map(move |index| (at, index))).collect()
}

fn value_at(tape: &Tape, (at, index): Spot) -> i128 {
    tape.draws[at].values[index]
}

fn different_values(tape: &Tape, spots: &[Spot]) -> Vec<i128> {
    let mut values = Vec::from_iter(spots.iter().map(|&spot| value_at(tape, spot)));
    values.sort_unstable();
    values.dedup();
    values
}

/// Each new value is kept within its range. `None` if nothing changes.
fn changed(tape: &Tape, spots: &[Spot], change: impl Fn(i128) -> i128) -> Option<Tape> {
    let mut new = tape.clone();
    for &(at, index) in spots {
        let draw = &mut new.draws[at];
        draw.values[index] = change(draw.values[index]).clamp(draw.low, draw.high);
    }
    (new != *tape).then_some(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_start_at_the_simplest_and_end_beside_the_value() {
        assert_eq!(targets(100, 0), [0, 1, 2, 3, 9, 50, 75, 88, 94, 97, 99]);
        assert_eq!(targets(3, 1), [1, 2]);
        assert_eq!(targets(-5, 0), [1, 5, 0, -1, -2, -3, -4]);
        assert_eq!(targets(7, 7), []);
    }
}
