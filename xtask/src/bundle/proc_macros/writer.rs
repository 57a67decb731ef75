//! Works out the tokens that replace one region.
//!
//! It goes through the region twice: once to learn what to ask of the macros, so that all requests
//! of a round can be made together, and once with the replies.

use std::cmp::Reverse;
use std::ops::Range;

use super::calls::{self, Calls, Named, Outer, Region, Step};
use super::origins::{Origin, Origins};
use super::pieces::{self, CallSite, Input};
use super::splice::{self, Place};
use super::{Failure, format, grouping, hygiene, items, output};
use crate::bundle::budget::Budget;
use crate::bundle::cargo::{Crate, CrateId, Reply, Request};
use crate::bundle::def_map::{BufferId, DefId, Expansion, Position, Role};
use crate::bundle::macros::{self, ProcMacroKind, Rules};
use crate::bundle::resolve::Namespace;
use crate::bundle::semantics::Semantics;
use crate::bundle::source::Replacement;
use crate::bundle::syntax::{Token, Tokens, outline};

/// How many tokens the `macro_rules!` calls of one region may match and write.
const TOKEN_LIMIT: usize = 10_000_000;
/// How deep they may nest in what a procedural macro has made.
const DEPTH_LIMIT: usize = 256;

enum Pass {
    Asking(Vec<(CrateId, Request)>),
    Answered(std::vec::IntoIter<Reply>),
}

pub struct Writer<'w> {
    pub sema: &'w Semantics<'w>,
    /// The crate that the region is in.
    pub krate: &'w Crate,
    pub origins: Origins<'w>,
    calls: &'w Calls<'w>,
    region: &'w Region,
    pass: Pass,
    budget: Budget,
}

impl<'w> Writer<'w> {
    pub fn new(sema: &'w Semantics<'w>, calls: &'w Calls<'w>, region: &'w Region) -> Self {
        let sources = &sema.map.sources;
        Writer {
            sema,
            krate: sources.crate_at(region.span),
            origins: Origins::new(sources),
            calls,
            region,
            pass: Pass::Asking(Vec::new()),
            budget: Budget::new(TOKEN_LIMIT),
        }
    }

    /// What the region asks of the macros of each crate.
    pub fn requests(mut self) -> Vec<(CrateId, Request)> {
        // The second pass fails in the same way, and reports it.
        let _ = self.region_tokens();
        match self.pass {
            Pass::Asking(requests) => requests,
            Pass::Answered(_) => Vec::new(),
        }
    }

    /// `replies` are those to [`Writer::requests`]. `dependencies` is as in the overlay.
    pub fn replacement(
        mut self,
        replies: Vec<Reply>,
        dependencies: &mut Vec<(CrateId, String, CrateId)>,
    ) -> Result<Replacement, Failure> {
        self.pass = Pass::Answered(replies.into_iter());
        let (tokens, end) = self.region_tokens()?;
        let (map, mut span) = (self.sema.map, self.region.span);
        span.end = end;
        let tokens = grouping::made_visible(&mut self.origins, &tokens, span)
            .map_err(|why| self.fails(why))?;
        let owner = self.outermost_owner();
        let tokens = hygiene::renamed(map, &mut self.origins, tokens, span, owner)
            .map_err(|why| self.fails(why))?;
        let tokens = output::with_crates_named(
            &mut self.origins,
            &tokens,
            map.sources[span.file].krate,
            dependencies,
        );
        Ok(format::replacement(&self.origins, &tokens, span, self.region.call))
    }

    pub fn is_dry_run(&self) -> bool {
        matches!(self.pass, Pass::Asking(_))
    }

    /// What the macro makes of its input, whose tokens are from [`Origins::with_docs`]. `path` is the
    /// first token of its path in the call.
    pub fn ask(
        &mut self,
        named: &Named,
        path: Token,
        arguments: &[Token],
        input: &[Token],
    ) -> Result<Vec<Token>, Failure> {
        let (map, mut given) = (self.sema.map, Input::default());
        let arguments = given.add(&self.origins, arguments);
        let request =
            Request { name: named.name, arguments, input: given.add(&self.origins, input) };
        let reply = match &mut self.pass {
            Pass::Asking(requests) => {
                requests.push((named.krate, request));
                return Ok(Vec::new());
            }
            Pass::Answered(replies) => replies.next().unwrap_or(Err("was not run".to_owned())),
        };
        let fails = |reason| named.fails(map, reason);
        let Origin { written, context, .. } = self.origins.of(&path);
        let site =
            CallSite { path: written, context, mixed_context: self.origins.new_context(None) };
        let mut tokens = given.output(&mut self.origins, &reply.map_err(fails)?, site);
        output::check(&self.origins, &tokens).map_err(fails)?;
        if named.kind != ProcMacroKind::Derive {
            pieces::recognise(&mut self.origins, input, &mut tokens);
        }
        // Paths that a macro of edition 2015 makes follow the rules of the crate that calls it.
        let edition = if map[named.krate].edition.0 == 2015 {
            self.krate.edition.min(crate::settings::Edition(2018))
        } else {
            map[named.krate].edition
        };
        Ok(pieces::respelled(&mut self.origins, tokens, &Crate { edition, ..self.krate.clone() }))
    }

    fn fails(&self, reason: String) -> Failure {
        let first = self.region.calls.first().or(self.region.inner_calls.first());
        let named = first.map(|&index| &self.calls.all[index].macros[0]);
        named.map_or(reason.clone(), |named| named.fails(self.sema.map, reason))
    }

    /// The definition whose text has the region in it.
    fn outermost_owner(&self) -> Option<DefId> {
        let code = self.region.code;
        match self.calls.steps[&code.buffer][&(code.start, Reverse(code.end))] {
            Step::Call(index) if !matches!(self.calls.all[index].role, Role::Item(_)) => {
                Some(self.calls.all[index].owner)
            }
            Step::Outer(Outer::Rules(ref all), Role::Statement | Role::Fragment) => {
                Some(all[0].owner)
            }
            _ => None,
        }
    }

    /// The new tokens, and the index in the file after those that they replace.
    fn region_tokens(&mut self) -> Result<(Vec<Token>, usize), Failure> {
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
    ) -> Result<(Vec<Token>, usize), Failure> {
        let (mut out, mut copied) = (Vec::new(), range.start);
        let steps = self.calls.steps.get(&buffer).into_iter();
        let bounds = (range.start, Reverse(usize::MAX))..(range.end, Reverse(usize::MAX));
        for (&(start, Reverse(end)), step) in steps.flat_map(|steps| steps.range(bounds.clone())) {
            if start < copied {
                continue;
            }
            out.extend(self.origins.run_with_docs(&tokens[copied..start]));
            let role = match *step {
                Step::Call(index) => self.calls.all[index].role,
                Step::Outer(_, role) => role,
            };
            let place = match role {
                Role::Item(_) => Place::Item,
                Role::Statement => Place::of_statement(tokens, end),
                Role::Fragment => Place::Fragment,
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
        step: &Step,
        tokens: &[Token],
        range: Range<usize>,
        place: Place,
    ) -> Result<Vec<Token>, Failure> {
        let whole = &tokens[range];
        let output = match *step {
            Step::Call(index) => {
                let call = &self.calls.all[index];
                let named = &call.macros[0];
                if named.kind != ProcMacroKind::FunctionLike {
                    let made = items::expand(self, call, whole)?;
                    return self.without_groups_in_calls(made, call.position, Place::Item, 0);
                }
                let close = whole.len() - 1 - usize::from(whole.before(whole.len()) == ";");
                let input = self.origins.with_docs(&whole[whole.inside(whole.partner(close))]);
                let made = self.ask(named, whole[named.index], &[], &input)?;
                self.without_groups_in_calls(made, call.position, place, 0)?
            }
            Step::Outer(Outer::Rules(ref expansions), _) => {
                self.written_out(expansions, tokens, place)?
            }
            Step::Outer(Outer::File(buffer), _) => {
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
        place: Place,
    ) -> Result<Vec<Token>, Failure> {
        let (map, mut out) = (self.sema.map, Vec::new());
        for expansion in expansions {
            let Some(callee) = expansion.callee else { continue };
            let name = map[callee].name;
            if Some(callee) != expansions[0].callee {
                return Err(self.fails(format!(
                    "is called by `{name}!`, of which a `cfg` that only the site can settle chooses one of several; \
                     define `{name}!` once, with the `cfg` inside it"
                )));
            }
            let arguments = calls::in_place(map, expansion.arguments);
            let made = self.expand_rules(callee, &tokens[arguments.start..arguments.end]);
            let made = made.filter(|made| made.len() == map.buffers[expansion.buffer].tokens.len());
            let made = made.ok_or_else(|| self.too_large(callee))?;
            let (made, _) = self.with_steps(expansion.buffer, &made, 0..made.len())?;
            out.extend(self.without_groups_in_calls(made, expansion.position, place, 0)?);
        }
        Ok(out)
    }

    fn too_large(&self, callee: DefId) -> Failure {
        let name = self.sema.map[callee].name;
        self.fails(format!("needs a call of `{name}!` written out, which ladle cannot expand; write out what that makes"))
    }

    /// Expands a call, and gives the tokens of the macro's rules a context of their own.
    fn expand_rules(&mut self, callee: DefId, arguments: &[Token]) -> Option<Vec<Token>> {
        let (map, definition) = (self.sema.map, self.sema.map[callee].macro_rules()?);
        let rules = Rules::new(&map[definition.rules], definition.dialect)?;
        let mut made = rules.expand(&self.origins.with_docs(arguments), &self.budget)?;
        let context = self.origins.new_context(Some(callee));
        for token in made.iter_mut().filter(|token| !Origins::is_tagged(token)) {
            *token = self.origins.tag(*token, Origin { context, ..self.origins.of(token) });
        }
        Some(made)
    }

    /// Expands each call of a `macro_rules!` that has an invisible group in its arguments. No text
    /// matches as such a group does:
    ///
    /// ```text
    /// inner!($size)   // With `0` for `$size:expr`, the rule `(0) => …` is not taken.
    /// ```
    fn without_groups_in_calls(
        &mut self,
        tokens: Vec<Token>,
        at: Position,
        around: Place,
        depth: usize,
    ) -> Result<Vec<Token>, Failure> {
        if self.is_dry_run() || !tokens.iter().any(Token::is_invisible) {
            return Ok(tokens);
        }
        let (mut out, mut index) = (Vec::<Token>::new(), 0);
        while index < tokens.len() {
            let start = crate::bundle::syntax::attributes::skip_outer(&tokens, index);
            let call = (start < tokens.len()).then(|| outline::call_at(&tokens, start)).flatten();
            let Some((mut path, open)) = call else {
                let next = if tokens.opens_rules(index) {
                    tokens.after(index)
                } else {
                    start.max(index + 1)
                };
                out.extend(&tokens[index..next]);
                index = next;
                continue;
            };
            let (arguments, end) = (&tokens[tokens.inside(open)], tokens.after(open));
            path.span = self
                .origins
                .of(&tokens[start].with_span(path.span))
                .written
                .unwrap_or(self.region.call);
            let has_group = arguments.iter().any(Token::is_invisible);
            let callees: Vec<DefId> =
                self.sema.resolver.resolve(&path, Namespace::Macro, at).defs().collect();
            let is_redefined =
                (0..start).any(|index| tokens.reads(index, &["macro_rules", "!", &path.last()]));
            let (&[callee], true) = (&callees[..], has_group && !is_redefined) else {
                let is_std = crate::bundle::std_library::is_macro(&path.last())
                    && path.last() != "stringify";
                let next = if is_std { open + 1 } else { end };
                out.extend(&tokens[index..next]);
                index = next;
                continue;
            };
            let starts_statement = match tokens.before(index) {
                "" => around != Place::Fragment,
                before => {
                    matches!(before, "{" | "}" | ";")
                        && tokens.enclosing(index).is_none_or(|open| tokens.at(open) == "{")
                }
            };
            let place =
                if starts_statement { Place::of_statement(&tokens, end) } else { Place::Fragment };
            let made = self.expand_rules(callee, arguments).filter(|_| depth < DEPTH_LIMIT);
            let made = made.ok_or_else(|| self.too_large(callee))?;
            let made = self.origins.with_docs(&made);
            let made = self.without_groups_in_calls(made, at, place, depth + 1)?;
            out.extend(splice::fitted(
                &mut self.origins,
                self.krate,
                &tokens[index..end],
                made,
                place,
            ));
            index = end + usize::from(place.takes_semicolon());
        }
        Ok(macros::paired(out.into_iter()))
    }
}
