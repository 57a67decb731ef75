//! Checks what a macro has made, and names the crates in it.

use syn::parse::{Parse, ParseStream};
use syn::{Block, ForeignItem, ImplItem, Pat, TraitItem, Type};

use super::origins::{Origin, Origins};
use crate::base::text;
use crate::bundle::cargo::CrateId;
use crate::bundle::macros;
use crate::syntax::{Token, TokenClass, Tokens, nesting, parse};

/// Gives the end of a sentence about the macro, if its output is no code that could be bundled.
pub fn check(origins: &Origins, tokens: &[Token]) -> Result<(), String> {
    if let Err((_, why)) = nesting::check(tokens, nesting::BRACKET_LIMIT) {
        return Err(format!("makes code that cannot be bundled: {why}"));
    }
    if let Some(message) = compile_error(origins, tokens) {
        return Err(format!("refuses its input: {}", text::printable(&message)));
    }
    fn all<T: Parse>(input: ParseStream) -> syn::Result<()> {
        while !input.is_empty() {
            input.parse::<T>()?;
        }
        Ok(())
    }
    let Err(error) = parse::parse(tokens, Block::parse_within) else { return Ok(()) };
    let pattern = |input: ParseStream| Pat::parse_multi_with_leading_vert(input).map(drop);
    let others = [all::<ImplItem>, all::<TraitItem>, all::<ForeignItem>, all::<Type>, pattern];
    if others.into_iter().any(|parser| parse::parse(tokens, parser).is_ok()) {
        return Ok(());
    }
    Err(format!("makes something that is not Rust ({error}); mend the macro or its input"))
}

/// The message of a `compile_error!` that the macro made, and that no `cfg` or other macro may
/// drop.
fn compile_error(origins: &Origins, tokens: &[Token]) -> Option<String> {
    let mut index = 0;
    while index < tokens.len() {
        let open = tokens.call_at(index);
        if tokens.reads(index, &["#", "[", "cfg"]) {
            return None;
        }
        if let Some(open) = open
            && tokens.at(index) == "compile_error"
            && origins.of(&tokens[index]).written.is_none()
        {
            return tokens[tokens.inside(open)].unwrapped().first().and_then(parse::string_value);
        }
        let skipped = open.or(tokens.opens_rules(index).then_some(index));
        index = skipped.map_or(index + 1, |open| tokens.after(open));
    }
    None
}

/// Spells each `$crate` as `caller` has to. A crate that it has no name for is given one, which is
/// noted in `dependencies`.
pub fn with_crates_named(
    origins: &mut Origins,
    tokens: &[Token],
    caller: CrateId,
    dependencies: &mut Vec<(CrateId, String, CrateId)>,
) -> Vec<Token> {
    let (sources, mut out, mut rules_end) = (origins.sources, Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        if tokens.opens_rules(index) {
            rules_end = rules_end.max(tokens.after(index));
        }
        let Some(written) = origins.of(token).written.filter(|_| token.text == "$crate") else {
            out.push(*token);
            continue;
        };
        let meant = sources[written.file].krate;
        if meant == caller {
            out.extend(origins.generated(if index < rules_end { "$crate" } else { "crate" }));
            continue;
        }
        let known = sources.crates[caller].name_for(meant).map(str::to_owned);
        let name =
            known.unwrap_or_else(|| format!("{}_{}", sources.crates[meant].name, meant.index()));
        let dependency = (caller, name.clone(), meant);
        if sources.crates[caller].name_for(meant).is_none() && !dependencies.contains(&dependency) {
            dependencies.push(dependency);
        }
        out.push(origins.token(TokenClass::Punct, "::", Origin::default()));
        out.push(origins.token(TokenClass::Word, &name, Origin::default()));
    }
    macros::paired(out.into_iter())
}
