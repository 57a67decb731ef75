//! Splits the call of a macro that does the same for each entry of a list, so that each entry can
//! be kept or dropped by itself. Such a macro has one repetition as its first rule:
//!
//! ```text
//! ($($name:ident = $value:expr;)*) => { $(const $name: u32 = $value;)* };
//! ```
//!
//! Or it has just these two rules, and takes one entry per recursion:
//!
//! ```text
//! () => {};
//! ($name:ident = $value:expr; $($rest:tt)*) => { const $name: u32 = $value; list!($($rest)*); };
//! ```

use std::ops::Range;

use super::MacroRule;
use super::fragments::Fragment;
use super::matcher::{self, Pattern, Repeat};
use super::template::TemplatePart;
use super::token_trees::Kleene;
use crate::bundle::budget::Budget;
use crate::syntax::Token;

#[derive(Debug, PartialEq)]
pub struct SplitList {
    pub entries: Vec<Range<usize>>,
    /// The compiler takes one more level of recursion for each entry.
    pub is_recursive: bool,
}

pub(super) fn split(
    rules: &[MacroRule],
    name: &str,
    arguments: &[Token],
    budget: &Budget,
) -> Option<SplitList> {
    let repeated = repeated_entry(rules.first()?);
    let entry = repeated.or_else(|| recursive_entry(rules, name))?;
    // An entry that ends in an expression, or in a repetition, could run on into the next.
    let ends_plainly = matches!(
        entry.last()?,
        Pattern::Tokens(_)
            | Pattern::Group(..)
            | Pattern::Fragment(Fragment::Block | Fragment::Item)
    );
    let (mut entries, mut start) = (Vec::new(), 0);
    while start < arguments.len() && ends_plainly {
        let left = matcher::match_prefix(entry, &arguments[start..], budget, &mut Vec::new())?;
        entries.push(start..arguments.len() - left.len());
        start = arguments.len() - left.len();
    }
    (entries.len() > 1).then_some(SplitList { entries, is_recursive: repeated.is_none() })
}

fn repeated_entry(rule: &MacroRule) -> Option<&[Pattern]> {
    let ([Pattern::Repeat(list)], [TemplatePart::Repeat { separator, .. }]) =
        (&rule.patterns[..], &rule.template[..])
    else {
        return None;
    };
    (list.separator.is_empty() && separator.is_empty()).then_some(&list.body)
}

fn recursive_entry<'r>(rules: &'r [MacroRule], name: &str) -> Option<&'r [Pattern]> {
    let is_end = |rule: &MacroRule| rule.patterns.is_empty() && rule.template.is_empty();
    let rule = match rules {
        [end, rule] | [rule, end] if is_end(end) => rule,
        _ => return None,
    };
    let (Pattern::Repeat(rest), entry) = rule.patterns.split_last()? else { return None };
    // `$rest` is the last variable that the rule captures.
    (takes_anything(rest) && passes_on(&rule.template, name, rule.variables - 1)).then_some(entry)
}

/// Whether it is `$($rest:tt)*`.
fn takes_anything(repeat: &Repeat) -> bool {
    matches!(repeat.body[..], [Pattern::Fragment(Fragment::Tt)])
        && repeat.separator.is_empty()
        && repeat.operator == Kleene::ZeroOrMore
}

/// Whether the template ends by calling `name` on the variable `rest`, and has no other use for it.
fn passes_on(template: &[TemplatePart], name: &str, rest: usize) -> bool {
    let is = |piece: &TemplatePart, text: &str| match piece {
        TemplatePart::Token(token) | TemplatePart::Group { open: token, .. } => token.text == text,
        _ => false,
    };
    let template = match template {
        [all @ .., last] if is(last, ";") => all,
        all => all,
    };
    let [before @ .., callee, bang, TemplatePart::Group { inner, .. }] = template else {
        return false;
    };
    let [TemplatePart::Repeat { body, separator }] = &inner[..] else { return false };
    let is_all_of_it = separator.is_empty() && body.len() == 1 && uses(body, rest);
    let stands_alone = before.last().is_some_and(|last| is(last, ";") || is(last, "{"));
    is(callee, name) && is(bang, "!") && is_all_of_it && stands_alone && !uses(before, rest)
}

fn uses(pieces: &[TemplatePart], variable: usize) -> bool {
    pieces.iter().any(|piece| match piece {
        TemplatePart::Token(_) => false,
        TemplatePart::Variable(number, _) => *number == variable,
        TemplatePart::Group { inner, .. } | TemplatePart::Repeat { body: inner, .. } => {
            uses(inner, variable)
        }
    })
}
