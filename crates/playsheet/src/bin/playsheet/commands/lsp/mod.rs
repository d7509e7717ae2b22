//! `playsheet lsp`: carries messages between an editor and the server.
//!
//! One thread reads, one lints, and this one answers. The first two are never waited for, so a
//! long lint holds up neither typing nor leaving.

mod disk;
mod uri;

use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use lsp_server::{ErrorCode, Message};
use playsheet::internal::with_deep_stack;
use playsheet_lsp::{LintJob, Linted, Server};
use playsheet_source::Refusal;
use serde_json::json;

use crate::console::Console;

/// How often the closed files are read again. Not every editor says when one has changed.
const POLL: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(crate) struct Lsp {
    /// Talk over standard input and output. It always does, but some editors pass this
    #[arg(long)]
    stdio: bool,
}

enum Event {
    Message(Message),
    Unreadable(io::Error),
    Linted(Linted),
    Closed,
}

impl Lsp {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        if console.wants_json() {
            let message = "`lsp` speaks only the Language Server Protocol".into();
            return Err(Refusal { message, help: "leave out `--format`".into() });
        }
        let ((events, inbox), (jobs, queue)) = (mpsc::channel(), mpsc::channel());
        let results = events.clone();
        thread::spawn(move || read(&events));
        thread::spawn(move || with_deep_stack(move || lint(&queue, &results)));
        let mut server = Server::new(disk::Disk);
        // If writing fails the editor has gone, and there is nobody to tell.
        _ = serve(&mut server, &inbox, &jobs);
        if server.has_exited() && !server.is_shut_down() {
            console.fail();
        }
        Ok(())
    }
}

fn serve(server: &mut Server, inbox: &Receiver<Event>, jobs: &Sender<LintJob>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    while !server.has_exited() {
        let event = match inbox.try_recv() {
            Ok(event) => event,
            Err(_) => {
                let (messages, lints) = server.settle();
                lints.into_iter().for_each(|job| drop(jobs.send(job)));
                messages.iter().try_for_each(|message| message.write(&mut out))?;
                match inbox.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Timeout) => continue,
                    event => event.unwrap_or(Event::Closed),
                }
            }
        };
        match event {
            Event::Message(message) => {
                server.receive(message).iter().try_for_each(|reply| reply.write(&mut out))?;
            }
            Event::Unreadable(error) => {
                // `Response` cannot have the null id that this one needs.
                let message: String = error.to_string().chars().take(200).collect();
                let error = json!({ "code": ErrorCode::ParseError as i32, "message": message });
                let reply = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
                write!(out, "Content-Length: {}\r\n\r\n{reply}", reply.len())?;
                out.flush()?;
            }
            Event::Linted(linted) => server.linted(linted),
            Event::Closed => {
                return server.settle().0.iter().try_for_each(|message| message.write(&mut out));
            }
        }
    }
    Ok(())
}

fn read(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    loop {
        let event = match Message::read(&mut input) {
            Ok(Some(message)) => Event::Message(message),
            Err(error) if error.kind() == ErrorKind::InvalidData => Event::Unreadable(error),
            Ok(None) | Err(_) => return drop(events.send(Event::Closed)),
        };
        if events.send(event).is_err() {
            return;
        }
    }
}

/// Of the jobs that wait for one ruleset, only the last is run.
fn lint(queue: &Receiver<LintJob>, events: &Sender<Event>) {
    let mut waiting: Vec<LintJob> = Vec::new();
    loop {
        let first = if waiting.is_empty() { queue.recv().ok() } else { None };
        for job in first.into_iter().chain(queue.try_iter()) {
            waiting.retain(|earlier| earlier.ruleset() != job.ruleset());
            waiting.push(job);
        }
        let Some(job) = waiting.pop() else { return };
        // A panic has been printed, and must not end the linting of other files.
        if let Ok(linted) = panic::catch_unwind(panic::AssertUnwindSafe(|| job.run())) {
            _ = events.send(Event::Linted(linted));
        }
    }
}
