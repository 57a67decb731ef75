//! Makes up for the traits that editions 2021 and 2024 add to the prelude.

use anyhow::Result;

use super::{Migration, refusal};
use crate::bundle::def_map::{DefId, DefKind, ScopeId};
use crate::bundle::liveness::Liveness;
use crate::bundle::references::MemberUse;
use crate::bundle::resolve::{Namespace, Res, TraitIndex};
use crate::bundle::std_library::LATER_PRELUDE;
use crate::bundle::types::Semantics;
use crate::syntax::{Symbol, parse};

pub fn migrate(sema: &Semantics, liveness: &Liveness, migration: &mut Migration) -> Result<()> {
    let map = sema.map;
    for (since, path, function) in LATER_PRELUDE {
        let uses: Vec<&MemberUse> =
            liveness.members.iter().filter(|member| member.name == function).collect();
        let has_it = |scope: ScopeId| map[map[scope].krate].edition.0 >= since;
        if map.sources.edition.0 >= since {
            keep_own_function(sema, liveness, (since, path, function), &uses, migration)?;
        }
        if map.sources.oldest_edition().0 >= since {
            continue;
        }
        let name = path.rsplit("::").next().unwrap_or(path);
        let named = liveness.notes.prelude_names.iter().filter(|&&(_, own)| own == name);
        let needs = named
            .map(|&(scope, _)| (scope, name))
            .chain(uses.iter().map(|member| (member.scope, "_")));
        migration.imports.extend(
            needs.filter(|&(scope, _)| has_it(scope)).map(|(scope, name)| (scope, path, name)),
        );
    }
    Ok(())
}

/// Renames a bundled function that the bundle's prelude would win over, or clash with:
///
/// ```text
/// trait Conv { fn try_into(&self) -> u8; }   // Edition 2018.
/// 3u32.try_into()                            // From 2021 on, this is `TryInto::try_into`.
/// ```
fn keep_own_function(
    sema: &Semantics,
    liveness: &Liveness,
    entry: (u16, &str, &str),
    uses: &[&MemberUse],
    migration: &mut Migration,
) -> Result<()> {
    let (map, (since, path, function)) = (sema.map, entry);
    let lacks_it = |scope: ScopeId| map[map[scope].krate].edition.0 < since;
    let Some(first) = uses.iter().find(|member| lacks_it(member.scope)) else { return Ok(()) };
    let is_named =
        |&id: &DefId| matches!(map[id].kind, DefKind::Member(_)) && map[id].name == function;
    let own: Vec<(DefId, Owner)> = liveness
        .order
        .iter()
        .copied()
        .filter(is_named)
        .filter_map(|id| Some((id, owner(sema, id)?)))
        .collect();
    // `Type::name` finds an inherent function before any trait's, but `value.name()` may not.
    let is_method = |id: DefId| matches!(map[id].kind, DefKind::Member(Some(_)));
    // Nothing but a pinned future has `Future::poll`.
    if function == "poll"
        || !own.iter().any(|&(id, owner)| owner == Owner::BundledTrait || is_method(id))
    {
        return Ok(());
    }
    let (traits, name) = (TraitIndex::new(&sema.resolver, |_| false), Symbol::new(function));
    let has_inherent = own.iter().any(|&(_, owner)| owner == Owner::Inherent);
    let mut renamed: Vec<_> = own.iter().map(|&(id, _)| map[id].name_span).collect();
    for member in uses {
        let in_scope: Vec<Res> = map
            .scopes_around(member.scope)
            .flat_map(|scope| traits.in_scope(&sema.resolver, scope, Some(name)))
            .map(|found| found.res)
            .collect();
        let may_be_stds =
            !lacks_it(member.scope) || in_scope.iter().any(|res| matches!(res, Res::Std(_)));
        if !may_be_stds {
            renamed.push(member.span);
        } else if has_inherent || in_scope.iter().any(|res| res.def().is_some()) {
            let what = format!(
                "`{function}` may call `{path}` instead of a library's own function; give that \
                 function another name"
            );
            return Err(refusal(map, first.span, what));
        }
    }
    renamed.retain(|&span| map.sources.text(span) == function);
    migration
        .replacements
        .extend(renamed.into_iter().map(|span| (span, format!("{function}_own"))));
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Inherent,
    BundledTrait,
}

/// `None` for a member of an impl of a trait that is not bundled.
fn owner(sema: &Semantics, member: DefId) -> Option<Owner> {
    let (map, id) = (sema.map, sema.map.owner(member)?);
    let Some(header) = sema.ast.impl_header(id) else { return Some(Owner::BundledTrait) };
    let Some((path, _)) = &header.trait_ else { return Some(Owner::Inherent) };
    let path = parse::path_of(&map[map[id].code], path);
    let resolution = sema.resolver.resolve(&path, Namespace::Type, map[id].position);
    resolution.defs().next().map(|_| Owner::BundledTrait)
}
