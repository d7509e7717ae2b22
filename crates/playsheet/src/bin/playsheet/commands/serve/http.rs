//! As much of HTTP as the page needs: one small request on a connection, and one reply.
//!
//! A request has a fixed time and a fixed size to arrive in, whatever it says of itself.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use playsheet_source::Refusal;
use serde_json::json;

/// Cookies for `localhost` come from every program that has ever been served there.
const LONGEST_HEAD: usize = 32 << 10;
const LONGEST_BODY: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(10);
/// How long the rest of a refused request is read for, so that its sender gets to read the reply.
const LINGER: Duration = Duration::from_secs(1);

/// The page can load its own files and talk to its own server, and can never turn text into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

pub(super) struct Request {
    pub(super) method: String,
    pub(super) target: String,
    /// With their names in small letters.
    headers: Vec<(String, String)>,
    pub(super) body: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(super) enum Status {
    Ok = 200,
    NoContent = 204,
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    MethodNotAllowed = 405,
    Timeout = 408,
    Conflict = 409,
    LengthRequired = 411,
    TooLarge = 413,
    Unprocessable = 422,
    HeadTooLarge = 431,
    Busy = 503,
}

pub(super) struct Reply {
    status: Status,
    media: &'static str,
    body: String,
}

/// Reads some more, unless the time is up or the sender has gone.
fn read_more(mut stream: &TcpStream, bytes: &mut Vec<u8>, deadline: Instant) -> Result<(), Reply> {
    let mut chunk = [0; 4096];
    let left = deadline.saturating_duration_since(Instant::now());
    // A timeout of no time is refused, which is just what is wanted.
    match stream.set_read_timeout(Some(left)).and_then(|()| stream.read(&mut chunk)) {
        Ok(count @ 1..) => {
            bytes.extend(&chunk[..count]);
            Ok(())
        }
        _ => Err(Reply::refusal(Status::Timeout, "the request did not all arrive")),
    }
}

impl Request {
    pub(super) fn read(stream: &TcpStream) -> Result<Self, Reply> {
        let (deadline, mut bytes) = (Instant::now() + PATIENCE, Vec::new());
        let mut request = loop {
            read_more(stream, &mut bytes, deadline)?;
            match Self::parse(&bytes)? {
                _ if bytes.len() > LONGEST_HEAD + 4096 => {
                    return Err(Reply::refusal(Status::HeadTooLarge, "the headers are too long"));
                }
                Some(request) => break request,
                None => {}
            }
        };
        if request.header("transfer-encoding")?.is_some() {
            return Err(Reply::refusal(Status::LengthRequired, "the request must give its length"));
        }
        let length = request.header("content-length")?.map_or(Ok(0), str::parse::<u128>);
        let length = length.map_err(|_| Reply::refusal(Status::BadRequest, "that is no length"))?;
        if length > LONGEST_BODY as u128 {
            return Err(Reply::refusal(Status::TooLarge, "the request is too large"));
        }
        while request.body.len() < length as usize {
            read_more(stream, &mut request.body, deadline)?;
        }
        request.body.truncate(length as usize);
        Ok(request)
    }

    /// The request, with as much of its body as has come, once its head is complete.
    fn parse(bytes: &[u8]) -> Result<Option<Self>, Reply> {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut head = httparse::Request::new(&mut headers);
        let parsed = head.parse(bytes).map_err(|error| match error {
            httparse::Error::TooManyHeaders => {
                Reply::refusal(Status::HeadTooLarge, "there are too many headers")
            }
            _ => Reply::refusal(Status::BadRequest, "this is not HTTP"),
        })?;
        let httparse::Status::Complete(length) = parsed else { return Ok(None) };
        let header = |it: &httparse::Header<'_>| {
            (it.name.to_ascii_lowercase(), String::from_utf8_lossy(it.value).into_owned())
        };
        Ok(Some(Self {
            method: head.method.unwrap_or_default().into(),
            target: head.path.unwrap_or_default().into(),
            headers: head.headers.iter().map(header).collect(),
            body: bytes[length..].into(),
        }))
    }

    /// A header, which must not be given twice.
    pub(super) fn header(&self, name: &str) -> Result<Option<&str>, Reply> {
        let mut values = self.headers.iter().filter(|it| it.0 == name).map(|it| it.1.trim());
        match (values.next(), values.next()) {
            (value, None) => Ok(value),
            _ => Err(Reply::refusal(Status::BadRequest, &format!("`{name}` is given twice"))),
        }
    }
}

impl Reply {
    pub(super) fn nothing() -> Self {
        Self { status: Status::NoContent, ..Self::json(String::new()) }
    }

    pub(super) fn file(media: &'static str, body: &str) -> Self {
        Self { status: Status::Ok, media, body: body.into() }
    }

    pub(super) fn json(body: String) -> Self {
        Self { status: Status::Ok, media: "application/json", body }
    }

    pub(super) fn refusal(status: Status, message: &str) -> Self {
        Self { status, ..Self::json(json!({ "message": message, "help": "" }).to_string()) }
    }

    pub(super) fn busy() -> Self {
        Self::refusal(Status::Busy, "the table is too busy")
    }

    pub(super) fn write(&self, mut stream: &TcpStream) -> io::Result<()> {
        let Self { status, media, body } = self;
        let reply = format!(
            "HTTP/1.1 {} \r\nContent-Type: {media}; charset=utf-8\r\nContent-Length: {}\r\n\
             Content-Security-Policy: {POLICY}\r\nX-Content-Type-Options: nosniff\r\n\
             Cross-Origin-Resource-Policy: same-origin\r\nCache-Control: no-store\r\n\
             Connection: close\r\n\r\n{body}",
            *status as u16,
            body.len(),
        );
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.write_all(reply.as_bytes())?;
        stream.shutdown(Shutdown::Write)?;
        let (deadline, mut unread) = (Instant::now() + LINGER, Vec::new());
        while read_more(stream, &mut unread, deadline).is_ok() {
            unread.clear();
        }
        Ok(())
    }
}

impl From<Refusal> for Reply {
    fn from(Refusal { message, help }: Refusal) -> Self {
        let body = json!({ "message": message, "help": help }).to_string();
        Self { status: Status::Unprocessable, ..Self::json(body) }
    }
}
