//! LeetCode problems, from the import to the verdict.

mod bundling;
mod checkers;
mod corpus;
mod generators;
mod importing;
mod judging;
mod one_process;
mod rejected;
mod repositories;
mod round_trip;
mod routines;
mod starters;
mod stress;

use judge_tests::Scratch;

/// What the site's starter code imports for a tree problem, and a name for the tree's type.
const TREE: &str =
    "use std::cell::RefCell;\nuse std::rc::Rc;\ntype Tree = Option<Rc<RefCell<TreeNode>>>;\n";

/// Most of a build's time would go to optimising the driver.
const UNOPTIMISED: &str = "sites.leetcode.opt_level = 0";

/// A workspace with the one problem `p`, and no Cargo project around it.
fn problem(source: &str, settings: &str, cases: &[(&str, &str)]) -> Scratch {
    let scratch = optimised_problem(source, settings, cases);
    scratch.write("ladle.toml", UNOPTIMISED);
    scratch
}

/// As [`problem`], but built with the site's own flags.
fn optimised_problem(source: &str, settings: &str, cases: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("solutions/p/main.rs", source);
    scratch.write("solutions/p/problem.toml", format!("site = \"leetcode\"\n{settings}\n"));
    for (number, (input, answer)) in (1..).zip(cases) {
        scratch.write(&format!("judge-tests/cases/p/{number}.in"), input);
        scratch.write(&format!("judge-tests/cases/p/{number}.out"), answer);
    }
    scratch
}

/// The verdicts of `p`'s cases, with spaces between them.
#[track_caller]
fn verdicts(scratch: &Scratch) -> String {
    let ran = scratch.ladle(&["judge", "p", "--json"]);
    let report = ran.json();
    let cases = report["problems"][0]["cases"].as_array().filter(|cases| !cases.is_empty());
    let cases = cases.unwrap_or_else(|| panic!("no case ran: {ran:?}"));
    eprintln!("{cases:#?}");
    cases.iter().map(|case| case["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}
