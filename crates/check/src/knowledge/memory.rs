//! What each side has learnt about the hidden piles of a deck.
//!
//! For each pile a side keeps the cards that it knows are there, and how many it knows at the top
//! and at the bottom. The other cards lie in *pools*. When a card passes between two piles unseen,
//! they join one pool, and the side then knows only what the pool is made of. So a deck builder's
//! deck and hand are one pool, and the opponent's are another. A pile that is known again leaves.
//!
//! A pool is labelled with the number of one of its piles, or with 0, where all begin.

use playsheet_ir::{
    Comparison, DomainId, Expr, FunctionId, Id, Op, Place, Reduce, Source, StmtKind, Type, VarId,
    VarRole,
};
use playsheet_syntax::ast::Position;

use crate::body::{Body, cast, combine, single};
use crate::checker::{Checker, made_up};

/// Each variable is indexed by the side and the number of the pile.
#[derive(Clone)]
pub(super) struct Memory {
    deck: DomainId,
    /// The type of the number of a hidden pile.
    number: Type,
    pub known: VarId,
    pub pool: VarId,
    /// How many cards are known from the top, and from the bottom, if any pile has an order.
    pub ends: Option<[VarId; 2]>,
    /// Each variable with what it held before the branches of a `together`, if one can pause.
    pub bases: Vec<(VarId, VarId)>,
}

/// A call that keeps the memories up to date.
#[derive(Clone, Copy)]
pub(super) enum Update {
    /// `(from, to, unseen by, card)`, where 0 stands for an open pile.
    Card { drawn: bool, end: Option<Position> },
    /// `(from, to, unseen by, cards)`
    Whole { end: Option<Position> },
    /// `(pile)`
    Shuffled,
    /// `(any pile, shown to, cards)`
    Shown,
}

impl Memory {
    pub(super) fn vars(&self) -> impl Iterator<Item = VarId> + use<> {
        [self.known, self.pool].into_iter().chain(self.ends.into_iter().flatten())
    }

    fn end(&self, end: Option<Position>) -> Option<VarId> {
        Some(self.ends?[usize::from(end? == Position::Bottom)])
    }
}

impl Checker<'_> {
    pub(super) fn add_memory(&mut self, deck: DomainId) {
        let (about, last) = (self.program.domains[deck].about.clone(), self.last_hidden(deck));
        let (number, hidden) = (Type::whole(1, last), self.hidden_piles(deck));
        let mut piles = self.program.piles.iter().filter(|pile| hidden.contains(&pile.cards));
        let has_order = piles.any(|pile| pile.top.or(pile.bottom).is_some());
        let count = Type::whole(0, self.program.capacity(&Type::Member(deck)) as i64);
        let mut add = |name: &str, doc: &str, ty: &Type| {
            let about = made_up(format!("{}_{name}", about.name), doc, about.span);
            let indices = vec![Type::Member(self.program.sides), number.clone()];
            self.add_var(about, VarRole::Internal, indices, ty.clone())
        };
        let known =
            add("known", "What each side knows to be in each hidden pile.", &Type::set_of(deck));
        let pool =
            add("pool", "Which hidden piles each side cannot keep apart.", &Type::whole(0, last));
        let ends = has_order.then(|| {
            let doc = "How many cards each side knows at this end of each hidden pile.";
            ["known_on_top", "known_at_bottom"].map(|name| add(name, doc, &count))
        });
        // Everyone knows that the deck begins whole, and the other piles empty.
        let first = |&var: &VarId| {
            let cells = self.program.cell_count(var) as usize;
            self.program.vars[var].initial.iter().cycle().take(cells).cloned()
        };
        let row: Vec<Expr> = hidden.iter().flat_map(first).collect();
        self.program.vars[known].initial = vec![row; self.side_count() as usize].concat();

        let mut memory = Memory { deck, number, known, pool, ends, bases: Vec::new() };
        for var in memory.vars().filter(|_| self.clock.privacy.can_pause()).collect::<Vec<_>>() {
            let base = self.shadow(var, "before", "What was known before the branches.", None);
            memory.bases.push((var, base));
        }
        self.knowledge.memories.insert(deck, memory);
    }

    /// Has the memories noted as each `together` begins. What happens in a branch is not yet known.
    pub(super) fn note_memories_before_branches(&mut self) {
        let bases: Vec<_> = self.knowledge.memories.values().flat_map(|it| &it.bases).collect();
        let bases: Vec<(VarId, VarId)> = bases.into_iter().copied().collect();
        for (begin, merge) in self.clock.privacy.bounds.clone() {
            for (function, is_over) in [(begin, false), (merge, true)] {
                self.extend(function, |body| {
                    for &(var, base) in &bases {
                        body.for_each_cell(var, &mut |body, at| match is_over {
                            true => body.clear(base, at),
                            false => body.set(base, at.clone(), body.cell(var, at)),
                        });
                    }
                });
            }
        }
    }

    /// The sides that know every card of a pile, if its deck has a memory.
    pub(super) fn who_remembers(&mut self, pile: VarId, at: &[Expr]) -> Option<Expr> {
        let memory = self.knowledge.memories.get(&self.piles.get(&pile)?.deck)?.clone();
        let doc = "The sides that know every card of a hidden pile.";
        let function = self.routine(&memory, "who remembers", doc, |body| {
            let pile = body.param("pile", memory.number.clone());
            let sides = body.every(&Type::Member(body.cx.program.sides));
            let those = body.fold_items(sides.clone(), sides.ty, |body, side| {
                let knows = body.outside_branches().and(body.knows_all(&memory, &side, &pile));
                (Some(knows), Reduce::Collect(side))
            });
            let those = body.cx.as_viewers(those);
            body.emit(StmtKind::Return(Some(those)));
            Some(body.cx.viewers_type())
        });
        Some(self.viewers_from(function, vec![self.pile_number(pile, at)]))
    }

    fn routine(
        &mut self,
        memory: &Memory,
        name: &'static str,
        doc: &str,
        build: impl FnOnce(&mut Body<'_, '_>) -> Option<Type>,
    ) -> FunctionId {
        let deck = &self.program.domains[memory.deck].about;
        let about = made_up(format!("{name} {}", deck.name), doc, deck.span);
        self.helper((name, memory.deck.index()), about, build)
    }

    /// The function that makes an update, if the deck has a memory and there is anything to do.
    pub(super) fn updater(&mut self, deck: DomainId, update: Update) -> Option<FunctionId> {
        let memory = self.knowledge.memories.get(&deck)?.clone();
        let at = |end: Option<Position>, names: [&'static str; 3]| match end {
            None => names[0],
            Some(Position::Top) => names[1],
            Some(Position::Bottom) => names[2],
        };
        let name = match update {
            Update::Card { drawn: true, end } => {
                at(end, ["note draw of", "note draw to top of", "note draw to bottom of"])
            }
            Update::Card { drawn: false, end } => {
                at(end, ["note move of", "note move to top of", "note move to bottom of"])
            }
            Update::Whole { end } => {
                at(end, ["note pile of", "note pile to top of", "note pile to bottom of"])
            }
            Update::Shuffled => memory.ends.map(|_| "note shuffle of")?,
            Update::Shown => "note sight of",
        };
        Some(self.routine(&memory, name, "Notes what each side learns by it.", |body| {
            match update {
                Update::Card { drawn, end } => body.note_card(&memory, drawn, end),
                Update::Whole { end } => body.note_whole(&memory, end),
                Update::Shuffled => {
                    let pile = body.param("pile", memory.number.clone());
                    body.for_each_side(|body, side| body.forget_ends(&memory, &[side, pile]));
                }
                Update::Shown => body.note_sight(&memory),
            }
            None
        }))
    }
}

/// The larger number of copies of each card in two sets.
pub(super) fn at_least(a: Expr, b: Expr) -> Expr {
    combine(Op::Add, a.clone(), combine(Op::Subtract, b, a))
}

impl Body<'_, '_> {
    fn for_each_side(&mut self, each: impl FnOnce(&mut Self, Expr)) {
        let ty = Type::Member(self.cx.program.sides);
        self.for_each("side", ty.clone(), Source::Items(self.every(&ty)), |body, side, _| {
            each(body, side);
        });
    }

    fn for_each_number(&mut self, memory: &Memory, each: impl FnOnce(&mut Self, Expr)) {
        let last = Expr::whole(self.cx.last_hidden(memory.deck));
        let numbers = Source::Range(Expr::whole(1), last, 1);
        self.for_each("other", memory.number.clone(), numbers, |body, it, _| each(body, it));
    }

    /// Runs something on a side's cell for a pile, unless the pile is an open one.
    fn if_hidden(
        &mut self,
        memory: &Memory,
        [side, pile]: [&Expr; 2],
        then: impl FnOnce(&mut Self, &[Expr]),
    ) {
        self.when(pile.clone().compare(Comparison::Greater, Expr::whole(0)), |body| {
            then(body, &[side.clone(), cast(pile.clone(), &memory.number)]);
        });
    }

    fn outside_branches(&self) -> Expr {
        self.cx.program.in_branch.map_or(Expr::flag(true), |it| self.cell(it, []).negated())
    }

    fn knows_all(&mut self, memory: &Memory, side: &Expr, pile: &Expr) -> Expr {
        let cards = self.cx.cards_at(memory.deck, pile.clone());
        let known = self.cell(memory.known, [side.clone(), pile.clone()]);
        self.count_of(known).equals(self.count_of(cards))
    }

    fn forget_ends(&mut self, memory: &Memory, at: &[Expr]) {
        memory.ends.into_iter().flatten().for_each(|var| self.clear(var, at));
    }

    /// The parameters of a move: the two piles, and those who do not see what passes.
    fn route(&mut self, memory: &Memory) -> [Expr; 3] {
        let ty = Type::whole(0, self.cx.last_hidden(memory.deck));
        let [from, to] = ["from", "to"].map(|name| self.param(name, ty.clone()));
        [from, to, self.param("unseen_by", self.cx.viewers_type())]
    }

    fn note_card(&mut self, memory: &Memory, drawn: bool, end: Option<Position>) {
        let [from, to, unseen] = self.route(memory);
        let card = single(self.param("card", Type::Member(memory.deck)));
        self.for_each_side(|body, side| {
            let sees = body.cx.includes(unseen, &side).negated();
            let sees = body.store_mutable("knows", Type::Flag, sees);
            body.if_hidden(memory, [&side, &from], |body, at| {
                match memory.ends.filter(|_| drawn) {
                    Some(ends) => body.draw_from_ends(memory, ends, at, sees),
                    None => body.forget_ends(memory, at),
                }
                let place = Place::Cell(memory.known, at.to_vec());
                let seen = body.nested(|body| body.change_set(place, true, card.clone()));
                let unseen = body.nested(|body| {
                    body.mix(memory, at, &to);
                    body.clear(memory.known, at);
                });
                body.branch(body.get(sees), seen, unseen);
            });
            body.if_hidden(memory, [&side, &to], |body, at| {
                let seen = body.nested(|body| {
                    body.change_set(Place::Cell(memory.known, at.to_vec()), false, card);
                    memory
                        .end(end)
                        .into_iter()
                        .for_each(|var| body.count_in(Place::Cell(var, at.to_vec()), false));
                });
                let unseen = body
                    .nested(|body| memory.end(end).into_iter().for_each(|it| body.clear(it, at)));
                body.branch(body.get(sees), seen, unseen);
            });
        });
    }

    /// A side knows the card that is drawn if it knew the top one, or all that are left.
    fn draw_from_ends(
        &mut self,
        memory: &Memory,
        [top, bottom]: [VarId; 2],
        at: &[Expr],
        sees: playsheet_ir::LocalId,
    ) {
        let mut take = |var| {
            self.nested(|body| {
                body.count_in(Place::Cell(var, at.to_vec()), true);
                body.emit(StmtKind::Assign(Place::Local(sees), Expr::flag(true)));
            })
        };
        let (from_top, from_bottom) = (take(top), take(bottom));
        let cards = self.cx.cards_at(memory.deck, at[1].clone());
        let is_last = self.cell(bottom, at).compare(Comparison::AtLeast, self.count_of(cards));
        let otherwise = self.nested(|body| body.branch(is_last, from_bottom, Vec::new()));
        let knows_top = self.cell(top, at).compare(Comparison::Greater, Expr::whole(0));
        self.branch(knows_top, from_top, otherwise);
    }

    fn note_whole(&mut self, memory: &Memory, end: Option<Position>) {
        let [from, to, unseen] = self.route(memory);
        let cards = self.param("cards", Type::set_of(memory.deck));
        self.for_each_side(|body, side| {
            let is_one = body.count_of(cards.clone()).equals(Expr::whole(1));
            let moved = body.store_mutable("known", cards.ty.clone(), cards);
            body.if_hidden(memory, [&side, &from], |body, at| {
                body.when(body.cx.includes(unseen, &side), |body| {
                    body.mix(memory, at, &to);
                    body.emit(StmtKind::Assign(Place::Local(moved), body.cell(memory.known, at)));
                });
                body.clear(memory.known, at);
                body.forget_ends(memory, at);
            });
            body.if_hidden(memory, [&side, &to], |body, at| {
                body.change_set(Place::Cell(memory.known, at.to_vec()), false, body.get(moved));
                let Some(var) = memory.end(end) else { return };
                let seen = body.nested(|body| body.count_in(Place::Cell(var, at.to_vec()), false));
                let unseen = body.nested(|body| body.clear(var, at));
                body.branch(is_one.and(body.is_empty(body.get(moved)).negated()), seen, unseen);
            });
        });
    }

    fn note_sight(&mut self, memory: &Memory) {
        let pile = self.param("pile", self.cx.home_type(memory.deck));
        let shown_to = self.param("shown_to", self.cx.viewers_type());
        let cards = self.param("cards", Type::set_of(memory.deck));
        let last = Expr::whole(self.cx.last_hidden(memory.deck));
        let there = combine(Op::Intersect, cards, self.cx.cards_at(memory.deck, pile.clone()));
        self.for_each_side(|body, side| {
            let is_shown = body.cx.includes(shown_to, &side);
            body.when(is_shown.and(pile.clone().compare(Comparison::AtMost, last)), |body| {
                body.if_hidden(memory, [&side, &pile], |body, at| {
                    body.set(memory.known, at, at_least(body.cell(memory.known, at), there));
                });
            });
        });
    }

    /// Puts two hidden piles in one pool, before a card passes between them unseen.
    fn mix(&mut self, memory: &Memory, from: &[Expr], to: &Expr) {
        let doc = "Puts two piles in one pool, since a side does not see what passes between them.";
        let function = self.cx.routine(memory, "pool piles of", doc, |body| {
            let side = body.param("side", Type::Member(body.cx.program.sides));
            let piles = ["from", "to"].map(|name| body.param(name, memory.number.clone()));
            // Each branch starts afresh, so what looks known in one may not be after the merge.
            body.when(body.outside_branches(), |body| {
                let deduce = body.deduction(memory);
                piles.iter().for_each(|pile| body.run(deduce, [side.clone(), pile.clone()]));
            });
            let [new, old] =
                piles.map(|it| body.store("pool", body.cell(memory.pool, [side.clone(), it])));
            body.for_each_number(memory, |body, other| {
                let at = [side, other];
                body.when(body.cell(memory.pool, at.clone()).equals(old), |body| {
                    body.set(memory.pool, at, new);
                });
            });
            None
        });
        self.if_hidden(memory, [&from[0], to], |body, to| {
            body.run(function, [from, &to[1..]].concat());
        });
    }

    fn deduction(&mut self, memory: &Memory) -> FunctionId {
        let doc = "Takes a pile out of its pool, if a side can work out what is in it.";
        self.cx.routine(memory, "work out pile of", doc, |body| {
            let side = body.param("side", Type::Member(body.cx.program.sides));
            let pile = body.param("pile", memory.number.clone());
            let pool_of =
                |body: &Body<'_, '_>, it: &Expr| body.cell(memory.pool, [side.clone(), it.clone()]);
            let is_open = body.knows_all(memory, &side, &pile).negated();
            body.when(is_open, |body| {
                body.for_each_number(memory, |body, other| {
                    let is_another = other.clone().equals(pile.clone()).negated();
                    let is_mate =
                        is_another.and(pool_of(body, &other).equals(pool_of(body, &pile)));
                    let hides = body.knows_all(memory, &side, &other).negated();
                    body.when(is_mate.and(hides), |body| body.emit(StmtKind::Return(None)));
                });
            });
            let cards = body.cx.cards_at(memory.deck, pile.clone());
            body.set(memory.known, [side.clone(), pile.clone()], cards);
            // Those that bore its number as their label take that of the first of them.
            let label = body.cx.program.vars[memory.pool].ty.clone();
            let heir = body.store_mutable("heir", label, Expr::whole(0));
            body.for_each_number(memory, |body, other| {
                let is_another = other.clone().equals(pile.clone()).negated();
                body.when(is_another.and(pool_of(body, &other).equals(pile.clone())), |body| {
                    body.when(body.get(heir).equals(Expr::whole(0)), |body| {
                        body.emit(StmtKind::Assign(Place::Local(heir), other.clone()));
                    });
                    body.set(memory.pool, [side.clone(), other], body.get(heir));
                });
            });
            body.set(memory.pool, [side.clone(), pile.clone()], pile.clone());
            None
        })
    }
}
