//! What each decision needs someone to know, and what it tells them.

use playsheet_ir::{Ask, Offer, Op, Secrecy, Span};

use super::offers::is_never_empty;
use super::terms::{Kind, Term};
use super::trace::{Stage, Tracer};

/// Why it matters whether a side knows a value. Code may be copied, so spans say where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Purpose {
    /// The chooser must know that it is the one whom this statement asks.
    Chooser(Span),
    /// The chooser must know what makes this offer legal.
    Legality(Span),
    /// Unless all know whether this offer can be taken, its ask may need a `Pass`.
    Availability(Span),
    /// Unless all know what this offer's arguments are taken from, those are secret.
    Arguments(Span),
}

impl Purpose {
    pub(super) fn span(self) -> Span {
        let (Self::Chooser(span)
        | Self::Legality(span)
        | Self::Availability(span)
        | Self::Arguments(span)) = self;
        span
    }
}

/// A value that a side should know, and what holds at that moment.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Need {
    pub purpose: Purpose,
    pub viewer: Term,
    pub value: Term,
    pub facts: Vec<Term>,
}

impl Need {
    pub(super) fn terms(&mut self) -> impl Iterator<Item = &mut Term> {
        [&mut self.viewer, &mut self.value].into_iter().chain(&mut self.facts)
    }
}

impl Tracer<'_> {
    /// Notes a need, with the facts that hold here before its own.
    pub(super) fn need(&mut self, need: Need) {
        self.needs
            .push(Need { facts: [self.state.facts.as_slice(), &need.facts].concat(), ..need });
    }

    fn should_know(&mut self, purpose: Purpose, viewer: Term, values: &[Term]) {
        let value = self.terms.mixed(values);
        self.need(Need { purpose, viewer, value, facts: Vec::new() });
    }

    pub(super) fn ask(&mut self, ask: &Ask, span: Span) -> bool {
        let side = self.value(&ask.side);
        self.should_know(Purpose::Chooser(span), side, &[side]);
        // Whose turn it is is no secret, and one mistake gives one message.
        let everyone = self.everyone();
        self.tell(side, everyone);
        ask.offers.iter().for_each(|offer| self.legality(side, offer));

        let chooser = self.terms.make(Kind::Apply(Op::Collect), [side]);
        let skipped = (!is_never_empty(ask)).then_some(None);
        self.fork(ask.offers.iter().map(Some).chain(skipped), |tracer, offer| match offer {
            Some(offer) => tracer.taken(chooser, offer),
            None => {
                let empty = tracer.terms.unknown([]);
                tracer.branch(empty, &ask.otherwise)
            }
        })
    }

    /// Gives each argument some value from its source that also depends on `with`. Returns the
    /// sources.
    fn bind(&mut self, offer: &Offer, with: &[Term]) -> Vec<Term> {
        let bind = |(local, source): &(_, _)| {
            let (tag, set) = (self.terms.tag(true), self.source(source));
            self.state
                .locals
                .insert(*local, self.terms.make(Kind::One(tag), [&[set], with].concat()));
            set
        };
        offer.args.iter().map(bind).collect()
    }

    fn legality(&mut self, side: Term, offer: &Offer) {
        let sources = self.bind(offer, &[]);
        let guard = offer.guard.as_ref().map(|guard| self.value(guard));
        let sizes: Vec<Term> =
            sources.iter().map(|&set| self.terms.size(set)).chain(guard).collect();
        self.should_know(
            Purpose::Legality(offer.span),
            side,
            &[&sources, guard.as_slice()].concat(),
        );
        self.should_know(Purpose::Availability(offer.span), self.anyone, &sizes);
        self.should_know(Purpose::Arguments(offer.span), self.anyone, &sources);
    }

    fn taken(&mut self, chooser: Term, offer: &Offer) -> bool {
        let secretly = offer.secrecy >= Secrecy::Whole;
        let secret = self.terms.make(Kind::Secret(offer.span), []);
        let mut hidden_by = self.bind(offer, &[]);
        hidden_by.extend((offer.secrecy != Secrecy::Open).then_some(secret));
        self.bind(offer, &hidden_by);
        let taken = self.terms.unknown(secretly.then_some(secret).as_slice());
        self.tell(taken, chooser);
        let is_open = offer.secrecy == Secrecy::Open && self.stage == Stage::Proving;
        let hearers = if is_open { self.everyone() } else { chooser };
        for (local, _) in &offer.args {
            self.tell(self.state.locals[local], hearers);
        }
        if let Some(guard) = &offer.guard {
            let guard = self.value(guard);
            self.learn(guard);
        }
        self.branch(taken, &offer.body)
    }
}
