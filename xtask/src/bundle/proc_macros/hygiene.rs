//! Keeps apart the variables and labels that only their syntax contexts tell apart, as text has
//! none.
//!
//! ```text
//! let total = 1; let total_1 = 2;   // The second is a macro's own `total`.
//! ```
//!
//! A macro's variable is renamed. Where that would not be enough or not be safe, the call is
//! refused.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::origins::{Origin, Origins, SyntaxContext};
use super::variables::{self, Mention, NameUsage};
use crate::bundle::def_map::{DefId, DefMap};
use crate::bundle::macros;
use crate::syntax::{Span, Symbol, Token, TokenClass, Tokens};

/// The mentions of one name in one function, by context, each in the order of evaluation.
type Namesakes = BTreeMap<SyntaxContext, Vec<Mention>>;

/// Where some tokens are to stand.
pub struct Destination<'s> {
    /// The tokens that they replace.
    pub region: Span,
    /// The definition whose code has the region in it, unless the region is an item by itself.
    pub owner: Option<DefId>,
    /// Other procedural macros are called there, whose variables cannot be seen yet.
    pub has_other_calls: bool,
    pub owners: &'s Owners,
}

/// The mentions in a definition, by name, and where each is.
type MentionsByName = FxHashMap<&'static str, Vec<(Span, Mention)>>;

/// The variables of the definitions that have been asked about. One may have a thousand calls.
#[derive(Default)]
pub struct Owners(RefCell<FxHashMap<DefId, Rc<MentionsByName>>>);

impl Owners {
    fn variables(&self, map: &DefMap, owner: DefId) -> Rc<MentionsByName> {
        let find = || {
            let (code, mut by_name) = (&map[map[owner].code], MentionsByName::default());
            for mention in variables::mentions(code) {
                by_name
                    .entry(mention.name.as_str())
                    .or_default()
                    .push((code[mention.index].span(), mention));
            }
            Rc::new(by_name)
        };
        self.0.borrow_mut().entry(owner).or_insert_with(find).clone()
    }
}

/// The error is the end of a sentence about a procedural macro.
pub fn renamed(
    map: &DefMap,
    origins: &mut Origins,
    tokens: Vec<Token>,
    around: &Destination,
) -> Result<Vec<Token>, String> {
    let mut groups = inside(origins, &tokens, around);
    if groups.is_empty() {
        return Ok(tokens);
    }
    let in_owner =
        around.owner.map(|owner| around.owners.variables(map, owner)).unwrap_or_default();
    let calls_more = |index: usize| {
        let is_procedural =
            || map.proc_macros.values().any(|it| it.get(tokens[index].text).is_some());
        tokens.call_at(index).is_some() && is_procedural()
    };
    let renames_all = around.has_other_calls || (0..tokens.len()).any(calls_more);

    let code = around.owner.map_or(&[][..], |owner| &map[map[owner].code]);
    let (mut renames, mut taken) = (FxHashMap::default(), FxHashSet::default());
    for (&(function, name), namesakes) in &mut groups {
        let binds = |mention: &Mention| mention.usage == NameUsage::Binds || mention.looks_declared;
        let is_bound_inside =
            namesakes.get(&SyntaxContext::ROOT).is_some_and(|all| all.iter().any(binds));
        let others =
            in_owner.get(name).filter(|_| function.is_none()).map_or(&[][..], Vec::as_slice);
        let others = || others.iter().filter(|&&(span, _)| !around.region.contains(span));
        others()
            .for_each(|&(_, other)| namesakes.entry(SyntaxContext::ROOT).or_default().push(other));
        if namesakes.len() == 1 && !renames_all {
            continue;
        }
        // A macro that is defined in a function sees the variables above its definition.
        let sees_the_same = |context| {
            let Some(rules) = origins.rules_of(context).map(|id| &map[id]) else { return false };
            let between =
                map[rules.code].last().map_or(0, |last| last.span().end)..around.region.start;
            let is_shadowed =
                others().any(|(at, other)| between.contains(&at.start) && binds(other));
            rules.is_local && rules.parent == around.owner && !is_shadowed && !is_bound_inside
        };
        let clash = || {
            format!(
                "loses its meaning as text, where the `{name}` of a macro and another `{name}` would \
                 become one; give one of them another name"
            )
        };
        for mentions in to_rename(namesakes, sees_the_same).ok_or_else(clash)? {
            let mut is_free = |fresh: &Symbol| {
                let mut words = code.iter().chain(&tokens);
                taken.insert((function, fresh.as_str())) && words.all(|word| word.text != *fresh)
            };
            let mut candidates = (1..).map(|number| Symbol::new(&format!("{name}_{number}")));
            let fresh = candidates.find(&mut is_free).unwrap_or_default();
            renames.extend(mentions.iter().map(|mention| (mention.index, (*mention, fresh))));
        }
    }
    Ok(with_renames(origins, &tokens, &renames))
}

/// The names that the new tokens have in a macro's context, by their function and their text.
fn inside(
    origins: &Origins,
    tokens: &[Token],
    around: &Destination,
) -> BTreeMap<(Option<usize>, &'static str), Namesakes> {
    let mut groups = BTreeMap::<_, Namesakes>::new();
    let is_foreign = |token: &Token| origins.of(token).context != SyntaxContext::ROOT;
    if !tokens.iter().any(is_foreign) {
        return groups;
    }
    for mention in variables::mentions(tokens) {
        // Between items, the words in a call are no variables.
        if around.owner.is_some()
            || mention.function.is_some()
            || mention.usage != NameUsage::Unknown
        {
            let namesakes = groups.entry((mention.function, mention.name.as_str())).or_default();
            namesakes.entry(origins.of(&tokens[mention.index]).context).or_default().push(mention);
        }
    }
    groups.retain(|_, namesakes| namesakes.keys().any(|&context| context != SyntaxContext::ROOT));
    groups
}

/// The mentions of each variable that gets a new name. `None` if no renaming is sure to do.
///
/// `sees_the_same` says whether a context's free names rightly mean the variables around the
/// region.
fn to_rename(
    namesakes: &Namesakes,
    sees_the_same: impl Fn(SyntaxContext) -> bool,
) -> Option<Vec<&[Mention]>> {
    let (mut renamed, mut left) = (Vec::new(), Vec::new());
    for (&context, mentions) in namesakes {
        // In `let max = max(a, b);`, the call comes first and means something else.
        let first = mentions.iter().position(|it| it.usage == NameUsage::Binds);
        let (free, bound) = mentions.split_at(first.unwrap_or(mentions.len()));
        let is_plain = |it: &Mention| matches!(it.usage, NameUsage::Binds | NameUsage::Reads);
        if context != SyntaxContext::ROOT && !bound.is_empty() && bound.iter().all(is_plain) {
            renamed.push(bound);
            left.extend((!free.is_empty()).then_some((context, free)));
        } else {
            left.push((context, mentions));
        }
    }
    // These contexts all keep the name. If one of them binds it, that would capture the others'
    // uses.
    let may_bind = |mentions: &[Mention]| {
        mentions.iter().any(|it| matches!(it.usage, NameUsage::Binds | NameUsage::Unknown))
    };
    let binders: Vec<SyntaxContext> =
        left.iter().filter(|(_, all)| may_bind(all)).map(|&(context, _)| context).collect();
    let is_safe = match binders[..] {
        [] => true,
        _ if left.len() == 1 => true,
        [SyntaxContext::ROOT] => left[1..].iter().all(|&(context, _)| sees_the_same(context)),
        _ => false,
    };
    is_safe.then_some(renamed)
}

fn with_renames(
    origins: &mut Origins,
    tokens: &[Token],
    renames: &FxHashMap<usize, (Mention, Symbol)>,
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
                (out.len() - modes, origins.token(TokenClass::Punct, ":", Origin::default()));
            out.splice(start..start, [token, colon]);
        }
        out.push(origins.token(token.class, &fresh, origins.of(&token)));
    }
    macros::paired(out.into_iter())
}
