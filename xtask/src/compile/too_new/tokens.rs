//! Finds the newer syntax that a few tokens give away, wherever they stand.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Finding;
use crate::syntax::{Lexed, TokenClass, Tokens};

/// The x86 features that `#[target_feature]` has gained, by the start of their names.
const TARGET_FEATURES: [(&str, u32); 14] = [
    ("avx512fp16", 94),
    ("avx512", 89),
    ("avxifma", 89),
    ("avxneconvert", 89),
    ("avxvnni", 89),
    ("gfni", 89),
    ("kl", 89),
    ("sha512", 89),
    ("sm", 89),
    ("sse4a", 91),
    ("tbm", 91),
    ("vaes", 89),
    ("vpclmulqdq", 89),
    ("widekl", 89),
];

/// The macros that can be called with no path in the last release that ladle knows.
const STD_MACROS: &str = "assert assert_eq assert_matches assert_ne cfg cfg_select column \
    compile_error concat dbg debug_assert debug_assert_eq debug_assert_matches debug_assert_ne env \
    eprint eprintln file format format_args include include_bytes include_str \
    is_x86_feature_detected line matches module_path option_env panic print println stringify \
    thread_local todo try r#try unimplemented unreachable vec write writeln";

const INFERRED_LENGTH: [&str; 3] = [";", "_", "]"];

pub fn findings(code: &Lexed) -> Vec<Finding> {
    let mut findings = Vec::new();
    for index in 0..code.tokens.len() {
        let mut add = |(index, what, since): (usize, &str, u32)| {
            if code.at(index) == "expr_2021" || !is_in_matcher(code, index) {
                findings.push(Finding::new(code.bytes(index).start, what, since));
            }
        };
        if let Some((what, since)) = syntax_at(code, index) {
            add((index, what, since));
        } else if code.reads(index, &INFERRED_LENGTH)
            && !is_own_syntax(code, index, &INFERRED_LENGTH)
        {
            add((index + 1, "`_` as an array's length", 89));
        } else if let Some(start) = attribute_at(code, index) {
            attribute(code, start, &mut add);
        } else if code.at(index) == "cfg" && code.call_at(index).is_some() {
            condition(code, code.inside(index + 2)).into_iter().for_each(add);
        } else if let (Some(open), "asm" | "global_asm") = (code.call_at(index), code.at(index)) {
            code.arguments(open).iter().filter_map(|it| operand(code, it.start)).for_each(add);
        }
    }
    findings
}

/// The macros that the bundle calls, and that neither it nor a known release of std defines.
pub fn unknown_macros(code: &Lexed) -> BTreeSet<&'static str> {
    let all = || 0..code.tokens.len();
    let is_call = |&index: &usize| code.call_at(index).is_some() && code.before(index) != "$";
    let mut names: BTreeSet<&str> = all().filter(is_call).map(|index| code.at(index)).collect();
    let defined = all().filter(|&index| code.reads(index, &["macro_rules", "!"]));
    for known in defined.map(|index| code.at(index + 2)).chain(STD_MACROS.split_whitespace()) {
        names.remove(known);
    }
    names
}

fn syntax_at(code: &Lexed, index: usize) -> Option<(&'static str, u32)> {
    let (token, next) = (code.at(index), code.at(index + 1));
    let after_abi = code.at(index + 2 + usize::from(code.is(index + 2, TokenClass::Literal)));
    Some(match (token, next) {
        _ if code.is(index, TokenClass::Literal) && token.starts_with('c') => {
            ("a `c\"…\"` string", 77)
        }
        _ if token.starts_with("'r#") => ("a raw lifetime", 83),
        ("&", "raw") if matches!(code.at(index + 2), "const" | "mut") => ("`&raw`", 82),
        ("unsafe", "extern") if after_abi == "{" => ("an `unsafe extern` block", 82),
        ("use", "<") => ("a `use<…>` bound", 82),
        ("expr_2021", _) if code.before(index) == ":" => ("`expr_2021`", 83),
        ("async", "|") => ("an async closure", 85),
        ("async", "move") if code.at(index + 2) == "|" => ("an async closure", 85),
        ("self" | "super", "as") if renames_keyword(code, index) => {
            ("importing `self` or `super` under another name", 95)
        }
        ("!" | "-" | "*", ".." | "..=") if !code.is(index.wrapping_sub(1), TokenClass::Close) => {
            ("a range right after a unary operator", 87)
        }
        ("...", ")" | ",") => return variadic(code, index),
        _ => return None,
    })
}

/// `use self as a;`, `use super::super as a;` and `use super::{self as a};`
fn renames_keyword(code: &Lexed, index: usize) -> bool {
    let mut start = index;
    if code.before(start) == "{" && code.at(start.wrapping_sub(2)) == "::" {
        start -= 1;
    }
    while code.before(start) == "::" && code.at(start.wrapping_sub(2)) == "super" {
        start -= 2;
    }
    code.before(start) == "use"
}

/// `extern "system" { fn f(a: u8, ...); }`
fn variadic(code: &Lexed, dots: usize) -> Option<(&'static str, u32)> {
    let block = code.enclosing(code.enclosing(dots)?)?;
    let since = match code.before(block).trim_matches('"') {
        "sysv64" | "win64" | "efiapi" => 91,
        "system" => 93,
        _ => return None,
    };
    Some(("`...` with this ABI", since))
}

fn operand(code: &Lexed, start: usize) -> Option<(usize, &'static str, u32)> {
    let start = if code.at(start + 1) == "=" { start + 2 } else { start };
    match code.at(start) {
        "const" => Some((start, "a `const` operand in assembly", 82)),
        "label" => Some((start, "a `label` operand in assembly", 87)),
        "#" => Some((start, "`#[cfg]` in assembly", 93)),
        _ => None,
    }
}

/// If an attribute starts at `index`, the index of its name.
fn attribute_at(code: &Lexed, index: usize) -> Option<usize> {
    let open = index + 1 + usize::from(code.at(index + 1) == "!");
    (code.at(index) == "#" && code.at(open) == "[").then_some(open + 1)
}

fn attribute(code: &Lexed, name: usize, add: &mut impl FnMut((usize, &'static str, u32))) {
    let arguments = if code.at(name + 1) == "(" { code.arguments(name + 1) } else { Vec::new() };
    let starting = |word| arguments.iter().map(|it| it.start).find(|&it| code.at(it) == word);
    match code.at(name) {
        "diagnostic" => add((name, "`#[diagnostic]`", 78)),
        "collapse_debuginfo" => add((name, "`#[collapse_debuginfo]`", 79)),
        "expect" => add((name, "`#[expect]`", 81)),
        "allow" | "warn" | "deny" | "forbid" => {
            starting("reason").into_iter().for_each(|at| add((at, "a lint's `reason`", 81)));
        }
        "unsafe" if starting("naked").is_some() => add((name, "a naked function", 88)),
        "unsafe" => add((name, "`#[unsafe(…)]`", 82)),
        "repr" if starting("u128").or(starting("i128")).is_some() => {
            add((name, "an enum of 128 bits", 89));
        }
        "target_feature" => {
            let lists = arguments.iter().map(|argument| code.at(argument.start + 2));
            for feature in lists.flat_map(|list| list.trim_matches('"').split(',')) {
                let mut known = TARGET_FEATURES.iter();
                if let Some(&(_, since)) = known.find(|(start, _)| feature.starts_with(start)) {
                    add((name, "this target feature", since));
                }
            }
        }
        "cfg" | "cfg_attr" if !arguments.is_empty() => {
            condition(code, arguments[0].clone()).into_iter().for_each(&mut *add);
            arguments[1..].iter().for_each(|inner| attribute(code, inner.start, add));
        }
        _ => {}
    }
}

/// The bundler has already put something older in the place of `true` and `false`.
fn condition(code: &Lexed, mut tokens: Range<usize>) -> Option<(usize, &'static str, u32)> {
    Some((tokens.find(|&index| code.at(index) == "target_abi")?, "`cfg(target_abi)`", 78))
}

/// Whether the token is given to one of the bundle's macros, and a rule takes these very `texts`.
/// `read!([u8; _])` then means something of its own.
pub fn is_own_syntax(code: &Lexed, index: usize, texts: &[&str]) -> bool {
    let all = || 0..code.tokens.len();
    let is_own_call = |open: usize| {
        let definition = ["macro_rules", "!", code.at(open.wrapping_sub(2))];
        code.before(open) == "!" && all().any(|at| code.reads(at, &definition))
    };
    code.all_enclosing(index).any(is_own_call)
        && all().any(|at| code.reads(at, texts) && is_in_matcher(code, at))
}

/// Whether the token is on the left of a `=>` in a `macro_rules!`.
fn is_in_matcher(code: &Lexed, index: usize) -> bool {
    code.all_enclosing(index).any(|open| {
        code.at(code.after(open)) == "=>"
            && code.enclosing(open).is_some_and(|it| code.opens_rules(it))
    })
}
