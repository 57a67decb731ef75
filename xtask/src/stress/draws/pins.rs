//! Settings for the draws that decide an input's length, which hold at any size.

use rustc_hash::FxHashMap;

use super::bending::Shaping;
use super::shape::Fullness;
use super::structure::grouped;
use super::tape::{DrawKind, Origin, Plan, Tape};

/// Some of the numbers that a generator draws.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Knob {
    pub origin: Origin,
    /// Only one *stretch* of the origin's draws, counted from 0. A stretch ends where the range
    /// changes. If all go through one function, n, its n values and then m are three.
    pub stretch: Option<usize>,
    /// Only the draw at this position among those.
    pub only: Option<usize>,
}

impl Knob {
    pub fn draws_in(self, tape: &Tape) -> Vec<usize> {
        let draws = &tape.draws;
        let mut own =
            Vec::from_iter((0..draws.len()).filter(|&at| draws[at].origin == self.origin));
        if let Some(stretch) = self.stretch {
            let range = |at: usize| (draws[at].low, draws[at].high);
            own = own
                .chunk_by(|&a, &b| range(a) == range(b))
                .nth(stretch)
                .unwrap_or_default()
                .to_vec();
        }
        match self.only {
            Some(position) => Vec::from_iter(own.get(position).copied()),
            None => own,
        }
    }

    /// What the plan calls its draws, as `algo`'s tape has it.
    fn address(self) -> u64 {
        self.stretch.map_or(self.origin, |stretch| self.origin.wrapping_add(1 + stretch as u64))
    }
}

/// For each draw, the stretch of its origin that it is in.
pub fn stretches(tape: &Tape) -> Vec<usize> {
    let mut current = FxHashMap::default();
    let stretch_of = |at: usize| {
        let (draw, range) = (&tape.draws[at], (tape.draws[at].low, tape.draws[at].high));
        let (last_range, stretch) = current.entry(draw.origin).or_insert((range, 0));
        *stretch += usize::from(std::mem::replace(last_range, range) != range);
        *stretch
    };
    (0..tape.draws.len()).map(stretch_of).collect()
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Setting {
    At(i128),
    /// The size less this, for a length such as `next_u64() % size + 1`.
    BelowSize(u64),
    /// Halfway to what it is in the longest input.
    Halved,
    AsDrawn,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pin {
    pub knob: Knob,
    pub setting: Setting,
    /// The setting that gives the shortest input.
    pub shortest: Setting,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Pins {
    pub all: Vec<Pin>,
    pub fullness: Fullness,
}

impl Pins {
    /// With `pin` in the place of any other for its knob.
    pub fn with(&self, pin: Pin) -> Self {
        let others = self.all.iter().copied().filter(|other| other.knob != pin.knob);
        Pins { all: others.chain([pin]).collect(), ..*self }
    }

    /// Whether one of them sets all the draws of `knob`.
    pub fn cover(&self, knob: Knob) -> bool {
        self.all.iter().any(|Pin { knob: own, .. }| {
            let is_wider =
                own.only.is_none() && (own.stretch.is_none() || own.stretch == knob.stretch);
            *own == knob || own.origin == knob.origin && is_wider
        })
    }

    /// A halved length needs the `longest` tape of this size.
    pub fn plan(&self, size: u64, longest: Option<&Tape>) -> Plan {
        // A loop that draws until it gets another value ends once the pin has run out.
        let many = size.max(32);
        let value = |pin: &Pin| match pin.setting {
            Setting::At(value) => Some(value),
            Setting::BelowSize(less) => Some(size.saturating_sub(less).into()),
            Setting::Halved => {
                let draw = &longest?.draws[*pin.knob.draws_in(longest?).first()?];
                Some(draw.low.midpoint(draw.values[0]))
            }
            Setting::AsDrawn => None,
        };
        let mut plan = Plan::default();
        for group in grouped(0..self.all.len(), |index| self.all[index].knob.address()) {
            let pins = Vec::from_iter(group.into_iter().map(|index| &self.all[index]));
            let at = |only| pins.iter().copied().find(|pin| pin.knob.only == only);
            let address = pins[0].knob.address();
            let singles =
                pins.iter().filter_map(|pin| pin.knob.only).max().map_or(0, |last| last + 1);
            for position in 0..singles {
                plan.push(
                    address,
                    1,
                    0,
                    at(Some(position)).or(at(None)).and_then(value).as_slice(),
                );
            }
            plan.push(address, many, 0, at(None).and_then(value).as_slice());
        }
        plan
    }

    /// Leaves the pinned draws of `tape` as they are. `fullness` says how it was drawn.
    pub fn shaping<'t>(&self, tape: &'t Tape, fullness: Fullness) -> Shaping<'t> {
        let mut is_length = vec![false; tape.draws.len()];
        for at in self.all.iter().flat_map(|pin| pin.knob.draws_in(tape)) {
            is_length[at] = tape.draws[at].kind == DrawKind::Number;
        }
        Shaping::new(tape, is_length, fullness)
    }
}
