// The part of a driver that keeps the number which the solution asks about.

static HIDDEN: std::sync::atomic::AtomicI32 = std::sync::atomic::AtomicI32::new(0);

fn hide(number: i32) {
    HIDDEN.store(number, std::sync::atomic::Ordering::Relaxed);
}

pub fn hidden() -> i32 {
    HIDDEN.load(std::sync::atomic::Ordering::Relaxed)
}
