//! Values that settings spell as text: times, sizes, editions and compiler versions.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A positive time, such as `"500ms"` or `"2.5s"`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Time(pub Duration);

/// A positive number of bytes, such as `"256MB"`. As judges mean them, `MB` is 2^20 and `KB` 2^10.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Size(pub u64);

/// A Rust edition, by its year.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edition(pub u16);

impl Edition {
    pub const NEWEST: Self = Edition(2024);
}

/// A release of Rust, such as `"1.89"`. Patch releases add no features, and are not told apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RustVersion {
    pub minor: u32,
}

impl RustVersion {
    pub const FIRST_WITH_2024: Self = RustVersion { minor: 85 };
}

/// The value of "number unit", where `units` gives the worth of each unit.
fn quantity(text: &str, units: &[(&[&str], f64)]) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let (_, worth) = units.iter().find(|(names, _)| names.contains(&unit))?;
    Some(number.trim().parse::<f64>().ok()? * worth)
}

impl FromStr for Time {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let units: [(&[&str], f64); 2] = [
            (&["ms", "msec", "milliseconds"], 1e-3),
            (&["s", "sec", "secs", "second", "seconds", "초"], 1.0),
        ];
        quantity(text, &units)
            .filter(|seconds| (1e-3..=86_400.0).contains(seconds))
            .map(|seconds| Time(Duration::from_micros((seconds * 1e6).round() as u64)))
            .ok_or(r#"a time from 1ms to a day, with its unit, such as "2s" or "500ms""#)
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let units: [(&[&str], f64); 4] = [
            (&["b", "bytes"], 1.0),
            (&["k", "kb", "kib", "kilobytes"], 1024.0),
            (&["m", "mb", "mib", "megabytes"], 1024f64.powi(2)),
            (&["g", "gb", "gib", "gigabyte", "gigabytes"], 1024f64.powi(3)),
        ];
        quantity(text, &units)
            .filter(|bytes| (1.0..=1024f64.powi(4)).contains(bytes))
            .map(|bytes| Size(bytes as u64))
            .ok_or(r#"a size from 1B to 1024GB, with its unit, such as "256MB" or "64KB""#)
    }
}

impl FromStr for Edition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(year @ (2015 | 2018 | 2021 | 2024)) => Ok(Edition(year)),
            _ => Err("an edition: 2015, 2018, 2021 or 2024"),
        }
    }
}

impl FromStr for RustVersion {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let minor = text.strip_prefix("1.").and_then(|rest| rest.split('.').next()?.parse().ok());
        minor
            .map(|minor| RustVersion { minor })
            .ok_or(r#"a Rust version in quotes, such as "1.89""#)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.as_micros() as f64 {
            micros @ ..1e6 => write!(f, "{}ms", micros / 1e3),
            micros => write!(f, "{}s", micros / 1e6),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.trailing_zeros() {
            20.. => write!(f, "{}MB", self.0 >> 20),
            10.. => write!(f, "{}KB", self.0 >> 10),
            _ => write!(f, "{}B", self.0),
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for RustVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}

impl Serialize for Edition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u16(self.0)
    }
}

/// Reads any scalar through `FromStr`, so that a bare `2` is told which unit it lacks.
fn parsed<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err = &'static str>,
{
    let text = match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::String(text) => text,
        // 1.80 would read as 1.8, so a float is never taken for its digits.
        serde_json::Value::Number(number) if !number.is_f64() => number.to_string(),
        _ => String::new(),
    };
    text.parse().map_err(|wanted| de::Error::custom(format_args!("expected {wanted}")))
}

macro_rules! deserialize_by_parsing {
    ($($unit:ty),*) => {$(
        impl<'de> Deserialize<'de> for $unit {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                parsed(deserializer)
            }
        }
    )*};
}

deserialize_by_parsing!(Time, Size, Edition, RustVersion);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_read_as_statements_write_them() {
        assert_eq!("2.5s".parse(), Ok(Time(Duration::from_millis(2500))));
        assert_eq!("1 초".parse(), Ok(Time(Duration::from_secs(1))));
        assert_eq!("256 megabytes".parse(), Ok(Size(256 << 20)));
        assert_eq!("512M".parse(), Ok(Size(512 << 20)));
        assert_eq!("1.94.1".parse(), Ok(RustVersion { minor: 94 }));
    }

    #[test]
    fn units_print_as_they_are_read() {
        for text in ["250ms", "1s", "1.5s", "40s"] {
            assert_eq!(text.parse::<Time>().unwrap().to_string(), text);
        }
        for text in ["1024MB", "1536KB", "1000B"] {
            assert_eq!(text.parse::<Size>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_value_with_no_unit_or_no_sense_is_refused() {
        for text in ["2", "", "s", "0s", "-1s", "nans", "infs", "1e400s", "2 MB", "1,5s"] {
            assert!(text.parse::<Time>().is_err(), "{text}");
        }
    }
}
