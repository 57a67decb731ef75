//! The closest and the farthest two of some points.
//!
//! ```
//! use algo::geometry::{closest_pair, farthest_pair, Point};
//!
//! let points = [(0, 0), (9, 9), (1, 2), (5, 0)].map(Point::from);
//! assert_eq!((closest_pair(&points), farthest_pair(&points)), (Some((0, 2)), Some((0, 1))));
//! ```

use super::{convex_hull, exact::product, Point};

/// The places of two points that are closest, the lesser first; `None` if there are not two.
/// O(n log n).
pub fn closest_pair(points: &[Point]) -> Option<(usize, usize)> {
    let mut best = (*points.first()?, *points.get(1)?);
    let mut sorted = points.to_vec();
    sorted.sort_unstable_by_key(|point| point.x);
    improve(&mut sorted, &mut best, &mut Vec::new());
    places(points, best)
}

/// Takes points in the order of x, and leaves them in the order of y.
fn improve(points: &mut [Point], best: &mut (Point, Point), strip: &mut Vec<Point>) {
    let (half, middle) = (points.len() / 2, points[points.len() / 2].x);
    let is_few = points.len() <= 16;
    if !is_few {
        improve(&mut points[..half], best, strip);
        improve(&mut points[half..], best, strip);
    }
    // A stable sort merges two sorted runs in linear time.
    points.sort_by_key(|point| point.y);
    let mut least = best.0.wide_squared_distance(best.1);
    let square = |length| product(length, length);
    strip.clear();
    for &point in &*points {
        if is_few || square(point.x - middle) < least {
            for &lower in strip.iter().rev() {
                if square(point.y - lower.y) >= least {
                    break;
                } else if point.wide_squared_distance(lower) < least {
                    (least, *best) = (point.wide_squared_distance(lower), (point, lower));
                }
            }
            strip.push(point);
        }
    }
}

/// The places of two points that are farthest apart, the lesser first; `None` if there are not two.
/// O(n log n), by rotating calipers.
pub fn farthest_pair(points: &[Point]) -> Option<(usize, usize)> {
    let (mut best, hull) = ((*points.first()?, *points.get(1)?), convex_hull(points));
    let corner = |place: usize| hull[place % hull.len()];
    let mut far = 1;
    for near in 0..hull.len() {
        let side = corner(near + 1) - corner(near);
        while side.wide_cross(corner(far + 1) - corner(far)) > 0 {
            far += 1;
        }
        for end in [corner(near), corner(near + 1)] {
            if end.wide_squared_distance(corner(far)) > best.0.wide_squared_distance(best.1) {
                best = (end, corner(far));
            }
        }
    }
    places(points, best)
}

/// Two different places, even if the points are equal.
fn places(points: &[Point], (a, b): (Point, Point)) -> Option<(usize, usize)> {
    let (first, last) =
        (points.iter().position(|&p| p == a)?, points.iter().rposition(|&p| p == b)?);
    Some((first.min(last), first.max(last)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{grid::cells, random::Random};

    #[test]
    fn both_match_measuring_every_pair() {
        let mut random = Random::new(1);
        for n in (0..70).chain((0..8).cycle().take(600)) {
            let [width, height] =
                [(); 2].map(|_| random.pick(&[0, 2, 50, 1_000_000_000, 4 * 10i64.pow(18)]));
            let point =
                |_| Point::new(random.range(-width..=width), random.range(-height..=height));
            let points: Vec<_> = (0..n).map(point).collect();
            let measure = |(a, b): (usize, usize)| {
                (a < b).then(|| points[a].wide_squared_distance(points[b]))
            };
            let all = || cells((n, n)).filter_map(measure);
            assert_eq!(closest_pair(&points).and_then(measure), all().min());
            assert_eq!(farthest_pair(&points).and_then(measure), all().max());
        }
    }
}
