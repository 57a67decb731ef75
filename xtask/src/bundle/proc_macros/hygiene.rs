//! Keeps apart the variables and labels that only their syntax contexts tell apart, as text has none.
//!
//! ```text
//! let total = 1; let total_1 = 2;   // The second is a macro's own `total`.
//! ```
//!
//! A macro's variable is renamed. Where that would not be enough or not be safe, the call is refused.

use std::collections::{BTreeMap, BTreeSet};

use super::origins::{Context, Origin, Origins};
use super::variables::{self, Mention, Usage};
use crate::bundle::def_map::{DefId, DefMap};
use crate::bundle::macros;
use crate::bundle::syntax::{Class, Span, Symbol, Token, Tokens};

/// The mentions of one name in one function, by context.
type Namesakes = BTreeMap<Context, Vec<Mention>>;

/// `tokens` replace `region`, which is part of the code of `owner` unless it is an item by itself.
/// The error is the end of a sentence about a procedural macro.
pub fn renamed(
    map: &DefMap,
    origins: &mut Origins,
    tokens: Vec<Token>,
    region: Span,
    owner: Option<DefId>,
) -> Result<Vec<Token>, String> {
    if tokens.iter().all(|token| origins.of(token).context == Context::ROOT) {
        return Ok(tokens);
    }
    let mut groups = BTreeMap::<(Option<usize>, &str), Namesakes>::new();
    let mut add = |mention: Mention, context| {
        let namesakes = groups.entry((mention.function, mention.name.as_str())).or_default();
        namesakes.entry(context).or_default().push(mention);
    };
    for mention in variables::mentions(&tokens) {
        // Between items, the words in a call are no variables.
        if owner.is_some() || mention.function.is_some() || mention.usage != Usage::Unknown {
            add(mention, origins.of(&tokens[mention.index]).context);
        }
    }
    let around = owner.map_or(&[][..], |owner| &map[map[owner].code]);
    for mention in variables::mentions(around) {
        if !region.contains(around[mention.index].span()) {
            add(Mention { function: None, ..mention }, Context::ROOT);
        }
    }

    let all_words = map.sources[region.file].iter().chain(&tokens);
    let mut taken: BTreeSet<&str> = all_words.map(|token| token.text.unraw().as_str()).collect();
    let mut renames = BTreeMap::new();
    for ((_, name), namesakes) in groups.iter().filter(|(_, namesakes)| namesakes.len() > 1) {
        let is_defined_here = |context| {
            let rules = origins.rules_of(context);
            rules.is_some_and(|rules| map[rules].is_local && map[rules].parent == owner)
        };
        let clash = || {
            format!(
                "loses its meaning as text, where the `{name}` of a macro and another `{name}` would become \
                 one; give one of them another name"
            )
        };
        for context in to_rename(namesakes, is_defined_here).ok_or_else(clash)? {
            let mut candidates = (1..).map(|number| Symbol::new(&format!("{name}_{number}")));
            let fresh = candidates.find(|fresh| taken.insert(fresh.as_str())).unwrap_or_default();
            renames.extend(
                namesakes[&context].iter().map(|mention| (mention.index, (*mention, fresh))),
            );
        }
    }
    Ok(with_renames(origins, &tokens, &renames))
}

/// The contexts in which the name has to change. `None` if no renaming is sure to do.
fn to_rename(
    namesakes: &Namesakes,
    is_defined_here: impl Fn(Context) -> bool,
) -> Option<Vec<Context>> {
    let count =
        |context: &Context, usage| namesakes[context].iter().filter(|it| it.usage == usage).count();
    let can_be_renamed = |context: &Context| {
        let is_plain = count(context, Usage::Captures) + count(context, Usage::Unknown) == 0;
        *context != Context::ROOT && count(context, Usage::Binds) > 0 && is_plain
    };
    let (renamed, left): (Vec<Context>, Vec<Context>) =
        namesakes.keys().copied().partition(can_be_renamed);

    // Among those that keep the name, a variable would capture what the others mean by it.
    let bindings =
        |context: &Context| count(context, Usage::Binds) + count(context, Usage::Unknown).min(1);
    let binders: Vec<&Context> = left.iter().filter(|context| bindings(context) > 0).collect();
    let is_safe = match binders[..] {
        [] => true,
        _ if left.len() == 1 => true,
        // A macro that is defined in a function sees that function's variables.
        [&Context::ROOT] => {
            count(&Context::ROOT, Usage::Binds) <= 1
                && left[1..].iter().all(|&it| is_defined_here(it))
        }
        _ => false,
    };
    is_safe.then_some(renamed)
}

fn with_renames(
    origins: &mut Origins,
    tokens: &[Token],
    renames: &BTreeMap<usize, (Mention, Symbol)>,
) -> Vec<Token> {
    let mut out = Vec::<Token>::with_capacity(tokens.len());
    for (index, &token) in tokens.iter().enumerate() {
        let Some(&(mention, fresh)) = renames.get(&index) else {
            out.push(token);
            continue;
        };
        if mention.is_shorthand {
            // `Point { ref x }` becomes `Point { x: ref x_1 }`.
            let modes =
                (0..index).rev().take_while(|&at| matches!(tokens.at(at), "ref" | "mut")).count();
            let (start, colon) =
                (out.len() - modes, origins.token(Class::Punct, ":", Origin::default()));
            out.splice(start..start, [token, colon]);
        }
        out.push(origins.token(token.class, &fresh, origins.of(&token)));
    }
    macros::paired(out.into_iter())
}
