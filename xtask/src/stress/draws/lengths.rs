//! Finds by trial the draws that decide how long an input is, and pins them.

use rustc_hash::FxHashMap;

use super::bending::Shaping;
use super::shape::Fullness;
use super::structure::origins_with_several_ranges;
use super::tape::{DrawKind, HIGHEST, LOWEST, Origin, Plan, Tape};

/// A draw is a length if its two ends differ by more bytes of input than one number can take, or
/// by more values drawn than one query has.
const BYTES_FOR_EACH_DRAW: usize = 24;
const VALUES_FOR_EACH_DRAW: usize = 4;
/// How many of an origin's first draws are tried alone, where it draws lengths and values alike.
const FIRST_DRAWS: usize = 4;
/// How many origins are tried.
const TRIALS: usize = 40;

/// All the draws of an origin, or only the one at this position among them.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Knob {
    origin: Origin,
    only: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Setting {
    At(i128),
    /// Halfway through the range that it has when all are at their longest.
    Middle,
    AsDrawn,
}

/// A setting for each length.
#[derive(Debug, Clone, PartialEq)]
pub struct Pins {
    settings: Vec<(Knob, Setting)>,
    pub fullness: Fullness,
}

pub struct Lengths {
    longest: Pins,
    /// For each length, whether the longest input draws it more than once.
    is_repeated: Vec<bool>,
}

/// Runs the generator at one small size, and gives the bytes that it printed, and its tape.
pub type Probe<'p> = &'p mut dyn FnMut(Plan) -> Option<(usize, Tape)>;

impl Lengths {
    /// `plain` is a tape of the seed and the size that `probe` runs.
    pub fn find(plain: &Tape, probe: Probe) -> Self {
        let mut longest = Pins { settings: Vec::new(), fullness: Fullness::Longest };
        let (mut tape, mut tried) = (plain.clone(), Vec::new());
        // A longer input may come to origins that the last one did not.
        while let Some(knob) = longest.free_knobs(&tape).into_iter().find(|it| !tried.contains(it))
            && tried.len() < TRIALS
        {
            tried.push(knob);
            let ends = [LOWEST, HIGHEST].map(|end| {
                let mut pins = longest.clone();
                pins.settings.push((knob, Setting::At(end)));
                probe(pins.plan(tape.size, None)).map(|(bytes, tape)| (bytes, tape, pins))
            });
            let [Some(low), Some(high)] = ends else { continue };
            let (short, long) = if low.0 > high.0 { (high, low) } else { (low, high) };
            let draws = knob.draws_in(&long.1).len().max(1);
            let more_values = long.1.value_count().saturating_sub(short.1.value_count());
            if long.0 - short.0 > BYTES_FOR_EACH_DRAW * draws
                || more_values > VALUES_FOR_EACH_DRAW * draws
            {
                (_, tape, longest) = long;
            }
        }
        let is_repeated = longest.settings.iter().map(|(knob, _)| knob.draws_in(&tape).len() > 1);
        Lengths { is_repeated: is_repeated.collect(), longest }
    }

    pub fn longest(&self) -> &Pins {
        &self.longest
    }

    /// `fullness` says with which pins the tape was drawn.
    pub fn shaping<'t>(&self, tape: &'t Tape, fullness: Fullness) -> Shaping<'t> {
        let mut is_length = vec![false; tape.draws.len()];
        let lengths = self.longest.settings.iter().flat_map(|(knob, _)| knob.draws_in(tape));
        lengths.for_each(|at| is_length[at] = true);
        Shaping::new(tape, is_length, fullness)
    }

    /// The longest, and then each with one length set otherwise. A pattern as long as its text is
    /// no work to match, and a tree is the deepest connected graph.
    pub fn variants(&self) -> Vec<Pins> {
        const VARIED: usize = 4;
        let settings = &self.longest.settings;
        let mut variants = vec![self.longest.clone()];
        for (index, &(_, setting)) in settings.iter().enumerate().take(VARIED) {
            let Setting::At(longest) = setting else { continue };
            let between = match self.is_repeated[index] {
                true => (Setting::AsDrawn, Fullness::OneAsDrawn),
                false => (Setting::Middle, Fullness::OneHalved),
            };
            for (setting, fullness) in [between, (Setting::At(-longest), Fullness::OneShortest)] {
                let mut pins = Pins { fullness, ..self.longest.clone() };
                pins.settings[index].1 = setting;
                variants.push(pins);
            }
        }
        // An input with only one length just gets shorter.
        if self.is_repeated == [false] {
            variants.truncate(1);
        }
        variants
    }
}

impl Knob {
    fn draws_in(self, tape: &Tape) -> Vec<usize> {
        let own = (0..tape.draws.len()).filter(|&at| tape.draws[at].origin == self.origin);
        match self.only {
            Some(position) => own.skip(position).take(1).collect(),
            None => own.collect(),
        }
    }
}

impl Pins {
    fn free_knobs(&self, tape: &Tape) -> Vec<Knob> {
        let mixed = origins_with_several_ranges(&tape.draws);
        let (mut knobs, mut positions) = (Vec::new(), FxHashMap::<Origin, usize>::default());
        for draw in tape.draws.iter().filter(|draw| draw.kind == DrawKind::Number) {
            let (origin, position) = (draw.origin, positions.entry(draw.origin).or_default());
            let whole = Knob { origin, only: None };
            if *position == 0 {
                knobs.push(whole);
            }
            let is_pinned = self.settings.iter().any(|(knob, _)| *knob == whole);
            if *position < FIRST_DRAWS && mixed.contains(&origin) && !is_pinned {
                knobs.push(Knob { origin, only: Some(*position) });
            }
            *position += 1;
        }
        knobs
    }

    /// A length that is to be in the middle has its range from the `longest` tape of this size.
    pub fn plan(&self, size: u64, longest: Option<&Tape>) -> Plan {
        // A loop that draws until it gets another value ends once the pin has run out.
        let times = size.saturating_mul(4).saturating_add(1000);
        let (mut plan, mut planned) = (Plan::default(), FxHashMap::<Origin, usize>::default());
        for &(knob, setting) in &self.settings {
            let middle = |tape: &Tape| {
                let draw = &tape.draws[*knob.draws_in(tape).first()?];
                Some(draw.low.midpoint(draw.high))
            };
            let value = match setting {
                Setting::At(value) => Some(value),
                Setting::Middle => longest.and_then(middle),
                Setting::AsDrawn => None,
            };
            let planned = planned.entry(knob.origin).or_default();
            if let Some(position) = knob.only {
                (*planned..position).for_each(|_| plan.push(knob.origin, 1, 0, &[]));
                *planned = position + 1;
            }
            let times = if knob.only.is_some() { 1 } else { times };
            plan.push(knob.origin, times, 0, value.as_slice());
        }
        plan
    }
}
