//! Lines with float coordinates.
//!
//! ```
//! use algo::geometry::{FloatPoint, Line};
//!
//! let (rising, level) = (Line::new((0.0, 0.0), (2.0, 2.0)), Line::new((0.0, 1.0), (4.0, 1.0)));
//! assert_eq!(rising.intersection(level), Some(FloatPoint::new(1.0, 1.0)));
//! let point = FloatPoint::new(7.0, 5.0);
//! assert_eq!((level.distance(point), level.segment_distance(point)), (4.0, 5.0));
//! ```

use super::float::{slack, FloatPoint, ROUNDING};

/// The line through two different points, or for some methods the segment between them. Its methods
/// are O(1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// Where it starts.
    pub from: FloatPoint,
    /// Where it heads.
    pub to: FloatPoint,
}

impl Line {
    /// From two points of either kind, or two pairs.
    pub fn new(from: impl Into<FloatPoint>, to: impl Into<FloatPoint>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// The vector from `from` to `to`.
    pub fn direction(self) -> FloatPoint {
        self.to - self.from
    }

    /// The distance of `point` to the left of the line; negative if it is on the right.
    pub fn signed_distance(self, point: FloatPoint) -> f64 {
        self.direction().cross(point - self.from) / self.direction().length()
    }

    /// The distance from `point` to the line.
    pub fn distance(self, point: FloatPoint) -> f64 {
        self.signed_distance(point).abs()
    }

    /// The point of the line that is nearest to `point`.
    pub fn projection(self, point: FloatPoint) -> FloatPoint {
        let way = self.direction();
        self.from + way * (way.dot(point - self.from) / way.dot(way))
    }

    /// The mirror image of `point`.
    pub fn reflection(self, point: FloatPoint) -> FloatPoint {
        self.projection(point) * 2.0 - point
    }

    /// The distance from `point` to the segment, which may be a single point.
    pub fn segment_distance(self, point: FloatPoint) -> f64 {
        let way = self.direction();
        if way.dot(point - self.from) > 0.0 && way.dot(point - self.to) < 0.0 {
            return self.distance(point);
        }
        point.distance(self.from).min(point.distance(self.to))
    }

    /// Where two lines cross; `None` if they are parallel or the same. They count as parallel if,
    /// along the longer segment, the gap between them changes by no more than
    /// [`TOLERANCE`](super::TOLERANCE), or than the rounding of their ends explains.
    pub fn intersection(self, other: Self) -> Option<FloatPoint> {
        let (way, other_way) = (self.direction(), other.direction());
        let area = way.cross(other_way);
        let (length, other_length) = (way.length(), other_way.length());
        let allowed = slack(self.reach().max(other.reach())) * length.min(other_length);
        let rounding = self.rounding() * other_length + other.rounding() * length;
        let crosses = area.abs() > allowed.max(rounding);
        crosses.then(|| self.from + way * ((other.from - self.from).cross(other_way) / area))
    }

    /// How far the segment goes from the origin.
    pub(super) fn reach(self) -> f64 {
        self.from.length().max(self.to.length())
    }

    /// How far rounding may have moved its ends. Integers that a float holds are taken as exact.
    fn rounding(self) -> f64 {
        let is_exact =
            |value: f64| value.abs() * f64::EPSILON < 1.0 && value as i64 as f64 == value;
        if [self.from.x, self.from.y, self.to.x, self.to.y].into_iter().all(is_exact) {
            0.0
        } else {
            ROUNDING * self.reach()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;

    #[test]
    fn distances_and_crossings_match_sampling_and_exact_turns() {
        let mut random = crate::random::Random::new(1);
        for _ in 0..500 {
            let [a, b, c, d] =
                [(); 4].map(|_| Point::new(random.range(-4..=4), random.range(-4..=4)));
            // Tenths, which floats do not hold exactly.
            let [from, to, point, last] = [a, b, c, d].map(|p| FloatPoint::from(p) * 0.1);
            let (line, other) = (Line::new(from, to), Line::new(point, last));
            let samples = (0..=200).map(|step| from + (to - from) * (f64::from(step) / 200.0));
            let sampled = samples.map(|on| on.distance(point)).fold(f64::MAX, f64::min);
            assert!((line.segment_distance(point) - sampled).abs() < 0.003);
            let crossing = line.intersection(other);
            assert_eq!(crossing.is_some(), (b - a).cross(d - c) != 0);
            if let Some(crossing) = crossing {
                assert!(line.distance(crossing) + other.distance(crossing) < 1e-9);
                let (foot, image) = (line.projection(point), line.reflection(point));
                assert!(
                    line.distance(foot) + (foot.distance(point) - line.distance(point)).abs()
                        < 1e-9
                );
                assert!((line.signed_distance(image) + line.signed_distance(point)).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn what_is_parallel_does_not_depend_on_the_scale() {
        let mut random = crate::random::Random::new(2);
        for _ in 0..5000 {
            let [a, b, c, d] =
                [(); 4].map(|_| Point::new(random.range(-4..=4), random.range(-4..=4)));
            let scale = (1.0 + random.float()) * 10f64.powi(random.range(-30..30));
            let [from, to, point, last] = [a, b, c, d].map(|p| FloatPoint::from(p) * scale);
            let crossing = Line::new(from, to).intersection(Line::new(point, last));
            assert_eq!(crossing.is_some(), (b - a).cross(d - c) != 0, "{scale}");
        }
    }

    #[test]
    fn large_integers_are_exact() {
        let (long, short) =
            (Line::new((0.0, 0.0), (1e9, 1.0)), Line::new((1e9, 2.0), (1e9 + 1.0, 2.0)));
        assert_eq!(long.intersection(short), Some(FloatPoint::new(2e9, 2.0)));
    }

    #[test]
    fn the_square_of_a_length_need_not_fit() {
        for scale in [2f64.powi(-700), 2f64.powi(700)] {
            assert_eq!((FloatPoint::new(3.0, 4.0) * scale).length(), 5.0 * scale);
        }
    }
}
