//! Add a segment, or find the lowest at a point. The points are known beforehand, so the tree need
//! only have those. O(log² q) a query.

use algo::prelude::*;

enum Query {
    Add([i64; 4]),
    Ask(i64),
}

fn main() {
    let mut io = Io::stdio();
    let (n, count): (usize, usize) = io.read();
    let (mut queries, mut points) = (Vec::new(), Vec::new());
    for query in 0..n + count {
        if query < n || io.int::<u8>() == 0 {
            queries.push(Query::Add([io.int(), io.int(), io.int(), io.int()]));
        } else {
            let x = io.int();
            queries.push(Query::Ask(x));
            points.push(x);
        }
    }
    let mut segments = LiChao::at_points(points);
    for query in queries {
        match query {
            Query::Add([start, end, a, b]) => segments.add_segment(start..end, a, b),
            Query::Ask(x) => match segments.min_at(x) {
                Some(least) => io.println_int(least),
                None => io.println("INFINITY"),
            },
        }
    }
}
