//! Typed input and buffered output.
//!
//! ```
//! use algo::io::{fixed, Io};
//!
//! let mut io = Io::from_text("2 0.5\r\n10 20\r\n"); // a solution calls `Io::stdio()`
//! let (count, rate): (usize, f64) = io.read();
//! let prices: Vec<i64> = io.vec(count);
//! assert_eq!(prices, [10, 20]);
//! io.print_row(&prices);
//! io.println(fixed(rate, 3));
//! writeln!(io, "{count} prices");
//! ```

mod digits;
mod input;
mod output;
mod stream;
#[cfg(test)]
mod tests;

pub use input::Readable;
pub use output::fixed;
pub use stream::Io;
