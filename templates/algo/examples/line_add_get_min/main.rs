//! Add a line, or find the lowest at a point. O(log width) a query.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let (n, queries): (usize, usize) = io.read();
    let mut lines = LiChao::new(-1_000_000_000..=1_000_000_000);
    for query in 0..n + queries {
        if query < n || io.int::<u8>() == 0 {
            lines.add_line(io.int(), io.int());
        } else {
            let least = lines.min_at(io.int());
            io.println_int(least.unwrap());
        }
    }
}
