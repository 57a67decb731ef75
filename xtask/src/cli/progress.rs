//! Shows how far a job has come, once it has taken long enough for anyone to wonder.

use std::io::IsTerminal;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::terminal;
use crate::judge::Progress;
use crate::lock::locked;
use crate::text::printable;

/// Does `work`, which tells of its progress through the function that it is given.
pub fn during<T>(name: &str, work: impl FnOnce(&(dyn Fn(Progress) + Sync)) -> T) -> T {
    with_bar(name, |progress, _| work(progress))
}

/// As [`during`], for work that prints. It has to do so within the bar's `suspend`.
pub fn with_bar<T>(
    name: &str,
    work: impl FnOnce(&(dyn Fn(Progress) + Sync), &ProgressBar) -> T,
) -> T {
    let mut result = None;
    show(name, Box::new(|progress, bar| result = Some(work(progress, bar))));
    result.expect("the work has been done")
}

type Work<'w> = Box<dyn FnOnce(&(dyn Fn(Progress) + Sync), &ProgressBar) + 'w>;

/// Not generic, so that the code for threads is compiled once.
fn show(name: &str, work: Work) {
    let latest = Mutex::new(Progress::of("starting"));
    let latest = || locked(&latest);
    let (working, ended) = mpsc::channel::<()>();
    let (name, bar) = (printable(name), &ProgressBar::hidden());
    thread::scope(|scope| {
        scope.spawn(move || {
            let goes_on_for = |milliseconds| {
                ended.recv_timeout(Duration::from_millis(milliseconds))
                    == Err(RecvTimeoutError::Timeout)
            };
            if !std::io::stderr().is_terminal() {
                while goes_on_for(5000) {
                    terminal::progress(format_args!("{name}: {}", words(*latest())));
                }
            } else if goes_on_for(300) {
                draw(bar, &name, *latest());
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while goes_on_for(100) {
                    draw(bar, &name, *latest());
                }
                bar.finish_and_clear();
            }
        });
        let _working = working;
        work(&|progress| *latest() = progress, bar)
    })
}

fn words(Progress { activity, done, total }: Progress) -> String {
    if total == 0 { activity.to_owned() } else { format!("{activity} {done}/{total}") }
}

fn draw(bar: &ProgressBar, name: &str, progress: Progress) {
    let template =
        if progress.total == 0 { "{spinner} {msg}" } else { "{spinner} [{bar:24}] {msg}" };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.set_style(style.progress_chars("=> "));
    bar.update(|state| {
        state.set_len(progress.total as u64);
        state.set_pos(progress.done as u64);
    });
    bar.set_message(format!("{name}: {}", words(progress)));
}
