//! Writes a shape as a generator: its header, and the functions around the [`pieces`] of a test.

use super::pieces;
use super::shape::{Framing, Shape};
use crate::import::generator::source::{GeneratorCode, SourceWriter};

pub fn write(shape: &Shape) -> GeneratorCode {
    let mut code = GeneratorCode::default();
    let header = &mut code.header;
    header.header_comment("Prints one input. `stress` runs it as `gen <seed> <size>`.");
    header.header_comment("");
    header.header_comment(
        "The format, every bound and every alphabet are only guessed from the samples. Check them \
         against the statement, and add what else it promises, such as that an answer exists.",
    );
    for doubt in &shape.doubts {
        header.header_comment(&format!("Not understood: {doubt}"));
    }
    // The first pass shows which of `size`, `side` and `cap` the test needs.
    let mut draft = SourceWriter::default();
    pieces::write(shape, &mut draft);
    let lines = draft.text().lines().filter(|line| !line.trim_start().starts_with("//"));
    let words = Vec::from_iter(lines.flat_map(|line| {
        let code = line.split('"').next().unwrap_or_default();
        code.split(|it: char| !it.is_alphanumeric())
    }));
    let [size, side, cap] = ["size", "side", "cap"].map(|name| words.contains(&name));
    let test = |out: &mut SourceWriter| {
        if side {
            out.comment("Two sides multiply, so each stays near the root of a large size.");
            out.line("let side = size.min(10).max((size as f64).sqrt() as usize);");
        }
        if cap {
            out.comment("Numbers stay small at small sizes, where a brute force has to keep up.");
            out.line("let cap = size.saturating_mul(size).max(100);");
        }
        pieces::write(shape, out);
    };
    functions(shape, &mut code.items, size || side || cap, test);
    code
}

fn functions(
    shape: &Shape,
    out: &mut SourceWriter,
    has_size: bool,
    test: impl Fn(&mut SourceWriter),
) {
    let (least, is_one_test) = (shape.least_size(), shape.framing == Framing::OneTest);
    if !is_one_test {
        let size = if has_size { ", size: usize" } else { "" };
        out.open(format!("fn generate(io: &mut Io, random: &mut Random{size})"));
        test(out);
        out.close();
        out.blank();
    }
    out.open("fn main()");
    let size = if has_size || !is_one_test { "size" } else { "_size" };
    out.line(format!("let (mut random, {size}) = Random::from_args();"));
    out.line("let mut io = Io::stdio();");
    if size == "size" {
        out.line(format!("let size = size.max({least});"));
    }
    if is_one_test {
        test(out);
        return out.close();
    }
    let room = if least > 1 { format!("(size / {least})") } else { "size".to_owned() };
    out.line(format!("let cases = random.range(1..={room}.min(5));"));
    if shape.framing == Framing::Counted {
        out.line("io.println(cases);");
    }
    out.open("for _ in 0..cases");
    if has_size {
        out.comment("The tests share the size.");
    }
    out.line(format!(
        "generate(&mut io, &mut random{});",
        if has_size { ", size / cases" } else { "" }
    ));
    out.close();
    if let Framing::ClosedBy(line) = &shape.framing {
        out.line(format!("io.println({line:?});"));
    }
    out.close();
}
