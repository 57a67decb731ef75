//! The table of counts, and the lines that say what went wrong.

use std::time::Duration;

use crate::check::{Checked, Verdict};

pub const HEADER: &str = "\
| Crate | Examples | Pass | Compared by the oracle | Fail under Cargo too | FAILED | Warnings | Median bundle, bytes | Slowest bundling, ms |
|---|--:|--:|--:|--:|--:|--:|--:|--:|";

pub struct Entry {
    /// `file:line` of the example's code block.
    pub origin: String,
    /// Where its files are, if it is a real failure.
    pub folder: String,
    pub checked: Checked,
}

pub fn row(label: &str, entries: &[Entry]) -> String {
    let results = || entries.iter().map(|entry| &entry.checked);
    let (mut pass, mut cargo, mut failed) = (0, 0, 0);
    for checked in results() {
        match checked.verdict {
            Verdict::Pass | Verdict::Compared | Verdict::NoWholeBundle { .. } => pass += 1,
            Verdict::FailsUnderCargo { .. } => cargo += 1,
            Verdict::Failed(_) => failed += 1,
        }
    }
    let compared = results().filter(|checked| matches!(checked.verdict, Verdict::Compared)).count();
    let warnings: usize = results().map(|checked| checked.warnings.len()).sum();
    let mut sizes: Vec<usize> = results().filter_map(|checked| checked.bundle_bytes).collect();
    sizes.sort_unstable();
    let median = sizes.get(sizes.len() / 2).map_or("none".into(), ToString::to_string);
    let slowest = results().map(|checked| checked.bundling_time).max().unwrap_or(Duration::ZERO);
    format!(
        "| {label} | {} | {pass} | {compared} | {cargo} | {failed} | {warnings} | {median} | {} |",
        entries.len(),
        slowest.as_millis()
    )
}

/// A line for each real failure.
pub fn failures(entries: &[Entry]) -> Vec<String> {
    let mut lines = Vec::new();
    for Entry { origin, folder, checked } in entries {
        if let Verdict::Failed(failure) = &checked.verdict {
            let error = first_error(&failure.error);
            lines.push(format!("FAILED {origin}: {}: {error} (in {folder})", failure.stage));
        }
    }
    lines
}

/// A line for each warning, and for each example that is counted apart.
pub fn notes(entries: &[Entry]) -> Vec<String> {
    let mut lines = Vec::new();
    for Entry { origin, checked, .. } in entries {
        if let Verdict::FailsUnderCargo { error } = &checked.verdict {
            lines.push(format!("{origin}: fails under Cargo too: {}", first_error(error)));
        }
        if let Verdict::NoWholeBundle { error } = &checked.verdict {
            lines.push(format!(
                "{origin}: not compared, as the whole bundle fails: {}",
                first_error(error)
            ));
        }
        lines.extend(checked.warnings.iter().map(|warning| format!("{origin}: {warning}")));
    }
    lines
}

fn first_error(error: &str) -> String {
    let is_error = |line: &str| line.starts_with("error") || line.contains(" panicked at ");
    let mut lines = error.lines().skip_while(|line| !is_error(line));
    match lines.next().unwrap_or_default() {
        first if first.starts_with("error") => first.to_owned(),
        // A panic's message is on the line after its location.
        location => format!("{location} {}", lines.next().unwrap_or_default()),
    }
}
