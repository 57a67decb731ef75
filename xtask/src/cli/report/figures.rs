//! Verdicts and figures as the terminal shows them.

use anstyle::Style;

use crate::cli::terminal::{BAD, CAUTION, GOOD};
use crate::compare::Deviation;
use crate::judge::Verdict;
use crate::judge::report::Score;

pub fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Ran | Verdict::Failed => CAUTION,
        _ => BAD,
    }
}

pub fn badge(verdict: Verdict) -> String {
    let style = style(verdict);
    format!("{style}{verdict:4}{style:#}")
}

/// `score 120`, or after an earlier run `score 120 (+7.5)`.
pub fn points(Score { now, previous }: Score) -> String {
    let change = previous.map(|previous| format!(" ({:+})", now - previous));
    format!("score {now}{}", change.unwrap_or_default())
}

pub fn time(milliseconds: f64) -> String {
    format!("{milliseconds:.*} ms", usize::from(milliseconds < 100.0))
}

pub fn memory(kib: u64) -> String {
    format!("{:.1} MiB", kib as f64 / 1024.0)
}

pub fn deviation(Deviation { error, tolerance, .. }: Deviation) -> String {
    let error = if error == 0.0 { "0".to_owned() } else { format!("{error:.1e}") };
    format!("error {error} (tolerance {tolerance:e})")
}
