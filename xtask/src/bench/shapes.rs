//! Rulesets that grow in one way each, and rulesets that are past a limit.

/// A name, a size, and the rules of any size.
pub(super) type Shape = (&'static str, usize, fn(usize) -> String);

/// Each is measured at its size, and at a tenth of it.
pub(super) const GROWING: [Shape; 10] = [
    ("Named cards", 4000, |count| {
        let rows = lines(count, |i| format!("| Card{i} | {} | x += {}", i % 10, i % 3));
        let deck = format!("deck Pack {{\n| name | cost: 0..9 | event()\n{rows}}}");
        game(&deck, "let c = draw Pack; resolve c.event()")
    }),
    ("Rows of a card table", 4000, |count| {
        let rows = lines(count, |i| format!("| {i} | \"Card {i}.\" x += {}", i % 3));
        game(
            &format!("deck Pack {{ ranks 1-{count} }}\ncards Pack {{\n{rows}}}"),
            "resolve draw Pack",
        )
    }),
    ("Cells of a table", 20_000, |count| {
        let cells = |row| (1..=20).map(|column| format!(" | {}", row * column % 10)).collect();
        let rows = lines(count / 20, |row| [format!("| {row}"), cells(row)].concat());
        let columns: String = (1..=20).map(|column| format!(" | {column}")).collect();
        let keys = format!("row: 1..{}, column: 1..20", count / 20);
        let table = format!("table hits({keys}): 0..9 {{\n| row \\ column{columns}\n{rows}}}");
        game(&table, "x = hits(roll d6, roll d6)")
    }),
    ("Pieces", 4000, |count| {
        let rows =
            lines(count, |i| format!("| Unit{i} | {} | ({}cm, {}cm)", i % 9, i % 90, i % 60));
        let roster = format!("pieces Unit {{\n| name | hits: 0..9 capped | at: Point\n{rows}}}");
        game(&format!("field 90cm by 60cm\n{roster}"), "ask Red Hit(u from Unit) { u.hits += 1 }")
    }),
    ("Rules", 5000, |count| {
        game(&lines(count, |i| format!("rule r{i}(n: 0..9) = n + x + {i}")), "x = r1(1)")
    }),
    ("Actions", 2000, |count| {
        let actions = lines(count, |i| format!("action a{i} \"Order {i}.\" {{ x += roll d6 }}"));
        game(&actions, &lines(count, |i| format!("a{i}")))
    }),
    ("States", 2000, |count| {
        let states = lines(count, |i| format!("state s{i}: 0..9 capped"));
        game(&states, &lines(count, |i| format!("s{i} += 1")))
    }),
    ("Steps", 2000, |count| {
        let step = |i| format!("step S{i} {{ may ask Red Go(n from 1..3) {{ x += n }} }}");
        game("", &lines(count, step))
    }),
    ("Triggers", 1000, |count| {
        let trigger = |i| format!("when x is {} {{ may ask Red Go {{ x -= 1 }} }}", i % 10);
        game(&lines(count, trigger), "x += 1")
    }),
    ("Columns of one line", 200_000, |count| game("", &"x += 1; ".repeat(count / 8))),
];

/// Each must be refused at its size.
pub(super) const REFUSED: [Shape; 12] = [
    ("nested parentheses", 100_000, |depth| {
        format!("rule r = {}1{}", "(".repeat(depth), ")".repeat(depth))
    }),
    ("terms in a chain", 200_000, |count| format!("rule r = 1{}", " + 1".repeat(count - 1))),
    ("unknown names", 50_000, |count| lines(count, |i| format!("rule r{i} = missing{i}"))),
    ("syntax errors", 50_000, |count| lines(count, |i| format!("rule r{i} = = 1"))),
    ("cards in a deck", 4_000_000_000, |count| format!("deck Pack {{ ranks 1-{count} }}")),
    ("maps of 4,096 hexes", 10_000, |count| lines(count, |i| format!("map M{i} hexes 64 by 64"))),
    ("states of 65,536 cells", 10_000, |count| {
        lines(count, |i| format!("state s{i}[1..256, 1..256]: 0..9"))
    }),
    ("actions that each call the last twice", 60, |count| {
        let actions = lines(count, |i| format!("action a{i} {{ a{0}; a{0} }}", i - 1));
        game(&format!("action a0 {{ x += 1 }}\n{actions}"), "a1")
    }),
    // These three are just within the limit on words, so all of each is read.
    ("declarations", 185_000, |count| lines(count, |i| format!("rule r{i} = {i}"))),
    ("statements with an unknown name", 245_000, |count| game("", &"x += missing\n".repeat(count))),
    ("rules before a deck of billions", 57_000, |count| {
        lines(count, |i| format!("rule r{i}(n: 1..3) = n + {i}"))
            + "deck Pack { ranks 1-4000000000 }"
    }),
    ("bytes of statements", 16_000_000, |count| game("", &"x=1\n".repeat(count / 4))),
];

/// A line for each number from 1.
fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

fn game(declarations: &str, turn: &str) -> String {
    format!("sides Red, Blue\nstate x: 0..9 capped\n{declarations}\nsequence once {{\n{turn}\n}}\n")
}
