//! A last line in a generator with digests of its code and of its comments, which shows later edits.
//!
//! The file carries its own proof, so that holds in a clone, and whatever cases are added.

use crate::base::files;
use crate::syntax::Lexed;

const MARK: &str = "// By this, ladle knows that the file is unedited:";
/// The hex digits of each digest.
const DIGITS: usize = 10;

/// A text that does not lex gets no stamp.
pub fn stamped(text: &str) -> String {
    let text = without_stamp(text);
    match digests(&text) {
        Some(Digests { code, comments }) => {
            format!("{}\n\n{MARK} {code} {comments}\n", text.trim_end())
        }
        None => text,
    }
}

pub fn fits_code(text: &str) -> bool {
    digests_in(text).zip(digests(text)).is_some_and(|((code, _), own)| own.code == code)
}

pub fn fits_code_and_comments(text: &str) -> bool {
    digests(text).is_some_and(|own| digests_in(text) == Some((&own.code, &own.comments)))
}

fn digests_in(text: &str) -> Option<(&str, &str)> {
    text.lines().find_map(|line| line.strip_prefix(MARK))?.trim().split_once(' ')
}

fn without_stamp(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.starts_with(MARK)).collect()
}

/// The same for any layout that rustfmt may give a text, with a stamp or without.
#[derive(Debug, PartialEq)]
pub struct Digests {
    pub code: String,
    pub comments: String,
}

pub fn digests(text: &str) -> Option<Digests> {
    let lexed = Lexed::new(without_stamp(text)).ok()?;
    let tokens = Vec::from_iter((0..lexed.tokens.len()).map(|at| lexed.slice(at..at + 1)));
    let kept = tokens.iter().zip(layout_tokens(&tokens)).filter(|(_, is_layout)| !is_layout);
    let gaps = (0..=tokens.len()).map(|at| &lexed.text[lexed.gap(at)]);
    Some(Digests {
        code: digest(kept.map(|(token, _)| *token)),
        comments: digest(gaps.flat_map(str::split_whitespace)),
    })
}

fn digest<'t>(words: impl Iterator<Item = &'t str>) -> String {
    files::fingerprint(words)[..DIGITS].to_owned()
}

/// A pair of delimiters whose end is yet to come.
#[derive(Default)]
struct OpenGroup {
    start: usize,
    has_statements: bool,
    has_arms: bool,
}

/// For each token, whether rustfmt may add or drop it: a comma that ends a list or an arm, and the
/// braces around the one expression of a closure or an arm.
fn layout_tokens(tokens: &[&str]) -> Vec<bool> {
    let mut is_layout = vec![false; tokens.len()];
    let mut groups: Vec<OpenGroup> = Vec::new();
    for (at, &token) in tokens.iter().enumerate() {
        match (token, groups.last_mut()) {
            ("(" | "[" | "{", _) => groups.push(OpenGroup { start: at, ..OpenGroup::default() }),
            (";", Some(group)) => group.has_statements = true,
            ("=>", Some(group)) => group.has_arms = true,
            (",", Some(group)) => {
                let is_last = matches!(tokens.get(at + 1), Some(&(")" | "]" | "}" | ">")));
                is_layout[at] = is_last || group.has_arms;
            }
            (")" | "]" | "}", Some(group)) => {
                let is_body = matches!(tokens[..group.start].last(), Some(&("|" | "=>")));
                if token == "}" && is_body && !group.has_statements {
                    (is_layout[group.start], is_layout[at]) = (true, true);
                }
                groups.pop();
            }
            _ => {}
        }
    }
    is_layout
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: &str = "//! Sums.\nfn main() {\n    for _ in 0..n { f(a, |x| x + 1); }\n    \
                        g(match k { 1 => \"a b\", _ => c });\n}\n";

    #[test]
    fn layout_is_no_edit() {
        let text = stamped(CODE);
        for (old, new) in [
            ("\n", "\r\n"),
            ("    ", "\t"),
            ("f(a, |x| x + 1)", "f(\na,\n|x| {\nx + 1\n},\n)"),
            ("\"a b\", _ => c", "{ \"a b\" } _ => c,"),
        ] {
            assert!(fits_code_and_comments(&text.replace(old, new)), "{new}");
        }
        assert_eq!(stamped(&text), text);
    }

    #[test]
    fn a_comment_is_the_users_work_but_no_edit_of_the_code() {
        for text in [stamped(CODE).replace("Sums", "합"), stamped(CODE) + "// n <= 50\n"] {
            assert!(fits_code(&text) && !fits_code_and_comments(&text), "{text}");
        }
    }

    #[test]
    fn any_change_of_the_code_is_an_edit() {
        let text = stamped(CODE);
        for (old, new) in [
            ("0..n", "0..=n"),
            ("a b", "a  b"),
            ("{ f(a, |x| x + 1); }", "{} f(a, |x| x + 1);"),
            ("g(", "// g("),
            ("fn main() {", "fn main() { \""),
        ] {
            assert!(!fits_code(&text.replace(old, new)), "{new}");
        }
        assert!(!fits_code(&(text + "fn more() {}")) && !fits_code(CODE));
    }
}
