//! Lists what only the compiler can tell about code that changes its edition.
//!
//! Asking takes two builds, so the aim is to prove of the usual solution that there is nothing to
//! ask. What is not proved is a doubt.

use std::ops::Range;

use syn::visit::Visit;
use syn::{Block, ImplItem, Item};

use super::candidates::SpotCandidate;
use super::destructors::Destructors;
use super::draft::{Change, Doubts, Spot, SpotKind};
use super::program::{ProgramFacts, is_expanded, parameters};
use super::rewrites::{self, Locator};
use super::spots::SpotFinder;
use super::{crosses, edition_at, generated, live_code, moves, moves_down, moves_up, opaque_types};
use crate::bundle::ast::Syntax;
use crate::bundle::cargo::CrateId;
use crate::bundle::def_map::{Code, DefId, DefKind};
use crate::bundle::liveness::Liveness;
use crate::bundle::output::Bundle;
use crate::bundle::types::Semantics;
use crate::syntax::{Token, Tokens, parse};

pub fn find(sema: &Semantics, liveness: &Liveness, bundle: &Bundle) -> Doubts {
    let map = sema.map;
    let is_moved: Vec<bool> = map
        .sources
        .files()
        .map(|(_, file)| moves(map, map[file.krate].edition) || file.rewritten.is_some())
        .collect();
    let has_moved = |code: Code| map[code].iter().any(|token| is_moved[token.span().file.index()]);
    if !is_moved.contains(&true) {
        return Doubts::default();
    }
    let offsets = bundle.source_map.offsets(bundle.text.len());
    let program = ProgramFacts::of(sema, liveness, bundle);
    let mut doubts = Doubts { has_raw_pointers: program.has_raw_pointers, ..Doubts::default() };
    for (id, code) in live_code(map, liveness).filter(|&(_, code)| has_moved(code)) {
        let locator = |code| Locator { map, bundle, offsets: &offsets, tokens: &map[code] };
        let owners = map.ancestors(id).map(|id| map[id].code);
        let mut owners = owners.filter(|&code| !map.is_expansion(code));
        let owner = owners.next().map(|code| extent(&locator(code))).unwrap_or_default();
        let mut reader = DoubtCollector {
            program: &program,
            locator: locator(code),
            owner,
            code,
            is_in_a_body: code.buffer != map[id].code.buffer,
            doubts: &mut doubts,
        };
        reader.words(id);
        // A macro's rules are read in its expansions.
        if map[id].macro_rules().is_none() || program.has_unexpanded_calls {
            search(sema, id, code).into_iter().for_each(|found| reader.add(found));
        }
        if code == map[id].code {
            reader.add_opaque_types(sema, id);
        }
    }
    doubts
}

/// From the first token of a definition that is in the bundle, to the last.
fn extent(locator: &Locator) -> Range<usize> {
    let all = 0..locator.tokens.len();
    let start = all.clone().find_map(|index| locator.end(index).and(locator.start(index)));
    start.unwrap_or(0)..all.rev().find_map(|index| locator.end(index)).unwrap_or(0)
}

fn search(sema: &Semantics, id: DefId, code: Code) -> Vec<SpotCandidate> {
    let (map, tokens) = (sema.map, &sema.map[code]);
    let is_foreign =
        |token: &Token, since| generated::edition_across(map, token.span(), since).is_some();
    let crosses = |token: &Token, since| {
        is_foreign(token, since) || crosses(map, edition_at(map, token.span()), since)
    };
    let has_tails = |token: &Token| {
        is_foreign(token, 2024) || moves_down(map, edition_at(map, token.span()), 2024)
    };
    let mut search = SpotFinder::new(tokens, &crosses, &has_tails);
    let unread = || vec![SpotCandidate::Unread(0..tokens.len())];
    match map[id].kind {
        _ if code.buffer != map[id].code.buffer => {
            match parse::parse(tokens, Block::parse_within) {
                Ok(statements) => search.expansion(&statements),
                Err(_) => return unread(),
            }
        }
        DefKind::Function | DefKind::Member(_) | DefKind::Value => {
            match (sema.ast.function(id), sema.ast.of(id)) {
                (Some((signature, body)), _) => {
                    search.function(parameters(map, id), signature, body)
                }
                (_, Some(Syntax::Item(Item::Const(item)))) => search.visit_expr(&item.expr),
                (_, Some(Syntax::Item(Item::Static(item)))) => search.visit_expr(&item.expr),
                (_, Some(Syntax::ImplItem(ImplItem::Const(item)))) => search.visit_expr(&item.expr),
                _ => return unread(),
            }
        }
        DefKind::MacroCall(_) | DefKind::Unknown | DefKind::Macro(_) => return unread(),
        _ => {}
    }
    search.found
}

/// Turns what is found in one definition or expansion into doubts and spots.
struct DoubtCollector<'r> {
    program: &'r ProgramFacts,
    locator: Locator<'r>,
    owner: Range<usize>,
    code: Code,
    /// It is an expansion, whose closures may capture variables from around the call.
    is_in_a_body: bool,
    doubts: &'r mut Doubts,
}

impl DoubtCollector<'_> {
    /// Notes a doubt about a token, if it moves across edition `since`.
    fn doubt(&mut self, index: usize, since: u16) {
        let map = self.locator.map;
        let own = edition_at(map, self.locator.tokens[index].span());
        if let Some(offset) = self.locator.start(index).filter(|_| crosses(map, own, since)) {
            self.doubts.open.push((offset, since));
        }
    }

    fn moves_up(&self, index: usize, since: u16) -> bool {
        let map = self.locator.map;
        moves_up(map, edition_at(map, self.locator.tokens[index].span()), since)
    }

    fn is_in_a_library(&self, index: usize) -> bool {
        self.locator.map.sources[self.locator.tokens[index].span().file].krate != CrateId::SOLUTION
    }

    /// The doubts that need no syntax tree.
    fn words(&mut self, id: DefId) {
        let (map, tokens) = (self.locator.map, self.locator.tokens);
        let ProgramFacts { destructors, names_types, .. } = *self.program;
        let moves = |index: usize| crosses(map, edition_at(map, tokens[index].span()), 2024);
        if let Some(body) = (0..tokens.len()).find(|&index| tokens.at(index) == "{" && moves(index))
        {
            let drops_may_move = destructors == Destructors::Acting
                || destructors == Destructors::Releasing && !self.moves_up(body, 2024);
            if drops_may_move || names_types {
                self.doubt(body, 2024);
            }
        }
        // An `async` block captures as a closure does.
        if let Some(block) = (0..tokens.len()).find(|&index| tokens.at(index) == "async")
            && destructors > Destructors::Silent
        {
            self.doubt(block, 2021);
        }
        // These fail to compile rather than change a result. A checked bundle finds the rest.
        for index in 0..tokens.len() {
            let may_not_compile = match tokens.at(index) {
                "ref" => {
                    let is_explicit = |open: usize| matches!(tokens.before(open), "&" | "mut");
                    let is_nested = tokens.enclosing(index).is_some_and(|open| !is_explicit(open));
                    is_nested && !matches!(tokens.before(index), "let" | "$")
                }
                "set_var" | "remove_var" | "before_exec" => true,
                "static" => tokens.at(index + 1) == "mut" && map.crate_of(id) == CrateId::SOLUTION,
                _ => false,
            };
            if may_not_compile && self.moves_up(index, 2024) {
                self.doubt(index, 2024);
            }
        }
    }

    fn add(&mut self, found: SpotCandidate) {
        let (locator, program) = (&self.locator, self.program);
        let drops_show = program.destructors > Destructors::Silent;
        if generated::add(locator, &found, program, self.doubts) {
            return;
        }
        match found {
            SpotCandidate::IfLet(it) => {
                let rewrite = if self.moves_up(it.tokens.start, 2024) {
                    rewrites::if_let_of_2021(locator, &it)
                } else {
                    rewrites::if_let_of_2024(locator, &it)
                };
                self.spot(SpotKind::IfLet, &it.tokens, &[it.then.end - 1], rewrite, false);
                if drops_show {
                    self.doubt(it.tokens.start, 2024);
                }
            }
            SpotCandidate::Tail(it) => {
                let rewrite = if self.moves_up(it.block.start, 2024) {
                    rewrites::tail_of_2021(locator, &it)
                } else {
                    rewrites::tail_of_2024(locator, &it)
                };
                self.spot(
                    SpotKind::Tail,
                    &it.block,
                    &[it.tokens.start, it.tokens.end - 1],
                    rewrite,
                    false,
                );
                if drops_show && it.is_operand {
                    self.doubt(it.block.start, 2024);
                }
            }
            SpotCandidate::Closure(it) => {
                let is_older = self.moves_up(it.start, 2021);
                let rewrite = is_older.then(|| rewrites::closure_of_2018(locator, &it)).flatten();
                // In a library, a few more bytes cost less than asking.
                let is_worth_it =
                    program.measures_closures || drops_show && self.is_in_a_library(it.start);
                let is_certain = it.takes_a_part && is_worth_it && rewrite.is_some();
                let may_differ = it.takes_a_part || it.has_unknown_uses || self.is_in_a_body;
                self.spot(SpotKind::Closure, &(it.start..it.body.end), &[], rewrite, is_certain);
                if drops_show && may_differ && !is_certain {
                    self.doubt(it.start, 2021);
                }
            }
            SpotCandidate::IntoIter(it) => {
                let is_older = self.moves_up(it.name, 2021) || self.moves_up(it.name, 2024);
                let name = it.name..it.name + 1;
                let by_reference = rewrites::into_iter_of_references(locator, &it);
                let by_value = rewrites::into_iter_of_values(locator, &it);
                let rewrite = if is_older { by_reference } else { by_value };
                self.spot(SpotKind::IntoIter, &name, &[it.name], rewrite, false);
                if it.may_be_array || program.has_its_own_vec {
                    self.doubt_into_iter(it.name);
                }
            }
            SpotCandidate::Unread(tokens) => {
                let open = tokens.start.checked_sub(1);
                if !open.is_some_and(|open| is_expanded(locator.map, self.code, open)) {
                    self.unread(tokens);
                }
            }
            SpotCandidate::NewerSyntax(index, since) => {
                self.doubts.newer_syntax.extend(locator.start(index).map(|offset| (offset, since)));
            }
        }
    }

    /// What these hold never changes a result, so they are rewritten only if the draft does not
    /// compile. That is likely going down.
    fn add_opaque_types(&mut self, sema: &Semantics, id: DefId) {
        let Some((keyword, rewrite)) = opaque_types::rewrite(sema, id, &self.locator) else {
            return;
        };
        self.spot(SpotKind::OpaqueType, &(keyword..keyword + 1), &[], Some(rewrite), false);
        if !self.moves_up(keyword, 2024) {
            self.doubt(keyword, 2024);
        }
    }

    fn doubt_into_iter(&mut self, name: usize) {
        self.doubt(name, 2021);
        if self.program.may_have_boxed_slices {
            self.doubt(name, 2024);
        }
    }

    /// Code with no syntax tree is in doubt wherever a spot could start.
    fn unread(&mut self, indices: Range<usize>) {
        let (tokens, drops_show) =
            (self.locator.tokens, self.program.destructors > Destructors::Silent);
        for index in indices {
            match tokens.at(index) {
                "into_iter" => self.doubt_into_iter(index),
                "{" if drops_show => self.doubt(index, 2024),
                "|" if drops_show => self.doubt(index, 2021),
                _ => {}
            }
        }
    }

    fn spot(
        &mut self,
        kind: SpotKind,
        tokens: &Range<usize>,
        marks: &[usize],
        rewrite: Option<Vec<Change>>,
        is_certain: bool,
    ) {
        let (Some(bytes), Some(rewrite)) = (self.locator.bytes(tokens), rewrite) else { return };
        let marks = marks.iter().filter_map(|&index| self.locator.start(index)).collect();
        let owner = self.owner.clone();
        self.doubts.spots.push(Spot { kind, bytes, marks, owner, rewrite, is_certain });
    }
}
