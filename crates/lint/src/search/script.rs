//! Playing a game again after something in it has been changed.
//!
//! The later replies may then no longer fit: a card has gone, or a question is not asked. So each
//! is remembered with the statement that it answered, and is used if that comes up in its step.

use playsheet_interp::Action;
use playsheet_runtime::Game as _;

use super::options::Changes;
use super::player::{Player, Position};
use super::reply::Reply;
use super::trail::Node;

/// How far ahead a reply to a statement is looked for.
const LOOKAHEAD: usize = 12;
/// An action is looked for by name among at most so many, and otherwise goes by its position.
const MOST_ACTIONS: usize = 200;

/// A reply, and where it was given.
#[derive(Clone)]
pub(super) struct Line<'m> {
    pub(super) reply: Reply,
    pub(super) action: Option<Action<'m>>,
    pub(super) opens_step: bool,
    site: u32,
}

impl<'m> Line<'m> {
    pub(super) fn new(position: &Position<'m>, reply: Reply) -> Self {
        let action = if let Reply::Action(n) = reply { position.game.nth_action(n) } else { None };
        Line { reply, action, opens_step: position.opens_step, site: position.game.site() }
    }
}

/// The options and the lines of the game at a node.
pub(super) fn transcribe<'m>(player: &mut Player<'m>, node: Node) -> (Changes, Vec<Line<'m>>) {
    let (changes, replies) = player.trail.path(None, node);
    let (mut position, mut lines) = (player.start(changes.clone()), Vec::new());
    for reply in replies {
        if position.is_fork() {
            lines.push(Line::new(&position, reply.clone()));
            player.reply(&mut position, reply);
        }
    }
    (changes, lines)
}

/// Takes from some lines the reply to a fork, if they have one that fits.
pub(super) fn prompt<'m>(lines: &mut &[Line<'m>], position: &Position<'m>) -> Option<Reply> {
    let game = &position.game;
    if position.opens_step && lines.first()?.site != game.site() {
        let left_over = lines.iter().take_while(|line| !line.opens_step).count();
        *lines = &lines[left_over..];
    }
    let is_ahead = lines.first()?.opens_step && !position.opens_step;
    let rest_of_step = lines[1..].iter().take_while(|line| !is_ahead && !line.opens_step);
    let mut near = lines[..1].iter().chain(rest_of_step).take(LOOKAHEAD).enumerate();
    let Some((skipped, line)) = near.find(|(_, line)| line.site == game.site()) else {
        // Otherwise a step that never comes would hold up all the rest.
        *lines = &lines[usize::from(position.opens_step).min(lines.len())..];
        return None;
    };
    *lines = &lines[skipped + 1..];
    if let (Some(action), &Reply::Action(was)) = (&line.action, &line.reply)
        && game.nth_action(was).as_ref() != Some(action)
        && let Some(now) = game.legal_actions().take(MOST_ACTIONS).position(|it| it == *action)
    {
        return Some(Reply::Action(now));
    }
    line.reply.fits(game).then(|| line.reply.clone())
}
