//! Respells a file of one edition so that it reads the same in another.
//!
//! This runs before parsing, since syn knows only recent editions. No line break is added or
//! removed, so line numbers hold. What needs names resolved is in `editions`.

use std::ops::{Range, RangeInclusive};

use crate::base::settings::Edition;
use crate::base::sort;
use crate::bundle::cargo::Crate;
use crate::syntax::{FileId, Lexed, TokenClass, Tokens};

/// The respelled text, if anything has to change.
pub fn respelled(file: &Lexed, krate: &Crate, editions: RangeInclusive<Edition>) -> Option<String> {
    let mut edits = respellings(file, krate, editions);
    let is_solution = file.first().is_some_and(|token| token.span().file == FileId::ENTRY);
    if is_solution && edits.iter().any(|it| it.1 == "expr_2021") && !may_pass_newer_expression(file)
    {
        edits.retain(|it| it.1 != "expr_2021");
    }
    let (mut text, mut copied) = (String::new(), 0);
    for (range, new) in &edits {
        text.extend([&file.text[copied..range.start.max(copied)], new]);
        copied = range.end.max(copied);
    }
    (!edits.is_empty()).then(|| text + &file.text[copied..])
}

/// Whether a macro of this file could be given `_` or `const`, which `expr` matches from 2024 on.
fn may_pass_newer_expression(file: &Lexed) -> bool {
    let all = || 0..file.len();
    let is_definition = |index: usize| file.reads(index.wrapping_sub(2), &["macro_rules", "!"]);
    let names: Vec<&str> = all().filter(|&it| is_definition(it)).map(|it| file.at(it)).collect();
    let may_pass = |index: usize| match file.call_at(index) {
        Some(open) => file.inside(open).any(|inner| matches!(file.at(inner), "_" | "const")),
        // The name is handed on, or is a macro's argument itself.
        None => !is_definition(index) || file.at(index) == "$",
    };
    let has_other_files =
        |index| file.at(index) == "include" || file.at(index) == "mod" && file.at(index + 2) == ";";
    all().any(|index| has_other_files(index) || names.contains(&file.at(index)) && may_pass(index))
}

/// The bytes that have to change to suit all of `editions`, and their new text, in order.
pub fn respellings(
    file: &Lexed,
    krate: &Crate,
    editions: RangeInclusive<Edition>,
) -> Vec<(Range<usize>, &'static str)> {
    let (own, oldest, target) = (krate.edition.0, editions.start().0, editions.end().0);
    if own == target && oldest >= 2021 {
        return Vec::new();
    }
    let mut speller = Speller { file, edits: Vec::new() };
    // Half of all tokens are punctuation that starts no rule, and are skipped for speed.
    let starts_a_rule = |&index: &usize| match file[index].class {
        TokenClass::Word | TokenClass::Lifetime => true,
        TokenClass::Literal => own < 2021,
        _ => file.at(index) == "#" || own < 2021 && matches!(file.at(index), "(" | "::" | "..."),
    };
    for index in (0..file.tokens.len()).filter(starts_a_rule) {
        if own == 2015 {
            speller.leave_2015(index);
        }
        if own < 2021 {
            speller.name_dyn_and_ranges(index);
        }
        if own < 2021 && target >= 2021 {
            speller.enter_2021(index);
        }
        if own < 2024 && target >= 2024 {
            speller.enter_2024(index);
        }
        if own >= 2021 && oldest < 2021 {
            speller.leave_2021(index);
        }
        if oldest == 2015 {
            speller.replace_core(index);
        }
        if own > 2015 && oldest == 2015 {
            speller.enter_2015(index, krate);
        }
    }
    sort::by_key(&mut speller.edits, |(range, _)| (range.start, range.end));
    speller.edits
}

struct Speller<'f> {
    file: &'f Lexed,
    edits: Vec<(Range<usize>, &'static str)>,
}

impl Speller<'_> {
    fn insert(&mut self, index: usize, text: &'static str) {
        let start = self.file.bytes(index).start;
        self.edits.push((start..start, text));
    }

    fn replace(&mut self, index: usize, text: &'static str) {
        self.edits.push((self.file.bytes(index), text));
    }

    fn is_fragment_kind(&self, index: usize) -> bool {
        self.file.before(index) == ":" && self.file.at(index.wrapping_sub(3)) == "$"
    }

    fn leave_2015(&mut self, index: usize) {
        let file = self.file;
        let next = file.at(index + 1);
        let is_root_name = |index| {
            file.is(index, TokenClass::Word)
                && !matches!(file.at(index), "self" | "super" | "crate" | "std" | "core")
        };
        match file.at(index) {
            "async" | "await" | "try" if file.before(index) != "$" => self.insert(index, "r#"),
            "dyn" if !file.is_name(index + 1) && next != "for" => self.insert(index, "r#"),
            "use" if next == "*" || is_root_name(index + 1) => self.insert(index + 1, "crate::"),
            "use" if next == "{" => {
                let parts = file.arguments(index + 1);
                for part in parts.into_iter().filter(|part| is_root_name(part.start)) {
                    self.insert(part.start, "crate::");
                }
            }
            "(" if next == "in" && is_root_name(index + 2) => self.insert(index + 2, "crate::"),
            "::" if file.starts_path(index) && is_root_name(index + 1) => {
                self.insert(index, " crate");
            }
            "::" if file.before(index) == "use" && matches!(next, "*" | "{") => {
                self.insert(index, " crate");
            }
            "fn" if file.is(index + 1, TokenClass::Word) => self.name_parameters(index + 2),
            _ => {}
        }
    }

    /// `fn f(u8);` in a trait becomes `fn f(_: u8);`. `index` follows the function's name.
    fn name_parameters(&mut self, mut index: usize) {
        let file = self.file;
        let angle = |index| i32::from(file.at(index) == "<") - i32::from(file.at(index) == ">");
        let mut angles = 0;
        while angles > 0 && index < file.tokens.len() || file.at(index) == "<" {
            angles += angle(index);
            index += 1;
        }
        if file.at(index) != "(" {
            return;
        }
        for part in file.arguments(index) {
            let is_named = part.clone().any(|index| matches!(file.at(index), ":" | "self" | "$"));
            if angles == 0 && !is_named && file.at(part.start) != "..." {
                self.insert(part.start, "_: ");
            }
            angles += part.map(angle).sum::<i32>();
        }
    }

    fn name_dyn_and_ranges(&mut self, index: usize) {
        let file = self.file;
        let before = file.before(index);
        match file.at(index) {
            "Fn" | "FnMut" | "FnOnce" if file.at(index + 1) == "(" => {
                let after_lifetime = file.is(index.wrapping_sub(1), TokenClass::Lifetime);
                if after_lifetime || matches!(before, "<" | "&" | "mut" | "const" | "=" | "(") {
                    self.insert(index, "dyn ");
                }
            }
            "..." => {
                let ends_a_bound = file.is(index.wrapping_sub(1), TokenClass::Literal)
                    || file.is_name(index.wrapping_sub(1)) && file.is_name(index + 1);
                if ends_a_bound {
                    self.replace(index, "..=");
                }
            }
            _ => {}
        }
    }

    /// Whether the next token follows with no space, and starts with one of these characters.
    fn touches(&self, index: usize, starts: &[char]) -> bool {
        self.file.at(index + 1).starts_with(starts) && self.file.gap(index + 1).is_empty()
    }

    /// The message of the `panic!` or the like at `index`, if no argument follows it.
    fn lone_message(&self, index: usize) -> Option<Range<usize>> {
        let file = self.file;
        let message_at = match file.at(index) {
            "panic" | "unreachable" => 0,
            "assert" | "debug_assert" => 1,
            _ => return None,
        };
        let arguments = file.arguments(file.call_at(index)?);
        let [message] = arguments.get(message_at..)? else { return None };
        // A repetition may make several arguments, and the `>` of `f::<A, B>()` ends no second one.
        let is_repetition = |index| file.reads(index, &["$", "("]);
        let is_unsure = message.clone().any(|index| is_repetition(index) || file.at(index) == ">");
        let is_plain = file.is(message.start, TokenClass::Literal)
            && file.at(message.start).starts_with(['"', 'r'])
            && message.len() == 1
            && !file.at(message.start).contains(['{', '}']);
        (!is_unsure && !is_plain).then(|| message.clone())
    }

    fn enter_2021(&mut self, index: usize) {
        let file = self.file;
        if file.is(index, TokenClass::Literal) {
            // In a macro's arguments, `c"text"` used to be two tokens.
            if let Some(prefix) = ["cr", "c"].iter().find(|&it| file.at(index).starts_with(it)) {
                let end = file.bytes(index).start + prefix.len();
                self.edits.push((end..end, " "));
            }
        } else if !file.is(index, TokenClass::Punct)
            && !file.is(index, TokenClass::Open)
            && self.touches(index, &['"', '\'', '#'])
        {
            // So did `k"text"` and `k#word`, which are now reserved.
            self.insert(index + 1, " ");
        }
        if file.at(index) == "pat" && self.is_fragment_kind(index) {
            self.replace(index, "pat_param");
        }
        // A lone message used to be printed as it is, and is now a format string.
        if let Some(message) = self.lone_message(index) {
            self.insert(message.start, "\"{}\", ");
        }
    }

    /// `panic!("{x}")` has to stay a format string.
    fn leave_2021(&mut self, index: usize) {
        let is_literal = |message: &Range<usize>| self.file.is(message.start, TokenClass::Literal);
        if let Some(message) = self.lone_message(index).filter(is_literal) {
            self.insert(message.start, "\"{}\", format_args!(");
            self.insert(message.end, ")");
        }
    }

    fn enter_2024(&mut self, index: usize) {
        let file = self.file;
        match file.at(index) {
            "gen" if !self.is_stringified(index) => self.insert(index, "r#"),
            "'gen" => self.replace(index, "'gen_"),
            // `#"text"` and `##` are reserved.
            "#" if self.touches(index, &['"', '#']) => self.insert(index + 1, " "),
            "expr" if self.is_fragment_kind(index) => self.replace(index, "expr_2021"),
            "extern" if file.before(index) != "unsafe" => {
                let abi = match file.at(index + 1) {
                    "$" => 2,
                    _ => usize::from(file.is(index + 1, TokenClass::Literal)),
                };
                if file.at(index + 1 + abi) == "{" {
                    self.insert(index, "unsafe ");
                }
            }
            "no_mangle" | "export_name" | "link_section" if self.is_attribute(index) => {
                let mut end = index;
                while file.at(end) != "," && !file.is(end, TokenClass::Close) {
                    end = file.after(end);
                }
                self.insert(index, "unsafe(");
                self.insert(end, ")");
            }
            _ => {}
        }
    }

    /// Whether the token starts an attribute, as in `#[no_mangle]` or `#[cfg_attr(unix, no_mangle)]`.
    fn is_attribute(&self, index: usize) -> bool {
        let file = self.file;
        match (file.before(index), file.enclosing(index)) {
            ("[", Some(open)) => file.before(open) == "#",
            (",", Some(open)) => file.before(open) == "cfg_attr",
            _ => false,
        }
    }

    /// `stringify!` takes a keyword as it is, and would show the `r#`.
    fn is_stringified(&self, index: usize) -> bool {
        let file = self.file;
        let mut groups = file.all_enclosing(index);
        groups.any(|open| file.reads(open.wrapping_sub(2), &["stringify", "!"]))
    }

    /// In 2015, `use core::mem;` and `::core::mem` need a `#![no_std]` in the root of the bundle.
    fn replace_core(&mut self, index: usize) {
        let file = self.file;
        if file.at(index) == "core"
            && (file.before(index) == "use" || file.starts_path(index.wrapping_sub(1)))
        {
            self.replace(index, "std");
        }
    }

    /// In 2015 a `use` starts at the crate's root, where later editions start in the module.
    fn enter_2015(&mut self, index: usize, krate: &Crate) {
        let file = self.file;
        if file.before(index) != "use" || !file.is(index, TokenClass::Word) {
            return;
        }
        match file.at(index) {
            "self" | "super" | "crate" | "std" | "core" => {}
            "alloc" => self.replace(index, "std"),
            name if krate.dependency(name).is_some() => self.insert(index, "::"),
            _ => self.insert(index, "self::"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_is_that_of_the_bundles_edition() {
        for (own, target, text, wanted) in [
            (
                2015,
                2021,
                "use a::b; let async = ::c::d;",
                "use crate::a::b; let r#async =  crate::c::d;",
            ),
            (2015, 2021, "trait T { fn f(u8, b: u8); }", "trait T { fn f(_: u8, b: u8); }"),
            (2018, 2021, "panic!(\"{\"); 1...2; &Fn()", "panic!(\"{}\", \"{\"); 1..=2; &dyn Fn()"),
            (2021, 2024, "gen; extern {} ($e:expr)", "r#gen; unsafe extern {} ($e:expr)"),
            (
                2021,
                2024,
                "macro_rules! m { ($e:expr) } m!(_)",
                "macro_rules! m { ($e:expr_2021) } m!(_)",
            ),
            (2018, 2021, "m!(k#a k\"b\" c\"d\" b'e')", "m!(k #a k \"b\" c \"d\" b'e')"),
            (
                2018,
                2021,
                "panic!($text); panic!($($all)*)",
                "panic!(\"{}\", $text); panic!($($all)*)",
            ),
            (2021, 2018, "panic!(\"{x}\")", "panic!(\"{}\", format_args!(\"{x}\"))"),
            (2021, 2024, "m!(#\"a\"# ##); stringify!(gen)", "m!(# \"a\"# # #); stringify!(gen)"),
            (
                2021,
                2024,
                "#[cfg_attr(a, no_mangle, link_section = \"b\")] extern $abi {}",
                "#[cfg_attr(a, unsafe(no_mangle), unsafe(link_section = \"b\"))] unsafe extern $abi {}",
            ),
            (2021, 2015, "use a::b; use core::c;", "use self::a::b; use std::c;"),
        ] {
            let (file, krate) = (
                Lexed::new(text.to_owned()).unwrap(),
                Crate::new("lib", "lib.rs".as_ref(), Edition(own)),
            );
            let editions = Edition(target)..=Edition(target);
            assert_eq!(respelled(&file, &krate, editions).unwrap(), wanted);
        }
    }
}
