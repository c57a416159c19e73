//! Running the user's program on one input, and ending it with all that it started.

use gridway::judge::Run;
use std::io::{self, Read, Write};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// An answer is one number. This leaves room for some debugging output.
const MOST_OUTPUT: u64 = 1 << 20;
/// How much of the end of standard error is kept to explain a crash.
const LAST_WORDS: usize = 600;

/// The program at work, by its process id.
static RUNNING: Mutex<Option<u32>> = Mutex::new(None);

#[cfg(unix)]
mod system {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    pub fn shell(line: &str) -> Command {
        // Orphans then become this process's children, even those that have left the group.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let mut command = Command::new("sh");
        command.arg("-c").arg(line).process_group(0);
        command
    }

    pub fn end_group(leader: u32) {
        Pid::from_raw(leader as i32)
            .into_iter()
            .for_each(|group| _ = kill_process_group(group, Signal::KILL));
    }

    fn children() -> Vec<Pid> {
        let tasks = std::fs::read_dir("/proc/self/task")
            .into_iter()
            .flatten()
            .flatten();
        let lists: Vec<_> = tasks
            .filter_map(|task| std::fs::read_to_string(task.path().join("children")).ok())
            .collect();
        lists
            .iter()
            .flat_map(|list| list.split_whitespace())
            .filter_map(|id| Pid::from_raw(id.parse().ok()?))
            .collect()
    }

    pub fn end_orphans() {
        while let children @ [_, ..] = &children()[..] {
            if children
                .iter()
                .any(|&child| kill_process(child, Signal::KILL).is_err())
            {
                return;
            }
            children
                .iter()
                .for_each(|&child| _ = waitpid(Some(child), WaitOptions::empty()));
        }
    }
}

#[cfg(not(unix))]
mod system {
    use std::process::Command;

    pub fn shell(line: &str) -> Command {
        let mut command = Command::new("cmd");
        command.arg("/C").arg(line);
        command
    }

    pub fn end_group(leader: u32) {
        let _ = Command::new("taskkill")
            .args(["/F", "/T", "/PID", &leader.to_string()])
            .output();
    }

    pub fn end_orphans() {}
}

/// Ends the program at work, and keeps another from starting while `leave` runs.
#[cfg(unix)]
pub fn end_all_then(leave: impl FnOnce()) {
    let running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(leader) = *running {
        system::end_group(leader);
        system::end_orphans();
    }
    leave();
}

fn end(child: &mut Child) -> io::Result<ExitStatus> {
    let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    system::end_group(child.id());
    let status = child.wait();
    system::end_orphans();
    *running = None;
    status
}

fn last_words(mut stream: impl Read) -> String {
    let (mut kept, mut buffer) = (Vec::new(), [0; 8192]);
    while let Ok(read @ 1..) = stream.read(&mut buffer) {
        kept.extend(&buffer[..read]);
        kept.drain(..kept.len().saturating_sub(LAST_WORDS));
    }
    String::from_utf8_lossy(&kept).trim().to_owned()
}

/// Runs a shell command line with `input` on its standard input.
pub fn run(line: &str, input: &str, limit: Duration) -> io::Result<Run> {
    let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    let mut child = system::shell(line)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    *running = Some(child.id());
    drop(running);
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    std::thread::scope(|scope| {
        // A program need not read all its input.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        let complaints = scope.spawn(|| stderr.map(last_words));
        let printed = scope.spawn(|| {
            let mut bytes = Vec::new();
            stdout
                .into_iter()
                .for_each(|stdout| _ = stdout.take(MOST_OUTPUT).read_to_end(&mut bytes));
            bytes
        });
        let began = Instant::now();
        while matches!(child.try_wait(), Ok(None)) && began.elapsed() < limit {
            std::thread::sleep(
                (began.elapsed() / 20).clamp(Duration::from_micros(200), Duration::from_millis(10)),
            );
        }
        let (in_time, status) = (matches!(child.try_wait(), Ok(Some(_))), end(&mut child)?);
        let (printed, complaints) = (
            printed.join().unwrap_or_default(),
            complaints.join().ok().flatten().unwrap_or_default(),
        );
        Ok(match status.code() {
            _ if printed.len() as u64 == MOST_OUTPUT => Run::Flooded,
            _ if !in_time => Run::TimedOut,
            Some(0) => Run::Printed(String::from_utf8_lossy(&printed).into_owned()),
            Some(126 | 127) => {
                return Err(io::Error::other(format!(
                    "the command cannot be run: {complaints}"
                )));
            }
            _ => Run::Crashed(format!("{status}\n{complaints}").trim_end().to_owned()),
        })
    })
}
