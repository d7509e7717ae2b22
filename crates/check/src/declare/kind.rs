//! Kinds and dice, and what every domain shares with them.

use playsheet_ir::{About, Die, Domain, DomainId, DomainRole, Member, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{Decl, KindMember, Labelled, Name};
use rustc_hash::FxHashSet;

use crate::checker::{Checker, unlabelled};
use crate::names::{MemberRef, Symbol};
use crate::totals::Total;
use crate::types::MAX_MEMBERS;

impl Checker<'_> {
    /// Adds a domain. `minor` members give way to others of the same name.
    pub(crate) fn add_domain(
        &mut self,
        about: About,
        role: DomainRole,
        members: Vec<Member>,
        minor: bool,
    ) -> DomainId {
        let domain = self.program.domains.push(Domain { about, role, members: Vec::new() });
        self.add_members(domain, members, minor);
        domain
    }

    pub(crate) fn add_members(&mut self, domain: DomainId, members: Vec<Member>, minor: bool) {
        let span = self.program.domains[domain].about.span;
        let _ = self.tally(Total::Members, members.len() as u64, span);
        for (member, position) in members.iter().zip(0..) {
            let reference = MemberRef { ty: Type::Member(domain), position, minor };
            self.names.add_member(&member.about.name, reference);
        }
        self.program.domains[domain].members = members;
    }

    /// Members from their names, comments and whole declarations. A doubled name is reported.
    pub(crate) fn members_of<'m>(
        &mut self,
        written: impl Iterator<Item = (&'m Labelled, &'m str, Span)> + Clone,
    ) -> Vec<Member> {
        let _ = self.distinct(written.clone().map(|(name, ..)| &name.name));
        written
            .map(|(name, doc, span)| Member { about: self.about(name, doc, span), copies: 1 })
            .collect()
    }

    /// Adds a domain that the writer named, if it has a sensible number of members.
    pub(crate) fn define_domain(
        &mut self,
        about: About,
        role: DomainRole,
        members: Vec<Member>,
    ) -> Option<DomainId> {
        let name = Name { text: about.name.clone(), span: about.span };
        if members.is_empty() {
            if !self.names.excuses(&name.text) {
                let message = format!("`{}` has nothing in it", name.text);
                self.error(Code::EmptyDeclaration, name.span, message, "list at least one member");
            }
            return None;
        }
        let count = members.iter().map(|member| u64::from(member.copies)).sum();
        if self.within_limit(count, MAX_MEMBERS, "members", name.span).is_err() {
            self.names.incomplete = true;
            return None;
        }
        let domain = self.add_domain(about, role, members, false);
        self.names.define(&name, Symbol::Domain(domain));
        Some(domain)
    }

    pub(super) fn declare_kind(&mut self, decl: &Decl, name: &Name, members: &[KindMember]) {
        if members.iter().any(|member| !member.fields.is_empty()) {
            return self.declare_record(decl, name, members);
        }
        let members = self.members_of(members.iter().map(|it| (&it.name, "", it.name.name.span)));
        let about = self.about(&unlabelled(name), &decl.doc, decl.span);
        self.define_domain(about, DomainRole::Kind, members);
    }

    pub(super) fn declare_die(&mut self, decl: &Decl, name: &Name, written: &[Labelled]) {
        let numbers: Option<Vec<i64>> =
            written.iter().map(|face| face.name.text.parse::<i32>().ok().map(i64::from)).collect();
        let bounds = |faces: &[i64]| faces.iter().min().copied().zip(faces.iter().max().copied());
        let (ty, faces) = match numbers.and_then(|faces| Some((bounds(&faces)?, faces))) {
            Some(((min, max), faces)) => (Type::whole(min, max), faces),
            None => {
                let mut seen = FxHashSet::default();
                let distinct: Vec<_> =
                    written.iter().filter(|it| seen.insert(&it.name.text)).collect();
                let members = self.members_of(distinct.iter().map(|it| (*it, "", it.name.span)));
                let about = self.about(&unlabelled(name), &decl.doc, decl.span);
                let Some(domain) = self.define_domain(about, DomainRole::Kind, members) else {
                    return;
                };
                let ty = Type::Member(domain);
                let face = |it: &Labelled| {
                    let position = self.names.member_of(&it.name.text, &ty)?;
                    self.note_position(&ty, position, it.name.span);
                    Some(i64::from(position))
                };
                let faces = written.iter().filter_map(face).collect();
                (ty, faces)
            }
        };
        self.names.define(name, Symbol::Die(Die { name: name.text.clone(), ty, faces }));
    }
}
