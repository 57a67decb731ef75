//! Integer points, segments and polygons.

use crate::io::{Io, Readable};
use std::{cmp::Ordering, ops};

/// A point or a vector, with `+`, `-` and `* i64`. Ordered by x, then y; read as `x y`.
/// Its methods are O(1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Rightwards.
    pub x: i64,
    /// Upwards.
    pub y: i64,
}

impl Point {
    /// The point `(x, y)`.
    pub fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The dot product.
    #[track_caller]
    pub fn dot(self, other: Self) -> i64 {
        fitted(self.wide_dot(other))
    }

    /// The cross product: positive if `other` points to the left of `self`.
    #[track_caller]
    pub fn cross(self, other: Self) -> i64 {
        fitted(self.wide_cross(other))
    }

    /// The square of the distance to `other`.
    #[track_caller]
    pub fn squared_distance(self, other: Self) -> i64 {
        fitted(self.wide_squared_distance(other))
    }

    /// Orders vectors by angle, counter-clockwise from the positive x axis. Zero comes first.
    pub fn cmp_angle(&self, other: &Self) -> Ordering {
        let half = |p: &Self| (*p != Self::default(), (p.y, p.x) < (0, 0));
        half(self).cmp(&half(other)).then(0.cmp(&self.wide_cross(*other)))
    }

    fn wide_dot(self, other: Self) -> i128 {
        product(self.x, other.x) + product(self.y, other.y)
    }

    pub(super) fn wide_cross(self, other: Self) -> i128 {
        product(self.x, other.y) - product(self.y, other.x)
    }

    pub(super) fn wide_squared_distance(self, other: Self) -> i128 {
        (self - other).wide_dot(self - other)
    }
}

pub(super) fn product(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

#[track_caller]
fn fitted(value: i128) -> i64 {
    value.try_into().expect("the result does not fit in i64")
}

impl From<(i64, i64)> for Point {
    fn from((x, y): (i64, i64)) -> Self {
        Self { x, y }
    }
}

impl Readable for Point {
    fn read(io: &mut Io) -> Self {
        Self::new(io.parse(), io.parse())
    }
}

impl ops::Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl ops::Mul<i64> for Point {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Sorts vectors counter-clockwise from the positive x axis, as [`Point::cmp_angle`] orders them.
/// O(n log n).
pub fn sort_by_angle(vectors: &mut [Point]) {
    vectors.sort_by(Point::cmp_angle);
}

/// 1 if `a`, `b`, `c` turn left, -1 if right, 0 if they are in line. O(1).
pub fn turn(a: Point, b: Point, c: Point) -> i64 {
    (b - a).wide_cross(c - a).signum() as i64
}

/// Whether `point` is on the segment, its ends included. O(1).
pub fn on_segment(point: Point, (a, b): (Point, Point)) -> bool {
    turn(a, b, point) == 0 && (a - point).wide_dot(b - point) <= 0
}

/// Whether two segments share a point. Either may be a single point. O(1).
pub fn segments_meet((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
    let crossing = turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
    let touches = |ends: [Point; 2], other| ends.iter().any(|&end| on_segment(end, other));
    crossing || touches([a, b], (c, d)) || touches([c, d], (a, b))
}

/// Twice the area of a simple polygon: positive if it runs counter-clockwise. O(n).
#[track_caller]
pub fn doubled_area(polygon: &[Point]) -> i64 {
    // A partial sum may not fit though the total does.
    fitted(sides(polygon).fold(0, |sum: i128, (a, b)| sum.wrapping_add(a.wide_cross(b))))
}

/// Where a point is, seen from a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// Strictly inside.
    Inside,
    /// On a side or a corner.
    Boundary,
    /// Strictly outside.
    Outside,
}

/// Where `point` is in a simple polygon that runs either way and need not be convex. O(n).
pub fn locate(point: Point, polygon: &[Point]) -> Location {
    let mut inside = false;
    for (a, b) in sides(polygon) {
        if on_segment(point, (a, b)) {
            return Location::Boundary;
        }
        let (low, high) = if a.y < b.y { (a, b) } else { (b, a) };
        inside ^= (low.y..high.y).contains(&point.y) && turn(low, high, point) > 0;
    }
    if inside {
        Location::Inside
    } else {
        Location::Outside
    }
}

/// The corners of the convex hull, counter-clockwise from the least point. Points along a side are
/// left out, so points in a line give its two ends. O(n log n).
pub fn convex_hull(points: &[Point]) -> Vec<Point> {
    let mut sorted = points.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    if sorted.len() < 2 {
        return sorted;
    }
    [half_hull(sorted.iter()), half_hull(sorted.iter().rev())].concat()
}

/// The chain that only turns left, less its last point, with which the other half starts.
fn half_hull<'a>(sorted: impl Iterator<Item = &'a Point>) -> Vec<Point> {
    let mut chain = Vec::new();
    for &point in sorted {
        while matches!(chain[..], [.., a, b] if turn(a, b, point) <= 0) {
            chain.pop();
        }
        chain.push(point);
    }
    chain.pop();
    chain
}

fn sides(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    (0..polygon.len()).map(|i| (polygon[i], polygon[(i + 1) % polygon.len()]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{grid::cells, random::Random};
    use std::f64::consts::TAU;

    fn point(random: &mut Random) -> Point {
        Point::new(random.range(-3..=3), random.range(-3..=3))
    }

    #[test]
    fn the_hull_has_every_point_that_is_alone_furthest_some_way() {
        let mut random = Random::new(1);
        for round in 0..300 {
            let points: Vec<_> = (0..round % 10).map(|_| point(&mut random)).collect();
            let mut ways = Vec::from_iter(
                cells((25, 25)).map(|(x, y)| Point::new(x as i64 - 12, y as i64 - 12)),
            );
            ways.retain(|&way| way != Point::default());
            sort_by_angle(&mut ways);
            let furthest = |&way: &Point| {
                points
                    .iter()
                    .copied()
                    .find(|&p| points.iter().all(|&q| q == p || (p - q).dot(way) > 0))
            };
            let mut corners: Vec<_> = ways.iter().filter_map(furthest).collect();
            let least = (0..corners.len()).min_by_key(|&i| corners[i]).unwrap_or(0);
            corners.rotate_left(least);
            corners.dedup();
            if corners.len() > 1 && corners.first() == corners.last() {
                corners.pop();
            }
            assert_eq!(convex_hull(&points), corners);
        }
    }

    #[test]
    fn areas_and_locations_obey_picks_theorem() {
        let mut random = Random::new(2);
        for _ in 0..300 {
            // A skyline is simple, and seldom convex.
            let mut polygon = vec![Point::new(0, 0), Point::new(6, 0)];
            polygon.extend((0..=6).rev().map(|x| Point::new(x, random.range(1..7))));
            let places: Vec<_> = cells((9, 9))
                .map(|(x, y)| locate(Point::new(x as i64 - 1, y as i64 - 1), &polygon))
                .collect();
            let count = |place| places.iter().filter(|&&other| other == place).count() as i64;
            let expected = 2 * count(Location::Inside) + count(Location::Boundary) - 2;
            assert_eq!(doubled_area(&polygon), expected);
        }
    }

    #[test]
    fn segments_meet_when_their_differences_surround_zero() {
        let mut random = Random::new(3);
        for _ in 0..5000 {
            let [a, b, c, d] = [(); 4].map(|_| point(&mut random));
            let differences = convex_hull(&[a - c, a - d, b - c, b - d]);
            let expected = locate(Point::default(), &differences) != Location::Outside;
            assert_eq!(segments_meet((a, b), (c, d)), expected);
        }
    }

    #[test]
    fn angles_match_atan2() {
        let mut random = Random::new(4);
        let angle =
            |p: Point| ((p.y as f64).atan2(p.x as f64).rem_euclid(TAU) * 1e6).round() as i64;
        for _ in 0..1000 {
            let [a, b] = [(); 2].map(|_| point(&mut random));
            let key = |p: Point| (p != Point::default(), angle(p));
            assert_eq!(a.cmp_angle(&b), key(a).cmp(&key(b)));
        }
    }

    #[test]
    fn the_largest_coordinates_do_not_overflow() {
        let square = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|p| Point::from(p) * 1_000_000_000);
        assert_eq!(doubled_area(&convex_hull(&square)), 8 * 10i64.pow(18));
        assert_eq!(square[0].squared_distance(square[2]), 8 * 10i64.pow(18));
        assert!(segments_meet((square[0], square[2]), (square[1], square[3])));
    }

    #[test]
    fn answers_that_fit_do_not_depend_on_the_scale() {
        let mut random = Random::new(5);
        for _ in 0..1000 {
            let small = [(); 4].map(|_| point(&mut random));
            let scale = random.pick(&[1_000_000_007, 1_333_333_333_333_333_333]);
            let answers = |[a, b, c, d]: [Point; 4]| {
                let place = locate(d, &[a, b, c]);
                (turn(a, b, c), segments_meet((a, b), (c, d)), a.cmp_angle(&b), place)
            };
            let large = small.map(|point| point * scale);
            assert_eq!(answers(large), answers(small));
            assert!(convex_hull(&small).iter().map(|&point| point * scale).eq(convex_hull(&large)));
            let far = small.map(|point| point + Point::new(scale, -scale));
            assert_eq!(doubled_area(&far[..3]), doubled_area(&small[..3]));
        }
    }

    #[test]
    #[should_panic(expected = "does not fit in i64")]
    fn an_area_never_wraps() {
        doubled_area(&[(0, 0), (1 << 32, 0), (0, 1 << 32)].map(Point::from));
    }
}
