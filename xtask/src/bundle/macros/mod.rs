//! Expands `macro_rules!` macros, to learn what a call defines and what it names.
//!
//! The bundle keeps most calls as they were written. Where an expansion fails here, the caller
//! falls back on keeping whatever the macro's words could mean.

mod exports;
mod fragments;
mod lists;
mod matcher;
mod plain;
mod print;
mod template;
#[cfg(test)]
mod tests;
mod token_trees;

use super::budget::Budget;
use crate::syntax::{Token, TokenClass, Tokens, nesting};
use matcher::Pattern;
use template::TemplatePart;

pub use exports::{Exports, ProcMacroKind};
pub use lists::SplitList;
pub use print::printed;
pub use token_trees::{paired, without};

/// How deep brackets may nest in an expansion. Macros can build nesting that no file shows.
const BRACKET_LIMIT: usize = 512;

/// What changes the meaning of a macro's rules.
#[derive(Debug, Clone, Copy, Default)]
pub struct Dialect {
    /// `#[macro_export(local_inner_macros)]`: a bare call in it means `$crate::call!`.
    pub local_inner_macros: bool,
    /// `pat` matches `A | B`, as it does from edition 2021.
    pub is_2021: bool,
    /// `expr` matches `_` and `const` blocks, as it does from edition 2024.
    pub is_2024: bool,
}

pub struct MacroRules {
    rules: Vec<MacroRule>,
}

struct MacroRule {
    patterns: Vec<Pattern>,
    template: Vec<TemplatePart>,
    /// How many variables the patterns capture.
    variables: usize,
}

impl MacroRules {
    /// Reads what is between the brackets of a `macro_rules!`.
    pub fn new(body: &[Token], dialect: Dialect) -> Option<Self> {
        let (mut rules, mut start) = (Vec::new(), 0);
        while start < body.len() {
            let right = body.after(start) + 1;
            if !body.is(start, TokenClass::Open)
                || body.before(right) != "=>"
                || !body.is(right, TokenClass::Open)
            {
                return None;
            }
            let mut variables = Vec::new();
            let patterns = matcher::patterns(&body[body.inside(start)], dialect, &mut variables)?;
            let template = template::pieces(&body[body.inside(right)], dialect, &variables)?;
            rules.push(MacroRule { patterns, template, variables: variables.len() });
            start = body.after(right) + usize::from(body.at(body.after(right)) == ";");
        }
        Some(MacroRules { rules })
    }

    /// What a call becomes. `budget` pays for each token that is matched or written.
    pub fn expand(&self, arguments: &[Token], budget: &Budget) -> Option<Vec<Token>> {
        let arguments = token_trees::with_doc_attributes(arguments);
        let (rule, captures) = self.rules.iter().find_map(|rule| {
            Some((rule, matcher::captures(&rule.patterns, &arguments, budget)?))
        })?;
        let expansion = template::transcribe(&rule.template, &captures, budget)?;
        nesting::check(&expansion, BRACKET_LIMIT).ok().map(|()| expansion)
    }

    /// The index of the rule that a call matches.
    pub fn matching_rule(&self, arguments: &[Token], budget: &Budget) -> Option<usize> {
        let arguments = token_trees::with_doc_attributes(arguments);
        let matches =
            |rule: &MacroRule| matcher::captures(&rule.patterns, &arguments, budget).is_some();
        self.rules.iter().position(matches)
    }

    /// The entries of a call, if it has several and the macro does the same for each.
    pub fn split_list(
        &self,
        name: &str,
        arguments: &[Token],
        budget: &Budget,
    ) -> Option<SplitList> {
        lists::split(&self.rules, name, arguments, budget)
    }
}

/// Whether rules can tell a doc comment from none: they match `#[doc = $text]`, or an attribute
/// that is not optional, as `#[$first:meta]` is and `$(#[$any:meta])*` is not.
pub fn reads_docs(body: &[Token]) -> bool {
    (0..body.len()).filter(|&index| body.reads(index, &["#", "["])).any(|hash| {
        let is_captured =
            body.at(hash + 2) == "$" && body.inside(hash + 1).any(|at| body.at(at) == ":");
        let is_optional = body.reads(body.after(hash + 1), &[")", "*"]);
        body.reads(hash + 2, &["doc", "=", "$"]) || is_captured && !is_optional
    })
}
