//! Receives problems from the Competitive Companion browser extension, and saves them.

use std::collections::HashMap;
use std::net::TcpListener;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use crate::error::{Error, Result, bail, error};
use crate::import::companion::{PORTS, Saved, Task};
use crate::import::http::{self, Pending, Refusal};
use crate::process::Cancel;
use crate::workspace::Workspace;

/// A contest has no end marker, so `--once` gives up on a missing problem after this long.
const BATCH_PATIENCE: Duration = Duration::from_secs(10);
const INTERRUPT_CHECK: Duration = Duration::from_millis(200);

pub struct Options<'a> {
    pub port: Option<u16>,
    /// Ends after one problem, or one whole contest.
    pub once: bool,
    /// That of new solutions.
    pub extension: &'a str,
}

pub enum Event<'a> {
    Listening { port: u16 },
    Refused { reason: String },
    Saved { title: &'a str, saved: Saved },
    NotSaved(Error),
}

/// What has come of one contest.
#[derive(Default)]
struct Received {
    count: usize,
    /// By the names that the problems got.
    titles: HashMap<String, String>,
}

pub fn listen(
    workspace: &Workspace,
    args: Options,
    cancel: &Cancel,
    announce: &mut dyn FnMut(Event) -> Result<()>,
) -> Result<()> {
    let listeners = match args.port.map(|port| (port, http::bind(port))) {
        Some((_, Ok(listeners))) => listeners,
        Some((port, Err(cause))) => {
            bail!(
                "cannot listen on port {port}: {cause}",
                help = "choose another"
            )
        }
        None => PORTS
            .into_iter()
            .find_map(|port| http::bind(port).ok())
            .ok_or_else(|| {
                let help = "add a port in its options, and give it with --port";
                error!("all the extension's ports are in use", help = "{help}")
            })?,
    };
    announce(Event::Listening {
        port: listeners[0].local_addr()?.port(),
    })?;
    let (sender, requests) = mpsc::channel();
    for listener in listeners {
        let sender = sender.clone();
        std::thread::spawn(move || serve(&listener, &sender));
    }

    let mut batches: HashMap<String, Received> = HashMap::new();
    let mut last_task: Option<Instant> = None;
    while !(args.once && last_task.is_some_and(|last| last.elapsed() > BATCH_PATIENCE)) {
        cancel.check()?;
        match requests.recv_timeout(INTERRUPT_CHECK) {
            Err(_) => {}
            Ok(Err((_, reason))) => announce(Event::Refused { reason })?,
            Ok(Ok((task, mut request))) => {
                let mut alone = Received::default();
                let batch = task.batch.as_ref();
                let received =
                    batch.map_or(&mut alone, |it| batches.entry(it.id.clone()).or_default());
                received.count += 1;
                let saved = task.save(workspace, args.extension, &received.titles);
                match &saved {
                    Ok(saved) => {
                        received
                            .titles
                            .insert(saved.name.clone(), task.name.clone());
                        request.answer(200, "received");
                    }
                    Err(_) => request.answer(500, "it could not be saved"),
                }
                drop(request);
                let title = &task.name;
                announce(
                    saved.map_or_else(Event::NotSaved, |saved| Event::Saved { title, saved }),
                )?;
                last_task = Some(Instant::now());
                let completes_batch = batch.is_none_or(|batch| received.count >= batch.size);
                if args.once && completes_batch {
                    break;
                }
            }
        }
    }
    Ok(())
}

/// Each connection has a thread, so that a stalled one holds up no other.
fn serve(listener: &TcpListener, sender: &Sender<Result<(Task, Pending), Refusal>>) {
    for connection in listener.incoming() {
        let sender = sender.clone();
        let handle = |stream| {
            std::thread::Builder::new().spawn(move || {
                http::receive(stream, Task::parse).map(|outcome| sender.send(outcome).is_ok())
            })
        };
        if connection.and_then(handle).is_err() {
            // Out of descriptors or threads, until some connection times out.
            std::thread::sleep(INTERRUPT_CHECK);
        }
    }
}
