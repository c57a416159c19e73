//! One run of a program: its input, its time limit, and what became of it.

use super::system::{self, Family};
use gridway::judge::Run;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// An answer is one number. This leaves room for some debugging output.
const MOST_OUTPUT: usize = 1 << 20;
/// How much of the end of standard error is kept to explain a crash.
const ERROR_TAIL: usize = 1500;
/// The shell's exit statuses for a command that is not executable, and for one that is not found.
const CANNOT_RUN: [i32; 2] = [126, 127];

/// Held for a whole run. Two threads of a Python process could otherwise each take the other's
/// program for an orphan of its own.
static TURN: Mutex<()> = Mutex::new(());
/// The program at work, for the handler of interrupts to end.
static RUNNING: Mutex<Option<Family>> = Mutex::new(None);

fn running() -> MutexGuard<'static, Option<Family>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the program at work, and keeps another from starting while `leave` runs.
#[cfg(unix)]
pub fn end_all_then(leave: impl FnOnce()) {
    let running = running();
    if let Some(family) = &*running {
        family.kill();
        family.end_orphans();
    }
    leave();
}

/// What a program left.
pub struct Ended {
    /// Whether it ended by itself.
    pub in_time: bool,
    pub status: ExitStatus,
    output: Vec<u8>,
    /// The end of its standard error.
    errors: String,
}

impl Ended {
    pub fn into_run(self) -> Run {
        if self.output.len() == MOST_OUTPUT {
            Run::Flooded
        } else if !self.in_time {
            Run::TimedOut
        } else if self.status.success() {
            Run::Printed(String::from_utf8_lossy(&self.output).into_owned())
        } else {
            let description = format!("{}\n{}", self.status, self.errors);
            Run::Crashed(description.trim_end().to_owned())
        }
    }
}

/// Runs a shell command line with `input` on its standard input.
pub fn run(line: &str, input: &str, limit: Duration) -> io::Result<Run> {
    let mut command = system::shell(line);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let ended = execute(command, input, limit)?;
    let code = ended.status.code();
    if code.is_some_and(|code| CANNOT_RUN.contains(&code)) {
        let message = format!("the command cannot be run: {}", ended.errors);
        return Err(io::Error::other(message));
    }
    Ok(ended.into_run())
}

/// Runs a command. Of its three streams, those that are piped are given `input` or are read.
pub fn execute(mut command: Command, input: &str, limit: Duration) -> io::Result<Ended> {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut child = start(&mut command)?;
    let stdin = child.stdin.take();
    let stdout = child.stdout.take();
    let stderr = child.stderr.take();
    thread::scope(|scope| {
        if let Some(mut stdin) = stdin {
            // A program need not read all its input, so a failure to write it is no error.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        }
        let output = scope.spawn(|| stdout.map(read_head).unwrap_or_default());
        let errors = scope.spawn(|| stderr.map(read_tail).unwrap_or_default());
        let in_time = wait_within(&mut child, limit);
        // The pipes close only when every process that holds them has ended.
        let status = end(&mut child)?;
        Ok(Ended {
            in_time,
            status,
            output: output.join().unwrap_or_default(),
            errors: errors.join().unwrap_or_default(),
        })
    })
}

fn start(command: &mut Command) -> io::Result<Child> {
    // The lock keeps an interrupt from coming between the program's start and its listing.
    let mut running = running();
    let (family, child) = Family::start(command)?;
    *running = Some(family);
    Ok(child)
}

/// Whether the program ended by itself within the limit.
fn wait_within(child: &mut Child, limit: Duration) -> bool {
    const SHORTEST_PAUSE: Duration = Duration::from_micros(200);
    const LONGEST_PAUSE: Duration = Duration::from_millis(10);
    let began = Instant::now();
    loop {
        match child.try_wait() {
            // The pause grows with the wait, so a quick program is soon noticed.
            Ok(None) if began.elapsed() < limit => {
                thread::sleep((began.elapsed() / 20).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
            }
            Ok(Some(_)) => return true,
            Ok(None) | Err(_) => return false,
        }
    }
}

/// Ends the program with all that it started, and returns its status.
fn end(child: &mut Child) -> io::Result<ExitStatus> {
    let mut running = running();
    let family = running.take().expect("`start` listed the program");
    family.kill();
    let status = child.wait();
    family.end_orphans();
    status
}

/// The start of a stream. Closing it there stops a program that prints without end.
fn read_head(stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = stream.take(MOST_OUTPUT as u64).read_to_end(&mut bytes);
    bytes
}

/// The end of a stream, as text.
fn read_tail(mut stream: impl Read) -> String {
    let mut tail = Vec::new();
    let mut buffer = [0; 8192];
    while let Ok(length @ 1..) = stream.read(&mut buffer) {
        tail.extend(&buffer[..length]);
        tail.drain(..tail.len().saturating_sub(ERROR_TAIL));
    }
    String::from_utf8_lossy(&tail).trim().to_owned()
}
