//! A save as text, and its options as values.

use playsheet_interp::{parse, show, show_in, unit};
use playsheet_ir::{Program, Value, Var, VarId, VarRole};
use playsheet_runtime::support::naming::{is_of_other_game, option_text};
use playsheet_runtime::{Entry, Save};
use playsheet_source::Refusal;
use serde_json::error::Category;

use crate::words::describe;
use crate::{Rulebook, Session};

/// The key that marks a save, and holds the version of its format.
const MARK: &str = "playsheet_save";
/// What follows the last step.
const END: &str = "\n  ]\n}\n";

fn options(program: &Program) -> impl Iterator<Item = (VarId, &Var, &Value)> {
    let options = program.vars.iter().filter(|(_, var)| var.role == VarRole::Option);
    options.filter_map(|(id, var)| Some((id, var, var.initial.first()?.as_literal()?)))
}

/// The save of a game that has not begun. Options that are not set have their defaults.
pub fn blank_save(program: &Program, fingerprint: &str, set: &[(VarId, Value)]) -> Save {
    let mut save = Save::default();
    (save.game, save.rules) = (program.about.name.clone(), fingerprint.to_owned());
    save.settles_turns = true;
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
    let late_turns =
        program.late_turns.map(|flag| (flag, Value::Scalar((!save.settles_turns).into())));
    options(program).filter_map(value).chain(late_turns.map(Ok)).collect()
}

/// JSON with a line for each step, so that two saves can be compared and one can be cut short.
pub fn write_save(save: &Save) -> String {
    SaveText::new(save.clone()).text
}

/// A save and its text, which keep up with a game at a cost that does not grow with its length.
#[derive(Default)]
pub struct SaveText {
    save: Save,
    text: String,
}

impl SaveText {
    /// Writes out a whole save.
    pub fn new(mut save: Save) -> Self {
        let steps = std::mem::take(&mut save.steps);
        let keys = serde_json::to_value(&save).expect("its keys are strings");
        let keys = keys.as_object().into_iter().flatten().filter(|(key, _)| *key != "steps");
        let keys: String = keys.map(|(key, value)| format!("  \"{key}\": {value},\n")).collect();
        let mut new = Self { save, text: format!("{{\n{keys}  \"steps\": [") };
        new.end_with(steps);
        new
    }

    /// The game.
    pub fn save(&self) -> &Save {
        &self.save
    }

    /// The JSON.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Takes in what has happened in a session, which no other text may be following. If the game
    /// has moved, gives how many bytes of the text are as they were. Merely to open a game under
    /// other rules does not make it theirs.
    pub fn follow(&mut self, session: &mut Session<'_>) -> Option<usize> {
        let settled = session.take_settled().min(self.save.steps.len());
        let mut new = session.save_after(settled);
        let mut steps = std::mem::take(&mut new.steps);
        let mut all = std::mem::take(&mut self.save.steps);
        let is_same_game = !self.text.is_empty()
            && new.bots == self.save.bots
            && new.umpire.unwrap_or(false) == self.save.umpire.unwrap_or(false)
            && self.save.options.iter().all(|(name, it)| new.options.get(name) == Some(it));
        let has_same_keys = new == self.save;
        if is_same_game && steps == all[settled..] {
            self.save.steps = all;
            None
        } else if has_same_keys && !all.is_empty() && steps.starts_with(&all[settled..]) {
            let (same, more) = (self.text.len() - END.len(), steps.split_off(all.len() - settled));
            self.save.steps = all;
            self.text.truncate(same);
            self.end_with(more);
            Some(same)
        } else {
            all.splice(settled.., steps);
            new.steps = all;
            *self = Self::new(new);
            Some(0)
        }
    }

    /// Adds steps to a text that stops after its last, and closes it.
    fn end_with(&mut self, steps: Vec<Entry>) {
        for step in steps {
            self.text += if self.save.steps.is_empty() { "\n    " } else { ",\n    " };
            self.text += &serde_json::to_string(&step).expect("its keys are strings");
            self.save.steps.push(step);
        }
        self.text += if self.save.steps.is_empty() { "]\n}\n" } else { END };
    }
}

/// Whether the start of a file could be that of a save, so that the rest is worth reading.
pub fn is_like_a_save(start: &str) -> bool {
    start.contains(MARK)
}

/// Reads a save, or says why the text is not one.
pub fn read_save(text: &str) -> Result<Save, Refusal> {
    let damage = match serde_json::from_str(text) {
        Ok(save) if is_like_a_save(text) => return Ok(save),
        read => read.err(),
    };
    let foreign = || Refusal::new("it is not a saved game", "give a file that `--save` wrote");
    let restore = "use an earlier copy of it, if you have one";
    let damaged = |error| Refusal::new(format!("it is damaged: {error}"), restore);
    let whole: serde_json::Value =
        serde_json::from_str(text).map_err(|error| match error.classify() {
            Category::Eof if text.trim().is_empty() => Refusal::new("it is empty", restore),
            Category::Eof if text.trim_start().starts_with('{') => {
                Refusal::new("it is cut off", restore)
            }
            _ if is_like_a_save(text) => damaged(error),
            _ => foreign(),
        })?;
    let version = whole.get(MARK).ok_or_else(foreign)?;
    if version.as_u64().is_some_and(|version| version > 1) {
        let message =
            format!("it is in version {version} of the format, and this Playsheet reads version 1");
        return Err(Refusal::new(message, "get a newer Playsheet"));
    }
    Err(damage.map_or_else(foreign, damaged))
}
