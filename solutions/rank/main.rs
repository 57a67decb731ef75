//! Baekjoon 14613: the chance of each tier after 20 ranked games.
//!
//! The games are independent, so the change in points is the sum of 20 draws from one game's
//! distribution. It has at most 41 outcomes; add up those in each tier.

use algo::io::{fixed, Io};
use algo::probability::Dist;

pub fn tier_chances(win: f64, lose: f64, draw: f64) -> [f64; 5] {
    let game = Dist::new([(50, win), (-50, lose), (0, draw)]);
    let points = game.sum_of(20).map(|change| 2000 + change);
    [1000, 1500, 2000, 2500, 3000].map(|low| points.chance(|p| (low..low + 500).contains(p)))
}

fn main() {
    let mut io = Io::stdio();
    let (win, lose, draw) = io.read();
    io.print_lines(tier_chances(win, lose, draw).map(|chance| fixed(chance, 8)));
}
