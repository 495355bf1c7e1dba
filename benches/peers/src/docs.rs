//! The table of `docs/performance.md`: each row from the run in which it was least favourable to Spark.

use std::error::Error;
use std::process::{Command, Stdio};

use crate::row::Row;

const RUNS: usize = 3;

pub fn print(groups: &[String]) -> Result<(), Box<dyn Error>> {
    let mut worst = run(1, groups)?;
    for number in 2..=RUNS {
        for (kept, row) in worst.iter_mut().zip(run(number, groups)?) {
            if row.cost > kept.cost {
                *kept = row;
            }
        }
    }
    println!("| Workload | Spark | Beside | Theirs | Ratio |\n|---|--:|---|--:|--:|");
    worst.iter().for_each(|row| println!("{}", row.figures()));
    Ok(())
}

/// In a process of its own, since where things fall in memory moves the figures too.
fn run(number: usize, groups: &[String]) -> Result<Vec<Row>, Box<dyn Error>> {
    eprintln!("run {number} of {RUNS}");
    let output = Command::new(std::env::current_exe()?).arg("--json").args(groups).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("run {number} failed").into());
    }
    Ok(serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?)
}
