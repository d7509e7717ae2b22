//! Which cards and phases come up in some game, found by trying every game.
//!
//! This is what the lint is judged against, so it shares nothing with it but the interpreter. It
//! plays a program that has no landmarks, and learns what happened from the log.

use std::collections::BTreeSet;

use playsheet_interp::{Event, Game, Machine, Pause, Query};
use playsheet_ir::{EventRole, Program, Type, Value, VarId, VarRole};
use playsheet_runtime::{Budget, Game as _, Outcome, Turn};
use rustc_hash::FxHashSet;

/// All that happens in any game before prose does.
#[derive(Debug, Default)]
pub struct Truth {
    /// Each phase and card such that the card is resolved in the phase.
    pub resolved: BTreeSet<(String, String)>,
    /// The cards and other members that some choice is made of.
    pub chosen: BTreeSet<String>,
    /// The phases that a game opens in or moves to.
    pub phases: BTreeSet<String>,
    /// Whether some game comes to prose, after which anything might happen.
    pub meets_prose: bool,
}

/// Tries every game under every value of the options, unless there are over `limit` positions.
///
/// # Panics
/// If the game has no phase, or rolls anything but one plain die at a time.
pub fn truth(machine: &Machine, limit: usize) -> Option<Truth> {
    let program = machine.program();
    let phase_var = program.phase.expect("the game has phases");
    let phase_of =
        |game: &Game<'_>| name(program, &program.vars[phase_var].ty, &game.cells(phase_var)[0]);
    let mut open: Vec<_> = settings(program).iter().map(|options| machine.game(options)).collect();
    let (mut seen, mut log) = (FxHashSet::default(), Vec::<Event<'_>>::new());
    let (mut resolved, mut phases, mut meets_prose) =
        (FxHashSet::default(), BTreeSet::new(), false);
    let mut chosen = BTreeSet::new();
    phases.insert(phase_of(&open[0]));

    'games: while let Some(mut game) = open.pop() {
        let mut phase = phase_of(&game);
        log.clear();
        let pause = game.run(&mut Budget::new(10_000, 10_000), &mut log);
        for (id, fields) in log.iter().filter_map(Event::told) {
            let event = &program.events[id];
            let subject = || name(program, &event.fields[0].ty, &fields[0]);
            match event.role {
                EventRole::Phase => {
                    phase = subject();
                    phases.insert(phase);
                }
                EventRole::Card => drop(resolved.insert((phase, subject()))),
                EventRole::Prose => {
                    meets_prose = true;
                    continue 'games;
                }
                EventRole::Step
                | EventRole::Wasted
                | EventRole::Change
                | EventRole::Chart
                | EventRole::Disclosure
                | EventRole::Story => {}
            }
        }
        if let Pause::Turn(Turn::Over(outcome)) = pause {
            assert!(outcome != Outcome::Unfinished, "the game loops without a pause");
            continue;
        }
        if !seen.insert(game.clone()) {
            continue;
        }
        if seen.len() > limit {
            return None;
        }
        match pause {
            Pause::Boundary => open.push(game),
            Pause::Chance => open.extend(outcomes(&game).into_iter().map(|outcome| {
                let mut next = game.clone();
                next.answer(&Value::Scalar(outcome));
                next
            })),
            Pause::Turn(_) => open.extend(game.legal_actions().map(|action| {
                let args = program.choices[action.choice()].fields.iter().zip(action.args());
                let members = args.filter(|(field, _)| matches!(field.ty, Type::Member(_)));
                chosen.extend(members.map(|(field, arg)| name(program, &field.ty, &arg)));
                let mut next = game.clone();
                next.apply(action).expect("a listed action is legal");
                next
            })),
        }
    }
    Some(Truth {
        resolved: resolved.into_iter().map(|(phase, card)| (phase.into(), card.into())).collect(),
        phases: phases.into_iter().map(str::to_owned).collect(),
        chosen: chosen.into_iter().map(str::to_owned).collect(),
        meets_prose,
    })
}

fn outcomes(game: &Game<'_>) -> Vec<i64> {
    match game.query().expect("the game is paused for chance").0 {
        Query::Pick(values) => values,
        Query::Uniform(range) => (range.min..=range.max).collect(),
        Query::Roll(throw, _) => {
            assert!(throw.count == 1 && throw.explode.is_empty(), "only one plain die is rolled");
            throw.faces.to_vec()
        }
        Query::Umpire(question, _) => panic!("nobody is there to answer `{question}`"),
    }
}

/// Every combination of values for the options.
fn settings(program: &Program) -> Vec<Vec<(VarId, Value)>> {
    let mut settings = vec![Vec::new()];
    for (id, var) in program.vars.iter().filter(|(_, var)| var.role == VarRole::Option) {
        let values = match &var.ty {
            Type::Flag => 0..=1,
            Type::Number { range, .. } => range.min..=range.max,
            other => panic!("an option is a flag or a number, not {other:?}"),
        };
        let with = |value| {
            settings.iter().map(move |rest| [&rest[..], &[(id, Value::Scalar(value))]].concat())
        };
        settings = values.flat_map(with).collect();
    }
    settings
}

fn name<'p>(program: &'p Program, ty: &Type, value: &Value) -> &'p str {
    let (Type::Member(domain), Value::Scalar(position)) = (ty, value) else {
        panic!("a card or a phase is a member");
    };
    &program.domains[*domain].members[*position as usize].about.name
}
