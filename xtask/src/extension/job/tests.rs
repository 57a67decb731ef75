use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::events::TabEvent;
use super::messages::{
    FieldCheck, FormChecks, FormSight, PageReport, PageRole, Press, PressProgress, SiteSubmission,
    SubmissionState,
};
use super::pages::JobPages;
use super::state::{JobState, TabReply};
use crate::base::settings::{Config, Edition};
use crate::base::site::{Address, Sites};

const PROBLEM: &str = "https://codeforces.com/contest/9/problem/C";
const FORM: &str = "https://codeforces.com/contest/9/submit/C";
const LIST: &str = "https://codeforces.com/contest/9/my";

fn pages(url: &str) -> Option<JobPages> {
    JobPages::at(Sites::new(&Config::default()).at(url)?, &Address::parse(url)?)
}

fn offered(problem: &str) -> JobState {
    JobState::new(pages(problem).unwrap(), Edition(2021), true)
}

const RIGHT: FormChecks =
    FormChecks { text: FieldCheck::Right, problem: FieldCheck::Right, language: FieldCheck::Right };

fn sight(at: u64, id: Option<u64>, progress: PressProgress) -> PageReport {
    let attempt = Some(Press { at, checks: RIGHT, id, progress });
    PageReport::Sight { form: FormSight::Loading, attempt }
}

fn found(id: u64) -> PressProgress {
    let (state, verdict) = (SubmissionState::Pending, String::new());
    PressProgress::Found { submission: SiteSubmission { id, state, verdict, failure: None } }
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
        let role = pages(problem).unwrap().role(page);
        assert_eq!(role == PageRole::Form, is_form, "{problem} at {page}");
    }
}

#[test]
fn there_is_no_job_where_the_extension_cannot_fill_a_form() {
    for problem in
        ["https://codeforces.net/contest/9/problem/C", "https://cses.fi/problemset/task/1068"]
    {
        assert!(pages(problem).is_none(), "{problem}");
    }
}

#[test]
fn a_contests_form_is_learnt_only_from_its_problems_page_and_on_its_site() {
    const PAGE: &str = "https://acmicpc.net/contest/problem/12/3";
    const LINKED: &str = "https://acmicpc.net/contest/submit/12/3";
    let mut state = offered(PAGE);
    for (page, link, is_taken) in [
        ("https://acmicpc.net/contest/problem/12/4", LINKED, false),
        (PAGE, "https://page.test/submit/1", false),
        (PAGE, LINKED, true),
        (PAGE, "https://acmicpc.net/submit/1000", true),
    ] {
        state.hear(1, page, PageReport::FormLink { address: link.to_owned() });
        assert_eq!(
            state.hear(1, LINKED, PageReport::Take).0 == TabReply::Source,
            is_taken,
            "{link}"
        );
    }
}

#[test]
fn a_sight_that_is_repeated_or_overtaken_tells_nothing() {
    let mut state = offered(PROBLEM);
    let mut hear = |report| state.hear(1, LIST, report).1;
    let sent = || sight(5, None, PressProgress::Sent);
    assert_eq!(hear(sent()), [TabEvent::Pressed(RIGHT), TabEvent::Progress(PressProgress::Sent)]);
    assert_eq!(hear(sent()), []);
    assert_eq!(
        hear(sight(5, Some(8), found(8))),
        [TabEvent::Identified(8), TabEvent::Progress(found(8))]
    );
    assert_eq!(hear(sent()), []);
    assert_eq!(hear(sight(6, Some(9), found(9))), []);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn whatever_is_reported_one_tab_gets_the_source_and_one_submission_counts(
        reports in prop::collection::vec((0..2_i64, 0..3_usize, 0..3, 0..4_u64, 0..4_u64), 0..20),
    ) {
        let (mut state, mut owner, mut own_id) = (offered(PROBLEM), None, None);
        for (tab, page, kind, id, row) in reports {
            let page = [FORM, LIST, "https://page.test/contest/9/submit/C"][page];
            let report = match kind {
                0 => PageReport::Take,
                1 => sight(row, None, PressProgress::Sent),
                _ => sight(id, Some(id), found(row)),
            };
            let (reply, events) = state.hear(tab, page, report);
            if reply == TabReply::Source {
                prop_assert_eq!((page, *owner.get_or_insert(tab)), (FORM, tab));
            }
            for event in events {
                match event {
                    TabEvent::Identified(id) => prop_assert_eq!(own_id.replace(id), None),
                    TabEvent::Progress(PressProgress::Found { submission }) => {
                        prop_assert_eq!(Some(submission.id), own_id);
                        prop_assert!(owner.is_none_or(|owner| owner == tab));
                    }
                    _ => {}
                }
            }
        }
    }
}
