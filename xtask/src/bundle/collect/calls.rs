//! Finds the macro that each call means, and expands the call.

use anyhow::Result;

use super::cursor::{Cursor, Folders};
use super::{Collector, bodies, conditions, item_calls, rivals};
use crate::bundle::def_map::{
    Buffer, CallRole, Code, DefId, Effect, Expansion, MacroInvocation, MacroScope, UnexpandedCall,
};
use crate::bundle::resolve::{Namespace, Res, Resolution, Resolver};
use crate::bundle::source::builtins::{self, CallSite};
use crate::bundle::std_library;
use crate::syntax::{FileId, Path, TokenClass, cfg};

/// A call that waits for its macro to be found by path.
pub struct WaitingCall {
    call: MacroInvocation,
    cursor: Cursor,
    placeholder: MacroScope,
}

/// Expands a call now if its macro is plain to see, and otherwise later.
pub fn add_call(
    collector: &mut Collector,
    call: MacroInvocation,
    cursor: &mut Cursor,
) -> Result<()> {
    let callees = evident_callees(collector, &call.path, cursor);
    collector.check_budget(call.path.span)?;
    if !callees.is_empty() {
        return expand(collector, &call, &callees, cursor);
    }
    match call.role {
        CallRole::Item(id) if call.path.last() == "include" => {
            let file = included_file(collector, call.arguments, cursor)?;
            let folders = Folders::beside(&collector.map.sources[file].path);
            return item_calls::include(collector, id, file, folders, cursor);
        }
        CallRole::Item(id) => bodies::mention_crates(collector, collector.map[id].code, cursor),
        _ => {}
    }
    let (before, mut placeholder) = (cursor.clone(), MacroScope::default());
    let name = call.path.last();
    if call.role != CallRole::Fragment && (name == "cfg_select" || !std_library::is_macro(&name)) {
        placeholder = collector.map.textual.placeholder(cursor.position.macros);
        cursor.position.macros = placeholder;
    }
    collector.waiting_calls.push(WaitingCall { call, cursor: before, placeholder });
    Ok(())
}

/// Finds `name!` further up, or `$crate::name!`, by which a macro may call itself 100 times over.
fn evident_callees(collector: &Collector, path: &Path, cursor: &Cursor) -> Vec<DefId> {
    let map = &collector.map;
    match path.segments[..] {
        [name] if !path.is_global && map.local_inner_crate(path).is_none() => {
            map.textual.find(name, cursor.position.macros, collector.budget)
        }
        [root, name] if root == "$crate" => {
            let declared = map.declared(map.roots[&map.sources[path.span.file].krate], name);
            let is_certain =
                |&&id: &&DefId| map[id].macro_rules().is_some() && !map[id].is_conditional;
            declared.iter().find(is_certain).into_iter().copied().collect()
        }
        _ => Vec::new(),
    }
}

/// Expands the waiting calls whose macro can now be found, and says whether there were any.
pub fn expand_waiting(collector: &mut Collector) -> Result<bool> {
    let mut found = Vec::new();
    let (map, mut resolver) = (&collector.map, None);
    for WaitingCall { call, cursor, .. } in &collector.waiting_calls {
        let name = call.path.last();
        let mut resolution = Resolution::default();
        if map.names.contains_key(&name) || map.textual.has(name) {
            let resolver = resolver.get_or_insert_with(|| Resolver::new(map, collector.budget));
            resolution = resolver.resolve(&call.path, Namespace::Macro, cursor.position);
        }
        collector.budget.charge(1);
        collector.check_budget(call.path.span)?;
        let arms = conditions::arms(map, call, &resolution, cursor);
        found.push((Vec::from_iter(resolution.defs()), arms));
    }
    drop(resolver);

    // A bundled macro may yet make a `cfg_select!` of its own, for compilers that have none.
    let are_others_done = found.iter().all(|(callees, _)| callees.is_empty());
    let mut has_progressed = false;
    for (mut waiting, (callees, arms)) in
        std::mem::take(&mut collector.waiting_calls).into_iter().zip(found)
    {
        let WaitingCall { call, cursor, placeholder } = &mut waiting;
        if !callees.is_empty() {
            expand(collector, call, &callees, cursor)?;
            collector.map.textual.fill(*placeholder, cursor.position.macros);
        } else if let Some(arms) = arms.filter(|_| are_others_done) {
            conditions::add_arms(collector, call, arms, cursor)?;
            collector.map.textual.fill(*placeholder, cursor.position.macros);
        } else if call.path.last() == "thread_local" && call.role != CallRole::Fragment {
            item_calls::add_thread_locals(collector, call, cursor)?;
        } else {
            collector.waiting_calls.push(waiting);
            continue;
        }
        has_progressed = true;
    }
    Ok(has_progressed)
}

/// The macros of the calls that still wait are std's, the site's, procedural, or misspelt.
pub fn give_up_on_waiting(collector: &mut Collector) {
    note_options(collector);
    let map = &mut collector.map;
    for WaitingCall { call, cursor, .. } in std::mem::take(&mut collector.waiting_calls) {
        let may_hold_impl = || map[call.arguments].iter().any(|token| token.text == "impl");
        match call.role {
            CallRole::Item(id) => item_calls::give_up_on(map, id),
            _ if is_understood(&call) || !may_hold_impl() => {}
            _ => map[cursor.parent].effect = Effect::Possible,
        }
        if !map.proc_macros.is_empty() {
            let (owner, position) = (cursor.parent, cursor.position);
            map.unexpanded_calls.push(UnexpandedCall { call, owner, position });
        }
    }
}

/// Whether a call that still waits has been read all the same, as one of std's. A `cfg_select!`
/// waits only if its arms cannot be read.
fn is_understood(call: &MacroInvocation) -> bool {
    std_library::is_macro(&call.path.last()) && call.path.last() != "cfg_select"
}

/// Notes the `cfg` options among the arguments of the calls that nothing has read.
fn note_options(collector: &mut Collector) {
    let (map, mut resolver) = (&collector.map, None);
    let (mut known, mut stray) = (Vec::new(), Vec::new());
    for WaitingCall { call, cursor, .. } in &collector.waiting_calls {
        if is_understood(call) {
            continue;
        }
        let tokens = &map[call.arguments];
        known.extend(cfg::options(tokens).map(|index| tokens[index].span()));
        let options = conditions::stray_options(map, call, cursor);
        if options.is_empty() {
            continue;
        }
        let resolver = resolver.get_or_insert_with(|| Resolver::new(map, collector.budget));
        let resolution = resolver.resolve(&call.path, Namespace::Macro, cursor.position);
        if resolution.results().all(|res| matches!(res, Res::Std(_) | Res::Unknown)) {
            stray.extend(options.into_iter().map(|option| (option, call.path.last())));
        }
    }
    drop(resolver);
    collector.map.cfg_options.extend(known);
    collector.map.stray_options.extend(stray);
}

/// Reads the file of the `include!` that has these arguments.
pub fn included_file(
    collector: &mut Collector,
    arguments: Code,
    cursor: &Cursor,
) -> Result<FileId> {
    let map = &mut collector.map;
    let Buffer { tokens, file, .. } = &map.buffers[arguments.buffer];
    let site = CallSite { krate: map[cursor.position.scope].krate, file: *file };
    let open = arguments.start - 1;
    let key = (tokens[open - 2].span(), builtins::included_path(&map.sources, tokens, open, site)?);
    if let Some(&known) = collector.included.get(&key) {
        return Ok(known);
    }
    let file = map.sources.read(key.1.clone(), site.krate, key.0)?;
    collector.included.insert(key, file);
    Ok(file)
}

pub fn expand(
    collector: &mut Collector,
    call: &MacroInvocation,
    callees: &[DefId],
    cursor: &mut Cursor,
) -> Result<()> {
    if let (CallRole::Item(id), &[callee]) = (call.role, callees)
        && item_calls::add_parts(collector, id, call, callee, cursor)?
    {
        return Ok(());
    }
    let mut inner = collector.expander.enter(cursor.clone());
    inner.is_conditional_in_scope |= callees.len() > 1;
    let is_ruled_out =
        |&callee: &DefId| rivals::is_ruled_out(&collector.map, callee, &cursor.chosen_macros);
    let (ruled_out, possible): (Vec<DefId>, Vec<DefId>) =
        callees.iter().copied().partition(is_ruled_out);
    if !ruled_out.is_empty() {
        collector.map.ruled_out_callees.insert(call.arguments, ruled_out);
    }
    for callee in possible {
        if callees.len() > 1 && !cursor.chosen_macros.contains(&callee) {
            inner.chosen_macros = cursor.chosen_macros.iter().copied().chain([callee]).collect();
        } else {
            inner.chosen_macros = cursor.chosen_macros.clone();
        }
        let expansion =
            collector.expander.expand(&mut collector.map, callee, call.arguments, &inner);
        if let Some(code) = expansion {
            let MacroInvocation { whole, arguments, role, .. } = *call;
            let (callee, owner, position) = (Some(callee), cursor.parent, cursor.position);
            let record =
                Expansion { buffer: code.buffer, callee, whole, arguments, role, owner, position };
            collector.map.expansions.push(record);
        }
        match (expansion, call.role) {
            (Some(code), CallRole::Item(id)) => {
                item_calls::add_expansion(collector, id, callee, code, &mut inner)?
            }
            (Some(code), _) => bodies::search_expansion(collector, call, callee, code, &mut inner)?,
            (None, role) => {
                mention_any_word(collector, collector.map[callee].code, cursor);
                mention_any_word(collector, call.arguments, cursor);
                match role {
                    CallRole::Item(id) => item_calls::give_up_on(&mut collector.map, id),
                    _ => collector.map[cursor.parent].effect = Effect::Possible,
                }
            }
        }
    }
    cursor.position.macros = inner.position.macros;
    Ok(())
}

/// Tokens that were not expanded may be put together in any way.
fn mention_any_word(collector: &mut Collector, code: Code, cursor: &Cursor) {
    let krate = collector.map[cursor.position.scope].krate;
    let buffer = collector.map.buffers[code.buffer].tokens.clone();
    collector.budget.charge(code.end - code.start);
    for token in buffer[code.start..code.end].iter().filter(|token| token.class == TokenClass::Word)
    {
        collector.mention(token.text.unraw(), krate);
    }
}
