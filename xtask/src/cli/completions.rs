use super::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _command: clap::Command) -> anyhow::Result<Status> {
    anyhow::bail!("not written yet")
}
