//! The results of one run, printed as they come.

use crate::race::Series;
use crate::row::Row;
pub use crate::row::Target;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// A Markdown table, with targets and results.
    Markdown,
    /// A line of JSON for each row, for the process that gathers several runs.
    Json,
}

pub struct Table {
    style: Style,
    targets: usize,
    missed: Vec<String>,
}

impl Table {
    pub fn start(style: Style) -> Self {
        if style == Style::Markdown {
            println!("| Workload | Spark | Beside | Theirs | Ratio | Target | Result |\n|---|--:|---|--:|--:|---|---|");
        }
        Self { style, targets: 0, missed: Vec::new() }
    }

    /// Compares two times of one race.
    pub fn times(&mut self, workload: &str, ours: &Series, other: &str, theirs: &Series, target: Target) {
        self.add(Row {
            workload: workload.into(),
            ours: ours.median(),
            unit: " ns".into(),
            beside: Some((other.into(), theirs.median())),
            cost: ours.over(theirs).median(),
            target,
        });
    }

    /// A time that stands alone.
    pub fn time(&mut self, workload: &str, ours: &Series) {
        let ours = ours.median();
        self.add(Row {
            workload: workload.into(),
            ours,
            unit: " ns".into(),
            beside: None,
            cost: ours,
            target: Target::None,
        });
    }

    /// Compares two figures that are not times.
    pub fn amounts(&mut self, workload: &str, other: &str, [ours, theirs]: [f64; 2], unit: &str, target: Target) {
        let beside = Some((other.into(), theirs));
        self.add(Row { workload: workload.into(), ours, unit: unit.into(), beside, cost: ours / theirs, target });
    }

    /// Holds a figure to a limit.
    pub fn limit(&mut self, workload: &str, ours: f64, unit: &str, limit: f64) {
        let target = Target::AtMost(limit);
        self.add(Row { workload: workload.into(), ours, unit: unit.into(), beside: None, cost: ours, target });
    }

    fn add(&mut self, row: Row) {
        match self.style {
            Style::Markdown => println!("{}{}", row.figures(), row.verdict()),
            Style::Json => println!("{}", serde_json::to_string(&row).expect("a row is plain data")),
        }
        if let Some(met) = row.is_met() {
            self.targets += 1;
            self.missed.extend((!met).then(|| row.name()));
        }
    }

    /// Says whether every target was met.
    pub fn finish(self) -> bool {
        if self.style == Style::Markdown {
            println!("\n{} of {} targets met", self.targets - self.missed.len(), self.targets);
            self.missed.iter().for_each(|name| println!("missed: {name}"));
        }
        self.missed.is_empty()
    }
}
