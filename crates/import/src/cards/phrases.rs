//! Cells that name a suit and a rank at once: `7 of Hearts`, `7♥`, `Any Spade`, `Red Kings`.

use super::{ranks, suits};

/// The suit and the rank of a cell that can only be about playing cards.
pub(super) fn whole_card(text: &str) -> Option<(&str, &str)> {
    let is_sign = |it: char| suits::standard(it.encode_utf8(&mut [0; 4])).is_some();
    let signed = text
        .match_indices(is_sign)
        .next()
        .map(|(_, sign)| (sign, text.trim_matches(is_sign).trim()));
    let of = [" of ", " Of ", " OF "]
        .iter()
        .find_map(|it| text.split_once(it))
        .map(|(rank, suit)| (suit, rank));
    let words = text.split_once(' ').filter(|(suit, _)| suits::standard(suit).is_some());
    [signed, of, words]
        .into_iter()
        .flatten()
        .find(|(suit, rank)| ranks::spans(rank).is_some() && !suit.contains(' '))
}

/// The suits and the ranks of a cell for a group of cards, as their own columns would have them.
/// Every word must be understood, so `Any even Spade` is no group.
pub(super) fn group(text: &str) -> Option<(String, String)> {
    const LONGEST: usize = 60;
    let text = Some(text).filter(|it| it.len() <= LONGEST)?.to_lowercase();
    let (mut suits, mut ranks) = (Vec::new(), Vec::new());
    let (mut is_general, mut is_rest) = (false, false);
    for word in text.split([' ', ',', '(', ')']).filter(|it| !it.is_empty()) {
        let singular = word.strip_suffix('s').filter(|it| it.len() > 2 || it.parse::<u8>().is_ok());
        match word {
            "any" | "all" | "every" => is_general = true,
            "other" | "others" | "else" | "otherwise" | "remaining" => is_rest = true,
            "card" | "cards" | "of" | "or" | "and" | "the" | "suit" => {}
            "red" => suits.extend(["Hearts", "Diamonds"]),
            "black" => suits.extend(["Clubs", "Spades"]),
            "face" | "court" | "picture" => {
                is_general = true;
                ranks.push("J-K");
            }
            _ if let Some(suit) = suit(word) => suits.push(suit),
            // `A Spade` may be the ace, or any of them.
            "a" => return None,
            _ if ranks::spans(word).is_some() => ranks.push(word),
            _ => {
                is_general = true;
                ranks.push(singular.filter(|it| ranks::spans(it).is_some())?);
            }
        }
    }
    if (suits.is_empty() && !is_general && !is_rest) || (is_rest && !ranks.is_empty()) {
        return None;
    }
    let or =
        |list: Vec<&str>, word: &str| if list.is_empty() { word.into() } else { list.join(", ") };
    Some((or(suits, "any"), or(ranks, if is_rest { "else" } else { "any" })))
}

/// Whether a cell is for all the cards of a suit, and says more than a column of suits would.
pub(super) fn is_whole_suit(text: &str) -> bool {
    let opening = text.split(' ').next().unwrap_or_default().to_lowercase();
    ["any", "all", "every"].contains(&opening.as_str())
        && text.split(' ').any(|it| suit(it).is_some())
        && group(text).is_some()
}

fn suit(word: &str) -> Option<&'static str> {
    suits::standard(word).or_else(|| suits::standard(&format!("{word}s")))
}
