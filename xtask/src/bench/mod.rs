//! `cargo xtask bench`: the figures in `docs/figures.md`, each against its target.

mod commands;
mod lint;
mod odds;
mod playouts;
mod scaling;
mod shapes;

use std::time::Duration;

use crate::Result;
use crate::project::Project;

type Part = fn(&Project) -> Result<Vec<Figure>>;

const PARTS: [(&str, Part); 6] = [
    ("check", commands::check),
    ("compile", commands::compile),
    ("odds", odds::pools),
    ("lint", lint::lint),
    ("playouts", playouts::playouts),
    ("scaling", scaling::scaling),
];

struct Figure {
    name: String,
    target: Target,
    /// In rising order.
    times: Vec<Duration>,
}

enum Target {
    /// It is there to be compared with another figure.
    None,
    Under(Duration),
    /// So many times as fast as another program, whose median this was.
    Faster {
        factor: f64,
        rival: &'static str,
        median: Duration,
    },
}

pub(crate) fn has_part(name: &str) -> bool {
    PARTS.iter().any(|part| part.0 == name)
}

/// Runs one part, or all of them.
pub(crate) fn run(project: &Project, only: Option<&str>) -> Result {
    let mut figures = Vec::new();
    for (_, part) in PARTS.iter().filter(|part| only.is_none_or(|only| only == part.0)) {
        figures.extend(part(project)?);
    }

    if figures.is_empty() {
        return Ok(());
    }
    println!("| Figure | Runs | Fastest | Median | Slowest | Target |");
    println!("|---|---|---|---|---|---|");
    for figure @ Figure { name, times, .. } in &figures {
        let (runs, median, target) = (times.len(), median(times), figure.describe_target());
        let (fastest, slowest) = (times[0], times[runs - 1]);
        println!("| {name} | {runs} | {fastest:.1?} | {median:.1?} | {slowest:.1?} | {target} |");
    }
    match figures.iter().find(|figure| !figure.meets_target()) {
        Some(missed) => Err(format!("a target was missed: {}", missed.name).into()),
        None => Ok(()),
    }
}

fn median(times: &[Duration]) -> Duration {
    times[times.len() / 2]
}

impl Figure {
    fn meets_target(&self) -> bool {
        let ours = median(&self.times);
        match self.target {
            Target::None => true,
            Target::Under(limit) => ours < limit,
            Target::Faster { factor, median, .. } => ours.mul_f64(factor) <= median,
        }
    }

    fn describe_target(&self) -> String {
        let ours = median(&self.times);
        match self.target {
            Target::None => String::new(),
            Target::Under(limit) => format!("{limit:?}"),
            Target::Faster { factor, rival, median } => {
                let reached = median.div_duration_f64(ours);
                format!("{factor}× {rival}'s {median:.1?}: {reached:.1}×")
            }
        }
    }
}
