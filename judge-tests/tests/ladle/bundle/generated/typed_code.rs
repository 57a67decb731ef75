//! Well-typed expressions over a [`Library`], which pass their values through all kinds of code.

use algo::random::Random;

use super::typed_library::{INTEGERS, Library, Operand, TYPES};

/// Each gives back the value `@`, whose type is `#`. `%` is a value of some other type.
const DETOURS: [&str; 31] = [
    "same(@)",
    "same::<#>(@)",
    "apply(@, |v| v)",
    "first([@])",
    "Holder::new(@).take()",
    "(Holder { held: @ }).held",
    "(%, @).1",
    "Some(@).unwrap()",
    "(*Box::new(@))",
    "vec![@].pop().unwrap()",
    "[@].into_iter().map(|v| v).next().unwrap()",
    "[%].into_iter().map(|_| @).last().unwrap()",
    "Some(%).map_or_else(|| unreachable!(), |_| @)",
    "(|| @)()",
    "({ let v = %; let v = @; v })",
    "({ let v = @; { let v = %; } v })",
    "({ let v; v = @; v })",
    "({ let (v, w); (w, v) = (%, @); v })",
    "({ let mut all = Vec::new(); all.push(@); all.remove(0) })",
    "({ let v = %; lib::bind!(v = @); v })",
    "({ let v = @; lib::through!(v) })",
    "({ let v = @; #[cfg(any(unix, windows))] let v = v; #[cfg(not(any(unix, windows)))] let v = %; v })",
    "(if mix(1, 2) == 0 { unreachable!() } else { @ })",
    "(match (Either::<u8, #>::Right { value: @ }) { Either::Right { value } => value, Either::Left(_) => panic!() })",
    "({ let mut last = None; for (_, v) in [(%, @)] { last = Some(v); } last.unwrap() })",
    "(loop { break @; })",
    "({ type Local = Same<#>; let v: Local = @; v })",
    "({ let v = %; { use std::convert::identity as v; v(@) } })",
    "({ let identity = %; { use std::convert::*; identity(@) } })",
    "({ let v = @; let call = move || v; (&call).to_owned()() })",
    "({ let v = @; vec![move || v; 2].remove(0)() })",
];

pub struct Coder<'c> {
    pub random: &'c mut Random,
    pub library: &'c Library,
}

impl Coder<'_> {
    /// An expression of type `u64`.
    pub fn number(&mut self) -> String {
        let of = self.random.range(0..TYPES);
        let (value, methods) = (self.value(of, 2), &self.library.methods[of]);
        match self.random.range(0..11) {
            0..3 if !methods.is_empty() => {
                let receiver = self.random.pick(&["@", "(&@)", "Box::new(@)", "(&&@)"]);
                format!("{}.{}()", receiver.replace('@', &value), self.random.pick(methods))
            }
            3 => format!("{value}[0]"),
            4 => format!("format!(\"{{}}\", {value}).parse::<u64>().unwrap()"),
            5 => format!("(&Holder::new({value})).rank()"),
            6 => format!("u64::from({value} == {})", self.value(of, 1)),
            7 => format!("{}.width()", self.integer()),
            8 => format!("{}.pow(2)", self.random.pick(&["3u64", "(&3u64)", "(&&3u64)"])),
            _ => format!("{value}.0"),
        }
    }

    /// Without a suffix, the compiler takes a literal for an `i32`, but only if that impl is there.
    fn integer(&mut self) -> String {
        let of = self.random.pick(&INTEGERS);
        match self.random.range(0..8) {
            0 => format!("3{of}"),
            1 => format!("(4 as {of})"),
            2 => format!("(1 + 2{of})"),
            3 => format!("(1 << 2{of})"),
            4 => format!("({{ let mut n = 0; n += 2{of}; n }})"),
            5 => format!("({{ let n: {of} = 5; n }})"),
            _ => "6".to_owned(),
        }
    }

    fn value(&mut self, of: usize, depth: usize) -> String {
        let value = self.plain_value(of, depth);
        if self.random.chance(0.4) {
            return value;
        }
        let other = format!("T{}(0)", (of + self.random.range(1..TYPES)) % TYPES);
        let detour = self.random.pick(&DETOURS).replace("#>", &format!("T{of}>"));
        detour.replace('%', &other).replace('@', &value)
    }

    fn plain_value(&mut self, of: usize, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return format!("T{of}({})", self.random.range(1..100));
        };
        let written = self.random.pick(&["T", "Alias", "Renamed"]);
        let stated = |value: String| format!("({{ let v: {written}{of} = {value}; v }})");
        let sources = self.library.conversions.iter().filter(|&&(_, target)| target == of);
        let sources: Vec<usize> = sources.map(|&(source, _)| source).collect();
        match self.random.range(0..16) {
            0 => format!("{written}{of}::from({})", self.integer()),
            1 => stated(format!("{}.into()", self.integer())),
            2 | 3 if !sources.is_empty() => {
                let source = self.random.pick(&sources);
                let source = self.value(source, depth);
                self.random.pick(&[
                    stated(format!("{source}.into()")),
                    format!("Some({source}).map(T{of}::from).unwrap()"),
                    format!("(|| -> Result<(), T{of}> {{ Err({source})? }})().err().unwrap()"),
                ])
            }
            4 => format!("(&{}).clone()", self.value(of, depth)),
            5 => format!("(-{})", self.value(of, depth)),
            6 => stated(self.random.pick(&["Default::default()", "\"\".parse().unwrap()"]).into()),
            7 => format!("[{}].into_iter().sum::<T{of}>()", self.value(of, depth)),
            8 => format!("vec![{}; 2].remove(0)", self.value(of, depth)),
            9 if of == 0 => {
                let any = self.random.range(0..TYPES);
                format!("{}.into_iter().next().unwrap()", self.value(any, depth))
            }
            _ => self.operation(of, depth),
        }
    }

    fn operation(&mut self, of: usize, depth: usize) -> String {
        let fitting: Vec<_> =
            self.library.operators.iter().filter(|own| own.output == of).collect();
        if fitting.is_empty() {
            return self.value(of, depth);
        }
        let operator = self.random.pick(&fitting);
        let left = self.value(operator.left, depth);
        let right = match operator.right {
            Operand::Type(of) => self.value(of, depth),
            Operand::Integers => self.integer(),
        };
        let result = match self.random.range(0..6) {
            0 => format!("{left}.{}({right})", operator.method),
            1 => format!("{}::{}({left}, {right})", operator.name, operator.method),
            2 if operator.name == "Add" => format!("sum({left}, {right})"),
            _ => format!("({left} {} {right})", operator.sign),
        };
        // Until a literal has its type, the compiler does not know the result's.
        match operator.right {
            Operand::Integers => format!("same::<T{of}>({result})"),
            Operand::Type(_) => result,
        }
    }
}
