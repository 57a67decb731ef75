//! What would make a near miss pass. Settings are found by trying them.

use std::io;

use super::number::Tolerance;
use super::rules::{Divergence, DivergenceKind, Rules, TextMatch};
use crate::base::settings::Compare;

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

#[derive(Debug, Clone, PartialEq)]
pub enum Advice {
    /// Together, these would accept the whole text.
    TextSettings(Vec<Setting>),
    /// Together, these would accept LeetCode's value.
    ValueSettings(Vec<Setting>),
    /// The answer's line has this, and the output's has not.
    OddCharacter(OddCharacter),
}

/// One of a problem's settings, with a value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Setting {
    /// A tolerance of 10 to the power of minus `digits`.
    Tolerance {
        digits: i32,
    },
    IgnoreCase,
    Compare(Compare),
    UnorderedInner,
}

/// What is in an answer only because of how it was copied or saved.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum OddCharacter {
    NoBreakSpace,
    ZeroWidthSpace,
    /// U+2212, in place of a hyphen.
    MinusSign,
    NotUtf8,
    ZeroByte,
}

impl Advice {
    pub fn settings(&self) -> &[Setting] {
        match self {
            Advice::TextSettings(settings) | Advice::ValueSettings(settings) => settings,
            Advice::OddCharacter(_) => &[],
        }
    }

    /// Whether it would have the lines, or LeetCode's list, accepted in any order.
    pub fn frees_order(&self) -> bool {
        Aspects::freed_by(self.settings()).order
    }
}

impl Aspects {
    pub fn freed_by(settings: &[Setting]) -> Self {
        let mut aspects = Aspects::default();
        for setting in settings {
            match setting {
                Setting::Tolerance { .. } => aspects.last_digits = true,
                Setting::IgnoreCase => aspects.letter_case = true,
                Setting::Compare(Compare::Unordered) => aspects.order = true,
                Setting::Compare(_) => aspects.spacing = true,
                Setting::UnorderedInner => aspects.inner_order = true,
            }
        }
        aspects
    }
}

impl Setting {
    pub fn key(self) -> &'static str {
        match self {
            Setting::Tolerance { .. } => "tolerance",
            Setting::IgnoreCase => "ignore_case",
            Setting::Compare(_) => "compare",
            Setting::UnorderedInner => "unordered_inner",
        }
    }

    pub fn toml_value(self) -> String {
        match self {
            Setting::Tolerance { digits } => format!("1e-{digits}"),
            Setting::IgnoreCase | Setting::UnorderedInner => "true".to_owned(),
            Setting::Compare(mode) => format!("\"{}\"", mode.name()),
        }
    }
}

impl OddCharacter {
    /// One that the `expected` line has, and the line that was `got` has not.
    pub(super) fn find(expected: &str, got: &str) -> Option<Self> {
        let characters = [
            ('\u{a0}', OddCharacter::NoBreakSpace),
            ('\u{200b}', OddCharacter::ZeroWidthSpace),
            ('\u{2212}', OddCharacter::MinusSign),
            (char::REPLACEMENT_CHARACTER, OddCharacter::NotUtf8),
            ('\0', OddCharacter::ZeroByte),
        ];
        let is_only_expected = |character| expected.contains(character) && !got.contains(character);
        characters
            .into_iter()
            .find_map(|(character, odd)| is_only_expected(character).then_some(odd))
    }
}

/// Loosens the `strict` rules past one divergence after another, until `try_rules` finds none.
pub(super) fn accepting_settings(
    strict: Rules,
    mut divergence: Divergence,
    may_reorder: bool,
    mut try_rules: impl FnMut(Rules) -> io::Result<TextMatch>,
) -> io::Result<Option<Vec<Setting>>> {
    // A wrong count is no rounding error, though a tolerance might let it through.
    let mut rules = Rules { exact_integers: strict.tolerance.is_none(), ..strict };
    loop {
        let Some(looser) = loosened(rules, divergence.kind, may_reorder) else { return Ok(None) };
        rules = looser;
        match try_rules(rules)? {
            Ok(_) => break,
            Err(next) => divergence = next,
        }
    }
    let mut settings = Vec::new();
    if rules.tolerance != strict.tolerance {
        // The error is measured again, as the advised setting would measure it.
        let usual = Rules { tolerance: Some(Tolerance::either(LOOSEST)), ..rules };
        let worst = try_rules(usual)?.ok().flatten();
        settings.push(tolerance_for(worst.map_or(0.0, |worst| worst.error)));
    }
    if rules.ignore_case != strict.ignore_case {
        settings.push(Setting::IgnoreCase);
    }
    if rules.compare != strict.compare {
        settings.push(Setting::Compare(rules.compare));
    }
    Ok(Some(settings))
}

/// The next looser rules that might get past a divergence of this kind.
fn loosened(mut rules: Rules, kind: DivergenceKind, may_reorder: bool) -> Option<Rules> {
    let (before, loosest) = (rules, Some(LAST_DIGITS));
    match kind {
        DivergenceKind::Spacing if rules.compare == Compare::Exact => {
            rules.compare = Compare::Lines
        }
        DivergenceKind::Spacing => rules.compare = Compare::Tokens,
        DivergenceKind::Case => rules.ignore_case = true,
        DivergenceKind::Digits => rules.tolerance = loosest,
        DivergenceKind::TooFar(deviation) if deviation.error <= LOOSEST => {
            rules.tolerance = loosest
        }
        _ if may_reorder && rules.tolerance.is_none() => rules.compare = Compare::Unordered,
        _ => {}
    }
    (rules != before).then_some(rules)
}

/// The tightest of the usual tolerances that allows this error.
fn tolerance_for(error: f64) -> Setting {
    let allows_error = |digits: &i32| error <= 10f64.powi(-digits) * (1.0 + 1e-9);
    Setting::Tolerance { digits: (2..=9).rev().find(allows_error).unwrap_or(2) }
}
