//! Every run: a stretch that repeats a period at least twice and cannot be extended. A run holds
//! two neighbouring multiples of its period, and hashes tell how far the text agrees around them.
//! O(n log² n).

use algo::prelude::*;

fn runs(text: &[u8]) -> Vec<[usize; 3]> {
    let (n, hashes) = (text.len(), RollingHash::new(text.iter().copied()));
    let (mut runs, mut seen) = (Vec::new(), FastSet::default());
    for period in 1..=n / 2 {
        let repeats =
            |start, end| hashes.hash(start..end) == hashes.hash(start + period..end + period);
        let mut at = 0;
        while at + period < n {
            let mut end = at;
            if text[at] == text[at + period] {
                end = last_true(at..=n - period, |end| repeats(at, end)).unwrap();
            }
            // Only if it reaches back far enough to make a whole period.
            if end > at && end >= period && repeats(at.min(end - period), at) {
                let start = first_true(0..=at, |start| repeats(start, at)).unwrap();
                if seen.insert((start, end + period)) {
                    runs.push([period, start, end + period]);
                }
            }
            at = (end + 1).next_multiple_of(period);
        }
    }
    runs
}

fn main() {
    let mut io = Io::stdio();
    let runs = runs(&io.bytes());
    io.println(runs.len());
    runs.into_iter().for_each(|run| io.print_row(run));
}
