//! The large rulesets, made ready for dead cards to be planted in them.

use super::{edit, ruleset};

/// Two decks that are turned in a new step, which comes first in each turn. `Fortune` has a table
/// in each phase, and `Tales` has named cards. They change nothing in the game itself.
const DECKS: &str = "
state omens: 0..9 capped = 0
state dread: 0..9 capped = 0

deck Fortune {
  ranks 1-4
  reshuffle turned when empty
}
pile turned of Fortune

deck Tales {
  | name   | late: Flag | price: 0..40 | apt: Flag | tell()
  | Gossip | no | 0 | yes | omens += 1
  | Ballad | no | 1 | yes | omens -= 1
  # More tales
  reshuffle told when empty
}
pile told of Tales
pile untold of Tales

action hear_tidings {
  if count(Fortune) + count(turned) > 0 { resolve draw Fortune }
  # Late tales
  let tale = draw Tales
  move tale to told
  if tale.price <= purse and tale.apt { resolve tale.tell() }
}

phase Outset {
  cards Fortune {
    | 1-3 | omens += 1
    | 4   | omens += 2
  }
}
";

/// A ruleset that is being edited.
#[derive(Clone)]
pub(super) struct Host {
    pub name: &'static str,
    pub text: String,
}

impl Host {
    pub(super) fn plain(name: &'static str) -> Self {
        Host { name, text: ruleset(name) }
    }

    /// With [`DECKS`], whose step stands before `first_step`, and whose prices are met by `purse`.
    pub(super) fn with_decks(name: &'static str, first_step: &str, purse: &str) -> Self {
        let host = Host::plain(name)
            .edit(first_step, &format!("step Tidings {{ hear_tidings }}\n{first_step}"))
            .add(&format!("rule purse = {purse}{DECKS}"));
        let set_aside = "\nsetup {\n  move (those t in Tales where t.late) to untold\n";
        if host.text.contains("\nsetup {") {
            host.edit("\nsetup {", set_aside.trim_end())
        } else {
            host.add(&format!("{set_aside}}}"))
        }
    }

    pub(super) fn edit(&self, old: &str, new: &str) -> Self {
        Host { name: self.name, text: edit(&self.text, old, new) }
    }

    pub(super) fn add(&self, more: &str) -> Self {
        Host { name: self.name, text: format!("{}\n{more}\n", self.text) }
    }

    /// Adds a last phase, in which every card of `Fortune` has one effect.
    pub(super) fn phase(&self, name: &str, trigger: &str, effect: &str) -> Self {
        let cards = format!("cards Fortune {{\n    | 1-4 | {effect}\n  }}");
        self.add(&format!("phase {name} {{\n  begins when {trigger}\n  {cards}\n}}"))
    }

    /// Adds a row to `Tales`.
    pub(super) fn tale(&self, row: &str) -> Self {
        self.edit("# More tales", &format!("| {row}\n  # More tales"))
    }

    /// Adds a late tale, `Legend`, and shuffles it in on a turn when a test holds.
    pub(super) fn legend_when(&self, test: &str) -> Self {
        let shuffle = format!("if {test} {{ move untold to Tales }}");
        self.tale("Legend | yes | 0 | yes | omens += 3").edit("# Late tales", &shuffle)
    }
}
