//! The runtime's `Game`, which answers chance by sampling.

use playsheet_ir::{EventRole, Type};
use playsheet_runtime::support::Bits;
use playsheet_runtime::{Budget, Chance, Element, IllegalAction, Log, Set, Turn};

use crate::event::Happening;
use crate::execute::Stop;
use crate::sink::Sink;
use crate::{Action, Drawn, Event, Fault, Game, Side, View, Viewer};

impl<'m> Game<'m> {
    /// Plays through chance, and through the ends of steps unless told to pause there.
    fn play(
        &mut self,
        pause_at_steps: bool,
        budget: &mut Budget,
        chance: &mut impl Chance<Drawn<'m>>,
        sink: &mut Sink<'_, 'm>,
    ) -> Stop {
        loop {
            match self.proceed(budget, sink) {
                Stop::Chance => self.sample(chance, sink),
                Stop::Boundary if !pause_at_steps => {}
                stop @ (Stop::Boundary | Stop::Ask(_) | Stop::Returned | Stop::Over(_)) => {
                    self.tidy(stop);
                    return stop;
                }
            }
        }
    }

    /// Finds the legal actions again. If none is left, the game waits to be advanced past them.
    fn relist(&mut self) {
        if self.reopen() {
            let (mut listed, mut budget) = (self.clone(), Budget::new(0, 0));
            let stop = listed.proceed(&mut budget, &mut Sink::quiet());
            if listed.waiting().is_some_and(|ask| ask.listing == self.pc) {
                listed.tidy(stop);
                *self = listed;
            }
        }
    }
}

impl<'m> playsheet_runtime::Game for Game<'m> {
    type Side = Side;
    type Action = Action<'m>;
    type Event = Event<'m>;
    type View = View<'m>;
    type Fault = Fault<'m>;
    type Drawn = Drawn<'m>;

    fn advance_within(
        &mut self,
        budget: &mut Budget,
        chance: &mut impl Chance<Drawn<'m>>,
        log: &mut impl Log<Event<'m>>,
    ) -> Turn<Side, Fault<'m>> {
        Sink::with(log, |sink| self.play(false, budget, chance, sink));
        self.public_turn().expect("only a decision or the end stops the sequence")
    }

    fn step(
        &mut self,
        budget: &mut Budget,
        chance: &mut impl Chance<Drawn<'m>>,
        log: &mut impl Log<Event<'m>>,
    ) -> Option<Turn<Side, Fault<'m>>> {
        Sink::with(log, |sink| self.play(true, budget, chance, sink));
        self.public_turn()
    }

    fn turn(&self) -> Option<Turn<Side, Fault<'m>>> {
        self.public_turn()
    }

    fn legal_actions(&self) -> impl Iterator<Item = Action<'m>> {
        let rules = self.rules;
        self.legal.runs(&rules.0.code).flat_map(move |run| {
            run.each().map(move |args| Action { rules, choice: run.offer.choice, args })
        })
    }

    fn count_actions(&self) -> usize {
        self.legal.count()
    }

    fn nth_action(&self, position: usize) -> Option<Action<'m>> {
        let (offer, args) = self.legal.nth(&self.rules.0.code, position)?;
        Some(Action { rules: self.rules, choice: offer.choice, args })
    }

    fn apply(&mut self, action: Action<'m>) -> Result<(), IllegalAction> {
        let mut runs = self.legal.runs(&self.rules.0.code);
        let run = runs.find(|run| run.offer.choice == action.choice && run.contains(&action.args));
        let offer = run.filter(|_| action.rules == self.rules).ok_or(IllegalAction)?.offer;
        self.words[offer.args.index()..][..action.args.len()].copy_from_slice(&action.args);
        (self.pc, self.turn) = (offer.body, None);
        drop(runs);
        self.legal.clear();
        Ok(())
    }

    fn view(&self, side: Side) -> View<'m> {
        View::new(self, Viewer::Side(side))
    }

    fn resample(&mut self, side: Side, chance: &mut impl Chance<Drawn<'m>>) {
        let Some(resample) = self.rules.0.program.resample else { return };
        let suspended = self.enter(resample, &[side.index() as i64]);
        self.play(false, &mut { Budget::UNLIMITED }, chance, &mut Sink::quiet());
        self.leave(suspended);
        self.relist();
    }

    fn score(&self, side: Side) -> Option<i64> {
        let machine = self.rules.0;
        let first = machine.vars[machine.program.score?];
        self.sides().contains(side).then(|| self.memory().get(first + side.index() as u32))
    }

    fn score_scale(&self) -> i64 {
        let program = &self.rules.0.program;
        let ty = program.score.map(|score| &program.vars[score].ty);
        if let Some(Type::Number { scale, .. }) = ty { *scale } else { 1 }
    }

    fn sides(&self) -> Set<Side> {
        Set::from_bits(u32::lowest(self.rules.sides().len()))
    }

    fn side_name(&self, side: Side) -> &str {
        &self.rules.sides()[side.index()].about.name
    }

    fn phase_names(&self) -> impl Iterator<Item = &str> {
        let program = &self.rules.0.program;
        let phases = program.phase.and_then(|phase| {
            let Type::Member(domain) = program.vars[phase].ty else { return None };
            Some(&program.domains[domain].members)
        });
        phases.into_iter().flatten().map(|phase| phase.about.name.as_str())
    }

    fn phase_begun(event: &Event<'m>) -> Option<usize> {
        let Happening::Told(id, fields) = &event.happening else { return None };
        (event.rules.0.program.events[*id].role == EventRole::Phase).then(|| fields[0] as usize)
    }
}
