//! A debug print that may stay in the submission.

/// Prints `file:line: name = value, …` on stderr, in a build with debug assertions, as `cargo run`
/// makes. Under `-O`, as on every site, it prints nothing and does not evaluate its arguments.
///
/// ```
/// let (row, seen) = (3, vec![true, false]);
/// algo::debug!(row, seen, seen.len());
/// assert!(seen[0]); // it only borrows
/// ```
#[macro_export]
macro_rules! debug {
    ($($value:expr),* $(,)?) => {
        if cfg!(debug_assertions) {
            let shown: &[String] = &[$(format!("{} = {:?}", stringify!($value), $value)),*];
            eprintln!("{}:{}: {}", file!(), line!(), shown.join(", "));
        }
    };
}
