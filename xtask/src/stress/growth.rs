//! Fits a power of the size to the figures of `scale`.

/// How a figure rises above what the smallest size costs.
#[derive(Debug, Clone, Copy)]
pub struct Growth {
    /// It is about proportional to the size to this power.
    pub exponent: f64,
    base: f64,
    last: (f64, f64),
}

impl Growth {
    /// From the last three points, each a size and a figure, that are over `noise` above the least.
    pub fn of(points: &[(f64, f64)], noise: f64) -> Option<Self> {
        let base = points.iter().map(|&(_, figure)| figure).reduce(f64::min)?;
        let risen = points.iter().map(|&(size, figure)| (size, figure - base));
        let clear = Vec::from_iter(risen.rev().take(3).take_while(|&(_, rise)| rise > noise));
        let [last, .., first] = clear[..] else { return None };
        Some(Growth { exponent: (last.1 / first.1).ln() / (last.0 / first.0).ln(), base, last })
    }

    pub fn at(&self, size: f64) -> f64 {
        self.base + self.last.1 * (size / self.last.0).powf(self.exponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_is_measured_above_the_fixed_cost() {
        let points =
            [1.0, 100.0, 200.0, 400.0, 800.0].map(|size: f64| (size, 30.0 + size * size / 1e3));
        let growth = Growth::of(&points, 3.0).unwrap();
        assert!((growth.exponent - 2.0).abs() < 1e-3 && (growth.at(1600.0) - 2590.0).abs() < 1.0);
        assert!(Growth::of(&[(1.0, 30.0), (100.0, 32.0), (200.0, 31.0)], 3.0).is_none());
        assert!(Growth::of(&[(1.0, 1.0), (100.0, 90.0)], 3.0).is_none());
    }
}
