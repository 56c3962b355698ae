//! Receives the bodies that a browser extension posts to this machine, and nothing else.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use crate::error::Result;

const LARGEST_BODY: u64 = 64 << 20;
const LARGEST_HEAD: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(10);

/// An HTTP status, and the reason for it.
pub type Refusal = (u16, String);

/// Both loopback addresses, since `localhost` may mean either.
pub fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((
        IpAddr::from(Ipv6Addr::LOCALHOST),
        first.local_addr()?.port(),
    )) {
        Ok(second) => Ok(vec![first, second]),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        Err(_) => Ok(vec![first]),
    }
}

/// A request that has been read, and is waiting to hear what became of it.
pub struct Pending(TcpStream);

impl Pending {
    pub fn answer(&mut self, status: u16, text: &str) {
        let phrase = if status == 200 { "OK" } else { "Refused" };
        let head = format!(
            "HTTP/1.1 {status} {phrase}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
            text.len()
        );
        let _ = self.0.write_all((head + text).as_bytes());
    }
}

/// Reads one request, and answers it if it is refused. `None` if nothing was sent at all.
pub fn receive<T>(
    stream: TcpStream,
    parse: impl FnOnce(&[u8]) -> Result<T, String>,
) -> Option<Result<(T, Pending), Refusal>> {
    let mut request = Pending(stream);
    let mut reader = Patient {
        stream: &request.0,
        deadline: Instant::now() + PATIENCE,
    };
    let mut first = [0];
    reader.read_exact(&mut first).ok()?;
    let outcome = read_body(&mut reader, first[0])
        .and_then(|body| parse(&body).map_err(|reason| (400, reason)));
    if let Err((status, reason)) = &outcome {
        request.answer(*status, reason);
        // Closing with bytes unread would reset the connection, and lose the answer.
        let _ = request.0.shutdown(Shutdown::Write);
        let deadline = Instant::now() + Duration::from_secs(1);
        let _ = io::copy(
            &mut Patient {
                stream: &request.0,
                deadline,
            },
            &mut io::sink(),
        );
    }
    Some(outcome.map(|parsed| (parsed, request)))
}

fn read_body(reader: &mut Patient, first_byte: u8) -> Result<Vec<u8>, Refusal> {
    let stalled = || (408, "the request was cut short".to_owned());
    let mut bytes = vec![first_byte];
    let (head_length, length) = loop {
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        if let httparse::Status::Complete(head_length) = request
            .parse(&bytes)
            .map_err(|error| (400, format!("it is not HTTP: {error}")))?
        {
            let length = admit(&request)?;
            if request
                .headers
                .iter()
                .any(|header| header.name.eq_ignore_ascii_case("expect"))
            {
                reader
                    .stream
                    .write_all(b"HTTP/1.1 100 Continue\r\n\r\n")
                    .map_err(|_| stalled())?;
            }
            break (head_length, length);
        }
        let mut chunk = [0; 4096];
        match reader.read(&mut chunk) {
            _ if bytes.len() > LARGEST_HEAD => {
                return Err((431, "its headers are over 64 KiB".to_owned()));
            }
            Ok(read @ 1..) => bytes.extend_from_slice(&chunk[..read]),
            _ => return Err(stalled()),
        }
    };
    let mut body: Vec<u8> = Vec::new();
    let mut rest = bytes[head_length..].chain(reader).take(length);
    rest.read_to_end(&mut body).map_err(|_| stalled())?;
    if body.len() as u64 == length {
        Ok(body)
    } else {
        Err(stalled())
    }
}

/// The body's length, if the request may go on.
fn admit(request: &httparse::Request) -> Result<u64, Refusal> {
    let values = |name: &'static str| {
        let named = request
            .headers
            .iter()
            .filter(move |header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| {
            String::from_utf8_lossy(header.value)
                .trim()
                .to_ascii_lowercase()
        })
    };
    let refuse = |status: u16, reason: &str| Err((status, reason.to_owned()));
    // Any page may post to localhost, but its browser says so. A sandboxed page's origin is `null`.
    let is_extension = |it: &str| {
        it.split_once("://")
            .is_some_and(|it| it.0.ends_with("-extension"))
    };
    if !values("origin").all(|origin| is_extension(&origin)) {
        return refuse(403, "it came from a web page");
    }
    // A page can also point its own host name at this machine.
    let is_ours = |host: String| {
        let with_port = host
            .rsplit_once(':')
            .filter(|(_, port)| port.parse::<u16>().is_ok());
        matches!(
            with_port.map_or(&*host, |(name, _)| name),
            "localhost" | "127.0.0.1" | "[::1]"
        )
    };
    if !values("host").all(is_ours) {
        return refuse(403, "it was meant for another host");
    }
    match values("content-length")
        .next()
        .map(|length| length.parse::<u128>())
    {
        _ if request.method != Some("POST") => refuse(405, "only POST is accepted"),
        Some(Ok(length)) if length > LARGEST_BODY.into() => refuse(413, "its body is over 64 MiB"),
        Some(Ok(length)) => Ok(length as u64),
        _ => refuse(411, "it has no Content-Length"),
    }
}

/// Gives up at a deadline, however slowly the bytes trickle in.
struct Patient<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Patient<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now());
        self.stream
            .set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
        self.stream.read(buffer)
    }
}
