//! What a word of an output may be read as.

/// Integers, floats, `char` and `String`. These are stricter than `str::parse`, as sites are:
/// `+1`, `01` and `-0` are no integers, and `NaN` and `inf` no numbers.
pub trait Token: Sized {
    /// What it is called in a message.
    const NAME: &'static str;

    /// `None` if the word is not one.
    fn from_word(word: &str) -> Option<Self>;
}

macro_rules! tokens {
    ($name:literal, $is_valid:expr, $($T:ty)*) => {$(
        impl Token for $T {
            const NAME: &'static str = $name;

            fn from_word(word: &str) -> Option<Self> {
                let is_valid: fn(&str, &$T) -> bool = $is_valid;
                word.parse().ok().filter(|value| is_valid(word, value))
            }
        }
    )*};
}
tokens!("an integer", |word, _| is_plain(word), u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
tokens!("a number", |_, value| value.is_finite(), f32 f64);
tokens!("a character", |_, _| true, char);
tokens!("a word", |_, _| true, String);

fn is_plain(integer: &str) -> bool {
    integer == "0" || !integer.trim_start_matches('-').starts_with(['+', '0'])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn an_integer_is_read_only_as_rust_prints_it() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let len = random.range(1..=4);
            let word: String =
                (0..len).map(|_| random.pick(&['-', '+', '0', '1', '2', '8'])).collect();
            let printed_so = (i8::MIN..=i8::MAX).find(|value| value.to_string() == word);
            assert_eq!(i8::from_word(&word), printed_so, "{word}");
        }
    }

    #[test]
    fn a_number_is_finite() {
        assert_eq!(f64::from_word("-2.50"), Some(-2.5));
        assert_eq!(["NaN", "inf", "1e999", "1,5"].map(f64::from_word), [None; 4]);
    }
}
