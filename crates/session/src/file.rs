//! A save as text, and its options as values.

use playsheet_interp::{parse, show, show_in, unit};
use playsheet_ir::{Program, Value, Var, VarId, VarRole};
use playsheet_runtime::Save;
use playsheet_runtime::support::naming::{is_of_other_game, option_text};
use playsheet_source::Refusal;
use serde_json::error::Category;

use crate::Rulebook;
use crate::words::describe;

/// The key that marks a save, and holds the version of its format.
const MARK: &str = "playsheet_save";

fn options(program: &Program) -> impl Iterator<Item = (VarId, &Var, &Value)> {
    let options = program.vars.iter().filter(|(_, var)| var.role == VarRole::Option);
    options.filter_map(|(id, var)| Some((id, var, var.initial.first()?.as_literal()?)))
}

/// The save of a game that has not begun. Options that are not set have their defaults.
pub fn blank_save(program: &Program, fingerprint: &str, set: &[(VarId, Value)]) -> Save {
    let mut save = Save::default();
    (save.game, save.rules) = (program.about.name.clone(), fingerprint.to_owned());
    for (id, var, default) in options(program) {
        let value = set.iter().find(|(other, _)| *other == id).map_or(default, |(_, value)| value);
        let shown = |unit| show_in(unit, program, &var.ty, value);
        let reads_back = |text: &str| parse(program, &var.ty, text).as_ref() == Some(value);
        let text = option_text(unit(program), shown, reads_back);
        save.options.insert(var.about.name.clone(), text);
    }
    save
}

/// An option that the rules no longer have is ignored, since the record may not depend on it.
pub(crate) fn options_of(book: &Rulebook, save: &Save) -> Result<Vec<(VarId, Value)>, Refusal> {
    let program = book.program();
    if is_of_other_game(save, &program.about.name, &book.fingerprint) {
        return Err(Refusal::new(
            format!(
                "it is a game of \"{}\", and these are the rules of \"{}\"",
                save.game, program.about.name
            ),
            "open it with its own rules; if the game has been renamed, change `game` in the save",
        ));
    }
    let value = |(id, var, default): (VarId, &Var, &Value)| {
        let (name, text) = save.options.get_key_value(&var.about.name)?;
        let is_default = *text == show(program, &var.ty, default);
        let value = parse(program, &var.ty, text).or(is_default.then(|| default.clone()));
        Some(value.map(|value| (id, value)).ok_or_else(|| {
            let message =
                format!("it was played with `{name}` = `{text}`, which these rules do not allow");
            Refusal::new(message, format!("the option now takes {}", describe(program, &var.ty)))
        }))
    };
    options(program).filter_map(value).collect()
}

/// JSON with a line for each step, so that two saves can be compared and one can be cut short.
pub fn write_save(save: &Save) -> String {
    let json = |value: &serde_json::Value| value.to_string();
    let whole = serde_json::to_value(save).expect("its keys are strings");
    let keys = whole.as_object().into_iter().flatten().map(|(key, value)| match value.as_array() {
        Some(steps) if !steps.is_empty() => {
            let steps: Vec<_> = steps.iter().map(json).collect();
            format!("  \"{key}\": [\n    {}\n  ]", steps.join(",\n    "))
        }
        _ => format!("  \"{key}\": {}", json(value)),
    });
    format!("{{\n{}\n}}\n", keys.collect::<Vec<_>>().join(",\n"))
}

/// Reads a save, or says why the text is not one.
pub fn read_save(text: &str) -> Result<Save, Refusal> {
    let foreign = || Refusal::new("it is not a saved game", "give a file that `--save` wrote");
    let restore = "use an earlier copy of it, if you have one";
    let whole: serde_json::Value =
        serde_json::from_str(text).map_err(|error| match error.classify() {
            Category::Eof if text.trim().is_empty() => Refusal::new("it is empty", restore),
            Category::Eof if text.trim_start().starts_with('{') => {
                Refusal::new("it is cut off", restore)
            }
            _ if text.contains(MARK) => Refusal::new(format!("it is damaged: {error}"), restore),
            _ => foreign(),
        })?;
    let version = whole.get(MARK).ok_or_else(foreign)?;
    if version.as_u64().is_some_and(|version| version > 1) {
        let message =
            format!("it is in version {version} of the format, and this Playsheet reads version 1");
        return Err(Refusal::new(message, "get a newer Playsheet"));
    }
    serde_json::from_str(text)
        .map_err(|error| Refusal::new(format!("it is damaged: {error}"), restore))
}
