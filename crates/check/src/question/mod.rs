//! A question about the rules, such as `playsheet odds` asks.
//!
//! It is lowered once for each combination of the values that vary. A name that varies stands for
//! its value as it was written, so that `Light` is a gun or a cover according to where it is used.

mod vary;

use playsheet_ir::{Expr, FunctionId, FunctionRole, StmtKind, Value, VarId};
use playsheet_source::{Code, Diagnostic, FileId, Sources, Span};
use playsheet_syntax::ast::{self, Name};
pub(crate) use vary::StandIn;
use vary::{MAX_CASES, Varied};

use crate::body::{Binding, Body, Results};
use crate::checker::{Checker, Lowered, Reported, all, made_up};

/// A question, as it was typed.
#[derive(Clone, Debug)]
pub struct Question {
    /// An expression; or statements, of which the last gives the value. Without any, it is about
    /// the whole game.
    pub text: Option<String>,
    /// Each name that varies, with its values.
    pub varied: Vec<(String, String)>,
}

/// A [`Question`] with one value for each name that varies.
#[derive(Clone, Debug)]
pub struct Case {
    /// Those values, as the language writes them.
    pub values: Vec<String>,
    /// Those of them that are for options.
    pub options: Vec<(VarId, Value)>,
    /// Takes nothing, and gives the answer if the question has a value. The whole game has none.
    pub function: Option<FunctionId>,
}

/// The parts of a question, each a file for messages to point into.
pub(crate) struct Posed {
    text: Option<FileId>,
    varied: Vec<(String, FileId)>,
}

impl Question {
    pub(crate) fn add_to(&self, sources: &mut Sources) -> Posed {
        let text = self.text.as_ref().map(|text| sources.add("question", text));
        let add = |(name, values): &(String, String)| {
            (name.clone(), sources.add(format!("values of {name}"), values))
        };
        Posed { text, varied: self.varied.iter().map(add).collect() }
    }
}

impl Checker<'_> {
    pub(crate) fn lower_question(&mut self, posed: &Posed) -> Lowered<Vec<Case>> {
        if self.has_errors() {
            return Err(Reported);
        }
        self.question = posed.text;
        let block = posed.text.map(|text| self.question_block(text)).transpose();
        let varied = all(posed.varied.iter().map(|(name, file)| self.varied(name, *file)));
        let (block, varied) = (block?, varied?);
        self.distinct_options(&varied)?;
        let count = varied.iter().fold(1_usize, |count, it| count.saturating_mul(it.values.len()));
        if let Some(last) = varied.last().filter(|_| count > MAX_CASES) {
            return Err(self.too_many_cases(last.name.span));
        }
        // A mistake in one case would be found again in most of the others.
        (0..count).map(|number| self.case(block.as_ref(), &varied, number)).collect()
    }

    fn question_block(&mut self, text: FileId) -> Lowered<ast::Block> {
        let block = self.parsed(playsheet_syntax::parse_question(&self.program.sources, text))?;
        if block.stmts.is_empty() {
            let help = "write what you want the odds of, such as `2d6 >= 8`";
            return Err(self.error(Code::MissingValue, block.span, "the question is empty", help));
        }
        Ok(block)
    }

    fn parsed<T>(&mut self, (tree, mistakes): (T, Vec<Diagnostic>)) -> Lowered<T> {
        all(mistakes.into_iter().map(|mistake| Err::<(), _>(self.report(mistake)))).map(|_| tree)
    }

    /// Lowers one combination. The last name's values change fastest.
    fn case(
        &mut self,
        block: Option<&ast::Block>,
        varied: &[Varied],
        mut number: usize,
    ) -> Lowered<Case> {
        let (mut values, mut options, mut names) = (Vec::new(), Vec::new(), Vec::new());
        self.stand_ins.clear();
        for Varied { name, option, values: choices } in varied.iter().rev() {
            let value = &choices[number % choices.len()];
            number /= choices.len();
            values.insert(0, value.label.clone());
            if let Some(option) = *option {
                options.push((option, self.for_option(option, value)?));
            } else {
                names.push(name);
                self.stand_ins.push(value.clone());
            }
        }
        let function = block.map(|block| self.question_function(block, &names)).transpose()?;
        if let Some(at) = self.stand_ins.iter().position(|it| !it.used) {
            return Err(self.not_in_question(names[at], block.map(|block| block.span)));
        }
        Ok(Case { values, options, function })
    }

    fn question_function(&mut self, block: &ast::Block, names: &[&Name]) -> Lowered<FunctionId> {
        let mut body = Body::new(self, "the question", block.span);
        names.iter().enumerate().for_each(|(at, name)| body.bind(name, Binding::Varied(at)));
        body.results = Results::Inferred(Vec::new());
        body.statements(block, true)?;
        let result = body.settle_result(block.span)?;
        let function =
            body.finish(made_up("question", "", block.span), FunctionRole::Script, result);
        Ok(self.totalled(function, block.span).unwrap_or(function))
    }

    /// A function that gives only the total of what another gives, if that is itemised.
    fn totalled(&mut self, function: FunctionId, span: Span) -> Option<FunctionId> {
        let ty = self.program.functions[function].result.clone()?;
        let total = Some(self.total_type(&ty)).filter(|total| *total != ty)?;
        let mut body = Body::new(self, "the question", span);
        let items = body.run_for("items", ty, function, Vec::new());
        body.emit(StmtKind::Return(Some(body.totalled(items))));
        Some(body.finish(made_up("question", "", span), FunctionRole::Script, Some(total)))
    }
}

impl Body<'_, '_> {
    /// Whether a name is one such as `d6` in a question.
    pub(crate) fn is_lone_die(&self, name: &str) -> bool {
        self.cx.question == Some(self.span.file) && sides_of(name).is_some()
    }

    /// Rolls a die for a name such as `d6` that a question uses and nothing declares.
    pub(crate) fn lone_die(&mut self, name: &Name) -> Option<Lowered<Expr>> {
        let sides = sides_of(&name.text)?;
        let kind = ast::ExprKind::Roll(ast::Roll::plain(ast::Die::Sides(sides)));
        let in_question = self.cx.question == Some(name.span.file);
        in_question.then(|| self.expr(&ast::Expr { kind, span: name.span }, None))
    }
}

fn sides_of(die: &str) -> Option<u64> {
    die.strip_prefix(['d', 'D'])?.parse().ok()
}
