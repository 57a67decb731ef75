//! Finding many patterns in one pass over a text, by Aho and Corasick.
//!
//! ```
//! let patterns = algo::aho_corasick::AhoCorasick::new(&["he", "she", "hers"]);
//! assert_eq!(patterns.count_each("ushers, she said"), [2, 2, 1]);
//! assert_eq!(patterns.find_all("ushers"), [(1, 1), (2, 0), (2, 2)]);
//!
//! let state = b"she".iter().fold(0, |state, &letter| patterns.step(state, letter));
//! assert_eq!(patterns.match_count(state), 2);
//! ```

/// An automaton whose states are the prefixes of the patterns, numbered from 0 for the empty one as
/// they first appear. After some text, its state is the longest of them that ends that text.
#[derive(Clone, Debug)]
pub struct AhoCorasick {
    /// Each state less its last letter.
    pub parent: Vec<usize>,
    /// Each state's longest proper suffix that is a state.
    pub link: Vec<usize>,
    /// The states, shortest first, so each comes after its `link`.
    pub order: Vec<usize>,
    /// The state of each whole pattern.
    pub ends: Vec<usize>,
    lengths: Vec<usize>,
    match_counts: Vec<u32>,
    /// The column of each byte that some pattern has.
    columns: [Option<u8>; 256],
    /// A row of `width` next states for each state.
    table: Vec<u32>,
    width: usize,
}

impl AhoCorasick {
    /// O(σ) time and memory for each state, where the patterns use σ different bytes.
    pub fn new(patterns: &[impl AsRef<[u8]>]) -> Self {
        let (mut columns, mut width) = ([None; 256], 0);
        for &letter in patterns.iter().flat_map(AsRef::as_ref) {
            if columns[usize::from(letter)].is_none() {
                columns[usize::from(letter)] = Some(width as u8);
                width += 1;
            }
        }
        let (mut table, mut parent, mut ends) = (vec![0; width], vec![0], Vec::new());
        for pattern in patterns {
            let mut state = 0;
            for column in pattern.as_ref().iter().filter_map(|&letter| columns[usize::from(letter)])
            {
                let slot = state * width + usize::from(column);
                if table[slot] == 0 {
                    table[slot] = parent.len() as u32;
                    table.resize(table.len() + width, 0);
                    parent.push(state);
                }
                state = table[slot] as usize;
            }
            ends.push(state);
        }
        let (link, order) = complete(&mut table, width, parent.len());
        let mut match_counts = vec![0; parent.len()];
        ends.iter().for_each(|&end| match_counts[end] += 1);
        order[1..].iter().for_each(|&state| match_counts[state] += match_counts[link[state]]);
        let lengths = patterns.iter().map(|pattern| pattern.as_ref().len()).collect();
        Self { parent, link, order, ends, lengths, match_counts, columns, table, width }
    }

    /// The state after one more letter. O(1).
    pub fn step(&self, state: usize, letter: u8) -> usize {
        let next = |column: u8| self.table[state * self.width + usize::from(column)] as usize;
        self.columns[usize::from(letter)].map_or(0, next)
    }

    /// How many patterns end where the automaton is in `state`. O(1).
    pub fn match_count(&self, state: usize) -> usize {
        self.match_counts[state] as usize
    }

    /// How often each pattern is in `text`, overlaps included. O(text + states + patterns).
    pub fn count_each(&self, text: impl AsRef<[u8]>) -> Vec<usize> {
        let mut visits = vec![0; self.link.len()];
        self.states(text.as_ref()).for_each(|state| visits[state] += 1);
        self.order[1..].iter().rev().for_each(|&state| visits[self.link[state]] += visits[state]);
        self.ends.iter().map(|&end| visits[end]).collect()
    }

    /// The start and the pattern's number of every match, in the order of their ends.
    /// O(text + states + patterns + matches).
    pub fn find_all(&self, text: impl AsRef<[u8]>) -> Vec<(usize, usize)> {
        // The patterns that end at a state form a list, longest first, that joins that of its link.
        let mut own = vec![Vec::new(); self.link.len()];
        self.ends.iter().enumerate().for_each(|(pattern, &end)| own[end].push(pattern));
        let (mut first, mut next) = (vec![None; own.len()], vec![None; self.ends.len()]);
        for &state in &self.order {
            first[state] = first[self.link[state]];
            own[state]
                .iter()
                .rev()
                .for_each(|&pattern| next[pattern] = first[state].replace(pattern));
        }
        let mut matches = Vec::new();
        for (end, state) in self.states(text.as_ref()).enumerate() {
            let patterns = std::iter::successors(first[state], |&pattern| next[pattern]);
            matches.extend(patterns.map(|pattern| (end - self.lengths[pattern], pattern)));
        }
        matches
    }

    /// The state before `text`, and after each of its letters.
    fn states<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
        let mut letters = text.iter();
        std::iter::successors(Some(0), move |&state| Some(self.step(state, *letters.next()?)))
    }
}

/// Fills the gaps in a trie's table from each state's link, and returns the links and their order.
fn complete(table: &mut [u32], width: usize, states: usize) -> (Vec<usize>, Vec<usize>) {
    let (mut link, mut order) = (vec![0; states], vec![0]);
    for next in 0..states {
        let state = order[next];
        for column in 0..width {
            let fallback = if state == 0 { 0 } else { table[link[state] * width + column] };
            match table[state * width + column] as usize {
                0 => table[state * width + column] = fallback,
                child => {
                    link[child] = fallback as usize;
                    order.push(child);
                }
            }
        }
    }
    (link, order)
}

#[cfg(test)]
mod tests {
    use crate::kmp::find_all;

    #[test]
    fn matches_finding_each_pattern_alone() {
        let mut random = crate::random::Random::new(1);
        for round in 0..500 {
            let lengths = random.vec(round % 7, 0..5);
            let patterns: Vec<_> = lengths.iter().map(|&len| random.string(len, "ab")).collect();
            let (automaton, text) =
                (super::AhoCorasick::new(&patterns), random.string(round % 23, "aaabbb국"));
            let starts = |pattern: usize| find_all(text.as_bytes(), patterns[pattern].as_bytes());
            let numbers = 0..patterns.len();
            assert_eq!(
                automaton.count_each(&text),
                Vec::from_iter(numbers.clone().map(|p| starts(p).len()))
            );
            let mut all: Vec<_> =
                numbers.flat_map(|p| starts(p).into_iter().map(move |at| (at, p))).collect();
            all.sort_by_key(|&(start, pattern)| (start + lengths[pattern], start, pattern));
            assert_eq!(automaton.find_all(&text), all);
            let counts =
                automaton.states(text.as_bytes()).map(|state| automaton.match_count(state));
            assert_eq!(counts.sum::<usize>(), all.len());
        }
    }
}
