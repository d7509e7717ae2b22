//! Connections, each on a thread of its own.
//!
//! There is room for so many. One more pushes out the oldest, so those that stall cannot keep
//! anyone else out, and a page that loses its connection just asks again.

use std::collections::VecDeque;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use super::guard;
use super::host::Event;
use super::http::{Reply, Request};
use super::routes::{Route, route};

/// Some systems let a process have only 256 files open.
const MOST_CONNECTIONS: usize = 128;

pub(super) fn listen(listener: &TcpListener, name: &str, post: &SyncSender<Event>) {
    let mut open: VecDeque<Weak<TcpStream>> = VecDeque::new();
    for stream in listener.incoming() {
        let Ok(stream) = stream.map(Arc::new) else {
            // Whatever has run out may come back.
            thread::sleep(Duration::from_millis(20));
            continue;
        };
        open.retain(|stream| stream.strong_count() > 0);
        if open.len() >= MOST_CONNECTIONS
            && let Some(oldest) = open.pop_front().and_then(|it| it.upgrade())
        {
            _ = oldest.shutdown(Shutdown::Both);
        }
        open.push_back(Arc::downgrade(&stream));
        let (name, post) = (name.to_owned(), post.clone());
        // If there is no thread to be had, or nobody to hear the reply, the connection just closes.
        _ = thread::Builder::new().spawn(move || {
            _ = answer(&stream, &name, &post).unwrap_or_else(|refusal| refusal).write(&stream);
        });
    }
}

fn answer(stream: &TcpStream, name: &str, post: &SyncSender<Event>) -> Result<Reply, Reply> {
    let request = Request::read(stream)?;
    guard::check(&request, stream.local_addr().map_err(|_| Reply::busy())?, name)?;
    match route(&request)? {
        Route::Asset(reply) => Ok(reply),
        Route::Table(visitor, call) => {
            let (reply, replies) = mpsc::channel();
            post.try_send(Event::Call(visitor, call, reply)).map_err(|_| Reply::busy())?;
            replies.recv().map_err(|_| Reply::busy())
        }
    }
}
