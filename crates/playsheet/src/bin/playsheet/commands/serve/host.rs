//! The game's thread: it answers calls, keeps time for the table, and reloads the rules.
//!
//! A page asks for the scene after the one that it has, and is kept waiting until there is one or a
//! few seconds have passed. Asking again is also how it shows that it is still there.

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, SyncSender};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use playsheet::internal::Stamp;
use playsheet_check::Purpose;
use playsheet_session::write_save;
use playsheet_source::{Colour, render};
use playsheet_table::{Browser, Carried, Rejection, Rules, Table, Visitor};

use super::http::{Reply, Status};
use super::keeper::Keeper;
use super::routes::Call;
use super::workers::{Calculator, Thinking, watch};
use crate::console::Console;

const LONGEST_WAIT: Duration = Duration::from_secs(4);
/// A browser that has been silent for so long has gone.
const ABSENCE: Duration = Duration::from_secs(10);
/// While a game runs at full speed, scenes are sent no more often than this.
const FRAME: Duration = Duration::from_millis(80);
/// How often the thread looks up when nothing is happening.
const IDLE: Duration = Duration::from_millis(100);
const MOST_WAITING: usize = 64;
const MOST_BROWSERS: usize = 1024;

pub(super) enum Event {
    Call(Visitor, Call, Sender<Reply>),
    /// A bot has decided.
    Thought,
    /// The ruleset has changed on disk.
    Saved,
}

struct Waiting {
    browser: Browser,
    stamp: String,
    reply: Sender<Reply>,
    since: Instant,
}

pub(super) struct Host<'a> {
    file: &'a Path,
    keeper: Option<Keeper>,
    post: SyncSender<Event>,
    inbox: Receiver<Event>,
    stop: &'a AtomicBool,
    console: &'a mut Console,
    calculator: Calculator,
    waiting: VecDeque<Waiting>,
    heard: HashMap<Browser, Instant>,
    /// When a scene first may have changed, if one may have since they were last sent.
    changed: Option<Instant>,
    last_beat: Instant,
}

impl<'a> Host<'a> {
    pub(super) fn new(
        file: &'a Path,
        keeper: Option<Keeper>,
        (post, inbox): (SyncSender<Event>, Receiver<Event>),
        stop: &'a AtomicBool,
        console: &'a mut Console,
    ) -> Self {
        let (waiting, heard, changed) = Default::default();
        let (calculator, last_beat) = (Calculator::start(), Instant::now());
        Self {
            file,
            keeper,
            post,
            inbox,
            stop,
            console,
            calculator,
            waiting,
            heard,
            changed,
            last_beat,
        }
    }

    /// Serves one edition of the rules, and gives the next, unless it was stopped.
    pub(super) fn serve(
        &mut self,
        mut table: Table<'_>,
        stamps: Vec<Stamp>,
    ) -> Option<(Rules, Vec<Stamp>, Carried)> {
        // Those whose seats were kept have as long to come back as if they had just been heard.
        for browser in table.present() {
            self.heard.entry(browser).or_insert_with(Instant::now);
        }
        self.moved(&mut table);
        let mut _watch = watch(stamps, self.post.clone());
        thread::scope(|scope| {
            let mut thinking = None;
            while !self.stop.load(Ordering::Relaxed) {
                let wait = self.keep_time(scope, &mut table, &mut thinking);
                self.publish(&mut table, wait.is_zero());
                match self.inbox.recv_timeout(wait) {
                    Ok(Event::Call(visitor, call, reply)) => {
                        self.answer(&mut table, visitor, call, reply);
                    }
                    Ok(Event::Saved) => {
                        let ruleset = self.console.load_with(self.file, Purpose::Table);
                        let text = render(&ruleset.sources, &ruleset.diagnostics, Colour::Off);
                        let stamps = ruleset.stamps.clone();
                        if let Some(rules) = super::rules_of(ruleset) {
                            self.console.remark("Reloaded the rules.");
                            return Some((rules, stamps, table.pack()));
                        }
                        table.show_diagnostics(text);
                        self.touch();
                        _watch = watch(stamps, self.post.clone());
                    }
                    Ok(Event::Thought) | Err(_) => {}
                }
            }
            None
        })
    }

    /// Plays a beat if it is time for one, and gives how long there is until it may be again.
    /// `thinking` is a bot at work on some revision of the table.
    fn keep_time<'scope, 'm: 'scope>(
        &mut self,
        scope: &'scope Scope<'scope, '_>,
        table: &mut Table<'m>,
        thinking: &mut Option<(u64, Thinking)>,
    ) -> Duration {
        let Some(delay) = table.due() else {
            *thinking = None;
            return IDLE;
        };
        if thinking.as_ref().is_none_or(|(revision, _)| *revision != table.revision()) {
            let start = |thought| Thinking::start(scope, thought, self.post.clone());
            *thinking = table.thought().map(|thought| (table.revision(), start(thought)));
        }
        let left = delay.saturating_sub(self.last_beat.elapsed());
        if !left.is_zero() {
            return left.min(IDLE);
        }
        match thinking.as_ref().map(|(_, bot)| bot.result()) {
            Some(None) => return IDLE,
            decided => table.beat(decided.flatten()),
        }
        self.moved(table);
        Duration::ZERO
    }

    fn touch(&mut self) {
        self.changed.get_or_insert_with(Instant::now);
    }

    fn moved(&mut self, table: &mut Table<'_>) {
        self.keep(table);
        self.last_beat = Instant::now();
    }

    /// Saves a change before anyone is shown it.
    fn keep(&mut self, table: &mut Table<'_>) {
        if let Some(news) = self.keeper.as_mut().and_then(|keeper| keeper.keep(table)) {
            self.console.remark(&news);
            table.announce(news);
        }
        self.touch();
    }

    fn answer(
        &mut self,
        table: &mut Table<'_>,
        visitor: Visitor,
        call: Call,
        reply: Sender<Reply>,
    ) {
        let browser = visitor.browser;
        if self.heard.len() >= MOST_BROWSERS && !self.heard.contains_key(&browser) {
            _ = reply.send(Reply::busy());
            return;
        }
        self.heard.insert(browser, Instant::now());
        if table.arrive(visitor) {
            self.keep(table);
        }
        let answer = match call {
            Call::Scene(stamp) => {
                let scene = table.scene(browser);
                if scene.stamp == stamp {
                    self.waiting.push_back(Waiting {
                        browser,
                        stamp,
                        reply,
                        since: Instant::now(),
                    });
                    return;
                }
                Reply::json(scene.json)
            }
            Call::Log => Reply::json(serde_json::json!(table.log(browser)).to_string()),
            Call::Save => match table.save_for(browser) {
                Some(save) => Reply::json(write_save(&save)),
                None => {
                    Reply::refusal(Status::Forbidden, "the save holds secrets that are not yours")
                }
            },
            Call::Charts => Reply::json(table.charts().to_string()),
            Call::Odds(form) => match table.consult(browser, &form) {
                Ok(calculation) => return self.calculator.ask(calculation, reply),
                Err(objection) => objection.into(),
            },
            Call::Act(request) => match table.obey(browser, request) {
                Ok(()) => {
                    self.moved(table);
                    Reply::nothing()
                }
                Err(Rejection::Stale) => Reply::refusal(Status::Conflict, "the game has moved on"),
                Err(Rejection::Illegal(objection)) => objection.into(),
            },
        };
        // The browser may have gone.
        _ = reply.send(answer);
    }

    /// Sends each waiting browser its scene, if that has changed.
    fn publish(&mut self, table: &mut Table<'_>, is_running: bool) {
        let gone: Vec<_> = self.heard.extract_if(|_, when| when.elapsed() > ABSENCE).collect();
        for (browser, _) in gone {
            table.leave(browser);
            self.touch();
        }
        let is_due = self.changed.take_if(|since| !is_running || since.elapsed() > FRAME).is_some();
        let mut excess = self.waiting.len().saturating_sub(MOST_WAITING);
        self.waiting.retain(|Waiting { browser, stamp, reply, since }| {
            let scene = is_due.then(|| table.scene(*browser)).filter(|it| it.stamp != *stamp);
            let answer = match scene {
                Some(scene) => Reply::json(scene.json),
                None if excess > 0 || since.elapsed() > LONGEST_WAIT => Reply::nothing(),
                None => return true,
            };
            excess = excess.saturating_sub(1);
            _ = reply.send(answer);
            false
        });
    }
}
