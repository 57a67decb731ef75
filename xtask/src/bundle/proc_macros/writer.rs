//! Works out the tokens that replace one region.
//!
//! It goes through the region twice: once to learn what to ask of the macros, so that all requests
//! of a round can be made together, and once with the replies.

use std::cmp::Reverse;
use std::ops::Range;

use super::calls::Named;
use super::hygiene::Destination;
use super::origins::{Origin, Origins};
use super::pieces::{self, CallOrigin, MacroInput};
use super::regions::{self, Outer, Region, RegionCalls, RegionStep};
use super::splice::{self, SplicePoint};
use super::{ExpansionFailure, format, grouping, hygiene, items, output, rules};
use crate::base::settings::Edition;
use crate::bundle::budget::Budget;
use crate::bundle::cargo::{Crate, CrateId, MacroReply, MacroRequest};
use crate::bundle::def_map::{BufferId, CallRole, DefId, Expansion};
use crate::bundle::macros::{self, ProcMacroKind};
use crate::bundle::source::{Overlay, Replacement};
use crate::bundle::std_library;
use crate::bundle::types::Semantics;
use crate::syntax::{Token, Tokens};

/// How many tokens the `macro_rules!` calls of one region may match and write.
const TOKEN_LIMIT: usize = 10_000_000;

enum WriterPass {
    Asking(Vec<(CrateId, MacroRequest)>),
    Answered(std::vec::IntoIter<MacroReply>),
}

pub struct Writer<'w> {
    pub sema: &'w Semantics<'w>,
    /// The crate that the region is in.
    pub krate: &'w Crate,
    pub origins: Origins<'w>,
    pub region: &'w Region,
    /// What the region's calls of `macro_rules!` may still spend.
    pub budget: Budget,
    calls: &'w RegionCalls<'w>,
    pass: WriterPass,
}

impl<'w> Writer<'w> {
    pub fn new(sema: &'w Semantics<'w>, calls: &'w RegionCalls<'w>, region: &'w Region) -> Self {
        let sources = &sema.map.sources;
        Writer {
            sema,
            krate: sources.crate_at(region.span),
            origins: Origins::new(sources),
            calls,
            region,
            pass: WriterPass::Asking(Vec::new()),
            budget: Budget::new(TOKEN_LIMIT),
        }
    }

    /// What the region asks of the macros of each crate.
    pub fn requests(mut self) -> Vec<(CrateId, MacroRequest)> {
        // The second pass fails in the same way, and reports it.
        let _ = self.region_tokens();
        match self.pass {
            WriterPass::Asking(requests) => requests,
            WriterPass::Answered(_) => Vec::new(),
        }
    }

    /// `replies` are those to [`Writer::requests`]. `overlay` is told what the new text needs.
    pub fn replacement(
        mut self,
        replies: Vec<MacroReply>,
        overlay: &mut Overlay,
    ) -> Result<Replacement, ExpansionFailure> {
        self.pass = WriterPass::Answered(replies.into_iter());
        let (tokens, end) = self.region_tokens()?;
        let (map, mut span) = (self.sema.map, self.region.span);
        span.end = end;
        let tokens = grouping::made_visible(&mut self.origins, &tokens, span)
            .map_err(|why| self.fails(why))?;
        let owner = self.outermost_owner();
        let in_owner = owner.and_then(|owner| self.calls.counts.get(&owner));
        let has_other_calls = !self.region.inner_calls.is_empty()
            || in_owner.is_some_and(|&count| count > self.region.calls.len());
        let around =
            Destination { region: span, owner, has_other_calls, owners: &self.calls.owners };
        let tokens = hygiene::renamed(map, &mut self.origins, tokens, &around)
            .map_err(|why| self.fails(why))?;
        let tokens = output::with_crates_named(
            &mut self.origins,
            &tokens,
            map.sources[span.file].krate,
            &mut overlay.dependencies,
        );
        overlay.written_out.extend(self.origins.expanded_rules().map(|id| map[id].name));
        Ok(format::replacement(&self.origins, &tokens, span, self.region.call))
    }

    pub fn is_dry_run(&self) -> bool {
        matches!(self.pass, WriterPass::Asking(_))
    }

    /// What the macro makes of its input, whose tokens are from [`Origins::with_docs`]. `path` is
    /// the first token of its path in the call.
    pub fn ask(
        &mut self,
        named: &Named,
        path: Token,
        arguments: &[Token],
        input: &[Token],
    ) -> Result<Vec<Token>, ExpansionFailure> {
        let (map, mut given) = (self.sema.map, MacroInput::default());
        let arguments = given.add(&self.origins, arguments);
        let request =
            MacroRequest { name: named.name, arguments, input: given.add(&self.origins, input) };
        let reply = match &mut self.pass {
            WriterPass::Asking(requests) => {
                requests.push((named.krate, request));
                return Ok(Vec::new());
            }
            WriterPass::Answered(replies) => {
                replies.next().unwrap_or(Err("was not run".to_owned()))
            }
        };
        let fails = |reason| named.fails(map, reason);
        let Origin { written, context, .. } = self.origins.of(&path);
        let site = CallOrigin {
            path: written,
            context,
            mixed_context: self.origins.new_context(None),
            edition: map[named.krate].edition,
        };
        let mut tokens = given.output(&mut self.origins, &reply.map_err(fails)?, site);
        output::check(&self.origins, &tokens).map_err(fails)?;
        if named.kind != ProcMacroKind::Derive {
            pieces::recognise(&mut self.origins, input, &mut tokens);
        }
        // Paths that a macro of edition 2015 makes follow the rules of the crate that calls it.
        let edition = if map[named.krate].edition.0 == 2015 {
            self.krate.edition.min(Edition(2018))
        } else {
            map[named.krate].edition
        };
        Ok(pieces::respelled(&mut self.origins, tokens, &Crate { edition, ..self.krate.clone() }))
    }

    /// Blames the first macro of the region. `reason` continues a sentence that starts with its
    /// name.
    pub fn fails(&self, reason: String) -> ExpansionFailure {
        let first = self.region.calls.first().or(self.region.inner_calls.first());
        let named = first.map(|&index| &self.calls.all[index].macros[0]);
        named.map_or(reason.clone(), |named| named.fails(self.sema.map, reason))
    }

    /// The definition whose text has the region in it.
    fn outermost_owner(&self) -> Option<DefId> {
        let code = self.region.code;
        match self.calls.steps[&code.buffer][&(code.start, Reverse(code.end))] {
            RegionStep::Call(index) if !matches!(self.calls.all[index].role, CallRole::Item(_)) => {
                Some(self.calls.all[index].owner)
            }
            RegionStep::Outer(Outer::Rules(ref all), CallRole::Statement | CallRole::Fragment) => {
                Some(all[0].owner)
            }
            _ => None,
        }
    }

    /// The new tokens, and the index in the file after those that they replace.
    fn region_tokens(&mut self) -> Result<(Vec<Token>, usize), ExpansionFailure> {
        let code = self.region.code;
        let tokens = &self.sema.map.buffers[code.buffer].tokens;
        self.with_steps(code.buffer, tokens, code.start..code.end)
    }

    /// The tokens in `range` with the buffer's steps taken, and the index after the last that they
    /// stand for. `tokens` are the whole buffer's, with their origins.
    fn with_steps(
        &mut self,
        buffer: BufferId,
        tokens: &[Token],
        range: Range<usize>,
    ) -> Result<(Vec<Token>, usize), ExpansionFailure> {
        let (mut out, mut copied) = (Vec::new(), range.start);
        let steps = self.calls.steps.get(&buffer).into_iter();
        let bounds = (range.start, Reverse(usize::MAX))..(range.end, Reverse(usize::MAX));
        for (&(start, Reverse(end)), step) in steps.flat_map(|steps| steps.range(bounds.clone())) {
            if start < copied {
                continue;
            }
            out.extend(self.origins.run_with_docs(&tokens[copied..start]));
            let role = match *step {
                RegionStep::Call(index) => self.calls.all[index].role,
                RegionStep::Outer(_, role) => role,
            };
            let place = match role {
                CallRole::Item(_) => SplicePoint::Item,
                CallRole::Statement => SplicePoint::of_statement(tokens, end),
                CallRole::Fragment => SplicePoint::Fragment,
            };
            out.extend(self.take(step, tokens, start..end, place)?);
            copied = end + usize::from(place.takes_semicolon());
        }
        out.extend(self.origins.run_with_docs(&tokens[copied.min(range.end)..range.end]));
        Ok((macros::paired(out.into_iter()), copied.max(range.end)))
    }

    /// What replaces the call or the item in `range`.
    fn take(
        &mut self,
        step: &RegionStep,
        tokens: &[Token],
        range: Range<usize>,
        place: SplicePoint,
    ) -> Result<Vec<Token>, ExpansionFailure> {
        let whole = &tokens[range];
        let output = match *step {
            RegionStep::Call(index) => {
                let call = &self.calls.all[index];
                let named = &call.macros[0];
                if named.kind != ProcMacroKind::FunctionLike {
                    let made = items::expand(self, call, whole)?;
                    return rules::without_groups_in_calls(
                        self,
                        made,
                        call.position,
                        SplicePoint::Item,
                        0,
                    );
                }
                let close = whole.len() - 1 - usize::from(whole.before(whole.len()) == ";");
                let input = self.origins.with_docs(&whole[whole.inside(whole.partner(close))]);
                let made = self.ask(named, whole[named.index], &[], &input)?;
                rules::without_groups_in_calls(self, made, call.position, place, 0)?
            }
            RegionStep::Outer(Outer::Rules(ref expansions), _) => {
                self.written_out(expansions, tokens, place)?
            }
            RegionStep::Outer(Outer::File(buffer), _) => {
                let file = &self.sema.map.buffers[buffer].tokens;
                self.with_steps(buffer, file, 0..file.len())?.0
            }
        };
        Ok(splice::fitted(&mut self.origins, self.krate, whole, output, place))
    }

    /// What a call of a `macro_rules!` becomes. `tokens` are those of the buffer that it is in.
    fn written_out(
        &mut self,
        expansions: &[&Expansion],
        tokens: &[Token],
        place: SplicePoint,
    ) -> Result<Vec<Token>, ExpansionFailure> {
        let (map, mut out) = (self.sema.map, Vec::new());
        for expansion in expansions {
            let Some(callee) = expansion.callee else { continue };
            let name = map[callee].name;
            let may_be_stds = map[callee].is_conditional && std_library::is_macro(&name);
            if may_be_stds || Some(callee) != expansions[0].callee {
                return Err(self.fails(format!(
                    "is called by `{name}!`, of which a `cfg` that only the site can settle chooses one of several; \
                     define `{name}!` once, with the `cfg` inside it"
                )));
            }
            let arguments = regions::in_place(map, expansion.arguments);
            let made = rules::expand(self, callee, &tokens[arguments.start..arguments.end])?;
            // The steps are indices into the expansion that `collect` made, so this one must match
            // it.
            if made.len() != map.buffers[expansion.buffer].tokens.len() {
                return Err(rules::cannot_expand(self, callee));
            }
            let (made, _) = self.with_steps(expansion.buffer, &made, 0..made.len())?;
            out.extend(rules::without_groups_in_calls(self, made, expansion.position, place, 0)?);
        }
        Ok(out)
    }
}
