//! A bundle whose code may still mean something else than in its own edition, with the changes that
//! could mend that. All offsets are bytes of the draft's text.

use std::cmp::Reverse;
use std::ops::Range;

use crate::base::settings::Edition;
use crate::bundle::output::Bundle;

pub struct Draft {
    pub bundle: Bundle,
    /// The solution's own edition.
    pub own: Edition,
    pub libraries: Vec<BundledLibrary>,
    /// Another edition of the site's to try, if this one will not do.
    pub other_edition: Option<Edition>,
    pub doubts: Doubts,
}

pub struct BundledLibrary {
    pub bytes: Range<usize>,
    pub edition: Edition,
    pub is_third_party: bool,
}

/// What only the compiler can tell.
#[derive(Default)]
pub struct Doubts {
    /// Places that may mean something else on the other side of an edition, with that edition.
    pub open: Vec<(usize, u16)>,
    pub spots: Vec<Spot>,
    /// Syntax that no rewrite gives to an older edition, with the first edition that has it.
    pub newer_syntax: Vec<(usize, u16)>,
    pub generated: Vec<Generated>,
    /// The user's own code has raw pointers, through which a destructor could reach anything.
    pub has_raw_pointers: bool,
}

/// A token that a procedural macro of another edition made. No build gives it that edition, so what
/// the compiler makes of it is not compared, but looked at.
pub struct Generated {
    pub offset: usize,
    pub edition: Edition,
    pub question: EditionQuestion,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EditionQuestion {
    /// Is this `into_iter` of an array or a boxed slice?
    Items,
    /// Does this last expression drop something that could be noticed, here at its end?
    Drop { is_operand: bool },
    /// It may differ, and cannot be rewritten.
    Unanswerable,
}

/// Code to which editions give different rules, and which can be rewritten.
pub struct Spot {
    pub kind: SpotKind,
    pub bytes: Range<usize>,
    /// The tokens at which 2024 drops its temporaries; or the name, for `into_iter`.
    pub marks: Vec<usize>,
    /// The item that it is part of, or that calls the macro that it is part of.
    pub owner: Range<usize>,
    /// Gives it the meaning of its own edition in every edition.
    pub rewrite: Vec<Change>,
    /// The rewrite is made without asking the compiler.
    pub is_certain: bool,
}

/// Of two that have the same extent, the first is the outer one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SpotKind {
    /// A block's last expression.
    Tail,
    Closure,
    IfLet,
    IntoIter,
    /// A function's `impl Trait`s.
    OpaqueType,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub bytes: Range<usize>,
    pub text: String,
    /// A part of the draft that follows `text`.
    pub moved: Range<usize>,
    /// Orders the changes that start at one offset.
    pub(super) side: Placement,
}

/// What closes an expression comes before what opens the next. Each has the extent and the kind of
/// its spot, so that brackets nest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Placement {
    Closes(usize, Reverse<SpotKind>),
    Opens(Reverse<usize>, SpotKind),
    Neither,
}

impl SpotKind {
    pub fn moves_drops(self) -> bool {
        matches!(self, SpotKind::Tail | SpotKind::Closure | SpotKind::IfLet)
    }
}

impl Spot {
    /// Whether it has been rewritten. A spot in a macro's rules is found once for each call.
    pub fn is_in(&self, changes: &[Change]) -> bool {
        let first = &self.rewrite[0];
        changes.iter().any(|made| made.bytes == first.bytes && made.side == first.side)
    }

    pub fn add_to(&self, changes: &mut Vec<Change>) {
        if !self.is_in(changes) {
            // Two spots may need the same helper.
            let is_new = |new: &&Change| new.side != Placement::Neither || !changes.contains(new);
            let new: Vec<Change> = self.rewrite.iter().filter(is_new).cloned().collect();
            changes.extend(new);
        }
    }
}

impl Change {
    pub fn new(bytes: Range<usize>, text: impl Into<String>) -> Self {
        Change { bytes, text: text.into(), moved: 0..0, side: Placement::Neither }
    }
}

impl Draft {
    /// The edition in which the code at `offset` was written.
    pub fn edition_at(&self, offset: usize) -> Edition {
        let generated = self.doubts.generated.iter().find(|it| it.offset == offset);
        let library = || self.library_at(offset).map(|library| library.edition);
        generated.map(|it| it.edition).or_else(library).unwrap_or(self.own)
    }

    /// Whether some of its code was written in another edition.
    pub fn mixes_editions(&self) -> bool {
        let mut all = self.libraries.iter().map(|library| library.edition).chain([self.own]);
        all.any(|edition| edition != self.bundle.edition)
    }

    pub fn library_at(&self, offset: usize) -> Option<&BundledLibrary> {
        self.libraries.iter().find(|library| library.bytes.contains(&offset))
    }

    /// The changes that need no compiler.
    pub fn certain_changes(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for spot in self.doubts.spots.iter().filter(|spot| spot.is_certain) {
            spot.add_to(&mut changes);
        }
        changes
    }
}
