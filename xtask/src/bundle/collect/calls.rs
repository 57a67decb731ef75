//! Finds the macro that each call means, and adds what the call makes.

use anyhow::Result;

use super::cursor::{Cursor, Folders};
use super::transparent::Transparent;
use super::{Collector, bodies, items, modules};
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::{Buffer, Code, DefId, DefKind, DefMap, Effect, MacroCall, MacroScope};
use crate::bundle::macros::{self, List};
use crate::bundle::resolve::{Namespace, Resolver};
use crate::bundle::source::builtins::{self, CallSite};
use crate::bundle::std_library;
use crate::bundle::syntax::attributes::Attributes;
use crate::bundle::syntax::cfg::Cfg;
use crate::bundle::syntax::outline::{self, ItemKind};
use crate::bundle::syntax::{Class, FileId, Path, Span, Symbol, Token, Tokens};

pub struct Call {
    pub path: Path,
    /// What is between its brackets.
    pub arguments: Code,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Item(DefId),
    /// It starts a statement, and so may make items.
    Statement,
    /// An expression, a type or a pattern.
    Fragment,
}

/// A call that waits for its macro to be found by path.
pub struct WaitingCall {
    call: Call,
    cursor: Cursor,
    placeholder: MacroScope,
}

pub fn add_item_call(collector: &mut Collector, id: DefId, cursor: &mut Cursor) -> Result<()> {
    let map = &mut collector.map;
    let code = map[id].code;
    let (path, open) =
        outline::call_at(&map[code], map[id].name_index).expect("it is outlined as a call");
    let arguments = code.part(map[code].inside(open));
    map[id].name = path.last();
    map[id].kind = unexpanded(path.clone(), arguments);
    let mut inner = cursor.under(id, map[id].is_conditional_in_scope);
    add_call(collector, Call { path, arguments, role: Role::Item(id) }, &mut inner)?;
    cursor.position.macros = inner.position.macros;
    Ok(())
}

/// Expands a call now if its macro is plain to see, and otherwise later.
pub fn add_call(collector: &mut Collector, call: Call, cursor: &mut Cursor) -> Result<()> {
    let callees = evident_callees(collector, &call.path, cursor);
    collector.check_budget(call.path.span)?;
    if !callees.is_empty() {
        return expand(collector, &call, &callees, cursor);
    }
    match call.role {
        Role::Item(id) if call.path.last() == "include" => {
            let file = included_file(collector, call.arguments, cursor)?;
            let folders = Folders::beside(&collector.map.sources[file].path);
            return include(collector, id, file, folders, cursor);
        }
        _ if call.path.segments.len() > 1 => {
            collector.mention(call.path.first(), collector.map[cursor.position.scope].krate);
        }
        _ => {}
    }
    let (before, mut placeholder) = (cursor.clone(), MacroScope::default());
    if call.role != Role::Fragment && !std_library::is_macro(&call.path.last()) {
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
        [name] if !path.is_global => {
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
        let mut callees = Vec::new();
        if map.names.contains_key(&name) || map.textual.has(name) {
            let resolver = resolver.get_or_insert_with(|| Resolver::new(map, collector.budget));
            callees.extend(resolver.resolve(&call.path, Namespace::Macro, cursor.position).defs());
        }
        collector.budget.charge(1);
        collector.check_budget(call.path.span)?;
        found.push(callees);
    }
    drop(resolver);

    let mut has_progressed = false;
    for (mut waiting, callees) in
        std::mem::take(&mut collector.waiting_calls).into_iter().zip(found)
    {
        let WaitingCall { call, cursor, placeholder } = &mut waiting;
        if !callees.is_empty() {
            expand(collector, call, &callees, cursor)?;
            collector.map.textual.fill(*placeholder, cursor.position.macros);
        } else if call.path.last() == "thread_local" && call.role != Role::Fragment {
            add_thread_locals(collector, call, cursor)?;
        } else {
            collector.waiting_calls.push(waiting);
            continue;
        }
        has_progressed = true;
    }
    Ok(has_progressed)
}

/// The macros of the calls that still wait are std's, the site's, or misspelt.
pub fn give_up_on_waiting(collector: &mut Collector) {
    let map = &mut collector.map;
    for WaitingCall { call, cursor, .. } in std::mem::take(&mut collector.waiting_calls) {
        let may_hold_impl = || map[call.arguments].iter().any(|token| token.text == "impl");
        match call.role {
            Role::Item(id) => give_up_on(map, id),
            _ if std_library::is_macro(&call.path.last()) || !may_hold_impl() => {}
            _ => map[cursor.parent].effect = Effect::Possible,
        }
    }
}

/// Notes that an item may declare anything.
pub fn give_up_on(map: &mut DefMap, id: DefId) {
    if let DefKind::MacroCall(call) = &mut map[id].kind {
        call.is_opaque = true;
    }
    if map.owner(id).is_none() {
        map[id].effect = Effect::Possible;
        let scope = map[id].position.scope;
        map.scopes[scope].is_opaque |= map[id].name != "compile_error";
    }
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

fn unexpanded(path: Path, arguments: Code) -> DefKind {
    DefKind::MacroCall(Box::new(MacroCall {
        path,
        arguments,
        expanded: Vec::new(),
        recursions: Vec::new(),
        is_opaque: false,
    }))
}

fn expand(
    collector: &mut Collector,
    call: &Call,
    callees: &[DefId],
    cursor: &mut Cursor,
) -> Result<()> {
    if let (Role::Item(id), &[callee]) = (call.role, callees)
        && collector.map[id].span.is_some()
    {
        let (map, expander) = (&mut collector.map, &mut collector.expander);
        if let Some(list) = expander.split_list(map, callee, call.arguments) {
            note_expanded(map, id, callee);
            return add_list_entries(collector, call, callee, list, cursor);
        }
        if let Some(transparent) = expander.see_through(map, id, callee, call.arguments) {
            note_expanded(map, id, callee);
            return add_in_place(collector, id, call.arguments, transparent, cursor);
        }
    }
    let mut inner = collector.expander.enter(cursor.clone());
    inner.is_conditional_in_scope |= callees.len() > 1;
    for &callee in callees {
        let expansion =
            collector.expander.expand(&mut collector.map, callee, call.arguments, &inner);
        match (expansion, call.role) {
            (Some(code), Role::Item(id)) => {
                add_expanded_items(collector, id, callee, code, &mut inner)?
            }
            (Some(code), _) => bodies::search_expansion(collector, call, callee, code, &mut inner)?,
            (None, role) => {
                let rules = collector.map[callee].macro_rules().map(|definition| definition.rules);
                rules
                    .into_iter()
                    .chain([call.arguments])
                    .for_each(|code| mention_any_word(collector, code, cursor));
                match role {
                    Role::Item(id) => give_up_on(&mut collector.map, id),
                    _ => collector.map[cursor.parent].effect = Effect::Possible,
                }
            }
        }
    }
    cursor.position.macros = inner.position.macros;
    Ok(())
}

fn note_expanded(map: &mut DefMap, id: DefId, callee: DefId) {
    if let DefKind::MacroCall(call) = &mut map[id].kind {
        call.expanded.push(callee);
    }
}

/// Makes each entry a call of its own, which can be cut by itself.
fn add_list_entries(
    collector: &mut Collector,
    call: &Call,
    callee: DefId,
    list: List,
    cursor: &mut Cursor,
) -> Result<()> {
    if list.is_recursive {
        collector.map.macro_depth =
            collector.map.macro_depth.max(cursor.macro_depth + list.entries.len());
    }
    for entry in list.entries {
        let arguments = call.arguments.part(entry);
        let id = items::add_def(&mut collector.map, arguments, 0, Cfg::True, cursor);
        collector.map[id].kind = unexpanded(call.path.clone(), arguments);
        let mut inner = cursor.under(id, cursor.is_conditional_in_scope);
        expand(
            collector,
            &Call { path: call.path.clone(), arguments, role: Role::Item(id) },
            &[callee],
            &mut inner,
        )?;
        cursor.position.macros = inner.position.macros;
    }
    Ok(())
}

fn add_in_place(
    collector: &mut Collector,
    id: DefId,
    arguments: Code,
    transparent: Transparent,
    cursor: &mut Cursor,
) -> Result<()> {
    if let DefKind::MacroCall(call) = &mut collector.map[id].kind {
        call.recursions = transparent.recursions;
    }
    for (tokens, cfg) in transparent.items {
        let code = arguments.part(tokens);
        for item in outline::items(&collector.map[code]) {
            items::add_item(collector, code, &item, cfg.clone(), cursor)?;
        }
    }
    Ok(())
}

fn add_expanded_items(
    collector: &mut Collector,
    id: DefId,
    callee: DefId,
    code: Code,
    cursor: &mut Cursor,
) -> Result<()> {
    let map = &mut collector.map;
    note_expanded(map, id, callee);
    // The entry of a list has no name, and is no whole call that other text could replace.
    let written = map[id].span.filter(|_| !map[id].name.is_empty() && !cursor.is_among_members);
    let Some(call) = written.filter(|&call| needs_own_text(map, &map[code], call)) else {
        return items::add_items(collector, code, cursor);
    };
    let spell = |dollar_crate: &Token| {
        let name = map[map.crate_of(id)].name_for(map.sources[dollar_crate.span().file].krate);
        name.map_or("crate".to_owned(), |name| format!("::{name}"))
    };
    let text = macros::printed(&map[code], spell);
    let file = map.sources.add_in_place_of(call, &text)?;
    include(collector, id, file, cursor.folders.clone(), cursor)
}

/// Whether the expansion has to be edited where the token to edit is the macro's and not the
/// call's, and so would serve every call:
///
/// ```text
/// macro_rules! part { ($name:ident) => { mod $name; } }   // The `;` becomes a body.
/// macro_rules! make { ($name:ident) => { #[macro_export] macro_rules! $name { … } } }
/// macro_rules! load { ($file:literal) => { include!($file); } }
/// ```
fn needs_own_text(map: &DefMap, tokens: &[Token], call: Span) -> bool {
    let is_the_macros = |index: usize| !call.contains(tokens[index].span());
    let krate = map.sources[call.file].krate;
    let is_exported = |mut index: usize| {
        while tokens.before(index) == "]" && tokens.before(tokens.partner(index - 1)) == "#" {
            index = tokens.partner(index - 1) - 1;
        }
        krate != CrateId::SOLUTION
            && Attributes::read(&tokens[index..], &map[krate]).has("macro_export")
    };
    (0..tokens.len()).any(|index| match tokens.at(index) {
        "mod" => tokens.at(index + 2) == ";" && is_the_macros(index + 2),
        "macro_rules" => is_the_macros(index) && is_exported(index),
        "include" => {
            let mut arguments =
                tokens.call_at(index).into_iter().flat_map(|open| tokens.inside(open));
            is_the_macros(index) && !arguments.all(is_the_macros)
        }
        _ => false,
    })
}

/// Makes the items of `file` the children of the call `id`.
fn include(
    collector: &mut Collector,
    id: DefId,
    file: FileId,
    folders: std::rc::Rc<Folders>,
    cursor: &mut Cursor,
) -> Result<()> {
    let map = &mut collector.map;
    (map[id].kind, map[id].name) = (DefKind::Include(file), Symbol::default());
    let mut inner = Cursor { folders, ..cursor.clone() };
    let code = modules::enter_file(map, file, &mut inner)?;
    items::add_items(collector, code, &mut inner)?;
    cursor.position.macros = inner.position.macros;
    Ok(())
}

/// Adds statics that declare and use the same names as a `thread_local!`.
fn add_thread_locals(collector: &mut Collector, call: &Call, cursor: &Cursor) -> Result<()> {
    let map = &mut collector.map;
    let mut tokens = map[call.arguments].to_vec();
    if !matches!(tokens.before(tokens.len()), ";" | "") {
        tokens.push(Token::new(Class::Punct, Symbol::new(";"), call.path.span));
    }
    let are_statics = outline::items(&tokens).iter().all(|item| item.kind == ItemKind::Value);
    if let (Role::Item(id), false) = (call.role, are_statics) {
        give_up_on(map, id);
        return Ok(());
    }
    let file = map.buffers[call.arguments.buffer].file;
    let code = map.add_buffer(Buffer { tokens: tokens.into(), file, is_expansion: true });
    items::add_items(collector, code, &mut Cursor { is_cuttable: false, ..cursor.clone() })
}

/// Tokens that were not expanded may be put together in any way.
fn mention_any_word(collector: &mut Collector, code: Code, cursor: &Cursor) {
    let krate = collector.map[cursor.position.scope].krate;
    let buffer = collector.map.buffers[code.buffer].tokens.clone();
    collector.budget.charge(code.end - code.start);
    for token in buffer[code.start..code.end].iter().filter(|token| token.class == Class::Word) {
        collector.mention(token.text.unraw(), krate);
    }
}
