//! Starts a problem from a draft, and finds what the user has yet to set for it.

use std::path::PathBuf;

use anyhow::Result;

use super::draft::ProblemDraft;
use super::generator::GeneratorOrigin;
use super::store::{Store, Stored};
use super::{collected, extras, name, problem_file};
use crate::base::fault;
use crate::base::settings::Settings;
use crate::compare::Tolerance;
use crate::workspace::Workspace;

/// A problem that is in the workspace, and that the user is yet to be told of.
pub struct Started {
    pub stored: Stored,
    /// What could not be read from its page.
    pub gaps: Vec<String>,
    pub title: Option<String>,
    /// The one that the import has brought, if the problem has it now.
    pub tolerance: Option<Tolerance>,
    /// A collection's checker judges its outputs.
    pub has_collected_checker: bool,
    pub advice: Vec<NewProblemAdvice>,
    /// An untouched generator that was written again, to fit what the import has brought.
    pub generator: Option<(PathBuf, GeneratorOrigin)>,
}

/// A reason to think that the problem's settings would reject a right answer.
#[derive(Debug, PartialEq)]
pub enum NewProblemAdvice {
    /// This sentence seems to allow an error, and the problem has no tolerance.
    UnreadTolerance(String),
    /// It has several answers, and no checker yet.
    LacksChecker,
    /// Its answers are decimals, and nothing allows an error in them.
    ExactDecimals,
}

/// Starts one problem, under the name that the user typed or else under its own.
pub fn one(workspace: &Workspace, draft: ProblemDraft, typed: Option<&str>) -> Result<Started> {
    let name = typed.map(name::typed).transpose()?;
    let mut store = Store::open(workspace)?;
    let mut started = put(&mut store, draft, name.as_deref(), None)?;
    started.stored.notes.extend(store.close());
    Ok(started)
}

/// As [`Store::put`]. A `tolerance` of the user's replaces any other.
pub fn put(
    store: &mut Store,
    mut draft: ProblemDraft,
    name: Option<&str>,
    tolerance: Option<f64>,
) -> Result<Started> {
    let workspace = store.workspace();
    let is_collected = collected::fill_in(workspace, &mut draft, name);
    let title = draft.settings.title.clone();
    let gaps = std::mem::take(&mut draft.gaps);
    let mut signs = AnswerSigns::of(&draft);
    let stored = store.put(draft, name)?;
    if let Some(tolerance) = tolerance {
        problem_file::set_tolerance(&workspace.problem(&stored.name)?.settings_file(), tolerance)?;
    }
    let mut started = Started {
        stored,
        gaps,
        title,
        tolerance: None,
        has_collected_checker: false,
        advice: Vec::new(),
        generator: None,
    };
    if !started.stored.is_new
        && let Ok(problem) = workspace.problem(&started.stored.name)
    {
        match extras::refit_generator(workspace, &problem) {
            Ok(generator) => started.generator = generator,
            Err(error) => {
                started.stored.notes.push(format!("kept the generator: {}", fault::message(&error)))
            }
        }
    }
    // The settings that count are those on disk, which the user may have written before.
    if (is_collected || signs != AnswerSigns::default())
        && let Ok(problem) = workspace.problem(&started.stored.name)
    {
        if is_collected {
            collected::note_several_answers(&problem)?;
            signs.has_several_answers |= problem.collected_checker().is_some();
        }
        let in_force = Tolerance::of(&problem.settings);
        started.tolerance = in_force.filter(|_| in_force == signs.tolerance);
        started.has_collected_checker =
            problem.collected_checker().is_some_and(|it| it.program().is_some());
        if !started.has_collected_checker {
            started.advice = signs.advice(&problem.settings);
        }
    }
    Ok(started)
}

/// What a draft shows of the answers that are right.
#[derive(Default, PartialEq)]
struct AnswerSigns {
    tolerance: Option<Tolerance>,
    unread_tolerance: Option<String>,
    has_decimals: bool,
    has_several_answers: bool,
}

impl AnswerSigns {
    fn of(draft: &ProblemDraft) -> Self {
        AnswerSigns {
            tolerance: Tolerance::of(&draft.settings),
            unread_tolerance: draft.unread_tolerance.clone(),
            has_decimals: has_decimals(draft),
            has_several_answers: draft.settings.several_answers,
        }
    }

    fn advice(self, settings: &Settings) -> Vec<NewProblemAdvice> {
        if settings.checker.is_some() || settings.interactive {
            return Vec::new();
        }
        let lacks_tolerance = Tolerance::of(settings).is_none();
        let unread = self.unread_tolerance.filter(|_| lacks_tolerance);
        let has_exact_decimals = self.has_decimals && lacks_tolerance && unread.is_none();
        // The site's checker may be there only to allow an error in the decimals.
        let may_be_for_decimals = self.has_decimals && self.tolerance.is_none();

        let mut advice = Vec::from_iter(unread.map(NewProblemAdvice::UnreadTolerance));
        if self.has_several_answers && !may_be_for_decimals {
            advice.push(NewProblemAdvice::LacksChecker);
        }
        if has_exact_decimals {
            advice.push(NewProblemAdvice::ExactDecimals);
        }
        advice
    }
}

/// Whether an answer has a number such as `0.5`. LeetCode's have a tolerance by default.
fn has_decimals(draft: &ProblemDraft) -> bool {
    let is_decimal = |word: &str| {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
        let parts = word.trim_start_matches('-').split_once('.');
        parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
    };
    let answers = draft.samples.iter().filter_map(|sample| sample.answer.as_ref());
    draft.code.is_none() && answers.flat_map(|answer| answer.split_whitespace()).any(is_decimal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_is_given_only_for_what_the_settings_leave_open() {
        let decimals = || AnswerSigns { has_decimals: true, ..AnswerSigns::default() };
        let several = || AnswerSigns { has_several_answers: true, ..AnswerSigns::default() };
        let unread = || AnswerSigns { unread_tolerance: Some("about".into()), ..decimals() };
        let plain = Settings::default();
        let tolerant = Settings { tolerance: Some(1e-6), ..Settings::default() };
        let checked = Settings { checker: Some("check.rs".into()), ..Settings::default() };

        assert_eq!(decimals().advice(&plain), [NewProblemAdvice::ExactDecimals]);
        assert_eq!(several().advice(&plain), [NewProblemAdvice::LacksChecker]);
        assert_eq!(unread().advice(&plain), [NewProblemAdvice::UnreadTolerance("about".into())]);
        let both = AnswerSigns { has_several_answers: true, ..decimals() };
        assert_eq!(both.advice(&plain), [NewProblemAdvice::ExactDecimals]);
        assert_eq!(unread().advice(&tolerant), []);
        assert_eq!(several().advice(&checked), []);
    }
}
