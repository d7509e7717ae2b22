//! The runtime against definitions written the slow and obvious way, on seeded random input.

mod cells;
mod chance;
mod geometry;
mod logs;
mod maps;
mod menu;
mod sets;
mod text;

use playsheet_runtime::support::SOURCES;
use playsheet_runtime::{Element, Member, Seeded};

/// Three cards, with three copies of the second and two of the third.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
enum Card {
    Ace,
    Two,
    Jack,
}

impl Element for Card {
    const COUNT: usize = 3;
    type Bits = u8;
    const STARTS: &[u32] = &[0, 1, 4, 6];

    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }
}

impl Member for Card {
    const ALL: &[Self] = &[Card::Ace, Card::Two, Card::Jack];

    fn name(self) -> &'static str {
        ["A", "2", "J"][self.index()]
    }

    fn label(self) -> &'static str {
        ["the ace", "a two", "a jack"][self.index()]
    }
}

fn between(dice: &mut Seeded, min: i64, max: i64) -> i64 {
    min + (dice.next_u64() % (max - min + 1) as u64) as i64
}

#[test]
#[expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "it compares the list with the folder"
)]
fn every_source_file_is_carried() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut folders, mut found) = (vec![root.clone()], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else {
                found.push(path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"));
            }
        }
    }
    let mut listed: Vec<_> = SOURCES.iter().map(|(path, _)| *path).collect();
    listed.sort_unstable();
    found.sort();
    assert_eq!(listed, found);
}
