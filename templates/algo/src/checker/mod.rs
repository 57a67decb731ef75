//! Checkers and interactors, by testlib's convention.
//!
//! [`check`] and [`interact`] hand over a [`Reader`] of what the contestant printed. A token that is
//! missing, malformed, out of range or left over is then a wrong answer with a message, and a panic
//! is left to mean a fault of the checker's own.
//!
//! ```
//! use algo::checker::Reader;
//! use algo::io::Io;
//!
//! /// Any two factors of n will do. A checker's `main` is `algo::checker::check(factors)`.
//! fn factors(input: &mut Io, output: &mut Reader, _answer: &mut Reader) {
//!     let n: u64 = input.read();
//!     let (a, b) = (output.range(2..n), output.range(2..n));
//!     output.require(a.checked_mul(b) == Some(n), format!("{a} * {b} is not {n}"));
//! }
//!
//! let reader = |text| Reader::new(Io::from_text(text));
//! factors(&mut Io::from_text("12"), &mut reader("3 4"), &mut reader("2 6"));
//! ```

mod reader;
mod token;

pub use reader::Reader;
pub use token::Token;

use crate::io::Io;
use std::{ffi::OsString, fs::File, io::empty, io::sink};

/// Is all of a checker's `main`. `judge` gets the case's input, the output and the answer file.
/// The output is accepted if `judge` returns and has read all of it.
///
/// A fault that is found in the answer blames that file. It need not exist unless it is read.
pub fn check(judge: impl FnOnce(&mut Io, &mut Reader, &mut Reader)) {
    let mut input = Io::from_file(argument(1));
    let mut output = Reader::new(Io::from_file(argument(2)));
    let mut answer = Reader::of_answer(match std::env::args_os().nth(3).map(File::open) {
        Some(Ok(file)) => Io::new(file, sink()),
        _ => Io::new(empty(), sink()),
    });
    judge(&mut input, &mut output, &mut answer);
    output.end();
}

/// Is all of an interactor's `main`. `play` gets the case's input, and the solution to talk to.
/// The solution is accepted if `play` returns and the solution then prints nothing more.
pub fn interact(play: impl FnOnce(&mut Io, &mut Reader)) {
    let mut solution = Reader::new(Io::stdio());
    play(&mut Io::from_file(argument(1)), &mut solution);
    solution.flush();
    close_stdout();
    solution.end();
}

fn argument(position: usize) -> OsString {
    std::env::args_os().nth(position).expect("a file is missing from the arguments")
}

/// A solution that reads to the end of its input would otherwise wait for us, and we for it.
fn close_stdout() {
    #[cfg(unix)]
    {
        use std::os::fd::{FromRawFd, OwnedFd};
        // SAFETY: stdout is open, and nothing is printed or opened after this.
        drop(unsafe { OwnedFd::from_raw_fd(1) });
    }
    #[cfg(windows)]
    {
        use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
        // SAFETY: as above.
        drop(unsafe { OwnedHandle::from_raw_handle(std::io::stdout().as_raw_handle()) });
    }
}
