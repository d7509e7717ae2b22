//! A saved game loads as itself. A damaged one is refused, or else plays on without a panic.

use std::panic::{self, AssertUnwindSafe};

use playsheet_runtime::{Game, Seeded};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::BUDGET;
use super::transcript::Transcript;
use super::walk::{any, play, positions, walk};

pub(super) fn round_trips<G: Game + Serialize + DeserializeOwned>(start: G) {
    for seed in 0..3 {
        walk(start.clone(), seed, &mut (), |game| {
            let saved = serde_json::to_string(game).unwrap();
            let loaded: G =
                serde_json::from_str(&saved).unwrap_or_else(|why| panic!("{why}: {saved}"));
            assert!(loaded == *game, "seed {seed}, saved:\n{game}\nloaded:\n{loaded}");
        });
    }
}

pub(super) fn withstands_damage<G: Game + Serialize + DeserializeOwned>(start: G) {
    let save = |game: &G| serde_json::to_string(game).unwrap();
    let saves: Vec<_> = positions(&start, 40).iter().map(|at| save(&at.game)).collect();
    let plays_on = |saved: &str, dice: &mut Seeded| {
        let Ok(mut game) = serde_json::from_str::<G>(saved) else { return false };
        for side in game.sides() {
            let mut dealt = game.clone();
            dealt.resample(side, dice);
            assert!(dealt.view(side) == game.view(side));
        }
        let (mut budget, mut log) = (BUDGET, Transcript::default());
        (0..40).all(|_| play(&mut game, &mut budget, dice, &mut log));
        true
    };
    damage(&saves, &plays_on);
}

/// Changes one value of a save at a time. `plays_on` says whether it loaded.
fn damage(saves: &[String], plays_on: &dyn Fn(&str, &mut Seeded) -> bool) {
    const EDITS: usize = 1000;
    let saves: Vec<Value> = saves.iter().map(|it| serde_json::from_str(it).unwrap()).collect();
    let (dice, mut loaded) = (&mut Seeded::new(6), 0);
    for _ in 0..EDITS {
        let (mut saved, other) = (any(&saves, dice).unwrap().clone(), any(&saves, dice).unwrap());
        let path = any_path(&saved, dice);
        let value = saved.pointer_mut(&path).unwrap();
        // What another save has in the same place is of the right type, and often gets past serde.
        let swapped = other.pointer(&path).filter(|it| *it != value && dice.below(2) == 0);
        *value = swapped.cloned().unwrap_or_else(|| spoilt(value, dice));

        let saved = saved.to_string();
        let played = panic::catch_unwind(AssertUnwindSafe(|| plays_on(&saved, dice)));
        loaded += usize::from(played.unwrap_or_else(|_| panic!("changed {path}: {saved}")));
    }
    assert!(0 < loaded && loaded < EDITS, "{loaded} loaded, so one case was never tried");
}

/// The JSON pointer of some part of a value.
fn any_path(value: &Value, dice: &mut Seeded) -> String {
    let parts: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|index: u32| index.to_string()).zip(items).collect(),
        Value::Object(fields) => fields.keys().cloned().zip(fields.values()).collect(),
        _ => Vec::new(),
    };
    match any(&parts, dice) {
        None => String::new(),
        Some((key, _)) if dice.below(5) == 0 => format!("/{key}"),
        Some((key, part)) => format!("/{key}{}", any_path(part, dice)),
    }
}

fn spoilt(value: &Value, dice: &mut Seeded) -> Value {
    let options = match value {
        Value::Null => vec![json!(0), json!(true)],
        Value::Bool(flag) => vec![json!(!flag)],
        Value::Number(number) => {
            let number = number.as_i64().unwrap_or(0);
            let edges = [0, 127, -128, 255, 65_535, i32::MAX.into(), i64::MAX, i64::MIN];
            [number - 1, number + 1, -number].into_iter().chain(edges).map(Value::from).collect()
        }
        Value::Array(items) if !items.is_empty() => {
            let doubled = [&items[..1], items].concat();
            vec![
                json!(doubled),
                json!(items[1..]),
                items.iter().rev().cloned().collect(),
                json!([]),
            ]
        }
        Value::Array(_) => vec![json!([0])],
        Value::String(_) | Value::Object(_) => vec![Value::Null, json!("Nonsense")],
    };
    any(&options, dice).unwrap().clone()
}
