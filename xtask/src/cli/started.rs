//! Starts problems, and tells the user of them.

use std::path::Path;

use anyhow::Result;

use super::terminal::{self, FAINT, GOOD};
use super::tolerance;
use crate::compare::Tolerance;
use crate::import::draft::Draft;
use crate::import::name;
use crate::import::samples::Fate;
use crate::import::store::{Store, Stored};
use crate::workspace::Workspace;
use crate::{files, text};

/// A problem that is in the workspace, and that the user is yet to be told of.
pub struct Started {
    pub stored: Stored,
    /// What could not be read from its page.
    pub gaps: Vec<String>,
    title: Option<String>,
    /// The one that the import has brought, if the problem has it now.
    tolerance: Option<Tolerance>,
    /// The sentence that seems to allow an error, while the problem has no tolerance.
    unread_tolerance: Option<String>,
    /// Its answers are decimals, and nothing allows an error in them.
    has_exact_decimals: bool,
    /// It has several answers, and no checker yet.
    lacks_checker: bool,
}

/// Stores one problem, and tells nothing yet.
pub fn store_one(workspace: &Workspace, draft: Draft, name: Option<&str>) -> Result<Started> {
    let name = name.map(name::typed).transpose()?;
    let mut store = Store::open(workspace)?;
    let mut started = put(&mut store, draft, name.as_deref(), None)?;
    started.stored.notes.extend(store.close());
    Ok(started)
}

pub fn put(
    store: &mut Store,
    mut draft: Draft,
    name: Option<&str>,
    tolerance: Option<f64>,
) -> Result<Started> {
    let workspace = store.workspace();
    let title = draft.settings.title.as_deref().map(one_line);
    let gaps = std::mem::take(&mut draft.gaps);
    let unread_tolerance = draft.unread_tolerance.take();
    let has_decimals = tolerance::has_decimals(&draft);
    // With decimals and no tolerance, the advice to set one comes first.
    let needs_checker = draft.settings.several_answers
        && (!has_decimals || Tolerance::of(&draft.settings).is_some());
    let stated = Tolerance::of(&draft.settings);
    let stored = store.put(draft, name)?;
    if let Some(tolerance) = tolerance {
        tolerance::set(&workspace.problem(&stored.name)?, tolerance)?;
    }
    let needs_advice =
        has_decimals || needs_checker || unread_tolerance.is_some() || stated.is_some();
    let problem = needs_advice.then(|| workspace.problem(&stored.name).ok()).flatten();
    let settings = problem.map(|problem| problem.settings);
    let stored_tolerance = settings.as_ref().and_then(Tolerance::of);
    let is_unchecked = settings.is_some_and(|it| it.checker.is_none() && !it.interactive);
    let lacks_tolerance = is_unchecked && stored_tolerance.is_none();

    let tolerance = stated.filter(|_| stated == stored_tolerance);
    let unread_tolerance = unread_tolerance.filter(|_| lacks_tolerance);
    let has_exact_decimals = has_decimals && lacks_tolerance;
    let lacks_checker = needs_checker && is_unchecked;
    Ok(Started {
        stored,
        gaps,
        title,
        tolerance,
        unread_tolerance,
        has_exact_decimals,
        lacks_checker,
    })
}

pub fn announce(started: &Started) -> Result<()> {
    let Started {
        stored,
        gaps,
        title,
        tolerance,
        unread_tolerance,
        has_exact_decimals,
        lacks_checker,
    } = started;
    let count = |is: fn(&Fate) -> bool| stored.samples.iter().filter(|fate| is(fate)).count();
    let new = count(|fate| matches!(fate, Fate::Saved(_) | Fate::Answered(_)));
    let samples = match (new, stored.samples.len()) {
        (_, 0) => title.is_some().then(|| "no samples".to_owned()),
        (0, _) => Some("no new samples".to_owned()),
        _ => Some(text::counted(new, "sample")),
    };
    let tolerance = tolerance.map(described);
    let details: String =
        title.iter().chain(&samples).chain(&tolerance).map(|part| format!("  {part}")).collect();
    let headline = headline(&stored.main, stored.is_new);
    terminal::result(format_args!("{headline}{FAINT}{details}{FAINT:#}"))?;
    if let Some(folder) = stored.transcripts.as_ref().filter(|_| new > 0) {
        terminal::result(format_args!(
            "{FAINT}The samples are in {}, to be read; they are not cases.{FAINT:#}",
            files::shown(folder)
        ))?;
    }
    for (fate, number) in stored.samples.iter().zip(1..) {
        if let Fate::Differs(case) = fate {
            terminal::warning(&format!("kept case `{case}`, which differs from sample {number}"));
        }
    }
    gaps.iter().chain(&stored.notes).for_each(|note| terminal::warning(note));
    if let Some(sentence) = unread_tolerance {
        terminal::warning(&format!(
            "no tolerance is set, as none could be read for certain from \"{}\"; if the statement \
             allows an error, run `ladle new {} --tolerance 1e-6` with that",
            one_line(sentence),
            text::shell_word(&stored.name)
        ));
    }
    if *lacks_checker {
        terminal::warning(&format!(
            "it seems to have several answers, so one that differs from a sample's needs a \
             checker; `ladle new {} --checker` starts one",
            text::shell_word(&stored.name)
        ));
    }
    if *has_exact_decimals && unread_tolerance.is_none() {
        tolerance::advise(&stored.name);
    }
    Ok(())
}

fn described(Tolerance { absolute, relative }: Tolerance) -> String {
    let bounds = [(absolute, "absolute"), (relative, "relative")].into_iter();
    let bounds = bounds.filter_map(|(bound, kind)| Some(format!("{:e} {kind}", bound?)));
    format!("tolerance {}", Vec::from_iter(bounds).join(" or "))
}

pub fn headline(file: &Path, is_new: bool) -> String {
    let verb = if is_new { "Created" } else { "Exists " };
    format!("{GOOD}{verb}{GOOD:#} {}", files::shown(file))
}

/// Outside text, made safe and short enough for part of a line.
pub fn one_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    text::printable(&text::clipped(&words.join(" "), 80))
}
