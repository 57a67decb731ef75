//! Tells a `const _` that checks something from one that is only a place for items.
//!
//! ```text
//! const _: () = assert!(size_of::<usize>() == 8);   // It may stop the build on the site.
//! const _: () = unsafe { plain!(Word); };           // It matters only if its impls do.
//! ```

use crate::bundle::def_map::{Code, DefId, DefKind, DefMap, Position};
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::types::Semantics;
use crate::syntax::attributes::{self, Attributes};
use crate::syntax::outline::{self, ItemKind};
use crate::syntax::{Path, Token, Tokens};

/// How deep blocks and calls are followed, since each takes room on the stack.
const DEPTH_LIMIT: usize = 512;

/// Whether `id` is a `const _: ()` whose value has nothing in it but items.
pub fn only_holds_items(sema: &Semantics, id: DefId) -> bool {
    let def = &sema.map[id];
    let value = value_of(sema.map, def.code, def.name_index);
    matches!(def.kind, DefKind::Value)
        && value.is_some_and(|value| idle_statements(sema, value, def.position, 0).is_some())
}

/// The statements of such a constant's block, and the position inside that block.
pub fn statements_of(sema: &Semantics, id: DefId) -> Option<(Vec<Code>, Position)> {
    let (map, def) = (sema.map, &sema.map[id]);
    let value = value_of(map, def.code, def.name_index)?;
    let (tokens, open) = (&map[value], usize::from(map[value].at(0) == "unsafe"));
    if !matches!(def.kind, DefKind::Value) || tokens.after(open) + 1 != tokens.len() {
        return None;
    }
    let scope = *map.blocks.get(&(value.buffer, value.start + open))?;
    let inside = Position { scope, ..def.position };
    Some((idle_statements(sema, value.part(tokens.inside(open)), inside, 0)?, inside))
}

/// What follows the `=` of the constant named at `name`, if it is a `const _: ()`.
fn value_of(map: &DefMap, item: Code, name: usize) -> Option<Code> {
    let tokens = &map[item];
    tokens.reads(name, &["_", ":", "(", ")", "="]).then(|| item.part(name + 5..tokens.len()))
}

/// Each statement with any `;` after it, if running them does nothing.
fn idle_statements(sema: &Semantics, code: Code, at: Position, depth: usize) -> Option<Vec<Code>> {
    if depth == DEPTH_LIMIT {
        return None;
    }
    let (tokens, mut statements) = (&sema.map[code], Vec::new());
    let mut start = attributes::skip_inner(tokens, 0);
    while start < tokens.len() {
        let mut end = after_idle_statement(sema, code, start, at, depth)?;
        end += usize::from(tokens.at(end) == ";");
        statements.push(code.part(start..end));
        start = end;
    }
    Some(statements)
}

/// The index after the statement at `start`, if it does nothing.
fn after_idle_statement(
    sema: &Semantics,
    code: Code,
    start: usize,
    at: Position,
    depth: usize,
) -> Option<usize> {
    let (map, tokens) = (sema.map, &sema.map[code]);
    let is_idle = |inner: Code, at| idle_statements(sema, inner, at, depth + 1).is_some();
    let is_off = Attributes::read(&tokens[start..], &map[map[at.scope].krate]).is_off();
    if let Some(item) = outline::item_at(tokens, start).filter(|it| it.kind != ItemKind::MacroCall)
    {
        let is_unnamed = item.kind == ItemKind::Value && tokens.at(item.name) == "_";
        let value = || value_of(map, code.part(item.tokens.clone()), item.name - start);
        let may_check = is_unnamed && !is_off && !value().is_some_and(|value| is_idle(value, at));
        return (!may_check).then_some(item.tokens.end);
    }
    let first = attributes::skip_outer(tokens, start);
    let open = first + usize::from(tokens.at(first) == "unsafe");
    if tokens.get(first)?.text == ";" {
        return Some(first + 1);
    }
    if let Some((_, open)) = outline::call_at(tokens, first) {
        let call = map.inner_calls.get(&(code.buffer, code.start + open));
        let makes_only_items = call.is_some_and(|call| {
            let made = call.expansions.iter().map(|&(_, made)| made);
            (call.is_replaced(map) || !call.arms.is_empty())
                && made.chain(call.arms.iter().copied()).all(|made| is_idle(made, at))
        });
        return (is_off || makes_only_items).then(|| tokens.after(open));
    }
    if tokens.at(open) == "{" || tokens.get(open).is_some_and(Token::is_invisible) {
        let scope = map.blocks.get(&(code.buffer, code.start + open)).copied();
        let inside = Position { scope: scope.unwrap_or(at.scope), ..at };
        let is_empty = is_off || is_idle(code.part(tokens.inside(open)), inside);
        return is_empty.then(|| tokens.after(open));
    }
    // A macro calls an empty `unsafe fn` to make its callers write `unsafe`.
    let (path, end) = Path::read(tokens, first)?;
    (tokens.reads(end, &["(", ")"]) && is_empty_function(sema, &path, at)).then_some(end + 2)
}

fn is_empty_function(sema: &Semantics, path: &Path, at: Position) -> bool {
    let is_empty = |&(res, length): &(Res, usize)| {
        res.def().filter(|_| length == path.segments.len()).is_some_and(|id| {
            let (def, tokens) = (&sema.map[id], &sema.map[sema.map[id].code]);
            matches!(def.kind, DefKind::Function)
                && tokens.reads(def.name_index + 1, &["(", ")", "{", "}"])
        })
    };
    let ends = sema.resolver.resolve(path, Namespace::Value, at).ends;
    !ends.is_empty() && ends.iter().all(is_empty)
}
