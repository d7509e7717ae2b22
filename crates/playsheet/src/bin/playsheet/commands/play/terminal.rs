//! The conversation: tell what has happened, ask what is needed, and act on a line.
//!
//! One keyboard serves every person. If several play a game that has secrets, the screen is that of
//! the side that must choose, and is cleared when it changes hands.

use std::collections::HashMap;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use playsheet_interp::{Side, Viewer};
use playsheet_runtime::Game as _;
use playsheet_session::{Need, Prompt, Rulebook, Session, side_label};
use playsheet_source::Refusal;

use super::look::Look;
use super::menu::Menu;
use super::story;
use crate::console::Console;
use crate::saves::SaveFile;

const HELP: &str = "\
Type the number of a choice, or its words. You can also type:
  look         to see the pieces, cards and tracks
  all          to list every choice
  undo         to take back your last choice
  save FILE    to keep the game in a file, now and after each decision
  quit         to stop";

const UMPIRES_HELP: &str = "\
As umpire, type the dice as they fell (`2 5 6`), the card that was drawn, or your answer. An empty
line leaves the roll or the draw to Playsheet, takes the usual answer, or confirms prose. Also:
  set Guards.hits = 2    to correct a value
  remove Guards          to take a piece out of play; `return Guards` puts it back";

/// A state that takes more lines than this is shown only when it is asked for.
const SMALL_STATE: usize = 14;
const LONGEST_LINE: u64 = 1 << 16;

struct Terminal<'a, 'm> {
    session: Session<'m>,
    book: &'m Rulebook,
    file: Option<SaveFile>,
    console: &'a mut Console,
    people: Vec<Side>,
    /// Whose screen it is, if the people take turns at it.
    holder: Option<Side>,
    /// How much of its log each holder has read.
    read: HashMap<Option<Side>, usize>,
    /// The state as it was last shown.
    shown: Vec<String>,
}

pub(super) fn play<'m>(
    session: Session<'m>,
    book: &'m Rulebook,
    file: Option<SaveFile>,
    console: &mut Console,
) -> Result<(), Refusal> {
    let sides = session.game().sides();
    let people = sides.iter().filter(|&side| session.seats.bot(side).is_none()).collect();
    let (read, shown) = Default::default();
    Terminal { session, book, file, console, people, holder: None, read, shown }.run()
}

impl Terminal<'_, '_> {
    fn run(&mut self) -> Result<(), Refusal> {
        self.keep()?;
        story::open(&self.session, self.console);
        if self.session.seats.umpire || !self.people.is_empty() {
            self.console.say("Type `help` to see what you can do.\n");
        }
        loop {
            self.play_on()?;
            if !self.hand_over() {
                break;
            }
            self.tell();
            if matches!(self.session.prompt(), Prompt::Over(_)) {
                self.show_state();
                break;
            }
            self.ask();
            if !self.listen() {
                break;
            }
        }
        story::close(&self.session, self.viewer(), self.console);
        if let Some(file) = &self.file {
            self.console.say(&format!("It is saved in {}.", file.path().display()));
        }
        Ok(())
    }

    /// Lets the bots and the dice play until a person is needed, and saves after each decision.
    fn play_on(&mut self) -> Result<(), Refusal> {
        // A choice is saved together with the dice that follow it at once.
        let mut is_due = !matches!(self.session.prompt(), Prompt::Enter(_));
        let mut has_waited = !is_due;
        loop {
            if is_due {
                self.keep()?;
                if !self.takes_turns() {
                    self.tell();
                }
            }
            let (played, _) = self.session.progress();
            if !self.session.proceed(|| true)? {
                return self.keep();
            }
            is_due = std::mem::take(&mut has_waited)
                || self.session.has_decided_since(played)
                || matches!(self.session.prompt(), Prompt::Decide(_));
        }
    }

    fn keep(&mut self) -> Result<(), Refusal> {
        if let Some(file) = &mut self.file
            && let Some(news) = file.keep(&mut self.session)?
        {
            self.console.remark(&news);
        }
        Ok(())
    }

    fn takes_turns(&self) -> bool {
        self.people.len() > 1 && !self.session.seats.umpire && self.book.has_secrets()
    }

    fn viewer(&self) -> Viewer {
        match (self.holder, &self.people[..]) {
            (Some(side), _) => Viewer::Side(side),
            (None, _) if self.takes_turns() => Viewer::Onlooker,
            (None, &[side]) if !self.session.seats.umpire => Viewer::Side(side),
            (None, _) => Viewer::Umpire,
        }
    }

    /// Gives the screen to the side that must choose. Gives `false` if the input has ended.
    fn hand_over(&mut self) -> bool {
        let Prompt::Decide(side) = self.session.prompt() else { return true };
        if !self.takes_turns() || self.holder.replace(side) == Some(side) {
            return true;
        }
        self.shown.clear();
        if !io::stdin().is_terminal() {
            return true;
        }
        self.console.clear();
        self.console.prompt(&format!(
            "Pass to {}, and press Enter. ",
            side_label(self.book.program(), side)
        ));
        read_line().is_some()
    }

    fn tell(&mut self) {
        let viewer = self.viewer();
        let lines = self.session.log(viewer, self.read.entry(self.holder).or_default());
        story::tell(&lines, self.console);
    }

    fn show_state(&mut self) {
        let look = Look { game: self.session.game(), viewer: self.viewer() };
        let state = Some(look.everything()).filter(|all| all.len() <= SMALL_STATE);
        let state = state.unwrap_or_else(|| look.secrets());
        if state != self.shown && !state.is_empty() {
            self.console.say(&format!("\n{}", state.join("\n")));
            self.shown = state;
        }
    }

    fn ask(&mut self) {
        let question = match self.session.prompt() {
            Prompt::Decide(side) => {
                self.show_state();
                let choices = Menu::new(self.session.game()).lines(false).join("\n");
                format!("{} to choose:\n{choices}", side_label(self.book.program(), side))
            }
            Prompt::Enter(Need { question, default: Some(default), takes, .. }) => {
                format!("{question} Type {takes}, or press Enter for {default}.")
            }
            Prompt::Enter(Need { question, dice, .. }) => {
                let what = if dice > 0 { "the dice" } else { "what you got" };
                format!("{question} Type {what}, or press Enter to leave it to Playsheet.")
            }
            Prompt::Prose(_) => "Carry that out, and press Enter.".into(),
            Prompt::StepEnd | Prompt::Over(_) => return,
        };
        self.console.say(&format!("\n{question}"));
    }

    /// Reads lines until one moves the game. Gives `false` if play is to stop.
    fn listen(&mut self) -> bool {
        loop {
            self.console.prompt("> ");
            let Some(line) = read_line() else { return false };
            if !io::stdin().is_terminal() {
                self.console.say(&line);
            }
            if ["quit", "exit"].contains(&line.to_lowercase().as_str()) && !self.is_choice(&line) {
                return false;
            }
            match self.obey(&line) {
                Ok(true) => return true,
                Ok(false) => {}
                Err(Refusal { message, help }) => self.console.say(&format!("{message}: {help}")),
            }
        }
    }

    /// A choice that is typed with its capital wins over a command of the same name.
    fn is_choice(&self, line: &str) -> bool {
        line.starts_with(char::is_uppercase) && Menu::new(self.session.game()).has(line)
    }

    /// Gives whether the game has moved.
    fn obey(&mut self, line: &str) -> Result<bool, Refusal> {
        let (verb, rest) =
            line.split_once(' ').map_or((line, ""), |(verb, rest)| (verb, rest.trim()));
        let verb = if self.is_choice(line) { String::new() } else { verb.to_lowercase() };
        let is_umpire = self.session.seats.umpire;
        let answer = match (verb.as_str(), rest) {
            ("help" | "?", "") if is_umpire => format!("{HELP}\n{UMPIRES_HELP}"),
            ("help" | "?", "") => HELP.into(),
            ("look", "") => {
                Look { game: self.session.game(), viewer: self.viewer() }.everything().join("\n")
            }
            ("all", "") => match self.session.prompt() {
                Prompt::Enter(need) => {
                    need.outcomes.into_iter().map(|it| it.0).collect::<Vec<_>>().join(", ")
                }
                _ => Menu::new(self.session.game()).lines(true).join("\n"),
            },
            ("save", path) => self.save(path)?,
            ("undo", "") => return self.undo().map(|()| true),
            ("set", _) if is_umpire => {
                let (cell, value) = rest.split_once('=').ok_or_else(|| Refusal {
                    message: "there is no `=`".into(),
                    help: "write the cell, `=` and its value, as in `set Guards.hits = 2`".into(),
                })?;
                return self.session.correct(cell.trim(), value.trim()).map(|()| true);
            }
            (verb @ ("remove" | "return"), piece) if is_umpire && !piece.is_empty() => {
                let value = if verb == "return" { "yes" } else { "no" };
                return self.session.correct(&format!("{piece} in play"), value).map(|()| true);
            }
            _ => return self.reply(line),
        };
        self.console.say(&answer);
        Ok(false)
    }

    fn reply(&mut self, line: &str) -> Result<bool, Refusal> {
        match self.session.prompt() {
            Prompt::Decide(_) => {
                let menu = Menu::new(self.session.game());
                let is_only = line.is_empty() && self.session.game().count_actions() == 1;
                if line.is_empty() && !is_only {
                    return Ok(false);
                }
                self.session.choose(menu.find(if is_only { "1" } else { line })?)?;
            }
            _ if line.is_empty() => self.session.confirm()?,
            Prompt::Prose(_)
                if ["y", "yes", "ok", "done"].contains(&line.to_lowercase().as_str()) =>
            {
                self.session.confirm()?;
            }
            Prompt::Prose(_) => {
                let help = "press Enter when it is done, or type `help`".into();
                return Err(Refusal { message: format!("`{line}` is not a command"), help });
            }
            _ => self.session.enter(line)?,
        }
        Ok(true)
    }

    fn save(&mut self, path: &str) -> Result<String, Refusal> {
        let path = Path::new(path.trim_matches('"'));
        let is_current = |file: &SaveFile| path == Path::new("") || path == file.path();
        if !self.file.as_ref().is_some_and(is_current) {
            if path == Path::new("") {
                let help = "give it a name, as in `save thursday.json`".into();
                return Err(Refusal { message: "the game has no file yet".into(), help });
            }
            let mut file = SaveFile::new(path)?;
            file.keep(&mut self.session)?;
            self.file = Some(file);
        }
        Ok("Saved, as it will be after each decision.".into())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let sides = self.holder.map_or(self.people.clone(), |side| vec![side]);
        self.session.undo(&sides)?;
        self.read.insert(self.holder, self.session.logged(self.viewer()));
        self.console.say("Taken back.");
        Ok(())
    }
}

/// The next line that is typed, unless the input has ended.
fn read_line() -> Option<String> {
    let mut line = Vec::new();
    let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
    (length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned())
}
