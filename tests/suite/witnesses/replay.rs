//! Plays a witness through the `Game` trait alone, so that the lint's own replay is not trusted.

use std::ops::RangeInclusive;
use std::slice;

use playsheet_interp::{Drawn, Event, Machine};
use playsheet_ir::{EventRole, LandmarkKind, Value};
use playsheet_lint::{Goal, Step, Witness};
use playsheet_runtime::{Budget, Chance, Game, Outcome, Seeded, Turn};

/// Chance that follows a witness, and fails if the game could not have gone that way.
struct Following<'w> {
    steps: slice::Iter<'w, Step>,
    faces: slice::Iter<'w, i64>,
    /// Takes over when the witness has run out.
    afterwards: Seeded,
}

impl<'m> Chance<Drawn<'m>> for Following<'_> {
    fn pick(&mut self, tickets: u32, outcome: impl Fn(u32) -> Drawn<'m>) -> u32 {
        let value = loop {
            match self.faces.next().ok_or_else(|| self.steps.next()) {
                Ok(value) | Err(Some(Step::Draw(_, value))) => break *value,
                Err(Some(Step::Roll(_, faces))) => self.faces = faces.iter(),
                Err(Some(other)) => panic!("chance is asked, but the witness has {other:?}"),
                Err(None) => return self.afterwards.below(tickets),
            }
        };
        (0..tickets).find(|&ticket| outcome(ticket).value == value).expect("it can come up")
    }

    fn umpire(
        &mut self,
        _: &str,
        answers: RangeInclusive<i64>,
        default: i64,
        _: impl Fn(i64) -> Drawn<'m>,
    ) -> i64 {
        match self.steps.find(|step| !is_empty_throw(step)) {
            Some(Step::Answer(_, answer)) if answers.contains(answer) => *answer,
            Some(other) => panic!("the umpire is asked, but the witness has {other:?}"),
            None => default,
        }
    }
}

fn is_empty_throw(step: &Step) -> bool {
    matches!(step, Step::Roll(_, faces) if faces.is_empty())
}

/// Plays a witness as any user of an engine would, and then to the end of that step. Gives the
/// log, and the fault that it ends in, if any.
fn replay<'m>(machine: &'m Machine, witness: &Witness) -> (Vec<Event<'m>>, Option<Goal>) {
    let (mut game, mut log) = (machine.game(&witness.options), Vec::new());
    let (steps, afterwards) = (witness.steps.iter(), Seeded::new(0));
    let mut chance = Following { steps, faces: [].iter(), afterwards };
    let (mut budget, mut spare_steps) = (Budget::default(), 0..300);
    loop {
        match game.step(&mut budget, &mut chance, &mut log) {
            None if chance.steps.len() > 0 || spare_steps.next().is_some() => {}
            Some(Turn::Decide(decider)) => match chance.steps.find(|step| !is_empty_throw(step)) {
                Some(Step::Choose { side, action, .. }) => {
                    assert_eq!(game.side_name(decider), side);
                    let action = game.legal_actions().find(|it| it.to_string() == *action);
                    game.apply(action.expect("the action is legal")).unwrap();
                }
                Some(other) => panic!("a side is asked, but the witness has {other:?}"),
                None => return (log, None),
            },
            Some(Turn::Over(Outcome::Fault(fault))) => return (log, Some(Goal::Fault(fault.id))),
            None | Some(Turn::Over(_)) => {
                assert!(chance.steps.all(is_empty_throw), "the game ended before the witness");
                return (log, None);
            }
        }
    }
}

/// Fails unless a witness can be played, tells the true story, and comes to its goal.
pub(super) fn check_witness(marked: &Machine, plain: &Machine, witness: &Witness) {
    let (log, fault) = replay(plain, witness);
    let mut story = witness.story(marked);
    story.drain(..usize::from(!witness.options.is_empty()));
    let told: Vec<_> = log.iter().take(story.len()).map(Event::to_string).collect();
    assert_eq!(story, told, "the story is how the game begins");

    let events = log[..story.len()].iter().filter_map(Event::told);
    let events: Vec<_> =
        events.map(|(id, fields)| (plain.program().events[id].role, fields)).collect();
    assert!(events.iter().all(|(role, _)| *role != EventRole::Prose), "{story:?} has prose");
    let last = |role| events.iter().rfind(|it| it.0 == role).map(|(_, fields)| fields[0].clone());
    let number = |position: u32| Some(Value::Scalar(position.into()));
    match witness.goal {
        Goal::Fault(_) => assert_eq!(fault, Some(witness.goal)),
        Goal::Landmark(landmark) => match marked.program().landmarks[landmark].kind {
            LandmarkKind::Phase(phase) => assert_eq!(last(EventRole::Phase), number(phase)),
            LandmarkKind::Effect { card, phase, .. } => {
                assert_eq!(last(EventRole::Card), number(card), "{story:?}");
                assert!(phase.is_none_or(|phase| last(EventRole::Phase) == number(phase)));
            }
            _ => {}
        },
        Goal::Loop | Goal::Trap => assert_eq!(fault, None),
    }
}
