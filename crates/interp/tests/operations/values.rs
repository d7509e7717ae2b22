use playsheet_interp::parse;
use playsheet_ir::*;

use crate::builder::*;

fn fold(binder: LocalId, source: Source, filter: Option<Expr>, reduce: Reduce, ty: &Type) -> Expr {
    expr(ExprKind::Fold(Box::new(Fold { binder, source, filter, reduce })), ty)
}

#[test]
fn sets_keep_count_of_copies() {
    let mut b = Builder::new();
    let card = Type::Member(b.cards());
    let (x, y) = (set(&card, &[0, 1, 1]), set(&card, &[1, 1, 2]));
    let both = |op| Expr::apply(op, [x.clone(), y.clone()], x.ty.clone());
    let (each, _) = b.local(&card);
    let values = [
        both(Op::Add),
        both(Op::Subtract),
        both(Op::Intersect),
        Expr::apply(Op::Count, [y.clone()], DIGIT),
        Expr::apply(Op::First, [y.clone()], card.clone().or_none()),
        x.clone().contains(Expr::scalar(2, &card)),
        fold(each, Source::Items(y.clone()), None, Reduce::Sum(set(&card, &[1, 2])), &x.ty),
    ];
    let expected = ["[A, 2, 2, 2, J]", "[A]", "[2, 2]", "3", "2", "no", "[2, 2, 2, J, J]"];
    assert_eq!(b.values(Vec::new(), &values), expected);
}

#[test]
fn a_set_may_be_wider_than_a_word_and_begin_below_zero() {
    let (mut b, number) = (Builder::new(), Type::whole(-5, 150));
    let wide = set(&number, &[-5, 59, 150]);
    let ((each, value), (key, keyed)) = (b.local(&number), b.local(&number));
    let positive = value.clone().compare(Comparison::Greater, Expr::whole(0));
    let values = [
        fold(each, Source::Items(wide.clone()), Some(positive), Reduce::Collect(value), &wide.ty),
        fold(
            key,
            Source::Items(wide.clone()),
            None,
            Reduce::Most(keyed),
            &number.clone().or_none(),
        ),
        wide.clone().contains(Expr::whole(1000)),
        wide.clone().equals(set(&number, &[-5, 59])),
    ];
    assert_eq!(b.values(Vec::new(), &values), ["[59, 150]", "150", "no", "no"]);
}

#[test]
fn lists_have_a_capacity_and_an_order() {
    let (mut b, ty) = (Builder::new(), Type::List(Box::new(DIGIT), 3));
    let list = |items: &[i64]| {
        Expr::apply(Op::Collect, Vec::from_iter(items.iter().copied().map(Expr::whole)), ty.clone())
    };
    let with = |op, list, item| Expr::apply(op, [list, Expr::whole(item)], ty.clone());
    let item = |at| Expr::apply(Op::Item, [list(&[4, 7]), Expr::whole(at)], DIGIT.or_none());
    let ((each, value), (first, _)) = (b.local(&DIGIT), b.local(&DIGIT));
    let values = [
        with(Op::Push, with(Op::Push, list(&[4, 7]), 4), 9),
        with(Op::Without, list(&[4, 7, 4]), 4).equals(list(&[4, 7])),
        item(1),
        item(2),
        item(-1),
        list(&[4]).contains(Expr::whole(0)),
        fold(each, span(5, 9), None, Reduce::Collect(value), &ty),
        fold(
            first,
            Source::Items(list(&[7, 4])),
            None,
            Reduce::Least(Expr::whole(1)),
            &DIGIT.or_none(),
        ),
    ];
    let expected = ["[4, 7, 4]", "yes", "7", "none", "none", "no", "[5, 6, 7]", "7"];
    assert_eq!(b.values(Vec::new(), &values), expected);
}

#[test]
fn a_match_takes_an_optional_record_apart() {
    let (mut b, halves) = (Builder::new(), Type::Number { range: Range::new(0, 12), scale: 2 });
    let case = |name, types: &[Type]| Case { about: about(name), fields: fields(types) };
    let cases = vec![case("Safe", std::slice::from_ref(&halves)), case("Risk", &[DIGIT, DIGIT])];
    let ty = Type::Record(b.program.records.push(Record {
        about: about("March"),
        role: RecordRole::Kind,
        cases,
    }));
    let ((subject, read), (second, two)) = (b.local(&ty.clone().or_none()), b.local(&DIGIT));
    let arm = |pattern, value| Arm {
        patterns: vec![pattern],
        body: block([StmtKind::Return(Some(value))]),
    };
    let arms = vec![
        arm(Pattern::Case(0, vec![None]), Expr::whole(1)),
        arm(Pattern::Case(1, vec![None, Some(second)]), two),
        arm(Pattern::None, Expr::whole(2)),
    ];
    let sort = b.function(&[subject], Some(DIGIT), [StmtKind::Match(vec![read.clone()], arms)]);
    let present = |case, values: Vec<Expr>| {
        Expr::apply(
            Op::Present,
            [Expr::apply(Op::Build(case), values, ty.clone())],
            read.ty.clone(),
        )
    };
    let safe = present(0, vec![Expr::scalar(5, &halves)]);
    let risk = present(1, vec![Expr::whole(3), Expr::whole(8)]);
    let subjects = [safe, risk, Expr::literal(Value::None, read.ty.clone())];
    let sorted = subjects.clone().map(|subject| expr(ExprKind::Call(sort, vec![subject]), &DIGIT));
    let expected = ["Safe(2.5)", "Risk(3, 8)", "none", "1", "8", "2"];
    assert_eq!(b.values(Vec::new(), &[subjects, sorted].concat()), expected);
}

#[test]
fn a_table_finds_the_first_row_that_fits_both_keys() {
    let mut b = Builder::new();
    let ((row, first), (column, second)) = (b.local(&Type::whole(-3, 9)), b.local(&DIGIT));
    let among = |ranges: &[(i64, i64)]| {
        Pattern::Among(ranges.iter().map(|&(min, max)| Range::new(min, max)).collect())
    };
    let rows = [
        [among(&[(-3, -1), (5, 5)]), among(&[(0, 0)])],
        [among(&[(0, 5)]), Pattern::Any],
        [Pattern::Any, among(&[(2, 9)])],
        [Pattern::Any, Pattern::Any],
    ];
    let arm = |(patterns, n): ([Pattern; 2], i64)| Arm {
        patterns: patterns.into(),
        body: block([StmtKind::Return(Some(Expr::whole(n)))]),
    };
    let body = StmtKind::Match(vec![first, second], rows.into_iter().zip(1..).map(arm).collect());
    let table = b.function(&[row, column], Some(DIGIT), [body]);
    let keys = [[5, 0], [5, 1], [-3, 2], [9, 1], [4, 0]];
    let values = keys.map(|keys| expr(ExprKind::Call(table, keys.map(Expr::whole).into()), &DIGIT));
    assert_eq!(b.values(Vec::new(), &values), ["1", "2", "3", "4", "2"]);
}

#[test]
fn a_call_in_an_argument_leaves_the_other_arguments_alone() {
    let (mut b, number) = (Builder::new(), Type::whole(-99, 99));
    let ((x, a), (y, c)) = (b.local(&number), b.local(&number));
    let difference = Expr::apply(Op::Subtract, [a, c], Type::whole(-198, 198));
    let minus = b.rule(&[x, y], Expr::apply(Op::Fit(Overflow::Cap), [difference], number.clone()));
    let call = |a, c| expr(ExprKind::Call(minus, vec![a, c]), &number);
    let of = |a, c| call(Expr::whole(a), Expr::whole(c));
    let values = [call(of(50, 1), of(9, 2)), call(Expr::whole(5), of(9, 2)), of(-90, 90)];
    assert_eq!(b.values(Vec::new(), &values), ["42", "-2", "-99"]);
}

#[test]
fn cells_are_found_by_several_indices_and_by_value() {
    let (mut b, rank) = (Builder::new(), Type::whole(2, 4));
    let list = Type::List(Box::new(DIGIT), 2);
    let grid = b.var("grid", &[rank.clone(), Type::Flag], &list, Value::List(Vec::new()));
    let marks = b.var("marks", std::slice::from_ref(&rank), &DIGIT, Value::Scalar(1));
    let ((index, at), (flag, on)) = (b.local(&rank), b.local(&Type::Flag));
    let before = vec![
        StmtKind::Let(index, Expr::whole(3)),
        StmtKind::Let(flag, Expr::flag(true)),
        assign(
            &b.cell(grid, &[at.clone(), on.clone()]),
            Expr::apply(Op::Collect, [at.clone()], list),
        ),
        assign(&b.cell(marks, std::slice::from_ref(&at)), Expr::whole(0)),
    ];
    let values = [
        b.cell(grid, &[Expr::whole(3), on.clone()]),
        b.cell(grid, &[at, Expr::flag(false)]),
        b.cell(grid, &[Expr::whole(4), on]),
        expr(ExprKind::Where(marks, Box::new(Expr::whole(1))), &Type::Set(Box::new(rank))),
    ];
    assert_eq!(b.values(before, &values), ["[3]", "[]", "[]", "[2, 4]"]);
}

#[test]
fn a_filter_on_columns_keeps_the_same_values_however_it_is_compiled() {
    let (mut b, piece) = (Builder::new(), Type::whole(0, 3));
    let mut column = |ty: &Type, values: [Value; 4]| {
        let var = b.var("column", std::slice::from_ref(&piece), ty, Value::None);
        b.program.vars[var].initial = values.map(|value| Expr::literal(value, ty.clone())).into();
        var
    };
    let size = column(&DIGIT, [5, 2, 7, 5].map(Value::Scalar));
    let at =
        column(&Type::Point, [(0, 0), (3, 4), (4, 4), (0, 9)].map(|(x, y)| Value::Point(x, y)));
    let mut those = |test: &dyn Fn([Expr; 3]) -> Expr| {
        let ((each, it), all) = (b.local(&piece), set(&piece, &[0, 1, 2, 3]));
        let ends = [b.cell(at, &[Expr::whole(0)]), b.cell(at, std::slice::from_ref(&it))];
        let far = Expr::apply(Op::Distance, ends, Type::Length(Range::LENGTH));
        let filter = test([it.clone(), b.cell(size, std::slice::from_ref(&it)), far]);
        fold(each, Source::Items(all.clone()), Some(filter), Reduce::Collect(it), &all.ty)
    };
    let near = |far: Expr| far.clone().compare(Comparison::AtMost, Expr::scalar(5, &far.ty));
    let values = [
        those(&|[_, size, _]| size.equals(Expr::whole(5))),
        those(&|[_, size, far]| size.compare(Comparison::Less, Expr::whole(5)).and(near(far))),
        those(&|[it, _, far]| near(far).and(it.equals(Expr::whole(1)).negated())),
        those(&|[it, size, _]| {
            size.compare(Comparison::Greater, Expr::apply(Op::Add, [it.clone(), it], DIGIT))
        }),
    ];
    assert_eq!(b.values(Vec::new(), &values), ["[0, 3]", "[1]", "[0]", "[0, 2]"]);
}

#[test]
fn maps_have_neighbours_links_rows_and_reach() {
    let mut b = Builder::new();
    let names = ["a", "b", "c", "d", "e", "f"].map(|name| (name, 1));
    let grid = b
        .domain(DomainRole::Spaces(Map::Squares { columns: 3, rows: 2, diagonals: false }), &names);
    let areas = b.domain(
        DomainRole::Spaces(Map::Areas(vec![vec![1], vec![0, 2], vec![1], vec![]])),
        &names[..4],
    );
    let (square, area) = (Type::Member(grid), Type::Member(areas));
    let [(wall, barred), (from, _), (to, entered)] = [(); 3].map(|()| b.local(&square));
    let price = |value| Expr::literal(value, DIGIT.or_none());
    let cost =
        entered.equals(barred).choose(price(Value::None), price(Value::Scalar(1)), DIGIT.or_none());
    let cost = b.rule(&[wall, from, to], cost);
    let at = |space| Expr::scalar(space, &square);
    let reach = Reach { map: grid, start: at(0), budget: Expr::whole(3), cost, args: vec![at(1)] };
    let links =
        |to| Expr::apply(Op::Links(areas), [0, to].map(|space| Expr::scalar(space, &area)), DIGIT);
    let in_a_row =
        |spaces| Expr::apply(Op::InARow(grid), [set(&square, spaces), Expr::whole(3)], Type::Flag);
    let values = [
        Expr::apply(Op::Adjacent(grid), [at(4)], Type::set_of(grid)),
        expr(ExprKind::Reach(Box::new(reach)), &Type::set_of(grid)),
        links(2),
        links(3),
        in_a_row(&[3, 4, 5]),
        in_a_row(&[2, 3, 4]),
    ];
    assert_eq!(b.values(Vec::new(), &values), ["[b, d, f]", "[a, d, e, f]", "2", "4", "yes", "no"]);
}

#[test]
fn distances_compare_exactly_at_the_boundary() {
    let length = Type::Length(Range::LENGTH);
    let point = |x, y| Expr::literal(Value::Point(x, y), Type::Point);
    let distance =
        Expr::apply(Op::Distance, [point(-30_000, 0), point(0, -40_000)], length.clone());
    let to_5cm = |how| distance.clone().compare(how, Expr::scalar(50_000, &length));
    let ways = [
        Comparison::Less,
        Comparison::AtMost,
        Comparison::Equal,
        Comparison::AtLeast,
        Comparison::Greater,
    ];
    let fitted = Expr::apply(Op::Fit(Overflow::Cap), [point(-5, 200_000)], Type::Point);
    let values = Builder::new().values(Vec::new(), &[&ways.map(to_5cm)[..], &[fitted]].concat());
    assert_eq!(values, ["no", "yes", "yes", "yes", "no", "(0cm, 10cm)"]);
}

#[test]
fn a_value_that_does_not_fit_is_a_fault() {
    let cases: [fn(FaultId) -> Expr; 4] = [
        |fault| Expr::apply(Op::Fit(Overflow::Fault(fault)), [Expr::whole(10)], DIGIT),
        |fault| {
            Expr::apply(
                Op::Fit(Overflow::Fault(fault)),
                [Expr::literal(Value::Point(5, -1), Type::Point)],
                Type::Point,
            )
        },
        |fault| {
            Expr::apply(
                Op::Unwrap(Some(fault)),
                [Expr::literal(Value::None, DIGIT.or_none())],
                DIGIT,
            )
        },
        |fault| {
            let ty = Type::Set(Box::new(DIGIT));
            Expr::apply(
                Op::Unwrap(Some(fault)),
                [Expr::literal(Value::None, ty.clone().or_none())],
                ty,
            )
        },
    ];
    for case in cases {
        let mut b = Builder::new();
        let value = case(b.fault("it went wrong"));
        let before = vec![StmtKind::Let(b.local(&value.ty).0, value)];
        assert_eq!(b.values(before, &[]), ["The game stops on a fault: it went wrong (line 1)."]);
    }
}

#[test]
fn text_that_is_not_a_value_of_the_type_is_refused() {
    let mut b = Builder::new();
    let (hand, length) = (Type::set_of(b.cards()), Type::Length(Range::LENGTH));
    assert_eq!(parse(&b.program, &length, " -1.5 in"), Some(Value::Scalar(-38_100)));
    assert_eq!(parse(&b.program, &hand, "[J,A]"), Some(Value::Set(vec![0, 2])));
    let huge = "9".repeat(60);
    let refused = [
        (&DIGIT, "10"),
        (&DIGIT, "1.5"),
        (&DIGIT, "1cm"),
        (&DIGIT, ""),
        (&DIGIT, &huge),
        (&length, "3"),
        (&hand, "[A, A]"),
        (&hand, "[A"),
        (&Type::Point, "(1cm)"),
    ];
    for (ty, text) in refused {
        assert_eq!(parse(&b.program, ty, text), None, "{text}");
    }
}
