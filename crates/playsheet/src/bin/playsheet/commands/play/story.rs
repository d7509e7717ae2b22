//! A game's heading, its log and its result, in a terminal.

use playsheet_interp::{Viewer, label, tell as words};
use playsheet_runtime::{Game as _, Outcome};
use playsheet_session::{Line, LineKind, Prompt, Session, side_label};
use serde_json::{Map, Value, json};

use crate::console::Console;

pub(crate) fn open(session: &Session<'_>, console: &mut Console) {
    let save = session.save();
    console.say(label(&session.game().machine().program().about));
    let options: Vec<_> = save.options.iter().map(|(name, it)| format!("{name} = {it}")).collect();
    if !options.is_empty() {
        console.say(&format!("  with {}", options.join(", ")));
    }
    console.say("");
}

/// The end of the game is left to [`close`].
pub(crate) fn tell(lines: &[Line], console: &mut Console) {
    for Line { kind, text } in lines {
        match kind {
            LineKind::End => {}
            LineKind::Phase | LineKind::Step | LineKind::Card => console.say(text),
            _ => console.say(&format!("  {}", text.replace('\n', "\n  "))),
        }
    }
}

/// Says how the game ended, or what it is waiting for.
pub(crate) fn close(session: &Session<'_>, viewer: Viewer, console: &mut Console) {
    let (game, log) = (session.game(), session.log(viewer, &mut 0));
    let program = game.machine().program();
    let mut scores = Map::new();
    if let (Prompt::Over(_), Some(score)) = (session.prompt(), program.score) {
        console.say("");
        for (side, value) in game.sides().iter().zip(game.cells(score)) {
            let value = words(program, &program.vars[score].ty, &value);
            console.say(&format!("Score of {}: {value}", side_label(program, side)));
            scores.insert(game.side_name(side).into(), value.into());
        }
    }
    let last = match session.prompt() {
        Prompt::Over(_) => log.last().map(|line| line.text.clone()).unwrap_or_default(),
        Prompt::Decide(side) => {
            format!("The game stops here, with {} to choose.", side_label(program, side))
        }
        Prompt::Enter(_) | Prompt::Prose(_) | Prompt::StepEnd => "The game stops here.".into(),
    };
    console.say(&format!("\n{last}"));

    let outcome = if let Prompt::Over(outcome) = session.prompt() { Some(outcome) } else { None };
    let result = outcome.map(|outcome| match outcome {
        Outcome::Won(_) | Outcome::Shared(_) => "won",
        Outcome::Draw => "draw",
        Outcome::Unfinished => "unfinished",
        Outcome::Fault(_) => "fault",
    });
    let winners = outcome.iter().flat_map(Outcome::winners);
    let log: Vec<_> = log.into_iter().map(|line| Value::from(line.text)).collect();
    console.record(json!({
        "log": log,
        "result": result,
        "winners": winners.map(|side| game.side_name(side)).collect::<Vec<_>>(),
        "scores": scores,
    }));
}
