//! An enum for each domain.

use playsheet_ir::{Domain, DomainId, DomainRole, Map, Type, Value};
use proc_macro2::TokenStream;
use quote::quote;

use super::{display, serde};
use crate::code::number;
use crate::doc::Doc;
use crate::engine::{Engine, Home};
use crate::types::bits;

/// The most members that are found from their numbers by a match.
const LONGEST_MATCH: usize = 256;

impl Engine<'_> {
    pub(super) fn members(&self) -> TokenStream {
        let is_needed = |&(id, domain): &(DomainId, &Domain)| {
            !domain.members.is_empty() || id == self.program.sides
        };
        let domains = self.program.domains.iter().filter(is_needed);
        domains
            .flat_map(|(id, domain)| [self.domain(id, domain), self.traits(id, domain)])
            .collect()
    }

    fn domain(&self, id: DomainId, domain: &Domain) -> TokenStream {
        let names = &self.names.domains[id];
        let (ty, members, count) = (&names.ty, &names.members, number(names.members.len()));
        let summary = Doc::new(match domain.role {
            DomainRole::Sides => "One of those who decide.",
            DomainRole::Phases => "A phase of the game.",
            DomainRole::Steps => "A step of the turn sequence.",
            DomainRole::Kind => "One of a kind.",
            DomainRole::Pieces { .. } => "A piece.",
            DomainRole::Cards => "A card.",
            DomainRole::Spaces(_) => "A space of the map.",
        });
        let doc = Doc::said(&domain.about).or(summary).at(self.program, domain.about.span);
        let variants =
            domain.members.iter().zip(members).enumerate().map(|(at, (member, name))| {
                let (doc, default) =
                    (Doc::of(&member.about), (at == 0).then(|| quote!(#[default])));
                quote!(#doc #default #name)
            });
        let (default, serde) = ((!members.is_empty()).then(|| quote!(Default,)), serde());
        let texts = domain.members.iter().map(|member| &member.about.name);
        let labels = self.labels(id, domain);
        let columns =
            self.plan.columns[id].iter().filter(|&&var| self.plan.homes[var] == Home::Constant);
        let columns = columns.map(|&var| self.constant(var));
        let map =
            if let DomainRole::Spaces(map) = &domain.role { self.map(id, map) } else { quote!() };
        quote! {
            #doc
            #[derive(Clone, Copy, Debug, #default PartialEq, Eq, Hash, PartialOrd, Ord)]
            #serde
            pub enum #ty { #(#variants),* }

            impl #ty {
                /// Every one, in the order of the rules.
                pub const ALL: [Self; #count] = [#(Self::#members),*];

                /// Its name, as the rules write it.
                pub const fn name(self) -> &'static str {
                    match self { #(Self::#members => #texts,)* }
                }

                /// What sentences call it.
                pub const fn label(self) -> &'static str { #labels }

                #(#columns)*
                #map
            }
        }
    }

    fn labels(&self, id: DomainId, domain: &Domain) -> TokenStream {
        let members = domain.members.iter().zip(&self.names.domains[id].members);
        let arms = members.filter_map(|(member, name)| {
            member.about.label.as_ref().map(|label| quote!(Self::#name => #label,))
        });
        let arms: Vec<_> = arms.collect();
        let rest = (arms.len() < domain.members.len()).then(|| quote!(_ => self.name(),));
        if arms.is_empty() { quote!(self.name()) } else { quote!(match self { #(#arms)* #rest }) }
    }

    fn traits(&self, id: DomainId, domain: &Domain) -> TokenStream {
        let (ty, count) = (&self.names.domains[id].ty, number(domain.members.len()));
        let bits = bits(self.program.capacity(&Type::Member(id)));
        let starts = domain.members.iter().any(|member| member.copies != 1).then(|| {
            let ends = domain.members.iter().scan(0, |end, member| {
                *end += member.copies;
                Some(number(*end))
            });
            quote!(const STARTS: &'static [u32] = &[0 #(, #ends)*];)
        });
        let display = display(ty, &quote!(f.pad(self.label())));
        // The compiler sees through a match, and would load from a table.
        let members = &self.names.domains[id].members;
        let from_index = if (1..=LONGEST_MATCH).contains(&members.len()) {
            let numbers = (0..members.len()).map(number);
            quote!(match index { #(#numbers => Some(Self::#members),)* _ => None })
        } else {
            quote!(Self::ALL.get(index).copied())
        };
        quote! {
            impl rt::Element for #ty {
                const COUNT: usize = #count;
                type Bits = #bits;
                #starts
                #[inline]
                fn index(self) -> usize { self as usize }
                #[inline]
                fn from_index(index: usize) -> Option<Self> { #from_index }
            }

            impl rt::Member for #ty {
                const ALL: &'static [Self] = &Self::ALL;
                fn name(self) -> &'static str { self.name() }
                fn label(self) -> &'static str { self.label() }
            }

            #display
        }
    }

    fn map(&self, id: DomainId, map: &Map) -> TokenStream {
        let grid = match *map {
            Map::Squares { columns, rows, diagonals } => {
                let (columns, rows) = (number(columns), number(rows));
                quote!(support::Grid::squares(#columns, #rows, #diagonals))
            }
            Map::Hexes { columns, rows } => {
                let (columns, rows) = (number(columns), number(rows));
                quote!(support::Grid::hexes(#columns, #rows))
            }
            Map::Areas(ref neighbours) => {
                let set =
                    |areas: &Vec<u32>| Value::Set(areas.iter().map(|&at| at.into()).collect());
                let sets =
                    neighbours.iter().map(|areas| self.literal(&set(areas), &Type::set_of(id)));
                let (sets, members) =
                    (sets.map(|set| set.loose()), &self.names.domains[id].members);
                let adjacent = quote!(match self { #(Self::#members => #sets,)* });
                return paths(
                    &adjacent,
                    &quote!(support::links_between(self, other, Self::adjacent)),
                );
            }
        };
        let spaces = self.program.domains[id].members.len();
        let adjacent = if spaces <= 64 {
            let (count, bits) = (number(spaces), bits(spaces as u64));
            let narrow = (spaces <= 32).then(|| quote!(as #bits));
            quote!(rt::Set::from_bits(const { &Self::GRID.neighbours::<#count>() }[self as usize] #narrow))
        } else {
            quote!(Self::GRID.adjacent(self as usize).map(|space| Self::ALL[space]).collect())
        };
        let paths = paths(&adjacent, &quote!(Self::GRID.links(self as usize, other as usize)));
        quote! {
            const GRID: support::Grid = #grid;
            #paths
            /// Whether so many of some spaces lie in a straight unbroken line.
            #[inline]
            pub fn in_a_row(spaces: rt::Set<Self>, length: i64) -> bool {
                Self::GRID.in_a_row(spaces.bits(), length)
            }
        }
    }
}

fn paths(adjacent: &TokenStream, links: &TokenStream) -> TokenStream {
    quote! {
        /// Its neighbours.
        #[inline]
        pub fn adjacent(self) -> rt::Set<Self> { #adjacent }

        /// The fewest links to another space, or the number of spaces if no path leads there.
        #[inline]
        pub fn links(self, other: Self) -> i64 { #links }
    }
}
