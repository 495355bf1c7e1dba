//! The results, as a Markdown table.

use crate::race::Series;

/// What a ratio must be.
#[derive(Clone, Copy)]
pub enum Target {
    /// The other takes at least this many times as long as Spark.
    Faster(f64),
    /// Spark takes at most this many times as much as the other.
    AtMost(f64),
    /// Shown for interest.
    None,
}

pub struct Table {
    targets: usize,
    missed: Vec<String>,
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

impl Table {
    pub fn start() -> Self {
        println!("| Workload | Spark | Beside | Theirs | Ratio | Target | Result |\n|---|--:|---|--:|--:|---|---|");
        Self { targets: 0, missed: Vec::new() }
    }

    /// Compares two times of one race.
    pub fn times(&mut self, workload: &str, ours: &Series, other: &str, theirs: &Series, target: Target) {
        let figures = [ours.median(), theirs.median()];
        self.row(workload, other, figures, " ns", ours.over(theirs).median(), target);
    }

    /// Compares two figures that are not times.
    pub fn amounts(&mut self, workload: &str, other: &str, figures: [f64; 2], unit: &str, target: Target) {
        self.row(workload, other, figures, unit, figures[0] / figures[1], target);
    }

    /// Holds a figure to a limit.
    pub fn limit(&mut self, workload: &str, value: f64, unit: &str, limit: f64) {
        let result = self.judge(workload.into(), value <= limit);
        let limit = if limit.fract() == 0.0 { limit.to_string() } else { figure(limit) };
        println!("| {workload} | {}{unit} | | | | at most {limit}{unit} | {result} |", figure(value));
    }

    /// `cost` is ours over theirs.
    fn row(&mut self, workload: &str, other: &str, figures: [f64; 2], unit: &str, cost: f64, target: Target) {
        let (faster, costs) = (format!("{}× faster", figure(1.0 / cost)), format!("{}×", figure(cost)));
        let name = format!("{workload}, beside {other}");
        let (ratio, target, result) = match target {
            Target::Faster(least) => (faster, format!("at least {least}×"), self.judge(name, 1.0 / cost >= least)),
            Target::AtMost(most) => (costs, format!("at most {most}×"), self.judge(name, cost <= most)),
            Target::None => (if cost < 1.0 && unit == " ns" { faster } else { costs }, String::new(), ""),
        };
        let [ours, theirs] = figures.map(figure);
        println!("| {workload} | {ours}{unit} | {other} | {theirs}{unit} | {ratio} | {target} | {result} |");
    }

    fn judge(&mut self, name: String, met: bool) -> &'static str {
        self.targets += 1;
        self.missed.extend((!met).then_some(name));
        if met { "met" } else { "**missed**" }
    }

    /// Says whether every target was met.
    pub fn finish(self) -> bool {
        println!("\n{} of {} targets met", self.targets - self.missed.len(), self.targets);
        self.missed.iter().for_each(|name| println!("missed: {name}"));
        self.missed.is_empty()
    }
}
