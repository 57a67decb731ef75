//! What makes two tokens the same, and how two can differ.

use super::decimal::Decimal;
use super::number::{Deviation, Number, Tolerance};
use crate::base::settings::Compare;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rules {
    pub compare: Compare,
    /// For ASCII letters, as on Kattis.
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    /// The tolerance does not apply between two integers.
    pub exact_integers: bool,
    /// The answer's last line feed was added to it, so even `exact` cannot insist on that.
    pub last_newline_optional: bool,
}

/// The worst error of an output that matches, or the first divergence.
pub(super) type TextMatch = Result<Option<Deviation>, Divergence>;

/// Where a scan of two files stopped, and why.
#[derive(Debug, Clone, Copy)]
pub(super) struct Divergence {
    pub kind: DivergenceKind,
    /// The offset in the output, unless it lacks a line that may stand anywhere.
    pub output: Option<u64>,
    /// The offset in the answer, unless the output has a line that it has nowhere.
    pub answer: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum DivergenceKind {
    Spacing,
    Case,
    /// Two numbers, one of them not an integer, with no tolerance set.
    Digits,
    TooFar(Deviation),
    /// Lines, free in their order, that the other side lacks.
    OddLines,
    Other,
}

impl Rules {
    /// Matches two whole tokens. Gives the error where they are numbers that differ.
    pub(super) fn tokens(
        &self,
        got: &[u8],
        expected: &[u8],
    ) -> Result<Option<Deviation>, DivergenceKind> {
        if got == expected {
            return Ok(None);
        }
        let same_letters = got.eq_ignore_ascii_case(expected);
        if same_letters && self.ignore_case {
            return Ok(None);
        }
        let exactly = || {
            let matched = self.decimals(Decimal::parse(got), Decimal::parse(expected));
            matched.unwrap_or(Err(if same_letters {
                DivergenceKind::Case
            } else {
                DivergenceKind::Other
            }))
        };
        let (Some(got), Some(expected)) = (Number::parse(got), Number::parse(expected)) else {
            return exactly();
        };
        let are_integers = got.is_integer() && expected.is_integer();
        let tolerance = self.tolerance.filter(|_| !(are_integers && self.exact_integers));
        match tolerance.and_then(|tolerance| got.deviation(expected, tolerance)) {
            Some(deviation) if deviation.within => Ok(Some(deviation)),
            _ if are_integers => Err(DivergenceKind::Other),
            Some(deviation) => Err(DivergenceKind::TooFar(deviation)),
            None => exactly(),
        }
    }

    /// Matches two tokens that differ as text, if both are numbers and not both integers.
    pub(super) fn decimals(
        &self,
        got: Option<Decimal>,
        expected: Option<Decimal>,
    ) -> Option<Result<Option<Deviation>, DivergenceKind>> {
        let (got, expected) = (got?, expected?);
        if got.is_integer() && expected.is_integer() {
            return None;
        }
        Some(match self.tolerance.map(|tolerance| got.deviation(&expected, tolerance)) {
            Some(deviation) if deviation.within => Ok(Some(deviation)),
            Some(deviation) => Err(DivergenceKind::TooFar(deviation)),
            None => Err(DivergenceKind::Digits),
        })
    }
}

/// Keeps the worse of two errors, either of which may be absent.
#[inline]
pub(super) fn keep_worst(worst: &mut Option<Deviation>, new: Option<Deviation>) {
    if let Some(new) = new {
        *worst = Some(worst.map_or(new, |old| old.worse(new)));
    }
}
