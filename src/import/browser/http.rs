//! A minimal HTTP server for `judge listen`. It receives the bodies that a browser extension posts
//! to this machine, and refuses everything else, above all requests from web pages.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use crate::error::Result;

const MAX_BODY_BYTES: u64 = 64 << 20;
const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
const READ_CHUNK_BYTES: usize = 4096;
/// How long a client has to send its whole request.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// How long the rest of a refused request is read and thrown away.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);

const OK: u16 = 200;
const BAD_REQUEST: u16 = 400;
const FORBIDDEN: u16 = 403;
const METHOD_NOT_ALLOWED: u16 = 405;
const TIMED_OUT: u16 = 408;
const LENGTH_REQUIRED: u16 = 411;
const BODY_TOO_LARGE: u16 = 413;
const HEADERS_TOO_LARGE: u16 = 431;

/// Listens on both loopback addresses, since `localhost` may mean either. A machine without IPv6
/// gets only the IPv4 one.
pub fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    // If `port` is 0, the system has chosen one.
    let bound_port = ipv4.local_addr()?.port();
    match TcpListener::bind((Ipv6Addr::LOCALHOST, bound_port)) {
        Ok(ipv6) => Ok(vec![ipv4, ipv6]),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        Err(_) => Ok(vec![ipv4]),
    }
}

/// A request whose body was read and parsed.
pub struct AcceptedRequest<T> {
    pub body: T,
    pub responder: Responder,
}

/// Why a request was refused. The client has been told.
pub struct RefusedRequest {
    status: u16,
    pub reason: String,
}

impl RefusedRequest {
    fn new(status: u16, reason: impl Into<String>) -> Self {
        Self {
            status,
            reason: reason.into(),
        }
    }

    fn cut_short() -> Self {
        Self::new(TIMED_OUT, "the request was cut short")
    }
}

/// The connection to a client that is waiting to hear what became of its request.
pub struct Responder {
    stream: TcpStream,
}

impl Responder {
    /// Sends the response. A client that has gone away is no error.
    pub fn answer(&mut self, status: u16, text: &str) {
        let phrase = if status == OK { "OK" } else { "Refused" };
        let length = text.len();
        let response = format!(
            "HTTP/1.1 {status} {phrase}\r\n\
             Content-Type: text/plain\r\n\
             Content-Length: {length}\r\n\
             Connection: close\r\n\
             \r\n\
             {text}"
        );
        let _ = self.stream.write_all(response.as_bytes());
    }

    fn refuse(mut self, refused: &RefusedRequest) {
        self.answer(refused.status, &refused.reason);
        // Closing with bytes unread would reset the connection, and lose the answer.
        let _ = self.stream.shutdown(Shutdown::Write);
        let mut unread = DeadlineReader::new(&self.stream, DRAIN_TIMEOUT);
        let _ = io::copy(&mut unread, &mut io::sink());
    }
}

/// Reads one request and parses its body. A request that is refused is answered here. Returns
/// `None` if the client sent nothing at all.
pub fn read_request<T>(
    stream: TcpStream,
    parse_body: impl FnOnce(&[u8]) -> Result<T, String>,
) -> Option<Result<AcceptedRequest<T>, RefusedRequest>> {
    let mut reader = DeadlineReader::new(&stream, REQUEST_TIMEOUT);
    // One byte is read first, to tell an unused connection from a request that is cut short.
    let mut first_byte = [0];
    reader.read_exact(&mut first_byte).ok()?;
    let parsed = read_body(&mut reader, first_byte.to_vec()).and_then(|body| {
        parse_body(&body).map_err(|reason| RefusedRequest::new(BAD_REQUEST, reason))
    });
    let responder = Responder { stream };
    match parsed {
        Ok(body) => Some(Ok(AcceptedRequest { body, responder })),
        Err(refused) => {
            responder.refuse(&refused);
            Some(Err(refused))
        }
    }
}

/// What matters of a request's head, which is its first line and its headers.
struct RequestHead {
    head_length: usize,
    body_length: u64,
    /// Whether the client waits for `100 Continue` before it sends the body.
    expects_continue: bool,
}

/// Reads the rest of a request that starts with `received`, and returns its body.
fn read_body(
    reader: &mut DeadlineReader,
    mut received: Vec<u8>,
) -> Result<Vec<u8>, RefusedRequest> {
    let head = read_head(reader, &mut received)?;
    if head.expects_continue {
        let sent = reader.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        if sent.is_err() {
            return Err(RefusedRequest::cut_short());
        }
    }
    let start_of_body = &received[head.head_length..];
    let mut body_reader = start_of_body.chain(reader).take(head.body_length);
    let mut body: Vec<u8> = Vec::new();
    if body_reader.read_to_end(&mut body).is_err() || body.len() as u64 != head.body_length {
        return Err(RefusedRequest::cut_short());
    }
    Ok(body)
}

/// Reads into `received` until it holds the whole head. It may then hold some of the body too.
fn read_head(
    reader: &mut DeadlineReader,
    received: &mut Vec<u8>,
) -> Result<RequestHead, RefusedRequest> {
    loop {
        if let Some(head) = parse_head(received)? {
            return Ok(head);
        }
        let mut chunk = [0; READ_CHUNK_BYTES];
        let outcome = reader.read(&mut chunk);
        if received.len() > MAX_HEAD_BYTES {
            let reason = "its headers are over 64 KiB";
            return Err(RefusedRequest::new(HEADERS_TOO_LARGE, reason));
        }
        match outcome {
            Ok(0) | Err(_) => return Err(RefusedRequest::cut_short()),
            Ok(length) => received.extend_from_slice(&chunk[..length]),
        }
    }
}

/// Parses and checks the head that `received` starts with. Returns `None` if it is not whole yet.
fn parse_head(received: &[u8]) -> Result<Option<RequestHead>, RefusedRequest> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let status = request
        .parse(received)
        .map_err(|error| RefusedRequest::new(BAD_REQUEST, format!("it is not HTTP: {error}")))?;
    let httparse::Status::Complete(head_length) = status else {
        return Ok(None);
    };
    check_sender(&request)?;
    if request.method != Some("POST") {
        let reason = "only POST is accepted";
        return Err(RefusedRequest::new(METHOD_NOT_ALLOWED, reason));
    }
    Ok(Some(RequestHead {
        head_length,
        body_length: checked_body_length(&request)?,
        expects_continue: !header_values(&request, "expect").is_empty(),
    }))
}

/// Refuses a request that a web page made.
fn check_sender(request: &httparse::Request) -> Result<(), RefusedRequest> {
    // Any page may post to localhost, but its browser then names the page in `Origin`. A sandboxed
    // page's origin is `null`.
    for origin in header_values(request, "origin") {
        if !is_browser_extension(&origin) {
            return Err(RefusedRequest::new(FORBIDDEN, "it came from a web page"));
        }
    }
    // A page can also point its own host name at this machine (DNS rebinding).
    for host in header_values(request, "host") {
        if !is_loopback_host(&host) {
            let reason = "it was meant for another host";
            return Err(RefusedRequest::new(FORBIDDEN, reason));
        }
    }
    Ok(())
}

/// Whether `origin` is like `chrome-extension://ID` or `moz-extension://ID`.
fn is_browser_extension(origin: &str) -> bool {
    origin
        .split_once("://")
        .is_some_and(|(scheme, _id)| scheme.ends_with("-extension"))
}

fn is_loopback_host(host: &str) -> bool {
    let without_port = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    matches!(without_port, "localhost" | "127.0.0.1" | "[::1]")
}

fn checked_body_length(request: &httparse::Request) -> Result<u64, RefusedRequest> {
    // The wide type lets an absurd length count as too large, and not as missing.
    let stated: Option<u128> = header_values(request, "content-length")
        .first()
        .and_then(|length| length.parse().ok());
    let Some(length) = stated else {
        let reason = "it has no Content-Length";
        return Err(RefusedRequest::new(LENGTH_REQUIRED, reason));
    };
    if length > u128::from(MAX_BODY_BYTES) {
        let reason = "its body is over 64 MiB";
        return Err(RefusedRequest::new(BODY_TOO_LARGE, reason));
    }
    Ok(length as u64)
}

/// Returns the value of each header called `name`, trimmed and in lower case.
fn header_values(request: &httparse::Request, name: &str) -> Vec<String> {
    request
        .headers
        .iter()
        .filter(|header| header.name.eq_ignore_ascii_case(name))
        .map(|header| String::from_utf8_lossy(header.value))
        .map(|value| value.trim().to_ascii_lowercase())
        .collect()
}

/// A reader that gives up at a deadline, however slowly the bytes trickle in.
struct DeadlineReader<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl<'a> DeadlineReader<'a> {
    fn new(stream: &'a TcpStream, timeout: Duration) -> Self {
        Self {
            stream,
            deadline: Instant::now() + timeout,
        }
    }
}

impl Read for DeadlineReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(time_left) = self.deadline.checked_duration_since(Instant::now()) else {
            return Err(ErrorKind::TimedOut.into());
        };
        self.stream.set_read_timeout(Some(time_left))?;
        self.stream.read(buffer)
    }
}
