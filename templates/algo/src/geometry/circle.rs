//! Circles with float coordinates.
//!
//! ```
//! use algo::geometry::{Circle, FloatPoint, Line};
//!
//! let circle = Circle::new((0.0, 0.0), 5.0);
//! let crossings = circle.line_intersections(Line::new((0.0, 3.0), (1.0, 3.0)));
//! assert_eq!(crossings, [(-4.0, 3.0), (4.0, 3.0)].map(FloatPoint::from));
//! assert_eq!(circle.intersections(Circle::new((7.0, 0.0), 2.0)), [FloatPoint::new(5.0, 0.0)]);
//! ```

use super::float::{slack, FloatPoint, ROUNDING};
use super::Line;
use crate::random::Random;
use std::f64::consts::PI;

/// A circle, or for some methods the disc within it. Shapes within [`TOLERANCE`](super::TOLERANCE)
/// of touching touch. Its methods are O(1) unless they say otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// Its center.
    pub center: FloatPoint,
    /// Never negative.
    pub radius: f64,
}

impl Circle {
    /// From a point of either kind, or a pair.
    pub fn new(center: impl Into<FloatPoint>, radius: f64) -> Self {
        Self { center: center.into(), radius }
    }

    /// The circle through three points; `None` if they are in line.
    pub fn through(a: FloatPoint, b: FloatPoint, c: FloatPoint) -> Option<Self> {
        let (u, v) = (b - a, c - a);
        let offset = (v * u.dot(u) - u * v.dot(v)).perpendicular() / (2.0 * v.cross(u));
        Line::new(a, b)
            .intersection(Line::new(a, c))
            .map(|_| Self::new(a + offset, offset.length()))
    }

    /// The smallest disc that holds all the points; `None` if there are none. Expected O(n).
    pub fn enclosing(points: &[impl Into<FloatPoint> + Copy]) -> Option<Self> {
        let mut points: Vec<FloatPoint> = points.iter().map(|&point| point.into()).collect();
        Random::from_entropy().shuffle(&mut points);
        let mut disc = Self::new(*points.first()?, 0.0);
        // Far from the origin, rounding alone could put a point of the rim outside.
        let slack = 1e-14 * points.iter().map(|point| point.length()).fold(0.0, f64::max);
        let misses = |disc: Self, point| disc.center.distance(point) > disc.radius + slack;
        // A point that is outside the disc of those before it is on the rim of the next.
        for (i, &a) in points.iter().enumerate() {
            if !misses(disc, a) {
                continue;
            }
            disc = Self::new(a, 0.0);
            for (j, &b) in points[..i].iter().enumerate() {
                if !misses(disc, b) {
                    continue;
                }
                disc = Self::new((a + b) / 2.0, a.distance(b) / 2.0);
                for &c in &points[..j] {
                    if misses(disc, c) {
                        disc = Self::through(a, b, c).unwrap_or(disc);
                    }
                }
            }
        }
        Some(disc)
    }

    /// Whether `point` is in the disc or on its rim.
    pub fn contains(self, point: FloatPoint) -> bool {
        self.center.distance(point) <= self.radius + self.tolerance(point.length())
    }

    /// The none, one or two points where `line` meets the circle, in the line's direction.
    pub fn line_intersections(self, line: Line) -> Vec<FloatPoint> {
        let (foot, distance) = (line.projection(self.center), line.distance(self.center));
        let half = line.direction().unit() * self.half_chord(distance);
        chord(foot, half, self.radius - distance, self.tolerance(line.reach()))
    }

    /// The none, one or two points where two circles meet. Those with one center give none.
    pub fn intersections(self, other: Self) -> Vec<FloatPoint> {
        if other.radius < self.radius {
            // The chord is known more precisely from the smaller circle.
            return other.intersections(self).into_iter().rev().collect();
        }
        let (apart, tolerance) =
            (self.center.distance(other.center), self.tolerance(other.reach()));
        if apart <= tolerance {
            return Vec::new();
        }
        let overlap =
            (self.radius + other.radius - apart).min(apart - (other.radius - self.radius));
        let (way, along) = ((other.center - self.center) / apart, self.chord_distance(other));
        let half = way.perpendicular() * self.half_chord(along);
        chord(self.center + way * along, half, overlap, tolerance)
    }

    /// The points where the tangents through `point` touch: none from inside, one from the rim.
    pub fn tangent_points(self, point: FloatPoint) -> Vec<FloatPoint> {
        let (apart, tolerance) = (self.center.distance(point), self.tolerance(point.length()));
        if apart <= tolerance {
            return Vec::new();
        }
        let (way, along) = ((point - self.center) / apart, self.radius * self.radius / apart);
        let half = way.perpendicular() * self.half_chord(along);
        chord(self.center + way * along, half, apart - self.radius, tolerance)
    }

    /// The area that two discs share.
    pub fn common_area(self, other: Self) -> f64 {
        let (small, large) = if self.radius < other.radius { (self, other) } else { (other, self) };
        let apart = small.center.distance(large.center);
        if apart >= small.radius + large.radius {
            return 0.0;
        } else if apart <= large.radius - small.radius {
            return PI * small.radius.powi(2);
        }
        let along = small.chord_distance(large);
        let half = small.half_chord(along);
        small.cap_area(half.atan2(along)) + large.cap_area(half.atan2(apart - along))
    }

    /// The area beyond a chord whose ends are `angle` to either side, seen from the center.
    fn cap_area(self, angle: f64) -> f64 {
        let x = 2.0 * angle;
        // For a thin cap, x - sin x would cancel. Its series does not.
        let series = x.powi(3) / 6.0 * (1.0 - x * x / 20.0 * (1.0 - x * x / 42.0));
        let excess = if x < 0.03 { series } else { x - x.sin() };
        self.radius.powi(2) * excess / 2.0
    }

    /// How far towards `larger` the line through their crossings is from this center.
    fn chord_distance(self, larger: Self) -> f64 {
        let apart = self.center.distance(larger.center);
        // Of the three squares, the two that are nearest cancel first.
        let [near, far] = [self.radius.max(apart), self.radius.min(apart)];
        ((near - larger.radius) * (near + larger.radius) + far * far) / (2.0 * apart)
    }

    fn half_chord(self, distance: f64) -> f64 {
        ((self.radius - distance) * (self.radius + distance)).max(0.0).sqrt()
    }

    /// How far the circle goes from the origin.
    fn reach(self) -> f64 {
        self.center.length() + self.radius
    }

    /// The gap within which it touches a shape that goes `other_reach` from the origin.
    fn tolerance(self, other_reach: f64) -> f64 {
        let reach = self.reach().max(other_reach);
        slack(reach).max(ROUNDING * reach)
    }
}

/// The ends of a chord, which are `half` to either side of its middle. `overlap` is how far the
/// shapes are past just touching.
fn chord(middle: FloatPoint, half: FloatPoint, overlap: f64, tolerance: f64) -> Vec<FloatPoint> {
    match overlap {
        _ if overlap > tolerance => vec![middle - half, middle + half],
        _ if overlap >= -tolerance => vec![middle],
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{geometry::Point, grid::cells};

    fn point(random: &mut Random) -> Point {
        Point::new(random.range(-5..=5), random.range(-5..=5))
    }

    /// In tenths, which floats do not hold exactly.
    fn scaled(point: Point) -> FloatPoint {
        FloatPoint::from(point) * 0.1
    }

    /// Two crossings if `depth` is positive, one at zero, and otherwise none.
    fn assert_on(circle: Circle, points: &[FloatPoint], depth: i64) {
        assert_eq!(points.len() as i64, depth.signum() + 1);
        assert!(points.iter().all(|&p| (circle.center.distance(p) - circle.radius).abs() < 1e-9));
    }

    #[test]
    fn crossings_are_on_both_shapes_and_as_many_as_exact_arithmetic_says() {
        let mut random = Random::new(1);
        for _ in 0..3000 {
            let ([a, b, c], [r, s]) =
                ([(); 3].map(|_| point(&mut random)), [(); 2].map(|_| random.range(1..7)));
            if a == b || b == c {
                continue;
            }
            let [one, two] =
                [(a, r), (b, s)].map(|(at, radius)| Circle::new(scaled(at), radius as f64 * 0.1));
            let (apart, line) = (a.squared_distance(b), Line::new(scaled(b), scaled(c)));
            let depth = i64::min((r + s) * (r + s) - apart, apart - (r - s) * (r - s));
            assert_on(one, &one.intersections(two), depth);
            assert_on(two, &one.intersections(two), depth);
            let crossings = one.line_intersections(line);
            assert_on(one, &crossings, r * r * b.squared_distance(c) - (c - b).cross(a - b).pow(2));
            assert!(crossings.iter().all(|&crossing| line.distance(crossing) < 1e-9));
            let touching = one.tangent_points(two.center);
            assert_on(one, &touching, apart - r * r);
            assert!(touching.iter().all(|&p| (p - one.center).dot(p - two.center).abs() < 1e-9));
        }
    }

    #[test]
    fn common_areas_match_counting_cells() {
        let mut random = Random::new(2);
        for _ in 0..40 {
            let [a, b] = [(); 2].map(|_| Circle::new(scaled(point(&mut random)), random.float()));
            let spot = |(x, y)| FloatPoint::new(x as f64 - 59.5, y as f64 - 59.5) / 40.0;
            let inside = cells((120, 120)).map(spot).filter(|&p| a.contains(p) && b.contains(p));
            assert!((a.common_area(b) - inside.count() as f64 / 1600.0).abs() < 0.02);
        }
    }

    #[test]
    fn the_enclosing_disc_is_the_least_on_two_or_three_points() {
        let mut random = Random::new(3);
        for n in (1..9).cycle().take(300) {
            let points: Vec<_> = (0..n).map(|_| scaled(point(&mut random))).collect();
            let mut discs = Vec::new();
            for (a, b) in cells((n, n)).map(|(i, j)| (points[i], points[j])) {
                discs.push(Circle::new((a + b) / 2.0, a.distance(b) / 2.0));
                discs.extend(points.iter().filter_map(|&c| Circle::through(a, b, c)));
            }
            let holds = |disc: &Circle| points.iter().all(|&point| disc.contains(point));
            let least =
                discs.into_iter().filter(holds).map(|disc| disc.radius).fold(f64::MAX, f64::min);
            let found = Circle::enclosing(&points).unwrap();
            assert!(holds(&found) && (found.radius - least).abs() < 1e-9);
        }
    }

    #[test]
    fn what_touches_does_not_depend_on_the_scale() {
        let mut random = Random::new(4);
        for _ in 0..10_000 {
            let [a, b, c] = [(); 3].map(|_| point(&mut random));
            let [r, s] = [(); 2].map(|_| f64::from(random.range(1..7)));
            if b == c {
                continue;
            }
            let at_scale = |scale: f64| {
                let [a, b, c] = [a, b, c].map(|point| FloatPoint::from(point) * scale);
                let (one, two) = (Circle::new(a, r * scale), Circle::new(b, s * scale));
                let on_line = one.line_intersections(Line::new(b, c));
                let counts =
                    [one.intersections(two), on_line, one.tangent_points(b)].map(|all| all.len());
                let radius = Circle::enclosing(&[a, b, c]).unwrap().radius / scale;
                ((counts, one.contains(b), Circle::through(a, b, c).is_some()), radius)
            };
            let scale = (1.0 + random.float()) * 10f64.powi(random.range(-30..30));
            let (found, expected) = (at_scale(scale), at_scale(1.0));
            assert_eq!(found.0, expected.0, "{a:?} {b:?} {c:?} {r} {s} {scale}");
            assert!((found.1 - expected.1).abs() < 1e-9);
        }
    }

    #[test]
    fn a_huge_circle_cuts_a_small_one_as_a_line_does() {
        let (huge, unit) = (Circle::new((0.0, -1e9), 1e9), Circle::new((0.0, 0.0), 1.0));
        assert!((huge.common_area(unit) - PI / 2.0).abs() < 1e-8);
        let ends = [FloatPoint::new(1.0, 0.0), FloatPoint::new(-1.0, 0.0)];
        let crossings = huge.intersections(unit);
        assert!(crossings[0].distance(ends[0]) + crossings[1].distance(ends[1]) < 1e-8);
    }

    #[test]
    fn a_thin_lens_keeps_its_digits() {
        // Each half is nearly a parabola's segment, 0.5 high and 2 √(1e9) wide.
        let lens = Circle::new((0.0, 0.0), 1e9).common_area(Circle::new((2e9 - 1.0, 0.0), 1e9));
        assert!((lens / (4.0 / 3.0 * 1e9f64.sqrt()) - 1.0).abs() < 1e-6, "{lens}");
    }
}
