//! LeetCode's node types, and a `main` that runs one case from stdin under `cargo run`.
//!
//! ```no_run
//! struct Solution;
//!
//! impl Solution {
//!     pub fn sum(a: i32, b: i32) -> i32 {
//!         a + b
//!     }
//! }
//!
//! fn main() {
//!     algo::leetcode::run(Solution::sum);
//! }
//! ```
//!
//! The site supplies all of this, so a bundle for it holds none.

mod call;
mod hidden;
mod nodes;
mod read;
mod show;
#[cfg(test)]
mod tests;

pub use call::{Calls, Function, Method};
pub use hidden::{guess, hide, VersionControl};
pub use nodes::{ListNode, NestedInteger, TreeNode};

#[doc(inline)]
pub use crate::leetcode_design as design;

use read::{Outcome, Reader};
use show::ToText;

/// Room to drop a very long list, which is recursive, in a build that is not optimised.
const STACK: usize = 512 << 20;

/// Reads the arguments of `function` from stdin in LeetCode's text, and prints its answer.
///
/// The first `&mut` argument is printed too, in place of a result that is `()`.
pub fn run<Shape, Answer: ToText>(function: impl Function<Shape, Output = Answer> + Send) {
    serve(|input| call::function(function, input));
}

/// Runs a design problem's calls from stdin, and prints their results.
///
/// ```no_run
/// struct Counter(i32);
///
/// impl Counter {
///     fn new(start: i32) -> Self {
///         Counter(start)
///     }
///
///     fn add_one(&mut self) -> i32 {
///         self.0 += 1;
///         self.0
///     }
/// }
///
/// fn main() {
///     algo::leetcode::design!(Counter: add_one);
/// }
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! leetcode_design {
    ($class:ty: $($method:ident),+ $(,)?) => {
        $crate::leetcode::run_design(<$class>::new, |calls| {
            $(calls.offer(stringify!($method), <$class>::$method);)+
        })
    };
}

/// What [`design!`] expands to.
#[doc(hidden)]
pub fn run_design<Shape, New>(new: New, methods: fn(&mut Calls<New::Output>))
where
    New: Function<Shape> + Send,
{
    serve(|input| call::design(new, methods, input));
}

/// Prints the answer to stdin. Exits with 2 if the case does not fit, and 101 after a panic.
fn serve(answer: impl FnOnce(Reader) -> Outcome<String> + Send) {
    let outcome = std::io::read_to_string(std::io::stdin())
        .map_err(|error| format!("cannot read the case: {error}"))
        .and_then(|input| with_deep_stack(|| answer(Reader::new(&input))));
    match outcome {
        Ok(answer) => println!("{answer}"),
        Err(misfit) => {
            eprintln!("error: {misfit}");
            std::process::exit(2);
        }
    }
}

fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().name("main".to_owned()).stack_size(STACK);
        let running = thread.spawn_scoped(scope, work).expect("the stack fits in memory");
        running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
