//! Makes live code mean in the bundle's edition what it means in its own, and warns where that
//! cannot be done. Spelling is mended earlier, as files are read.

mod captures;
mod closures;
mod destructors;
mod drops;
mod prelude;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Item};

use super::cargo::CrateId;
use super::def_map::{Code, DefId, DefKind, DefMap, ScopeId};
use super::liveness::Liveness;
use super::semantics::Semantics;
use super::syntax::{Class, Span, Token, Tokens, parse};
use crate::settings::Edition;
use destructors::Destructors;
use drops::Search;

#[derive(Default)]
pub struct Migration {
    pub replacements: Vec<(Span, String)>,
    /// Text to go before a token.
    pub prefixes: Vec<(Span, String)>,
    /// The path of each trait that a scope has to import, and the name to give it.
    pub imports: Vec<(ScopeId, &'static str, &'static str)>,
    pub warnings: BTreeSet<String>,
    /// The newest edition that a library is seen to need, if the bundle's is older, and where.
    pub needed: Option<(Edition, Span)>,
}

pub fn migrate(sema: &Semantics, liveness: &Liveness) -> Migration {
    let map = sema.map;
    let mut migration = Migration::default();
    let is_foreign_file: Vec<bool> =
        map.sources.files().map(|(_, file)| differs(map, map[file.krate].edition)).collect();
    if !is_foreign_file.contains(&true) {
        return migration;
    }
    // A token has the edition of the file that it was written in, wherever a macro puts it.
    let is_foreign =
        |code: Code| map[code].iter().any(|token| is_foreign_file[token.span().file.index()]);
    let has_body =
        |id: DefId| matches!(map[id].kind, DefKind::Function | DefKind::Member(_) | DefKind::Value);
    let defs: Vec<DefId> = liveness
        .order
        .iter()
        .copied()
        .filter(|&id| has_body(id) && is_foreign(map[id].code))
        .collect();
    let expansions: Vec<Code> =
        liveness.notes.expansions.iter().copied().filter(|&code| is_foreign(code)).collect();

    for &span in liveness.notes.bare_traits.iter().filter(|&&span| is_older(map, span, 2021)) {
        migration.prefixes.push((span, "dyn ".to_owned()));
    }
    for code in defs.iter().map(|&id| map[id].code).chain(expansions.iter().copied()) {
        iterate_arrays_alike(map, &map[code], &mut migration);
    }
    migration.replacements.extend(defs.iter().flat_map(|&id| captures::stated(sema, id)));
    prelude::migrate(sema, liveness, &mut migration);
    if !defs.is_empty() || !expansions.is_empty() {
        find_mismatches(sema, liveness, &defs, &expansions, &mut migration);
    }
    migration
}

/// Whether `edition` came between `own` and the bundle's, in either direction.
fn crosses(map: &DefMap, own: Edition, edition: u16) -> bool {
    (own.0 >= edition) != (map.sources.edition.0 >= edition)
}

fn differs(map: &DefMap, own: Edition) -> bool {
    crosses(map, own, 2021) || crosses(map, own, 2024)
}

/// Whether the token was written before `edition`, for a bundle that is not.
fn is_older(map: &DefMap, span: Span, edition: u16) -> bool {
    map.sources.crate_at(span).edition.0 < edition && edition <= map.sources.edition.0
}

/// Before 2021, `[…].into_iter()` gave references.
fn iterate_arrays_alike(map: &DefMap, tokens: &[Token], migration: &mut Migration) {
    for close in
        (0..tokens.len()).filter(|&index| tokens.reads(index, &["]", ".", "into_iter", "(", ")"]))
    {
        let (open, method) = (tokens.partner(close), tokens[close + 2].span());
        let previous = open.wrapping_sub(1);
        let is_index = tokens.is_name(previous)
            || matches!(tokens.at(previous), ")" | "]" | "?" | "$expr")
            || tokens.is(previous, Class::Literal);
        if is_index || tokens.call_at(open.wrapping_sub(2)).is_some() {
            continue;
        }
        if is_older(map, method, 2021) {
            migration.replacements.push((method, "iter".to_owned()));
        } else if crosses(map, map.sources.crate_at(method).edition, 2021) {
            migration.prefixes.push((tokens[open].span(), "IntoIterator::into_iter(".to_owned()));
            migration
                .replacements
                .push((Span::new(method.file, method.start - 1..method.end + 1), String::new()));
        }
    }
}

/// Finds what cannot be rewritten: values that are dropped at another time, and newer syntax.
fn find_mismatches(
    sema: &Semantics,
    liveness: &Liveness,
    defs: &[DefId],
    expansions: &[Code],
    migration: &mut Migration,
) {
    let (map, target) = (sema.map, sema.map.sources.edition);
    let known = Destructors::new(sema, &liveness.order);
    let mut signs = Vec::new();
    let mut note = |code: Code, drops: Search, syntax: NewSyntax| {
        let across = |span, edition| {
            let span = parse::span_of(&map[code], span);
            let own = map.sources.crate_at(span).edition;
            crosses(map, own, edition).then_some((own, span))
        };
        for drop in drops.found {
            let Some((own, span)) = across(drop.span, drop.edition) else { continue };
            if own > target && drop.shows_in_older || own < target && drop.shows_in_newer {
                migration.warnings.insert(format!(
                    "{}: this is edition {own}, and the bundle's edition {target} drops a value here at \
                     another time; bind it with `let`, and drop it where you mean to",
                    map.sources.place(span)
                ));
            }
            // Changing the edition costs little, so a drop counts even if it is not seen to show.
            signs.push((own, span));
        }
        signs.extend(syntax.0.into_iter().filter_map(|(span, edition)| across(span, edition)));
    };
    // Parsing is slow, so only code with a token that could mean something else is parsed.
    let is_suspect = |code: Code| {
        let tokens = &map[code];
        let across = |token: &Token, edition| {
            crosses(map, map.sources.crate_at(token.span()).edition, edition)
        };
        let may_be_rescoped =
            |token: &Token| token.text == "|" && across(token, 2021) || across(token, 2024);
        let may_be_new = |token: &Token| {
            (token.text.starts_with('c') && token.class == Class::Literal
                || token.text == "&" && token.is_joint)
                && map.sources.crate_at(token.span()).edition > target
        };
        tokens.iter().any(may_be_new)
            || tokens.iter().any(may_be_rescoped) && known.may_be_in(tokens)
    };
    for &id in defs.iter().filter(|&&id| is_suspect(map[id].code) || known.of_self(id).is_some()) {
        let (mut drops, mut syntax) = (Search::new(&known), NewSyntax::default());
        if let Some((signature, body)) = sema.ast.function(id) {
            drops.function(signature, body, known.of_self(id));
            syntax.visit_block(body);
        } else if let Some(
            Item::Const(syn::ItemConst { expr, .. }) | Item::Static(syn::ItemStatic { expr, .. }),
        ) = sema.ast.item(id)
        {
            drops.visit_expr(expr);
            syntax.visit_expr(expr);
        }
        note(map[id].code, drops, syntax);
    }
    for &code in expansions.iter().filter(|&&code| is_suspect(code)) {
        let (mut drops, mut syntax) = (Search::new(&known), NewSyntax::default());
        for statement in parse::parse(&map[code], Block::parse_within).unwrap_or_default() {
            drops.visit_stmt(&statement);
            syntax.visit_stmt(&statement);
        }
        note(code, drops, syntax);
    }
    signs.retain(|&(own, span)| own > target && map.sources[span.file].krate != CrateId::SOLUTION);
    migration.needed = signs.into_iter().min_by_key(|&(own, _)| Reverse(own));
}

/// The syntax that older editions lack and that cannot be respelled, each with its first edition.
#[derive(Default)]
struct NewSyntax(Vec<(proc_macro2::Span, u16)>);

impl Visit<'_> for NewSyntax {
    fn visit_expr_binary(&mut self, operation: &syn::ExprBinary) {
        let is_let = |operand: &Expr| matches!(operand, Expr::Let(_));
        if let BinOp::And(and) = operation.op
            && (is_let(&operation.left) || is_let(&operation.right))
        {
            self.0.push((and.spans[0], 2024));
        }
        visit::visit_expr_binary(self, operation);
    }

    fn visit_lit_cstr(&mut self, literal: &syn::LitCStr) {
        self.0.push((literal.span(), 2021));
    }
}
