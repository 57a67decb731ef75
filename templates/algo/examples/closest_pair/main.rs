//! The two points that are closest. O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.read::<usize>() {
        let (a, b) = closest_pair(&io.read::<Vec<Point>>()).unwrap();
        writeln!(io, "{a} {b}");
    }
}
