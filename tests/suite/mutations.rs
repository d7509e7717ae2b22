//! Rulesets with one slip of the pen must get diagnostics or a sound program, and never a panic.

use std::{env, fs};

use playsheet::internal::with_deep_stack;
use playsheet_check::{NoFiles, check};
use playsheet_interp::Machine;
use playsheet_runtime::{Budget, Game, Seeded, Turn};
use playsheet_source::{Colour, Sources, render};

use crate::games;

/// Sets how many slips are tried in each ruleset, for a longer search.
const ROUNDS: &str = "PLAYSHEET_MUTATIONS";

/// Drops a word, or swaps it for another from the file. Comments and spaces are left alone.
fn mutate(text: &str, dice: &mut Seeded) -> String {
    let code: String =
        text.lines().filter(|line| !line.starts_with('#')).flat_map(|line| [line, "\n"]).collect();
    let characters: Vec<char> = code.chars().collect();
    let in_word = |it: &char| it.is_alphanumeric() || *it == '_';
    let mut words: Vec<&[char]> = characters.chunk_by(|a, b| in_word(a) && in_word(b)).collect();
    let solid: Vec<usize> = (0..words.len()).filter(|&at| !words[at][0].is_whitespace()).collect();
    let mut any = || solid[dice.below(solid.len() as u32) as usize];
    let (at, mut other) = (any(), any());
    // A word of the same sort is the likeliest to get past the parser.
    while in_word(&words[other][0]) != in_word(&words[at][0]) {
        other = any();
    }
    words[at] = if other % 8 == 0 { &[] } else { words[other] };
    words.concat().into_iter().collect()
}

fn try_out(text: &str, dice: &mut Seeded) {
    let mut sources = Sources::default();
    let file = sources.add("slip.rules", text);
    let checked = check(&mut sources, file, &mut NoFiles);
    let messages = render(&sources, &checked.diagnostics, Colour::Off);
    assert!(checked.diagnostics.iter().all(|it| !it.help.is_empty()), "no help in\n{messages}");
    let Some(program) = checked.program else {
        return assert!(checked.diagnostics.iter().any(|it| it.is_error()));
    };
    assert_eq!(playsheet_ir::verify(&program), Ok(()));
    let machine = Machine::new(program);
    let (mut game, mut budget) = (machine.game(&[]), Budget::new(200, 200));
    while let Turn::Decide(_) = game.advance_within(&mut budget, dice, &mut Vec::new()) {
        let action = game.random_action(dice).expect("a decision has a legal action");
        game.apply(action).expect("a listed action is legal");
    }
}

#[test]
fn a_slip_never_panics() {
    let rounds = env::var(ROUNDS).map_or(20, |rounds| rounds.parse().expect("a number"));
    for path in games() {
        let original = fs::read_to_string(&path).expect("the ruleset can be read");
        for seed in 0..rounds {
            let mut dice = Seeded::new(seed);
            let text = mutate(&original, &mut dice);
            let attempt = std::panic::catch_unwind(move || {
                with_deep_stack(|| try_out(&text, &mut dice));
            });
            if attempt.is_err() {
                let text = mutate(&original, &mut Seeded::new(seed));
                let slip = text.lines().find(|line| !original.contains(line));
                panic!("{} with seed {seed}, at {slip:?}", path.display());
            }
        }
    }
}
