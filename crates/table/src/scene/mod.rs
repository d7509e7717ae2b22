//! All that one browser is shown.
//!
//! Only [`Look`] reads the state, and only `Session::log` and `Session::events` the past. Each
//! takes the viewer, so no part of a scene can come by a secret.

mod board;
mod cards;
mod lately;
mod look;
mod pieces;
mod prompt;
mod spaces;
mod tracks;

use std::hash::{DefaultHasher, Hash, Hasher};

use playsheet_interp::{Side, Viewer, label};
use playsheet_ir::sheet::{self, Content};
use playsheet_runtime::Element;
use playsheet_session::{Line, side_label};
use serde_json::{Value as Json, json};

use self::lately::Lately;
use self::look::Look;
use crate::input::{Field, options};
use crate::table::Mode;
use crate::{Browser, Table};

/// A scene has only so many events of the log; the rest can be asked for.
const RECENT: usize = 250;

/// What a browser is sent.
pub struct Scene {
    /// Differs between scenes that differ.
    pub stamp: String,
    /// The scene, with its stamp.
    pub json: String,
}

impl Table<'_> {
    /// The table as a browser sees it.
    pub fn scene(&self, browser: Browser) -> Scene {
        let (rules, viewer) = (self.rules, self.viewer(browser));
        let may_correct = self.is_umpire(browser) && self.halt.is_none();
        let look = Look::new(rules, self.session.game(), viewer, may_correct);
        let lately = Lately::new(&look, &self.session.events(viewer));
        let length = self.session.logged(viewer);
        let side = |side: Side| self.seat(browser, side, &look);
        let mut scene = json!({
            "title": label(&rules.program.about),
            "subtitle": rules.sheet.subtitle,
            "edition": self.controls.edition,
            "playable": rules.program.sequence.is_some(),
            "notice": self.controls.notice.as_ref().map(|text| json!({ "number": self.controls.notices, "text": text })),
            "diagnostics": self.diagnostics,
            "you": self.standing(browser),
            "watching": self.watching(browser),
            "clock": look.clock(),
            "sequence": self.sequence(),
            "options": self.option_fields(&look),
            "next_options": self.next_options(),
            "proposal": self.proposal_for(browser),
            "sides": self.sides().into_iter().map(side).collect::<Vec<_>>(),
            "middle": look.holdings(None),
            "boards": look.boards(),
            "rosters": look.rosters(),
            "card": lately.card,
            "dice": lately.dice,
            "prompt": self.prompt(browser, &look, &lately),
            "log": self.session.log(viewer, &mut length.saturating_sub(RECENT)),
            "earlier": length > RECENT,
            "inputs": look.inputs(),
        });
        let mut hasher = DefaultHasher::new();
        scene.to_string().hash(&mut hasher);
        let stamp = format!("{:016x}", hasher.finish());
        scene["stamp"] = stamp.as_str().into();
        Scene { stamp, json: scene.to_string() }
    }

    /// The whole log, as a browser may read it.
    pub fn log(&self, browser: Browser) -> Vec<Line> {
        self.session.log(self.viewer(browser), &mut 0)
    }

    fn standing(&self, browser: Browser) -> Json {
        let side = if let Viewer::Side(side) = self.viewer(browser) { Some(side) } else { None };
        json!({
            "side": side.map(Side::index),
            "host": self.is_host(browser),
            "takes_over": self.may_take_over(),
            "umpire": self.is_umpire(browser),
            "sees_all": self.sees_all(browser),
            "manages": self.may_manage(browser),
            "restarts": self.may_restart(browser),
            "undoes": self.may_undo(browser),
        })
    }

    fn watching(&self, browser: Browser) -> Json {
        let (played, ahead) = self.session.progress();
        json!({
            "mode": match self.mode {
                Mode::Play if self.session.seats.umpire => "umpire",
                Mode::Play => "play",
                Mode::Bots => "bots",
                Mode::Record => "record",
            },
            "secrets": self.has_secrets(),
            "paused": self.controls.paused,
            "pace": self.controls.pace,
            // A record counts what was done in secret too.
            "record": self.may_rewind(browser).then_some([played, played + ahead]),
        })
    }

    fn seat(&self, browser: Browser, side: Side, look: &Look<'_, '_>) -> Json {
        let seat = match self.holder(side) {
            _ if self.sides_of(browser).contains(&side) => "yours",
            _ if !self.has_seats() => "none",
            None => "free",
            Some(_) if self.is_away(side) => "away",
            Some(_) => "taken",
        };
        json!({
            "name": side_label(&self.rules.program, side),
            "bot": self.session.seats.bot(side).map(|bot| bot.to_string()),
            "seat": seat,
            "may_sit": self.may_sit(browser, side),
            "may_stand": self.may_stand(browser, side),
            "may_swap": self.may_swap(browser, side),
            "score": look.score(side),
            "holdings": look.holdings(Some(side)),
        })
    }

    fn option_fields(&self, look: &Look<'_, '_>) -> Vec<Field> {
        let program = &self.rules.program;
        let fields = options(program).filter_map(|(id, option)| {
            Some(Field::new(program, &option.about, &option.ty, &look.value(id)?))
        });
        fields.collect()
    }

    fn sequence(&self) -> Vec<Json> {
        fn line(it: &sheet::Line) -> Json {
            let parts: Vec<_> = it.parts.iter().map(line).collect();
            json!({ "name": it.name, "step": it.is_step, "text": it.text.plain(), "parts": parts })
        }
        let lines = self.rules.contents().filter_map(|content| match content {
            Content::Sequence(lines) if !self.rules.program.only_draws => Some(lines),
            _ => None,
        });
        lines.flatten().map(line).collect()
    }
}
