//! `playsheet serve`.
//!
//! One thread owns the game, and never waits for anything but its inbox. Each connection has a
//! thread that reads a request, posts it there and writes the reply. Bots, odds and the watch on the
//! ruleset have a thread each, so that none of them holds up a page.

mod guard;
mod host;
mod http;
mod keeper;
mod listener;
mod routes;
mod workers;

use std::net::{IpAddr, TcpListener};
use std::sync::mpsc;
use std::thread;

use playsheet::internal::Ruleset;
use playsheet_check::Purpose;
use playsheet_source::Refusal;
use playsheet_table::{Rules, Table};

use self::host::Host;
use self::keeper::Keeper;
use crate::console::Console;
use crate::interrupt;
use crate::saves::Notes;
use crate::sitting::Sitting;

/// How many events may wait for the game's thread before requests are turned away.
const INBOX: usize = 256;

#[derive(clap::Args)]
pub(crate) struct Serve {
    #[command(flatten)]
    sitting: Sitting,
    /// The port to listen on; 0 picks a free one [default: that of the resumed game, 7470, or a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets anyone on your network come to the table
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1")]
    host: String,
    /// Resume with every seat free, and not kept for the browser that had it
    #[arg(long)]
    new_seats: bool,
}

fn rules_of(ruleset: Ruleset) -> Option<Rules> {
    let fingerprint = ruleset.fingerprint();
    Some(Rules::new(ruleset.program?, fingerprint))
}

impl Serve {
    pub(crate) fn run(&self, console: &mut Console) -> Result<(), Refusal> {
        if console.wants_json() {
            return Err(Refusal {
                message: "`serve` never ends, so it has no one JSON document to give".into(),
                help: "leave out `--format json`".into(),
            });
        }
        let (sitting, (opened, file)) = (&self.sitting, self.sitting.opened(console)?);
        let ruleset = console.load_with(&sitting.file, Purpose::Table);
        let stamps = ruleset.stamps.clone();
        let Some(rules) = rules_of(ruleset) else { return Ok(()) };
        let has_umpire = sitting.needs_umpire(opened.as_ref());
        let mut session = sitting.session(rules.book(has_umpire), opened.as_ref(), console)?;
        sitting.resume(&mut session, opened.as_ref())?;
        let is_record = sitting.open.is_some();
        let mut table = Table::new(&rules, has_umpire, session, is_record, sitting.seed());
        table.choose_options(&sitting.options(rules.book(has_umpire).program())?);
        let resumed = opened.filter(|_| !is_record).map(|opened| opened.path);
        let notes = resumed.as_deref().map(Notes::read).transpose()?.unwrap_or_default();
        if !self.new_seats {
            table.keep_seats(notes.seats);
        }
        if let Some(path) = resumed.filter(|path| Some(path) != sitting.save.as_ref()) {
            table.announce(format!(
                "This is the game in {}, where play last went on.",
                path.display()
            ));
        }

        let listener = self.bind(notes.port)?;
        let port = listener.local_addr().ok().map(|address| address.port());
        let keeper = file.zip(sitting.save.clone());
        let keeper =
            keeper.map(|(file, first)| Keeper::new(file, first, port, &mut table)).transpose()?;
        let stop = interrupt::watch();
        self.greet(&listener, console);
        if table.present().next().is_some() {
            console.remark(
                "Each seat is kept for the browser that had it, at the address that it used. `--new-seats` frees them.",
            );
        }
        let (post, inbox) = mpsc::sync_channel(INBOX);
        let (name, calls) = (self.host.clone(), post.clone());
        thread::spawn(move || listener::listen(&listener, &name, &calls));

        let mut host = Host::new(&sitting.file, keeper, (post, inbox), stop, console);
        let mut next = host.serve(table, stamps);
        drop(rules);
        while let Some((rules, stamps, carried)) = next {
            next = host.serve(Table::unpack(&rules, carried), stamps);
        }
        console.interrupted();
        Ok(())
    }

    fn bind(&self, last: Option<u16>) -> Result<TcpListener, Refusal> {
        const USUAL_PORT: u16 = 7470;
        let bind = |port| TcpListener::bind((self.host.trim_matches(['[', ']']), port));
        let usual = || bind(last.unwrap_or(USUAL_PORT)).or_else(|_| bind(0));
        let bound = self.port.map_or_else(usual, bind);
        bound.map_err(|error| Refusal {
            message: format!("cannot listen on {}: {error}", self.host),
            help: "give `--host` an address of this machine, and `--port` a free port or 0".into(),
        })
    }

    fn greet(&self, listener: &TcpListener, console: &mut Console) {
        let Ok(mut address) = listener.local_addr() else { return };
        let ip = address.ip();
        if ip.is_unspecified() {
            address.set_ip(match ip {
                IpAddr::V4(_) => std::net::Ipv4Addr::LOCALHOST.into(),
                IpAddr::V6(_) => std::net::Ipv6Addr::LOCALHOST.into(),
            });
        }
        console.say(&format!("http://{address}/"));
        console.remark("Open that in a browser. Saving the ruleset reloads it, and Ctrl-C stops.");
        if !ip.is_loopback() {
            console.remark(&format!(
                "Anyone who can reach this machine can come to the table, at its IP address and port {}.",
                address.port()
            ));
        }
    }
}
