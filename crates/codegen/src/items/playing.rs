//! The methods of `Game` that move it on.

use proc_macro2::TokenStream;
use quote::quote;

use crate::body::Base;
use crate::engine::Engine;

impl Engine<'_> {
    /// The methods that play, so that a caller need not import the trait.
    pub(super) fn playing(&self) -> TokenStream {
        let (side, state, menu) = (self.side_ty(), &self.names.own.state, &self.names.menu);
        let context = quote!(chance: &mut impl rt::Chance<Drawn>, log: &mut impl rt::Log<Event>);
        let actions = if self.asks() {
            quote! {
                let question = match self.progress {
                    support::Progress::Asked(_, at) => at.question(),
                    _ => None,
                };
                self.state.actions(question)
            }
        } else {
            quote!(iter::empty())
        };
        let play_out = self.play_out();
        let (step, apply, view, resample) =
            (self.step(), self.apply(), self.view_body(), self.resample());
        quote! {
            /// A game that is about to be set up. An option outside its bounds counts as the
            /// nearest inside.
            #[inline]
            pub fn new(options: Options) -> Self {
                Self { state: #state::new(options.clamped()), progress: support::Progress::New }
            }

            /// Plays until a side must decide or the game is over. If that is so already, nothing
            /// happens.
            ///
            /// `log` is a `Vec` to keep the events, or `()` to compile them away.
            #[inline]
            pub fn advance(&mut self, #context) -> Turn {
                self.advance_within(&mut rt::Budget::default(), chance, log)
            }

            /// As [`advance`](Self::advance), with a budget that the caller keeps for the whole
            /// game.
            #[inline]
            pub fn advance_within(&mut self, budget: &mut rt::Budget, #context) -> Turn {
                loop {
                    if let Some(turn) = self.step(budget, chance, log) {
                        return turn;
                    }
                }
            }

            /// As [`advance_within`](Self::advance_within), but also pauses at the end of each step
            /// of the turn sequence, and then gives `None`.
            #[inline]
            pub fn step(&mut self, budget: &mut rt::Budget, #context) -> Option<Turn> { #step }

            /// Who must decide, or how the game ended. `None` if it is waiting to be advanced.
            #[inline]
            pub fn turn(&self) -> Option<Turn> { self.progress.turn() }

            /// What the deciding side can choose, in a fixed order. Empty only if nobody is
            /// deciding.
            #[inline]
            pub fn legal_actions(&self) -> impl Iterator<Item = Action> + Clone + '_ { self.#menu() }

            /// How many actions are legal.
            #[inline]
            pub fn count_actions(&self) -> usize { self.legal_actions().count() }

            /// The legal action at a position, from 0.
            #[inline]
            pub fn nth_action(&self, position: usize) -> Option<Action> {
                self.legal_actions().nth(position)
            }

            /// Any legal action, each as likely as the others.
            #[inline]
            pub fn random_action(&self, dice: &mut rt::Seeded) -> Option<Action> {
                support::choose(self.#menu(), dice)
            }

            #[inline]
            fn #menu(&self) -> impl support::Menu<Item = Action> + '_ { #actions }

            /// Makes the decision. The next [`advance`](Self::advance) logs it and carries it out.
            ///
            /// # Errors
            /// If the action is not legal now. The game is then unchanged.
            #[inline]
            pub fn apply(&mut self, action: Action) -> Result<(), rt::IllegalAction> { #apply }

            /// Plays on to the end, with every choice made at random. It is the game that
            /// [`step`](Self::step), [`random_action`](Self::random_action) and
            /// [`apply`](Self::apply) play with the same dice, and from a new game it is faster.
            #[inline]
            pub fn play_out(
                &mut self,
                budget: &mut rt::Budget,
                dice: &mut rt::Seeded,
                log: &mut impl rt::Log<Event>,
            ) -> rt::Playout<#side, Fault> { #play_out }

            /// What a side can see.
            pub fn view(&self, viewer: #side) -> View { #view }

            /// Deals again all that a side cannot see, leaving its view as it is.
            pub fn resample(&mut self, side: #side, chance: &mut impl rt::Chance<Drawn>) {
                #resample
            }
        }
    }

    fn step(&self) -> TokenStream {
        let (play, state) = (self.prepared.play, quote!(self.state));
        let start = self.call(&Base::state(state.clone()), play, Vec::new());
        let resume = |chosen| self.resume_call(&state, play, &quote!(at), &chosen);
        let (stepped, chosen) = (resume(quote!(None)), resume(quote!(Some(action))));
        let disguise = match self.has_disguises() {
            true => {
                quote!(at.question().map_or(story::Heard::Openly, |it| it.disguise(side, action)))
            }
            false => quote!(story::Heard::Openly),
        };
        quote! {
            let run = match self.progress {
                support::Progress::New => #start,
                support::Progress::Stepped(at) => #stepped,
                support::Progress::Chosen(side, at, action) => {
                    budget.decided();
                    story::log_choice(log, side as usize, Event::Chose { side, action }, #disguise);
                    #chosen
                }
                support::Progress::Asked(..) | support::Progress::Over(_) => return self.turn(),
            };
            self.progress = support::Progress::after(run);
            if let support::Progress::Over(outcome) = self.progress {
                story::log_end(log, Event::Ended { outcome });
            }
            self.turn()
        }
    }

    fn play_out(&self) -> TokenStream {
        let play = self.prepared.play_at_random;
        let (signature, name) = (self.plan.signatures[play], &self.names.functions[&play].name);
        let context = [
            (signature.chance, quote!(dice)),
            (signature.log, quote!(log)),
            (signature.budget, quote!(budget)),
        ];
        let args = context.into_iter().filter_map(|(is_needed, arg)| is_needed.then_some(arg));
        quote! {
            let mut counts = support::Counts::default();
            if !matches!(self.progress, support::Progress::New) {
                return counts.play_on(self, budget, dice, log);
            }
            let outcome = self.state.#name(#(#args,)* &mut counts).err().unwrap_or(Outcome::Unfinished);
            self.progress = support::Progress::Over(outcome);
            story::log_end(log, Event::Ended { outcome });
            counts.ending(outcome)
        }
    }

    fn apply(&self) -> TokenStream {
        if !self.asks() {
            return quote!(Err(rt::IllegalAction));
        }
        quote! {
            let support::Progress::Asked(side, at) = self.progress else {
                return Err(rt::IllegalAction);
            };
            if !at.question().is_some_and(|question| self.state.allows(question, action)) {
                return Err(rt::IllegalAction);
            }
            self.progress = support::Progress::Chosen(side, at, action);
            Ok(())
        }
    }

    fn resample(&self) -> Option<TokenStream> {
        let id = self.program.resample?;
        let signature = self.plan.signatures[id];
        let log = signature.log.then(|| quote!(let log = &mut ();));
        let budget = signature.budget.then(|| quote!(let budget = &mut { rt::Budget::UNLIMITED };));
        let call = self.call(&Base::state(quote!(self.state)), id, vec![quote!(side)]);
        let ignore = (signature.failure != crate::engine::Failure::Never).then(|| quote!(let _ =));
        Some(quote! {
            #log #budget
            #ignore #call;
            if let (support::Progress::Asked(_, at), 0) = (self.progress, self.count_actions()) {
                self.progress = support::Progress::Stepped(at);
            }
        })
    }
}
