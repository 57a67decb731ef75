//! Writes the range that a number is drawn from.
//!
//! Sizes grow with `size`. Other wide ranges are cut to `top`, which is picked for each input, so
//! that values repeat in some inputs and reach their bounds in others.

use super::bounds::Quotient;
use super::code::CodeWriter;
use super::inputs::{Inputs, Place, Role};
use super::plan::Plan;
use super::polynomial::Polynomial;
use crate::import::generator::source::literal;

/// What `top` may be, besides the greatest bound.
pub const SMALL_TOPS: [i128; 2] = [5, 100];

/// A range within this of 0 repeats its values often enough.
const NARROW: i128 = 20;

/// `size` gets no further, so a number with a higher bound would never reach it as a size.
const LARGEST_SIZE: i128 = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    Size,
    Top,
    Whole,
}

pub fn spread(place: &Place, plan: &Plan, inputs: &Inputs) -> Spread {
    let ((low, high), bounds) = (plan.intervals[place], &plan.bounds[place]);
    let sets_length = plan.defined.iter().any(|(other, it)| other.is_length() && it.has(place))
        || plan
            .bounds
            .iter()
            .any(|(other, it)| other.is_length() && it.lows.iter().any(|low| low.has(place)))
        || plan.graphs.values().any(|edges| edges.vertices.has(place));
    let has_no_lists =
        inputs.class.is_none() && inputs.roots.iter().all(|root| root.kind.item().is_none());
    let is_like_size = (0..=10).contains(&low)
        && high <= LARGEST_SIZE
        && bounds.highs.is_empty()
        && (has_no_lists || plan.comes_before_lengths(place, inputs));
    if place.is_length()
        || sets_length
        || is_like_size
        || inputs.root(place).role == Role::CallCount
    {
        return Spread::Size;
    }
    let is_wide = (high > NARROW || low < -NARROW) && low <= SMALL_TOPS[0] && high >= 1;
    if is_wide && bounds.highs.is_empty() && plan.choices(place).is_none() {
        Spread::Top
    } else {
        Spread::Whole
    }
}

/// The greatest that `top` can be, if any range is cut to it.
pub fn greatest_top(plan: &Plan, inputs: &Inputs) -> Option<i128> {
    let cut = plan.order.iter().filter(|place| spread(place, plan, inputs) == Spread::Top);
    cut.map(|place| plan.intervals[place])
        .map(|(low, high)| high.max(-low).min(i64::MAX.into()))
        .max()
}

/// Whether any number may be negative, even on the way to a bound.
pub fn is_signed(plan: &Plan) -> bool {
    let worked_out = plan.bounds.values().flat_map(|it| &it.lows).chain(plan.avoided.values());
    let given = plan.defined.iter().filter(|(place, _)| !place.is_length()).map(|(_, it)| it);
    plan.intervals.values().any(|(low, _)| *low < 0)
        || worked_out.chain(given).any(|it| !it.is_never_negative(&plan.intervals))
}

/// An expression, which may need parentheses in a larger one.
fn grouped(code: String) -> String {
    let mut depth = 0;
    let is_loose = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && (c == ' ' || c == '-')
    };
    if code.chars().any(is_loose) { format!("({code})") } else { code }
}

impl CodeWriter<'_> {
    /// All numbers are `usize`, unless one may be negative. Then only plain sizes are.
    pub fn is_usize(&self, place: &Place) -> bool {
        let is_plain_size = || {
            let bounds = self.plan.bounds.get(place)?;
            let mut parts = bounds.highs.iter().flat_map(|it| [&it.dividend, &it.divisor]);
            let is_plain = bounds.lows.is_empty()
                && self.plan.intervals[place].0 >= 0
                && !self.plan.avoided.contains_key(place);
            let is_size = spread(place, self.plan, self.inputs) == Spread::Size;
            Some(
                is_size
                    && is_plain
                    && parts.all(|it| it.places().iter().all(|it| self.is_usize(it))),
            )
        };
        !self.is_signed || is_plain_size() == Some(true)
    }

    pub fn type_of(&self, place: &Place) -> &'static str {
        if self.is_usize(place) { "usize" } else { "i64" }
    }

    /// What is added comes first, so that a `usize` never goes below 0 on the way.
    pub fn expression(&mut self, value: &Polynomial, as_usize: bool) -> String {
        let mut terms = Vec::from_iter(value.terms().rev());
        terms.sort_by_key(|(_, coefficient)| *coefficient < 0);
        let mut code = String::new();
        for (factors, coefficient) in terms {
            code += match (code.is_empty(), coefficient < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            let mut parts = Vec::from_iter(
                (coefficient.abs() != 1 || factors.is_empty()).then(|| literal(coefficient.abs())),
            );
            for factor in factors {
                let cast = if self.is_usize(factor) && !as_usize { " as i64" } else { "" };
                let name = self.name(factor) + cast;
                parts.push(if code == "-" && parts.is_empty() { grouped(name) } else { name });
            }
            code += &parts.join(" * ");
        }
        if code.is_empty() { "0".to_owned() } else { code }
    }

    /// A value that is never negative, as a `usize`.
    pub fn count(&mut self, value: &Polynomial) -> String {
        match value.places().iter().all(|place| self.is_usize(place)) {
            true => self.expression(value, true),
            false => grouped(self.expression(value, false)) + " as usize",
        }
    }

    /// The range of `place`. It holds at least `room` values, if they are to be distinct, and one
    /// fewer than its bounds allow if it is to skip one.
    pub fn range(&mut self, place: &Place, room: Option<&Polynomial>) -> String {
        let (plan, as_usize) = (self.plan, self.is_usize(place));
        let (bounds, skipped) = (&plan.bounds[place], i128::from(plan.avoided.contains_key(place)));
        let mut lows = Vec::from_iter(bounds.lows.iter().map(|it| self.expression(it, as_usize)));
        lows.extend(bounds.low.map(literal));
        let mut highs = Vec::new();
        for Quotient { dividend, divisor } in &bounds.highs {
            let dividend =
                self.expression(&(dividend.clone() - divisor.clone() * skipped), as_usize);
            highs.push(match *divisor == 1.into() {
                true => dividend,
                false => format!(
                    "{} / {}",
                    grouped(dividend),
                    grouped(self.expression(divisor, as_usize))
                ),
            });
        }
        highs.extend(bounds.high.map(|high| literal(high - skipped)));
        let joined = |all: Vec<String>, method| {
            all.into_iter()
                .reduce(|a, b| format!("{}.{method}({b})", grouped(a)))
                .unwrap_or_default()
        };
        let (low, high) = (joined(lows, "max"), joined(highs, "min"));

        let constant_low = bounds.low.filter(|_| bounds.lows.is_empty());
        let greatest = self.greatest_top.map(literal).unwrap_or_default();
        let up_to = |cut: &str, high: &str| {
            if cut == "top" && high == greatest {
                cut.to_owned()
            } else {
                format!("{cut}.min({high})")
            }
        };
        let size = if as_usize { "size" } else { "(size as i64)" };
        match (spread(place, plan, self.inputs), constant_low, room) {
            (Spread::Size, Some(0), None) => format!("0..={}", up_to(size, &high)),
            (Spread::Size, _, None) if low != high => {
                format!("{low}..={size}.clamp({low}, {high})")
            }
            (Spread::Top, Some(least), _) => {
                let cut = match room {
                    Some(room) => format!(
                        "top.max({})",
                        self.expression(&(room.clone() + least.max(0)), as_usize)
                    ),
                    None => "top".to_owned(),
                };
                match least {
                    least if least >= -SMALL_TOPS[0] => format!("{low}..={}", up_to(&cut, &high)),
                    least if least == i64::MIN.into() => format!("-{cut}..={}", up_to(&cut, &high)),
                    least => format!("-{}..={}", up_to(&cut, &literal(-least)), up_to(&cut, &high)),
                }
            }
            (Spread::Top, None, None) => format!("{low}..=top.clamp({low}, {high})"),
            _ => format!("{low}..={high}"),
        }
    }
}
