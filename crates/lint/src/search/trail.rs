//! The games that have been played, as a tree of replies.
//!
//! A game is a number, which is all that a lead or a record need hold. Most play finds nothing, so
//! whatever was added after the last node that is kept is soon cut off again.

use super::options::Changes;
use super::reply::Reply;

/// What changing an option counts as, in replies, so that the defaults are preferred.
const CHANGED_OPTION: u32 = 1 << 20;

/// A game, up to one of its forks or its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node(u32);

struct Entry {
    length: u32,
    link: Link,
}

enum Link {
    Start(Changes),
    After(Node, Reply),
}

#[derive(Default)]
pub(super) struct Trail {
    entries: Vec<Entry>,
    kept: usize,
}

impl Trail {
    pub(super) fn start(&mut self, changes: Changes) -> Node {
        self.push(CHANGED_OPTION.saturating_mul(changes.len() as u32), Link::Start(changes))
    }

    pub(super) fn extend(&mut self, node: Node, reply: Reply) -> Node {
        self.push(self.length(node).saturating_add(1), Link::After(node, reply))
    }

    /// Its replies, and many more for each option that it changes.
    pub(super) fn length(&self, node: Node) -> u32 {
        self.entries[node.0 as usize].length
    }

    /// Saves a node, and so all before it, from being [pruned](Self::prune).
    pub(super) fn keep(&mut self, node: Node) -> Node {
        self.kept = self.kept.max(node.0 as usize + 1);
        node
    }

    /// Forgets the latest nodes that were not kept.
    pub(super) fn prune(&mut self) {
        self.entries.truncate(self.kept);
    }

    /// The node so many replies earlier, or the start of its game.
    pub(super) fn back(&self, node: Node, replies: usize) -> Node {
        self.ancestors(node).take(replies + 1).last().unwrap_or(node)
    }

    /// So many of the last replies that lead to a node.
    pub(super) fn last(&self, node: Node, replies: usize) -> Vec<Reply> {
        self.path(Some(self.back(node, replies)), node).1
    }

    /// A node, and each before it.
    pub(super) fn ancestors(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |node| match self.entries[node.0 as usize].link {
            Link::Start(_) => None,
            Link::After(before, _) => Some(before),
        })
    }

    /// The replies that lead to a node from an earlier one, or else from the start, whose options
    /// are then given too.
    pub(super) fn path(&self, from: Option<Node>, to: Node) -> (Changes, Vec<Reply>) {
        let (mut options, mut replies) = (Changes::new(), Vec::new());
        for node in self.ancestors(to).take_while(|&node| Some(node) != from) {
            match &self.entries[node.0 as usize].link {
                Link::Start(changes) => options.clone_from(changes),
                Link::After(_, reply) => replies.push(reply.clone()),
            }
        }
        replies.reverse();
        (options, replies)
    }

    fn push(&mut self, length: u32, link: Link) -> Node {
        self.entries.push(Entry { length, link });
        Node(self.entries.len() as u32 - 1)
    }
}
