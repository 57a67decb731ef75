//! Says where the time went in a run that timed out, from what the system counts anyway.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crate::judge::program::Attempt;
use crate::judge::report::{Hint, SystemTimeSuspect};
use crate::run::{Limit, Spent};

/// `None` where nothing stands out.
pub fn hint(attempt: &Attempt, input: &Path) -> Option<Hint> {
    if attempt.outcome.exceeded != Some(Limit::Cpu) {
        return None;
    }
    let system = attempt.spent.system.div_duration_f64(attempt.outcome.cpu);
    let (lines, input_size) = (count_lines(&attempt.output).ok()?, fs::metadata(input).ok()?.len());
    what_stands_out(attempt.spent, system, lines, input_size)
}

/// `system` is the kernel's share of the time.
fn what_stands_out(
    Spent { read, stderr_bytes, .. }: Spent,
    system: f64,
    lines: u64,
    input_size: u64,
) -> Option<Hint> {
    // A solution reads ahead, so the place in a small input says nothing.
    let is_partly_read = input_size > 256 << 10 && (1..input_size / 10 * 9).contains(&read);
    if system < 0.4 {
        return is_partly_read
            .then(|| Hint::PartlyRead { percent: (100 * read).div_ceil(input_size) });
    }
    let suspect = if stderr_bytes > 50_000 {
        SystemTimeSuspect::StderrBytes(stderr_bytes)
    } else if lines > 20_000 {
        SystemTimeSuspect::PrintedLines(lines)
    } else {
        SystemTimeSuspect::Unknown
    };
    Some(Hint::SystemTime { percent: (100.0 * system).round() as u64, suspect })
}

fn count_lines(path: &Path) -> io::Result<u64> {
    let (mut reader, mut lines) = (BufReader::new(File::open(path)?), 0);
    while let chunk @ [_, ..] = reader.fill_buf()? {
        lines += memchr::memchr_iter(b'\n', chunk).count() as u64;
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_stands_out_is_said() {
        let said = |system, read, stderr_bytes, lines| {
            what_stands_out(
                Spent { read, stderr_bytes, ..Spent::default() },
                system,
                lines,
                1_000_000,
            )
        };
        assert_eq!(said(0.02, 1_000_000, 0, 900_000), None);
        assert_eq!(said(0.02, 0, 0, 0), None);
        assert_eq!(said(0.02, 120_000, 0, 0), Some(Hint::PartlyRead { percent: 12 }));
        let in_system = |suspect| Some(Hint::SystemTime { percent: 80, suspect });
        assert_eq!(said(0.8, 9, 0, 900_000), in_system(SystemTimeSuspect::PrintedLines(900_000)));
        assert_eq!(
            said(0.8, 9, 70_000, 900_000),
            in_system(SystemTimeSuspect::StderrBytes(70_000))
        );
        assert_eq!(said(0.8, 9, 0, 1), in_system(SystemTimeSuspect::Unknown));
    }
}
