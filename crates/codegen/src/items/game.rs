//! `Game`: the state and where the rules have paused, behind the runtime's trait.

use playsheet_ir::{EventRole, Type};
use proc_macro2::TokenStream;
use quote::quote;

use super::access::Holder;
use crate::body::Base;
use crate::code::{Code, Int, number};
use crate::doc::{Doc, escape};
use crate::engine::Engine;

impl Engine<'_> {
    pub(super) fn game(&self) -> TokenStream {
        let (side, own, at) =
            (self.side_ty(), &self.names.own, &self.pausing(self.prepared.play).1);
        let state = &own.state;
        let title = escape(&self.program.about.name);
        let doc = Doc::new(if title.is_empty() {
            "A game.".into()
        } else {
            format!("A game of {title}.")
        });
        let (accessors, rows) = (self.accessors(Holder::Game), self.rows(Holder::Game));
        let (playing, display) = (self.playing(), self.display_cells(Holder::Game));
        let (implementation, saving) = (self.implementation(), self.saving());
        quote! {
            /// Why a game has stopped: a side must decide, or it is over.
            pub type Turn = rt::Turn<#side, Fault>;

            /// How a game ended.
            pub type Outcome = rt::Outcome<#side, Fault>;

            #doc
            ///
            /// It runs by itself until a side must decide: [`advance`](Self::advance) it, look at
            /// the [`legal_actions`](Self::legal_actions), [`apply`](Self::apply) one, and advance
            /// it again. It holds no history and no dice, so equal positions are equal and hash
            /// equally.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[cfg_attr(feature = "serde", derive(serde::Serialize))]
            pub struct Game {
                pub(crate) state: #state,
                progress: support::Progress<#at, Action, #side, Fault>,
            }

            impl Game {
                #playing
                #accessors
            }

            impl Default for Game {
                fn default() -> Self { Self::new(Options::default()) }
            }

            #implementation
            #display
            #rows
            #saving
        }
    }

    fn implementation(&self) -> TokenStream {
        let (side, about) = (self.side_ty(), self.about_game());
        quote! {
            impl rt::Game for Game {
                type Side = #side;
                type Action = Action;
                type Event = Event;
                type View = View;
                type Fault = Fault;
                type Drawn = Drawn;

                #[inline]
                fn step(
                    &mut self,
                    budget: &mut rt::Budget,
                    chance: &mut impl rt::Chance<Drawn>,
                    log: &mut impl rt::Log<Event>,
                ) -> Option<Turn> {
                    self.step(budget, chance, log)
                }
                #[inline]
                fn turn(&self) -> Option<Turn> { self.turn() }
                #[inline]
                fn legal_actions(&self) -> impl Iterator<Item = Action> { self.legal_actions() }
                #[inline]
                fn random_action(&self, dice: &mut rt::Seeded) -> Option<Action> {
                    self.random_action(dice)
                }
                #[inline]
                fn apply(&mut self, action: Action) -> Result<(), rt::IllegalAction> {
                    self.apply(action)
                }
                #[inline]
                fn play_out(
                    &mut self,
                    budget: &mut rt::Budget,
                    dice: &mut rt::Seeded,
                    log: &mut impl rt::Log<Event>,
                ) -> rt::Playout<#side, Fault> {
                    self.play_out(budget, dice, log)
                }
                fn view(&self, side: #side) -> View { self.view(side) }
                fn resample(&mut self, side: #side, chance: &mut impl rt::Chance<Drawn>) {
                    self.resample(side, chance);
                }
                fn sides(&self) -> rt::Set<#side> { rt::Set::full() }
                fn side_name(&self, side: #side) -> &str { side.name() }
                #about
            }
        }
    }

    /// The trait's methods for scores and phases.
    fn about_game(&self) -> TokenStream {
        let (program, side) = (self.program, self.side_ty());
        let score = program.score.map_or(quote!(None), |var| {
            let cell = self.cell(&Base::state(quote!(self.state)), var, &[quote!(side)]);
            let score = self.as_int(Code::of(cell, &program.vars[var].ty), Int::I64);
            quote!(Some(#score))
        });
        let scale = program.score.and_then(|var| match program.vars[var].ty {
            Type::Number { scale: scale @ 2.., .. } => Some(number(scale)),
            _ => None,
        });
        let scale = scale.map(|scale| quote!(fn score_scale(&self) -> i64 { #scale }));
        let phases = program.phase.map(|var| self.ty(&program.vars[var].ty));
        let names = phases.map_or(
            quote!(iter::empty()),
            |ty| quote!(#ty::ALL.into_iter().map(|phase| phase.name())),
        );
        let events = program.events.iter().filter(|(_, event)| event.role == EventRole::Phase);
        let begun = events.map(|(id, _)| {
            let (name, field) = (&self.names.events[id].name, &self.names.events[id].fields[0]);
            quote!(Event::#name { #field: phase, .. } => Some(phase as usize),)
        });
        let begun: TokenStream = begun.collect();
        let begun =
            if begun.is_empty() { quote!(None) } else { quote!(match *event { #begun _ => None }) };
        quote! {
            #[inline]
            fn score(&self, side: #side) -> Option<i64> { #score }
            #scale
            fn phase_names(&self) -> impl Iterator<Item = &str> { #names }
            fn phase_begun(event: &Event) -> Option<usize> { #begun }
        }
    }

    fn saving(&self) -> TokenStream {
        let (side, own, at) =
            (self.side_ty(), &self.names.own, &self.pausing(self.prepared.play).1);
        let (state, saved, is_valid) = (&own.state, &own.saved, &self.names.is_valid);
        let deciding = if self.asks() {
            quote! {
                support::Progress::Asked(_, at) => at.is_valid() && self.count_actions() > 0,
                support::Progress::Chosen(_, at, action) => {
                    let allows = |question| self.state.allows(question, action);
                    at.is_valid() && at.question().is_some_and(allows)
                }
            }
        } else {
            quote!(support::Progress::Asked(..) | support::Progress::Chosen(..) => false,)
        };
        // Only a new deal leaves a game resting at a decision that nobody is asked to make.
        let is_step = (self.asks() && self.program.resample.is_none())
            .then(|| quote!(&&at.question().is_none()));
        quote! {
            impl Game {
                #[cfg_attr(not(feature = "serde"), allow(dead_code))]
                fn #is_valid(&self) -> bool {
                    self.state.is_valid() && match self.progress {
                        support::Progress::New | support::Progress::Over(_) => true,
                        support::Progress::Stepped(at) => at.is_valid() #is_step,
                        #deciding
                    }
                }
            }

            /// Refuses a state that no game could be in.
            #[cfg(feature = "serde")]
            impl<'de> serde::Deserialize<'de> for Game {
                fn deserialize<Input: serde::Deserializer<'de>>(
                    input: Input,
                ) -> Result<Self, Input::Error> {
                    #[derive(serde::Deserialize)]
                    #[serde(rename = "Game")]
                    struct #saved {
                        state: #state,
                        progress: support::Progress<#at, Action, #side, Fault>,
                    }
                    let #saved { state, progress } = #saved::deserialize(input)?;
                    let refusal = || serde::de::Error::custom("no game could be in this state");
                    Some(Self { state, progress }).filter(Self::#is_valid).ok_or_else(refusal)
                }
            }
        }
    }
}
