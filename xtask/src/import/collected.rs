//! Adds what a collection knows of a problem to a draft.

use anyhow::Result;

use super::draft::{ProblemDraft, Sample};
use super::{multi_test, problem_file, store};
use crate::base::settings::{Settings, Size, Time};
use crate::base::site::Address;
use crate::base::{fault, files, text};
use crate::workspace::cases::Case;
use crate::workspace::collection::Collected;
use crate::workspace::{Problem, Workspace};

const WAY_TO_SAMPLES: &str = "`listen` takes them from the browser, and `add` from you";

/// What the site itself has sent comes first. `name` is the one that the user typed.
///
/// A collection that cannot be read does not keep the problem from being started. Says whether
/// one has the problem.
pub fn fill_in(workspace: &Workspace, draft: &mut ProblemDraft, name: Option<&str>) -> bool {
    let Some(address) = address_of(workspace, draft, name) else {
        draft.notes.extend(name.and_then(|name| way_to_name_the_site(workspace, draft, name)));
        return false;
    };
    let collections = workspace.collections();
    let is_from_site = draft.settings.title.is_some();
    let found = collections.find(&address);
    let gap = match &found {
        Ok(Some(collected)) => {
            draft.settings.url.get_or_insert_with(|| address.to_string());
            fill_in_settings(&mut draft.settings, collected);
            if is_from_site {
                return true;
            }
            draft.gaps.extend(unknown_limits(&draft.settings));
            fill_in_samples(draft, collected)
        }
        Ok(None) if is_from_site || !collections.might_have(&address) => None,
        Ok(None) => Some(format!("no collection has it, so it has no samples; {WAY_TO_SAMPLES}")),
        Err(error) => Some(fault::message(error)),
    };
    draft.gaps.extend(gap);
    matches!(found, Ok(Some(_)))
}

/// Writes down that a problem has several answers, where only a collection says so. That outlasts
/// the clone, without which a right answer would get `WA`.
pub fn note_several_answers(problem: &Problem) -> Result<()> {
    let file = problem.settings_file();
    if problem.collected_checker().is_none() || Settings::read(&file)?.several_answers {
        return Ok(());
    }
    problem_file::set(&file, "several_answers", true.into())
}

/// The one that the problem will have once it is stored.
fn address_of(workspace: &Workspace, draft: &ProblemDraft, name: Option<&str>) -> Option<Address> {
    if let Some(url) = &draft.settings.url {
        return Address::parse(url);
    }
    let name = name?;
    let main = workspace.solutions().join(name).join("main.rs");
    if main.is_file() {
        return workspace.open(&main).ok()?.address();
    }
    let site = store::settle_site(workspace, &mut draft.clone(), name).ok()??;
    site.page_by_number(name.rsplit('/').next()?)
}

/// A bare number may be any site's, so that is left for the user to say.
fn way_to_name_the_site(workspace: &Workspace, draft: &ProblemDraft, name: &str) -> Option<String> {
    let address = workspace.sites.named("baekjoon").ok()?.page_by_number(name)?;
    let title = workspace.collections().find(&address).ok()??.metadata.title?;
    let has_no_site = store::settle_site(workspace, &mut draft.clone(), name).ok()?.is_none();
    (has_no_site && draft.settings.title.is_none()).then(|| {
        format!(
            "if this is Baekjoon's \"{}\", `ladle new {name} --for boj` fills it in from the collection",
            text::printable(&text::clipped(&title, 80))
        )
    })
}

fn fill_in_settings(settings: &mut Settings, Collected { metadata, checker, .. }: &Collected) {
    settings.title = settings.title.take().or(metadata.title.clone());
    settings.time_limit = settings.time_limit.or(metadata.time_limit().map(Time));
    settings.memory_limit = settings.memory_limit.or(metadata.memory_limit().map(Size));

    // In `problem.toml` a tolerance counts as the user's, and comes before the checker. That is
    // welcome only where it is all that the answers need, as it then takes no compiler.
    if checker.is_some() && settings.several_answers {
        (settings.tolerance, settings.abs_tolerance, settings.rel_tolerance) = (None, None, None);
    }
}

fn unknown_limits(settings: &Settings) -> impl Iterator<Item = String> + use<> {
    let limits =
        [("time", settings.time_limit.is_some()), ("memory", settings.memory_limit.is_some())];
    limits.into_iter().filter(|(_, is_known)| !is_known).map(|(kind, _)| {
        format!("the collection has no {kind} limit that could be Rust's; set {kind}_limit in problem.toml")
    })
}

/// Gives the reason if it cannot.
fn fill_in_samples(draft: &mut ProblemDraft, collected: &Collected) -> Option<String> {
    let read = |case: &Case| {
        let answer = case.answer.as_deref().map(files::read_text).transpose()?;
        Ok(Sample { input: files::read_text(&case.input)?, answer })
    };
    match collected.samples.iter().map(read).collect::<Result<Vec<Sample>>>() {
        Ok(samples) if samples.is_empty() => {
            let has_tests = !collected.references.is_empty() && !collected.generators.is_empty();
            let though = if has_tests { ", though `stress` can test it" } else { "" };
            Some(format!("the collection has no samples for it{though}; {WAY_TO_SAMPLES}"))
        }
        Ok(samples) => {
            draft.multi_test = multi_test::in_samples(&samples, false);
            draft.samples = samples;
            None
        }
        Err(error) => Some(fault::message(&error)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::collection::{CollectedProgram, SourceLanguage};

    #[test]
    fn a_checker_takes_the_place_of_a_tolerance_only_where_answers_may_differ_too() {
        let checker = CollectedProgram {
            path: "checker.cpp".into(),
            language: SourceLanguage::Cpp(23),
            is_spoiler: false,
            headers: "testlib".into(),
        };
        for (has_checker, several_answers, is_kept) in
            [(true, false, true), (true, true, false), (false, true, true)]
        {
            let collected =
                Collected { checker: has_checker.then(|| checker.clone()), ..Collected::default() };
            let mut settings =
                Settings { abs_tolerance: Some(1e-6), several_answers, ..Settings::default() };
            fill_in_settings(&mut settings, &collected);
            assert_eq!(
                settings.abs_tolerance.is_some(),
                is_kept,
                "{has_checker} {several_answers}"
            );
        }
    }
}
