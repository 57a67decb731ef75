//! Measures whether `scale` tells slow solutions from right ones, and prints the table.

use anyhow::{Context, Result};

use crate::timed::Timed;
use crate::workspace::Workspace;

pub fn report(problems: &[&Timed], workspaces: &[Workspace], options: &[String]) -> Result<()> {
    println!("\n| Solution | Is | Binary | Verdict | Last size | Its CPU time | `scale` takes |");
    println!("|---|---|--:|---|--:|--:|--:|");
    // For each binary, the slow solutions that it fails, and the right ones that it passes.
    let mut counts = vec![(0, 0); workspaces.len()];
    for problem in problems {
        for (binary, workspace) in workspaces.iter().enumerate() {
            let events = workspace.run("scale", problem.name, options)?;
            let verdict = events.last("scaled").and_then(|it| it["verdict"].as_str());
            let verdict = verdict.context("`scale` gave no verdict")?;
            let row = events.last("row").context("`scale` timed nothing")?;
            println!(
                "| {} | {} | {} | {verdict} | {} | {:.0} ms | {:.1} s |",
                problem.name,
                if problem.is_slow { "slow" } else { "right" },
                binary + 1,
                row["size"],
                row["cpu_ms"].as_f64().context("no `cpu_ms`")?,
                events.time_to("scaled")?.as_secs_f64()
            );
            counts[binary].0 += usize::from(problem.is_slow && verdict == "TLE");
            counts[binary].1 += usize::from(!problem.is_slow && verdict == "RAN");
        }
    }
    let slow = problems.iter().filter(|it| it.is_slow).count();
    let right = problems.len() - slow;
    println!();
    for (binary, (caught, passed)) in (1..).zip(counts) {
        println!(
            "Binary {binary} catches {caught} of {slow} slow, and passes {passed} of {right} right."
        );
    }
    Ok(())
}
