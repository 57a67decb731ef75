//! Which points lie on the smallest circle around them all. Expected O(n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let points: Vec<FloatPoint> = io.read();
    let circle = Circle::enclosing(&points).unwrap();
    let is_on_rim = |point: FloatPoint| circle.radius - circle.center.distance(point) < 1e-10;
    io.print_joined(points.into_iter().map(|point| u8::from(is_on_rim(point))), "");
}
