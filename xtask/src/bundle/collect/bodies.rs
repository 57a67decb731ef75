//! Searches the tokens of bodies, signatures and types for blocks with items and for macro calls.

use anyhow::Result;

use super::cursor::Cursor;
use super::{Collector, calls, conditions, items};
use crate::bundle::def_map::{CallRole, Code, DefId, InnerCall, MacroInvocation};
use crate::bundle::std_library;
use crate::syntax::attributes::{self, Attributes};
use crate::syntax::cfg::Cfg;
use crate::syntax::outline::{self, Item, ItemKind};
use crate::syntax::{Token, TokenClass, Tokens};

/// Searches code that is no list of statements, such as a whole function.
pub fn search(collector: &mut Collector, code: Code, cursor: &mut Cursor) -> Result<()> {
    mention_crates(collector, code, cursor);
    walk(collector, code, false, cursor)
}

pub fn search_expansion(
    collector: &mut Collector,
    call: &MacroInvocation,
    callee: DefId,
    code: Code,
    cursor: &mut Cursor,
) -> Result<()> {
    let key = (call.arguments.buffer, call.arguments.start - 1);
    if let Some(record) = collector.map.inner_calls.get_mut(&key) {
        record.expansions.push((callee, code));
    }
    conditions::note_expansion(&mut collector.map, code, cursor);
    mention_crates(collector, code, cursor);
    walk(collector, code, call.role == CallRole::Statement, cursor)
}

/// Searches what an arm of a `cfg_select!` makes of the call.
pub fn search_arm(
    collector: &mut Collector,
    call: &MacroInvocation,
    code: Code,
    cursor: &mut Cursor,
) -> Result<()> {
    let key = (call.arguments.buffer, call.arguments.start - 1);
    if let Some(record) = collector.map.inner_calls.get_mut(&key) {
        record.arms.push(code);
    }
    walk(collector, code, call.role == CallRole::Statement, cursor)
}

/// Asks for each crate that starts a path, as `rand` does in `rand::random()`.
pub fn mention_crates(collector: &mut Collector, code: Code, cursor: &Cursor) {
    let krate = collector.map[cursor.position.scope].krate;
    if collector.map[krate].dependencies.is_empty() {
        return;
    }
    let buffer = collector.map.buffers[code.buffer].tokens.clone();
    for pair in buffer[code.start..code.end].windows(2) {
        if pair[0].class == TokenClass::Word && (pair[1].text == "::" || pair[1].is_invisible()) {
            collector.mention(pair[0].text.unraw(), krate);
        }
    }
}

fn walk(
    collector: &mut Collector,
    code: Code,
    has_statements: bool,
    cursor: &mut Cursor,
) -> Result<()> {
    let buffer = collector.map.buffers[code.buffer].tokens.clone();
    let tokens = &buffer[code.start..code.end];
    // Inside parentheses, as in `[0; m!()]`, a `;` starts no statement.
    let (mut index, mut brackets_end) = (0, 0);
    while index < tokens.len() {
        if has_statements
            && index >= brackets_end
            && starts_statement(tokens, index)
            && let Some(next) = statement(collector, code, tokens, index, cursor)?
        {
            index = next;
            continue;
        }
        let token = &tokens[index];
        index = if token.class == TokenClass::Open && token.text == "{" {
            block(collector, code.part(tokens.inside(index)), cursor)?;
            tokens.after(index)
        } else if let Some(start) = call_start(tokens, index) {
            call(collector, code, tokens, start, CallRole::Fragment, &mut cursor.clone())?
                .unwrap_or(index + 1)
        } else {
            brackets_end = brackets_end.max(tokens.after(index));
            index + 1
        };
    }
    Ok(())
}

fn starts_statement(tokens: &[Token], index: usize) -> bool {
    match tokens.before(index) {
        "" | "]" => index == attributes::skip_inner(tokens, 0),
        before => matches!(before, ";" | "}"),
    }
}

/// If the token is the `!` of a call, the start of the macro's path.
fn call_start(tokens: &[Token], bang: usize) -> Option<usize> {
    if tokens[bang].class != TokenClass::Punct
        || tokens.at(bang) != "!"
        || !tokens.is(bang + 1, TokenClass::Open)
    {
        return None;
    }
    let segment_before = |end: usize| {
        let last = end.checked_sub(1)?;
        let is_fragment = tokens[last].is_invisible()
            && tokens.is(last, TokenClass::Close)
            && tokens.at(last) != "$expr";
        (is_fragment || tokens.is_name(last)).then(|| tokens.partner(last))
    };
    let mut start = segment_before(bang)?;
    while tokens.before(start) == "::" {
        match segment_before(start - 1) {
            Some(earlier) => start = earlier,
            None => return Some(start - 1),
        }
    }
    Some(start)
}

/// Adds the item or the call that starts a statement, and gives the index after it. One that `cfg`
/// removes is skipped, and so is such a block.
fn statement(
    collector: &mut Collector,
    code: Code,
    tokens: &[Token],
    start: usize,
    cursor: &mut Cursor,
) -> Result<Option<usize>> {
    if let Some(item) = item_at(tokens, start) {
        items::add_item(collector, code, &item, Cfg::True, cursor)?;
        return Ok(Some(item.tokens.end));
    }
    let map = &collector.map;
    let first = attributes::skip_outer(tokens, start);
    let cfg = Attributes::read(&tokens[start..first], &map[map[cursor.position.scope].krate]).cfg;
    if cfg == Cfg::False {
        let open =
            outline::call_at(tokens, first.min(tokens.len() - 1)).map_or(first, |(_, open)| open);
        return Ok(tokens.is(open, TokenClass::Open).then(|| tokens.after(open)));
    }
    let mut inner = cursor.clone();
    inner.is_conditional_in_scope |= cfg != Cfg::True;
    let end = call(collector, code, tokens, start, CallRole::Statement, &mut inner)?;
    cursor.position.macros = inner.position.macros;
    Ok(end)
}

fn item_at(tokens: &[Token], start: usize) -> Option<Item> {
    outline::item_at(tokens, start).filter(|item| item.kind != ItemKind::MacroCall)
}

fn block(collector: &mut Collector, content: Code, cursor: &Cursor) -> Result<()> {
    let map = &mut collector.map;
    let mut inner = cursor.nested();
    if may_declare(&map[content]) {
        let scope = map.add_block_scope(cursor.position.scope);
        map.blocks.insert((content.buffer, content.start - 1), scope);
        inner = inner.entering(scope);
    }
    walk(collector, content, true, &mut inner)
}

/// Whether some statement is an item, or a call that might make one.
fn may_declare(tokens: &[Token]) -> bool {
    let mut starts =
        tokens.tree_starts(0..tokens.len()).filter(|&index| starts_statement(tokens, index));
    starts.any(|start| {
        item_at(tokens, start).is_some()
            || outline::call_at(tokens, attributes::skip_outer(tokens, start)).is_some()
    })
}

/// Adds any call that starts at `start`, attributes included, and gives the index after it.
fn call(
    collector: &mut Collector,
    code: Code,
    tokens: &[Token],
    start: usize,
    role: CallRole,
    cursor: &mut Cursor,
) -> Result<Option<usize>> {
    let first = attributes::skip_outer(tokens, start);
    let Some((path, open)) = outline::call_at(tokens, first) else { return Ok(None) };
    let whole = code.part(start..tokens.after(open));
    let (name, arguments) = (path.last(), code.part(tokens.inside(open)));
    let key = (code.buffer, code.start + open);
    let record = InnerCall { macros: cursor.position.macros, ..InnerCall::default() };
    collector.map.inner_calls.insert(key, record);
    calls::add_call(collector, MacroInvocation { path, whole, arguments, role }, cursor)?;

    let is_replaced = collector.map.inner_calls[&key].is_replaced(&collector.map);
    match name.as_str() {
        _ if is_replaced || !std_library::is_macro(&name) => {}
        "stringify" | "cfg" | "cfg_select" | "thread_local" => {}
        "include" => {
            // An error counts only if the code turns out to be needed.
            let file = calls::included_file(collector, arguments, cursor);
            let included = file.map(|file| collector.map.add_file(file));
            if let Ok(content) = included {
                search(collector, content, &mut cursor.nested())?;
            }
            collector
                .map
                .inner_calls
                .entry(key)
                .and_modify(|record| record.included = Some(included));
        }
        _ => walk(collector, arguments, false, &mut cursor.nested())?,
    }
    Ok(Some(tokens.after(open)))
}
