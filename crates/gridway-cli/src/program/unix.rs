//! Starting and ending a family of processes on Unix.
//!
//! The program leads a process group of its own, so one signal kills most of what it started. On
//! Linux, descendants that left the group become this process's children once they are orphaned,
//! and are then killed one by one.
//!
//! This process may have other children, which must live: with `> >(tee log)` the shell starts
//! `tee` and then becomes gridway. They are known by having been there before the program, or by
//! sharing a process group with this process or with one that was.

use rustix::process::{
    Pid, Resource, Signal, WaitOptions, getpgid, getpgrp, getrlimit, kill_process,
    kill_process_group, setrlimit, waitpid,
};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::{fs, io};

/// A command line for the system's shell.
pub fn shell(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.arg("-c").arg(line);
    command
}

/// Gives the programs that start from now on a stack as large as Baekjoon's limit on memory, or as
/// the system allows. A walk through the largest maze is 250,000 calls deep.
pub fn allow_deep_recursion() {
    const STACK_BYTES: u64 = 512 << 20;
    let mut limit = getrlimit(Resource::Stack);
    if limit.current.is_some_and(|bytes| bytes < STACK_BYTES) {
        limit.current = Some(limit.maximum.unwrap_or(u64::MAX).min(STACK_BYTES));
        // If it is refused, only a program that needs it fails, and it is seen to crash.
        let _ = setrlimit(Resource::Stack, limit);
    }
}

/// A program and all that it starts.
pub struct Family {
    leader: Pid,
    earlier_children: Vec<Pid>,
    earlier_groups: Vec<Pid>,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<(Self, Child)> {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let earlier_children = children();
        let mut earlier_groups = vec![getpgrp()];
        earlier_groups.extend(earlier_children.iter().filter_map(|&child| group_of(child)));
        let child = command.process_group(0).spawn()?;
        let family = Self {
            leader: Pid::from_child(&child),
            earlier_children,
            earlier_groups,
        };
        Ok((family, child))
    }

    /// Kills the program and whatever is still in its group.
    pub fn kill(&self) {
        let _ = kill_process_group(self.leader, Signal::KILL);
    }

    fn is_stranger(&self, child: Pid) -> bool {
        self.earlier_children.contains(&child)
            || group_of(child).is_some_and(|group| self.earlier_groups.contains(&group))
    }

    /// Kills and reaps the program's orphans. Each may leave orphans of its own.
    pub fn end_orphans(&self) {
        loop {
            let mut killed = Vec::new();
            for child in children() {
                if !self.is_stranger(child) && kill_process(child, Signal::KILL).is_ok() {
                    killed.push(child);
                }
            }
            if killed.is_empty() {
                return;
            }
            for child in killed {
                let _ = waitpid(Some(child), WaitOptions::empty());
            }
        }
    }
}

fn group_of(process: Pid) -> Option<Pid> {
    getpgid(Some(process)).ok()
}

/// This process's children, where the system lists them as Linux does.
fn children() -> Vec<Pid> {
    let Ok(threads) = fs::read_dir("/proc/self/task") else {
        return Vec::new();
    };
    let mut children = Vec::new();
    for thread in threads.flatten() {
        let list = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        let ids = list.split_whitespace().filter_map(|id| id.parse().ok());
        children.extend(ids.filter_map(Pid::from_raw));
    }
    children
}
