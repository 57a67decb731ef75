//! Code of another edition means what it meant, or is refused. The compiler is the oracle.

use judge_tests::{Project, Ran, Scratch};

pub fn project(own: u16, main: &str, edition: u16, library: &str) -> Project {
    let package = |name, edition| format!("[package]\nname = '{name}'\nedition = \"{edition}\"");
    Project::from_text(&format!(
        "--- Cargo.toml\n{}\n[workspace]\n[dependencies]\nlib.path = 'lib'\n--- src/main.rs\n{main}\n\
         --- lib/Cargo.toml\n{}\n--- lib/src/lib.rs\n{library}\n",
        package("case", own),
        package("lib", edition)
    ))
}

/// What `source` prints when the compiler is given this edition.
pub fn output(source: &str, edition: u16) -> String {
    project(edition, "", edition, "").output_of(source)
}

/// The bundle, which has to be of this edition and to draw no warning.
#[track_caller]
fn bundled(project: &Project, flags: &[&str], edition: u16) -> String {
    let Ran { stdout, stderr, .. } = project.bundle(flags).exits(0);
    assert!(
        stderr.lines().count() == 1 && stderr.contains(&format!("edition {edition},")),
        "{stderr}"
    );
    stdout
}

const CALLS_F: &str = "fn main() { lib::f(); }";
const CODEFORCES: [&str; 2] = ["--for", "cf"];
const ONLY_2021: [&str; 2] = ["--for", "cses"];
const ONLY_2024: [&str; 2] = ["--for", "library-checker"];

const CASES: &str = include_str!("drops.rs");

/// The line, the name and the text of each case.
fn cases() -> impl Iterator<Item = (usize, &'static str, &'static str)> {
    let named = |(line, text): (usize, &'static str)| {
        Some((line, text.strip_prefix("pub fn ")?.split('(').next()?, text))
    };
    (1..).zip(CASES.lines()).filter_map(named)
}

fn main_that_calls(path: &str, names: &[&str]) -> String {
    let call = |name| {
        format!("println!(\"{name} {{}}#\", std::panic::catch_unwind({path}{name}).is_ok());")
    };
    format!("fn main() {{ {} }}", names.iter().map(call).collect::<String>())
}

/// No rewrite makes a temporary of 2024 outlive the variables of its block.
fn can_move_up(name: &str) -> bool {
    !name.starts_with("case_tail_")
}

/// Bundles the cases that `is_kept`, as a library of edition `own`, and gives the bundle.
fn keeps_its_meaning(own: u16, solution: u16, flags: &[&str], is_kept: fn(&str) -> bool) -> String {
    let names: Vec<&str> = cases().map(|(_, name, _)| name).filter(|name| is_kept(name)).collect();
    let meant = output(&format!("{CASES}\n{}", main_that_calls("", &names)), own);
    let project = project(solution, &main_that_calls("lib::", &names), own, CASES);
    let bundle = project.bundle(flags).exits(0).stdout;
    assert_eq!(output(&bundle, solution), meant);
    for (_, _, text) in cases().filter(|(_, name, _)| name.starts_with("case_plain_")) {
        // A closure that takes a part is rewritten unasked, where code could measure it.
        let may_change = own == 2018 && text.contains("_closure");
        assert!(may_change || bundle.contains(text), "{text}\n{bundle}");
    }
    bundle
}

#[test]
fn every_case_but_the_plain_ones_depends_on_its_edition() {
    let names: Vec<&str> = cases().map(|(_, name, _)| name).collect();
    let program = format!("{CASES}\n{}", main_that_calls("", &names));
    let (old, new) = (output(&program, 2018), output(&program, 2024));
    for (name, (old, new)) in names.iter().zip(old.split('#').zip(new.split('#'))) {
        // The tree's borrow lasts longer, which only other code could tell.
        let is_same = name.starts_with("case_plain_") || *name == "case_if_let_tree";
        assert_eq!(old == new, is_same, "{name}");
    }
}

#[test]
fn a_library_of_2018_keeps_its_meaning_in_2021() {
    keeps_its_meaning(2018, 2021, &[], |_| true);
}

#[test]
fn a_library_of_2018_or_2021_keeps_its_meaning_in_2024() {
    keeps_its_meaning(2018, 2024, &[], can_move_up);
    keeps_its_meaning(2021, 2024, &["--no-check"], can_move_up);
}

#[test]
fn a_library_of_2024_keeps_its_meaning_in_2021() {
    keeps_its_meaning(2024, 2021, &["--for", "kattis"], |_| true);
}

#[test]
fn a_solution_that_moves_up_is_right_in_its_own_edition_too() {
    let bundle = keeps_its_meaning(2024, 2021, &[], |_| true);
    assert_eq!(output(&bundle, 2024), output(&bundle, 2021));
}

#[test]
fn a_drop_that_cannot_be_kept_is_refused_with_its_place() {
    for (line, name, _) in cases().filter(|(_, name, _)| !can_move_up(name)) {
        let project = project(2024, &main_that_calls("lib::", &[name]), 2021, CASES);
        let ran = project.bundle(&["--no-check"]).exits(1);
        assert!(
            ran.stderr.starts_with(&format!("error: lib/src/lib.rs:{line}:")),
            "{}",
            ran.stderr
        );
        let ran = ran.stderr_has("this is edition 2021, and in the bundle's edition 2024 a `");
        assert_eq!(ran.stderr_has("end the expression with `;`").stdout, "");
    }
}

#[test]
fn what_2024_rejects_is_rewritten() {
    let library = r##"
        #![allow(dependency_on_unit_never_type_fallback)]
        fn any<T: Default>() -> Option<T> { Some(T::default()) }
        fn falls_back() -> Option<u8> { any()?; Some(1) }
        pub fn view<T: std::fmt::Debug>(all: &Vec<T>) -> &impl std::fmt::Debug { all }
        pub fn mapped(all: &[u8], by: impl Fn(usize) -> usize) -> impl Iterator<Item = usize> { (0..all.len()).map(by) }
        #[cfg_attr(all(), no_mangle)] pub extern "C" fn exported() -> u8 { 2 }
        macro_rules! count { ($($all:tt)*) => { [$(stringify!($all)),*].len() } }
        macro_rules! prefix { ($($all:expr),*) => {{ const N: usize = 1; &vec![$($all),*][..N] }} }
        pub fn f() {
            assert_eq!(prefix![7, 8].len(), 1);
            for (mut a, _) in &[(1, 2)] { a += 1; print!("{a} "); }
            std::env::set_var("A", "b");
            let length = { String::from("ab").as_str() }.len();
            println!("{:?} {} {} {length}", falls_back(), exported(), count!(#"a"# ##));
        }"##;
    let main = r#"fn main() {
        let mut all = vec![5];
        for index in lib::mapped(&all, |it| it) { all.push(index as u8); }
        println!("{:?}", lib::view(&all));
        lib::f();
    }"#;
    let bundle = bundled(&project(2024, main, 2021, library), &[], 2024);
    assert_eq!(output(&bundle, 2024), "[5, 0]\n2 Some(1) 2 5 2\n");
}

#[test]
fn a_solution_changes_only_where_it_has_to() {
    let plain = "fn total(all: &[u8]) -> u8 { let c = std::cell::RefCell::new(0); \
                 if let Some(x) = all.first() { *c.borrow_mut() += x } else { println!() } c.take() }";
    let main = format!(
        "static mut ALL: Vec<u8> = Vec::new();\n{plain}\n\
         fn main() {{ unsafe {{ ALL.push(1); if let Some(ref x) = &ALL.pop() {{ println!(\"{{}}\", total(&[*x])) }} }} }}"
    );
    let project = project(2021, &main, 2021, "");
    let bundle = bundled(&project, &ONLY_2024, 2024);
    assert_eq!(
        bundle.trim_end(),
        format!("#![allow(static_mut_refs)] {}", main.replace("ref x", "x"))
    );
    assert_eq!(bundled(&project, &["--for", "library-checker", "--no-check"], 2024), bundle);
    assert_eq!(output(&bundle, 2024), "1\n");
}

#[test]
fn a_static_mut_is_allowed_where_the_site_adds_code() {
    let main = "static mut SEEN: Vec<i32> = Vec::new();\nimpl Solution {\n    \
                pub fn count(n: i32) -> i32 { unsafe { SEEN.push(n); SEEN.len() as i32 } }\n}";
    let bundle = bundled(&project(2021, main, 2021, ""), &["--for", "leetcode"], 2024);
    assert_eq!(bundle.trim_end(), main.replace("impl", "#[allow(static_mut_refs)] impl"));
}

#[test]
fn a_panic_in_rewritten_code_has_its_own_place() {
    let main = "use std::cell::RefCell;\nfn main() {\n    let c = RefCell::new(None::<u8>);\n    \
                if let Some(_) = *c.borrow() {} else { c.replace(None); None::<u8>.unwrap(); };\n}";
    let project = project(2024, main, 2024, "");
    let scratch = project.scratch.write("test/1.in", "").write("test/1.out", "");
    scratch.ladle(&["judge", "src/main.rs", "--for", "kattis"]).exits(1).stdout_has("main.rs:4:72");
}

#[test]
fn a_returned_impl_trait_holds_its_arguments_on_an_old_compiler() {
    let plain = "fn upto(n: &u8) -> impl Iterator<Item = u8> { 0..*n }";
    let main = format!(
        "{plain}
        struct Row<'a>(&'a [u8]);
        impl Row<'_> {{
            fn sums(&self, b: &[u8], by: impl Fn(u8) -> u8) -> impl Iterator<Item = u8> {{
                self.0.iter().zip(b).map(move |(a, b)| by(a + b))
            }}
        }}
        fn main() {{ println!(\"{{:?}}\", Vec::from_iter(Row(&[1]).sums(&[2], |x| x * 2).chain(upto(&1)))) }}"
    );
    let bundle = bundled(&project(2024, &main, 2024, ""), &ONLY_2021, 2021);
    assert!(bundle.starts_with(plain), "{bundle}");
    assert_eq!(output(&bundle, 2021), "[6, 0]\n");
}

#[test]
fn what_a_procedural_macro_makes_has_the_macros_edition() {
    let library = r#"use proc_macro::TokenStream;
        #[proc_macro_attribute]
        pub fn remade(_: TokenStream, item: TokenStream) -> TokenStream { item.to_string().parse().unwrap() }"#;
    let main = r#"struct Loud;
        impl Drop for Loud { fn drop(&mut self) { print!("drop ") } }
        #[lib::remade]
        fn main() {
            if let (_, 1) = (&Loud, 0) {} else { print!("else ") };
            for item in vec![1u8].into_boxed_slice().into_iter() { println!("{}", size_of_val(&item) == 1) }
        }"#;
    for (own, edition, meant) in
        [(2024, 2021, "else drop false\n"), (2021, 2024, "drop else true\n")]
    {
        let project = project(own, main, edition, library);
        let manifest = project.scratch.read("lib/Cargo.toml") + "\n[lib]\nproc-macro = true";
        project.scratch.write("lib/Cargo.toml", manifest);
        assert_eq!(output(&bundled(&project, &[], own), own), meant);
    }
}

#[test]
fn a_fallback_that_shows_is_refused() {
    let library = "fn show<T>(_: impl Fn() -> T) { println!(\"{}\", std::any::type_name::<T>()) }\n\
                   pub fn f() { show(|| panic!()) }";
    project(2024, CALLS_F, 2021, library)
        .bundle(&[])
        .exits(1)
        .stderr_has("lib.rs:1:")
        .stderr_has("state the type");
}

const CHAIN: &str = "if let Some(n) = Some(3) && n > 2 { println!(\"{n}\") }";

#[test]
fn the_solution_moves_up_to_its_library() {
    let project = project(2021, CALLS_F, 2024, &format!("pub fn f() {{ {CHAIN} }}"));
    let ran = project.bundle(&CODEFORCES).exits(0).stderr_has("lib.rs:1: this needs edition 2024");
    assert_eq!(output(&ran.stderr_has("edition 2024,").stdout, 2024), "3\n");
    let scratch = project.scratch.write("test/1.in", "").write("test/1.out", "3");
    scratch.ladle(&["submit", "src/main.rs", "--for", "cf"]).exits(0).stdout_has("Pick Rust 2024");
    let refused = project.bundle(&ONLY_2021).exits(1).stderr_has("lib.rs:1:");
    refused.stderr_has(
        "this is edition 2024, and in the bundle's edition 2021 there is no such syntax",
    );
}

#[test]
fn the_library_moves_down_where_the_solution_cannot_move_up() {
    let main = "struct Loud(u8);\nimpl Drop for Loud { fn drop(&mut self) { print!(\"{}\", self.0) } }\n\
                fn main() { lib::f(); let _a = Loud(1); drop(Loud(2).0) }";
    let project = project(2021, main, 2024, "pub fn f() {}");
    assert_eq!(output(&bundled(&project, &CODEFORCES, 2021), 2021), "12");
    project.bundle(&ONLY_2024).exits(1).stderr_has("main.rs:3:");
}

#[test]
fn problem_toml_chooses_among_the_sites_editions() {
    let project = project(2021, CALLS_F, 2024, "pub fn f() {}");
    bundled(&project, &CODEFORCES, 2024);
    project.scratch.write("src/problem.toml", "site = 'cf'\nedition = 2021");
    bundled(&project, &[], 2021);
    let refused = project.bundle(&ONLY_2024).exits(2).stderr_has("problem.toml:2");
    refused.stderr_has("library-checker has no edition 2021; write 2024");
}

#[test]
fn a_loose_file_gets_2024_if_it_needs_that() {
    let scratch = Scratch::empty();
    scratch.write("A.rs", format!("fn main() {{ {CHAIN} }}")).write("problem.toml", "site = 'cf'");
    scratch.write("test/1.in", "").write("test/1.out", "3");
    scratch.ladle(&["judge", "A.rs"]).exits(0).stderr_has("hand it in as Rust 2024");
    scratch.ladle(&["submit", "A.rs"]).exits(0).stdout_has("Pick Rust 2024");
    scratch.ladle(&["judge", "A.rs", "--for", "kattis"]).exits(1).stderr_has("let chains");

    // Its own mistake is shown, and not the syntax that 2021 lacks.
    scratch.write("A.rs", format!("fn main() {{ {CHAIN} missing(); }}"));
    let ran = scratch.ladle(&["bundle", "A.rs"]).exits(1).stderr_has("`missing`");
    assert!(!ran.stderr.contains("let chains"), "{}", ran.stderr);
}

#[test]
fn a_mistake_in_a_solution_that_moves_is_not_blamed_on_the_edition() {
    let main = "fn main() { let out = std::io::LineWriter::new(std::io::stdout()); missing(out); }";
    let ran = project(2021, main, 2021, "").bundle(&ONLY_2024).exits(1).stderr_has("`missing`");
    assert!(!ran.stderr.contains("edition"), "{}", ran.stderr);
}

/// Such a bundle is as quick to make for every site.
#[test]
fn no_compiler_is_asked_about_the_usual_solution() {
    let scratch = Scratch::with_algo();
    let cache = scratch.root().join("own-cache");
    let names = ["dice", "rank", "examples/many-a-plus-b", "soup", "examples/invert-tree"];
    for (name, site) in names.into_iter().zip(["atcoder", "library-checker", "cf", "lc", "lc"]) {
        let folder = format!("solutions/{name}");
        let mut command = scratch.copy(&folder, &folder).command();
        command.env("LADLE_CACHE", &cache).args(["bundle", name, "--no-check", "--for", site]);
        Ran::of(&mut command, b"").exits(0);
        assert!(cache.is_dir() && !cache.join("builds").exists(), "{name}");
    }
}
