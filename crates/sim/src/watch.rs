//! Logs that count what happens in a game, and keep no events.

use std::marker::PhantomData;
use std::mem::replace;

use playsheet_runtime::support::{Census, Counts, Note};
use playsheet_runtime::{Audience, Log};

use crate::{CardCount, CardTally, Details, PhaseTally, PieceTally, SideTally, Tally, Timing};

/// Adds what it sees to a tally, with details if that has them.
pub(crate) struct Watch<G> {
    pub(crate) tally: Tally,
    /// The number of each deck, and where its cards begin among the details.
    decks: Vec<(usize, usize)>,
    now: Counts,
    phase: usize,
    reached: Vec<bool>,
    has_seen_prose: bool,
    /// The cards whose effects are running, the innermost last.
    resolving: Vec<Resolving>,
    game: PhantomData<G>,
}

/// A card whose effect is running, and what that has done so far.
struct Resolving {
    card: usize,
    /// The phase in which it came up.
    phase: usize,
    has_skipped: bool,
    has_removed: bool,
}

impl<G: Census> Watch<G> {
    pub(crate) fn new(start: &G, detailed: bool) -> Self {
        let sides = start.sides().iter().map(|side| SideTally {
            name: start.side_name(side).into(),
            wins: 0,
            score: start.score(side).map(|_| 0),
        });
        let phases = start.phase_names().map(|name| PhaseTally { name: name.into(), games: 0 });
        let (phases, mut decks): (Vec<_>, _) = (phases.collect(), Vec::new());
        let details = detailed.then(|| {
            let phase_starts = vec![Timing::default(); phases.len()];
            let mut details = Details { phase_starts, ..Details::default() };
            start.cards(&mut |number, deck, name| {
                decks.push((number, details.cards.len()));
                let by_phase = vec![CardCount::default(); phases.len().max(1)];
                details.cards.push(CardTally { deck: deck.into(), name: name.into(), by_phase });
            });
            start.pieces(&mut |roster, name, _| {
                let (roster, name) = (roster.into(), name.into());
                details.pieces.push(PieceTally { roster, name, survived: 0 });
            });
            details
        });
        decks.dedup_by_key(|deck| deck.0);
        let (sides, score_scale) = (sides.collect(), start.score_scale());
        Self {
            reached: vec![false; phases.len()],
            tally: Tally { sides, score_scale, phases, details, ..Tally::default() },
            decks,
            now: Counts::default(),
            phase: 0,
            has_seen_prose: false,
            resolving: Vec::new(),
            game: PhantomData,
        }
    }

    /// A game is about to start, in its first phase.
    pub(crate) fn begin(&mut self) {
        (self.now, self.has_seen_prose) = (Counts::default(), false);
        self.resolving.clear();
        self.reached.fill(false);
        self.enter(0);
    }

    pub(crate) fn move_to(&mut self, now: Counts) {
        // Not every engine says when a card is done, but none outlasts its step.
        if replace(&mut self.now, now).steps != now.steps {
            self.finish_cards();
        }
    }

    /// The game is over.
    pub(crate) fn end(&mut self, game: &G) {
        self.finish_cards();
        let Some(details) = &mut self.tally.details else { return };
        details.length.add(self.now);
        let mut pieces = details.pieces.iter_mut();
        game.pieces(&mut |_, _, in_play| {
            if let Some(piece) = pieces.next() {
                piece.survived += u64::from(in_play);
            }
        });
    }

    /// Where a card stands among the details.
    fn place(&self, deck: usize, card: usize) -> Option<usize> {
        self.decks.iter().find(|(number, _)| *number == deck).map(|(_, first)| first + card)
    }

    fn count(&mut self, card: usize, phase: usize) -> &mut CardCount {
        &mut self.tally.details.as_mut().expect("only details have cards").cards[card].by_phase
            [phase]
    }

    fn finish_cards(&mut self) {
        (0..self.resolving.len()).for_each(|_| self.finish_card());
    }

    fn finish_card(&mut self) {
        let Some(Resolving { card, phase, has_skipped, has_removed }) = self.resolving.pop() else {
            return;
        };
        self.count(card, phase).wasted += u64::from(has_skipped && !has_removed);
        if let Some(outer) = self.resolving.last_mut() {
            outer.has_removed |= has_removed;
        }
    }

    fn enter(&mut self, phase: usize) {
        self.phase = phase;
        if self.reached.get_mut(phase).is_some_and(|reached| !replace(reached, true)) {
            self.tally.phases[phase].games += 1;
            if let Some(details) = &mut self.tally.details {
                details.phase_starts[phase].add(self.now);
            }
        }
    }

    /// Counts an event as the basic level does.
    #[inline(always)]
    fn glance(&mut self, event: &G::Event) {
        if let Some(phase) = G::phase_begun(event) {
            self.enter(phase);
        } else if G::note(event) == Some(Note::Prose) {
            self.tally.with_prose += u64::from(!replace(&mut self.has_seen_prose, true));
        }
    }
}

impl<G: Census> Log<G::Event> for Watch<G> {
    #[inline]
    fn record(&mut self, event: G::Event, audience: Audience) {
        self.glance(&event);
        if self.decks.is_empty() {
            return;
        }
        let phase = self.phase;
        G::chosen_cards(&event, &mut |deck, card| {
            if let Some(card) = self.place(deck, card) {
                self.count(card, phase).chosen += 1;
            }
        });
        match (G::note(&event), self.resolving.last_mut()) {
            (Some(Note::CardDone), _) => self.finish_card(),
            (Some(Note::Removed), Some(card)) => card.has_removed = true,
            _ if !audience.in_full_log() => {}
            (Some(Note::Card { deck, card }), _) => {
                if let Some(card) = self.place(deck, card) {
                    self.count(card, phase).resolved += 1;
                    self.resolving.push(Resolving {
                        card,
                        phase,
                        has_skipped: false,
                        has_removed: false,
                    });
                }
            }
            (Some(Note::Wasted), Some(card)) => card.has_skipped = true,
            (Some(Note::Wasted | Note::Removed | Note::Prose) | None, _) => {}
        }
    }
}

/// Looks only for phases and prose. Once it is inlined, an engine builds no other event.
pub(crate) struct Glance<'a, G>(pub(crate) &'a mut Watch<G>);

impl<G: Census> Log<G::Event> for Glance<'_, G> {
    #[inline(always)]
    fn record(&mut self, event: G::Event, _: Audience) {
        self.0.glance(&event);
    }
}

impl Timing {
    fn add(&mut self, moment: Counts) {
        self.decisions.add(moment.decisions);
        self.steps.add(moment.steps);
    }
}
