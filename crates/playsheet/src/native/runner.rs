//! The `main.rs` of a native engine's runner. It is carried as text, and is no module of this crate.
//!
//! Its threads are the standard library's, since rayon would lengthen the first compile.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Instant;
use std::{process, thread};

use playsheet_sim::{Reply, Request, STACK_BYTES, Wire, Work};

mod rules {
    include!("engine.rs");
}

static STOP: AtomicBool = AtomicBool::new(false);

fn main() -> io::Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let request = Request::from_line(&line).ok_or(io::ErrorKind::InvalidInput)?;
    // The input closes when the run is stopped.
    thread::spawn(|| {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        STOP.store(true, Ordering::Relaxed);
    });

    let clock = Instant::now();
    let reply = |finished, result| {
        let reply = Reply { finished, nanoseconds: clock.elapsed().as_nanos(), result };
        io::stdout().write_all(reply.to_line().as_bytes())
    };
    let work = Work::new(&request.plan, request.threads, &STOP);
    let (tally, endings) = thread::scope(|scope| {
        let (sender, parts) = mpsc::channel();
        // They are joined, since glibc can crash in detaching a thread as it ends.
        let mut threads = Vec::new();
        for _ in 0..request.threads {
            let (sender, work, options) = (sender.clone(), &work, &request.options);
            let play = move || {
                _ = sender.send(work.play(&rules::Game::new(rules::Options::from_words(options))));
            };
            let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, play);
            threads.push(started.inspect_err(|_| STOP.store(true, Ordering::Relaxed))?);
        }
        drop(sender);
        // If nobody hears a report, whoever asked for the run is gone, and no game is waited for.
        let report = |finished| reply(finished, None).unwrap_or_else(|_| process::exit(1));
        let gathered = work.gather(&parts, report);
        threads.into_iter().for_each(|thread| thread.join().expect("a panic aborts"));
        io::Result::Ok(gathered)
    })?;
    reply(tally.games(), Some((tally, endings)))
}
