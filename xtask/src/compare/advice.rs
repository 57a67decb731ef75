//! Finds the settings under which a near miss would pass, by trying them.

use std::io;

use super::number::Tolerance;
use super::rules::{Finding, Kind, Mismatch, Rules};
use crate::settings::Compare;

/// Only answers shorter than this are tried in any order.
pub const REORDER_LIMIT: u64 = 1 << 20;

/// The loosest tolerance that is advised.
const LOOSEST: f64 = 1e-2;

/// An error beyond both of these is more than a matter of the last digits.
const LAST_DIGITS: Tolerance = Tolerance { absolute: Some(LOOSEST), relative: Some(1e-4) };

/// The ways in which a near miss differs from the answer.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Aspects {
    /// Of the lines, or of LeetCode's outer list.
    pub order: bool,
    /// Within LeetCode's inner lists.
    pub inner_order: bool,
    pub letter_case: bool,
    pub last_digits: bool,
    pub spacing: bool,
}

pub fn advise(
    strict: Rules,
    mut mismatch: Mismatch,
    may_reorder: bool,
    mut find: impl FnMut(Rules) -> io::Result<Finding>,
) -> io::Result<Option<(Aspects, String)>> {
    // A wrong count is no rounding error, though a tolerance might let it through.
    let mut rules = Rules { exact_integers: strict.tolerance.is_none(), ..strict };
    while let Some(looser) = loosened(rules, mismatch.kind, may_reorder) {
        rules = looser;
        if let Err(next) = find(rules)? {
            mismatch = next;
            continue;
        }
        let mut worst = None;
        if rules.tolerance != strict.tolerance {
            // Measured again, as the advised setting would measure it.
            let usual = Rules { tolerance: Some(Tolerance::either(LOOSEST)), ..rules };
            worst = find(usual)?.ok().flatten();
        }
        let is_other_mode = rules.compare != strict.compare;
        let aspects = Aspects {
            order: is_other_mode && rules.compare == Compare::Unordered,
            inner_order: false,
            letter_case: rules.ignore_case != strict.ignore_case,
            last_digits: rules.tolerance != strict.tolerance,
            spacing: is_other_mode && rules.compare != Compare::Unordered,
        };
        return Ok(Some((aspects, worded(strict, rules, worst.map_or(0.0, |worst| worst.error)))));
    }
    Ok(None)
}

/// Names what is in an answer only because of how it was copied or saved.
pub fn on_answer(expected: &str, got: &str) -> Option<String> {
    const COPIED: &str = "as text from a web page may; type it anew";
    const SAVED: &str = "so save it as UTF-8";
    let marks = [
        ('\u{a0}', "a no-break space", COPIED),
        ('\u{200b}', "a zero-width space", COPIED),
        ('\u{2212}', "a typographic minus sign", COPIED),
        ('\u{fffd}', "bytes of another encoding", SAVED),
        ('\0', "zero bytes, like UTF-16 with no mark", SAVED),
    ];
    let is_odd = |(mark, ..): &(char, _, _)| expected.contains(*mark) && !got.contains(*mark);
    let (_, what, way_out) = marks.into_iter().find(is_odd)?;
    Some(format!("the answer file has {what}, {way_out}"))
}

/// The next looser rules that might get past a mismatch of this kind.
fn loosened(mut rules: Rules, kind: Kind, may_reorder: bool) -> Option<Rules> {
    let (before, loosest) = (rules, Some(LAST_DIGITS));
    match kind {
        Kind::Spacing if rules.compare == Compare::Exact => rules.compare = Compare::Lines,
        Kind::Spacing => rules.compare = Compare::Tokens,
        Kind::Case => rules.ignore_case = true,
        Kind::Digits => rules.tolerance = loosest,
        Kind::TooFar(deviation) if deviation.error <= LOOSEST => rules.tolerance = loosest,
        _ if may_reorder && rules.tolerance.is_none() => rules.compare = Compare::Unordered,
        _ => {}
    }
    (rules != before).then_some(rules)
}

fn worded(strict: Rules, loose: Rules, worst_error: f64) -> String {
    let mut changes = Vec::new();
    if loose.tolerance != strict.tolerance {
        let enough = |digits: &i32| worst_error <= 10f64.powi(-digits) * (1.0 + 1e-9);
        let digits = (2..=9).rev().find(enough).unwrap_or(2);
        changes.push(("the last digits", format!("`tolerance = 1e-{digits}`")));
    }
    if loose.ignore_case != strict.ignore_case {
        changes.push(("the letter case", "`ignore_case = true`".to_owned()));
    }
    if loose.compare != strict.compare {
        let (what, value) = match loose.compare {
            Compare::Unordered => ("the order of the lines", "unordered"),
            Compare::Lines => ("the spacing", "lines"),
            _ => ("the spacing", "tokens"),
        };
        changes.push((what, format!("`compare = \"{value}\"`")));
    }
    let (what, settings): (Vec<_>, Vec<_>) = changes.into_iter().unzip();
    let (what, settings) = (what.join(" and "), settings.join(" and "));
    format!("it differs only in {what}; {settings} in problem.toml would accept it")
}
