//! The rules as a player reads them: sentences and tables, with nothing left to work out.
//!
//! The rest of the IR has lowered tables and sequences away, so the checker writes this beside it
//! when a ruleset is to be printed. Any string here may be any text at all.

use playsheet_source::FileId;

use crate::{DomainId, Span};

/// Everything that is printed of a ruleset.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The first paragraph of the comment that opens the file.
    pub subtitle: String,
    /// The boxes of the sheet, in reading order within each [`Part`].
    pub panels: Vec<Panel>,
    /// The cards of every deck.
    pub faces: Vec<Face>,
    /// Each row that says what cards do, with the words that are printed for it.
    pub card_rows: Vec<(Span, String)>,
}

impl Sheet {
    /// What is printed for the card row that holds a byte of a file.
    pub fn sentence_at(&self, file: FileId, offset: u32) -> Option<&str> {
        let holds = |row: &Span| row.file == file && (row.start..=row.end).contains(&offset);
        self.card_rows.iter().find(|(row, _)| holds(row)).map(|(_, words)| words.as_str())
    }
}

/// A division of the sheet. What is needed most often comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The turn, the phases, the triggers and the endings.
    Turn,
    /// What the cards do.
    Cards,
    /// Tables, modifiers and priorities.
    Charts,
    /// The ground, the pieces, and what else is laid out before play.
    SetUp,
    /// Each action and rule, spelt out.
    Rules,
    /// What the writer supplied where the source is silent.
    Assumptions,
}

/// One box of the sheet.
#[derive(Clone, Debug)]
pub struct Panel {
    /// Where it belongs.
    pub part: Part,
    /// Its heading.
    pub title: String,
    /// What it shows.
    pub content: Content,
    /// The writer's comments on it, and how to read it.
    pub notes: Vec<String>,
}

/// What a [`Panel`] shows.
#[derive(Clone, Debug)]
pub enum Content {
    /// Sentences.
    Lines(Vec<Line>),
    /// Sentences and the steps of a turn, which are counted.
    Sequence(Vec<Line>),
    /// A table.
    Table(Table),
    /// What each card does: a table for each suit.
    Suits(Vec<Suit>),
    /// The phases of the game, in order.
    Phases(Vec<Phase>),
    /// The field, with its named places and areas.
    Field(Vec<Feature>),
    /// The map with these spaces, and the domain of its edges with their ends.
    Map(DomainId, Option<(DomainId, Vec<(usize, usize)>)>),
}

/// A sentence, and those that it governs.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// What it is about: a step, a term or an offer. It may be empty.
    pub name: String,
    /// Whether it is a step of the turn.
    pub is_step: bool,
    /// The words.
    pub text: Text,
    /// What stands under it.
    pub parts: Vec<Line>,
}

/// Some words, in up to three voices. Any may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    /// What the writer says first, by way of story or comment.
    pub lead: String,
    /// What the rules do.
    pub main: String,
    /// The small print.
    pub detail: String,
}

impl Text {
    /// All of it, in one voice.
    pub fn plain(&self) -> String {
        let voices = [&self.lead, &self.main, &self.detail].map(String::as_str);
        voices.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

impl<S: Into<String>> From<S> for Text {
    fn from(main: S) -> Self {
        Text { main: main.into(), ..Text::default() }
    }
}

/// Rows of cells.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// A heading for each column, or none at all.
    pub head: Vec<String>,
    /// A heading over all the columns after the keys. It may be empty.
    pub over: String,
    /// How many cells at the start of a row say what it is for.
    pub keys: usize,
    /// The rows. An empty key repeats the one above.
    pub rows: Vec<Vec<Text>>,
    /// The roster whose pieces the rows are, in order.
    pub roster: Option<DomainId>,
}

/// What the cards of one suit do, or those of a deck without suits.
#[derive(Clone, Debug)]
pub struct Suit {
    /// Its name, which is empty if the deck has no suits.
    pub name: String,
    /// Its label, or nothing.
    pub label: String,
    /// Some ranks, and their effect.
    pub rows: Vec<(String, Text)>,
}

/// A stage of the game.
#[derive(Clone, Debug)]
pub struct Phase {
    /// What it is called.
    pub name: String,
    /// How it comes about.
    pub begins: String,
    /// Whether a test begins it, rather than only a `go to`.
    pub has_test: bool,
    /// The phases that its cards can send the game to.
    pub jumps: Vec<usize>,
}

/// A place or an area on the field.
#[derive(Clone, Debug)]
pub struct Feature {
    /// What it is called.
    pub name: String,
    /// Its lowest corner and its highest, in micrometres. A place has the same for both.
    pub corners: [(i64, i64); 2],
}

/// What is printed on a card.
#[derive(Clone, Debug, Default)]
pub struct Face {
    /// The deck's name.
    pub deck: String,
    /// The suit's name, or nothing.
    pub suit: String,
    /// The rank, or the name of the card.
    pub name: String,
    /// The labels of its suit and rank, or nothing.
    pub label: String,
    /// How many of it there are.
    pub copies: u32,
    /// Short values, each under its name.
    pub figures: Vec<(String, String)>,
    /// What it does, under a phase or a column if it needs one.
    pub effects: Vec<(String, Text)>,
}
