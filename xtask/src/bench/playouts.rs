//! Random playouts per second on one thread: the classics beside OpenSpiel, and the battles beside
//! the interpreter.
//!
//! Each contender is a program that times itself and prints its games per second. They take turns,
//! so that a change in the machine's load falls on them all.

use std::path::{Path, PathBuf};
use std::time::Duration;

use xshell::{Cmd, cmd};

use super::{Figure, Target, median};
use crate::Result;
use crate::project::{POLTAVA, Project};

/// Each classic, and how many times as fast as OpenSpiel it must be.
const CLASSICS: [(&str, f64); 5] = [
    ("tic_tac_toe", 10.0),
    ("connect_four", 30.0),
    ("pig", 8.0),
    ("kuhn_poker", 5.0),
    ("leduc_poker", 5.0),
];
const BATTLES: [&str; 2] = ["poltava", "alder_ford"];
/// How many times as long as the engine the interpreter may take over Poltava.
const INTERPRETER_LAG: f64 = 20.0;
const ROUNDS: usize = 11;
const SECONDS: f64 = 0.3;

/// A way to time one game.
type Contender<'a> = &'a dyn Fn() -> Result<Duration>;

pub(super) fn playouts(project: &Project) -> Result<Vec<Figure>> {
    let (shell, compiler, python) =
        (&project.shell, project.compiler()?, project.python("tests/speed/requirements.txt")?);
    let (interpreter, seconds) = (project.example("time-interpreter")?, SECONDS.to_string());
    let mut figures = Vec::new();
    for (game, factor) in CLASSICS {
        let rules = PathBuf::from(format!("rules/classics/{game}.rules"));
        let engine = timer(project, &compiler, &rules)?;
        let whole = || per_game(cmd!(shell, "{engine} whole {seconds}"));
        let games = ((SECONDS / whole()?.as_secs_f64()) as u64).to_string();
        let [theirs, whole, native, stepwise] = take_turns([
            &|| per_game(cmd!(shell, "{python} tests/speed/time_open_spiel.py {game} {seconds}")),
            &whole,
            &|| simulated(cmd!(shell, "{compiler} simulate {rules} --games {games}")),
            &|| per_game(cmd!(shell, "{engine} stepwise {seconds}")),
        ])?;
        let ours = [
            ("`play_out`", whole, factor),
            ("`simulate`", native, factor),
            ("step by step", stepwise, 1.0),
        ];
        figures.extend(ours.map(|(manner, times, factor)| {
            let target = Target::Faster { factor, rival: "OpenSpiel", median: median(&theirs) };
            Figure { name: format!("A game of {game}, {manner}"), target, times }
        }));
    }
    for game in BATTLES {
        let rules = PathBuf::from(format!("rules/{game}.rules"));
        let engine = timer(project, &compiler, &rules)?;
        let [interpreted, whole, stepwise] = take_turns([
            &|| per_game(cmd!(shell, "{interpreter} whole {seconds} {rules}")),
            &|| per_game(cmd!(shell, "{engine} whole {seconds}")),
            &|| per_game(cmd!(shell, "{engine} stepwise {seconds}")),
        ])?;
        let [games, decisions, bytes] = numbers(cmd!(shell, "{engine} whole {seconds}"))?[..]
        else {
            return Err("an engine's report has three numbers".into());
        };
        println!(
            "{game}: {:.0} decisions a game, and a `Game` of {bytes} bytes",
            decisions / games
        );
        let lag = Target::Under(median(&whole).mul_f64(INTERPRETER_LAG));
        let gain = || Target::Faster {
            factor: 1.0,
            rival: "the interpreter",
            median: median(&interpreted),
        };
        let ours = [
            ("`play_out`", whole, gain()),
            ("step by step", stepwise, gain()),
            ("interpreted", interpreted.clone(), lag),
        ];
        figures.extend(ours.map(|(manner, times, target)| Figure {
            name: format!("A game of {game}, {manner}"),
            target,
            times,
        }));
    }
    figures.push(on_two_threads(project, &compiler)?);
    Ok(figures)
}

fn on_two_threads(project: &Project, compiler: &Path) -> Result<Figure> {
    let on = |threads: &str| {
        seconds_a_game(cmd!(project.shell, "{compiler} simulate {POLTAVA} --threads {threads}"))
    };
    let [one, times] = take_turns([&|| on("1"), &|| on("2")])?;
    let target = Target::Faster { factor: 1.8, rival: "one thread", median: median(&one) };
    Ok(Figure { name: "A game of poltava, interpreted on two threads".into(), target, times })
}

/// Compiles a ruleset's engine with `tests/speed/playouts.rs`, as `--engine native` would.
fn timer(project: &Project, compiler: &Path, rules: &Path) -> Result<PathBuf> {
    let (shell, engine) = (&project.shell, project.generate(compiler, rules)?);
    let game = rules.file_stem().and_then(|stem| stem.to_str()).ok_or("a ruleset has a name")?;
    let main = format!(
        "mod playouts;\n\nfn main() {{\n    let arguments: Vec<_> = std::env::args().collect();\n    \
         playouts::time(&{game}::Game::default(), &arguments[1], &arguments[2]);\n}}\n"
    );
    let (name, folder) = (format!("time_{game}"), engine.join(format!("examples/time_{game}")));
    shell.write_file(folder.join("main.rs"), main)?;
    shell.copy_file("tests/speed/playouts.rs", &folder)?;
    let profile = [("CODEGEN_UNITS", "1"), ("LTO", "true"), ("PANIC", "abort")];
    let profile = profile.map(|(key, value)| (format!("CARGO_PROFILE_RELEASE_{key}"), value));
    let build = project.cargo_on(&engine, "build").args(["--quiet", "--example", &name]);
    let built = build.envs(profile).env("RUSTFLAGS", "-C target-cpu=native").run();
    shell.remove_path(folder)?;
    built?;
    Ok(project.engine_example(&name))
}

/// The times of each, in rising order.
fn take_turns<const N: usize>(contenders: [Contender<'_>; N]) -> Result<[Vec<Duration>; N]> {
    let mut all = [const { Vec::new() }; N];
    for _ in 0..ROUNDS {
        for (times, contender) in all.iter_mut().zip(contenders) {
            times.push(contender()?);
        }
    }
    all.iter_mut().for_each(|times| times.sort());
    Ok(all)
}

fn numbers(command: Cmd<'_>) -> Result<Vec<f64>> {
    command.read()?.split_whitespace().map(|number| Ok(number.parse()?)).collect()
}

fn per_game(command: Cmd<'_>) -> Result<Duration> {
    let rate = numbers(command)?.first().copied().ok_or("a report begins with its rate")?;
    Ok(Duration::from_secs_f64(rate.recip()))
}

fn simulated(command: Cmd<'_>) -> Result<Duration> {
    seconds_a_game(command.args(["--engine", "native", "--threads", "1"]))
}

fn seconds_a_game(simulation: Cmd<'_>) -> Result<Duration> {
    let report = simulation.args(["--format", "json"]);
    let report: serde_json::Value = serde_json::from_str(&report.ignore_stderr().read()?)?;
    let figures = report["seconds"].as_f64().zip(report["games"].as_f64());
    let (seconds, games) = figures.ok_or("`simulate` gives its games and its seconds")?;
    Ok(Duration::from_secs_f64(seconds / games))
}
