//! Replaces the calls of procedural macros by what they make, in the text of the files.
//!
//! This happens in rounds. After each, the earlier stages read the new text as though the author had
//! written it, and so no later stage knows of these macros. A crate's macros run only once some call
//! of them is needed. Then all the calls in the calling crate are made, in order, as the compiler
//! would make them, and one that fails is an error only if it is needed.

mod attributes;
mod calls;
mod format;
mod grouping;
mod hygiene;
mod items;
mod needs;
mod origins;
mod output;
mod pieces;
mod regions;
mod rules;
mod spacing;
mod splice;
#[cfg(test)]
mod tests;
mod variables;
mod writer;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;

use super::cargo::{Batch, CrateId, Reply, Request};
use super::liveness::Liveness;
use super::semantics::Semantics;
use super::source::{Overlay, Replacement, Sources};
use super::syntax::{FileId, Span, Tokens};
use regions::{Calls, Region};
use writer::Writer;

pub use regions::find as calls;

/// How often what a macro makes may call another. The compiler's default is the same.
const ROUND_LIMIT: usize = 128;
/// How many calls one bundle may make.
const CALL_LIMIT: usize = 20_000;

/// A crate of procedural macros, and a crate that calls them.
type Pair = (CrateId, CrateId);

/// Why a region cannot be expanded, as a whole message.
type Failure = String;

/// What the rounds so far have done.
#[derive(Default)]
pub struct Rounds {
    pub overlay: Overlay,
    count: usize,
    /// The pairs of which some call is needed.
    wanted: BTreeSet<Pair>,
    /// The calls so far. Later rounds make them again first, as a macro may remember them.
    requests: BTreeMap<Pair, Vec<Request>>,
    /// By [`Region::key`].
    failures: BTreeMap<String, Failure>,
    /// The crates whose macros ask where their input is.
    place_readers: BTreeSet<CrateId>,
}

impl Rounds {
    /// Expands what is known to be wanted without asking what is live. Says whether it did.
    pub fn expand_wanted(&mut self, sema: &Semantics, calls: &Calls) -> Result<bool> {
        for region in &calls.regions {
            let in_entry = calls.of(region).filter(|call| sema.map[call.owner].is_in_entry);
            self.wanted.extend(in_entry.flat_map(|call| call.pairs(sema.map)));
        }
        self.expand(sema, calls)
    }

    /// Expands what live code needs, and says whether there was any.
    pub fn expand_needed(
        &mut self,
        sema: &Semantics,
        calls: &Calls,
        liveness: &Liveness,
    ) -> Result<bool> {
        let needed = needs::regions(sema, calls, liveness);
        for region in &needed {
            self.wanted.extend(calls.of(region).flat_map(|call| call.pairs(sema.map)));
        }
        if self.expand(sema, calls)? {
            return Ok(true);
        }
        let sources = &sema.map.sources;
        let error = |region: &&Region| {
            let failure = self.failures.get(&region.key(sources))?;
            Some(sources.error(region.call, failure))
        };
        needed.iter().find_map(error).map_or(Ok(false), Err)
    }

    /// The user's own files from which the macros that ran were built.
    pub fn macro_files(&self, sources: &Sources) -> Vec<PathBuf> {
        self.requests.keys().flat_map(|&(macros, _)| sources.loader.macro_files(macros)).collect()
    }

    /// What expansion may have changed, for all that the code means the same.
    pub fn warnings(&self, sema: &Semantics, liveness: &Liveness) -> Vec<String> {
        let (map, sources) = (sema.map, &sema.map.sources);
        let of_reader = |&krate: &CrateId| {
            format!(
                "the macros of {} may ask for the file, line or text of their input, and are not told the \
                 original's",
                map[krate].package
            )
        };
        let mut warnings: Vec<String> = self.place_readers.iter().map(of_reader).collect();
        let has_moved = sources[FileId::ENTRY].rewritten.is_some();
        let expansions = liveness.notes.expansions.iter().filter(|_| has_moved);
        let mut in_entry = expansions.filter(|code| map.buffers[code.buffer].file == FileId::ENTRY);
        let line_in_rules = in_entry.find_map(|&code| {
            let tokens = &map[code];
            let is_in_rules = |span: Span| {
                let file = &sources[span.file];
                let mut around = std::iter::successors(Some(span.start), |&at| file.enclosing(at));
                around.any(|open| file.opens_rules(open))
            };
            let calls = (0..tokens.len()).filter(|&index| tokens.reads(index, &["line", "!"]));
            calls.map(|index| tokens[index].span()).find(|&span| is_in_rules(span))
        });
        warnings.extend(line_in_rules.map(|span| {
            format!(
                "{}: `line!` in a macro's rules gives the bundle's line, and procedural macros have moved \
                 the solution's lines",
                sources.place(span)
            )
        }));
        warnings
    }

    fn expand(&mut self, sema: &Semantics, calls: &Calls) -> Result<bool> {
        let (map, sources) = (sema.map, &sema.map.sources);
        let is_due = |region: &&Region| {
            let mut pairs = calls.of(region).flat_map(|call| call.pairs(map));
            pairs.any(|pair| self.wanted.contains(&pair))
                && !self.failures.contains_key(&region.key(sources))
        };
        let due: Vec<&Region> = calls.regions.iter().filter(is_due).collect();
        if due.is_empty() {
            return Ok(false);
        }
        self.count += 1;
        let made: usize = self.requests.values().map(Vec::len).sum();
        if self.count > ROUND_LIMIT || made + due.len() > CALL_LIMIT {
            for region in &due {
                let failure =
                    calls.of(region).next().map(|call| call.macros[0].fails(map, endless()));
                self.failures.insert(region.key(sources), failure.unwrap_or_default());
            }
            return Ok(false);
        }

        let replies = self.replies(sema, calls, &due);
        let mut rewritten = BTreeMap::<FileId, Vec<Replacement>>::new();
        for (region, replies) in due.into_iter().zip(replies) {
            let writer = Writer::new(sema, calls, region);
            match writer.replacement(replies, &mut self.overlay) {
                Ok(replacement) => rewritten.entry(region.span.file).or_default().push(replacement),
                Err(failure) => drop(self.failures.insert(region.key(sources), failure)),
            }
        }
        for (&file, replacements) in &rewritten {
            self.overlay.rewrite(&sources[file], replacements);
        }
        Ok(!rewritten.is_empty())
    }

    /// Runs the macros of all these regions, and gives each region's replies in the order asked.
    fn replies(&mut self, sema: &Semantics, calls: &Calls, due: &[&Region]) -> Vec<Vec<Reply>> {
        let (map, sources) = (sema.map, &sema.map.sources);
        let mut asked: Vec<Vec<(Pair, usize)>> = Vec::new();
        for region in due {
            let caller = sources[region.span.file].krate;
            let note = |(macros, request)| {
                let requests = self.requests.entry((macros, caller)).or_default();
                requests.push(request);
                ((macros, caller), requests.len() - 1)
            };
            asked.push(Writer::new(sema, calls, region).requests().into_iter().map(note).collect());
        }
        let pairs: BTreeSet<Pair> = asked.iter().flatten().map(|&(pair, _)| pair).collect();
        let mut answers = BTreeMap::new();
        for pair @ (macros, caller) in pairs {
            let (caller, requests) = (&map[caller], &self.requests[&pair]);
            let batch = Batch { macros, caller, edition: sources.edition, requests };
            let replies = match sources.loader.run_macros(&batch) {
                Ok(ran) => {
                    self.place_readers.extend(ran.reads_places.then_some(macros));
                    ran.replies
                }
                Err(error) => {
                    let reason = format!(
                        "cannot be built; mend its crate, or write out what it makes\n{error:#}"
                    );
                    vec![Err(reason); requests.len()]
                }
            };
            answers.insert(pair, replies);
        }
        let reply = |&(pair, index): &(Pair, usize)| answers[&pair][index].clone();
        asked.iter().map(|of_region| of_region.iter().map(reply).collect()).collect()
    }
}

fn endless() -> String {
    format!(
        "leads to calls more than {ROUND_LIMIT} deep, or to more than {CALL_LIMIT} in all; make its recursion end sooner"
    )
}
