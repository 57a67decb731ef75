//! Finds the calls of procedural macros.

use std::fmt::Display;
use std::ptr;

use super::{CratePair, ExpansionFailure};
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::{
    CallRole, Code, DefId, DefKind, DefMap, MacroInvocation, Position, UnexpandedCall,
};
use crate::bundle::macros::ProcMacroKind;
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::std_library;
use crate::bundle::types::Semantics;
use crate::syntax::attributes::{self, Attributes};
use crate::syntax::cfg::Cfg;
use crate::syntax::{Path, Span, Symbol, Token, TokenClass, Tokens, outline};

/// One mention of a procedural macro.
pub struct Named {
    pub krate: CrateId,
    /// The name that its own crate gives it, whatever it was imported as.
    pub name: Symbol,
    pub kind: ProcMacroKind,
    /// Where its path is written.
    pub span: Span,
    /// Where its path starts in the call's code.
    pub index: usize,
    /// What a `cfg_attr` around it requires.
    pub cfg: Cfg,
}

/// A call of a function-like macro, or an item with its first attribute macro or its first derives.
pub struct ProcCall {
    pub macros: Vec<Named>,
    /// The helper attributes of the derives that have to wait for a later round.
    pub later_helpers: Vec<Symbol>,
    pub code: Code,
    pub role: CallRole,
    /// The definition that it is, or is in.
    pub owner: DefId,
    pub position: Position,
}

impl Named {
    /// `reason` continues a sentence that starts with the macro's name.
    pub fn fails(&self, map: &DefMap, reason: impl Display) -> ExpansionFailure {
        format!("the procedural macro `{}` from {} {reason}", self.name, map[self.krate].package)
    }
}

impl ProcCall {
    pub fn pairs(&self, map: &DefMap) -> impl Iterator<Item = CratePair> {
        let caller = map[self.position.scope].krate;
        self.macros.iter().map(move |named| (named.krate, caller))
    }
}

pub fn find(sema: &Semantics) -> Vec<ProcCall> {
    let map = sema.map;
    if map.proc_macros.is_empty() {
        return Vec::new();
    }
    let on_items = map.ids().filter_map(|id| on_item(sema, id));
    on_items.chain(map.unexpanded_calls.iter().flat_map(|call| function_like(sema, call))).collect()
}

fn resolve(sema: &Semantics, path: &Path, kind: ProcMacroKind, at: Position) -> Option<Named> {
    let resolution = sema.resolver.resolve(path, Namespace::Macro, at);
    resolution.results().find_map(|res| {
        let Res::ProcMacro(krate, name) = res else { return None };
        let exported = sema.map.proc_macros.get(&krate)?.get(name)?;
        let named = Named { krate, name, kind, span: path.span, index: 0, cfg: Cfg::True };
        (exported.kind == kind).then_some(named)
    })
}

/// The call, if its macro is procedural. If that is the site's, those among its arguments.
fn function_like(sema: &Semantics, unexpanded: &UnexpandedCall) -> Vec<ProcCall> {
    let (map, UnexpandedCall { call, owner, position }) = (sema.map, unexpanded);
    let found = |path: &Path, code: Code, role| {
        let named = resolve(sema, path, ProcMacroKind::FunctionLike, *position)?;
        let macros = vec![Named { index: attributes::skip_outer(&map[code], 0), ..named }];
        Some(ProcCall {
            macros,
            later_helpers: Vec::new(),
            code,
            role,
            owner: *owner,
            position: *position,
        })
    };
    let code = as_written(map, call).unwrap_or(call.whole);
    if let Some(own) = found(&call.path, code, call.role) {
        return vec![own];
    }
    let resolution = sema.resolver.resolve(&call.path, Namespace::Macro, *position);
    let may_be_the_sites =
        resolution.results().any(|res| matches!(res, Res::External(_) | Res::Unknown));
    if !may_be_the_sites || std_library::is_macro(&call.path.last()) {
        return Vec::new();
    }
    let tokens = &map[call.arguments];
    let inner = |start: usize| {
        let (path, open) = outline::call_at(tokens, start)?;
        found(&path, call.arguments.part(start..tokens.after(open)), CallRole::Fragment)
    };
    let continues_path = |index| {
        tokens.before(index) == "::" || tokens.at(index) == "::" && !tokens.starts_path(index)
    };
    (0..tokens.len()).filter(|&index| !continues_path(index)).filter_map(inner).collect()
}

/// Where the author wrote a call that a macro only hands on to std's, as the `println!` that
/// `#[fastout]` defines does. It can be replaced there, and the outer call can stay.
fn as_written(map: &DefMap, call: &MacroInvocation) -> Option<Code> {
    let outer = map.expansion_of(call.whole.buffer).filter(|_| call.role == CallRole::Fragment)?;
    let rules = &map[map[outer.callee?].macro_rules()?.rules];
    let has_one_rule = rules.after(rules.after(0) + 1) + 1 >= rules.len();
    let looks_inside = |index: usize| {
        let name = rules.at(index);
        rules.call_at(index).is_some() && (name == "stringify" || !std_library::is_macro(name))
    };
    if !has_one_rule || (0..rules.len()).any(looks_inside) || map.is_expansion(outer.arguments) {
        return None;
    }
    let (tokens, arguments) = (&map[call.whole], &map[outer.arguments]);
    let start = arguments.iter().position(|token| token.span() == tokens[0].span())?;
    let written = arguments.get(start..start + tokens.len())?;
    let is_copy = written.iter().map(Token::span).eq(tokens.iter().map(Token::span));
    is_copy.then(|| outer.arguments.part(start..start + tokens.len()))
}

/// The compiler takes attributes from the top. The derives above the first attribute macro all see
/// the same item, and so are expanded together.
fn on_item(sema: &Semantics, id: DefId) -> Option<ProcCall> {
    let (map, def) = (sema.map, &sema.map[id]);
    let tokens = &map[def.code];
    let is_list_entry = matches!(def.kind, DefKind::MacroCall(_)) && def.name.is_empty();
    if def.is_disabled() || is_list_entry || !tokens.reads(0, &["#", "["]) {
        return None;
    }
    let (mut found, mut claimed) = (Vec::new(), Vec::new());
    for (cfg, meta) in Attributes::read(tokens, &map[map.crate_of(id)]).metas {
        let (kind, starts) = if meta.at(0) == "derive" && meta.is(1, TokenClass::Open) {
            (ProcMacroKind::Derive, meta.arguments(1).into_iter().map(|part| part.start).collect())
        } else if meta.at(1) != "::"
            && (std_library::is_macro(meta.at(0)) || claimed.contains(&Symbol::new(meta.at(0))))
        {
            continue;
        } else {
            (ProcMacroKind::Attribute, vec![0])
        };
        for start in starts {
            let Some((path, _)) = Path::read(meta, start) else { continue };
            let Some(named) = resolve(sema, &path, kind, def.position) else { continue };
            let index = tokens.iter().position(|token| ptr::eq(token, &meta[start]))?;
            claimed.extend(helpers(map, &named));
            found.push(Named { index, cfg: cfg.clone(), ..named });
        }
    }
    let derives = found.iter().take_while(|named| named.kind == ProcMacroKind::Derive).count();
    let later = found.split_off(derives.max(1).min(found.len()));
    (!found.is_empty()).then(|| ProcCall {
        macros: found,
        later_helpers: later.iter().flat_map(|named| helpers(map, named)).copied().collect(),
        code: def.code,
        role: CallRole::Item(id),
        owner: id,
        position: def.position,
    })
}

pub fn helpers<'m>(map: &'m DefMap, named: &Named) -> &'m [Symbol] {
    map.proc_macros[&named.krate].get(named.name).map_or(&[], |exported| &exported.helpers)
}
