//! The edges of a map, and finding the one between two spaces.
//!
//! What is stored must grow with the edges, never with the square of the spaces. Edges are numbered
//! in the order of their ends, so those of one lower end form a short run, which is searched.

use playsheet_ir::{
    Comparison, DomainId, DomainRole, Expr, ExprKind, FunctionId, Id, Member, Op, Source, StmtKind,
    Type, VarId, VarRole,
};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast;

use super::layout::neighbours;
use crate::body::{Body, present};
use crate::checker::{Checker, Lowered, Reported, made_up};
use crate::names::Symbol;
use crate::types::MAX_MEMBERS;

/// Enough for the largest grid, since no square has more than four edges to higher ones.
const MAX_EDGES: u64 = 4 * MAX_MEMBERS;

pub(crate) struct Edges {
    pub domain: DomainId,
    /// The lower and the higher space of each edge, in rising order.
    pub ends: Vec<(usize, usize)>,
}

impl Edges {
    pub(super) fn between(&self, a: usize, b: usize) -> Option<usize> {
        self.ends.binary_search(&(a.min(b), a.max(b))).ok()
    }
}

impl Checker<'_> {
    pub(super) fn declare_edges(&mut self, spaces: DomainId) -> Lowered<()> {
        let (_, map) = self.map_of(&Type::Member(spaces)).ok_or(Reported)?;
        let domain = &self.program.domains[spaces];
        let (owner, span) = (domain.about.name.clone(), domain.about.span);
        let pairs = |low| neighbours(map, low).into_iter().map(move |high| (low, high));
        let ends: Vec<_> =
            (0..domain.members.len()).flat_map(pairs).filter(|(low, high)| low < high).collect();
        let member = |&(low, high): &(usize, usize)| {
            let [low, high] = [low, high].map(|end| &domain.members[end].about.name);
            Member { about: made_up(format!("{low}-{high}"), "", span), copies: 1 }
        };
        let members: Vec<_> = ends.iter().map(member).collect();
        if ends.is_empty() && !self.names.incomplete {
            let message = format!("`{owner}` has no edges, since no two spaces are neighbours");
            let help = "leave out `edges`, or list each area's neighbours in a `links` column";
            self.error(Code::EmptyDeclaration, span, message, help);
        }
        if ends.is_empty()
            || self.within_limit(ends.len() as u64, MAX_EDGES, "edges", span).is_err()
        {
            self.names.incomplete = true;
            return Err(Reported);
        }
        let name = if owner == "Space" { "Edge".into() } else { format!("{owner}Edge") };
        let about = made_up(&name, "The border between two neighbouring spaces.", span);
        let domain = self.add_domain(about, DomainRole::Kind, members, true);
        self.names.supply(name, Symbol::Domain(domain));
        self.edges.insert(spaces, Edges { domain, ends });
        Ok(())
    }

    /// A constant with a scalar for each value of an index.
    fn lookup_table(&mut self, name: &str, index: &Type, ty: &Type, values: Vec<usize>) -> VarId {
        let about = made_up(name, "Helps to find the edge between two spaces.", Span::default());
        let var = self.add_var(about, VarRole::Internal, vec![index.clone()], ty.clone());
        let values = values.into_iter().map(|value| Expr::scalar(value as i64, ty));
        self.program.vars[var].initial = values.collect();
        var
    }

    /// The function that gives the edge between two spaces, or `none`.
    fn edge_finder(&mut self, spaces: DomainId, span: Span) -> FunctionId {
        let about = made_up("edge_between", "The edge that joins two spaces, if one does.", span);
        self.helper(("edge", spaces.index()), about, |body| {
            let Edges { domain, ends } = &body.cx.edges[&spaces];
            let (space, edge) = (Type::Member(spaces), Type::Member(*domain));
            let count = ends.len() as i64;
            let all = 0..body.cx.program.domains[spaces].members.len();
            let before = |space| ends.partition_point(|&(low, _)| low < space);
            let starts = all.clone().map(before).collect();
            let stops = all.map(|space| before(space + 1)).collect();
            let highs = ends.iter().map(|&(_, high)| high).collect();
            let (bound, number) = (Type::whole(0, count), Type::whole(0, count - 1));
            let start = body.cx.lookup_table("edges_start", &space, &bound, starts);
            let stop = body.cx.lookup_table("edges_stop", &space, &bound, stops);
            let far_end = body.cx.lookup_table("far_end", &number, &space, highs);

            let (a, b) = (body.param("a", space.clone()), body.param("b", space.clone()));
            let rising = a.clone().compare(Comparison::Less, b.clone());
            let low = body.store("low", rising.clone().choose(a.clone(), b.clone(), space.clone()));
            let high = body.store("high", rising.choose(b, a, space));
            let last = [body.cell(stop, [low.clone()]), Expr::whole(1)];
            let last = Expr::apply(Op::Subtract, last, Type::whole(-1, count - 1));
            let source = Source::Range(body.cell(start, [low]), last, 1);
            body.for_each("edge", number, source, |body, number, _| {
                body.when(body.cell(far_end, [number.clone()]).equals(high), |body| {
                    let found = present(Expr::apply(Op::Cast, [number], edge.clone()));
                    body.emit(StmtKind::Return(Some(found)));
                });
            });
            let ty = edge.or_none();
            body.emit(StmtKind::Return(Some(body.cx.blank(&ty))));
            Some(ty)
        })
    }
}

impl Body<'_, '_> {
    /// `edge(a, b)`, which is `none` unless they are neighbours.
    pub(crate) fn edge(&mut self, a: &ast::Expr, b: &ast::Expr, span: Span) -> Lowered<Expr> {
        let (from, to) = self.both(|body| body.locatable(a), |body| body.locatable(b))?;
        let (spaces, [from, to]) = self.two_spaces((from, a.span), (to, b.span))?;
        let Some(edges) = self.cx.edges.get(&spaces) else {
            if self.cx.names.excuses("edges") {
                return Err(Reported);
            }
            let help = "add them inside the map, as in `edges { river: Flag = no }`";
            let message = "this map says nothing of its edges";
            return Err(self.cx.error(Code::MissingDeclaration, span, message, help));
        };
        let ty = Type::Member(edges.domain);
        if let Some((a, b)) = from.as_scalar().zip(to.as_scalar()) {
            let (a, b) = (a as usize, b as usize);
            let edge = edges.between(a, b);
            let edge = edge.ok_or_else(|| self.cx.not_neighbours(spaces, a, b, span))?;
            return Ok(Expr::scalar(edge as i64, &ty));
        }
        self.read_game(span)?;
        let finder = self.cx.edge_finder(spaces, span);
        Ok(Expr { kind: ExprKind::Call(finder, vec![from, to]), ty: ty.or_none() })
    }
}
