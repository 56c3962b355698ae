//! The messages between a runner and its helper. Both ends are the same binary.

use std::ffi::{CString, OsStr};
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

const WORDS: usize = 7;
type Header = [u8; WORDS * 8];

fn pack(words: [u64; WORDS]) -> Header {
    std::array::from_fn(|at| words[at / 8].to_le_bytes()[at % 8])
}

fn unpack(header: &Header) -> [u64; WORDS] {
    std::array::from_fn(|word| u64::from_le_bytes(std::array::from_fn(|at| header[word * 8 + at])))
}

pub enum Request {
    Start(Launch, Limits),
    Stop,
}

/// Sends the job with its stdin, stdout and stderr.
pub fn send_start(mut socket: &UnixStream, job: &Job, stdio: [BorrowedFd; 3]) -> io::Result<()> {
    let Job {
        program,
        directory,
        limits,
        ..
    } = job;
    let env = program
        .env
        .iter()
        .flat_map(|(name, value)| [OsStr::new(name), value]);
    let fields: Vec<&[u8]> = std::iter::once(directory.as_os_str())
        .chain(env)
        .chain(program.argv.iter().map(AsRef::as_ref))
        .map(OsStrExt::as_bytes)
        .collect();
    if fields.iter().any(|field| field.contains(&0)) {
        return Err(io::Error::other("an argument contains a NUL character"));
    }
    let body = fields.join(&0);
    let header = pack([
        body.len() as u64,
        program.env.len() as u64,
        limits.cpu.as_micros() as u64,
        limits.memory,
        limits.stack,
        limits.output,
        limits.file_size,
    ]);
    let message = [&header[..], &body].concat();

    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&stdio));
    let slices = [IoSlice::new(&message)];
    let sent = retry_on_intr(|| sendmsg(socket, &slices, &mut control, SendFlags::empty()))?;
    socket.write_all(&message[sent..])
}

pub fn send_stop(mut socket: &UnixStream) -> io::Result<()> {
    socket.write_all(&pack([0; WORDS]))
}

/// Fails once the judge has gone.
pub fn receive_request(mut socket: &UnixStream) -> io::Result<Request> {
    let mut header: Header = [0; WORDS * 8];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        recvmsg(
            socket,
            &mut [IoSliceMut::new(&mut header)],
            &mut control,
            RecvFlags::empty(),
        )
    })?;
    socket.read_exact(&mut header[received.bytes..])?;
    let [length, variables, cpu, memory, stack, output, file_size] = unpack(&header);
    if length == 0 {
        return Ok(Request::Stop);
    }
    let mut body = vec![0; length as usize];
    socket.read_exact(&mut body)?;

    let mut stdio: Vec<OwnedFd> = Vec::with_capacity(3);
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(descriptors) = message {
            stdio.extend(descriptors);
        }
    }
    for descriptor in &stdio {
        fcntl_setfd(descriptor, FdFlags::CLOEXEC)?;
    }
    let mut fields = body.split(|&byte| byte == 0).flat_map(CString::new);
    let (directory, env) = (
        fields.next().unwrap_or_default(),
        fields.by_ref().take(2 * variables as usize).collect(),
    );
    let argv: Vec<CString> = fields.collect();
    let Some(stdio) = stdio.try_into().ok().filter(|_| !argv.is_empty()) else {
        return Err(io::ErrorKind::InvalidData.into());
    };
    let limits = Limits {
        cpu: Duration::from_micros(cpu),
        memory,
        stack,
        output,
        file_size,
    };
    Ok(Request::Start(
        Launch {
            directory,
            env,
            argv,
            stdio,
        },
        limits,
    ))
}

/// What the helper saw of a run.
pub struct Report {
    /// As `wait` gives it.
    pub status: i32,
    pub exceeded: Option<Exceeded>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    pub stack_kib: u64,
}

const HELPER_LIMITS: [Option<Exceeded>; 3] = [None, Some(Exceeded::Cpu), Some(Exceeded::Memory)];

/// The first word is the error that kept the program from starting, or 0.
pub fn send_report(mut socket: &UnixStream, report: &io::Result<Report>) -> io::Result<()> {
    socket.write_all(&pack(match report {
        Err(error) => [
            error.raw_os_error().unwrap_or(libc::EINVAL) as u64,
            0,
            0,
            0,
            0,
            0,
            0,
        ],
        Ok(run) => [
            0,
            run.status as u64,
            HELPER_LIMITS
                .iter()
                .position(|limit| *limit == run.exceeded)
                .unwrap_or(0) as u64,
            run.cpu.as_micros() as u64,
            run.wall.as_micros() as u64,
            run.memory_kib,
            run.stack_kib,
        ],
    }))
}

pub fn receive_report(mut socket: &UnixStream) -> io::Result<Report> {
    let mut header: Header = [0; WORDS * 8];
    let lost = |_| io::Error::other("the process that supervised it was killed");
    socket.read_exact(&mut header).map_err(lost)?;
    let [errno, status, exceeded, cpu, wall, memory_kib, stack_kib] = unpack(&header);
    if errno != 0 {
        return Err(io::Error::from_raw_os_error(errno as i32));
    }
    let [cpu, wall] = [cpu, wall].map(Duration::from_micros);
    let exceeded = HELPER_LIMITS[exceeded as usize];
    Ok(Report {
        status: status as i32,
        exceeded,
        cpu,
        wall,
        memory_kib,
        stack_kib,
    })
}
