use std::fmt::Display;
use std::io::Write as _;

/// Buffered output.
struct Io(std::io::BufWriter<std::io::Stdout>);

impl Io {
    fn stdio() -> Self {
        Io(std::io::BufWriter::new(std::io::stdout()))
    }

    fn println(&mut self, value: impl Display) {
        writeln!(self.0, "{value}").unwrap();
    }

    fn print_row(&mut self, values: impl IntoIterator<Item = impl Display>) {
        let words: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
        self.println(words.join(" "));
    }

    fn print_lines(&mut self, values: impl IntoIterator<Item = impl Display>) {
        values.into_iter().for_each(|value| self.println(value));
    }
}
