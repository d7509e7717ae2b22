//! `simulate --engine native`. Compiling is slow, so one test follows one cache through its life.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{Desk, Run};

/// Each option of the ruleset, set so that the Raiders win every game that has no fault.
const FORETOLD: &str = "--set moonlit=yes --set luck=-2 --set pace=2.5 --set reach=35cm \
    --set camp=(30cm,45cm) --set postern=East --set barred=[South,East] --set plan=Storm(South,4)";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("raid.rules", include_str!("../games/raid.rules"));
    desk
}

fn simulate(desk: &Desk, arguments: &str) -> Command {
    let mut command = desk.command(&format!("simulate raid.rules --format json {arguments}"));
    command.env("PLAYSHEET_CACHE", desk.path("cache"));
    command
}

/// A document, without what may differ between runs.
fn figures(json: &str) -> Value {
    let mut document: Value = serde_json::from_str(json).unwrap();
    let fields = document.as_object_mut().unwrap();
    fields.retain(|key, _| !["seconds", "engine", "threads"].contains(&key.as_str()));
    document
}

#[test]
fn it_is_compiled_once_and_gives_the_interpreters_figures() {
    let desk = desk();
    let no_linker = || {
        let host = Run::of(Command::new("rustc").args(["--print", "host-tuple"]), 0).stdout;
        let host = host.trim().to_uppercase().replace(['-', '.'], "_");
        let mut command = simulate(&desk, "--engine native");
        command.env(format!("CARGO_TARGET_{host}_LINKER"), desk.path("absent"));
        command
    };
    let refused = Run::of(&mut no_linker(), 2);
    assert!(format!("{refused:?}").contains("needs a linker"), "{refused:?}");

    // Two runs at once both find the cache as the failed build left it.
    let start = || simulate(&desk, "--engine native").stdout(Stdio::piped()).spawn().unwrap();
    let expected = figures(&Run::of(&mut simulate(&desk, ""), 0).stdout);
    for run in [start(), start()] {
        let output = run.wait_with_output().unwrap();
        assert_eq!(figures(&String::from_utf8(output.stdout).unwrap()), expected);
    }
    // Nothing is compiled again, so nothing is linked.
    Run::of(&mut no_linker(), 0);

    let play = |arguments: &str| Run::of(&mut simulate(&desk, arguments), 0).stdout;
    for arguments in ["--details --seed 3", "--details --games 40 --bot Raiders=mcts:9", FORETOLD] {
        let expected = figures(&play(&format!("{arguments} --threads 2")));
        for threads in [1, 3] {
            let native = play(&format!("{arguments} --engine native --threads {threads}"));
            assert_eq!(figures(&native), expected, "{arguments}");
        }
        assert_eq!(expected["wins"]["Garrison"] == 0, arguments == FORETOLD, "{expected}");
    }
    #[cfg(unix)]
    is_interrupted_as_by_a_terminal(&desk);
}

#[cfg(unix)]
fn is_interrupted_as_by_a_terminal(desk: &Desk) {
    let mut command = simulate(desk, "--engine native --threads 1 --games 9000000000000000");
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(run.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    assert!(progress.any(|line| line.ends_with("playing") && !line.starts_with('0')));
    Run::of(Command::new("sh").args(["-c", &format!("kill -s INT -- -{}", run.id())]), 0);
    let document = figures(&String::from_utf8(run.wait_with_output().unwrap().stdout).unwrap());
    assert!(document["partial"] == true && document["games"].as_u64() > Some(0), "{document}");
}

#[test]
fn it_says_what_it_lacks() {
    let desk = desk();
    fs::create_dir(desk.path("empty")).unwrap();
    let without_rust = |arguments, code| {
        format!("{:?}", Run::of(simulate(&desk, arguments).env("PATH", desk.path("empty")), code))
    };
    let refusal = without_rust("--engine native", 2);
    assert!(refusal.contains("`cargo` is not installed"), "{refusal}");
    assert!(refusal.contains("`--engine interpreted`, which needs no Rust"), "{refusal}");
    without_rust("--engine interpreted", 0);

    let mut command = simulate(&desk, "--engine native");
    let refusal = Run::of(command.env("PLAYSHEET_CACHE", desk.path("raid.rules")), 2);
    assert!(format!("{refusal:?}").contains("`PLAYSHEET_CACHE`"), "{refusal:?}");
}
