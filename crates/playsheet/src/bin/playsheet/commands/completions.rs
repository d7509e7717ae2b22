//! `playsheet completions`.

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use crate::Arguments;
use crate::console::Console;

#[derive(clap::Args)]
pub(crate) struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(&self, console: &mut Console) {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "playsheet", &mut script);
        let script = String::from_utf8_lossy(&script);
        console.say(script.trim_end());
        console.record(json!({ "script": script }));
    }
}
