//! `endless-game`.

use playsheet_ir::{LandmarkKind, Span};
use playsheet_source::{Code, Diagnostic};

use super::{Check, Lint};
use crate::approximate::Phases;
use crate::explain::first_line;
use crate::judge::Evidence;
use crate::{Goal, Witness};

pub(super) const LINT: Lint = Lint {
    code: Code::EndlessGame,
    why: "Some game comes to a position from which no dice, draws or choices can end it. An engine \
          plays on until its budget runs out, and calls the game unfinished.\n\n\
          A game that can go on for ever, but can always still end, is not reported. Nor is a \
          ruleset in which play comes to prose, since the prose may be what ends it.",
    bad: r#"format 1
game "Ferry"
sides North, South
state miles: 0..9 capped = 0
end when miles is 5 { North wins }
sequence {
  step Row { miles += roll d2 }
}
"#,
    good: r#"format 1
game "Ferry"
sides North, South
state miles: 0..9 capped = 0
end when miles >= 5 { North wins }
sequence {
  step Row { miles += roll d2 }
}
"#,
    check: Check::WithGames(check),
    might_warn: |_, _| true,
};

/// At most one warning, since a game that is bound for a loop is also in a trap.
fn check(evidence: &Evidence<'_>) -> Vec<(Diagnostic, Witness)> {
    let Some(sequence) = evidence.program.sequence.filter(|_| !is_excused(evidence)) else {
        return Vec::new();
    };
    let sources = &evidence.program.sources;
    let sequence = first_line(sources, evidence.program.functions[sequence].about.span);
    let in_loop = evidence.search.witness_of(Goal::Loop).and_then(|witness| {
        let label = "play goes round here for ever, with nothing to roll, draw or choose";
        Some(warning(first_line(sources, witness.stuck_at?), label, witness))
    });
    let in_trap = || {
        let witness = evidence.search.witness_of(Goal::Trap)?;
        Some(warning(sequence, "every way on from there was tried, and none ends", witness))
    };
    in_loop.or_else(in_trap).or_else(|| without_ending(evidence, sequence)).into_iter().collect()
}

/// The start, or the first phase that is reached, if the approximations show no ending after it.
fn without_ending(evidence: &Evidence<'_>, sequence: Span) -> Option<(Diagnostic, Witness)> {
    let Evidence { program, approximations, verdicts, search, .. } = evidence;
    let is_endless = |phases| approximations.iter().any(|notes| !notes.may_end_after(phases));
    // A fault ends a game too, and has a warning of its own.
    if program.faults.ids().any(|fault| search.witness_of(Goal::Fault(fault)).is_some()) {
        return None;
    } else if is_endless(Phases::ALL) {
        let start =
            Witness { options: Vec::new(), steps: Vec::new(), goal: Goal::Trap, stuck_at: None };
        return Some(warning(sequence, "play comes to no ending", start));
    }
    program.landmarks.iter().find_map(|(id, phase)| {
        let LandmarkKind::Phase(position) = phase.kind else { return None };
        let witness =
            verdicts[id].witness().filter(|_| is_endless(Phases::only(position.into())))?;
        Some(warning(phase.span, "no ending can follow this phase", witness.clone()))
    })
}

/// Whether the people at the table may end the game in a way that the rules do not show.
fn is_excused(evidence: &Evidence<'_>) -> bool {
    evidence.program.sequence.is_none() || evidence.search.has_met_prose()
}

/// Warns that a game cannot end once it has come to some text. The label says why.
fn warning(span: Span, label: &str, witness: Witness) -> (Diagnostic, Witness) {
    let message = if witness.steps.is_empty() && witness.options.is_empty() {
        "the game can never end"
    } else {
        "a game can come to a position from which it never ends"
    };
    let warning = Diagnostic::warning(Code::EndlessGame, span, message).label(label).help(
        "give it a way out, such as `if turn is 20 { nobody wins }`, or `stop repeating` in a loop",
    );
    (warning, witness)
}
