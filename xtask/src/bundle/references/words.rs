//! Reads tokens that cannot be parsed or expanded, and records whatever their words could mean.

use rustc_hash::FxHashSet;

use super::paths::Recorder;
use super::{SelfType, trait_uses};
use crate::bundle::def_map::{Code, DefId};
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::types::{operators, std_traits};
use crate::syntax::{Path, Symbol, Token, TokenClass, Tokens};

/// A word counts as this many steps, since all that it could mean is stored.
const WORD_COST: usize = 16;

/// Reads the arguments of a call that was not expanded. `callees` are the macros that it may mean.
pub fn scan_call(recorder: &mut Recorder, arguments: Code, callees: &[DefId]) {
    let outer = std::mem::replace(&mut recorder.is_in_expansion, true);
    scan(recorder, arguments, !callees.is_empty());
    recorder.is_in_expansion = outer;
    recorder.found.unexpanded.extend(callees.iter().map(|&callee| (callee, recorder.position)));
}

/// Records what each path in `code` means here. If a macro may rearrange the tokens, each word may
/// also mean all that has that name.
pub fn scan(recorder: &mut Recorder, code: Code, may_be_rearranged: bool) {
    let (map, start) = (recorder.sema.map, recorder.position);
    let tokens = &map[code];
    if !recorder.sema.budget.spend(tokens.len()) {
        return;
    }
    let (mut outer_scopes, mut seen) = (Vec::new(), FxHashSet::default());
    for (index, token) in tokens.iter().enumerate() {
        let needed = operators::traits_of_token(&token.text);
        let is_of_call = tokens.call_at(index.wrapping_sub(1)).is_some();
        if !needed.is_empty() && !is_of_call && seen.insert((token.text, start.scope)) {
            trait_uses::of_any_type(recorder, needed);
        }
        match token.class {
            TokenClass::Open => {
                outer_scopes.push(recorder.position.scope);
                if let Some(&block) = map.blocks.get(&(code.buffer, code.start + index)) {
                    recorder.position.scope = block;
                }
            }
            TokenClass::Close => {
                recorder.position.scope = outer_scopes.pop().unwrap_or(start.scope)
            }
            TokenClass::Literal => recorder.format_string(token),
            TokenClass::Word
                if tokens.is_name(index)
                    && (tokens.before(index) != "$" || token.text == "crate") =>
            {
                let is_plain = !matches!(tokens.before(index), "." | "::" | "$")
                    && !matches!(tokens.at(index + 1), "::" | "!");
                // A lone word means the same each time, unless it ends a fragment of a longer path.
                if !is_plain
                    || tokens.get(index + 1).is_some_and(Token::is_invisible)
                    || seen.insert((token.text, recorder.position.scope))
                {
                    word(recorder, code, index, may_be_rearranged);
                }
            }
            _ => {}
        }
    }
    recorder.position = start;
}

fn word(recorder: &mut Recorder, code: Code, index: usize, may_be_rearranged: bool) {
    let map = recorder.sema.map;
    recorder.sema.budget.charge(WORD_COST);
    let tokens = &map[code];
    let (name, span, before) =
        (tokens[index].text.unraw(), tokens[index].span(), tokens.before(index));
    if may_be_rearranged || before == "." {
        recorder.method(name, None, None, span);
    }
    if may_be_rearranged || before == "::" {
        recorder.members(SelfType::Unknown, &[name], Namespace::Value, span);
    }
    if matches!(name.as_str(), "write" | "writeln") {
        recorder.method(Symbol::new("write_fmt"), None, None, span);
        trait_uses::of_word(recorder, Symbol::new("write_fmt"));
    }
    if may_be_rearranged || matches!(before, "." | "::") || tokens.at(index + 1) == "(" {
        trait_uses::of_word(recorder, name);
    }
    if may_be_rearranged || tokens.at(index + 1) == "!" {
        trait_uses::of_any_type(recorder, &std_traits::needed_by_macro(&name));
    }
    recorder.found.words.extend(may_be_rearranged.then_some(name));

    let previous = index.wrapping_sub(2);
    if before == "::" && (tokens.is_name(previous) || tokens.at(previous) == ">") {
        return;
    }
    let Some((mut path, end)) = Path::read(tokens, index) else { return };
    path.is_global = before == "::";
    if before == "$" {
        path.segments[0] = Symbol::new("$crate");
    }
    let last = tokens[end - 1].span();
    // A lone word that is the name of a crate is more likely a variable.
    if path.segments.len() > 1 || map[recorder.krate()].dependency(&name).is_none() {
        recorder.path(&path, Namespace::Type, last);
        trait_uses::named(recorder, &path);
    }
    recorder.path(&path, Namespace::Value, last);
    if tokens.at(end) == "!" {
        if let Some(call) = map.inner_calls.get(&(code.buffer, code.start + end + 1)) {
            recorder.position.macros = call.macros;
        }
        let callees = recorder.path(&path, Namespace::Macro, last).into_iter().filter_map(Res::def);
        recorder.found.unexpanded.extend(callees.map(|callee| (callee, recorder.position)));
    }
}
