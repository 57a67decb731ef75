//! Edits the attributes among some tokens, with `cfg_attr` unwrapped.

use std::ops::Range;

use syn::parse::Parse;
use syn::visit::{self, Visit};

use super::origins::Origins;
use crate::bundle::cargo::Crate;
use crate::bundle::macros;
use crate::syntax::attributes::{self, Attributes};
use crate::syntax::cfg::{self, Cfg};
use crate::syntax::{Token, TokenClass, Tokens, parse};

/// What is between the brackets of an attribute, and when it applies.
pub type Meta = (Cfg, Vec<Token>);

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Only those that the tokens start with.
    Leading,
    All,
}

/// The tokens, with each attribute replaced by what `edit` makes of it.
pub fn edited(
    origins: &mut Origins,
    krate: &Crate,
    tokens: &[Token],
    reach: Reach,
    mut edit: impl FnMut(Meta) -> Option<Meta>,
) -> Vec<Token> {
    let end = if reach == Reach::All { tokens.len() } else { attributes::skip_outer(tokens, 0) };
    let (mut out, mut index) = (Vec::new(), 0);
    while index < end {
        if !tokens.reads(index, &["#", "["]) {
            let next = tokens.call_at(index).map_or(index + 1, |open| tokens.after(open));
            out.extend(&tokens[index..next]);
            index = next;
            continue;
        }
        let (open, close, mut metas) = (index + 1, tokens.partner(index + 1), Vec::new());
        unwrap(Cfg::True, &tokens[open + 1..close], krate, &mut metas);
        for (applies, meta) in metas.into_iter().filter_map(&mut edit) {
            out.extend(&tokens[index..=open]);
            if applies == Cfg::True {
                out.extend(meta);
            } else {
                let wrapper = origins.generated(&format!("cfg_attr({},)", applies.written()));
                let (start, bracket) = wrapper.split_at(wrapper.len().saturating_sub(1));
                out.extend(start.iter().chain(&meta).chain(bracket));
            }
            out.push(tokens[close]);
        }
        index = close + 1;
    }
    macros::paired(out.into_iter().chain(tokens[end..].iter().copied()))
}

fn unwrap(applies: Cfg, meta: &[Token], krate: &Crate, metas: &mut Vec<Meta>) {
    let inner = meta.unwrapped();
    let parts = if inner.reads(0, &["cfg_attr", "("]) { inner.arguments(1) } else { Vec::new() };
    let Some(condition) =
        parts.first().and_then(|first| cfg::evaluate(&inner[first.clone()], krate))
    else {
        return metas.push((applies, inner.to_vec()));
    };
    let applies = Cfg::all([applies, condition]);
    if applies != Cfg::False {
        parts[1..]
            .iter()
            .for_each(|part| unwrap(applies.clone(), &inner[part.clone()], krate, metas));
    }
}

/// The name of an attribute, unless that is a longer path.
pub fn name(meta: &[Token]) -> &'static str {
    if meta.at(1) == "::" { "" } else { meta.at(0) }
}

/// The parts of a `derive(…)`, or none for any other attribute.
pub fn derives(meta: &[Token]) -> Vec<Range<usize>> {
    if name(meta) == "derive" && meta.is(1, TokenClass::Open) {
        meta.arguments(1)
    } else {
        Vec::new()
    }
}

/// The `derive(…)` less the parts that start with one of `removed`. `None` if that leaves none.
pub fn without_derives(meta: Vec<Token>, removed: &[Token]) -> Option<Vec<Token>> {
    let is_removed =
        |part: &Range<usize>| removed.iter().any(|it| it.span() == meta[part.start].span());
    let (gone, kept): (Vec<_>, Vec<_>) = derives(&meta).into_iter().partition(is_removed);
    if gone.is_empty() {
        return Some(meta);
    }
    let (last, others) = kept.split_last()?;
    let with_commas = others.iter().flat_map(|part| &meta[part.start..=part.end]);
    let parts = meta[..2].iter().chain(with_commas).chain(&meta[last.clone()]).chain(meta.last());
    Some(macros::paired(parts.copied()))
}

/// The fields, variants and parameters of an item that have a `cfg`, with any comma after each.
pub fn conditional_parts(item: &[Token], krate: &Crate) -> Vec<(Range<usize>, Cfg)> {
    let mut parts = PartRanges(Vec::new());
    if item.iter().any(|token| token.text == "cfg")
        && let Ok(syntax) = parse::parse(item, syn::Item::parse)
    {
        parts.visit_item(&syntax);
    }
    let with_cfg = |part: Range<usize>| {
        let cfg = Attributes::read(&item[part.clone()], krate).cfg;
        (part.start..part.end + usize::from(item.at(part.end) == ","), cfg)
    };
    parts.0.into_iter().map(with_cfg).filter(|(_, cfg)| *cfg != Cfg::True).collect()
}

struct PartRanges(Vec<Range<usize>>);

impl<'a> Visit<'a> for PartRanges {
    fn visit_field(&mut self, field: &'a syn::Field) {
        self.0.push(parse::range_of(field));
    }

    fn visit_variant(&mut self, variant: &'a syn::Variant) {
        self.0.push(parse::range_of(variant));
        visit::visit_variant(self, variant);
    }

    fn visit_generic_param(&mut self, parameter: &'a syn::GenericParam) {
        self.0.push(parse::range_of(parameter));
    }
}
