//! `--bot SIDE=KIND`.

use playsheet_sim::BotKind;
use playsheet_source::{Refusal, list, nearest};

use crate::options;

/// The bots that were asked for.
#[derive(clap::Args)]
pub(crate) struct Bots {
    /// A bot for a side: `random`, `mcts` (it looks ahead, with 1000 trial games a decision) or
    /// `mcts:N`; may be given for each side
    #[arg(long = "bot", value_name = "SIDE=KIND", value_parser = bot)]
    given: Vec<(String, BotKind)>,
}

fn bot(text: &str) -> Result<(String, BotKind), &'static str> {
    let (side, kind) =
        options::split(text).or(Err("write the side, `=` and the bot, as in `Red=mcts`"))?;
    Ok((side, kind.parse()?))
}

impl Bots {
    /// Each bot, under the name that its side has if it is among these.
    pub(crate) fn named<'a>(
        &'a self,
        sides: &[&'a str],
    ) -> Result<Vec<(&'a str, BotKind)>, Refusal> {
        let side = |written| options::spelling(written, sides.iter().copied());
        self.given.iter().map(|(written, kind)| Ok((side(written)?, *kind))).collect()
    }

    /// The bot of each of these sides, if it has one.
    pub(crate) fn of_each(&self, sides: &[&str]) -> Result<Vec<Option<BotKind>>, Refusal> {
        let named = self.named(sides)?;
        Ok(sides.iter().map(|side| named.iter().find(|it| it.0 == *side).map(|it| it.1)).collect())
    }

    /// Refuses a bot for a side that is not among these, or has one already.
    pub(crate) fn check(&self, sides: &[&str]) -> Result<(), Refusal> {
        let named = self.named(sides)?;
        for (at, &(side, _)) in named.iter().enumerate() {
            if named[..at].iter().any(|&(earlier, _)| earlier == side) {
                let message = format!("`{side}` is given two bots");
                return Err(Refusal { message, help: "keep one `--bot` for it".into() });
            }
            if !sides.contains(&side) {
                return Err(no_side(side, sides));
            }
        }
        Ok(())
    }
}

/// Refuses a name that is not among the sides.
pub(crate) fn no_side(side: &str, sides: &[&str]) -> Refusal {
    let known: indexmap::IndexSet<_> = sides.iter().map(|it| format!("`{it}`")).collect();
    let help = match nearest(side, sides.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if sides.is_empty() => "it has no sides, so leave that flag out".into(),
        None => format!("it has {}", list(known, "and")),
    };
    Refusal { message: format!("the ruleset has no side `{side}`"), help }
}
