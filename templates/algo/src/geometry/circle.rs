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

use super::{FloatPoint, Line, TOLERANCE};
use crate::random::Random;
use std::f64::consts::PI;

/// A circle, or for some methods the disc within it. Shapes within [`TOLERANCE`] of touching touch.
/// Its methods are O(1) unless they say otherwise.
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
        self.center.distance(point) <= self.radius + TOLERANCE
    }

    /// The none, one or two points where `line` meets the circle, in the line's direction.
    pub fn line_intersections(self, line: Line) -> Vec<FloatPoint> {
        let (foot, distance) = (line.projection(self.center), line.distance(self.center));
        self.chord(foot, line.direction().unit(), distance, self.radius - distance)
    }

    /// The none, one or two points where two circles meet. Those with one center give none.
    pub fn intersections(self, other: Self) -> Vec<FloatPoint> {
        let apart = self.center.distance(other.center);
        if apart <= TOLERANCE {
            return Vec::new();
        }
        let overlap =
            (self.radius + other.radius - apart).min(apart - (self.radius - other.radius).abs());
        let (way, along) = ((other.center - self.center) / apart, self.chord_distance(other));
        self.chord(self.center + way * along, way.perpendicular(), along, overlap)
    }

    /// The points where the tangents through `point` touch: none from inside, one from the rim.
    pub fn tangent_points(self, point: FloatPoint) -> Vec<FloatPoint> {
        let apart = self.center.distance(point);
        if apart <= TOLERANCE {
            return Vec::new();
        }
        let (way, along) = ((point - self.center) / apart, self.radius * self.radius / apart);
        self.chord(self.center + way * along, way.perpendicular(), along, apart - self.radius)
    }

    /// The area that two discs share.
    pub fn common_area(self, other: Self) -> f64 {
        let apart = self.center.distance(other.center);
        if apart >= self.radius + other.radius {
            return 0.0;
        } else if apart <= (self.radius - other.radius).abs() {
            return PI * self.radius.min(other.radius).powi(2);
        }
        let cap = |disc: Self, other| {
            let along = disc.chord_distance(other);
            let half = disc.half_chord(along);
            disc.radius.powi(2) * half.atan2(along) - along * half
        };
        cap(self, other) + cap(other, self)
    }

    /// How far towards `other` the line through their crossings is from this center.
    fn chord_distance(self, other: Self) -> f64 {
        let apart = self.center.distance(other.center);
        (apart + (self.radius - other.radius) * (self.radius + other.radius) / apart) / 2.0
    }

    fn half_chord(self, distance: f64) -> f64 {
        ((self.radius - distance) * (self.radius + distance)).max(0.0).sqrt()
    }

    /// The ends of the chord at `distance` from the center. `overlap` is how far the shapes are
    /// past just touching.
    fn chord(
        self,
        middle: FloatPoint,
        way: FloatPoint,
        distance: f64,
        overlap: f64,
    ) -> Vec<FloatPoint> {
        let reach = way * self.half_chord(distance);
        match overlap {
            _ if overlap > TOLERANCE => vec![middle - reach, middle + reach],
            _ if overlap >= -TOLERANCE => vec![middle],
            _ => Vec::new(),
        }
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
}
