//! Finds the calls of procedural macros, and the text that has to be replaced for each.
//!
//! That is the call itself if it is written in a file. If it comes out of a `macro_rules!`, it is the
//! outermost call that leads to it:
//!
//! ```text
//! macro_rules! getter { ($name:ident) => { paste! { fn [<get_ $name>]() {} } } }
//! getter!(size);   // This is replaced.
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ptr;

use rustc_hash::FxHashMap;

use super::{Failure, Pair};
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::{BufferId, Code, DefId, DefKind, DefMap, Expansion, Position, Role};
use crate::bundle::macros::ProcMacroKind;
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::semantics::Semantics;
use crate::bundle::source::Sources;
use crate::bundle::std_library;
use crate::bundle::syntax::attributes::{self, Attributes};
use crate::bundle::syntax::cfg::Cfg;
use crate::bundle::syntax::{Class, Path, Span, Symbol, Tokens};

/// One mention of a procedural macro.
pub struct Named {
    pub krate: CrateId,
    /// In its crate, whatever it was imported as.
    pub name: Symbol,
    pub kind: ProcMacroKind,
    /// Of its path.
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
    pub role: Role,
    /// The definition that it is, or is in.
    pub owner: DefId,
    pub position: Position,
}

/// A call whose expansion has to be written out, since a procedural macro is called in it.
pub enum Outer<'m> {
    /// In order. There are several if the call is split into entries, or if `cfg` chooses its macro.
    Rules(Vec<&'m Expansion>),
    /// It has been written out as this file already.
    File(BufferId),
}

pub enum Step<'m> {
    Call(usize),
    Outer(Outer<'m>, Role),
}

/// Tokens of a file that are replaced as one.
pub struct Region {
    pub code: Code,
    pub span: Span,
    /// Where errors and generated text are said to be.
    pub call: Span,
    /// The calls that are made for it now.
    pub calls: Vec<usize>,
    /// The calls in their input, which are made in a later round if they come out again.
    pub inner_calls: Vec<usize>,
}

#[derive(Default)]
pub struct Calls<'m> {
    pub all: Vec<ProcCall>,
    /// In the order of the text.
    pub regions: Vec<Region>,
    /// What is replaced in each buffer, by its first token and its end.
    pub steps: FxHashMap<BufferId, BTreeMap<(usize, Reverse<usize>), Step<'m>>>,
}

impl Named {
    /// `reason` continues a sentence that starts with the macro's name.
    pub fn fails(&self, map: &DefMap, reason: impl Display) -> Failure {
        format!("the procedural macro `{}` from {} {reason}", self.name, map[self.krate].package)
    }
}

impl ProcCall {
    pub fn pairs(&self, map: &DefMap) -> impl Iterator<Item = Pair> {
        let caller = map[self.position.scope].krate;
        self.macros.iter().map(move |named| (named.krate, caller))
    }
}

impl Region {
    /// Stays the same from round to round, for as long as the region's text does.
    pub fn key(&self, sources: &Sources) -> String {
        let file = &sources[self.span.file];
        let (_, offset) = file.original(self.span.start);
        format!("{:?} {:?} {offset} {}", file.krate, file.path, sources.text(self.span))
    }
}

impl Calls<'_> {
    pub fn of(&self, region: &Region) -> impl Iterator<Item = &ProcCall> {
        region.calls.iter().map(|&index| &self.all[index])
    }

    /// The outermost step of its buffer that has `code` in it.
    fn step_around(&self, code: Code) -> Code {
        let steps = self.steps[&code.buffer].range(..=(code.start, Reverse(code.end)));
        let mut ranges = steps.map(|(&(start, Reverse(end)), _)| Code { start, end, ..code });
        ranges.find(|step| step.end >= code.end).unwrap_or(code)
    }
}

pub fn find<'m>(sema: &Semantics<'m>) -> Calls<'m> {
    let (map, mut calls) = (sema.map, Calls::default());
    if map.proc_macros.is_empty() {
        return calls;
    }
    calls.all.extend(map.ids().filter_map(|id| on_item(sema, id)));
    for unexpanded in &map.unexpanded_calls {
        let (call, position) = (&unexpanded.call, unexpanded.position);
        let index = attributes::skip_outer(&map[call.whole], 0);
        let named = resolve(sema, &call.path, ProcMacroKind::FunctionLike, position);
        calls.all.extend(named.map(|named| ProcCall {
            macros: vec![Named { index, ..named }],
            later_helpers: Vec::new(),
            code: call.whole,
            role: call.role,
            owner: unexpanded.owner,
            position,
        }));
    }
    let mut chains = Vec::new();
    for index in 0..calls.all.len() {
        calls.all[index].code = in_place(map, calls.all[index].code);
        chains.push(add_steps(map, &mut calls, index));
    }
    calls.regions = regions(map, &calls, &chains);
    calls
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
        let (kind, starts) = if meta.at(0) == "derive" && meta.is(1, Class::Open) {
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
        role: Role::Item(id),
        owner: id,
        position: def.position,
    })
}

pub fn helpers<'m>(map: &'m DefMap, named: &Named) -> &'m [Symbol] {
    map.proc_macros[&named.krate].get(named.name).map_or(&[], |exported| &exported.helpers)
}

fn expansion_of<'m>(map: &'m DefMap, buffer: BufferId) -> Option<&'m Expansion> {
    let index = map.expansions.binary_search_by_key(&buffer, |expansion| expansion.buffer).ok()?;
    Some(&map.expansions[index])
}

/// The same tokens in the arguments of a `thread_local!`, if `code` is in the copy of those.
pub fn in_place(map: &DefMap, mut code: Code) -> Code {
    while let Some(&Expansion { callee: None, arguments, .. }) = expansion_of(map, code.buffer) {
        code = arguments.part(code.start..code.end.min(arguments.end - arguments.start));
    }
    code
}

/// Adds the steps from a file to a call. Gives their code, from the call's outwards.
fn add_steps<'m>(map: &'m DefMap, calls: &mut Calls<'m>, index: usize) -> Vec<Code> {
    let mut add = |code: Code, step: &dyn Fn() -> Step<'m>| {
        let steps = calls.steps.entry(code.buffer).or_default();
        steps.entry((code.start, Reverse(code.end))).or_insert_with(step);
        code
    };
    let mut chain = vec![add(calls.all[index].code, &|| Step::Call(index))];
    loop {
        let buffer = chain[chain.len() - 1].buffer;
        let file = map.buffers[buffer].file;
        if let Some(expansion) = expansion_of(map, buffer) {
            let siblings =
                || map.expansions.iter().filter(|it| it.whole == expansion.whole).collect();
            let step = || Step::Outer(Outer::Rules(siblings()), expansion.role);
            chain.push(add(in_place(map, expansion.whole), &step));
        } else if map.sources[file].in_place_of.is_some()
            && let Some(id) =
                map.ids().find(|&id| matches!(map[id].kind, DefKind::Include(own) if own == file))
        {
            chain.push(add(map[id].code, &|| Step::Outer(Outer::File(buffer), Role::Item(id))));
        } else {
            return chain;
        }
    }
}

fn regions(map: &DefMap, calls: &Calls, chains: &[Vec<Code>]) -> Vec<Region> {
    let mut regions = BTreeMap::<Span, Region>::new();
    for (index, chain) in chains.iter().enumerate() {
        let code = calls.step_around(chain[chain.len() - 1]);
        let span = Span::new(map.buffers[code.buffer].file, code.start..code.end);
        let path = match calls.steps[&code.buffer][&(code.start, Reverse(code.end))] {
            Step::Call(outermost) => calls.all[outermost].macros[0].index,
            Step::Outer(..) => attributes::skip_outer(&map[code], 0),
        };
        let call = Span::token(span.file, code.start + path);
        let empty = Region { code, span, call, calls: Vec::new(), inner_calls: Vec::new() };
        let region = regions.entry(span).or_insert(empty);

        let is_own_step = |&link: &Code| {
            let step = &calls.steps[&link.buffer][&(link.start, Reverse(link.end))];
            calls.step_around(link) == link && !matches!(*step, Step::Call(other) if other != index)
        };
        if chain.iter().all(is_own_step) {
            region.calls.push(index);
        } else {
            region.inner_calls.push(index);
        }
    }
    // A file that is two modules has one text, which is rewritten for the first.
    let mut first_reading = FxHashMap::default();
    let mut kept = Vec::<Region>::new();
    for region in regions.into_values() {
        let file = &map.sources[region.span.file];
        let first = *first_reading.entry((file.krate, &file.path)).or_insert(region.span.file);
        let span = Span { file: first, ..region.span };
        if first == region.span.file {
            kept.push(region);
        } else if let Some(twin) = kept.iter_mut().find(|twin| twin.span == span) {
            twin.inner_calls.extend(region.calls.into_iter().chain(region.inner_calls));
        }
    }
    kept
}
