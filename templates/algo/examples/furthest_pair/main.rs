//! The two points that are farthest apart. O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.read::<usize>() {
        let (a, b) = farthest_pair(&io.read::<Vec<Point>>()).unwrap();
        writeln!(io, "{a} {b}");
    }
}
