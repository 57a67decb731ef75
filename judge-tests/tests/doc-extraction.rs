//! `cargo doc-examples` finds the examples that rustdoc would, and makes the same programs of them.

#[path = "../benches/doc-examples/extract/mod.rs"]
mod extract;

use extract::{Example, Expectation, Library};
use judge_tests::Scratch;

/// The examples of a library `shapes` that has these files, and the feature `std`.
fn examples_of(edition: &str, files: &[(&str, &str)]) -> anyhow::Result<Vec<Example>> {
    let scratch = Scratch::empty();
    for (path, text) in files {
        scratch.write(path, text);
    }
    extract::examples(&Library {
        name: "shapes".into(),
        root: scratch.root().join("src/lib.rs"),
        edition: edition.into(),
        features: vec!["std".into()],
    })
}

fn examples(source: &str) -> Vec<Example> {
    examples_of("2021", &[("src/lib.rs", source)]).unwrap()
}

/// Each example's line, and the body of its `main`.
fn bodies(examples: &[Example]) -> Vec<(usize, &str)> {
    let mut bodies = Vec::new();
    for example in examples {
        let body = example.program.strip_prefix("fn main() {\n").unwrap();
        bodies.push((example.line, body.strip_suffix("\n}\n").unwrap()));
    }
    bodies
}

/// The program that is made of one code block.
fn program(edition: &str, code: &str) -> String {
    let source = format!("#![doc = {:?}]", format!("```\n{code}\n```"));
    examples_of(edition, &[("src/lib.rs", &source)]).unwrap().remove(0).program
}

#[test]
fn every_form_of_docs_is_read() {
    let source = r#"//! ```
//! inner();
//! ```
/// ```
#[inline]
/// outer();
/// ```
fn a() {}
/**
 * ```
 * starred();
 * ```
 */
fn b() {}
/**
    ```
    *plain = 1;
    ```
*/
fn c() {}
#[doc = "```\nattribute();\n```"]
fn d() {}
macro_rules! make { ($text:expr) => {
    #[doc = $text]
    ///
    /// Prose.
    ///
    ///     indented();
    fn e() {}
} }
// ```
// comment();
// ```
const TEXT: &str = "
/// ```
/// string();
/// ```";
"#;
    let expected = [
        (1, "inner();"),
        (4, "outer();"),
        (10, "starred();"),
        (16, "*plain = 1;"),
        (21, "attribute();"),
        (28, "indented();"),
    ];
    assert_eq!(bodies(&examples(source)), expected);
    assert_eq!(bodies(&examples(&source.replace('\n', "\r\n"))), expected);
}

#[test]
fn an_open_fence_ends_with_its_items_docs() {
    let found = examples("//! ```\n//! a();\n/// ```\n/// b();\nfn f() {}\n/// Prose.\nfn g() {}");
    assert_eq!(bodies(&found), [(1, "a();"), (3, "b();")]);
}

#[test]
fn an_included_file_is_the_origin_of_its_examples() {
    let module = ("src/deep/mod.rs", "#![doc = include_str!(\"../../guide.md\")]");
    let guide = ("guide.md", "# Guide\n\n```rust\nincluded();\n```\n");
    let found = examples_of("2021", &[module, guide]).unwrap();
    assert_eq!(bodies(&found), [(3, "included();")]);
    assert!(found[0].file.ends_with("guide.md"));

    let error = examples_of("2021", &[module]).unwrap_err();
    assert!(format!("{error:#}").contains("guide.md"), "{error:#}");
}

#[test]
fn cfg_attr_follows_the_features() {
    let source = r#"#[cfg_attr(not(feature = "std"), doc = "```ignore")]
#[cfg_attr(all(doc, any(feature = "std", feature = "serde")), doc = "```")]
#[cfg_attr(feature = "serde", doc = "off();")]
/// on();
/// ```
fn f() {}"#;
    assert_eq!(bodies(&examples(source)), [(2, "on();")]);
}

#[test]
fn tags_say_what_is_expected() {
    let expectation = |tags: &str| {
        let found = examples(&format!("//! ```{tags}\n//! f();\n//! ```"));
        found.first().map(|example| example.expectation)
    };
    for tags in ["", "rust", "edition2018", "rust,unknown"] {
        assert_eq!(expectation(tags), Some(Expectation::Succeeds), "{tags}");
    }
    for tags in ["ignore", "rust,ignore", "compile_fail,E0308", "text", "toml", "sh,no_run"] {
        assert_eq!(expectation(tags), None, "{tags}");
    }
    assert_eq!(expectation("rust, should_panic"), Some(Expectation::Panics));
    assert_eq!(expectation("should_panic,no_run"), Some(Expectation::Compiles));
}

#[test]
fn identical_examples_count_once() {
    let docs = "//! ```\n//! f();\n//! ```\n";
    let files = [("src/lib.rs", docs), ("src/other.rs", docs)];
    assert_eq!(examples_of("2021", &files).unwrap().len(), 1);
}

#[test]
fn hidden_lines_are_part_of_the_program() {
    assert_eq!(
        program("2021", "# use a::B;\n#\n#[derive(B)]\n  # struct C;\n##[test] fn d() {}"),
        "fn main() {\nuse a::B;\n\n#[derive(B)]\nstruct C;\n#[test] fn d() {}\n}\n"
    );
}

#[test]
fn only_a_top_level_main_is_the_programs_own() {
    assert_eq!(program("2021", "use a::B;\nfn main() {}"), "use a::B;\nfn main() {}\n");
    for code in ["// fn main() {}", "fn maintain() {}", "mod m { fn main() {} }", "broken("] {
        assert_eq!(program("2021", code), format!("fn main() {{\n{code}\n}}\n"));
    }
}

#[test]
fn crate_attributes_and_extern_crates_stay_outside_main() {
    assert_eq!(
        program("2021", "// 한글\n#![allow(unused)]\n#[macro_use]\nextern crate shapes as s; f();"),
        "// 한글\n#![allow(unused)]\n#[macro_use]\nextern crate shapes as s;\nfn main() {\nf();\n}\n"
    );
}

#[test]
fn the_2015_edition_declares_the_crate_once() {
    let declared = "extern crate shapes;\nfn main() {\nshapes::f();\n}\n";
    assert_eq!(program("2015", "shapes::f();"), declared);
    assert_eq!(program("2015", "extern crate shapes;\nshapes::f();"), declared);
    assert_eq!(program("2018", "shapes::f();"), "fn main() {\nshapes::f();\n}\n");
}

#[test]
fn a_block_that_ends_with_ok_may_use_the_question_mark() {
    let code = "println!(\"{}\", \"7\".parse::<u8>()?);\n# Ok::<(), std::num::ParseIntError>(())";
    let program = program("2021", code);
    assert_eq!(judge_tests::Project::from_text("").output_of(&program), "7\n");
}
