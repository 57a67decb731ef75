//! Replaces the calls of procedural macros by what they make, in the text of the files.
//!
//! This happens in rounds. After each, the earlier stages read the new text as though the author
//! had written it, and so no later stage knows of these macros. A crate's macros run once some
//! call of them may matter. Then all the calls in the calling crate are made, in order, as the
//! compiler would make them, and one that fails is an error only if it is needed.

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
mod warnings;
mod writer;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cargo::{CrateId, MacroBatch, MacroReply, MacroRequest};
use super::liveness::Liveness;
use super::source::{Overlay, Replacement, Sources};
use super::types::Semantics;
use crate::syntax::FileId;
use regions::{Region, RegionCalls};
use writer::Writer;

pub use regions::find as calls;

/// How often what a macro makes may call another. The compiler's default is the same.
const DEPTH_LIMIT: usize = 128;
/// How many calls one call that the author wrote may lead to.
const CALL_LIMIT: usize = 10_000;

/// A crate of procedural macros, and a crate that calls them.
type CratePair = (CrateId, CrateId);

/// Why a region cannot be expanded, as a whole message.
type ExpansionFailure = String;

/// What the rounds so far have done.
#[derive(Default)]
pub struct Rounds {
    pub overlay: Overlay,
    /// The work spent so far on each [`Region::origin`].
    costs: FxHashMap<(CrateId, PathBuf, usize), Cost>,
    /// The crates of macros, each with a calling crate, of which some call may matter.
    wanted: FxHashSet<CratePair>,
    /// The calls so far. Later rounds make them again first, as a macro may remember them.
    requests: FxHashMap<CratePair, Vec<MacroRequest>>,
    /// Why a region could not be expanded, by its [`Region::key`].
    failures: FxHashMap<String, ExpansionFailure>,
    /// The keys of the regions whose macros made an impl or the like, which may be needed although
    /// the region is unused.
    acting_from_afar: FxHashSet<String>,
    /// The crates whose macros ask where their input is.
    place_readers: BTreeSet<CrateId>,
}

/// The work that one call that the author wrote has led to.
#[derive(Default)]
struct Cost {
    rounds: usize,
    calls: usize,
}

impl Rounds {
    /// Expands what is known to be wanted without asking what is live. Says whether it did.
    pub fn expand_wanted(&mut self, sema: &Semantics, calls: &RegionCalls) -> Result<bool> {
        for region in &calls.regions {
            let in_entry = calls.of(region).filter(|call| sema.map[call.owner].is_in_entry);
            self.wanted.extend(in_entry.flat_map(|call| call.pairs(sema.map)));
        }
        self.expand(sema, calls)
    }

    /// Expands what may matter to live code, and says whether there was any.
    pub fn expand_needed(
        &mut self,
        sema: &Semantics,
        calls: &RegionCalls,
        liveness: &Liveness,
    ) -> Result<bool> {
        let (needed, sources) = (needs::regions(sema, calls, liveness), &sema.map.sources);
        let may_matter = |region: &&Region| needs::may_matter(sema, calls, region, liveness);
        let mut others: Vec<&Region> = calls.regions.iter().filter(may_matter).collect();
        for region in needed.iter().chain(&others) {
            self.wanted.extend(calls.of(region).flat_map(|call| call.pairs(sema.map)));
        }
        if self.expand(sema, calls)? {
            return Ok(true);
        }
        others.retain(|region| self.acting_from_afar.contains(&region.key(sources)));
        let error = |region: &&Region| {
            let failure = self.failures.get(&region.key(sources))?;
            Some(sources.error(region.call, failure))
        };
        needed.iter().chain(&others).find_map(error).map_or(Ok(false), Err)
    }

    /// The user's own files from which the macros that ran were built.
    pub fn macro_files(&self, sources: &Sources) -> Vec<PathBuf> {
        self.requests.keys().flat_map(|&(macros, _)| sources.loader.macro_files(macros)).collect()
    }

    /// Warns of code that can notice that macros have been expanded, as `line!()` can.
    pub fn warnings(&self, sema: &Semantics, liveness: &Liveness) -> Vec<String> {
        let of_reader = |&krate: &CrateId| warnings::reads_places(&sema.map[krate]);
        self.place_readers
            .iter()
            .map(of_reader)
            .chain(warnings::moved_lines(sema.map, liveness))
            .collect()
    }

    fn expand(&mut self, sema: &Semantics, calls: &RegionCalls) -> Result<bool> {
        let (map, sources) = (sema.map, &sema.map.sources);
        let is_due = |region: &&Region| {
            let mut pairs = calls.of(region).flat_map(|call| call.pairs(map));
            pairs.any(|pair| self.wanted.contains(&pair))
                && !self.failures.contains_key(&region.key(sources))
        };
        let mut due: Vec<&Region> = calls.regions.iter().filter(is_due).collect();
        self.remove_endless(sema, calls, &mut due);

        let replies = self.replies(sema, calls, &due);
        let mut rewritten = FxHashMap::<FileId, Vec<Replacement>>::default();
        for (region, replies) in due.into_iter().zip(replies) {
            if replies.iter().any(needs::may_act_from_afar) {
                self.acting_from_afar.insert(region.key(sources));
            }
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

    /// Counts this round against each region's origin, and fails those that are past the limits.
    fn remove_endless(&mut self, sema: &Semantics, calls: &RegionCalls, due: &mut Vec<&Region>) {
        let (sources, mut counted) = (&sema.map.sources, FxHashSet::default());
        for region in due.iter() {
            let cost = self.costs.entry(region.origin(sources)).or_default();
            cost.rounds += usize::from(counted.insert(region.origin(sources)));
            cost.calls += 1;
        }
        let reason = format!(
            "leads to calls more than {DEPTH_LIMIT} deep, or to more than {CALL_LIMIT} in all; make its \
             recursion end sooner"
        );
        due.retain(|region| {
            let cost = &self.costs[&region.origin(sources)];
            let is_endless = cost.rounds > DEPTH_LIMIT || cost.calls > CALL_LIMIT;
            if let Some(call) = calls.of(region).next().filter(|_| is_endless) {
                self.failures.insert(region.key(sources), call.macros[0].fails(sema.map, &reason));
            }
            !is_endless
        });
    }

    /// Runs the macros of all these regions, and gives each region's replies in the order asked.
    fn replies(
        &mut self,
        sema: &Semantics,
        calls: &RegionCalls,
        due: &[&Region],
    ) -> Vec<Vec<MacroReply>> {
        let (map, sources) = (sema.map, &sema.map.sources);
        let mut asked: Vec<Vec<(CratePair, usize)>> = Vec::new();
        for region in due {
            let caller = sources[region.span.file].krate;
            let note = |(macros, request)| {
                let requests = self.requests.entry((macros, caller)).or_default();
                requests.push(request);
                ((macros, caller), requests.len() - 1)
            };
            asked.push(Writer::new(sema, calls, region).requests().into_iter().map(note).collect());
        }
        let mut pairs = Vec::from_iter(asked.iter().flatten().map(|&(pair, _)| pair));
        pairs.sort_unstable();
        pairs.dedup();
        let mut answers = FxHashMap::default();
        for pair @ (macros, caller) in pairs {
            let (caller, requests) = (&map[caller], &self.requests[&pair]);
            let batch = MacroBatch { macros, caller, edition: sources.edition, requests };
            let replies = match sources.loader.run_macros(&batch) {
                Ok(ran) => {
                    self.place_readers.extend(ran.reads_places.then_some(macros));
                    ran.replies
                }
                Err(error) => {
                    let reason = format!(
                        "cannot be built or run; mend its crate, or write out what it makes\n{}",
                        crate::base::fault::message(&error)
                    );
                    vec![Err(reason); requests.len()]
                }
            };
            answers.insert(pair, replies);
        }
        let reply = |&(pair, index): &(CratePair, usize)| answers[&pair][index].clone();
        asked.iter().map(|of_region| of_region.iter().map(reply).collect()).collect()
    }
}
