//! Taking a game from one edition of its rules to the next, by its record.
//!
//! No edit may cost anything that putting the old text back does not restore.

use std::collections::BTreeMap;

use playsheet_runtime::Save;
use playsheet_session::{Seats, Session, blank_save, describe};

use crate::input::options;
use crate::seating::Seating;
use crate::table::{Controls, Mode};
use crate::{Rules, Table};

/// All of a [`Table`] that does not depend on its rules.
pub struct Carried {
    save: Save,
    /// What the rules that it leaves had.
    names: Names,
    /// How many of its steps had been played, if it was wound back.
    place: Option<usize>,
    has_umpire: bool,
    is_umpired: bool,
    mode: Mode,
    seating: Seating,
    controls: Controls,
}

/// The sides and options of one edition of the rules.
struct Names {
    sides: Vec<Named<()>>,
    options: Vec<Named<Declaration>>,
}

type Named<T> = (String, T);

#[derive(PartialEq)]
struct Declaration {
    takes: String,
    default: Option<String>,
}

impl Names {
    fn of(Rules { program, .. }: &Rules) -> Self {
        let sides = program.domains[program.sides].members.iter();
        let mut defaults = blank_save(program, "", &[]).options;
        let options = options(program).map(|(_, var)| {
            let (name, takes) = (var.about.name.clone(), describe(program, &var.ty));
            let default = defaults.remove(&name);
            (name, Declaration { takes, default })
        });
        Self {
            sides: sides.map(|it| (it.about.name.clone(), ())).collect(),
            options: options.collect(),
        }
    }
}

/// Pairs each name that has gone with one that has come and is otherwise the same. A name that the
/// save has `kept` a value for has only come back.
fn renamed<'a, T: PartialEq>(
    old: &'a [Named<T>],
    new: &'a [Named<T>],
    kept: &BTreeMap<String, String>,
) -> Vec<(&'a str, &'a str)> {
    let lacks = |all: &[Named<T>], name: &str| all.iter().all(|it| it.0 != name);
    let mut come: Vec<_> =
        new.iter().filter(|it| lacks(old, &it.0) && !kept.contains_key(&it.0)).collect();
    let pair = |gone: &'a Named<T>| {
        let same = come.iter().position(|it| it.1 == gone.1)?;
        Some((gone.0.as_str(), come.remove(same).0.as_str()))
    };
    old.iter().filter(|it| lacks(new, &it.0)).filter_map(pair).collect()
}

fn rename(values: &mut BTreeMap<String, String>, old: &str, new: &str) {
    if let Some(value) = values.remove(old) {
        values.insert(new.to_owned(), value);
    }
}

impl Carried {
    /// Takes bots, seats and values over to their new names. Gives a sentence for each.
    fn follow_renaming(&mut self, now: &Names) -> Vec<String> {
        let sides = renamed(&self.names.sides, &now.sides, &self.save.bots);
        for (old, new) in &sides {
            rename(&mut self.save.bots, old, new);
            self.seating.rename(old, new);
        }
        let options = renamed(&self.names.options, &now.options, &self.save.options);
        for (old, new) in &options {
            rename(&mut self.save.options, old, new);
            rename(&mut self.controls.chosen, old, new);
        }
        let sentence = |(old, new)| format!("What was {old} is taken to be {new} now.");
        sides.into_iter().chain(options).map(sentence).collect()
    }

    /// An option that nobody set follows its default, unless the record was played with the old one.
    fn follow_defaults(&mut self, now: &Names) -> Vec<String> {
        let mut sentences = Vec::new();
        for (name, old) in &self.names.options {
            let new =
                now.options.iter().find(|it| it.0 == *name).and_then(|it| it.1.default.as_ref());
            let Some(value) = self.save.options.get(name) else { continue };
            let is_set =
                self.controls.chosen.contains_key(name) || old.default.as_ref() != Some(value);
            match new.filter(|&new| Some(new) != old.default.as_ref() && new != value) {
                Some(new) if is_set || !self.save.steps.is_empty() => {
                    sentences.push(format!(
                        "This game keeps {name} = {value}, though the default is {new} now."
                    ));
                }
                Some(new) => _ = self.save.options.insert(name.clone(), new.clone()),
                None => {}
            }
        }
        sentences
    }
}

impl<'m> Table<'m> {
    /// Clears the table, for new rules.
    pub fn pack(self) -> Carried {
        let (played, ahead) = self.session.progress();
        let is_wound_back = self.mode != Mode::Play && ahead > 0 && self.halt.is_none();
        Carried {
            save: self.save(),
            names: Names::of(self.rules),
            place: is_wound_back.then_some(played),
            has_umpire: self.has_umpire,
            is_umpired: self.session.seats.umpire && self.has_umpire,
            mode: self.mode,
            seating: self.seating,
            controls: self.controls,
        }
    }

    /// Sets a game out again, as far as its record is legal. The rest of the record is kept until
    /// someone plays on, so mending the rules brings it back.
    pub fn unpack(rules: &'m Rules, mut carried: Carried) -> Self {
        let names = Names::of(rules);
        let mut sentences = carried.follow_renaming(&names);
        let options = carried.save.options.clone();
        sentences.extend(carried.follow_defaults(&names));

        let Carried {
            mut save, place, has_umpire, is_umpired, mode, seating, mut controls, ..
        } = carried;
        let (program, book) = (&rules.program, rules.book(has_umpire));
        let bots = names.sides.iter().map(|side| save.bots.get(&side.0)?.parse().ok()).collect();
        let seats = Seats { bots, umpire: is_umpired || program.only_draws };
        let seed = controls.seeds.next_seed();
        // It is the same file, whatever it is called now.
        save.game.clone_from(&program.about.name);
        let (session, refusal) = match Session::open(book, &save, seats.clone(), seed) {
            Ok(session) => (session, None),
            Err(refusal) => (Session::new(book, Vec::new(), seats, seed), Some(refusal)),
        };
        controls.edition += 1;

        let mut table = Table::new(rules, has_umpire, session, false, seed);
        (table.seating, table.controls) = (seating, controls);
        table.mode = match mode {
            Mode::Bots => table.live_mode(),
            // Rules that had nothing to play may have gained a game of their own.
            Mode::Play if save.steps.is_empty() => table.live_mode(),
            mode => mode,
        };
        let has_new_options = save.options != options;
        match refusal {
            Some(refusal) => (table.halt, table.shelved) = (Some(refusal.message), Some(save)),
            None => table.seek(place.unwrap_or(usize::MAX)),
        }
        table.cover_hands();
        // Other rules alone are no reason to write the save again.
        if !has_new_options {
            table.take_news();
        }
        let fit = if table.halt.is_some() { ", and the game no longer fits them" } else { "" };
        sentences.insert(0, format!("The rules were reloaded{fit}."));
        table.announce(sentences.join(" "));
        table
    }
}
