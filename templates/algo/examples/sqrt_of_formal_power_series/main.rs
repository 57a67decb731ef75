//! The first n terms of a square root of f. O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let f = Series::new(io.read::<Vec<u32>>());
    match f.sqrt(f.len()) {
        Some(root) => io.print_row(root.iter()),
        None => io.println(-1),
    }
}
