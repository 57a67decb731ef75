//! Count the different values in a range: those whose previous copy is before it. O(log n) a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let mut seen = FastMap::default();
    let previous: Vec<_> = (0..n).map(|at| seen.insert(io.int::<u32>(), at)).collect();
    let previous = WaveletMatrix::new(&previous);
    for _ in 0..queries {
        let (start, end): (usize, usize) = io.read();
        io.println_int(previous.rank(start..end, &Some(start)));
    }
}
