//! A program written against a release of the `xtask` library still compiles. Its structs have
//! public fields, so a program may list them all, and one more would break it.

use judge_tests::Scratch;
use xtask::compile::{Compiler, Profile, Unit};
use xtask::judge::{CaseReport, ProblemReport};
use xtask::prepare::{self, Style};
use xtask::settings::{Settings, SiteOverrides};
use xtask::site::Site;
use xtask::submit::{codeforces, desk};
use xtask::workspace::{Problem, Workspace, cases};
use xtask::{bundle, judge, run, stress};

/// Compiles only while the struct has just these fields.
macro_rules! has_only {
    ($($name:path { $($field:ident)* })*) => {$(
        const _: fn($name) = |value| {
            use $name as Struct;
            let Struct { $($field: _),* } = value;
        };
    )*};
}

has_only! {
    Settings {
        title url site time_limit memory_limit output_limit stack_limit compare ignore_case tolerance
        abs_tolerance rel_tolerance checker checker_protocol interactor interactive input_file
        output_file entry unordered_inner first_k
    }
    SiteOverrides {
        hosts rustc toolchain editions source_limit opt_level cfg stack crates compare ignore_case
        pages form upload language
    }
    Site {
        name aliases hosts rustc toolchain editions source_limit opt_level cfg stack crates compare
        ignore_case driver pages form upload language
    }
    Workspace { root here cache config sites }
    Problem { name entry folder cases settings site }
    ProblemReport { name verdict message cases skipped warnings bundle sources }
    CaseReport { name verdict cpu_ms wall_ms peak_kib message worst evidence }
    cases::Found { cases strays }
    prepare::Program { binary fresh bundle signature warnings }
    prepare::Submission { bundle checked_by too_new warnings }
    judge::Options { only folder debug verbose exhaustive }
    stress::Options { runs seed size debug }
    stress::Recipe { seed size }
    desk::Job { problem_name url source_code language_id }
    desk::Offer { job patience }
    run::Job { program arguments environment folder stdin stdout named_output limits }
    run::Conversation { solution interactor first_to_end dialogue }
}

/// Compiles only while these are exported under these names, whatever they are called inside.
const _: fn() = || {
    let _ = (prepare::tool, prepare::rival, judge::Executable::tool, judge::Executable::rival);
    let _ = (judge::Referee::arbiters, judge::Referee::obstacle, judge::Referee::seek_overflow);
    let _ = (judge::Input::vet, codeforces::Submission::summary);
    let _ = (desk::Desk::default, desk::serves, desk::served);
    let _ = (desk::PATH, desk::GREETING, desk::TAKEN, desk::UNCLAIMED);
};

#[test]
fn a_program_can_bundle_and_compile() {
    let scratch = Scratch::empty();
    scratch.write("a.rs", "fn main() { println!(\"{}\", cfg!(atcoder)); }");
    scratch.write("problem.toml", "site = 'atcoder'\nminify = true");
    let workspace = Workspace::around(scratch.root()).unwrap();
    let problem = workspace.problem("a.rs").unwrap();

    let (site, cache) = (problem.site.as_ref(), &scratch.root().join("cache"));
    let Style { prune, minify } = Style::default();
    let options = bundle::Options { site, supplied: None, prune, minify, cache };
    let bundle = bundle::bundle(&problem.entry, &options).unwrap();
    let compiler = Compiler::find(site, scratch.root(), cache).unwrap();
    let unit = Unit { bundle: &bundle, driver: "", site, compiler: &compiler, cache };
    unit.check().unwrap();
    let binary = unit.build(Profile { overflow_checks: false, stack: 8 << 20 }).unwrap();
    assert_eq!(std::process::Command::new(binary.path).output().unwrap().stdout, b"true\n");
}
