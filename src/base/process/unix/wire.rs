//! The messages on the socket between the judge and a helper, the process that starts programs for
//! it. Both ends are the same binary, so the format has no version. `fork_server.py` also reads
//! and writes these messages, and has to be changed with this file.
//!
//! Every message begins with a header of seven little-endian 64-bit words:
//!
//! | Message | Sent by | Words of the header |
//! |---|---|---|
//! | Start | the judge | length of the body, number of environment variables, five limits |
//! | Stop | the judge | all zero |
//! | Report | the helper | `errno` if the program did not start, or 0 and the [`Report`] fields |
//!
//! Only Start has a body: the working directory, the name and value of each variable, and the
//! command line, all separated by NUL bytes. The program's three streams travel with it, as file
//! descriptors in an ancillary message.

use std::ffi::CString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use super::launch::Launch;
use crate::process::execution::Exceeded;
use crate::process::job::{Job, Limits};

const HEADER_WORDS: usize = 7;
const WORD_BYTES: usize = size_of::<u64>();
const HEADER_BYTES: usize = HEADER_WORDS * WORD_BYTES;

/// The values of [`Report::exceeded`] that a helper can send. Each is sent as its index here.
const REPORTABLE_LIMITS: [Option<Exceeded>; 3] =
    [None, Some(Exceeded::Cpu), Some(Exceeded::Memory)];

/// A message from the judge to a helper.
pub enum Request {
    Start { launch: Launch, limits: Limits },
    Stop,
}

/// What the helper saw of a run that has ended.
pub struct Report {
    /// The exit code or the fatal signal, packed as the system call `wait` gives them.
    pub wait_status: i32,
    pub exceeded: Option<Exceeded>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    pub stack_kib: u64,
}

fn encode_header(words: [u64; HEADER_WORDS]) -> [u8; HEADER_BYTES] {
    let mut header = [0; HEADER_BYTES];
    for (bytes, word) in header.chunks_exact_mut(WORD_BYTES).zip(words) {
        bytes.copy_from_slice(&word.to_le_bytes());
    }
    header
}

fn decode_header(header: &[u8; HEADER_BYTES]) -> [u64; HEADER_WORDS] {
    let (words, _no_remainder) = header.as_chunks::<WORD_BYTES>();
    std::array::from_fn(|index| u64::from_le_bytes(words[index]))
}

/// Asks for the job to be started with `stdio` as its stdin, stdout and stderr.
pub fn send_start(mut socket: &UnixStream, job: &Job, stdio: [BorrowedFd; 3]) -> io::Result<()> {
    let body = encode_body(job)?;
    let header = encode_header([
        body.len() as u64,
        job.program.env.len() as u64,
        job.limits.cpu.as_micros() as u64,
        job.limits.memory,
        job.limits.stack,
        job.limits.output,
        job.limits.file_size,
    ]);
    let message: Vec<u8> = [&header[..], &body].concat();

    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut ancillary = SendAncillaryBuffer::new(&mut space);
    ancillary.push(SendAncillaryMessage::ScmRights(&stdio));
    let slices = [IoSlice::new(&message)];
    let sent = retry_on_intr(|| sendmsg(socket, &slices, &mut ancillary, SendFlags::empty()))?;
    socket.write_all(&message[sent..])
}

fn encode_body(job: &Job) -> io::Result<Vec<u8>> {
    let program = job.program;
    let mut fields: Vec<&[u8]> = Vec::with_capacity(1 + 2 * program.env.len() + program.argv.len());
    fields.push(job.directory.as_os_str().as_bytes());
    for (name, value) in &program.env {
        fields.push(name.as_bytes());
        fields.push(value.as_bytes());
    }
    for argument in &program.argv {
        fields.push(argument.as_bytes());
    }
    if fields.iter().any(|field| field.contains(&b'\0')) {
        return Err(io::Error::other("an argument contains a NUL character"));
    }
    Ok(fields.join(&b'\0'))
}

/// Asks for the running program to be ended.
pub fn send_stop(mut socket: &UnixStream) -> io::Result<()> {
    socket.write_all(&encode_header([0; HEADER_WORDS]))
}

/// Waits for the judge's next request. Fails once the judge has gone.
pub fn receive_request(mut socket: &UnixStream) -> io::Result<Request> {
    let mut header = [0; HEADER_BYTES];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut ancillary = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        let mut slices = [IoSliceMut::new(&mut header)];
        recvmsg(socket, &mut slices, &mut ancillary, RecvFlags::empty())
    })?;
    socket.read_exact(&mut header[received.bytes..])?;

    let [
        body_length,
        variable_count,
        cpu_micros,
        memory,
        stack,
        output,
        file_size,
    ] = decode_header(&header);
    if body_length == 0 {
        return Ok(Request::Stop);
    }
    let mut body: Vec<u8> = vec![0; body_length as usize];
    socket.read_exact(&mut body)?;
    let stdio = take_streams(&mut ancillary)?;
    Ok(Request::Start {
        launch: decode_body(&body, variable_count as usize, stdio)?,
        limits: Limits {
            cpu: Duration::from_micros(cpu_micros),
            memory,
            stack,
            output,
            file_size,
        },
    })
}

/// Takes the three descriptors that came with a Start message.
fn take_streams(ancillary: &mut RecvAncillaryBuffer) -> io::Result<[OwnedFd; 3]> {
    let mut streams: Vec<OwnedFd> = Vec::with_capacity(3);
    for message in ancillary.drain() {
        if let RecvAncillaryMessage::ScmRights(descriptors) = message {
            streams.extend(descriptors);
        }
    }
    // The program should inherit only the copies that become its descriptors 0, 1 and 2.
    for stream in &streams {
        fcntl_setfd(stream, FdFlags::CLOEXEC)?;
    }
    match streams.try_into() {
        Ok(stdio) => Ok(stdio),
        Err(_) => Err(io::ErrorKind::InvalidData.into()),
    }
}

fn decode_body(body: &[u8], variable_count: usize, stdio: [OwnedFd; 3]) -> io::Result<Launch> {
    let mut fields = body.split(|&byte| byte == b'\0').flat_map(CString::new);
    let directory = fields.next().unwrap_or_default();
    let env: Vec<CString> = fields.by_ref().take(2 * variable_count).collect();
    let argv: Vec<CString> = fields.collect();
    if argv.is_empty() {
        return Err(io::ErrorKind::InvalidData.into());
    }
    Ok(Launch {
        directory,
        env,
        argv,
        stdio,
    })
}

/// Sends the report of a run, or the error that kept the program from starting.
pub fn send_report(mut socket: &UnixStream, result: &io::Result<Report>) -> io::Result<()> {
    let words = match result {
        Ok(report) => {
            let no_errno = 0;
            let limit_index = REPORTABLE_LIMITS
                .iter()
                .position(|limit| *limit == report.exceeded)
                .unwrap_or(0);
            [
                no_errno,
                report.wait_status as u64,
                limit_index as u64,
                report.cpu.as_micros() as u64,
                report.wall.as_micros() as u64,
                report.memory_kib,
                report.stack_kib,
            ]
        }
        Err(error) => {
            let errno = error.raw_os_error().unwrap_or(libc::EINVAL);
            [errno as u64, 0, 0, 0, 0, 0, 0]
        }
    };
    socket.write_all(&encode_header(words))
}

/// Waits for the report of a run. Fails if the program did not start, or if the helper has died.
pub fn receive_report(mut socket: &UnixStream) -> io::Result<Report> {
    let mut header = [0; HEADER_BYTES];
    if socket.read_exact(&mut header).is_err() {
        return Err(io::Error::other(
            "the process that supervised it was killed",
        ));
    }
    let [
        errno,
        wait_status,
        limit_index,
        cpu_micros,
        wall_micros,
        memory_kib,
        stack_kib,
    ] = decode_header(&header);
    if errno != 0 {
        return Err(io::Error::from_raw_os_error(errno as i32));
    }
    Ok(Report {
        wait_status: wait_status as i32,
        exceeded: REPORTABLE_LIMITS[limit_index as usize],
        cpu: Duration::from_micros(cpu_micros),
        wall: Duration::from_micros(wall_micros),
        memory_kib,
        stack_kib,
    })
}
