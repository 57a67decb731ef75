//! Keeps each macro call on the rule that it matches, and on the text that it shows.
//!
//! From 2024, `$e:expr` also matches `const { … }` and `_`. An older edition matches those only in
//! parentheses:
//!
//! ```text
//! m!(const { 0 }, _)       // 2024
//! m!((const { 0 }), (_))   // The same in 2021.
//! ```

use anyhow::Result;

use super::{Migration, cannot_be_kept, edition_at, live_code, moves_down, moves_up, refusal};
use crate::bundle::budget::Budget;
use crate::bundle::def_map::{DefId, DefMap, Expansion};
use crate::bundle::liveness::Liveness;
use crate::bundle::macros::{self, Dialect, MacroRules};
use crate::bundle::types::Semantics;
use crate::syntax::{Symbol, Token, TokenClass, Tokens};

/// What one call may spend on being matched again.
const STEPS: usize = 3_000_000;

pub fn migrate(sema: &Semantics, liveness: &Liveness, migration: &mut Migration) -> Result<()> {
    let map = sema.map;
    for call in map.expansions.iter().filter(|call| liveness.keeps(call.owner)) {
        keep_rule(map, call, migration)?;
    }
    liveness.order.iter().for_each(|&id| keep_passed_fragments(map, id, migration));
    let mut expansions = live_code(map, liveness).filter(|&(_, code)| map.is_expansion(code));
    expansions.try_for_each(|(_, code)| check_stringified(map, &map[code]))
}

/// Respells a fragment that one macro is given for the rules of another, as in `make!(name, expr)`.
fn keep_passed_fragments(map: &DefMap, id: DefId, migration: &mut Migration) {
    let Some(definition) = map[id].macro_rules() else { return };
    let (rules, own) = (&map[definition.rules], map[map.crate_of(id)].edition);
    for index in (3..rules.len()).filter(|&it| rules.before(it) == ":" && rules.at(it - 3) == "$") {
        let span = rules[index].span();
        let older = match rules.at(index) {
            _ if map.sources[span.file].before(span.start) == ":" => continue,
            "expr" if moves_up(map, own, 2024) => "expr_2021",
            "pat" if moves_up(map, own, 2021) => "pat_param",
            _ => continue,
        };
        migration.replacements.push((span, older.to_owned()));
    }
}

fn keep_rule(map: &DefMap, call: &Expansion, migration: &mut Migration) -> Result<()> {
    let Some((callee, definition)) = call.callee.and_then(|id| Some((id, map[id].macro_rules()?)))
    else {
        return Ok(());
    };
    let (own, arguments) = (map[map.crate_of(callee)].edition, &map[call.arguments]);
    let has = |text| arguments.iter().any(|token| token.text == text);
    let may_differ = moves_down(map, own, 2024) && (has("const") || has("_"))
        || moves_down(map, own, 2021) && has("|");
    if !may_differ {
        return Ok(());
    }
    let rules = &map[definition.rules];
    let result = |arguments: &[Token], edition: u16| {
        let (is_2021, is_2024) = (edition >= 2021, edition >= 2024);
        let rules = MacroRules::new(rules, Dialect { is_2021, is_2024, ..definition.dialect })?;
        rules.matching_rule(arguments, &Budget::new(STEPS))
    };
    let (meant, oldest) = (result(arguments, own.0), map.sources.oldest_edition().0);
    if result(arguments, oldest) == meant {
        return Ok(());
    }
    let wrapped = newer_expressions(arguments);
    let parenthesised = parenthesised(arguments, &wrapped);
    let is_same = |edition| result(&parenthesised, edition) == meant;
    let is_shown = rules.iter().any(|token| token.text == "stringify");
    if !is_shown && is_same(oldest) && is_same(own.0) {
        for (first, last) in wrapped {
            let last = arguments[last];
            migration.prefixes.push((arguments[first].span(), "(".to_owned()));
            migration.replacements.push((last.span(), format!("{})", last.text)));
        }
    } else if result(arguments, map.sources.edition.0.min(own.0)) != meant {
        let what = format!(
            "this call does not match the same rule of `{}!`; put the argument in parentheses",
            map[callee].name
        );
        let message = cannot_be_kept(own, map.sources.edition, what);
        return Err(map.sources.error(arguments[0].span(), message));
    }
    Ok(())
}

/// The first and last token of each `const { … }`, and of each `_` that stands alone.
fn newer_expressions(tokens: &[Token]) -> Vec<(usize, usize)> {
    let is_border =
        |text| matches!(text, "" | "," | ";" | "=>" | "=" | ":" | "(" | ")" | "[" | "]");
    let newer = |index| match tokens.at(index) {
        "const" if tokens.at(index + 1) == "{" => Some((index, tokens.partner(index + 1))),
        "_" if is_border(tokens.before(index)) && is_border(tokens.at(index + 1)) => {
            Some((index, index))
        }
        _ => None,
    };
    let (mut found, mut index) = (Vec::new(), 0);
    while index < tokens.len() {
        found.extend(newer(index));
        // What is inside an expression already is no concern of the matcher's.
        let is_whole = tokens[index].is_invisible() || tokens.at(index) == "{";
        index = if is_whole { tokens.after(index) } else { index + 1 };
    }
    found
}

fn parenthesised(tokens: &[Token], wrapped: &[(usize, usize)]) -> Vec<Token> {
    let mut all = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        let bracket = |class, text| Token::new(class, Symbol::new(text), token.span());
        all.extend(wrapped.iter().any(|it| it.0 == index).then(|| bracket(TokenClass::Open, "(")));
        all.push(token);
        all.extend(wrapped.iter().any(|it| it.1 == index).then(|| bracket(TokenClass::Close, ")")));
    }
    macros::paired(all.into_iter())
}

/// Fails if a macro would show the `r#` that the name `gen` needs in 2024. Text for stderr is no
/// part of a result.
fn check_stringified(map: &DefMap, tokens: &[Token]) -> Result<()> {
    for index in (0..tokens.len()).filter(|&index| tokens.at(index) == "r#gen") {
        let span = tokens[index].span();
        let groups = tokens.all_enclosing(index);
        let calls: Vec<&str> = groups
            .filter(|&open| tokens.before(open) == "!")
            .map(|open| tokens.before(open - 1))
            .collect();
        let is_for_stderr = calls.iter().any(|name| matches!(*name, "eprint" | "eprintln"));
        if moves_up(map, edition_at(map, span), 2024)
            && calls.contains(&"stringify")
            && !is_for_stderr
        {
            let what =
                "`gen` is a keyword, which this macro would show as `r#gen`; use another name";
            return Err(refusal(map, span, what));
        }
    }
    Ok(())
}
