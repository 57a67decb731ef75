//! Expands the attribute macro or the derives of an item, giving each what the compiler would.

use super::ExpansionFailure;
use super::attributes::{self, Reach};
use super::calls::{self, Named, ProcCall};
use super::splice;
use super::writer::Writer;
use crate::base::sort;
use crate::bundle::macros::{self, ProcMacroKind};
use crate::syntax::attributes::{Attributes, skip_outer};
use crate::syntax::cfg::Cfg;
use crate::syntax::{Path, Symbol, Token, TokenClass, Tokens, outline};

/// How many `cfg`s that the site settles an item may have inside it. Its derives are expanded for
/// each way in which they may fall.
const CONDITION_LIMIT: usize = 4;

pub fn expand(
    writer: &mut Writer,
    call: &ProcCall,
    tokens: &[Token],
) -> Result<Vec<Token>, ExpansionFailure> {
    let item = writer.origins.with_docs(tokens);
    // Each doc comment has become six tokens.
    let path_of = |named: &Named| {
        let docs: usize = tokens[..=named.index].iter().map(|token| usize::from(token.docs)).sum();
        item[named.index + 6 * docs]
    };
    let paths: Vec<Token> = call.macros.iter().map(path_of).collect();
    match call.macros[0].kind {
        ProcMacroKind::Derive => derives(writer, call, &item, &paths),
        _ => attribute(writer, &call.macros[0], &item, paths[0]),
    }
}

fn attribute(
    writer: &mut Writer,
    named: &Named,
    item: &[Token],
    path: Token,
) -> Result<Vec<Token>, ExpansionFailure> {
    let krate = writer.krate;
    let exists = Attributes::read(item, krate).cfg;
    let is_own = |meta: &[Token]| meta.iter().any(|token| token.span() == path.span());
    let (mut own, mut earlier_derives) = (None, Vec::new());
    let input =
        attributes::edited(&mut writer.origins, krate, item, Reach::Leading, |(applies, meta)| {
            match attributes::name(&meta) {
                _ if is_own(&meta) => own = Some(meta),
                "derive" if own.is_none() => earlier_derives.extend(meta.first().map(Token::span)),
                "cfg" => {}
                _ => return Some((applies, meta)),
            }
            None
        });
    let own = own.unwrap_or_default();
    let open = Path::read(&own, 0).map_or(0, |(_, end)| end);
    let arguments = if own.is(open, TokenClass::Open) { &own[own.inside(open)] } else { &[] };
    let mut output = writer.ask(named, path, arguments, &input)?;

    if !earlier_derives.is_empty() && !writer.is_dry_run() {
        let start = same_type(&input, &output).ok_or_else(|| {
            let reason = "changes the fields of a type that has a `derive` above it; put the `derive` below it";
            named.fails(writer.sema.map, reason)
        })?;
        let leading = &item[..skip_outer(item, 0)];
        let derives = attributes::edited(
            &mut writer.origins,
            krate,
            leading,
            Reach::Leading,
            |(applies, meta)| {
                earlier_derives.contains(&meta.first()?.span()).then_some((applies, meta))
            },
        );
        output.splice(start..start, derives);
    }
    let applies = Cfg::all([exists, named.cfg.clone()]);
    let mut out = splice::items_under(&mut writer.origins, &applies, &output);
    if named.cfg != Cfg::True {
        let others =
            |(applies, meta): (Cfg, Vec<Token>)| (!is_own(&meta)).then_some((applies, meta));
        let plain = attributes::edited(&mut writer.origins, krate, item, Reach::Leading, others);
        out.extend(splice::items_under(&mut writer.origins, &named.cfg.clone().negated(), &plain));
    }
    Ok(out)
}

/// Where `output` has the type of `input`, with the same fields or variants. A derive above an
/// attribute macro sees the type as it was, which text can say only if that makes no difference.
fn same_type(input: &[Token], output: &[Token]) -> Option<usize> {
    let shape = |tokens: &[Token], item: &outline::Item| -> (Symbol, Vec<Symbol>, usize) {
        let (name, last) = (tokens[item.name].text, item.tokens.end - 1);
        if tokens.at(last) == "}" {
            return (name, outline::field_names(tokens, tokens.partner(last)), 0);
        }
        let open = outline::after_generics(tokens, item.name);
        (name, Vec::new(), tokens.arguments(open).len())
    };
    let given = outline::item_at(input, 0)?;
    let is_same = |made: &outline::Item| {
        made.kind == given.kind && shape(output, made) == shape(input, &given)
    };
    outline::items(output).into_iter().find(is_same).map(|made| made.tokens.start)
}

fn derives(
    writer: &mut Writer,
    call: &ProcCall,
    item: &[Token],
    paths: &[Token],
) -> Result<Vec<Token>, ExpansionFailure> {
    let (map, krate) = (writer.sema.map, writer.krate);
    let helpers: Vec<Symbol> =
        call.macros.iter().flat_map(|it| calls::helpers(map, it)).copied().collect();
    let is_helper = |name: &str| helpers.iter().any(|helper| *helper == name);

    let mut conditions: Vec<Cfg> =
        attributes::conditional_parts(item, krate).into_iter().map(|(_, cfg)| cfg).collect();
    let mut out =
        attributes::edited(&mut writer.origins, krate, item, Reach::All, |(applies, meta)| {
            let name = attributes::name(&meta);
            // Derives commonly read `repr`.
            if is_helper(name) || name == "repr" {
                conditions.push(applies.clone());
            }
            if is_helper(name) && !call.later_helpers.iter().any(|helper| *helper == name) {
                return None;
            }
            Some((applies, attributes::without_derives(meta, paths)?))
        });
    conditions.retain(|cfg| matches!(cfg, Cfg::Unsettled(_)));
    sort::by(&mut conditions, |a, b| a.written().cmp(b.written()));
    conditions.dedup();
    if conditions.len() > CONDITION_LIMIT {
        let reason = format!(
            "is on an item with more than {CONDITION_LIMIT} `cfg`s inside that only the site can settle; use fewer"
        );
        return Err(call.macros[0].fails(map, reason));
    }

    let exists = Attributes::read(item, krate).cfg;
    for (named, &path) in call.macros.iter().zip(paths) {
        for choice in 0..1 << conditions.len() {
            let is_chosen = |number: usize| choice >> number & 1 == 1;
            let holds = |cfg: &Cfg| {
                *cfg == Cfg::True
                    || conditions.iter().position(|own| own == cfg).is_some_and(is_chosen)
            };
            // `#[cfg_attr(unix, derive(A), a)]` has no case in which `A` runs without its helper.
            if conditions.contains(&named.cfg) && !holds(&named.cfg) {
                continue;
            }
            let input = derive_input(writer, item, path, &holds);
            let output = writer.ask(named, path, &[], &input)?;
            let chosen = conditions
                .iter()
                .map(|cfg| if holds(cfg) { cfg.clone() } else { cfg.clone().negated() });
            let own = Some(named.cfg.clone()).filter(|cfg| !conditions.contains(cfg));
            let applies = Cfg::all([exists.clone()].into_iter().chain(own).chain(chosen));
            out.extend(splice::items_under(&mut writer.origins, &applies, &output));
        }
    }
    Ok(out)
}

/// The item with every `cfg` settled, and without the `derive`s down to the one that has `path`.
fn derive_input(
    writer: &mut Writer,
    item: &[Token],
    path: Token,
    holds: &dyn Fn(&Cfg) -> bool,
) -> Vec<Token> {
    let mut off = attributes::conditional_parts(item, writer.krate);
    off.retain(|(_, cfg)| !holds(cfg));
    let is_on = |index: &usize| !off.iter().any(|(part, _)| part.contains(index));
    let item = macros::paired((0..item.len()).filter(is_on).map(|index| item[index]));

    let mut is_past_own = false;
    attributes::edited(&mut writer.origins, writer.krate, &item, Reach::All, |(applies, meta)| {
        let is_gone = match attributes::name(&meta) {
            "derive" => !is_past_own,
            name => name == "cfg",
        };
        is_past_own |= meta.iter().any(|token| token.span() == path.span());
        (!is_gone && holds(&applies)).then_some((Cfg::True, meta))
    })
}
