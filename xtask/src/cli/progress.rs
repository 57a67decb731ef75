//! Shows how far a job has come, once it has taken long enough for anyone to wonder.

use std::io::IsTerminal;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{terminal, wording};
use crate::base::lock::locked;
use crate::base::text::printable;
use crate::judge::{Activity, Progress};

const FIRST_DRAWING: Duration = Duration::from_millis(300);
const REDRAWING: Duration = Duration::from_millis(100);
/// Where stderr is no terminal, a line is printed at most this often.
const PIPED_LINES: Duration = Duration::from_secs(5);

/// Shows that `name` is being compiled, while `work` does that.
pub fn compiling<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let _display = ProgressDisplay::start(name);
    work()
}

/// It is cleared when it is dropped.
pub struct ProgressDisplay {
    state: Arc<State>,
    /// Dropping the sender ends the thread.
    drawing: Option<(Sender<()>, JoinHandle<()>)>,
}

struct State {
    name: String,
    latest: Mutex<Progress>,
    bar: ProgressBar,
}

impl ProgressDisplay {
    /// Every job starts by compiling.
    pub fn start(name: &str) -> Self {
        let latest = Mutex::new(Activity::Compiling.into());
        let state = Arc::new(State { name: printable(name), latest, bar: ProgressBar::hidden() });
        let (working, ended) = mpsc::channel();
        let shared = Arc::clone(&state);
        let thread = thread::spawn(move || match std::io::stderr().is_terminal() {
            true => shared.draw_until(&ended),
            false => shared.print_until(&ended),
        });
        ProgressDisplay { state, drawing: Some((working, thread)) }
    }

    pub fn set(&self, progress: Progress) {
        *locked(&self.state.latest) = progress;
    }

    /// Takes the bar off the screen while `print` prints.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.state.bar.suspend(print)
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        if let Some((working, thread)) = self.drawing.take() {
            drop(working);
            let _ = thread.join();
        }
    }
}

impl State {
    fn line(&self, progress: Progress) -> String {
        format!("{}: {}", self.name, wording::progress(progress))
    }

    fn print_until(&self, ended: &Receiver<()>) {
        let mut printed = None;
        while goes_on_for(PIPED_LINES, ended) {
            let latest = *locked(&self.latest);
            if printed.replace(latest) != Some(latest) {
                terminal::progress(self.line(latest));
            }
        }
    }

    fn draw_until(&self, ended: &Receiver<()>) {
        if !goes_on_for(FIRST_DRAWING, ended) {
            return;
        }
        self.draw();
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        while goes_on_for(REDRAWING, ended) {
            self.draw();
        }
        self.bar.finish_and_clear();
    }

    fn draw(&self) {
        let progress = *locked(&self.latest);
        let template =
            if progress.total == 0 { "{spinner} {msg}" } else { "{spinner} [{bar:24}] {msg}" };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        self.bar.set_style(style.progress_chars("=> "));
        self.bar.update(|state| {
            state.set_len(progress.total as u64);
            state.set_pos(progress.done as u64);
        });
        self.bar.set_message(self.line(progress));
    }
}

fn goes_on_for(time: Duration, ended: &Receiver<()>) -> bool {
    ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
}
