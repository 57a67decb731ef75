//! Integers read and printed eight digits at a time. These are methods of their own so that a
//! bundle pays for them only when they are used.

use super::Io;
use std::{fmt::Display, io::Write, str::FromStr};

/// Multiplying by this repeats a byte through a word.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;
const POWERS: [u64; 9] = [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000];
/// Room for a few blanks, a sign, three words of digits and the byte after them.
const WINDOW: usize = 32;

impl Io {
    /// Reads an integer like [`read`](Self::read), several times faster.
    #[inline]
    #[track_caller]
    pub fn int<T: TryFrom<i128> + FromStr>(&mut self) -> T {
        if let Some((value, len)) = leading_int(&self.buffer[self.at..]) {
            if let Ok(value) = T::try_from(value) {
                self.at += len;
                return value;
            }
        }
        self.parse()
    }

    /// Reads `len` integers like [`vec`](Self::vec), several times faster.
    #[track_caller]
    pub fn ints<T: TryFrom<i128> + FromStr>(&mut self, len: usize) -> Vec<T> {
        let mut values = Vec::with_capacity(len);
        for _ in 0..len {
            values.push(self.int());
        }
        values
    }

    /// Prints an integer like [`println`](Self::println), several times faster.
    #[inline]
    pub fn println_int(&mut self, value: impl TryInto<i64> + Display + Copy) {
        let Ok(value) = value.try_into() else {
            return self.println(value);
        };
        let mut text = [b'\n'; 25];
        let mut start = 24;
        let mut rest = value.unsigned_abs();
        loop {
            let digits = split_digits(rest % POWERS[8]);
            rest /= POWERS[8];
            start -= 8;
            text[start..start + 8].copy_from_slice(&(digits | ZEROS).to_le_bytes());
            if rest == 0 {
                // Skip the zeros in front, but never the last digit.
                start += (digits | 1 << 56).trailing_zeros() as usize / 8;
                break;
            }
        }
        text[start - 1] = b'-';
        start -= usize::from(value < 0);
        self.sink.write_all(&text[start..]).unwrap();
    }
}

/// The integer that `text` starts with, and the bytes it takes. `None` leaves all that is unusual
/// to the general parser, which also words the errors.
#[inline(always)]
fn leading_int(text: &[u8]) -> Option<(i128, usize)> {
    let text = text.get(..WINDOW)?;
    let blanks = text[..4].iter().position(|&byte| byte > b' ')?;
    let negative = text[blanks] == b'-';
    let start = blanks + usize::from(negative);
    let (mut value, mut end) = (0u64, start);
    for offset in [0, 8, 16] {
        let word = u64::from_le_bytes(text[start + offset..][..8].try_into().ok()?) ^ ZEROS;
        let over_nine = (word.wrapping_add(EACH_BYTE * 0x76) | word) & (EACH_BYTE * 0x80);
        if over_nine == 0 {
            value = value.checked_mul(POWERS[8])?.checked_add(join_digits(word))?;
            end += 8;
            continue;
        }
        let len = over_nine.trailing_zeros() as usize / 8;
        let last = join_digits(word << (56 - 8 * len) << 8);
        value = value.checked_mul(POWERS[len])?.checked_add(last)?;
        end += len;
        break;
    }
    let value = i128::from(value);
    // "-0" is an error for unsigned types.
    let plain = end > start && text[end] <= b' ' && !(negative && value == 0);
    plain.then_some((if negative { -value } else { value }, end))
}

/// The number whose eight digits are the bytes of `digits`, lowest byte first.
#[inline]
fn join_digits(digits: u64) -> u64 {
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    (fours & 0xffff) * 10_000 + (fours >> 32)
}

/// The inverse of [`join_digits`]. Each multiply and shift divides every lane at once.
#[inline]
fn split_digits(value: u64) -> u64 {
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((pairs - tens * 10) << 8)
}
