//! Sort points by `atan2`, exactly. `sort_by_angle` starts from the positive x axis, so the lower
//! half then moves to the front. O(n log n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let mut points: Vec<Point> = io.read();
    sort_by_angle(&mut points);
    let upper = points.partition_point(|point| point.y >= 0);
    points.rotate_left(upper);
    points.iter().for_each(|point| io.print_row([point.x, point.y]));
}
