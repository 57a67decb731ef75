//! The value of `--tolerance`.

pub fn parse(text: &str) -> Result<f64, &'static str> {
    let tolerance = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    tolerance.ok_or("expected a number from 0 to 1, such as 1e-6")
}
