// The part of a driver that reads and writes nested integers.

impl Take for super::NestedInteger {
    fn take(feed: &mut Feed) -> Self {
        match feed.token() {
            "list" => Self::List(Take::take(feed)),
            number => Self::Int(number.parse().unwrap_or_else(|_| misfit())),
        }
    }
}

impl Show for super::NestedInteger {
    fn show(&self, out: &mut String) {
        match self {
            Self::Int(number) => number.show(out),
            Self::List(elements) => elements.show(out),
        }
    }
}
