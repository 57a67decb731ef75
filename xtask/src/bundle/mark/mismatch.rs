//! Finds the live code whose meaning may not survive in the bundle's edition.

use std::collections::BTreeSet;

use proc_macro2::{Span, TokenStream};
use syn::parse::Parser;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Item};

use super::bodies::function;
use super::destructors::Destructors;
use super::drops::Search;
use crate::bundle::cargo::SOLUTION;
use crate::bundle::source::Spot;
use crate::bundle::tree::{NodeId, Tree};
use crate::settings::Edition;

#[derive(Default)]
pub struct Mismatches {
    pub warnings: BTreeSet<String>,
    /// The newest edition that a library is seen to need, if the bundle's is older, and where.
    pub needed: Option<(Edition, Spot)>,
}

/// `expansions` are what the macro calls in the live nodes make.
pub fn find(tree: &Tree, live: &[NodeId], expansions: &[TokenStream]) -> Mismatches {
    let (crates, target) = (&tree.sources.graph.crates, tree.sources.edition);
    let crosses = |own: Edition, edition: u16| (own.0 >= edition) != (target.0 >= edition);
    let differs = |own: Edition| crosses(own, 2021) || crosses(own, 2024);
    let mut foreign = live.to_vec();
    foreign.retain(|&id| differs(crates[tree.crate_of(id)].edition));
    let mut mismatches = Mismatches::default();
    if foreign.is_empty() {
        return mismatches;
    }

    let known = Destructors::new(tree, live);
    let (mut drops, mut syntax) = (Search::new(&known), NewSyntax(Vec::new()));
    for id in foreign {
        if let Some((signature, body)) = function(tree, id) {
            drops.function(signature, body, known.of_self(id));
            syntax.visit_block(body);
        } else if let Some(
            Item::Const(syn::ItemConst { expr, .. }) | Item::Static(syn::ItemStatic { expr, .. }),
        ) = tree.item(id)
        {
            drops.visit_expr(expr);
            syntax.visit_expr(expr);
        }
    }
    let expansions = expansions.iter().flat_map(|made| Block::parse_within.parse2(made.clone()));
    for statement in expansions.flatten() {
        drops.visit_stmt(&statement);
        syntax.visit_stmt(&statement);
    }

    // A token has the edition of the file that it was written in, wherever a macro puts it.
    let across = |span: Span, edition: u16| {
        let spot = tree.sources.spot(span)?;
        let own = crates[spot.source.krate].edition;
        crosses(own, edition).then_some((own, spot))
    };
    for drop in &drops.found {
        let Some((own, spot)) = across(drop.span, drop.edition) else { continue };
        if own > target && drop.shows_in_older || own < target && drop.shows_in_newer {
            mismatches.warnings.insert(format!(
                "{}: this is edition {own}, and the bundle's edition {target} drops a value here at \
                 another time; bind it with `let`, and drop it where you mean to",
                spot.place()
            ));
        }
    }
    // Changing the edition costs little, so a drop counts here even if it is not seen to show.
    let signs =
        syntax.0.into_iter().chain(drops.found.iter().map(|drop| (drop.span, drop.edition)));
    mismatches.needed = signs
        .filter_map(|(span, edition)| across(span, edition))
        .filter(|(own, spot)| *own > target && spot.source.krate != SOLUTION)
        .min_by_key(|(own, _)| std::cmp::Reverse(*own));
    mismatches
}

/// The syntax that older editions lack and that cannot be respelled, each with its first edition.
struct NewSyntax(Vec<(Span, u16)>);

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
