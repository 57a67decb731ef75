// The part of every driver that reads checked tokens and writes LeetCode's text.

pub fn main(run: fn(&mut Feed, &mut String)) {
    let mut arguments = std::env::args_os().skip(1);
    let answers = arguments.next().expect("`ladle judge` names the answers' file");
    let mut number = || -> usize {
        let number = arguments.next().and_then(|it| it.to_str()?.parse().ok());
        number.expect("`ladle judge` gives the stack size and the number of cases")
    };
    let (stack, cases) = (number(), number());
    let thread = std::thread::Builder::new().name("main".into()).stack_size(stack);
    let solve = move || {
        let tokens = std::io::read_to_string(std::io::stdin()).expect("the case is readable");
        let mut feed = Feed(tokens.leak());
        let mut file = std::fs::File::create(answers).expect("the answers' file is writable");
        for _ in 0..cases {
            let mut out = String::new();
            run(&mut feed, &mut out);
            out.push('\n');
            std::io::Write::write_all(&mut file, out.as_bytes()).expect("the answer is written");
        }
    };
    if thread.spawn(solve).expect("the stack fits in memory").join().is_err() {
        std::process::exit(101);
    }
}

/// Writes the answer. It is never dropped, since dropping nodes is recursive.
fn finish(answer: impl Show, out: &mut String) {
    answer.show(out);
    std::mem::forget(answer);
}

fn first_k<T>(mut list: Vec<T>, k: i128) -> Vec<T> {
    if k < 0 || k > list.len() as i128 {
        std::eprintln!("the method returned k = {k}, but the list has {} elements", list.len());
        std::process::exit(1);
    }
    list.truncate(k as usize);
    list
}

pub struct Feed(&'static str);

impl Feed {
    fn token(&mut self) -> &'static str {
        let length = self.0.bytes().position(|byte| byte == b'\n').unwrap_or_else(|| misfit());
        let token = &self.0[..length];
        self.0 = &self.0[length + 1..];
        token
    }
}

/// The tokens fit the solution, so only a brute force with another signature gets here.
fn misfit() -> ! {
    std::eprintln!("the case does not fit this file's signature; give it the solution's");
    std::process::exit(1)
}

trait Take {
    fn take(feed: &mut Feed) -> Self;
}

trait Show {
    fn show(&self, out: &mut String);
}

macro_rules! scalars {
    ($show:ident: $($scalar:ty)*) => {$(
        impl Take for $scalar {
            fn take(feed: &mut Feed) -> Self {
                feed.token().parse().unwrap_or_else(|_| misfit())
            }
        }

        impl Show for $scalar {
            fn show(&self, out: &mut String) {
                $show(self, out)
            }
        }
    )*};
}

scalars!(show_plain: bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);
scalars!(show_float: f32 f64);

fn show_plain(value: &dyn std::fmt::Display, out: &mut String) {
    let _ = std::fmt::write(out, std::format_args!("{value}"));
}

/// Five decimals as on the site, and more where rounding would change the value.
fn show_float(value: &dyn std::fmt::Display, out: &mut String) {
    let start = out.len();
    show_plain(value, out);
    if out.ends_with(|last: char| last.is_ascii_digit()) {
        let decimals = out[start..].bytes().rev().position(|byte| byte == b'.');
        out.push_str(decimals.map_or(".00000", |decimals| &"00000"[decimals.min(5)..]));
    }
}

impl Take for &'static str {
    fn take(feed: &mut Feed) -> Self {
        let length: usize = Take::take(feed);
        let (text, rest) = feed.0.split_at(length);
        feed.0 = rest;
        text
    }
}

impl Take for String {
    fn take(feed: &mut Feed) -> Self {
        <&str as Take>::take(feed).to_owned()
    }
}

impl Take for char {
    fn take(feed: &mut Feed) -> Self {
        <&str as Take>::take(feed).parse().unwrap_or_else(|_| misfit())
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(feed: &mut Feed) -> Self {
        let length: usize = Take::take(feed);
        let mut elements = Vec::with_capacity(length);
        while elements.len() < length {
            elements.push(T::take(feed));
        }
        elements
    }
}

impl Show for () {
    fn show(&self, out: &mut String) {
        out.push_str("null");
    }
}

impl Show for str {
    fn show(&self, out: &mut String) {
        out.push('"');
        for c in self.chars() {
            match c {
                '"' => out.push_str("\\\""),
                '\\' => out.push_str("\\\\"),
                '\n' => out.push_str("\\n"),
                '\0'..='\x1f' => show_plain(&std::format_args!("\\u{:04x}", c as u32), out),
                _ => out.push(c),
            }
        }
        out.push('"');
    }
}

impl Show for String {
    fn show(&self, out: &mut String) {
        self.as_str().show(out)
    }
}

impl Show for char {
    fn show(&self, out: &mut String) {
        self.encode_utf8(&mut [0; 4]).show(out)
    }
}

impl<T: Show> Show for [T] {
    fn show(&self, out: &mut String) {
        out.push('[');
        for (index, element) in self.iter().enumerate() {
            if index > 0 {
                out.push(',');
            }
            element.show(out);
        }
        out.push(']');
    }
}

impl<T: Show> Show for Vec<T> {
    fn show(&self, out: &mut String) {
        self.as_slice().show(out)
    }
}

impl<T: Show + ?Sized> Show for &T {
    fn show(&self, out: &mut String) {
        T::show(self, out)
    }
}

impl<T: Show + ?Sized> Show for &mut T {
    fn show(&self, out: &mut String) {
        T::show(self, out)
    }
}
