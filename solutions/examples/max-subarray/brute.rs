//! Tries every run. O(n²).

use algo::io::Io;
use algo::prefix::PrefixSums;

fn main() {
    let mut io = Io::stdio();
    let len = io.read();
    let sums = PrefixSums::new(io.vec::<i64>(len));
    let runs = (0..len).flat_map(|first| (first..len).map(move |last| first..=last));
    io.println(runs.map(|run| sums.sum(run)).max().unwrap());
}
