//! Integers read and printed eight digits at a time. These are methods of their own so that a
//! bundle pays for them only when they are used.

use super::Io;
use std::{fmt::Display, io::Write, str::FromStr};

/// Multiplying by this repeats a byte through a word.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;
const POWERS: [u64; 9] = [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000];
const GROUP: u64 = POWERS[8];
/// Room for a few blanks, a sign, three words of digits and the byte after them.
const WINDOW: usize = 32;

impl Io {
    /// Reads an integer like [`read`](Self::read), several times faster.
    #[inline(always)]
    #[track_caller]
    pub fn int<T: TryFrom<i64> + FromStr>(&mut self) -> T {
        if let Some((value, len)) = leading_int(&self.text[self.at..]) {
            if let Ok(value) = T::try_from(value) {
                self.at += len;
                return value;
            }
        }
        self.parse()
    }

    /// Reads `len` integers like [`vec`](Self::vec), several times faster.
    #[track_caller]
    pub fn ints<T: TryFrom<i64> + FromStr>(&mut self, len: usize) -> Vec<T> {
        let mut values = Vec::with_capacity(len);
        for _ in 0..len {
            values.push(self.int());
        }
        values
    }

    /// Prints an integer like [`println`](Self::println), faster.
    #[inline]
    pub fn println_int(&mut self, value: impl TryInto<i64> + Display + Copy) {
        let Ok(value) = value.try_into() else {
            return self.println(value);
        };
        let size = value.unsigned_abs();
        let (high, low) = (size / GROUP, size % GROUP);
        let (mut text, mut start) = ([b'\n'; 25], 0);
        let mut put = |at: usize, digits: u64| {
            text[at..][..8].copy_from_slice(&(digits | ZEROS).to_le_bytes());
            // Leading zeros are left out, but never the last digit.
            start = at + (digits | 1 << 56).trailing_zeros() as usize / 8;
        };
        put(16, split_digits(low));
        if high > 0 {
            put(8, split_digits(high % GROUP));
        }
        if high >= GROUP {
            put(0, four_digits(high / GROUP) << 32);
        }
        text[start - 1] = b'-';
        self.sink.write_all(&text[start - usize::from(value < 0)..]).unwrap();
    }
}

/// The integer that `text` starts with, and the bytes it takes. `None` leaves all that is unusual
/// to the general parser, which also words the errors.
#[inline(always)]
fn leading_int(text: &[u8]) -> Option<(i64, usize)> {
    let text = text.get(..WINDOW)?;
    let blanks = match text {
        [0..=b' ', b'!'..=u8::MAX, ..] => 1,
        _ => (0..4).find(|&place| text[place] > b' ')?,
    };
    // A copy for each sign, so that finding the end does not wait for the sign.
    match text[blanks] {
        b'-' => int_from(text, blanks + 1, true),
        _ => int_from(text, blanks, false),
    }
}

#[inline(always)]
fn int_from(text: &[u8], start: usize, negative: bool) -> Option<(i64, usize)> {
    let word =
        |offset: usize| u64::from_le_bytes(text[start + offset..][..8].try_into().unwrap()) ^ ZEROS;
    let (size, len) = if non_digits(word(0)) != 0 {
        append_digits(0, 0, word(0))
    } else if non_digits(word(8)) != 0 {
        append_digits(join_digits(word(0)), 8, word(8))
    } else if non_digits(word(16)) as u32 != 0 {
        // At most three more, which 32 bits hold.
        let count = (non_digits(word(16)) as u32).trailing_zeros() as usize / 8;
        let last = (word(16) as u32) << (24 - 8 * count) << 8;
        let pairs = (last * 10 + (last >> 8)) & 0x00ff_00ff;
        let last = pairs.wrapping_mul(1 + (100 << 16)) >> 16;
        let first = join_digits(word(0)) * GROUP + join_digits(word(8));
        (first * POWERS[count] + u64::from(last), 16 + count)
    } else {
        return None;
    };
    let size = size as i64;
    // "-0" is an error for unsigned types, and 19 digits never wrap past the sign.
    let plain = text[start + len] <= b' ' && len > 0 && size >= i64::from(negative);
    plain.then(|| (if negative { -size } else { size }, start + len))
}

/// The top bit of each byte that is over 9. Only the lowest such bit is reliable.
#[inline]
fn non_digits(word: u64) -> u64 {
    (word.wrapping_add(EACH_BYTE * 0x76) | word) & (EACH_BYTE * 0x80)
}

/// A number of `len` digits, followed by the seven or fewer that `word` starts with.
#[inline]
fn append_digits(number: u64, len: usize, word: u64) -> (u64, usize) {
    let count = non_digits(word).trailing_zeros() as usize / 8;
    (number * POWERS[count] + join_digits(word << (56 - 8 * count) << 8), len + count)
}

/// The number whose eight digits are the bytes of `digits`, lowest byte first.
#[inline]
fn join_digits(digits: u64) -> u64 {
    // Every other byte of `pairs` holds two digits. Each product weighs two such bytes.
    let pairs = digits * 10 + (digits >> 8);
    let weighed = |pairs: u64, weights| (pairs & 0x0000_00ff_0000_00ff).wrapping_mul(weights);
    let odd = weighed(pairs, 100 + (1_000_000 << 32));
    odd.wrapping_add(weighed(pairs >> 16, 1 + (10_000 << 32))) >> 32
}

/// The inverse of [`join_digits`].
#[inline]
fn split_digits(group: u64) -> u64 {
    let (high, low) = (group as u32 / 10_000, group as u32 % 10_000);
    four_digits(high.into()) | (four_digits(low.into()) << 32)
}

#[inline]
fn four_digits(value: u64) -> u64 {
    static FOURS: [u32; 10_000] = {
        let (mut table, mut n) = ([0; 10_000], 1);
        while n < 10_000 {
            table[n] = (table[n / 10] >> 8) | ((n as u32 % 10) << 24);
            n += 1;
        }
        table
    };
    FOURS[value as usize].into()
}
