//! Points with float coordinates.
//!
//! ```
//! use algo::geometry::FloatPoint;
//!
//! let side = FloatPoint::new(3.0, 4.0);
//! assert_eq!((side.length(), side.perpendicular()), (5.0, FloatPoint::new(-4.0, 3.0)));
//! assert!(side.rotated(std::f64::consts::PI).distance(-side) < 1e-9);
//! ```

use super::Point;
use crate::io::{Io, Readable};
use std::ops;

/// Lengths that differ by no more than this count as equal when shapes are tested for touching.
/// Shapes within 1e-3 of the origin get less: 1e-6 of their distance from it. Those past 1e6 get
/// more: 1e-15 of that distance, since rounding alone can be as much.
pub const TOLERANCE: f64 = 1e-9;

/// How far rounding may have moved a point, as a share of its distance from the origin.
pub(super) const ROUNDING: f64 = 1e-15;

/// [`TOLERANCE`], or less for tiny shapes. `reach` is how far they go from the origin.
pub(super) fn slack(reach: f64) -> f64 {
    TOLERANCE.min(1e-6 * reach)
}

/// A point or a vector, with `+`, `-`, `* f64` and `/ f64`. Read as `x y`. Its methods are O(1).
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct FloatPoint {
    /// Rightwards.
    pub x: f64,
    /// Upwards.
    pub y: f64,
}

impl FloatPoint {
    /// The point `(x, y)`.
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive if `other` points to the left of `self`.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        let squared = self.dot(self);
        // `hypot` is slower, but its square cannot overflow or underflow.
        if squared.is_normal() {
            squared.sqrt()
        } else {
            self.x.hypot(self.y)
        }
    }

    /// The distance to `other`.
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The angle from the positive x axis, in radians from -π to π.
    pub fn angle(self) -> f64 {
        self.y.atan2(self.x)
    }

    /// The vector of length 1 that points the same way. Zero has none, and gives NaN.
    pub fn unit(self) -> Self {
        self / self.length()
    }

    /// Turned a quarter counter-clockwise.
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned counter-clockwise about the origin.
    pub fn rotated(self, radians: f64) -> Self {
        self * radians.cos() + self.perpendicular() * radians.sin()
    }
}

impl From<(f64, f64)> for FloatPoint {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl From<Point> for FloatPoint {
    fn from(point: Point) -> Self {
        Self::new(point.x as f64, point.y as f64)
    }
}

impl Readable for FloatPoint {
    fn read(io: &mut Io) -> Self {
        Self::new(io.parse(), io.parse())
    }
}

impl ops::Add for FloatPoint {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for FloatPoint {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl ops::Neg for FloatPoint {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl ops::Mul<f64> for FloatPoint {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl ops::Div<f64> for FloatPoint {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}
