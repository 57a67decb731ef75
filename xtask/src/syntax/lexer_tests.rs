use proc_macro2::{TokenStream, TokenTree};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The words and literals that proc-macro2 finds, which is the oracle.
fn expected(stream: TokenStream, found: &mut Vec<String>) {
    let mut after_quote = false;
    for tree in stream {
        match &tree {
            TokenTree::Group(group) => expected(group.stream(), found),
            TokenTree::Ident(_) if after_quote => found.push(format!("'{tree}")),
            TokenTree::Ident(_) | TokenTree::Literal(_) => found.push(tree.to_string()),
            TokenTree::Punct(_) => {}
        }
        after_quote = matches!(tree, TokenTree::Punct(punct) if punct.as_char() == '\'');
    }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "a", "r#type", "한글", "'a ", "'\\''", "'\"'", "'한'", "b'x'", "\"s \\\" // \"", "r#\"a\"b\"#",
    "br\"\\\"", "c\"x\"", "1", "1.", "1.5e-3", "0x1e", "1usize", "..", "..=", ".", "::", "->", "-",
    "+", " ", "\n", "// c \" \n", " /* a /* ' */ \" */", "( 1 )", "{ }", "<", ">", "$", "!",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn agrees_with_proc_macro2(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..9)) {
        let text = pieces.join(" ");
        let mut wanted = Vec::new();
        expected(text.parse().unwrap(), &mut wanted);
        let lexed = Lexed::new(text).unwrap();
        let classes = [TokenClass::Word, TokenClass::Lifetime, TokenClass::Literal];
        let named = (0..lexed.tokens.len()).filter(|&i| classes.contains(&lexed.tokens[i].class));
        prop_assert_eq!(named.map(|i| lexed.at(i)).collect::<Vec<_>>(), wanted);
    }

    #[test]
    fn any_text_is_covered_or_refused(text in "[rbc#\"'\\\\/*(){}.e01+한\u{a0} \n]{0,12}") {
        match Lexed::new(text.clone()) {
            Ok(lexed) => {
                let pieces = (0..=lexed.tokens.len()).flat_map(|i| [&text[lexed.gap(i)], lexed.slice(i..lexed.len().min(i + 1))]);
                prop_assert_eq!(pieces.collect::<String>(), text.as_str());
            }
            Err(error) => prop_assert!(text.is_char_boundary(error.offset)),
        }
    }
}

#[test]
fn a_number_takes_only_its_own_dot_and_sign() {
    let lexed = Lexed::new("1..2 1.max 1usize-1 0x1e-1 1e-1 2.".to_owned()).unwrap();
    let words: Vec<&str> = (0..lexed.tokens.len()).map(|index| lexed.at(index)).collect();
    assert_eq!(words.join(" "), "1 .. 2 1 . max 1usize - 1 0x1e - 1 1e-1 2.");
}

#[test]
fn a_name_is_normalised_and_its_text_is_not() {
    let lexed = Lexed::new("\u{1112}\u{1161}\u{11ab} 한".to_owned()).unwrap();
    assert_eq!(lexed[0].text, lexed[1].text);
    assert_ne!(lexed.slice(0..1), lexed.slice(1..2));
}

#[test]
fn a_librarys_tests_are_skipped_unless_they_are_broken() {
    let lexed = |text: &str| {
        Lexed::of_file(&format!("#[cfg(test)] mod tests {{ {text} }} fn f"), FileId::new(1))
    };
    let tokens = lexed("fn t() { \"}\"; }").unwrap();
    assert!(tokens.reads(8, &["tests", "{", "}", "fn", "f", ""]));
    assert!(lexed("fn t() {").is_err());
}
