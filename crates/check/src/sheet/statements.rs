//! Statements as instructions.

use playsheet_ir::Type;
use playsheet_syntax::ast::{
    self, Arg, AssignOp, Block, DeclKind, EffectKind, Expr, ExprKind, Literal, Moment, Part,
    Position, Repeat, Stmt, StmtKind,
};

use super::calls::{Call, Input, signature};
use super::english::{is_clause, listed, words};
use super::outline::Point;
use super::sentences::{mentions, repeats};
use super::writer::{Writer, called};

/// The longest text of an action that a card spells out in place of its name.
const LONGEST_UNFOLDED: u32 = 240;

/// Gives a name to a value, which reads as `words`.
fn naming(name: &str, value: &Expr, words: &str) -> String {
    match &value.kind {
        ExprKind::Roll(roll) if roll.successes.is_none() => {
            format!("roll {words}, and call it {name}")
        }
        _ => format!("let {name} be {words}"),
    }
}

impl Writer<'_, '_> {
    pub(super) fn block(&mut self, block: &Block) -> Vec<Point> {
        self.block_after(block, "")
    }

    /// A block that follows the words `said`, which need not be repeated.
    pub(super) fn block_after(&mut self, block: &Block, said: &str) -> Vec<Point> {
        // A `say` that reports several values is for the log, and tells a reader nothing.
        let is_report = |stmt: &&Stmt| {
            let StmtKind::Say(sentence) = &stmt.kind else { return false };
            block.stmts.len() > 1
                && sentence.parts.iter().skip(1).any(|it| matches!(it, Part::Value(_)))
        };
        let stmts = block.stmts.iter().filter(|it| !is_report(it));
        self.scoped(|it| stmts.flat_map(|stmt| it.statement(stmt, said)).collect())
    }

    fn statement(&mut self, stmt: &Stmt, said: &str) -> Vec<Point> {
        let words = match &stmt.kind {
            StmtKind::Expr(expr) => return self.perform(expr, said),
            StmtKind::If { branches, otherwise } => {
                return self.branches(branches, otherwise.as_ref());
            }
            StmtKind::Ask(ask) => return self.ask(ask),
            StmtKind::Results { value, rows } => return vec![self.results(value, rows)],
            StmtKind::For { binders, body } => {
                return vec![
                    self.scoped(|it| Point::looping(&it.each(binders), "in turn", it.block(body))),
                ];
            }
            StmtKind::Together { binders, body } => {
                return vec![self.scoped(|it| match &binders[..] {
                    [] => Point::governing("all at the same time".into(), it.block(body)),
                    _ => Point::looping(&it.each(binders), "simultaneously", it.block(body)),
                })];
            }
            StmtKind::Repeat { how, body } => {
                let head = match how {
                    Repeat::Forever => "repeat".into(),
                    Repeat::Times(count) => match self.operand(count) {
                        figure if figure.parse::<u32>().is_ok() => {
                            format!("do this {figure} times")
                        }
                        count => format!("do this as many times as {count}"),
                    },
                    Repeat::Until(test) => format!("repeat until {}", self.clause(test, true)),
                    Repeat::While(test) => {
                        format!("repeat for as long as {}", self.clause(test, true))
                    }
                };
                return vec![Point::leading(head, self.block(body))];
            }
            StmtKind::Delay { moment, body } => {
                return vec![Point::governing(
                    format!("at {}", self.moment(moment)),
                    self.block(body),
                )];
            }
            StmtKind::Step { name, body } => {
                return vec![Point {
                    is_step: true,
                    ..Point::named(called(name), self.block(body))
                }];
            }
            StmtKind::Say(sentence) => {
                return vec![Point { story: self.spell(sentence), ..Point::default() }];
            }
            StmtKind::Nothing | StmtKind::Broken(_) => return Vec::new(),
            StmtKind::Prose(sentence) => self.spell(sentence),
            StmtKind::Let { name, value, .. } => {
                let (ty, words) = (self.ty(value), self.value(value));
                self.introduce(&name.text, ty.as_ref());
                naming(self.scope.get(&name.text).map_or("", String::as_str), value, &words)
            }
            StmtKind::Assign { target, op, value, until } => {
                let until = until.as_ref().map(|it| format!(", until {}", self.moment(it)));
                self.assignment(target, *op, value) + &until.unwrap_or_default()
            }
            StmtKind::StopRepeating => "stop repeating".into(),
            StmtKind::Stop(None) => "go no further".into(),
            StmtKind::Stop(Some(value)) => format!("stop: the result is {}", self.value(value)),
            StmtKind::Remove(pieces) => format!("remove {} from play", self.operand(pieces)),
            StmtKind::Return(pieces) => format!("return {} to play", self.operand(pieces)),
            StmtKind::Travel(travel) => self.travel(travel),
            StmtKind::Move { what, from, position, to } => {
                let from = from.as_ref().map(|it| format!(" from {}", self.operand(it)));
                let (what, from, to) =
                    (self.operand(what), from.unwrap_or_default(), self.value(to));
                match position {
                    Some(Position::Top) => format!("put {what}{from} on top of {to}"),
                    Some(Position::Bottom) => format!("put {what}{from} at the bottom of {to}"),
                    None if to.ends_with("deck") => format!("shuffle {what}{from} into {to}"),
                    None => format!("move {what}{from} to {to}"),
                }
            }
            StmtKind::Shuffle(pile) => format!("shuffle {}", self.value(pile)),
            StmtKind::Reveal { what, to } => {
                let to = to.as_ref().map_or("everyone".into(), |it| self.value(it));
                format!("show {} to {to}", self.operand(what))
            }
            StmtKind::Resolve(card) => match &card.kind {
                ExprKind::Draw(pile) => {
                    format!("draw a card from {}, carry it out and discard it", self.operand(pile))
                }
                _ => format!("carry out {}", self.value(card)),
            },
            StmtKind::GoTo(phase) => {
                let ty = self.cx.clock.phases.map(Type::Member);
                let position = ty.as_ref().and_then(|ty| self.cx.names.member_of(&phase.text, ty));
                self.jumps.extend(position.map(|it| it as usize));
                format!("the phase changes to “{}”", self.member(&phase.text, ty.as_ref()))
            }
            StmtKind::Wins(side) => {
                let is_many = self.source(stmt.span).to_lowercase().ends_with("win");
                format!("{} {}", self.operand(side), if is_many { "win" } else { "wins" })
            }
            StmtKind::NobodyWins => "the game is a draw".into(),
            StmtKind::EndGame => self.game_over(),
        };
        vec![words.into()]
    }

    pub(super) fn game_over(&self) -> String {
        let verdict = if self.cx.program.score.is_some() {
            "and the highest score wins"
        } else {
            "in a draw"
        };
        format!("the game ends {verdict}")
    }

    /// A call of an action, or the value that ends a block.
    fn perform(&mut self, expr: &Expr, said: &str) -> Vec<Point> {
        let (callee, args) = match &expr.kind {
            ExprKind::Call(callee, args) => (&**callee, &args[..]),
            _ => (expr, &[][..]),
        };
        let Some(DeclKind::Action(action)) = self.decl(callee).map(|it| &it.kind) else {
            return vec![format!("the result is {}", self.value(expr)).into()];
        };
        let mut call = self.filled(callee, args);
        let mut before = self.scoped(|it| it.named_first(&mut call, action, args));
        let each = args.iter().position(|it| it.each.is_some());
        let sentence = call.decl.and_then(signature).and_then(|it| it.sentence.as_ref());
        // `Each of A and B fires` is right only if the sentence names them just once.
        let each = each.filter(|&at| {
            sentence.is_none_or(|it| mentions(self, it, &call.inputs[at].name) != (1, false))
        });
        let unfolds = sentence.is_none() && self.unfolds && self.is_short(action, args);
        let head = each.filter(|_| sentence.is_some() || unfolds).map(|at| {
            let noun = format!("that {}", self.noun(call.inputs[at].ty.as_ref()));
            format!("for {}", std::mem::replace(&mut call.inputs[at].words, noun))
        });
        let points = if unfolds {
            self.unfolded(&call, &action.body)
        } else {
            let is_evident = matches!(&call.inputs[..], [only] if only.name == "side" && only.words == "the side");
            let particulars = if is_evident { String::new() } else { call.particulars() };
            let by_name = || format!("do “{}”{particulars}", words(&call.name));
            vec![self.told(&call, said).unwrap_or_else(by_name).into()]
        };
        match head {
            Some(head) => before.push(Point::governing(head, points)),
            None => before.extend(points),
        }
        before
    }

    /// Makes the rolls and picks of a call beforehand, and leaves their names in it, if one of them
    /// would otherwise seem to be made several times.
    fn named_first(
        &mut self,
        call: &mut Call<'_>,
        action: &ast::Action,
        args: &[Arg],
    ) -> Vec<Point> {
        let (sentence, has_each) =
            (action.signature.sentence.as_ref(), args.iter().any(|it| it.each.is_some()));
        // The weakest unit may be another by the time that the sentence names it again.
        let is_repick = |input: &Input, arg: &Arg| {
            matches!(arg.value.kind, ExprKind::The(_))
                && sentence.is_some_and(|it| mentions(self, it, &input.name).0 > 1)
        };
        let is_doubled = |(input, arg): (&Input, &Arg)| {
            let is_shared = has_each || sentence.is_some_and(|it| repeats(self, it, &input.name));
            (input.is_unrepeatable && is_shared) || is_repick(input, arg)
        };
        if !call.inputs.iter().zip(args).any(is_doubled) {
            return Vec::new();
        }
        let mut points = Vec::new();
        for (input, arg) in call.inputs.iter_mut().zip(args) {
            if !std::mem::take(&mut input.is_unrepeatable)
                && !matches!(arg.value.kind, ExprKind::The(_))
            {
                continue;
            }
            match input.ty {
                Some(Type::Number { .. }) => self.letter(&input.name),
                _ => drop(self.introduce(&input.name, input.ty.as_ref())),
            }
            let name = self.scope.get(&input.name).cloned().unwrap_or_default();
            points.push(naming(&name, &arg.value, &input.words).into());
            input.words = name;
        }
        points
    }

    /// Whether an action can stand in place of a call: it is brief, runs to its end, and is given
    /// nothing that it could change or that would be rolled twice.
    fn is_short(&self, action: &ast::Action, args: &[Arg]) -> bool {
        let span = action.body.span;
        let is_fixed = |arg: &Arg| match &arg.value.kind {
            _ if self.ty(&arg.value) == Some(Type::Flag) => false,
            ExprKind::Name(_) => arg.each.is_some() || self.decl(&arg.value).is_none(),
            kind => arg.each.is_some() || matches!(kind, ExprKind::Literal(_)),
        };
        let is_flag = |it: &ast::Param| self.source(it.ty.span).eq_ignore_ascii_case("flag");
        span.end - span.start <= LONGEST_UNFOLDED
            && !self.source(span).to_lowercase().contains("stop")
            && !action.signature.params.iter().any(is_flag)
            && args.iter().all(is_fixed)
    }

    fn unfolded(&mut self, call: &Call<'_>, body: &Block) -> Vec<Point> {
        let scope = self.inside(call);
        self.unfolds = false;
        let points = self.within(scope, |it| it.block(body));
        self.unfolds = true;
        points
    }

    fn branches(
        &mut self,
        branches: &[(ast::Condition, Block)],
        last: Option<&Block>,
    ) -> Vec<Point> {
        let (mut points, mut last) = (Vec::new(), last);
        for (condition, block) in branches {
            match self.settled(&condition.value) {
                Some(true) => {
                    last = Some(block);
                    break;
                }
                Some(false) => {}
                None => {
                    let word = if points.is_empty() { "if" } else { "otherwise, if" };
                    points.push(self.scoped(|it| {
                        Point::governing(
                            format!("{word} {}", it.condition(condition)),
                            it.block(block),
                        )
                    }));
                }
            }
        }
        match last.map(|block| self.block(block)) {
            Some(rest) if points.is_empty() => return rest,
            Some(rest) => points.push(Point::governing("otherwise".into(), rest)),
            None => {}
        }
        points
    }

    fn results(&mut self, value: &Expr, rows: &ast::Rows) -> Point {
        let (ty, head) = (self.ty(value), format!("look up {}:", self.value(value)));
        let row = |row: &ast::EffectRow| {
            self.scoped(|it| {
                let keys: Vec<_> =
                    row.keys.iter().map(|key| it.pattern(key, ty.as_ref())).collect();
                let EffectKind::Run { sentence, body } = &row.effect.kind else {
                    return Point::default();
                };
                let story =
                    sentence.as_ref().map(|sentence| it.spell(sentence)).unwrap_or_default();
                let mut points = it.block_after(body, &story);
                if points.is_empty() {
                    points.push("no effect".to_owned().into());
                }
                let point = Point::named(listed(&keys, "and"), points);
                Point { story: [story.as_str(), &point.story].join(" ").trim().into(), ..point }
            })
        };
        Point { parts: rows.rows.iter().map(row).collect(), governs: true, ..head.into() }
    }

    fn assignment(&mut self, target: &Expr, op: AssignOp, value: &Expr) -> String {
        let cell = match &target.kind {
            ExprKind::Index(state, indices) => self.cell(state, indices),
            _ => self.value(target),
        };
        match (op, &value.kind) {
            (AssignOp::Set, ExprKind::Literal(Literal::Flag(flag))) if cell.contains("” mark") => {
                format!("{} {cell}", if *flag { "set" } else { "clear" })
            }
            (AssignOp::Set, ExprKind::Literal(Literal::Flag(true)))
                if is_clause(&cell) && cell.starts_with('“') =>
            {
                format!("note that {}", cell.trim_matches(['“', '”']))
            }
            (AssignOp::Set, _) => format!("set {cell} to {}", self.value(value)),
            (AssignOp::Add, _) => format!("add {} to {cell}", self.term(value, 1)),
            (AssignOp::Subtract, _) => format!("take {} from {cell}", self.term(value, 1)),
        }
    }

    fn travel(&mut self, travel: &ast::Travel) -> String {
        let (piece, goal) = (self.operand(&travel.piece), self.spot(&travel.goal));
        let mut text = match (&travel.by, travel.away) {
            (Some(by), true) => format!("move {piece} away from {goal} by {}", self.term(by, 1)),
            (Some(by), false) => format!("move {piece} toward {goal} by {}", self.term(by, 1)),
            (None, true) => format!("move {piece} away from {goal}"),
            (None, false) => format!("move {piece} to {goal}"),
        };
        if let Some((gap, obstacles)) = &travel.stopping {
            text += &format!(
                ", stopping on coming within {} of {}",
                self.operand(gap),
                self.spot(obstacles)
            );
        }
        text
    }

    fn moment(&mut self, moment: &Moment) -> String {
        let ty = self.cx.clock.steps.map(Type::Member);
        let step = self.member(&moment.step.text, ty.as_ref());
        let side = moment.side.as_ref().map(|it| format!(" of {}", self.operand(it)));
        let end = if moment.end_of { "end" } else { "start" };
        format!("the {end} of the next “{step}” step{}", side.unwrap_or_default())
    }
}
