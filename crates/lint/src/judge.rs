//! Decides what to try, and in what order: the cheap before the dear, and each only for what is
//! still undecided.

use std::rc::Rc;

use playsheet_interp::Machine;
use playsheet_ir::{Arena, Landmark, LandmarkId, LandmarkKind, Program};
use rustc_hash::FxHashMap;

use crate::approximate::{Approximation, Notes, Plan, Precision};
use crate::explain::{explain, explain_exhausted, explain_idle, follows};
use crate::search::{Search, Wanted};
use crate::{Progress, Proof, Settings, Verdict};

/// All that the lints go by.
pub(crate) struct Evidence<'m> {
    pub machine: &'m Machine,
    pub program: &'m Program,
    pub verdicts: Arena<LandmarkId, Verdict>,
    pub search: Search<'m>,
    /// What each approximation that was finished may pass. What any one of them rules out is proved.
    pub approximations: Vec<Notes>,
    /// Why some cards change nothing.
    pub idleness: FxHashMap<LandmarkId, Proof>,
}

struct Judge<'a, 'm> {
    machine: &'m Machine,
    settings: &'a Settings,
    progress: &'a mut dyn FnMut(Progress),
    plan: Rc<Plan<'m>>,
    search: Search<'m>,
    proofs: Arena<LandmarkId, Option<Proof>>,
    approximations: Vec<Notes>,
    idleness: FxHashMap<LandmarkId, Proof>,
}

pub(crate) fn judge<'m>(
    machine: &'m Machine,
    settings: &Settings,
    progress: &mut dyn FnMut(Progress),
) -> Evidence<'m> {
    let (program, effort) = (machine.program(), settings.effort);
    let mut judge = Judge {
        machine,
        settings,
        progress,
        plan: Rc::new(Plan::new(machine)),
        search: Search::new(machine, &settings.pinned),
        proofs: program.landmarks.ids().map(|_| None).collect(),
        approximations: Vec::new(),
        idleness: FxHashMap::default(),
    };
    judge.play("playing games", |search, tell| search.sample(effort, tell));
    let is_small = judge.approximate(Precision::PLAIN);
    if !is_small {
        judge.approximate(Precision::ROUGH);
    }
    let exhaust =
        |search: &mut Search<'m>, tell: &mut dyn FnMut(usize)| search.exhaust(effort, tell);
    let positions = settings.exhaustive.then(|| judge.play("trying every game", exhaust)).flatten();
    if positions.is_none() {
        let faults =
            judge.approximations.last().map(|notes| notes.faults.iter().copied().collect());
        let faults = faults.unwrap_or_else(|| program.faults.ids().collect());
        let marked = judge.undecided().filter(|&it| !judge.plan.outline.marks[it].is_empty());
        let wanted = Wanted { landmarks: marked.collect(), faults };
        judge.play("steering games", |search, tell| search.steer(&wanted, effort, tell));
    }
    // Even what has been exhausted gets a better reason from an approximation.
    for precision in Precision::FINER {
        let is_open = judge.undecided().any(|it| program.landmarks[it].kind != LandmarkKind::Tie);
        if !(is_small && is_open && program.sequence.is_some() && judge.approximate(precision)) {
            break;
        }
    }
    let verdicts = judge.verdicts(positions.is_some());
    Evidence {
        machine,
        program,
        verdicts,
        search: judge.search,
        approximations: judge.approximations,
        idleness: judge.idleness,
    }
}

impl<'m> Judge<'_, 'm> {
    fn undecided(&self) -> impl Iterator<Item = LandmarkId> {
        self.proofs.ids().filter(|&id| self.proofs[id].is_none() && self.seen(id).is_none())
    }

    /// The first of the ways to a landmark that some game has taken.
    fn seen(&self, landmark: LandmarkId) -> Option<LandmarkId> {
        self.plan.outline.ways(landmark).find(|&way| self.search.has_seen(way))
    }

    fn play<T>(
        &mut self,
        doing: &'static str,
        run: impl FnOnce(&mut Search<'m>, &mut dyn FnMut(usize)) -> T,
    ) -> T {
        let (proved, total) = (self.proofs.values().flatten().count(), self.proofs.len());
        run(&mut self.search, &mut |seen| {
            (self.progress)(Progress { doing, decided: seen + proved, total })
        })
    }

    /// Proves what an approximation can, and says whether it was finished.
    fn approximate(&mut self, precision: Precision) -> bool {
        let (program, total) = (self.machine.program(), self.proofs.len());
        let decided = total - self.undecided().count();
        (self.progress)(Progress { doing: "looking for proofs", decided, total });
        let precision = precision.with_effort(self.settings.effort);
        let Some(mut found) =
            Approximation::new(self.machine, self.plan.clone(), &self.settings.pinned, precision)
        else {
            return false;
        };
        for (id, landmark) in program.landmarks.iter() {
            if found.notes.effects.get(&id).is_some_and(|it| it.tries && !it.changes) {
                self.idleness.extend(explain_idle(&mut found, id).map(|proof| (id, proof)));
            }
            // Without a sequence, it is the players who resolve cards and move the game on.
            let is_by_hand = program.sequence.is_none()
                && !matches!(
                    landmark.kind,
                    LandmarkKind::Row
                        | LandmarkKind::Column
                        | LandmarkKind::Modifier
                        | LandmarkKind::Choice
                );
            if found.notes.passed[id] || self.proofs[id].is_some() || is_by_hand {
                continue;
            }
            debug_assert!(self.seen(id).is_none(), "{landmark:?} was both seen and ruled out");
            let within = landmark
                .within
                .and_then(|it| Some((&program.landmarks[it], self.proofs[it].as_ref()?)));
            self.proofs[id] = Some(match within {
                Some((whole, proof)) => Proof { reason: part_of(whole, proof), ..proof.clone() },
                None => explain(&mut found, id),
            });
        }
        self.approximations.push(found.notes);
        true
    }

    fn verdicts(&mut self, is_exhausted: bool) -> Arena<LandmarkId, Verdict> {
        let program = self.machine.program();
        let mut verdicts: Arena<LandmarkId, _> = Arena::default();
        for id in program.landmarks.ids() {
            let seen = self.seen(id);
            let exhausted = || explain_exhausted(program, &self.plan.outline, id);
            let proof =
                self.proofs[id].take().or_else(|| (is_exhausted && seen.is_none()).then(exhausted));
            verdicts.push(match (seen.and_then(|way| self.search.witness(way)), proof) {
                (Some(witness), _) => Verdict::Reached(witness),
                (None, Some(proof)) => Verdict::Unreachable(proof),
                (None, None) => Verdict::Unknown(self.tried()),
            });
        }
        let follows = follows(program, &self.plan.outline, &|id| verdicts[id].proof().is_some());
        for (verdict, &follows) in verdicts.values_mut().zip(follows.values()) {
            if let Verdict::Unreachable(proof) = verdict {
                proof.follows = follows;
            }
        }
        verdicts
    }

    fn tried(&self) -> String {
        let proofs = match self.approximations.len() {
            0 => "the game is too large to work out its values",
            _ => "the values that the game can have do not rule it out",
        };
        format!("no game was found in {}, and {proofs}", self.search.tried())
    }
}

/// The reason for something that is part of a dead phase, card or table.
fn part_of(whole: &Landmark, proof: &Proof) -> String {
    match whole.kind {
        LandmarkKind::Phase(_) => format!("its phase never begins: {}", proof.reason),
        LandmarkKind::Card { .. } => proof.reason.clone(),
        _ => format!("{} is never consulted: {}", whole.name, proof.reason),
    }
}
