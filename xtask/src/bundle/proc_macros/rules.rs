//! Expands the calls of `macro_rules!` that cannot stay calls once the text around them is
//! replaced.

use super::ExpansionFailure;
use super::origins::{Origin, Origins};
use super::splice::{self, SplicePoint};
use super::writer::Writer;
use crate::bundle::def_map::{DefId, Position};
use crate::bundle::macros::{self, MacroRules};
use crate::bundle::resolve::Namespace;
use crate::bundle::std_library;
use crate::syntax::{Path, Token, Tokens, attributes, outline};

/// How deep such calls may nest.
const DEPTH_LIMIT: usize = 256;

/// Expands a call, and gives the tokens of the macro's rules a context of their own.
pub fn expand(
    writer: &mut Writer,
    callee: DefId,
    arguments: &[Token],
) -> Result<Vec<Token>, ExpansionFailure> {
    let (map, arguments) = (writer.sema.map, writer.origins.with_docs(arguments));
    let rules =
        map[callee].macro_rules().and_then(|it| MacroRules::new(&map[it.rules], it.dialect));
    let made = rules.and_then(|rules| rules.expand(&arguments, &writer.budget));
    let mut made = made.ok_or_else(|| cannot_expand(writer, callee))?;
    let context = writer.origins.new_context(Some(callee));
    for token in made.iter_mut().filter(|token| !Origins::is_tagged(token)) {
        *token = writer.origins.tag(*token, Origin { context, ..writer.origins.of(token) });
    }
    Ok(made)
}

pub fn cannot_expand(writer: &Writer, callee: DefId) -> ExpansionFailure {
    let name = writer.sema.map[callee].name;
    writer.fails(format!(
        "needs a call of `{name}!` written out, and ladle cannot expand that call; check its \
         arguments, or write out what it makes"
    ))
}

/// Expands each call that has an invisible group in its arguments, since no text matches as such a
/// group does. `tokens` stand at `at`, in the place `around`.
///
/// ```text
/// inner!($size)   // With `0` for `$size:expr`, the rule `(0) => …` is not taken.
/// ```
pub fn without_groups_in_calls(
    writer: &mut Writer,
    tokens: Vec<Token>,
    at: Position,
    around: SplicePoint,
    depth: usize,
) -> Result<Vec<Token>, ExpansionFailure> {
    if writer.is_dry_run() || !tokens.iter().any(Token::is_invisible) {
        return Ok(tokens);
    }
    let (mut out, mut index) = (Vec::<Token>::new(), 0);
    while index < tokens.len() {
        let start = attributes::skip_outer(&tokens, index);
        let call = tokens.get(start).and_then(|_| outline::call_at(&tokens, start));
        let callee =
            call.as_ref().and_then(|(path, open)| callee_of(writer, &tokens, path, *open, at));
        let (Some(callee), Some(&(_, open))) = (callee, call.as_ref()) else {
            let next = match call {
                // std's macros compile their arguments, so the calls among those are expanded too.
                Some((path, open))
                    if std_library::is_macro(&path.last()) && path.last() != "stringify" =>
                {
                    open + 1
                }
                Some((_, open)) => tokens.after(open),
                None if tokens.opens_rules(index) => tokens.after(index),
                None => start.max(index + 1),
            };
            out.extend(&tokens[index..next]);
            index = next;
            continue;
        };
        if depth >= DEPTH_LIMIT {
            return Err(cannot_expand(writer, callee));
        }
        let end = tokens.after(open);
        let place = place_of(&tokens, index..end, around);
        let made = expand(writer, callee, &tokens[tokens.inside(open)])?;
        let made = writer.origins.with_docs(&made);
        let made = without_groups_in_calls(writer, made, at, place, depth + 1)?;
        out.extend(splice::fitted(
            &mut writer.origins,
            writer.krate,
            &tokens[index..end],
            made,
            place,
        ));
        index = end + usize::from(place.takes_semicolon());
    }
    Ok(macros::paired(out.into_iter()))
}

/// The one `macro_rules!` that a call means, if its arguments have an invisible group.
fn callee_of(
    writer: &Writer,
    tokens: &[Token],
    path: &Path,
    open: usize,
    at: Position,
) -> Option<DefId> {
    let is_defined_here = |index| tokens.reads(index, &["macro_rules", "!", &path.last()]);
    if !tokens[tokens.inside(open)].iter().any(Token::is_invisible)
        || (0..open).any(is_defined_here)
    {
        return None;
    }
    let written = writer.origins.at(path.span).written;
    let path = Path { span: written.unwrap_or(writer.region.call), ..path.clone() };
    let resolution = writer.sema.resolver.resolve(&path, Namespace::Macro, at);
    let callees: Vec<DefId> = resolution.defs().collect();
    let may_be_stds =
        |id: DefId| writer.sema.map[id].is_conditional && std_library::is_macro(&path.last());
    match callees[..] {
        [only] if !may_be_stds(only) => Some(only),
        _ => None,
    }
}

fn place_of(tokens: &[Token], call: std::ops::Range<usize>, around: SplicePoint) -> SplicePoint {
    let is_in_block = || tokens.enclosing(call.start).is_none_or(|open| tokens.at(open) == "{");
    let starts_statement = match tokens.before(call.start) {
        "" => around != SplicePoint::Fragment,
        before => matches!(before, "{" | "}" | ";") && is_in_block(),
    };
    if starts_statement {
        SplicePoint::of_statement(tokens, call.end)
    } else {
        SplicePoint::Fragment
    }
}
