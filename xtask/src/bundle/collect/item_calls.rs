//! Adds what a macro call makes where it stands among items.

use std::rc::Rc;

use anyhow::Result;

use super::cursor::{Cursor, Folders};
use super::transparent::Transparent;
use super::{Collector, calls, conditions, items, modules};
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::{
    Buffer, CallRole, Code, DefId, DefKind, DefMap, Effect, Expansion, MacroCall, MacroInvocation,
};
use crate::bundle::macros::{self, SplitList};
use crate::syntax::attributes::Attributes;
use crate::syntax::cfg::{self, Cfg};
use crate::syntax::outline::{self, ItemKind};
use crate::syntax::{FileId, Path, Span, Symbol, Token, TokenClass, Tokens};

pub fn add(collector: &mut Collector, id: DefId, cursor: &mut Cursor) -> Result<()> {
    let map = &mut collector.map;
    let code = map[id].code;
    let (path, open) =
        outline::call_at(&map[code], map[id].name_index).expect("it is outlined as a call");
    let arguments = code.part(map[code].inside(open));
    map[id].name = path.last();
    map[id].kind = unexpanded(path.clone(), arguments);
    let mut inner = cursor.under(id, map[id].is_conditional_in_scope);
    calls::add_call(
        collector,
        MacroInvocation { path, whole: code, arguments, role: CallRole::Item(id) },
        &mut inner,
    )?;
    cursor.position.macros = inner.position.macros;
    Ok(())
}

/// Adds the parts of a call that can be cut one by one, and says whether it has such parts.
pub fn add_parts(
    collector: &mut Collector,
    id: DefId,
    call: &MacroInvocation,
    callee: DefId,
    cursor: &mut Cursor,
) -> Result<bool> {
    let (map, expander) = (&mut collector.map, &mut collector.expander);
    if map[id].span.is_none() || may_need_own_text(&map[map[callee].code]) {
        return Ok(false);
    }
    if let Some(list) = expander.split_list(map, callee, call.arguments) {
        note_expanded(map, id, callee);
        add_list_entries(collector, call, callee, list, cursor)?;
    } else if let Some(transparent) = expander.see_through(map, id, callee, call.arguments) {
        note_expanded(map, id, callee);
        add_in_place(collector, id, call.arguments, transparent, cursor)?;
    } else {
        return Ok(false);
    }
    Ok(true)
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

fn unexpanded(path: Path, arguments: Code) -> DefKind {
    DefKind::MacroCall(Box::new(MacroCall {
        path,
        arguments,
        expanded: Vec::new(),
        recursions: Vec::new(),
        is_opaque: false,
    }))
}

fn note_expanded(map: &mut DefMap, id: DefId, callee: DefId) {
    if let DefKind::MacroCall(call) = &mut map[id].kind {
        call.expanded.push(callee);
    }
}

/// Makes each entry a call of its own, which can be cut by itself.
fn add_list_entries(
    collector: &mut Collector,
    call: &MacroInvocation,
    callee: DefId,
    list: SplitList,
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
        let entry = MacroInvocation { arguments, role: CallRole::Item(id), ..call.clone() };
        calls::expand(collector, &entry, &[callee], &mut inner)?;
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

pub fn add_expansion(
    collector: &mut Collector,
    id: DefId,
    callee: DefId,
    code: Code,
    cursor: &mut Cursor,
) -> Result<()> {
    let map = &mut collector.map;
    note_expanded(map, id, callee);
    // Only a whole call can be replaced by its expansion. `a = 1;` in `list! { a = 1; b = 2; }` is
    // one entry of a call, and has no name.
    let written = map[id].span.filter(|_| !map[id].name.is_empty() && !cursor.is_among_members);
    let Some(call) = written.filter(|&call| needs_own_text(map, &map[code], call)) else {
        conditions::note_expansion(map, code, cursor);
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
/// macro_rules! when { ($name:literal) => { #[cfg(feature = $name)] fn f() {} } }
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
        "feature" if tokens.at(index + 1) == "=" && is_the_macros(index) => {
            let option = &tokens[cfg::option_at(tokens, index)];
            let is_given = option[2.min(option.len())..]
                .unwrapped()
                .iter()
                .any(|value| call.contains(value.span()));
            is_given && cfg::evaluate(option, &map[krate]) == Some(Cfg::True)
        }
        "include" => {
            let mut arguments =
                tokens.call_at(index).into_iter().flat_map(|open| tokens.inside(open));
            is_the_macros(index) && !arguments.all(is_the_macros)
        }
        _ => false,
    })
}

/// Whether [`needs_own_text`] could hold for a call of this macro, which then has to stay whole.
fn may_need_own_text(definition: &[Token]) -> bool {
    let rules = definition.iter().position(|token| token.text == "macro_rules").unwrap_or(0);
    (rules..definition.len()).any(|index| match definition.at(index) {
        "mod" => definition.at(index + 2) == ";" || definition.at(index + 3) == ";",
        "feature" => definition.reads(index + 1, &["=", "$"]),
        word => matches!(word, "macro_export" | "include"),
    })
}

/// Makes the items of `file` the children of the call `id`.
pub fn include(
    collector: &mut Collector,
    id: DefId,
    file: FileId,
    folders: Rc<Folders>,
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
pub fn add_thread_locals(
    collector: &mut Collector,
    call: &MacroInvocation,
    cursor: &Cursor,
) -> Result<()> {
    let map = &mut collector.map;
    let mut tokens = map[call.arguments].to_vec();
    if !matches!(tokens.before(tokens.len()), ";" | "") {
        tokens.push(Token::new(TokenClass::Punct, Symbol::new(";"), call.path.span));
    }
    let are_statics = outline::items(&tokens).iter().all(|item| item.kind == ItemKind::Value);
    if let (CallRole::Item(id), false) = (call.role, are_statics) {
        give_up_on(map, id);
        return Ok(());
    }
    let file = map.buffers[call.arguments.buffer].file;
    let code = map.add_buffer(Buffer { tokens: tokens.into(), file, is_expansion: true });
    let MacroInvocation { whole, arguments, role, .. } = *call;
    let (owner, position) = (cursor.parent, cursor.position);
    map.expansions.push(Expansion {
        buffer: code.buffer,
        callee: None,
        whole,
        arguments,
        role,
        owner,
        position,
    });
    items::add_items(collector, code, &mut Cursor { is_cuttable: false, ..cursor.clone() })
}
