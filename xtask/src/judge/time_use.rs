//! Says where the time went in a run that timed out, from what the system counts anyway.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::attempt::Attempt;
use crate::run::{Limit, Spent};
use crate::text::grouped;

/// `None` where nothing stands out.
pub fn hint(attempt: &Attempt, input: &Path) -> Option<String> {
    if attempt.outcome.exceeded != Some(Limit::Cpu) {
        return None;
    }
    let system = attempt.spent.system.div_duration_f64(attempt.outcome.cpu);
    let (lines, input_size) = (count_lines(&attempt.output).ok()?, fs::metadata(input).ok()?.len());
    worded(attempt.spent, system, lines, input_size)
}

/// `system` is the kernel's share of the time.
fn worded(
    Spent { read, stderr_bytes, .. }: Spent,
    system: f64,
    lines: u64,
    input_size: u64,
) -> Option<String> {
    // A solution reads ahead, so the place in a small input says nothing.
    let is_partly_read = input_size > 256 << 10 && (1..input_size / 10 * 9).contains(&read);
    if system < 0.4 {
        return is_partly_read.then(|| {
            format!("it had read {}% of the input by then", (100 * read).div_ceil(input_size))
        });
    }
    let cause = if stderr_bytes > 50_000 {
        format!(
            "{} bytes went to stderr, which has no buffer; `debug!` prints nothing on the site",
            grouped(stderr_bytes)
        )
    } else if lines > 20_000 {
        format!(
            "it printed {} lines, perhaps each by itself, as `println!` does; `Io` or a `BufWriter` does not",
            grouped(lines)
        )
    } else {
        "that may be reading, writing, or fresh memory".to_owned()
    };
    Some(format!("{:.0}% of the time was spent in the system: {cause}", 100.0 * system))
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
            worded(Spent { read, stderr_bytes, ..Spent::default() }, system, lines, 1_000_000)
        };
        assert_eq!(said(0.02, 1_000_000, 0, 900_000), None);
        assert_eq!(said(0.02, 0, 0, 0), None);
        assert_eq!(said(0.02, 120_000, 0, 0).unwrap(), "it had read 12% of the input by then");
        let printing = said(0.8, 9, 0, 900_000).unwrap();
        assert!(
            printing.starts_with("80% of the time was spent in the system: it printed 900,000")
        );
        assert!(said(0.8, 9, 70_000, 900_000).unwrap().contains("70,000 bytes went to stderr"));
        assert!(said(0.8, 9, 0, 1).unwrap().ends_with("fresh memory"));
    }
}
