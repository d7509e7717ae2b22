//! A game's options to and from the text of a save.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};

use super::OpenError;
use crate::support::naming::option_text;
use crate::support::parse::Setting;
use crate::support::text::{Show, Style};
use crate::{Recordable, Unit};

pub(super) fn write<G: Recordable>(options: G::Options) -> BTreeMap<String, String> {
    let written = G::OPTIONS.iter().map(|setting| {
        let reads_back = |text: &str| with::<G>(options, setting, text) == Some(options);
        (setting.0.into(), option_text(G::UNIT, |unit| shown(options, setting, unit), reads_back))
    });
    written.collect()
}

/// An option that the rules no longer have is ignored, since the record may not depend on it.
pub(super) fn read<G: Recordable>(
    texts: &BTreeMap<String, String>,
) -> Result<G::Options, OpenError<G>> {
    G::OPTIONS.iter().try_fold(G::Options::default(), |options, setting| {
        let Some((name, text)) = texts.get_key_value(setting.0) else { return Ok(options) };
        let as_default = || (*text == shown(options, setting, G::UNIT)).then_some(options);
        let refusal = || OpenError::BadOption { name: name.clone(), value: text.clone() };
        with::<G>(options, setting, text).or_else(as_default).ok_or_else(refusal)
    })
}

fn shown<O>(mut options: O, (_, slot): &Setting<O>, unit: Unit) -> String {
    Style::code(unit).of(&*slot(&mut options) as &dyn Show).to_string()
}

/// The options with one of them changed, if the rules allow that value.
fn with<G: Recordable>(
    mut options: G::Options,
    (_, slot): &Setting<G::Options>,
    text: &str,
) -> Option<G::Options> {
    (slot(&mut options).set(text) && G::clamp_options(options) == options).then_some(options)
}
