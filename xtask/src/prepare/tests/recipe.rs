//! Which compiler, site facts and profile each kind of program gets.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::values::{reported, site};
use crate::base::fault::Blame;
use crate::base::process::Schedule;
use crate::base::settings::Edition;
use crate::base::site::Site;
use crate::bundle::Crate;
use crate::prepare::editions::EditionChoice;
use crate::prepare::recipe::{MainSource, Recipe};
use crate::prepare::{self, BuildFailure, BundleStyle, HelperKind, UncheckedBundle};
use crate::workspace::{Problem, Workspace};

const ADD: &str = "impl Solution { pub fn add(a: i32, b: i32) -> i32 { a + b } }";
const TYPED_CHECKER: &str = "impl Checker { pub fn add(a: i32, b: i32, result: i32, expected: Option<i32>) -> Result<(), String> { Ok(()) } }";

/// A problem in a folder of its own.
struct TempProblem {
    workspace: Workspace,
    problem: Problem,
    _folder: TempDir,
}

impl TempProblem {
    fn on(site: Site, solution: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("solutions/a")).unwrap();
        fs::write(folder.path().join("solutions/a/main.rs"), solution).unwrap();
        let workspace = Workspace::rooted_at(folder.path()).unwrap();
        let mut problem = workspace.problem("a").unwrap();
        problem.site = Some(site);
        TempProblem { workspace, problem, _folder: folder }
    }

    fn solution(&self) -> Recipe<'_> {
        Recipe::solution(&self.problem, BundleStyle::default()).unwrap()
    }

    fn helper(&self, kind: HelperKind) -> Recipe<'_> {
        Recipe::helper(&self.problem, Path::new("helper.rs"), kind).unwrap()
    }

    /// Whether a helper program with this text is run by a stand-in for the site's driver.
    fn gets_stand_in(&self, text: &str, kind: HelperKind) -> bool {
        let source = self.problem.folder.join("helper.rs");
        fs::write(&source, text).unwrap();
        Recipe::helper(&self.problem, &source, kind).unwrap().main_source.signature().is_some()
    }
}

/// AtCoder, with a toolchain named for it and a small stack.
fn strict_site() -> Site {
    Site { toolchain: Some("1.89".into()), stack: Some(8 << 20), ..site("atcoder") }
}

fn projects_rand() -> Crate {
    let mut rand = Crate::new("rand", Path::new("rand/lib.rs"), Edition(2021));
    rand.version = "0.1.2".into();
    rand.features.insert("own".into());
    rand
}

#[test]
fn a_solution_gets_the_sites_compiler_platform_crates_and_stack() {
    let (sample, atcoder) = (TempProblem::on(strict_site(), ""), strict_site());
    let recipe = sample.solution();
    let site = recipe.site_to_compile_for(&[projects_rand()]).unwrap();
    assert_eq!((site.rustc, &site.toolchain), (atcoder.rustc, &atcoder.toolchain));
    assert_eq!((&site.target, site.is_stable), (&atcoder.target, true));
    assert_eq!((&site.crates, &site.features), (&atcoder.crates, &atcoder.features));
    assert_eq!((recipe.profile.overflow_checks, recipe.profile.stack), (false, 8 << 20));
    assert!(matches!(recipe.main_source, MainSource::OwnMain));
}

#[test]
fn a_helper_gets_this_machines_compiler_and_the_projects_crates_but_the_sites_cfg() {
    let sample = TempProblem::on(strict_site(), "");
    let recipe = sample.helper(HelperKind::Other);
    let choosing_compiler = recipe.site.as_ref().unwrap();
    assert_eq!((choosing_compiler.rustc, &choosing_compiler.toolchain), (None, &None));
    let site = recipe.site_to_compile_for(&[projects_rand()]).unwrap();
    assert_eq!((&site.target, site.is_stable), (&None, false));
    assert_eq!(site.crates, [("rand".to_owned(), "0.1.2".to_owned())].into());
    assert!(site.features["rand"].contains(&"own".to_owned()));
    assert_eq!(site.cfg, ["atcoder"]);
}

#[test]
fn every_helper_has_a_large_stack_and_only_a_brute_force_checks_for_overflow() {
    let sample = TempProblem::on(strict_site(), "");
    let kinds = [HelperKind::BruteForce, HelperKind::Checker { solution: None }, HelperKind::Other];
    let profiles = kinds.map(|kind| sample.helper(kind).profile);
    assert_eq!(profiles.map(|profile| profile.overflow_checks), [true, false, false]);
    assert_eq!(profiles.map(|profile| profile.stack), [256 << 20; 3]);
}

#[test]
fn a_stated_edition_binds_only_the_solution_and_must_be_on_offer() {
    let mut sample = TempProblem::on(site("codeforces"), "");
    assert_eq!(sample.solution().edition, EditionChoice::Among(vec![Edition(2021), Edition(2024)]));
    sample.problem.settings.edition = Some(Edition(2024));
    assert_eq!(sample.solution().edition, EditionChoice::Stated(Edition(2024)));

    sample.problem.settings.edition = Some(Edition(2018));
    assert_eq!(sample.helper(HelperKind::Other).edition, EditionChoice::NotHandedIn);
    let error = Recipe::solution(&sample.problem, BundleStyle::default()).err().unwrap();
    let fault = reported(error.into());
    assert_eq!(fault.blame, Blame::Setup);
    let advice = "codeforces has no edition 2018; write 2021 or 2024, or leave `edition` out";
    assert!(fault.message.ends_with(advice), "{fault}");
}

#[test]
fn a_drivers_solution_type_is_left_out_even_if_the_signature_cannot_be_read() {
    let sample = TempProblem::on(site("leetcode"), "fn main() {}");
    let mut recipe = sample.solution();
    assert!(recipe.read_signature(&sample.problem).is_err());
    assert_eq!(recipe.main_source.supplied(), Some(vec!["Solution"]));
}

#[test]
fn on_a_site_with_a_driver_only_a_helper_in_its_form_gets_a_stand_in() {
    let sample = TempProblem::on(site("leetcode"), ADD);
    assert!(sample.gets_stand_in(ADD, HelperKind::BruteForce));
    assert!(!sample.gets_stand_in("fn main() {}", HelperKind::BruteForce));
    assert!(!sample.gets_stand_in(ADD, HelperKind::Other));
    assert!(sample.gets_stand_in(TYPED_CHECKER, HelperKind::Checker { solution: None }));
    assert!(!TempProblem::on(site("atcoder"), "").gets_stand_in(ADD, HelperKind::BruteForce));
}

#[test]
fn a_checker_that_is_given_the_solutions_signature_does_not_read_it_again() {
    let sample = TempProblem::on(site("leetcode"), ADD);
    let signature = sample.problem.signature().unwrap();
    fs::remove_file(&sample.problem.entry).unwrap();
    assert!(
        sample.gets_stand_in(TYPED_CHECKER, HelperKind::Checker { solution: Some(&signature) })
    );
}

#[test]
fn a_cancelled_build_blames_nothing_on_the_solution() {
    let sample = TempProblem::on(site("codeforces"), "fn main( {");
    let schedule = Schedule::default();
    schedule.cancellation.cancel();
    let goal = UncheckedBundle(BundleStyle::default());
    let failure = prepare::build(&sample.workspace, &sample.problem, goal, &schedule).unwrap_err();
    assert!(matches!(failure, BuildFailure::Cancelled));
    assert_eq!(reported(failure).blame, Blame::Setup);
}
