//! The lint's approximations hold every state that play comes to.

use playsheet::internal::{Ruleset, with_deep_stack};
use playsheet_check::Purpose;
use playsheet_interp::{Machine, show};
use playsheet_ir::{Value, VarId, VarRole};
use playsheet_lint::{Approximation, approximations};
use playsheet_runtime::{Budget, Game, Seeded, Turn};
use playsheet_tests::generated::small_game;
use playsheet_tests::{below, compile, on_all_cores, root};

use crate::{assert_none, games};

/// A random value for each option that is a scalar.
pub(crate) fn any_options(machine: &Machine, dice: &mut Seeded) -> Vec<(VarId, Value)> {
    let program = machine.program();
    let options = program.vars.iter().filter(|(_, var)| var.role == VarRole::Option);
    let scalars = options.filter_map(|(id, var)| Some((id, program.bounds(&var.ty)?)));
    let value = |(id, bounds): (VarId, playsheet_ir::Range)| {
        (id, Value::Scalar(bounds.min + (dice.next_u64() % bounds.count()) as i64))
    };
    scalars.map(value).collect()
}

/// Plays some games against the first few approximations. Gives how many states were compared, or
/// the first that one leaves out.
fn compare(machine: &Machine, levels: usize, games: u64) -> Result<u64, String> {
    let approximations: Vec<_> = approximations(machine, &[]).take(levels).collect();
    if approximations.is_empty() {
        return Err("no approximation was finished".into());
    }
    compare_with(machine, &approximations, games)
}

pub(crate) fn compare_with(
    machine: &Machine,
    approximations: &[Approximation<'_>],
    games: u64,
) -> Result<u64, String> {
    const LONGEST: usize = 400;
    let (program, mut states) = (machine.program(), 0);
    for seed in 0..games {
        let (mut dice, mut budget) = (Seeded::new(seed), Budget::default());
        let mut game = machine.game(&any_options(machine, &mut dice));
        for _ in 0..LONGEST {
            let turn = game.step(&mut budget, &mut dice, &mut ());
            if let Some(Turn::Over(_)) = turn {
                break;
            }
            states += 1;
            if let Some(var) = approximations.iter().find_map(|it| it.excludes(&game)) {
                let cells = game.cells(var).into_iter();
                let var = &program.vars[var];
                let cells: Vec<_> = cells.map(|cell| show(program, &var.ty, &cell)).collect();
                return Err(format!("game {seed} leaves it with {} = {cells:?}", var.about.name));
            }
            if let Some(action) = game.random_action(&mut dice) {
                game.apply(action).expect("a listed action is legal");
            }
        }
    }
    Ok(states)
}

#[test]
fn simulated_states_of_the_rulesets_lie_inside_the_approximations() {
    let problems = on_all_cores(&games(), |path| {
        let machine = Machine::new(Ruleset::load_with(path, Purpose::Lint).program?);
        machine.program().sequence?;
        let levels = if machine.program().functions.len() > 100 { 2 } else { 3 };
        compare(&machine, levels, 10).err().map(|why| format!("{}: {why}", below(root(), path)))
    });
    assert_none(&problems.into_iter().flatten().collect::<Vec<_>>());
}

#[test]
fn simulated_states_of_random_games_lie_inside_every_approximation() {
    let seeds: Vec<_> = (0..300).collect();
    let results = on_all_cores(&seeds, |&seed| {
        let machine = compile(&small_game(seed).text, Purpose::Lint);
        compare(&machine, usize::MAX, 10).map_err(|why| format!("seed {seed}: {why}"))
    });
    assert_none(&results.iter().cloned().filter_map(Result::err).collect::<Vec<_>>());
    assert!(results.into_iter().flatten().sum::<u64>() > 10_000, "the games are too short");
}

/// The wind rises by 2 from 0 while it is below 4, so it is never 7.
#[test]
fn a_state_that_play_cannot_reach_is_left_out() {
    let rules = |start: u32| {
        format!(
            "format 1\ngame \"Wind\"\nstate wind: 0..9 = {start}\n\
             sequence {{ step Blow {{ if wind < 4 {{ wind += 2 }} }} }}\n"
        )
    };
    with_deep_stack(|| {
        let [calm, gale] = [0, 7].map(|start| compile(&rules(start), Purpose::Lint));
        let plain = approximations(&calm, &[]).nth(1).expect("the game is small");
        let excluded = [&calm, &gale].map(|machine| {
            let mut game = machine.game(&[]);
            game.step(&mut Budget::default(), &mut Seeded::new(0), &mut ());
            plain.excludes(&game).map(|var| machine.program().vars[var].about.name.as_str())
        });
        assert_eq!(excluded, [None, Some("wind")]);
    });
}
