//! Giving up a game, for a new one or to play on from its middle.
//!
//! A game is that of everyone who plays it. So where others do, the wish becomes a *proposal*, which
//! is carried out once they have all agreed. A player may go on without those who are away.

use std::collections::{HashMap, HashSet};

use playsheet_interp::{parse, show};
use playsheet_ir::{Value, VarId};
use playsheet_session::{Seats, Session, side_label};
use playsheet_sim::BotKind;
use playsheet_source::{Refusal, list};
use serde_json::{Value as Json, json};

use crate::input::{Field, options, read};
use crate::table::Mode;
use crate::{Browser, Table};

/// What is to take the place of the game.
pub(crate) enum Plan {
    NewGame { bots: Vec<Option<BotKind>>, set: Vec<(VarId, Value)>, umpire: bool },
    PlayOn,
}

pub(crate) struct Proposal {
    /// Tells it from an earlier one, to which an answer may still be on its way.
    number: u64,
    by: Browser,
    plan: Plan,
    agreed: HashSet<Browser>,
}

impl Table<'_> {
    /// Notes the options that a person has set, which the form for a new game then offers again.
    pub fn choose_options(&mut self, set: &[(VarId, Value)]) {
        let program = &self.rules.program;
        let named = |(id, value): &(VarId, Value)| {
            let option = &program.vars[*id];
            (option.about.name.clone(), show(program, &option.ty, value))
        };
        self.controls.chosen = set.iter().map(named).collect();
    }

    /// The options as a new game offers them: as they were chosen, or else at today's defaults.
    pub(crate) fn next_options(&self) -> Vec<Field> {
        let program = &self.rules.program;
        let fields = options(program).filter_map(|(_, option)| {
            let chosen = self.controls.chosen.get(&option.about.name);
            let chosen = chosen.and_then(|text| parse(program, &option.ty, text));
            let value = chosen.as_ref().or_else(|| option.initial.first()?.as_literal())?;
            Some(Field::new(program, &option.about, &option.ty, value))
        });
        fields.collect()
    }

    /// The options of a form that are not at their defaults.
    pub(crate) fn read_options(
        &self,
        typed: &HashMap<String, String>,
    ) -> Result<Vec<(VarId, Value)>, Refusal> {
        let (program, mut set) = (&self.rules.program, Vec::new());
        for (name, text) in typed {
            let (id, option) = options(program)
                .find(|(_, option)| option.about.name == *name)
                .ok_or_else(|| Refusal::new("there is no such option", "load the page again"))?;
            let value = read(program, &option.about, &option.ty, text)?;
            if option.initial.first().and_then(|it| it.as_literal()) != Some(&value) {
                set.push((id, value));
            }
        }
        Ok(set)
    }

    /// Carries out a plan, or asks the other players first.
    pub(crate) fn propose(&mut self, by: Browser, plan: Plan) {
        self.controls.proposals += 1;
        let (number, agreed) = (self.controls.proposals, HashSet::from([by]));
        let proposal = Proposal { number, by, plan, agreed };
        match self.unheard(&proposal).is_empty() {
            true => self.carry_out(proposal),
            false => self.proposal = Some(proposal),
        }
    }

    /// Takes an answer. From the proposer, yes goes on without those who are away, and no withdraws.
    pub(crate) fn answer(
        &mut self,
        browser: Browser,
        number: u64,
        agrees: bool,
    ) -> Result<(), Refusal> {
        let is_asked = self.players().contains(&browser);
        let mut proposal = self
            .proposal
            .take_if(|it| it.number == number && (is_asked || it.by == browser))
            .ok_or_else(|| Refusal::new("you are not being asked that now", "play on"))?;
        if !agrees {
            if browser != proposal.by {
                self.announce(format!("The game goes on, at the wish of {}.", self.title(browser)));
            }
            return Ok(());
        }
        proposal.agreed.insert(browser);
        if self.unheard(&proposal).is_empty()
            || (browser == proposal.by && self.may_insist(&proposal))
        {
            self.carry_out(proposal);
        } else {
            self.proposal = Some(proposal);
        }
        Ok(())
    }

    /// The proposal, for a browser that has a say in it.
    pub(crate) fn proposal_for(&self, browser: Browser) -> Option<Json> {
        let proposal = self.proposal.as_ref()?;
        let (unheard, is_own) = (self.unheard(proposal), proposal.by == browser);
        let names: Vec<_> = unheard.iter().map(|&it| self.title(it)).collect();
        (is_own || self.players().contains(&browser)).then(|| {
            json!({
                "number": proposal.number,
                "new_game": matches!(proposal.plan, Plan::NewGame { .. }),
                "by": (!is_own).then(|| self.title(proposal.by)),
                "asks_you": unheard.contains(&browser),
                "unheard": list(names, "and"),
                "may_insist": is_own && self.may_insist(proposal),
            })
        })
    }

    fn unheard(&self, proposal: &Proposal) -> Vec<Browser> {
        self.players().into_iter().filter(|it| !proposal.agreed.contains(it)).collect()
    }

    fn may_insist(&self, proposal: &Proposal) -> bool {
        self.players().contains(&proposal.by)
            && !self.unheard(proposal).into_iter().any(|it| self.is_present(it))
    }

    /// What the others call a browser.
    fn title(&self, browser: Browser) -> String {
        let sides = self.sides_of(browser).into_iter();
        let sides: Vec<_> = sides.map(|side| side_label(&self.rules.program, side)).collect();
        match sides.is_empty() {
            _ if self.is_umpire(browser) => "the umpire".into(),
            true => "an onlooker".into(),
            false => list(sides, "and"),
        }
    }

    fn carry_out(&mut self, Proposal { by, plan, .. }: Proposal) {
        let Plan::NewGame { bots, set, umpire } = plan else { return self.play_on(by) };
        self.controls.records += u64::from(self.was_played() || self.session.seats.umpire);
        self.choose_options(&set);
        let seats = Seats { bots, umpire: umpire || self.rules.program.only_draws };
        let seed = self.controls.seeds.next_seed();
        self.session = Session::new(self.rules.book(umpire), set, seats, seed);
        (self.has_umpire, self.mode) = (umpire, self.live_mode());
        (self.shelved, self.controls.notice, self.is_stepping) = (None, None, false);
        self.begin();
        self.reseat(by);
    }

    /// Gives up the rest of the record.
    pub(crate) fn play_on(&mut self, browser: Browser) {
        self.controls.records += u64::from(self.session.progress().1 > 0);
        self.session.drop_record();
        self.begin();
        if self.mode != Mode::Play {
            self.mode = self.live_mode();
            self.reseat(browser);
        }
    }

    fn begin(&mut self) {
        (self.halt, self.proposal, self.kept, self.controls.paused) = (None, None, None, false);
    }
}
