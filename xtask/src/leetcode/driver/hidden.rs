// The part of a driver that keeps the number which the solution asks about.

static HIDDEN: std::sync::OnceLock<i32> = std::sync::OnceLock::new();

fn hide(number: i32) {
    HIDDEN.get_or_init(|| number);
}

pub fn hidden() -> i32 {
    *HIDDEN.get().expect("the number is hidden before the call")
}
