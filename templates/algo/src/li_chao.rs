//! The lowest of many lines at a point, with lines added in any order. For the highest, negate the
//! lines and the answer.
//!
//! ```
//! let mut lines = algo::li_chao::LiChao::new(-100..=100);
//! assert_eq!(lines.min_at(0), None);
//! lines.add_line(2, 1); // y = 2x + 1
//! lines.add_segment(0..10, -1, 4);
//! assert_eq!([-1, 5, 10].map(|x| lines.min_at(x)), [Some(-1), Some(-1), Some(21)]);
//! ```

use crate::{compress::Compression, integer::ends};
use std::ops::RangeBounds;

/// A Li Chao tree over w possible values of x. Only the heights that are asked for have to fit in
/// `i64`.
#[derive(Clone, Debug)]
pub struct LiChao {
    /// If given, the tree is over their ranks.
    points: Option<Compression<i64>>,
    span: Span,
    /// The root is the first. As a child, 0 means none.
    nodes: Vec<Node>,
}

/// A slope and an intercept.
type Line = (i64, i64);

/// The first and the last x, or rank.
type Span = (i64, i64);

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// Of the lines that have reached this node, the lowest in the middle of its span.
    line: Option<Line>,
    children: [u32; 2],
}

impl LiChao {
    /// For any x in `range`. O(1). Panics if it is empty.
    #[track_caller]
    pub fn new(range: impl RangeBounds<i64>) -> Self {
        let (first, last) = ends(range);
        assert!(first <= last, "no integer lies in {first}..={last}");
        Self { points: None, span: (first as i64, last as i64), nodes: vec![Node::default()] }
    }

    /// For only these x, which makes segments quicker and smaller. O(w log w).
    pub fn at_points(points: impl IntoIterator<Item = i64>) -> Self {
        let points = Compression::new(points);
        let span = (0, points.values.len() as i64 - 1);
        Self { points: Some(points), span, nodes: vec![Node::default()] }
    }

    /// Adds `y = slope * x + intercept`. O(log w).
    pub fn add_line(&mut self, slope: i64, intercept: i64) {
        self.cover(0, self.span, self.span, (slope, intercept));
    }

    /// Adds a line only for x in `range`. O(log² w).
    pub fn add_segment(&mut self, range: impl RangeBounds<i64>, slope: i64, intercept: i64) {
        let (mut first, mut last) = ends(range);
        if let Some(Compression { values }) = &self.points {
            first = values.partition_point(|&x| i128::from(x) < first) as i128;
            last = values.partition_point(|&x| i128::from(x) <= last) as i128 - 1;
        }
        if first <= last {
            self.cover(0, self.span, (first as i64, last as i64), (slope, intercept));
        }
    }

    /// The least height at `x`; `None` if no line is there. O(log w). Panics on an x that the tree
    /// was not made for, or if that height does not fit.
    #[track_caller]
    pub fn min_at(&self, x: i64) -> Option<i64> {
        let place = self.points.as_ref().map_or(x, |points| points.rank(&x) as i64);
        let (mut node, mut span, mut least) = (0, self.span, None);
        assert!(
            span.0 <= place && place <= span.1 && self.x(place) == x,
            "the tree has no x = {x}"
        );
        loop {
            if let Some(line) = self.nodes[node].line {
                least = Some(height(line, x).min(least.unwrap_or(i128::MAX)));
            }
            let side = usize::from(place > middle(span));
            (node, span) = (self.nodes[node].children[side] as usize, half(span, side));
            if node == 0 {
                break;
            }
        }
        Some(least?.try_into().expect("the least height does not fit in i64"))
    }

    fn cover(&mut self, node: usize, span: Span, range: Span, line: Line) {
        if range.1 < span.0 || span.1 < range.0 {
            return;
        } else if range.0 <= span.0 && span.1 <= range.1 {
            return self.sink(node, span, line);
        }
        for side in 0..2 {
            let half = half(span, side);
            if range.0 <= half.1 && half.0 <= range.1 {
                let child = self.child(node, side);
                self.cover(child, half, range, line);
            }
        }
    }

    /// Of two lines, the one that loses in the middle can win on one side only, and goes down
    /// there.
    fn sink(&mut self, mut node: usize, mut span: Span, mut line: Line) {
        while let Some(mut held) = self.nodes[node].line {
            let is_lower = |a, b, place| height(a, self.x(place)) < height(b, self.x(place));
            let (mut wins_first, wins_last) =
                (is_lower(line, held, span.0), is_lower(line, held, span.1));
            if wins_first == wins_last {
                line = if wins_first { line } else { held };
                break;
            }
            if is_lower(line, held, middle(span)) {
                (line, held, wins_first) = (held, line, wins_last);
            }
            self.nodes[node].line = Some(held);
            let side = usize::from(!wins_first);
            (node, span) = (self.child(node, side), half(span, side));
        }
        self.nodes[node].line = Some(line);
    }

    fn child(&mut self, node: usize, side: usize) -> usize {
        if self.nodes[node].children[side] == 0 {
            self.nodes[node].children[side] = self.nodes.len() as u32;
            self.nodes.push(Node::default());
        }
        self.nodes[node].children[side] as usize
    }

    fn x(&self, place: i64) -> i64 {
        self.points.as_ref().map_or(place, |points| points.values[place as usize])
    }
}

fn height((slope, intercept): Line, x: i64) -> i128 {
    i128::from(slope) * i128::from(x) + i128::from(intercept)
}

fn middle((first, last): Span) -> i64 {
    first + (last.abs_diff(first) / 2) as i64
}

fn half(span: Span, side: usize) -> Span {
    match side {
        0 => (span.0, middle(span)),
        _ => (middle(span) + 1, span.1),
    }
}

#[cfg(test)]
mod tests {
    use super::LiChao;

    #[test]
    fn matches_trying_every_line() {
        let mut random = crate::random::Random::new(1);
        for len in 0..60 {
            let points = random.vec(len, -20..=20);
            let (mut trees, mut lines) =
                ([LiChao::new(-20..=20), LiChao::at_points(points.clone())], vec![]);
            for _ in 0..25 {
                let (slope, intercept) = (random.range(-5..=5), random.range(-40..=40));
                let mut range = random.range(-25..25)..random.range(-25..25);
                if random.chance(0.3) {
                    range = -20..21;
                    trees.iter_mut().for_each(|tree| tree.add_line(slope, intercept));
                } else {
                    trees
                        .iter_mut()
                        .for_each(|tree| tree.add_segment(range.clone(), slope, intercept));
                }
                lines.push((range, slope, intercept));
                for &x in &points {
                    let there = lines.iter().filter(|line| line.0.contains(&x));
                    let least = there.map(|line| line.1 * x + line.2).min();
                    assert_eq!([trees[0].min_at(x), trees[1].min_at(x)], [least; 2]);
                }
            }
        }
    }

    #[test]
    fn the_whole_of_i64_is_a_range() {
        let mut tree = LiChao::new(..);
        tree.add_line(1, 0);
        tree.add_line(0, 7);
        assert_eq!([i64::MIN, i64::MAX].map(|x| tree.min_at(x)), [Some(i64::MIN), Some(7)]);
    }

    #[test]
    fn heights_that_are_not_the_answer_need_not_fit() {
        let mut tree = LiChao::new(..);
        tree.add_line(i64::MAX, 0);
        tree.add_line(-1_000_000_000, 5);
        assert_eq!([0, 2].map(|x| tree.min_at(x)), [Some(0), Some(-1_999_999_995)]);
    }

    #[test]
    #[should_panic(expected = "does not fit")]
    fn a_height_never_wraps() {
        let mut tree = LiChao::new(..);
        tree.add_line(2, 0);
        tree.min_at(i64::MAX);
    }
}
