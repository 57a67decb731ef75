//! A library of another edition means what it meant, or there is a warning.

use judge_tests::Project;

use super::clean_bundle;

fn project(own: u16, main: &str, edition: u16, library: &str) -> Project {
    let package = |name, edition| format!("[package]\nname = '{name}'\nedition = \"{edition}\"");
    Project::from_text(&format!(
        "--- Cargo.toml\n{}\n[workspace]\n[dependencies]\nlib.path = 'lib'\n--- src/main.rs\n{main}\n\
         --- lib/Cargo.toml\n{}\n--- lib/src/lib.rs\n{library}\n",
        package("case", own),
        package("lib", edition)
    ))
}

/// What `source` prints when the compiler is given this edition.
fn output(source: &str, edition: u16) -> String {
    project(edition, "", edition, "").output_of(source)
}

const DROPS: &str = include_str!("drops.rs");

/// The compiler is the oracle: a case must draw a warning just where its output differs.
#[test]
fn a_drop_draws_a_warning_where_the_edition_changes_the_output() {
    let cases: Vec<(usize, &str)> = (1..)
        .zip(DROPS.lines())
        .filter_map(|(line, text)| Some((line, text.strip_prefix("pub fn ")?.split('(').next()?)))
        .filter(|(_, name)| name.starts_with("case_"))
        .collect();
    let calls = |path: &str| -> String {
        let call = |(_, name): &(usize, &str)| {
            format!("println!(\"{{}}#\", std::panic::catch_unwind({path}{name}).is_ok());")
        };
        cases.iter().map(call).collect()
    };
    let alone = format!("{DROPS}\nfn main() {{ {} }}", calls(""));
    let [old, middle, new] = [2018, 2021, 2024].map(|edition| (edition, output(&alone, edition)));
    let mut unchanged: Vec<&str> = cases.iter().map(|&(_, name)| name).collect();
    for (library, solution) in [(&old, &middle), (&middle, &old), (&middle, &new), (&new, &middle)]
    {
        let main = format!("fn main() {{ {} }}", calls("lib::"));
        let warnings =
            project(solution.0, &main, library.0, DROPS).bundle(&["--no-check"]).exits(0).stderr;
        let outputs = library.1.split('#').zip(solution.1.split('#'));
        for (&(line, name), (meant, got)) in cases.iter().zip(outputs) {
            let is_warned = warnings.contains(&format!("lib/src/lib.rs:{line}: this is edition"));
            assert_eq!(is_warned, meant != got, "{name}, from {} to {}", library.0, solution.0);
            unchanged.retain(|&other| other != name || !is_warned);
        }
    }
    assert!(unchanged.iter().all(|name| name.starts_with("case_plain_")), "{unchanged:?}");
    let line = 1 + DROPS.lines().position(|line| line.starts_with("macro_rules! cached")).unwrap();
    let ran = project(2021, "fn main() { lib::in_a_macro() }", 2024, DROPS).bundle(&[]).exits(0);
    ran.says(&format!("lib/src/lib.rs:{line}: this is edition 2024"));
}

const PRINTS: &str = "fn main() { println!(\"{}\", lib::f()); }";
const CODEFORCES: [&str; 2] = ["--for", "cf"];

#[test]
fn a_library_gets_the_newer_edition_that_it_needs() {
    for library in [
        "pub fn f() -> u8 { if let Some(n) = Some(3) && n > 2 { n } else { 0 } }",
        "pub fn f() -> u8 {\n let c = std::cell::RefCell::new(None);\n \
         if let Some(n) = *c.borrow() { n } else { *c.borrow_mut().insert(3) }\n}",
        // Only the compiler finds this one.
        "pub fn f() -> u8 { let all: Vec<u8> = Box::<[u8]>::from([3]).into_iter().collect(); all[0] }",
    ] {
        let project = project(2021, PRINTS, 2024, library);
        let ran = project
            .bundle(&CODEFORCES)
            .exits(0)
            .says("hand it in as Rust 2024")
            .says("edition 2024,");
        assert_eq!(output(&ran.stdout, 2024), "3\n");
        let scratch = project.scratch.write("test/1.in", "").write("test/1.out", "3");
        scratch.ladle(&["submit", "src/main.rs", "--for", "cf"]).exits(0).says("Pick Rust 2024");
    }
}

#[test]
fn the_solutions_edition_stays_where_it_will_do() {
    let library = "pub fn f() -> u8 { 3 }\npub fn spare() -> bool { if let Some(n) = Some(3) && n > 2 { true } else { false } }";
    let plain = project(2021, PRINTS, 2024, library);
    clean_bundle(&plain, &CODEFORCES);
    plain.bundle(&CODEFORCES).says("edition 2021");

    // The library only seems to need 2024, and the solution does not compile in it.
    let main = "static mut N: u8 = 0;\nfn main() { unsafe { let ref n = &N; let &(ref _a,) = &(n,); } lib::f(); }";
    let library = "pub fn f() { let c = std::cell::RefCell::new(Some(1)); if let Some(_) = *c.borrow() {} else {}; }";
    let ran = project(2021, main, 2024, library).bundle(&CODEFORCES).exits(0);
    ran.says("hand it in as Rust 2021").says("edition 2021,");
}
