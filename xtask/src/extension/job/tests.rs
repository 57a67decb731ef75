use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::messages::{Event, ListedSubmission, PageReport, SiteSubmission, Step, SubmissionState};
use super::state::JobState;
use super::target::JobPages;
use crate::settings::{Config, Edition};
use crate::site::{Address, Sites};

const SOURCE: &str = "// 풀이\nfn main() {}\n";
const PROBLEM: &str = "https://codeforces.com/contest/9/problem/C";
const FORM: &str = "https://codeforces.com/contest/9/submit/C";
const LIST: &str = "https://codeforces.com/contest/9/my";

fn target(url: &str) -> Option<JobPages> {
    JobPages::at(Sites::new(&Config::default()).at(url)?, &Address::parse(url)?)
}

fn offered() -> JobState {
    JobState::new(target(PROBLEM).unwrap(), SOURCE.to_owned(), Edition(2021))
}

fn pressed(newest: Option<u64>) -> PageReport {
    PageReport::Pressed { text: Some(SOURCE.to_owned()), newest, list: None }
}

fn listed(rows: &[(u64, &str)]) -> PageReport {
    let row = |&(id, problem): &(u64, &str)| {
        let (state, verdict) = (SubmissionState::Pending, String::new());
        let submission = SiteSubmission { id, state, verdict, failure: None };
        ListedSubmission { problem: problem.to_owned(), submission }
    };
    PageReport::Listed { submissions: rows.iter().map(row).collect() }
}

fn found(state: &mut JobState, rows: &[(u64, &str)]) -> Option<u64> {
    match state.hear(LIST, listed(rows)).1? {
        Event::Submission(submission) => Some(submission.id),
        other => panic!("{other:?}"),
    }
}

#[test]
fn only_a_problems_own_form_is_its_form() {
    for (problem, page, is_form) in [
        ("www.acmicpc.net/problem/1008", "https://acmicpc.net/submit/1008", true),
        ("www.acmicpc.net/problem/1008", "https://www.acmicpc.net/submit/10080", false),
        ("www.acmicpc.net/problem/1008", "https://www.acmicpc.net/submit/1008/77", false),
        ("www.acmicpc.net/problem/1008", "http://www.acmicpc.net/submit/1008", false),
        ("www.acmicpc.net/problem/1008", "https://acmicpc.net.page.test/submit/1008", false),
        ("www.acmicpc.net/problem/1008", "https://atcoder.jp/submit/1008", false),
        (PROBLEM, "https://codeforces.com/contest/9/submit/C?csrf_token=1", true),
        (PROBLEM, "https://codeforces.com/contest/9/submit/D", false),
        ("leetcode.com/problems/a-b", "https://leetcode.com/problems/a-b/description/", true),
        ("leetcode.com/problems/a-b", "https://leetcode.com/problems/a-b-ii/", false),
        ("leetcode.com/contest/w/problems/a", "https://leetcode.com/problems/a/", true),
        ("atcoder.jp/contests/c/tasks/c_a", "https://atcoder.jp/contests/c/submit", true),
        ("atcoder.jp/contests/c/tasks/c_a", "https://atcoder.jp/contests/d/submit", false),
    ] {
        assert_eq!(target(problem).unwrap().is_form(page), is_form, "{problem} at {page}");
    }
}

#[test]
fn there_is_no_job_where_the_extension_cannot_fill_a_form() {
    for problem in [
        "https://codeforces.net/contest/9/problem/C",
        "https://cses.fi/problemset/task/1068",
        "https://www.acmicpc.net/contest/problem/12/3",
    ] {
        assert!(target(problem).is_none(), "{problem}");
    }
}

#[test]
fn the_editor_is_compared_byte_for_byte() {
    for (text, is_exact) in [(SOURCE.to_owned(), true), (SOURCE.replace('\n', "\r\n"), false)] {
        let mut state = offered();
        state.hear(FORM, PageReport::Take);
        let (_, event) =
            state.hear(FORM, PageReport::Filled { text, language: None, has_problem: true });
        assert_eq!(event, Some(Event::Filled { is_exact, language: None, has_problem: true }));
    }
}

#[test]
fn the_submission_is_the_newest_one_to_this_problem_and_stays_so() {
    let mut state = offered();
    assert_eq!(found(&mut state, &[(8, PROBLEM)]), None, "Submit is yet to be pressed");
    state.hear(FORM, pressed(Some(7)));
    assert_eq!(found(&mut state, &[(9, "https://codeforces.com/contest/9/problem/D")]), None);
    assert_eq!(found(&mut state, &[(7, PROBLEM)]), None);
    let rows = [(8, PROBLEM), (10, "https://codeforces.com/problemset/problem/9/C")];
    assert_eq!(found(&mut state, &rows), Some(10));
    assert_eq!(found(&mut state, &[(11, PROBLEM), (10, PROBLEM)]), Some(10));
}

#[test]
fn nothing_is_followed_after_a_refusal_or_where_the_old_ones_are_unknown() {
    let mut refused = offered();
    refused.hear(FORM, pressed(Some(7)));
    assert_eq!(refused.hear(FORM, PageReport::Opened), (Step::Watch, Some(Event::Reopened)));
    assert_eq!(found(&mut refused, &[(8, PROBLEM)]), None);

    let mut blind = offered();
    let event = Event::Pressed { is_exact: Some(true), is_followed: false };
    assert_eq!(blind.hear(FORM, pressed(None)).1, Some(event));
    assert_eq!(found(&mut blind, &[(8, PROBLEM)]), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn whatever_is_reported_the_source_goes_out_once_and_no_old_verdict_comes_back(
        reports in prop::collection::vec((0..3_usize, 0..4, 0..9_u64), 0..20),
    ) {
        let (mut state, mut handed_out, mut floor) = (offered(), 0, None);
        for (page, kind, id) in reports {
            let page = [FORM, LIST, "https://page.test/contest/9/submit/C"][page];
            let report = match kind {
                0 => PageReport::Opened,
                1 => PageReport::Take,
                2 => pressed(Some(id)),
                _ => listed(&[(id, PROBLEM)]),
            };
            match state.hear(page, report) {
                (Step::Fill { .. }, _) => {
                    handed_out += 1;
                    prop_assert_eq!((page, handed_out), (FORM, 1));
                }
                (_, Some(Event::Pressed { .. })) => floor = Some(id),
                (_, Some(Event::Submission(own))) => {
                    prop_assert!(floor.is_some_and(|floor| own.id > floor));
                }
                _ => {}
            }
        }
    }
}
