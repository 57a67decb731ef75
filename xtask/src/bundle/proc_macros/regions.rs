//! Finds the text that has to be replaced for each call of a procedural macro.
//!
//! That is the call itself if it is written in a file. If it comes out of a `macro_rules!`, it is
//! the outermost call that leads to it:
//!
//! ```text
//! macro_rules! getter { ($name:ident) => { paste! { fn [<get_ $name>]() {} } } }
//! getter!(size);   // This is replaced.
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::calls::{self, ProcCall};
use super::hygiene::Owners;
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::{BufferId, CallRole, Code, DefId, DefKind, DefMap, Expansion};
use crate::bundle::source::Sources;
use crate::bundle::types::Semantics;
use crate::syntax::{Span, attributes};

/// A call whose expansion has to be written out, since a procedural macro is called in it.
pub enum Outer<'m> {
    /// In order. There are several if the call is split into entries, or if `cfg` chooses its
    /// macro.
    Rules(Vec<&'m Expansion>),
    /// It has been written out as this file already.
    File(BufferId),
}

pub enum RegionStep<'m> {
    Call(usize),
    Outer(Outer<'m>, CallRole),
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
pub struct RegionCalls<'m> {
    pub all: Vec<ProcCall>,
    /// In the order of the text.
    pub regions: Vec<Region>,
    /// What is replaced in each buffer, by its first token and its end.
    pub steps: FxHashMap<BufferId, BTreeMap<(usize, Reverse<usize>), RegionStep<'m>>>,
    /// How many of the calls are in each definition.
    pub counts: FxHashMap<DefId, usize>,
    pub owners: Owners,
}

impl Region {
    /// Where the author wrote the call that it is, or that made it. That is the same in every
    /// round.
    pub fn origin(&self, sources: &Sources) -> (CrateId, PathBuf, usize) {
        let file = &sources[self.span.file];
        (file.krate, file.path.clone(), file.original(self.call.start).1)
    }

    /// Identifies the region from round to round, for as long as its text stays the same.
    pub fn key(&self, sources: &Sources) -> String {
        format!("{:?} {}", self.origin(sources), sources.text(self.span))
    }
}

impl RegionCalls<'_> {
    pub fn of(&self, region: &Region) -> impl Iterator<Item = &ProcCall> {
        region.calls.iter().map(|&index| &self.all[index])
    }
}

pub fn find<'m>(sema: &Semantics<'m>) -> RegionCalls<'m> {
    let (map, mut calls) =
        (sema.map, RegionCalls { all: calls::find(sema), ..RegionCalls::default() });
    let mut chains = Vec::new();
    for index in 0..calls.all.len() {
        calls.all[index].code = in_place(map, calls.all[index].code);
        *calls.counts.entry(calls.all[index].owner).or_default() += 1;
        chains.push(add_steps(map, &mut calls, index));
    }
    calls.regions = regions(map, &calls, &chains);
    calls
}

/// The same tokens in the arguments of a `thread_local!`, if `code` is in the copy of those.
pub fn in_place(map: &DefMap, mut code: Code) -> Code {
    while let Some(&Expansion { callee: None, arguments, .. }) = map.expansion_of(code.buffer) {
        code = arguments.part(code.start..code.end.min(arguments.end - arguments.start));
    }
    code
}

/// Adds the steps from a file to a call. Gives their code, from the call's outwards.
fn add_steps<'m>(map: &'m DefMap, calls: &mut RegionCalls<'m>, index: usize) -> Vec<Code> {
    let mut add = |code: Code, step: &dyn Fn() -> RegionStep<'m>| {
        let steps = calls.steps.entry(code.buffer).or_default();
        steps.entry((code.start, Reverse(code.end))).or_insert_with(step);
        code
    };
    let mut chain = vec![add(calls.all[index].code, &|| RegionStep::Call(index))];
    loop {
        let buffer = chain[chain.len() - 1].buffer;
        let file = map.buffers[buffer].file;
        if let Some(expansion) = map.expansion_of(buffer) {
            let siblings =
                || map.expansions.iter().filter(|it| it.whole == expansion.whole).collect();
            let step = || RegionStep::Outer(Outer::Rules(siblings()), expansion.role);
            chain.push(add(in_place(map, expansion.whole), &step));
        } else if map.sources[file].in_place_of.is_some()
            && let Some(id) =
                map.ids().find(|&id| matches!(map[id].kind, DefKind::Include(own) if own == file))
        {
            chain.push(add(map[id].code, &|| {
                RegionStep::Outer(Outer::File(buffer), CallRole::Item(id))
            }));
        } else {
            return chain;
        }
    }
}

/// For each step, the outermost one of its buffer that has it inside.
fn outermost_steps(calls: &RegionCalls) -> FxHashMap<Code, Code> {
    let mut outermost = FxHashMap::default();
    for (&buffer, steps) in &calls.steps {
        let mut current = Code { buffer, start: 0, end: 0 };
        for &(start, Reverse(end)) in steps.keys() {
            let step = Code { buffer, start, end };
            if start >= current.end {
                current = step;
            }
            outermost.insert(step, current);
        }
    }
    outermost
}

fn regions(map: &DefMap, calls: &RegionCalls, chains: &[Vec<Code>]) -> Vec<Region> {
    let (mut regions, outermost) = (BTreeMap::<Span, Region>::new(), outermost_steps(calls));
    for (index, chain) in chains.iter().enumerate() {
        let code = outermost[&chain[chain.len() - 1]];
        let span = Span::new(map.buffers[code.buffer].file, code.start..code.end);
        let path = match calls.steps[&code.buffer][&(code.start, Reverse(code.end))] {
            RegionStep::Call(call) => calls.all[call].macros[0].index,
            RegionStep::Outer(..) => attributes::skip_outer(&map[code], 0),
        };
        let call = Span::token(span.file, code.start + path);
        let empty = Region { code, span, call, calls: Vec::new(), inner_calls: Vec::new() };
        let region = regions.entry(span).or_insert(empty);

        let is_own_step = |&link: &Code| {
            let step = &calls.steps[&link.buffer][&(link.start, Reverse(link.end))];
            outermost[&link] == link && !matches!(*step, RegionStep::Call(other) if other != index)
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
