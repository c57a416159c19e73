//! A temporary folder in which to run the command.

use serde_json::Value;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

/// A map whose only route turns once, at the top right.
pub const BEND: &str = "...\n##.\n...\n";
/// The header of an ESRI ASCII grid of 2×3 cells, each a kilometre wide.
pub const PLACED: &str = "ncols 3\nnrows 2\nxllcorner -3000\nyllcorner 0\ncellsize 1000\n";

pub struct Folder(TempDir);

/// What a run of the command left.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Ran {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            errors: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn json_lines(&self) -> Vec<Value> {
        let lines = self.out.lines();
        lines
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    /// Starts the command with the words of `line`.
    pub fn start(&self, line: &str) -> Child {
        Command::new(env!("CARGO_BIN_EXE_gridway"))
            .args(line.split(' '))
            .current_dir(&self.0)
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(self.start(line))
    }

    /// Runs the command with so many KiB of address space.
    #[cfg(target_os = "linux")]
    pub fn run_within(&self, kib: u64, line: &str) -> Ran {
        let child = Command::new("sh")
            .args(["-c", &format!("ulimit -v {kib}; exec \"$0\" {line}")])
            .arg(env!("CARGO_BIN_EXE_gridway"))
            .current_dir(&self.0)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        Ran::of(child.unwrap())
    }

    pub fn run_on(&self, line: &str, input: &str) -> Ran {
        Self::feed(self.start(line), input)
    }

    /// Runs the command with nobody to read its output, which is closed before it has its input.
    pub fn run_unread(&self, line: &str, input: &str) -> Ran {
        let mut child = self.start(line);
        drop(child.stdout.take());
        Self::feed(child, input)
    }

    fn feed(mut child: Child, input: &str) -> Ran {
        let stdin = child.stdin.as_mut().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        Ran::of(child)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let ran = self.run(&format!("{line} --json"));
        serde_json::from_str(&ran.out).expect(&ran.errors)
    }

    /// Asserts that the command ends with an error that has these words, and changes no file.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &str) {
        let before = self.contents();
        let ran = self.run(line);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{line}: {ran:?}");
        assert!(ran.errors.contains(words), "{line}: {ran:?}");
        assert_eq!(self.contents(), before, "{line}");
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn contents(&self) -> BTreeMap<OsString, Vec<u8>> {
        let entries = fs::read_dir(&self.0).unwrap().map(Result::unwrap);
        entries
            .map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap()))
            .collect()
    }
}
