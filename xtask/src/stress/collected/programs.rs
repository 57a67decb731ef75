//! Builds a collection's programs when they are first needed, and keeps track of the broken ones.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;

use crate::base::cancel::{Cancellation, Hook};
use crate::base::fault::Fault;
use crate::base::lock::locked;
use crate::base::parallel;
use crate::base::process::Schedule;
use crate::judge::report::{Cause, RunFault};
use crate::judge::{Executable, HelperBuilder, Obstruction, Unbuilt};
use crate::stress::events::{StressEvent, StressSink};
use crate::stress::obstacle::Obstacle;
use crate::stress::omission::{Omission, Reason};
use crate::stress::recipe::Recipe;
use crate::workspace::collection::{Collected, CollectedProgram};
use crate::workspace::{Problem, Workspace};

/// A program is not run again once it has timed out this often, as each time takes seconds.
const TIMEOUTS: usize = 2;

type Build = OnceLock<Result<Option<Arc<Executable>>, Fault>>;

pub struct Collection<'c> {
    pub contents: &'c Collected,
    workspace: &'c Workspace,
    pub problem: &'c Problem,
    sink: StressSink<'c>,
    schedule: Schedule,
    _cancellation: Hook,
    builds: Mutex<HashMap<PathBuf, Arc<Build>>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The names of the programs that cannot be built, or were given up.
    unused: BTreeSet<String>,
    /// Each is told once, however many programs need it.
    missing_tools: BTreeSet<String>,
    /// By the program's name.
    timeouts: HashMap<String, usize>,
    omissions: Vec<Omission>,
}

impl State {
    fn has_given_up(&self, name: &str) -> bool {
        self.timeouts.get(name).is_some_and(|&count| count >= TIMEOUTS)
    }

    /// Gives the name of the program that is given up for this, if any.
    fn count_timeout<'r>(&mut self, reason: &'r Reason) -> Option<&'r str> {
        let Reason::Fault(Cause::HelperFailed(failure)) = reason else { return None };
        if !matches!(failure.fault, Some(RunFault::CpuTime { .. } | RunFault::Waiting { .. })) {
            return None;
        }
        let name = &failure.helper.name;
        *self.timeouts.entry(name.clone()).or_default() += 1;
        (self.has_given_up(name) && self.unused.insert(name.clone())).then_some(name)
    }
}

impl<'c> Collection<'c> {
    pub fn new(
        contents: &'c Collected,
        (workspace, problem): (&'c Workspace, &'c Problem),
        sink: StressSink<'c>,
        cancellation: &Cancellation,
    ) -> Self {
        let (own, _cancellation) = cancellation.child();
        let (schedule, builds, state) = (Schedule::until(&own), Mutex::default(), Mutex::default());
        Collection { contents, workspace, problem, sink, schedule, _cancellation, builds, state }
    }

    /// `None` for one that cannot be built, or was given up.
    pub fn program(&self, program: &CollectedProgram) -> Result<Option<Arc<Executable>>> {
        Ok(self.built(program)?.filter(|built| !self.has_given_up(built)))
    }

    /// `None` for one that cannot be built.
    pub fn built(&self, program: &CollectedProgram) -> Result<Option<Arc<Executable>>> {
        let slot = Arc::clone(locked(&self.builds).entry(program.path.clone()).or_default());
        let build = || self.build(program).map(|it| it.map(Arc::new)).map_err(|it| Fault::of(&it));
        Ok(slot.get_or_init(build).clone()?)
    }

    /// `None` if there is none, or if it cannot be built.
    pub fn validator(&self) -> Result<Option<Arc<Executable>>> {
        let Some(validator) = &self.contents.validator else { return Ok(None) };
        let built = self.program(validator)?;
        if built.is_none() {
            let warning = "the collection's validator is not used, so an input may be invalid";
            self.sink.warn(warning.to_owned());
        }
        Ok(built)
    }

    /// A warning says why it cannot be built.
    fn build(&self, program: &CollectedProgram) -> Result<Option<Executable>> {
        let Collection { workspace, problem, schedule, .. } = self;
        let builder = HelperBuilder { workspace, problem, signature: None, schedule };
        let built = builder.build_collected(program)?;
        schedule.cancellation.check()?;
        Ok(built.map_err(|unbuilt| self.note_unbuilt(&unbuilt)).ok())
    }

    /// Builds them side by side. Each one's error comes when it is asked for.
    pub fn prepare(&self, programs: &[&CollectedProgram]) {
        parallel::map(programs, |program| self.program(program).is_ok());
    }

    pub fn warn(&self, warning: String) {
        self.sink.warn(warning);
    }

    pub fn cancellation(&self) -> &Cancellation {
        &self.schedule.cancellation
    }

    pub fn stop_building(&self) {
        self.schedule.cancellation.cancel();
    }

    fn note_unbuilt(&self, unbuilt: &Unbuilt) {
        let mut state = locked(&self.state);
        state.unused.insert(unbuilt.name.clone());
        let is_news = match &unbuilt.obstruction {
            Obstruction::MissingTool(why) => state.missing_tools.insert(why.clone()),
            _ => true,
        };
        if is_news {
            self.sink.warn(unbuilt.to_string());
        }
    }

    pub fn has_given_up(&self, program: &Executable) -> bool {
        locked(&self.state).has_given_up(&program.name)
    }

    /// Keeps `reason` to be told in the end, and gives the obstacle that leaves the input out.
    pub fn leave_out(&self, recipe: &Recipe, reason: Reason) -> Obstacle {
        let omission = Omission { recipe: recipe.clone(), reason, count: 1 };
        let state = &mut *locked(&self.state);
        if let Some(name) = state.count_timeout(&omission.reason) {
            self.sink.warn(format!("{name} is too slow, and is not run again"));
        }
        match state.omissions.iter_mut().find(|known| known.is_like(&omission)) {
            Some(known) => known.count += 1,
            None => state.omissions.push(omission.clone()),
        }
        Obstacle::LeftOut(Box::new(omission))
    }

    /// The files' names of the programs that cannot be built, or were given up.
    pub fn unused_programs(&self) -> Vec<String> {
        let file_name = |name: &String| Some(Path::new(name).file_name()?.to_str()?.to_owned());
        locked(&self.state).unused.iter().filter_map(file_name).collect()
    }

    /// Tells those that have not been told.
    pub fn tell_omissions(&self) {
        let omissions = std::mem::take(&mut locked(&self.state).omissions);
        for omission in omissions.iter().filter(|it| it.reason != Reason::LacksProgram) {
            self.sink.tell(StressEvent::LeftOut(omission));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::judge::report::{Helper, HelperFailure, HelperRole};

    fn failure(name: &str, fault: RunFault) -> Reason {
        let helper = Helper { role: HelperRole::Generator, name: name.to_owned() };
        let failure = HelperFailure { helper, fault: Some(fault), printed: String::new() };
        Reason::Fault(Cause::HelperFailed(Box::new(failure)))
    }

    #[test]
    fn a_program_is_given_up_at_its_second_timeout_and_that_is_told_once() {
        let busy = || RunFault::CpuTime { limit: Duration::ZERO };
        let mut state = State::default();
        for (name, fault, is_told, is_given_up) in [
            ("a", busy(), false, false),
            ("a", RunFault::ExitStatus(1), false, false),
            ("b", busy(), false, false),
            ("a", RunFault::Waiting { waited: Duration::ZERO }, true, true),
            ("a", busy(), false, true),
        ] {
            assert_eq!(state.count_timeout(&failure(name, fault)), is_told.then_some(name));
            assert_eq!(state.has_given_up(name), is_given_up);
        }
        assert_eq!(Vec::from_iter(state.unused), ["a"]);
    }
}
