//! When editions are compared, and what comes of it, with the compiler's answers made up.

use super::*;
use crate::bundle::BundledLibrary;

/// A solution of edition 2021 in a bundle of 2024, with a place whose meaning 2024 has changed.
fn doubtful() -> Draft {
    let mut draft = plain();
    draft.doubts.open.push((0, 2024));
    draft
}

fn plain() -> Draft {
    Draft {
        bundle: Bundle::of_text("code", Edition(2024)),
        own: Edition(2021),
        libraries: Vec::new(),
        other_edition: None,
        doubts: Default::default(),
    }
}

/// As [`plain`], but the code is a library's, which is of edition 2024.
fn with_newer_library() -> Draft {
    let library = BundledLibrary { bytes: 0..4, edition: Edition(2024), is_third_party: false };
    Draft { libraries: vec![library], ..plain() }
}

/// What one comparison finds, and the text that it adds to the end of the draft.
type MadeUpRound = (Agreement, &'static str);

fn same() -> MadeUpRound {
    (Agreement::Same, "")
}

fn differs(incompatibility: Incompatibility, rewrite: &'static str) -> MadeUpRound {
    (Agreement::Differs(EditionRefusal { offset: 0, incompatibility }), rewrite)
}

fn unknown() -> MadeUpRound {
    (Agreement::Unknown("no `x`".to_owned()), "")
}

/// Settles `draft`, which must take a comparison in just these editions, with these answers.
fn settled(
    draft: &Draft,
    choice: EditionChoice,
    scrutiny: Scrutiny,
    answers: Vec<(u16, MadeUpRound)>,
) -> Settled {
    let mut answers = answers.into_iter();
    let settled = settle(draft, &choice, scrutiny, &mut |edition, changes| {
        let (year, (agreement, rewrite)) = answers.next().expect("one comparison too many");
        assert_eq!(edition, Edition(year));
        if !rewrite.is_empty() {
            changes.push(Change::new(4..4, rewrite));
        }
        Ok(agreement)
    });
    assert_eq!(answers.len(), 0, "too few comparisons");
    settled.unwrap()
}

fn of_doubts(draft: &Draft, answers: Vec<(u16, MadeUpRound)>) -> Settled {
    settled(draft, EditionChoice::Any, Scrutiny::Doubts, answers)
}

fn accepted(settled: Settled) -> Bundle {
    let Settled::Same(bundle) = settled else { panic!("it was not accepted") };
    bundle
}

fn refusal(settled: Settled) -> String {
    let Settled::Refused(fault) = settled else { panic!("it was not refused") };
    fault.message
}

#[test]
fn a_draft_with_no_doubt_is_compared_only_once_it_has_failed() {
    assert_eq!(accepted(of_doubts(&plain(), vec![])).text, "code");
    let failed = settled(&plain(), EditionChoice::Any, Scrutiny::Everything, vec![(2024, same())]);
    assert_eq!(accepted(failed).text, "code");
}

#[test]
fn a_rule_that_both_editions_share_is_no_doubt() {
    let mut draft = plain();
    draft.doubts.open.push((0, 2021));
    assert_eq!(accepted(of_doubts(&draft, vec![])).text, "code");
}

#[test]
fn it_is_rewritten_until_the_builds_agree_or_nothing_is_left_to_try() {
    let first = || (2024, differs(Incompatibility::IntoIter, " mended"));
    let mended = of_doubts(&doubtful(), vec![first(), (2024, same())]);
    assert_eq!(accepted(mended).text, "code mended");
    let last = (2024, differs(Incompatibility::NeverType, ""));
    let message = refusal(of_doubts(&doubtful(), vec![first(), last]));
    assert!(message.contains("a type that nothing states"), "{message}");
}

#[test]
fn a_rewrite_that_breaks_the_build_leaves_the_difference_standing() {
    let answers = vec![(2024, differs(Incompatibility::IntoIter, " broken")), (2024, unknown())];
    let message = refusal(of_doubts(&doubtful(), answers));
    assert!(message.contains("this `into_iter` gives other items"), "{message}");
    assert!(matches!(of_doubts(&doubtful(), vec![(2024, unknown())]), Settled::Undecided(..)));
}

#[test]
fn syntax_that_the_bundles_edition_lacks_is_refused_with_no_comparison() {
    let mut draft = with_newer_library();
    draft.bundle.edition = Edition(2021);
    draft.doubts.newer_syntax.push((0, 2024));
    let stated = EditionChoice::Stated(Edition(2021));
    let message = refusal(settled(&draft, stated, Scrutiny::Everything, vec![]));
    assert!(message.contains("there is no such syntax"), "{message}");
    assert!(message.ends_with(", or leave `edition` out of problem.toml"), "{message}");
}

#[test]
fn only_a_user_who_could_pick_the_older_edition_is_warned_against_it() {
    let mut draft = with_newer_library();
    draft.doubts.newer_syntax.push((0, 2024));
    let warnings = |choice| accepted(settled(&draft, choice, Scrutiny::Doubts, vec![])).warnings;
    for choice in [EditionChoice::Any, EditionChoice::Among(vec![Edition(2021), Edition(2024)])] {
        assert_eq!(warnings(choice), ["this needs edition 2024, so hand it in as Rust 2024"]);
    }
    assert!(warnings(EditionChoice::Among(vec![Edition(2024)])).is_empty());
    assert!(warnings(EditionChoice::Stated(Edition(2024))).is_empty());
    assert!(warnings(EditionChoice::NotHandedIn).is_empty());
}

#[test]
fn a_rewrite_for_the_older_edition_is_kept_only_if_it_suits_both() {
    let mut draft = with_newer_library();
    draft.doubts.open.push((0, 2024));
    let with_last = |in_newer| {
        let rewrite = (2021, differs(Incompatibility::IntoIter, " mended"));
        let bundle = accepted(of_doubts(&draft, vec![rewrite, (2021, same()), (2024, in_newer)]));
        (bundle.text, bundle.warnings.len())
    };
    assert_eq!(with_last(same()), ("code mended".to_owned(), 0));
    assert_eq!(with_last(differs(Incompatibility::IntoIter, "")), ("code".to_owned(), 1));
}
