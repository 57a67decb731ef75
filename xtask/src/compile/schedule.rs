//! How a run of the compiler shares the machine with other work.

use std::io::{self, Read};
use std::process::{Child, Output};
use std::sync::{Arc, Mutex};

use crate::cancel::Cancellation;
use crate::lock::locked;
use crate::run::{Priority, lower_priority};

#[derive(Clone, Default)]
pub(crate) struct Schedule {
    pub cancellation: Cancellation,
    /// Set where another build is wanted sooner.
    pub priority: Option<Priority>,
}

impl Schedule {
    pub fn until(cancellation: &Cancellation) -> Self {
        Schedule { cancellation: cancellation.clone(), priority: None }
    }

    /// Waits for a compiler whose stderr is piped, and kills it on cancellation.
    pub(super) fn finish(&self, mut child: Child) -> io::Result<Output> {
        if let Some(priority) = self.priority {
            lower_priority(&child, priority);
        }
        let mut pipe = child.stderr.take().expect("stderr is piped");
        let child = Arc::new(Mutex::new(child));
        let shared = Arc::clone(&child);
        let kill = move || drop(locked(&shared).kill());
        let hook = self.cancellation.on_cancel(kill);
        let mut stderr = Vec::new();
        pipe.read_to_end(&mut stderr)?;
        drop(hook);
        let status = locked(&child).wait()?;
        Ok(Output { status, stdout: Vec::new(), stderr })
    }
}
