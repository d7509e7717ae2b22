//! `cargo xtask installs`: each way of getting Playsheet, tried far from the checkout.
//!
//! It installs from the last commit, into a temporary folder. The two builds from source are not
//! optimised and share their dependencies, since it is their files that are on trial.

use std::env::consts::EXE_SUFFIX;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use xshell::{Shell, cmd};

use crate::project::Project;
use crate::{Result, dist};

pub(crate) fn run(project: &Project) -> Result {
    let temporary = project.shell.create_temp_dir()?;
    let (away, checkout) = (Shell::new()?, project.shell.current_dir().canonicalize()?);
    away.change_dir(temporary.path());
    away.set_var("CARGO_TARGET_DIR", temporary.path().join("target"));
    away.set_var("PLAYSHEET_CACHE", temporary.path().join("cache"));
    let path = checkout.to_string_lossy().replace('\\', "/");
    let url = format!("file:///{}", path.trim_start_matches(['/', '?']));
    let installed = |root| temporary.path().join(format!("{root}/bin/playsheet{EXE_SUFFIX}"));

    cmd!(away, "cargo install --quiet --debug --locked --git {url} playsheet --root git").run()?;
    try_out(&away, &installed("git"), true)?;
    try_build_script(&away, &url)?;

    install_packages(&away, &checkout)?;
    try_out(&away, &installed("packaged"), true)?;

    let (archive, unpacked) = (dist::run(project)?, away.create_dir("unpacked")?);
    cmd!(away, "tar -xf {archive} -C {unpacked}").run()?;
    let folder = away.read_dir(&unpacked)?.pop().ok_or("the archive is empty")?;
    away.set_var("PATH", "");
    try_out(&away, &folder.join(format!("playsheet{EXE_SUFFIX}")), false)?;
    println!(
        "Playsheet works from git, from its packages, from a `build.rs` and from its archive."
    );
    Ok(())
}

/// The packages name one another as if they were published, so each is patched to its unpacked copy.
fn install_packages(away: &Shell, checkout: &Path) -> Result {
    let manifest = checkout.join("Cargo.toml");
    cmd!(away, "cargo package --quiet --workspace --locked --manifest-path {manifest}").run()?;
    let (folder, mut patches) = (away.create_dir("packages")?, Vec::new());
    let suffix = concat!("-", env!("CARGO_PKG_VERSION"));
    for file in away.read_dir("target/package")? {
        let stem = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".crate"));
        let Some((stem, name)) = stem.and_then(|it| Some((it, it.strip_suffix(suffix)?))) else {
            continue;
        };
        cmd!(away, "tar -xf {file} -C {folder}").quiet().run()?;
        patches.push(format!("--config=patch.crates-io.{name}.path={:?}", folder.join(stem)));
    }
    let package = folder.join(format!("playsheet{suffix}"));
    cmd!(away, "cargo install --quiet --debug --path {package} --root packaged {patches...}")
        .quiet()
        .run()?;
    Ok(())
}

fn try_out(away: &Shell, playsheet: &Path, has_rust: bool) -> Result {
    let desk = away.create_temp_dir()?;
    let _inside = away.push_dir(desk.path());
    for command in [
        "new game.rules",
        "lint game.rules --deny-warnings",
        "print game.rules --out sheet.html",
        "build game.rules --out engine",
    ] {
        cmd!(away, "{playsheet}").args(command.split(' ')).ignore_stdout().run()?;
    }
    let wins = |engine: &str| -> Result<serde_json::Value> {
        let report = cmd!(away, "{playsheet} simulate game.rules --engine {engine} --format json");
        Ok(serde_json::from_str::<serde_json::Value>(&report.read()?)?["wins"].take())
    };
    let interpreted = wins("interpreted")?;
    if has_rust {
        if wins("native")? != interpreted {
            return Err("the two engines disagree".into());
        }
        cmd!(away, "cargo run --quiet --manifest-path engine/Cargo.toml --example play")
            .ignore_stdout()
            .run()?;
    }
    try_serving(cmd!(away, "{playsheet} serve game.rules --port 0").into())
}

fn try_serving(mut serve: Command) -> Result {
    let mut server = serve.stdout(Stdio::piped()).spawn()?;
    let mut fetch = || -> Result<String> {
        let lines = BufReader::new(server.stdout.as_mut().ok_or("it has no output")?).lines();
        let address =
            |line: String| Some(line.split_once("http://")?.1.split(['/', ' ']).next()?.to_owned());
        let address = lines
            .map_while(std::io::Result::ok)
            .find_map(address)
            .ok_or("`serve` gave no address")?;
        let (mut stream, mut page) = (TcpStream::connect(&address)?, String::new());
        write!(stream, "GET / HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n")?;
        stream.read_to_string(&mut page)?;
        Ok(page)
    };
    let page = fetch();
    server.kill()?;
    server.wait()?;
    if page?.starts_with("HTTP/1.1 200") { Ok(()) } else { Err("`serve` gave no page".into()) }
}

fn try_build_script(away: &Shell, url: &str) -> Result {
    let project = PathBuf::from("project");
    let manifest = format!(
        "[package]\nname = \"project\"\nedition = \"2024\"\n\n\
         [dependencies]\nplaysheet-runtime.git = \"{url}\"\n\n\
         [build-dependencies]\nplaysheet = {{ git = \"{url}\", default-features = false }}\n"
    );
    let files = [
        ("Cargo.toml", manifest.as_str()),
        ("build.rs", "fn main() { playsheet::generate(\"toss.rules\").unwrap(); }"),
        (
            "toss.rules",
            "sides Caller\nsequence { step Toss { if roll d2 is 1 { Caller wins } } }\n",
        ),
        (
            "src/main.rs",
            "pub mod toss { include!(concat!(env!(\"OUT_DIR\"), \"/toss.rs\")); }\n\
             fn main() { println!(\"{:?}\", toss::Game::default().advance(&mut toss::Seeded::new(1), &mut ())); }",
        ),
    ];
    files.iter().try_for_each(|(name, text)| away.write_file(project.join(name), text))?;
    let said = cmd!(away, "cargo run --quiet --manifest-path project/Cargo.toml").read()?;
    if said == "Over(Won(Caller))" {
        Ok(())
    } else {
        Err(format!("the project said `{said}`").into())
    }
}
