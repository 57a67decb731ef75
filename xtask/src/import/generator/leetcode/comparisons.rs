//! Reads the constraints that are formulas, and those that give names.

use std::collections::BTreeMap;

use super::fact::{Fact, Reading};
use super::formula::{Chain, Comparison, Formula, FormulaParser, Name, Suffix};
use super::inputs::{Inputs, Kind, Place, Step, folded};
use super::polynomial::Polynomial;

/// The most columns that a row is drawn by.
pub const WIDEST: usize = 8;

/// The most meanings that a formula may have, where its names have several.
const MOST_MEANINGS: usize = 32;

/// The list and the names in `edges[i] = [ui, vi]`.
fn item_names(line: &str, inputs: &Inputs) -> Option<Vec<(Place, Vec<String>)>> {
    let mut parser = FormulaParser::new(line);
    let Formula::Name(list) = parser.sum()? else { return None };
    parser.comparison().filter(|it| *it == Comparison::Equal)?;
    let items = parser.bracketed().filter(|items| items.len() <= WIDEST && parser.is_done())?;
    let names: Vec<String> =
        items.iter().map(|it| it.word().map(str::to_owned)).collect::<Option<_>>()?;
    let mut lists = places(&list, inputs);
    lists.retain(|list| inputs.kind(&list.then(Step::At(0))).is_some());
    (!lists.is_empty()).then(|| lists.into_iter().map(|list| (list, names.clone())).collect())
}

/// Learns the names that a line gives: those of columns, and the `n` of `n == nums.length`.
pub fn declare(line: &str, inputs: &mut Inputs) {
    for (list, names) in item_names(line, inputs).unwrap_or_default() {
        let columns = names.into_iter().enumerate();
        inputs.columns.extend(columns.map(|(at, name)| (name, list.then(Step::At(at)))));
    }
    let Some(chain) = FormulaParser::new(line).chain() else { return };
    for (sides, comparison) in chain.operands.windows(2).zip(&chain.comparisons) {
        let names = Vec::from_iter(sides.iter().flatten().flat_map(Formula::names));
        let has_length = names.iter().any(|name| name.suffixes.last() == Some(&Suffix::Length));
        for name in names.iter().filter(|_| has_length && *comparison == Comparison::Equal) {
            if name.suffixes.is_empty() && inputs.named(&name.word).is_empty() {
                inputs.add_symbol(&name.word);
            }
        }
    }
}

/// `None` if the line does not start with a formula.
pub fn read(line: &str, inputs: &mut Inputs) -> Option<Reading> {
    if let Some(lists) = item_names(line, inputs) {
        let widths =
            lists.iter().map(|(list, names)| Fact::equal(&list.length(), names.len() as i128));
        return Some(Reading::whole(widths.collect()));
    }
    let mut parser = FormulaParser::new(line);
    let Chain { operands, comparisons } = parser.chain()?;
    let mut reading = Reading { facts: Vec::new(), is_whole: parser.is_done() };
    // In `a != b != c` the outer two are meant to differ too.
    reading.is_whole &= comparisons.len() == 1 || !comparisons.contains(&Comparison::Unequal);
    for (sides, &comparison) in operands.windows(2).zip(&comparisons) {
        for (left, right) in
            sides[0].iter().flat_map(|left| sides[1].iter().map(move |it| (left, it)))
        {
            let facts = compared(left, comparison, right, inputs);
            reading.is_whole &= facts.is_some();
            // A condition may follow, as in `x == 0 if y == 1`. Only a range is still of use then.
            if parser.is_done() || comparison != Comparison::Equal {
                reading.facts.extend(facts.into_iter().flatten());
            }
        }
    }
    Some(reading)
}

/// Facts that are enough for the comparison to hold.
pub fn compared(
    left: &Formula,
    comparison: Comparison,
    right: &Formula,
    inputs: &mut Inputs,
) -> Option<Vec<Fact>> {
    use Comparison::*;
    let each = |formulas: &[Formula], compare: &mut dyn FnMut(&Formula) -> Option<Vec<Fact>>| {
        formulas.iter().map(compare).collect::<Option<Vec<_>>>().map(|facts| facts.concat())
    };
    match (left, comparison, right) {
        (_, AtLeast, _) => compared(right, AtMost, left, inputs),
        (_, Greater, _) => compared(right, Less, left, inputs),
        (_, Less | AtMost, Formula::Call(name, bounds)) if name == "min" => {
            each(bounds, &mut |bound| compared(left, comparison, bound, inputs))
        }
        (Formula::Call(name, bounds), Less | AtMost, _) if name == "max" => {
            each(bounds, &mut |bound| compared(bound, comparison, right, inputs))
        }
        (Formula::Binary(value, '%', modulus), Equal, &Formula::Number(remainder)) => {
            let Formula::Number(modulus @ 2..=100) = **modulus else { return None };
            let values = values(value, inputs).filter(|_| remainder < modulus)?;
            Some(
                values
                    .into_iter()
                    .map(|it| with_remainder(it, modulus, remainder, inputs))
                    .collect(),
            )
        }
        _ => related(left, comparison, right, inputs),
    }
}

/// That `value` is `modulus` times a new number, plus `remainder`.
pub fn with_remainder(
    value: Polynomial,
    modulus: i128,
    remainder: i128,
    inputs: &mut Inputs,
) -> Fact {
    let quotient = inputs.add_symbol(if modulus == 2 { "half" } else { "groups" });
    Fact::equal(value, Polynomial::from(&quotient) * modulus + remainder)
}

fn related(
    left: &Formula,
    comparison: Comparison,
    right: &Formula,
    inputs: &Inputs,
) -> Option<Vec<Fact>> {
    if speaks_of_two_items(&[left.names(), right.names()].concat(), inputs) {
        return None;
    }
    let ((lefts, left_divisor), (rights, right_divisor)) =
        (quotient(left, inputs)?, quotient(right, inputs)?);
    let is_bound = matches!(comparison, Comparison::Less | Comparison::AtMost);
    let has_sum = |side: &Formula| matches!(side, Formula::Call(name, _) if name == "sum");
    if !is_bound && (left_divisor * right_divisor != 1 || has_sum(left) || has_sum(right)) {
        return None;
    }
    // `ui != vi` speaks of each list that has those names, and not of one list and another.
    let are_together = |left: &Polynomial, right: &Polynomial| {
        let sees = |a, b| inputs.sees(a, b) || inputs.sees(b, a);
        left.places().into_iter().all(|a| right.places().into_iter().all(|b| sees(a, b)))
    };
    let all_have_partners = lefts.iter().all(|left| rights.iter().any(|it| are_together(left, it)))
        || rights.iter().all(|right| lefts.iter().any(|it| are_together(it, right)));
    let pairs = lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right)));
    let fact = |(left, right): (&Polynomial, &Polynomial)| {
        let is_itself = left.places() == right.places() && left.constant().is_none();
        let step = if comparison == Comparison::Less { left_divisor } else { 0 };
        let gap = right.clone() * left_divisor - (left.clone() + step) * right_divisor;
        match comparison {
            Comparison::Equal => Some(Fact::Zero(gap)),
            _ if is_itself => None,
            Comparison::Unequal => Some(Fact::NotZero(gap)),
            _ => Some(Fact::NotNegative(gap)),
        }
    };
    all_have_partners
        .then(|| pairs.filter(|(left, right)| are_together(left, right)).map(fact).collect())?
}

/// As `a[i] < a[j]` and `endi < startj` do.
fn speaks_of_two_items(names: &[&Name], inputs: &Inputs) -> bool {
    let mut indices = BTreeMap::new();
    names.iter().any(|name| {
        places(name, inputs).iter().filter(|place| place.steps.contains(&Step::Each)).any(|place| {
            let is_column = inputs.named(&name.word).iter().any(|it| !it.steps.is_empty());
            let mut index = Vec::from_iter(name.suffixes.iter().copied().take(1));
            if is_column {
                index = Vec::from_iter(
                    name.word.chars().last().filter(|it| "ij".contains(*it)).map(Suffix::Letter),
                );
            }
            let is_width = place.is_length() && inputs.scope(place).item.is_none();
            !is_width && *indices.entry(place.root).or_insert_with(|| index.clone()) != index
        })
    })
}

/// A side of a comparison, as what is divided and the divisor. A sum counts as the list's length
/// times an item: if that is within a bound for each item, so is the sum.
fn quotient(formula: &Formula, inputs: &Inputs) -> Option<(Vec<Polynomial>, i128)> {
    match formula {
        Formula::Call(name, inner) if name == "floor" && inner.len() == 1 => {
            quotient(&inner[0], inputs)
        }
        Formula::Binary(dividend, '/', divisor) => match **divisor {
            Formula::Number(divisor @ 1..=1000) => Some((values(dividend, inputs)?, divisor)),
            _ => None,
        },
        Formula::Call(name, inner) if name == "sum" => {
            let [Formula::Name(name)] = &inner[..] else { return None };
            let [place] = &places(name, inputs)[..] else { return None };
            let item = if inputs.is_number(place) { place.clone() } else { place.each() };
            let lists = (0..item.steps.len()).filter(|&at| item.steps[at] == Step::Each);
            let lengths = lists.map(|at| item.prefix(at).length());
            let sum = lengths.fold(Polynomial::from(&item), |sum, length| sum * &length);
            inputs.is_number(&item).then(|| (vec![sum], 1))
        }
        _ => Some((values(formula, inputs)?, 1)),
    }
}

/// What a formula stands for: one value for each meaning of its names.
pub fn values(formula: &Formula, inputs: &Inputs) -> Option<Vec<Polynomial>> {
    let all = match formula {
        Formula::Number(number) => vec![Polynomial::from(*number)],
        Formula::Name(name) => {
            let mut places = places(name, inputs);
            places.retain(|it| inputs.is_number(it));
            places.iter().map(Polynomial::from).collect()
        }
        Formula::Binary(left, sign, right) => {
            let (lefts, rights) = (values(left, inputs)?, values(right, inputs)?);
            let pairs = lefts
                .iter()
                .flat_map(|left| rights.iter().map(move |it| (left.clone(), it.clone())));
            pairs.map(|(left, right)| applied(left, *sign, right)).collect::<Option<_>>()?
        }
        Formula::Call(..) => return None,
    };
    Some(all).filter(|all| {
        (1..=MOST_MEANINGS).contains(&all.len()) && all.iter().all(Polynomial::is_modest)
    })
}

fn applied(left: Polynomial, sign: char, right: Polynomial) -> Option<Polynomial> {
    match (sign, left.constant(), right.constant()) {
        ('+', ..) => Some(left + right),
        ('-', ..) => Some(left - right),
        ('*', ..) => Some(left * right),
        ('^', Some(base), Some(exponent)) => {
            base.checked_pow(exponent.try_into().ok()?).map(Polynomial::from)
        }
        ('^', _, Some(2)) => Some(left.clone() * left),
        _ => None,
    }
}

/// The parts of a case that a name stands for.
pub fn places(name: &Name, inputs: &Inputs) -> Vec<Place> {
    let mut found = inputs.named(&name.word);
    if found.is_empty() && name.suffixes == [Suffix::Val] && folded(&name.word).ends_with("node") {
        found = with_nodes(inputs);
    }
    for (at, suffix) in name.suffixes.iter().enumerate() {
        let step = match suffix {
            Suffix::Length => Step::Length,
            Suffix::Letter(_) | Suffix::Val => Step::Each,
            // `grid[0].length` is the length of every row.
            Suffix::Index(_) if at == 0 && name.suffixes.get(1) == Some(&Suffix::Length) => {
                Step::Each
            }
            Suffix::Index(index) => Step::At(*index),
        };
        found = found.iter().map(|place| place.then(step)).collect();
    }
    found.retain(|place| inputs.kind(place).is_some());
    found
}

/// The trees and the linked lists, also those in a `Vec`.
pub fn with_nodes(inputs: &Inputs) -> Vec<Place> {
    let mut all =
        Vec::from_iter(inputs.wholes(|_| true).into_iter().flat_map(|it| [it.each(), it]));
    all.retain(|place| matches!(inputs.kind(place), Some(Kind::Tree | Kind::LinkedList)));
    all
}
