//! Waits for another program to let go of a file.
//!
//! Windows refuses to rename, replace or delete what some program has open. A virus scanner holds
//! each new `.exe` for a moment, and another ladle may be reading a record in the cache.

use std::time::{Duration, Instant};
use std::{io, thread};

/// Microsoft Defender may hold an unknown program this long while it asks its cloud.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;

/// Repeats `operation` for as long as Windows says that its file is in use.
pub fn retry<T>(operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry_for(if cfg!(windows) { LONGEST_WAIT } else { Duration::ZERO }, operation)
}

fn retry_for<T>(limit: Duration, mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match operation() {
            Err(error) if is_in_use(&error) && start.elapsed() < limit => {
                thread::sleep(Duration::from_millis(10));
            }
            result => return result,
        }
    }
}

fn is_in_use(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The error that is left of an operation that first fails with each of `codes`.
    fn error_after(limit: Duration, codes: &[i32]) -> Option<i32> {
        let mut errors = codes.iter().map(|&code| io::Error::from_raw_os_error(code));
        retry_for(limit, || errors.next().map_or(Ok(()), Err)).err()?.raw_os_error()
    }

    #[test]
    fn only_a_file_in_use_is_waited_for_and_not_for_ever() {
        assert_eq!(error_after(Duration::MAX, &[5, 32, 5]), None);
        assert_eq!(error_after(Duration::MAX, &[32, 2]), Some(2));
        assert_eq!(error_after(Duration::from_millis(20), &[32; 1000]), Some(32));
    }
}
