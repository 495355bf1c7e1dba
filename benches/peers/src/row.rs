//! One comparison, and how it is written.

use serde::{Deserialize, Serialize};

/// What a ratio must be.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Target {
    /// The other takes at least this many times as long as Spark.
    Faster(f64),
    /// Spark takes at most this many times as much as the other.
    AtMost(f64),
    /// Shown for interest.
    None,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub workload: String,
    pub ours: f64,
    pub unit: String,
    /// The other's name and figure, unless ours stands alone.
    pub beside: Option<(String, f64)>,
    /// Ours over theirs, or ours if it stands alone. Less is better.
    pub cost: f64,
    pub target: Target,
}

fn figure(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        ..0.01 => format!("{value:.1e}"),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

impl Row {
    /// `None` if it has no target.
    pub fn is_met(&self) -> Option<bool> {
        match self.target {
            Target::Faster(least) => Some(1.0 / self.cost >= least),
            Target::AtMost(most) => Some(self.cost <= most),
            Target::None => None,
        }
    }

    pub fn name(&self) -> String {
        match &self.beside {
            Some((other, _)) => format!("{}, beside {other}", self.workload),
            None => self.workload.clone(),
        }
    }

    /// The cells from the workload to the ratio.
    pub fn figures(&self) -> String {
        let Self { workload, unit, cost, .. } = self;
        let ours = figure(self.ours);
        let Some((other, theirs)) = &self.beside else { return format!("| {workload} | {ours}{unit} | | | |") };
        let is_speed = !matches!(self.target, Target::AtMost(_)) && unit == " ns" && *cost < 1.0;
        let ratio = if is_speed { format!("{}× faster", figure(1.0 / cost)) } else { format!("{}×", figure(*cost)) };
        format!("| {workload} | {ours}{unit} | {other} | {}{unit} | {ratio} |", figure(*theirs))
    }

    /// The cells of the target and the result.
    pub fn verdict(&self) -> String {
        let unit = if self.beside.is_some() { "×" } else { &self.unit };
        let target = match self.target {
            Target::Faster(least) => format!("at least {least}{unit}"),
            Target::AtMost(most) if most > 0.0 && most < 0.01 => format!("at most {most:.1e}{unit}"),
            Target::AtMost(most) => format!("at most {most}{unit}"),
            Target::None => String::new(),
        };
        let result = self.is_met().map_or("", |met| if met { "met" } else { "**missed**" });
        format!(" {target} | {result} |")
    }
}
