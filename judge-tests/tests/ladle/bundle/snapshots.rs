//! Each project in `projects/` bundles to a program that prints what `cargo run` printed, and has
//! lost all that its author marked with the word "spare". The snapshot is the bundle.

use std::fs;

use judge_tests::{Project, repository};

use super::clean_bundle;

fn check(name: &str) {
    let project = Project::named(name);
    let bundle = clean_bundle(&project, &[]);
    assert_eq!(project.output_of(&bundle), project.stdout, "{name}");
    let mut words = bundle.split(|c: char| !c.is_alphanumeric());
    assert!(!words.any(|word| word.to_lowercase().starts_with("spare")), "{name}:\n{bundle}");
    // Other people's crates are not copied into this repository.
    if !project.scratch.read("Cargo.lock").contains("source = ") {
        insta::with_settings!({
            snapshot_path => "../../../snapshots/projects",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(name, bundle) });
    }
    // Unpruned, that one needs its procedural macro.
    if name != "build-script" {
        let whole = project.bundle(&["--minify", "--no-prune", "--no-check"]).exits(0).stdout;
        assert_eq!(project.output_of(&whole), project.stdout, "{name}, whole and minified");
    }
}

#[test]
fn every_project_is_correct_and_pruned() {
    let files = fs::read_dir(repository().join("judge-tests/projects")).unwrap();
    let names: Vec<String> =
        files.map(|file| file.unwrap().path().file_stem().unwrap().display().to_string()).collect();
    assert!(names.len() > 30);
    std::thread::scope(|scope| {
        for share in names.chunks(names.len().div_ceil(4)) {
            scope.spawn(|| share.iter().for_each(|name| check(name)));
        }
    });
}

#[test]
fn ac_library_rs_is_tight_and_credited() {
    for (name, most) in [("acl-dsu", 1_250), ("acl-convolution", 14_000)] {
        let bundle = Project::named(name).bundle(&["--no-check"]).exits(0).stdout;
        let size = bundle.chars().filter(|c| !c.is_whitespace()).count();
        assert!(size <= most, "{name}: {size} characters");
        assert!(bundle.contains("// ac-library-rs 0.2.0, under CC0-1.0\n"), "{bundle}");
    }
}
