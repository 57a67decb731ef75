//! The corners of the convex hull. O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.read::<usize>() {
        let hull = convex_hull(&io.read::<Vec<Point>>());
        io.println(hull.len());
        hull.iter().for_each(|corner| io.print_row([corner.x, corner.y]));
    }
}
