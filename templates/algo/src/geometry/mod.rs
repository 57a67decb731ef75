//! Plane geometry. With [`Point`] it is exact while coordinates are within ±4e18. A dot or cross
//! product, a squared distance or an area panics unless it fits in `i64`, as all do within ±1e9.
//! [`FloatPoint`], [`Line`] and [`Circle`] are for answers that are not integers.
//!
//! ```
//! use algo::geometry::{convex_hull, doubled_area, Point};
//!
//! let points = [(0, 0), (4, 0), (1, 1), (2, 0), (0, 3)].map(Point::from);
//! let hull = convex_hull(&points);
//! assert_eq!(hull, [points[0], points[1], points[4]]);
//! assert_eq!(doubled_area(&hull), 12);
//! ```

mod circle;
mod exact;
mod float;
mod line;
mod pairs;

pub use circle::Circle;
pub use exact::{
    convex_hull, doubled_area, locate, on_segment, segments_meet, sort_by_angle, turn, Location,
    Point,
};
pub use float::{FloatPoint, TOLERANCE};
pub use line::Line;
pub use pairs::{closest_pair, farthest_pair};
