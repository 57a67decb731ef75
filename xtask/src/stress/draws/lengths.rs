//! Finds by trial the draws that decide how long an input is, and pins them.

use super::pins::{Knob, Pin, Pins, Setting, stretches};
use super::shape::Fullness;
use super::structure::origins_with_several_ranges;
use super::tape::{Draw, DrawKind, HIGHEST, LOWEST, Plan, Tape};

/// A draw is a length if its settings differ by more bytes of input than one number can take, or
/// by more values drawn than one query has.
const BYTES_FOR_EACH_DRAW: usize = 24;
const VALUES_FOR_EACH_DRAW: usize = 4;
/// So many of an origin's first stretches, and of a stretch's first draws, are tried alone.
const FIRST_STRETCHES: usize = 6;
const FIRST_DRAWS: usize = 3;
/// Each value of a range is tried if it has no more, as that of `pick` or `chance`.
const FEW_CHOICES: i128 = 8;
/// The most runs of the generator for one search.
const PROBES: usize = 120;

/// Runs the generator at one small size, and gives the bytes that it printed, and its tape.
pub type Probe<'p> = &'p mut dyn FnMut(Plan) -> Option<(usize, Tape)>;

/// Pins, and what the generator has made of them at the small size.
#[derive(Clone)]
pub struct Lengths {
    pub pins: Pins,
    bytes: usize,
    tape: Tape,
}

impl Lengths {
    /// Those of the longest input that is found. `None` if `probe` gives no tape.
    pub fn find(probe: Probe) -> Option<Self> {
        let (bytes, tape) = probe(Plan::default())?;
        let pins = Pins { all: Vec::new(), fullness: Fullness::Longest };
        Some(Search { probe, left: PROBES, longest: None }.settled(Lengths { pins, bytes, tape }))
    }

    /// These, and then others that each have one length set otherwise. A pattern as long as its text
    /// is no work to match, and one test of 10,000 may take all of the size.
    pub fn variants(&self, probe: Probe) -> Vec<Pins> {
        const VARIED: usize = 5;
        let mut variants = vec![self.clone()];
        for (fullness, pin) in self.pins.all.iter().take(VARIED).flat_map(|pin| self.changes(pin)) {
            let search = &mut Search { probe, left: PROBES / 2, longest: Some(&self.tape) };
            let Some(start) = search.run(Pins { fullness, ..self.pins.with(pin) }, self.tape.size)
            else {
                continue;
            };
            let variant = search.settled(start);
            // One that is much shorter, or that is its only length halved, is just a smaller size.
            let is_smaller_size = 3 * variant.bytes < self.bytes
                || variant.pins.all.len() == 1 && pin.knob.draws_in(&self.tape).len() == 1;
            if !is_smaller_size && variants.iter().all(|other| other.tape != variant.tape) {
                variants.push(variant);
            }
        }
        variants.into_iter().map(|variant| variant.pins).collect()
    }

    fn changes(&self, pin: &Pin) -> Vec<(Fullness, Pin)> {
        let halved =
            |only| Pin { knob: Knob { only, ..pin.knob }, setting: Setting::Halved, ..*pin };
        let mut changes = vec![(Fullness::OneShortest, Pin { setting: pin.shortest, ..*pin })];
        match pin.knob.draws_in(&self.tape).len() {
            1 => changes.push((Fullness::OneHalved, halved(pin.knob.only))),
            // They may be different lengths, from a function that is called for each.
            count @ 2..=FIRST_DRAWS => {
                changes.extend((0..count).map(|at| (Fullness::OneHalved, halved(Some(at)))));
            }
            _ => changes.push((Fullness::OneAsDrawn, Pin { setting: Setting::AsDrawn, ..*pin })),
        }
        changes
    }

    /// Whole origins come first.
    fn free_knobs(&self) -> Vec<Knob> {
        let (draws, mixed) = (&self.tape.draws, origins_with_several_ranges(&self.tape.draws));
        let (mut whole, mut parts) = (Vec::new(), Vec::<Knob>::new());
        for (draw, stretch) in draws.iter().zip(stretches(&self.tape)) {
            let knob = Knob { origin: draw.origin, stretch: None, only: None };
            if draw.kind != DrawKind::Number || draw.span() < 2 || stretch >= FIRST_STRETCHES {
                continue;
            }
            let part = Knob { stretch: mixed.contains(&draw.origin).then_some(stretch), ..knob };
            if !whole.contains(&knob) {
                whole.push(knob);
            }
            if part != knob && !parts.contains(&part) {
                parts.push(part);
            }
            // The raw bits of lengths and of values have one range.
            let singles = (0..FIRST_DRAWS).map(|only| Knob { only: Some(only), ..part });
            let mut singles = singles.filter(|_| is_raw(draw));
            parts.extend(singles.find(|single| !parts.contains(single)));
        }
        whole.into_iter().chain(parts).filter(|&knob| !self.pins.cover(knob)).collect()
    }
}

/// Whether it is so wide that the generator is likely to take a remainder of it.
fn is_raw(draw: &Draw) -> bool {
    draw.low == 0 && draw.high == u64::MAX.into()
}

fn settings_to_try(draw: &Draw, is_only_one: bool) -> Vec<Setting> {
    let mut settings = vec![Setting::At(LOWEST), Setting::At(HIGHEST)];
    if is_raw(draw) {
        // What the highest leaves depends on the size, so it is no setting for every size.
        settings.splice(1.., [0, 1, 2].map(Setting::BelowSize));
    } else if is_only_one && draw.span() <= FEW_CHOICES {
        settings.splice(1..1, (draw.low + 1..draw.high).map(Setting::At));
    }
    settings
}

struct Search<'s> {
    probe: Probe<'s>,
    left: usize,
    longest: Option<&'s Tape>,
}

impl Search<'_> {
    fn run(&mut self, pins: Pins, size: u64) -> Option<Lengths> {
        self.left = self.left.checked_sub(1)?;
        let (bytes, tape) = (self.probe)(pins.plan(size, self.longest))?;
        Some(Lengths { pins, bytes, tape })
    }

    /// Goes round until it finds nothing, as one length may matter only once another is great.
    fn settled(&mut self, mut lengths: Lengths) -> Lengths {
        loop {
            let pinned = lengths.pins.all.len();
            lengths = self.round(lengths, None);
            if lengths.pins.all.len() == pinned {
                return lengths;
            }
        }
    }

    /// Tries each free knob once, or only those whose origins `earlier` has not come to.
    fn round(&mut self, mut lengths: Lengths, earlier: Option<&Tape>) -> Lengths {
        let is_new = |knob: &Knob| {
            earlier.is_none_or(|tape| tape.draws.iter().all(|draw| draw.origin != knob.origin))
        };
        let mut tried = Vec::new();
        while let Some(knob) =
            lengths.free_knobs().into_iter().find(|it| is_new(it) && !tried.contains(it))
            && self.left > 0
        {
            tried.push(knob);
            if let Some(longer) = self.pinned(&lengths, knob) {
                lengths = longer;
            }
        }
        lengths
    }

    /// With `knob` at its longest, if it is a length.
    fn pinned(&mut self, lengths: &Lengths, knob: Knob) -> Option<Lengths> {
        let own = knob.draws_in(&lengths.tape);
        let mut outcomes = Vec::new();
        for setting in settings_to_try(&lengths.tape.draws[*own.first()?], own.len() == 1) {
            let pins = lengths.pins.with(Pin { knob, setting, shortest: setting });
            // A choice may lead to a branch that has lengths of its own.
            let outcome = self.run(pins, lengths.tape.size);
            outcomes.extend(outcome.map(|it| (setting, self.round(it, Some(&lengths.tape)))));
        }
        let weight = |(_, it): &&(Setting, Lengths)| (it.tape.value_count(), it.bytes);
        let (shortest, short) = outcomes.iter().min_by_key(weight)?;
        let (setting, long) = outcomes.iter().max_by_key(weight)?;
        let draws = knob.draws_in(&long.tape).len().max(1);
        let more_bytes = long.bytes.saturating_sub(short.bytes);
        // Any draw may change the digits of all that follows it a little.
        let is_length = more_bytes > (BYTES_FOR_EACH_DRAW * draws).max(long.bytes / 5)
            || long.tape.value_count() - short.tape.value_count() > VALUES_FOR_EACH_DRAW * draws;
        let pins = long.pins.with(Pin { knob, setting: *setting, shortest: *shortest });
        is_length.then(|| Lengths { pins, ..long.clone() })
    }
}
