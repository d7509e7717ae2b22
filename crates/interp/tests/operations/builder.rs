//! Short ways to write IR. Every program passes the verifier before it is run.

use playsheet_interp::{Game, Machine, show};
use playsheet_ir::*;
use playsheet_runtime::Game as _;

pub(crate) const DIGIT: Type = Type::whole(0, 9);

pub(crate) struct Builder {
    pub(crate) program: Program,
    /// Those of the next function.
    locals: Arena<LocalId, Local>,
}

pub(crate) fn about(name: &str) -> About {
    About { name: name.to_owned(), ..About::default() }
}

pub(crate) fn fields(types: &[Type]) -> Vec<Field> {
    types.iter().map(|ty| Field { about: about("field"), ty: ty.clone() }).collect()
}

pub(crate) fn block(kinds: impl IntoIterator<Item = StmtKind>) -> Block {
    kinds.into_iter().map(|kind| Stmt { kind, span: Span::default() }).collect()
}

pub(crate) fn expr(kind: ExprKind, ty: &Type) -> Expr {
    Expr { kind, ty: ty.clone() }
}

pub(crate) fn set(element: &Type, values: &[i64]) -> Expr {
    Expr::literal(Value::Set(values.to_vec()), Type::Set(Box::new(element.clone())))
}

pub(crate) fn span(min: i64, max: i64) -> Source {
    Source::Range(Expr::whole(min), Expr::whole(max), 1)
}

pub(crate) fn place(read: &Expr) -> Place {
    let ExprKind::Read(place) = &read.kind else { panic!("not a place") };
    place.clone()
}

pub(crate) fn assign(to: &Expr, value: Expr) -> StmtKind {
    StmtKind::Assign(place(to), value)
}

pub(crate) fn roll(into: LocalId, count: i64, reading: Reading) -> Roll {
    let die = Die { name: "d6".into(), ty: Type::whole(1, 6), faces: (1..=6).collect() };
    let (count, reroll, explode) = (Expr::whole(count), Vec::new(), Vec::new());
    Roll {
        into,
        count,
        die,
        reroll,
        explode,
        explosions: 0,
        open_ended: false,
        keep: None,
        reading,
        audience: Audience::All,
    }
}

pub(crate) fn legal(game: &Game<'_>) -> Vec<String> {
    game.legal_actions().map(|action| action.to_string()).collect()
}

pub(crate) fn choose(game: &mut Game<'_>, text: &str) {
    let action = game.legal_actions().find(|action| action.to_string() == text);
    game.apply(action.unwrap_or_else(|| panic!("{text} is not legal"))).unwrap();
}

impl Builder {
    /// A game of North and South, on a field of 10cm by 10cm.
    pub(crate) fn new() -> Self {
        let mut program = Program { field: Some((100_000, 100_000)), ..Program::default() };
        program.sources.add("test.rules", "");
        let mut builder = Builder { program, locals: Arena::default() };
        builder.domain(DomainRole::Sides, &[("North", 1), ("South", 1)]);
        builder
    }

    pub(crate) fn side(&self, number: i64) -> Expr {
        Expr::scalar(number, &Type::Member(self.program.sides))
    }

    pub(crate) fn domain(&mut self, role: DomainRole, members: &[(&str, u32)]) -> DomainId {
        let members = members.iter().map(|&(name, copies)| Member { about: about(name), copies });
        self.program.domains.push(Domain {
            about: about("Things"),
            role,
            members: members.collect(),
        })
    }

    /// One ace, three twos and two jacks.
    pub(crate) fn cards(&mut self) -> DomainId {
        self.domain(DomainRole::Cards, &[("A", 1), ("2", 3), ("J", 2)])
    }

    pub(crate) fn var(&mut self, name: &str, indices: &[Type], ty: &Type, first: Value) -> VarId {
        self.program.vars.push(Var {
            about: about(name),
            role: VarRole::State,
            indices: indices.to_vec(),
            ty: ty.clone(),
            initial: vec![Expr::literal(first, ty.clone())],
            visibility: Visibility::All,
            announce: None,
            before_branch: None,
        })
    }

    pub(crate) fn cell(&self, var: VarId, indices: &[Expr]) -> Expr {
        Expr::read(Place::Cell(var, indices.to_vec()), self.program.vars[var].ty.clone())
    }

    /// A new variable that holds a digit, from 0.
    pub(crate) fn digit(&mut self, name: &str) -> Expr {
        let var = self.var(name, &[], &DIGIT, Value::Scalar(0));
        self.cell(var, &[])
    }

    pub(crate) fn local(&mut self, ty: &Type) -> (LocalId, Expr) {
        let id = self.locals.push(Local { name: "local".into(), ty: ty.clone() });
        (id, Expr::read(Place::Local(id), ty.clone()))
    }

    pub(crate) fn fault(&mut self, message: &str) -> FaultId {
        self.program.faults.push(Fault {
            kind: playsheet_ir::FaultKind::Other,
            message: message.into(),
            span: Span::default(),
        })
    }

    pub(crate) fn function(
        &mut self,
        params: &[LocalId],
        result: Option<Type>,
        body: impl IntoIterator<Item = StmtKind>,
    ) -> FunctionId {
        self.program.functions.push(Function {
            about: about("function"),
            role: FunctionRole::Internal,
            params: params
                .iter()
                .map(|&local| Param { local, default: None, capped: false })
                .collect(),
            result,
            locals: std::mem::take(&mut self.locals),
            body: block(body),
        })
    }

    pub(crate) fn rule(&mut self, params: &[LocalId], value: Expr) -> FunctionId {
        self.function(params, Some(value.ty.clone()), [StmtKind::Return(Some(value))])
    }

    pub(crate) fn offer(
        &mut self,
        name: &str,
        args: Vec<(LocalId, Source)>,
        body: impl IntoIterator<Item = StmtKind>,
    ) -> Offer {
        let types: Vec<_> = args.iter().map(|(local, _)| self.locals[*local].ty.clone()).collect();
        let choice =
            self.program.choices.push(Choice { about: about(name), fields: fields(&types) });
        Offer {
            choice,
            args,
            guard: None,
            secrecy: playsheet_ir::Secrecy::Open,
            body: block(body),
            span: Span::default(),
        }
    }

    pub(crate) fn ask(&self, side: i64, offers: Vec<Offer>) -> StmtKind {
        StmtKind::Ask(Box::new(Ask { side: self.side(side), offers, otherwise: Vec::new() }))
    }

    /// A decision with one choice, which does nothing.
    pub(crate) fn wait(&mut self, side: i64) -> StmtKind {
        let offer = self.offer("Wait", Vec::new(), []);
        self.ask(side, vec![offer])
    }

    /// The game that runs these statements and ends in a draw.
    pub(crate) fn sequence(mut self, body: impl IntoIterator<Item = StmtKind>) -> Machine {
        let draw = StmtKind::End(set(&Type::Member(self.program.sides), &[]));
        self.program.sequence = Some(self.function(&[], None, body.into_iter().chain([draw])));
        verify(&self.program).unwrap();
        Machine::new(self.program)
    }

    /// The text of each expression's value, after some statements.
    pub(crate) fn values(mut self, before: Vec<StmtKind>, exprs: &[Expr]) -> Vec<String> {
        let types: Vec<_> = exprs.iter().map(|expr| expr.ty.clone()).collect();
        let event = Event {
            about: about("Values"),
            role: EventRole::Story,
            fields: fields(&types),
            sentence: Vec::new(),
        };
        let emit = StmtKind::Emit(self.program.events.push(event), exprs.to_vec(), Audience::All);
        let (machine, mut log) = (self.sequence(before.into_iter().chain([emit])), Vec::new());
        machine.game(&[]).advance(&mut playsheet_runtime::Seeded::new(0), &mut log);
        let Some((_, values)) = log.iter().find_map(playsheet_interp::Event::told) else {
            return log.iter().map(ToString::to_string).collect();
        };
        let shown = types.iter().zip(&values).map(|(ty, value)| {
            let text = show(machine.program(), ty, value);
            assert_eq!(playsheet_interp::parse(machine.program(), ty, &text).as_ref(), Some(value));
            text
        });
        shown.collect()
    }
}
