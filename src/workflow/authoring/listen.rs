//! `judge listen`: receives problems from the browser extension Competitive Companion, and saves
//! them.
//!
//! The extension posts one HTTP request for each problem, which is parsed into a `Task`. The
//! problems of one contest share a *batch*.

use std::collections::HashMap;
use std::net::TcpListener;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use crate::error::{Error, Result, bail, error};
use crate::import::companion::{PORTS, SavedTask, Task};
use crate::import::http::{self, AcceptedRequest, RefusedRequest, Responder};
use crate::process::Cancel;
use crate::workspace::Workspace;

/// Nothing marks the end of a batch, so `--once` gives up on a missing problem after this long.
const MAX_WAIT_WITHIN_BATCH: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(200);

pub struct ListenOptions<'a> {
    /// With no port, the first free one of those that the extension posts to is taken.
    pub port: Option<u16>,
    /// Whether to end after one problem, or one whole contest.
    pub once: bool,
    /// The file extension of new solutions.
    pub solution_extension: &'a str,
}

pub enum ListenEvent<'a> {
    Listening {
        port: u16,
    },
    /// A request came that is not a problem from the extension.
    Refused {
        reason: String,
    },
    Saved {
        title: &'a str,
        saved: SavedTask,
    },
    NotSaved(Error),
}

/// A problem with the connection that waits for a reply, or else why the request was refused.
type Request = Result<AcceptedRequest<Task>, RefusedRequest>;

/// What has arrived so far of one batch.
#[derive(Default)]
struct BatchProgress {
    received: usize,
    titles_by_problem_name: HashMap<String, String>,
}

/// Saves problems as they arrive, until `cancel` is requested or `options.once` ends it. `announce`
/// is told of all that happens.
pub fn listen(
    workspace: &Workspace,
    options: ListenOptions,
    cancel: &Cancel,
    announce: &mut dyn FnMut(ListenEvent) -> Result<()>,
) -> Result<()> {
    let listeners = bind(options.port)?;
    announce(ListenEvent::Listening {
        port: listeners[0].local_addr()?.port(),
    })?;
    let (sender, requests) = mpsc::channel::<Request>();
    for listener in listeners {
        let sender = sender.clone();
        std::thread::spawn(move || accept_connections(&listener, &sender));
    }

    let mut batches: HashMap<String, BatchProgress> = HashMap::new();
    let mut last_arrival: Option<Instant> = None;
    loop {
        if options.once && last_arrival.is_some_and(|time| time.elapsed() > MAX_WAIT_WITHIN_BATCH) {
            return Ok(());
        }
        cancel.check()?;
        let AcceptedRequest {
            body: task,
            responder,
        } = match requests.recv_timeout(POLL_INTERVAL) {
            Ok(Ok(request)) => request,
            Ok(Err(RefusedRequest { reason, .. })) => {
                announce(ListenEvent::Refused { reason })?;
                continue;
            }
            Err(_) => continue,
        };
        let progress = match &task.batch {
            Some(batch) => batches.entry(batch.id.clone()).or_default(),
            None => &mut BatchProgress::default(),
        };
        announce(
            match save_and_reply(workspace, &options, &task, responder, progress) {
                Ok(saved) => ListenEvent::Saved {
                    title: &task.name,
                    saved,
                },
                Err(error) => ListenEvent::NotSaved(error),
            },
        )?;
        last_arrival = Some(Instant::now());
        let is_batch_complete = task
            .batch
            .as_ref()
            .is_none_or(|batch| progress.received >= batch.size);
        if options.once && is_batch_complete {
            return Ok(());
        }
    }
}

/// Returns a listener for each of the machine's loopback addresses, all on one port.
fn bind(wanted_port: Option<u16>) -> Result<Vec<TcpListener>> {
    if let Some(port) = wanted_port {
        return http::bind(port).map_err(|cause| {
            error!(
                "cannot listen on port {port}: {cause}",
                help = "choose another"
            )
        });
    }
    for port in PORTS {
        if let Ok(listeners) = http::bind(port) {
            return Ok(listeners);
        }
    }
    bail!(
        "all the extension's ports are in use",
        help = "add a port in its options, and give it with --port"
    )
}

fn save_and_reply(
    workspace: &Workspace,
    options: &ListenOptions,
    task: &Task,
    mut responder: Responder,
    progress: &mut BatchProgress,
) -> Result<SavedTask> {
    progress.received += 1;
    let outcome = task.save(
        workspace,
        options.solution_extension,
        &progress.titles_by_problem_name,
    );
    match &outcome {
        Ok(saved) => {
            progress
                .titles_by_problem_name
                .insert(saved.name.clone(), task.name.clone());
            responder.answer(200, "received");
        }
        Err(_) => responder.answer(500, "it could not be saved"),
    }
    outcome
}

/// Each connection gets a thread, so that one which stalls holds up no other.
fn accept_connections(listener: &TcpListener, sender: &Sender<Request>) {
    for connection in listener.incoming() {
        let sender = sender.clone();
        let thread = connection.and_then(|stream| {
            std::thread::Builder::new().spawn(move || {
                if let Some(request) = http::read_request(stream, Task::parse) {
                    let _ = sender.send(request);
                }
            })
        });
        if thread.is_err() {
            // The process is out of descriptors or threads, until some connection times out.
            std::thread::sleep(POLL_INTERVAL);
        }
    }
}
