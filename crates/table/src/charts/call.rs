//! A call of a chart, built as IR. A whole number can be given as dice, such as `2d6+1`.

use playsheet_ir::{
    About, Arena, Audience, Event, EventRole, Expr, Field, Function, FunctionId, FunctionRole,
    Local, LocalId, Op, Overflow, Place, Program, Range, RecordRole, Span, Stmt, StmtKind, Type,
};
use playsheet_session::caption;
use playsheet_source::Refusal;

use crate::input::read;

const MOST_DICE: i64 = 20;
const MOST_FACES: i64 = 100;
const MOST_ADDED: i64 = 1000;

#[derive(Default)]
pub(super) struct Call {
    locals: Arena<LocalId, Local>,
    body: Vec<StmtKind>,
    args: Vec<Expr>,
    pub(super) notes: Vec<String>,
}

/// Some dice, each as its number of faces and what a pip is worth, and what is added to them.
struct Dice(Vec<(i64, i64)>, i64);

impl Dice {
    fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(' ', "");
        let (count, rest) = text.split_once('d')?;
        let (faces, added) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let number = |text: &str, usual, range: Range| {
            if text.is_empty() { usual } else { text.parse().ok().filter(|it| range.contains(*it)) }
        };
        let count = number(count, Some(1), Range::new(1, MOST_DICE))?;
        let dice = match number(faces, None, Range::new(2, MOST_FACES))? {
            66 => vec![(6, 10), (6, 1)],
            666 => vec![(6, 100), (6, 10), (6, 1)],
            faces => vec![(faces, 1)],
        };
        Some(Self(
            dice.repeat(count as usize),
            number(added, Some(0), Range::new(-MOST_ADDED, MOST_ADDED))?,
        ))
    }
}

pub(super) fn is_whole(ty: &Type) -> bool {
    matches!(ty, Type::Number { scale: 1, .. })
}

/// The type of the total, if this is what a chart of modifiers gives.
pub(super) fn total_of<'p>(program: &'p Program, ty: &Type) -> Option<&'p Type> {
    let Type::Record(record) = ty else { return None };
    let record = &program.records[*record];
    (record.role == RecordRole::Itemised).then(|| &record.cases[0].fields[0].ty)
}

/// The dice that an input is evidently for, by its name and its range.
pub(super) fn usual_dice(name: &str, ty: &Type) -> Option<String> {
    let is_rolled = name.split('_').any(|word| ["die", "dice", "roll", "throw"].contains(&word));
    let range = ty.range().filter(|_| is_rolled && is_whole(ty))?;
    Some(match (range.min, range.max) {
        (11, 66) => "d66".into(),
        (1, faces @ (4 | 6 | 8 | 10 | 12 | 20 | 100)) => format!("d{faces}"),
        (count @ 2..=4, most) if most == count * 6 => format!("{count}d6"),
        _ => range.covers(Range::new(1, 6)).then(|| "d6".into())?,
    })
}

fn sum(a: Expr, b: Expr) -> Expr {
    let [x, y] = [&a, &b].map(|it| it.ty.range().expect("both are numbers"));
    Expr::apply(Op::Add, [a, b], Type::whole(x.min + y.min, x.max + y.max))
}

impl Call {
    /// Adds a statement that introduces a local, and gives its value.
    fn introduce(&mut self, ty: Type, stmt: impl FnOnce(LocalId) -> StmtKind) -> Expr {
        let local = self.locals.push(Local { name: "value".into(), ty: ty.clone() });
        self.body.push(stmt(local));
        Expr::read(Place::Local(local), ty)
    }

    /// Keeps a running total, so that throws with the same total are one state to the odds.
    fn throw(&mut self, Dice(dice, added): Dice) -> Expr {
        dice.into_iter().fold(Expr::whole(added), |total, (faces, worth)| {
            let die = self.introduce(Type::whole(1, faces), StmtKind::Uniform);
            let pips = Type::whole(worth, faces * worth);
            let total = sum(total, Expr::apply(Op::Multiply, [die, Expr::whole(worth)], pips));
            self.introduce(total.ty.clone(), |local| StmtKind::Let(local, total))
        })
    }

    pub(super) fn argument(
        &mut self,
        program: &Program,
        about: &About,
        ty: &Type,
        text: &str,
    ) -> Result<(), Refusal> {
        let argument = match Dice::read(text).filter(|_| is_whole(ty)) {
            None => Expr::literal(read(program, about, ty, text)?, ty.clone()),
            Some(dice) => {
                let total = self.throw(dice);
                if let Some(Range { min, max }) = ty.range().filter(|_| !ty.accepts(&total.ty)) {
                    self.notes.push(format!("{} is held between {min} and {max}.", caption(about)));
                }
                Expr::apply(Op::Fit(Overflow::Cap), [total], ty.clone())
            }
        };
        self.args.push(argument);
        Ok(())
    }

    /// Adds the function that makes the call. Modifiers are logged, as an action would log them,
    /// and their total is added to some dice.
    pub(super) fn add_to(
        mut self,
        program: &mut Program,
        function: FunctionId,
        dice: Option<&str>,
    ) -> Result<FunctionId, Refusal> {
        let chart = &program.functions[function];
        let (ty, span) = (chart.result.clone().expect("a chart has a result"), chart.about.span);
        let args = std::mem::take(&mut self.args);
        let mut value =
            self.introduce(ty.clone(), |it| StmtKind::Call { into: Some(it), function, args });
        if let Some(total) = total_of(program, &ty).cloned() {
            let (about, role, sentence) = (About::default(), EventRole::Story, Vec::new());
            let fields = vec![Field { about: About::default(), ty }];
            let event = program.events.push(Event { about, role, fields, sentence });
            self.body.push(StmtKind::Emit(event, vec![value.clone()], Audience::All));
            value = Expr::apply(Op::Field(0), [value], total);
        }
        if let Some(text) = dice {
            let help = "write them as in `d6`, `2d6` or `d10+1`, or leave them out";
            let dice = Dice::read(text)
                .ok_or_else(|| Refusal::new(format!("`{text}` are not dice"), help))?;
            value = sum(self.throw(dice), value);
        }
        Ok(program.functions.push(self.giving(value, span)))
    }

    fn giving(mut self, value: Expr, span: Span) -> Function {
        let result = Some(value.ty.clone());
        self.body.push(StmtKind::Return(Some(value)));
        Function {
            about: About { name: "consultation".into(), span, ..About::default() },
            role: FunctionRole::Script,
            params: Vec::new(),
            result,
            locals: self.locals,
            body: self.body.into_iter().map(|kind| Stmt { kind, span }).collect(),
        }
    }
}
