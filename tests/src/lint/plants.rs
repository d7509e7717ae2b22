//! Dead cards, planted in the large rulesets by editing their text.
//!
//! These games are too large to search, so each plant is dead by the argument beside it. Some have
//! a near miss: one more small edit, after which the cards are alive.

use std::fmt::{self, Display};

use playsheet_lint::{Report, Verdict};

use super::hosts::Host;
use super::{edit, lint_text, verdicts_in};
use crate::on_all_cores;

const FINALE: &str = "begins when melee_joined";
const CLOSING: &str = "any r in line(Swedes), e in line(Russians): distance(r.at, e.at)";
const SALT_SETUP: &str = "move those c in Cards where c.late to waiting";

/// The cards that a plant kills.
#[derive(Clone, Copy, Debug)]
enum Victims {
    /// All those of a phase.
    Phase(&'static str),
    /// One of a phase.
    Row(&'static str, &'static str),
    /// Named ones.
    Named(&'static [&'static str]),
}
use Victims::{Named, Phase, Row};

/// A ruleset in which some cards are dead.
pub struct Plant {
    /// Why they are.
    pub kind: &'static str,
    host: Host,
    victims: Victims,
    near_miss: Option<String>,
}

fn plant(host: Host, victims: Victims) -> Plant {
    Plant { kind: "", host, victims, near_miss: None }
}

impl Plant {
    fn revived_by(self, old: &str, new: &str) -> Self {
        Plant { near_miss: Some(edit(&self.host.text, old, new)), ..self }
    }

    fn verdicts<'r>(&self, report: &'r Report) -> Vec<&'r Verdict> {
        let one = |phase: Option<&str>, name: &str| {
            let found =
                report.cards.iter().find(|it| it.phase.as_deref() == phase && it.card == name);
            &report.verdicts[found.unwrap_or_else(|| panic!("{self}: no verdict")).effects[0]]
        };
        let verdicts = match self.victims {
            Phase(phase) => verdicts_in(report, phase),
            Row(phase, card) => vec![one(Some(phase), card)],
            Named(cards) => cards.iter().map(|card| one(None, card)).collect(),
        };
        assert!(!verdicts.is_empty(), "{self}: no verdict");
        verdicts
    }
}

impl Display for Plant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, in {}: {:?}", self.kind, self.host.name, self.victims)
    }
}

struct Hosts {
    poltava: Host,
    salt: Host,
    salt_with_decks: Host,
    alder: Host,
    kremlin: Host,
    rank: Host,
}

/// Every plant, with those of one kind together.
pub fn plants() -> Vec<Plant> {
    let hosts = Hosts {
        poltava: Host::plain("poltava"),
        salt: Host::plain("salt_crown"),
        salt_with_decks: Host::with_decks("salt_crown", "step Muster {", "gold[Regent]"),
        alder: Host::with_decks("alder_ford", "step Muster ", "count(army(Crown))"),
        kremlin: Host::with_decks("kremlin", "step Season {", "admin_points[French]"),
        rank: Host::with_decks("rank_and_file", "step Charge {", "commander_bonus"),
    };
    let kinds = [
        ("The trigger is out of range", out_of_range(&hosts)),
        ("Nothing moves toward the trigger", nothing_moves(&hosts)),
        ("Only its own phase could begin it", own_phase(&hosts)),
        ("A later phase overtakes it", overtaken(&hosts)),
        ("It is gone before its phase", gone(&hosts)),
        ("Its deck is never shuffled in", never_shuffled_in(&hosts)),
        ("The game ends first", ends_first(&hosts)),
        ("Cards only fetch each other", fetch_each_other(&hosts)),
        ("Its condition is never met", condition(&hosts)),
        ("Its cost is never met", cost(&hosts)),
    ];
    let named =
        |(kind, plants): (_, Vec<_>)| plants.into_iter().map(move |it| Plant { kind, ..it });
    kinds.into_iter().flat_map(named).collect()
}

/// A last phase, `Crisis`, whose trigger never holds.
fn crisis(host: &Host, trigger: &str) -> Plant {
    plant(host.phase("Crisis", trigger, "dread += 1"), Phase("Crisis"))
}

fn out_of_range(Hosts { poltava, alder, kremlin, .. }: &Hosts) -> Vec<Plant> {
    vec![
        // The field is 100cm deep, and a point that is stored off it moves to the edge.
        plant(
            poltava.edit(FINALE, "begins when any r in Regiment: r.at.y > 100cm"),
            Phase("Finale"),
        ),
        // The Crown has five units.
        crisis(alder, "count(army(Crown)) >= 6").revived_by("(Crown)) >= 6", "(Crown)) >= 5"),
        // Paris morale is capped at 3.
        crisis(kremlin, "paris_morale > 3"),
    ]
}

fn nothing_moves(Hosts { poltava, salt_with_decks, alder, kremlin, .. }: &Hosts) -> Vec<Plant> {
    let swedish_reserve = "begins when any r in army(Swedes): r.post is SecondLine";
    vec![
        // No Swede starts in the second line, and a post only ever changes to the main line.
        plant(poltava.edit(FINALE, swedish_reserve), Phase("Finale")),
        // The bonus is only ever set to 0, 2 or 3.
        crisis(salt_with_decks, "ambush is 1").revived_by("ambush is 1", "ambush is 0"),
        // Only a village gets a holder, and there are three.
        crisis(alder, "villages(Crown) >= 4"),
        // The points start at 14, and the one line that added to them now takes away.
        crisis(&kremlin.edit("[side] += roll d3 + 1", "[side] -= 0"), "admin_points[French] >= 15"),
    ]
}

fn own_phase(Hosts { poltava, alder, rank, .. }: &Hosts) -> Vec<Plant> {
    let unjoined =
        poltava.edit("when any r in line(Swedes): engaged(r) { melee_joined = yes }", "");
    vec![
        // The flag is now set only by a card of the finale.
        plant(unjoined.edit("if late_wavering { falter }", "melee_joined = yes"), Phase("Finale")),
        // Only the cards of the crisis add to the dread.
        crisis(alder, "dread >= 1").revived_by("| 4   | omens += 2", "| 4   | dread += 1"),
        // Each of two phases waits for what only the other does.
        crisis(&rank.add("state feud: Flag").phase("Quarrel", "dread >= 1", "feud = yes"), "feud"),
    ]
}

fn overtaken(Hosts { poltava, salt_with_decks, alder, kremlin, .. }: &Hosts) -> Vec<Plant> {
    // In each, the later trigger holds whenever the earlier does, and the last phase wins.
    let pair = |host: &Host, earlier, later| {
        let host = host.phase("Crisis", earlier, "dread += 1").phase("Ruin", later, "dread += 2");
        plant(host, Phase("Crisis"))
    };
    vec![
        plant(poltava.edit(FINALE, &format!("begins when {CLOSING} <= 24cm")), Phase("Firefights")),
        pair(alder, "turn >= 3", "turn > 1").revived_by("turn > 1", "turn > 3"),
        pair(kremlin, "weather is Snow", "weather >= Mud"),
        pair(salt_with_decks, "Regent.score >= 10", "Regent.score >= 8"),
    ]
}

fn gone(Hosts { poltava, salt, alder, rank, .. }: &Hosts) -> Vec<Plant> {
    let boxed = |card| format!("move (those c in Orders where {card}) to boxed");
    let king = boxed("c.suit is Spades and c.rank is K");
    let herald = |host: &Host| {
        host.edit("| 4   | omens += 2", "| 4   | dread += 1").phase(
            "Crisis",
            "dread >= 1",
            "omens += 1",
        )
    };
    let lose_fours = "pile lost of Fortune\nwhen dread >= 1 {\n  \
        move (those c in Fortune where c.rank is 4) to lost\n  \
        move (those c in turned where c.rank is 4) to lost\n}";
    let unshuffled = herald(rank)
        .edit("  reshuffle turned when empty\n", "")
        .edit("count(Fortune) + count(turned) > 0", "count(Fortune) > 0");
    vec![
        // It is put in the box at the start, and nothing takes it out.
        plant(
            poltava.add(&format!("pile boxed of Orders\nsetup {{ {king} }}")),
            Row("Firefights", "Spades K"),
        ),
        plant(
            salt.edit(SALT_SETUP, &format!("{SALT_SETUP}; move Charter to removed")),
            Named(&["Charter"]),
        ),
        // Only the 4 begins the crisis. It is discarded, and then lost, before the phase changes.
        plant(herald(alder).add(lose_fours), Row("Crisis", "4"))
            .revived_by("in turned where c.rank is 4", "in turned where c.rank is 3"),
        // Only the 4 begins the crisis, and the discards never come back.
        plant(unshuffled, Row("Crisis", "4")),
    ]
}

fn never_shuffled_in(Hosts { salt, alder, rank, .. }: &Hosts) -> Vec<Plant> {
    let late = Named(&["Coronation", "Plague", "Landing", "Companies", "Assassin", "Walls"]);
    vec![
        // The years run from 1 to 5.
        plant(salt.edit("if year is 3", "if year > 5"), late).revived_by("year > 5", "year > 4"),
        // They go to the box, and not to the deck.
        plant(salt.edit("move waiting to Cards", "move waiting to removed"), late),
        // Nothing takes cards from `untold`.
        plant(alder.tale("Legend | yes | 0 | yes | omens += 3"), Named(&["Legend"])),
        // Nothing adds to the dread.
        plant(rank.legend_when("dread > 0"), Named(&["Legend"])),
    ]
}

fn ends_first(Hosts { poltava, salt_with_decks, alder, kremlin, rank, .. }: &Hosts) -> Vec<Plant> {
    let sudden_death = salt_with_decks.add("end when Regent.score >= 15 { Regent wins }");
    vec![
        // Endings are looked at before phases.
        plant(poltava.add("end when melee_joined { nobody wins }"), Phase("Finale")),
        crisis(&sudden_death, "Regent.score >= 20"),
        // Night falls on turn 12 at the latest.
        crisis(alder, "turn >= 13").revived_by("turn >= 13", "turn >= 11"),
        // The seventh turn names a winner.
        plant(kremlin.legend_when("turn is 8"), Named(&["Legend"])),
        // Night falls on turn 30 at the latest.
        crisis(rank, "turn > 30"),
    ]
}

fn fetch_each_other(Hosts { salt, alder, kremlin, .. }: &Hosts) -> Vec<Plant> {
    // In each, the cards start in a pile that only their own effects take from.
    let fetch = |card| format!("if {card} in untold {{ move {card} to Tales }}");
    let fetcher =
        |host: &Host, name, card| host.tale(&format!("{name} | yes | 0 | yes | {}", fetch(card)));
    let pair = fetcher(&fetcher(alder, "Riddle", "Answer"), "Answer", "Riddle");
    let ring = fetcher(&fetcher(&fetcher(kremlin, "Saga", "Lay"), "Lay", "Ode"), "Ode", "Saga");
    let vault = salt
        .add("pile vault of Cards")
        .edit(SALT_SETUP, &format!("{SALT_SETUP}; move [Charter, Pageant] from Cards to vault"))
        .edit("raise(side, Harbour, 2);", "if Pageant in vault { move Pageant to hand[side] };")
        .edit(
            "held(side)      | honour(side, 3)",
            "held(side) | if Charter in vault { move Charter to Cards }",
        );
    vec![
        plant(pair, Named(&["Riddle", "Answer"])).revived_by("omens -= 1", &fetch("Answer")),
        plant(ring, Named(&["Saga", "Lay", "Ode"])),
        plant(vault, Named(&["Charter", "Pageant"])),
    ]
}

fn condition(Hosts { salt, alder, kremlin, .. }: &Hosts) -> Vec<Plant> {
    let legend = |host: &Host, test| {
        plant(host.tale(&format!("Legend | no | 0 | {test} | omens += 3")), Named(&["Legend"]))
    };
    vec![
        // Gold is capped at 9.
        plant(
            salt.edit("gold[other(side)] >= 2", "gold[other(side)] >= 10"),
            Named(&["Smugglers"]),
        )
        .revived_by("(side)] >= 10", "(side)] >= 9"),
        // Only a `once` card is ever removed, and Storm is not one.
        plant(salt.edit("| Loan in removed", "| Storm in removed"), Named(&["Default"])),
        // A unit's strength is at most its full strength, and the Scouts' is 2.
        legend(alder, "strength(Scouts) >= 3"),
        // The points start at 14, and an `always` stops the game after a step that leaves under 11.
        legend(kremlin, "admin_points[French] < 11"),
    ]
}

fn cost(Hosts { salt, alder, rank, .. }: &Hosts) -> Vec<Plant> {
    let legend = |host: &Host, price| {
        plant(host.tale(&format!("Legend | no | {price} | yes | omens += 3")), Named(&["Legend"]))
    };
    let dear = salt
        .edit("cost: 0..3", "cost: 0..12")
        .edit("2          |                      | Capital", "10 | | Capital");
    vec![
        // Gold is capped at 9.
        plant(dear, Named(&["Pageant"])),
        // They cost 3, and gold is now capped at 2.
        plant(salt.edit("gold[Side]: 0..9", "gold[Side]: 0..2"), Named(&["Landing", "Companies"])),
        // The purse is the number of the Crown's units, of which there are five.
        legend(alder, 6).revived_by("Legend | no | 6", "Legend | no | 5"),
        // The purse is an option that goes up to 3.
        legend(rank, 4),
    ]
}

/// How the lint did on one plant.
pub struct Finding {
    /// The plant.
    pub plant: Plant,
    /// Whether all of its cards were proved dead.
    pub proved: bool,
    /// Whether any was called reached.
    pub reached: bool,
}

/// How the lint did on every plant.
pub struct Findings(pub Vec<Finding>);

/// Lints each plant.
pub fn try_plants() -> Findings {
    let plants = plants();
    let results = on_all_cores(&plants, |plant| {
        let report = lint_text(&plant.host.text);
        let verdicts = plant.verdicts(&report);
        let proved = verdicts.iter().all(|verdict| verdict.proof().is_some());
        (proved, verdicts.iter().any(|verdict| verdict.witness().is_some()))
    });
    let finding = |(plant, (proved, reached))| Finding { plant, proved, reached };
    Findings(plants.into_iter().zip(results).map(finding).collect())
}

/// Lints each near miss, and describes those that have a card that is called unreachable.
pub fn try_near_misses() -> Vec<String> {
    let mistakes = on_all_cores(&plants(), |plant| {
        let report = lint_text(plant.near_miss.as_ref()?);
        let proof = plant.verdicts(&report).into_iter().find_map(Verdict::proof)?;
        Some(format!("the near miss of \"{plant}\" is called unreachable: {}", proof.reason))
    });
    mistakes.into_iter().flatten().collect()
}

impl Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "| Kind of dead card | Planted | Proved |\n|---|---|---|")?;
        let kinds = self.0.chunk_by(|a, b| a.plant.kind == b.plant.kind);
        for (name, all) in kinds.map(|all| (all[0].plant.kind, all)).chain([("All", &self.0[..])]) {
            let proved = all.iter().filter(|finding| finding.proved).count();
            writeln!(f, "| {name} | {} | {proved} |", all.len())?;
        }
        Ok(())
    }
}
