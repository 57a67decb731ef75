//! Lets ladle record a generator's draws and play back altered ones, for smaller and for extreme
//! inputs. It is compiled only into generators, and no bundle holds it.
//!
//! A *draw* is one call of a method of [`Random`], and its *origin* is a hash of the place of that
//! call. Each draw adds the line `origin kind low high value…` to the file that `LADLE_RECORD` names.
//!
//! In the file that `LADLE_REPLAY` names, `origin times high value…` gives the values for so many of
//! an origin's next draws. A line with no values leaves those draws to chance, and so does the end of
//! an origin's lines.
//!
//! An origin's draws fall into *stretches*, each of one range. Lines for `origin + 1 + k` are for its
//! stretch k alone, counted from 0, and come before the origin's own.
//!
//! A draw gives only what it could give by chance. Numbers are clamped to its range, and a list is
//! cut or repeated to its length. Edges are taken only for as many vertices and edges as they were
//! made for, and ladle sees to it that they are of their kind.

use super::Random;
use crate::integer::Integer;
use std::cell::Cell;
use std::collections::{hash_map::DefaultHasher, HashMap, HashSet, VecDeque};
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{BufWriter, Write};
use std::panic::Location;
use std::sync::{Mutex, OnceLock};

/// The record is flushed after each of this many draws, and then only when a `Random` is dropped.
const EAGER_DRAWS: usize = 1000;
/// Draws beyond so many values are neither recorded nor replayed, as that takes time and memory.
const MOST_VALUES: usize = 1 << 21;

thread_local! {
    /// A draw is under way. The draws that it is made of are not recorded.
    static IS_DRAWING: Cell<bool> = const { Cell::new(false) };
}

/// A draw that has begun. Each method takes what chance gave, and returns what to give instead.
pub(super) struct Draw {
    place: &'static Location<'static>,
    state: u64,
}

impl Draw {
    /// `None` inside another draw, and where ladle neither records nor replays.
    #[track_caller]
    pub(super) fn begin(random: &Random) -> Option<Self> {
        if tape().is_none() || IS_DRAWING.replace(true) {
            return None;
        }
        Some(Self { place: Location::caller(), state: random.0 })
    }

    pub(super) fn number<T: Integer>(self, ends: (i128, i128), drawn: T) -> T {
        self.integers("number", ends, vec![drawn])[0]
    }

    /// `kind` is `list`, or `distinct`.
    pub(super) fn integers<T: Integer>(
        self,
        kind: &'static str,
        ends: (i128, i128),
        drawn: Vec<T>,
    ) -> Vec<T> {
        if drawn.len() > MOST_VALUES {
            return drawn;
        }
        let drawn = drawn.into_iter().map(T::to_i128).collect();
        let mut hasher = DefaultHasher::new();
        (self.place, kind).hash(&mut hasher);
        let mut tape = tape().expect("a draw has begun").lock().unwrap();
        let values = tape.draw(hasher.finish(), (self.state, kind, ends), drawn);
        values.into_iter().map(T::from_i128).collect()
    }

    /// Recorded as the place to which each item goes, given the `order` that chance gave.
    pub(super) fn shuffle<T>(self, items: &mut [T], order: Vec<usize>) {
        let mut places = vec![0; order.len()];
        for (place, item) in order.into_iter().enumerate() {
            places[item] = place;
        }
        let mut places = self.integers("distinct", (0, items.len() as i128 - 1), places);
        for item in 0..items.len() {
            while places[item] != item {
                let place = places[item];
                items.swap(item, place);
                places.swap(item, place);
            }
        }
    }

    /// `kind` is `tree`, `graph`, `connected` or `dag`.
    pub(super) fn edges(
        self,
        kind: &'static str,
        vertices: usize,
        drawn: Vec<(usize, usize)>,
    ) -> Vec<(usize, usize)> {
        let ends = drawn.into_iter().flat_map(|(a, b)| [a, b]).collect();
        let ends = self.integers(kind, (0, vertices as i128 - 1), ends);
        ends.chunks(2).map(|edge| (edge[0], edge[1])).collect()
    }
}

impl Drop for Draw {
    fn drop(&mut self) {
        IS_DRAWING.set(false);
    }
}

impl Drop for Random {
    fn drop(&mut self) {
        if let Some(Ok(mut tape)) = tape().map(Mutex::lock) {
            tape.flush();
        }
    }
}

/// The state of the source before a draw, the draw's kind, and the ends of its range.
type Question = (u64, &'static str, (i128, i128));

struct Tape {
    record: Option<BufWriter<File>>,
    replay: HashMap<u64, VecDeque<Planned>>,
    /// Of each origin: its last range, and the stretch that it is in.
    stretches: HashMap<u64, ((i128, i128), u64)>,
    /// A clone of a source, or another with the same seed, must give the same values again.
    given: HashMap<(Question, usize), Vec<i128>>,
    value_count: usize,
}

struct Planned {
    times: u64,
    high: i128,
    values: Vec<i128>,
}

fn tape() -> Option<&'static Mutex<Tape>> {
    static TAPE: OnceLock<Option<Mutex<Tape>>> = OnceLock::new();
    TAPE.get_or_init(|| Tape::open().map(Mutex::new)).as_ref()
}

impl Tape {
    fn open() -> Option<Self> {
        let (record, plan) = (std::env::var_os("LADLE_RECORD"), std::env::var_os("LADLE_REPLAY"));
        if record.is_none() && plan.is_none() {
            return None;
        }
        let plan = plan.map(|path| std::fs::read_to_string(path).expect("cannot read the replay"));
        let mut replay: HashMap<u64, VecDeque<Planned>> = HashMap::new();
        for line in plan.unwrap_or_default().lines() {
            let mut numbers = line.split(' ').map(|word| word.parse::<i128>().expect("no number"));
            let [origin, times, high] = [(); 3].map(|()| numbers.next().expect("a short line"));
            let planned = Planned { times: times as u64, high, values: numbers.collect() };
            replay.entry(origin as u64).or_default().push_back(planned);
        }
        let record = record.map(|path| File::create(path).expect("cannot write the record"));
        let record = record.map(BufWriter::new);
        let (stretches, given) = Default::default();
        Some(Self { record, replay, stretches, given, value_count: 0 })
    }

    fn draw(&mut self, origin: u64, question: Question, drawn: Vec<i128>) -> Vec<i128> {
        if let Some(values) = self.given.get(&(question, drawn.len())) {
            return values.clone();
        }
        self.value_count += drawn.len();
        if self.value_count > MOST_VALUES {
            return drawn;
        }
        let values = self.replayed(origin, question, drawn.len()).unwrap_or(drawn);
        if let Some(record) = &mut self.record {
            let (_, kind, (low, high)) = question;
            write!(record, "{origin} {kind} {low} {high}")
                .and_then(|()| values.iter().try_for_each(|value| write!(record, " {value}")))
                .and_then(|()| writeln!(record))
                .expect("cannot write the record");
        }
        if self.given.len() < EAGER_DRAWS {
            self.flush();
        }
        self.given.insert((question, values.len()), values.clone());
        values
    }

    fn replayed(&mut self, origin: u64, question: Question, len: usize) -> Option<Vec<i128>> {
        let (_, kind, (low, high)) = question;
        let (range, stretch) = self.stretches.entry(origin).or_insert(((low, high), 0));
        *stretch += u64::from(std::mem::replace(range, (low, high)) != (low, high));
        let of_stretch = origin.wrapping_add(1 + *stretch);
        let address = if self.replay.contains_key(&of_stretch) { of_stretch } else { origin };
        let queue = self.replay.get_mut(&address)?;
        let planned = queue.front_mut()?;
        let fitted = planned.values.iter().cycle().take(len).map(|&it| it.min(high).max(low));
        let values: Vec<i128> = fitted.collect();
        let is_possible = match kind {
            "number" | "list" => values.len() == len,
            "distinct" => values.iter().collect::<HashSet<_>>().len() == len,
            _ => (planned.high, planned.values.len()) == (high, len),
        };
        planned.times -= 1;
        if planned.times == 0 {
            queue.pop_front();
        }
        is_possible.then_some(values)
    }

    fn flush(&mut self) {
        if let Some(record) = &mut self.record {
            record.flush().expect("cannot write the record");
        }
    }
}
