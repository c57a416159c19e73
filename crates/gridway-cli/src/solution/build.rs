//! Compiling a solution in each language, and saying how to start it.
//!
//! The user's code is first compiled with nothing added, so that an error in it is reported in its
//! own lines and not in a driver's.

use super::folder::Folder;
use super::form::Form;
use super::language::Language;
use super::source::Source;
use super::tokens::{Token, begins_with, tokens};
use super::tools::{self, find};
use gridway::judge::Problem;
use std::env::consts::EXE_SUFFIX;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The Java virtual machine's start is not the solution's doing.
const JAVA_START: Duration = Duration::from_secs(1);

/// Baekjoon defines the two macros, and programs test them to skip their local input files.
const CPP_FLAGS: &[&str] = &["-std=gnu++20", "-w", "-O2", "-DONLINE_JUDGE", "-DBOJ"];
const RUST_FLAGS: &[&str] = &["--edition=2021", "-Awarnings"];
const PRELUDE: &str = "gridway_prelude.hpp";

/// How to start a compiled solution.
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    /// What is added to the time limit.
    pub allowance: Duration,
    /// What the user should know of how it was compiled.
    pub note: Option<&'static str>,
}

impl Launch {
    fn new(program: PathBuf, arguments: &[&str]) -> Self {
        Self {
            program,
            arguments: arguments.iter().map(|&word| word.to_owned()).collect(),
            allowance: Duration::ZERO,
            note: None,
        }
    }
}

pub enum BuildError {
    /// The code is at fault, as this message of its compiler says.
    Code(String),
    Io(io::Error),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

pub struct Build<'a> {
    pub source: &'a Source,
    pub problem: Problem,
    pub form: Form,
    pub folder: &'a Folder,
    /// The name of the source's copy in the folder, from [`copy_name`].
    pub copy: &'a str,
}

/// The name under which a tool takes the source.
pub fn copy_name(source: &Source) -> String {
    let tokens = tokens(source);
    match source.language {
        Language::Python => "gridway_source.py".into(),
        // These two extensions mean the same whatever `package.json` there is above the folder.
        Language::JavaScript if is_es_module(source, &tokens) => "gridway_source.mjs".into(),
        Language::JavaScript => "gridway_source.cjs".into(),
        Language::Cpp => "gridway_source.cpp".into(),
        Language::Java => format!("{}.java", public_class(&tokens).unwrap_or("GridwaySource")),
        Language::Rust => "gridway_source.rs".into(),
    }
}

fn is_es_module(source: &Source, tokens: &[Token]) -> bool {
    for pair in tokens.windows(2) {
        let is_keyword = pair[0].is_top_level && ["import", "export"].contains(&pair[0].text);
        if is_keyword && pair[1].text != "(" {
            return true;
        }
    }
    source.name.ends_with(".mjs")
}

/// The Java class after which the file must be named.
fn public_class<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let mut words = tokens.iter().filter(|token| token.is_top_level);
    words.find(|token| token.text == "public")?;
    words.find(|token| ["class", "interface", "enum", "record"].contains(&token.text))?;
    words.next().map(|token| token.text)
}

impl Build<'_> {
    pub fn run(&self) -> Result<Launch, BuildError> {
        self.folder.write(self.copy, &self.source.text)?;
        match self.source.language {
            Language::Python => self.python(),
            Language::JavaScript => self.javascript(),
            Language::Cpp => self.cpp(),
            Language::Java => self.java(),
            Language::Rust => self.rust(),
        }
    }

    /// Looks only for errors in the code, which may have neither a `solution` nor a `main`.
    pub fn check(&self) -> Result<(), BuildError> {
        self.folder.write(self.copy, &self.source.text)?;
        match self.source.language {
            Language::Cpp => self.check_cpp(&cpp_compiler()?).map(drop),
            Language::Rust => self.check_rust(&rust_compiler()?),
            // These are not linked.
            Language::Python | Language::JavaScript | Language::Java => self.run().map(drop),
        }
    }

    /// What a driver is to run: a whole program, or the function of the problem named.
    fn task(&self) -> String {
        match self.form {
            Form::Program => "program".into(),
            Form::Function => self.problem.to_string(),
        }
    }

    /// Runs a compiler, and returns what it said.
    fn compile(&self, tool: &Path, arguments: &[&str]) -> Result<String, BuildError> {
        let said = tools::run(self.folder, tool, arguments)?;
        if said.succeeded {
            return Ok(said.text);
        }
        // A tool that is itself broken, or a version manager's stand-in for one that is not
        // installed, speaks neither of the code nor, as a linker does, of a symbol.
        let marks = [self.copy, "gridway_driver", "undefined", "Undefined"];
        if marks.iter().any(|mark| said.text.contains(mark)) {
            return Err(BuildError::Code(said.text));
        }
        let message = format!("{} failed: {}", tool.display(), said.text.trim());
        Err(io::Error::other(message).into())
    }

    fn python(&self) -> Result<Launch, BuildError> {
        const DRIVER: &str = "gridway_driver.py";
        let python = find(&["python3", "python"], "a Python solution")?;
        self.folder
            .write(DRIVER, include_str!("drivers/driver.py"))?;
        // The driver names the real interpreter, which starts sooner than a version manager's shim.
        let said = self.compile(&python, &["-Xutf8", DRIVER, self.copy, "compile"])?;
        let real = said.lines().last().map(PathBuf::from);
        let python = real.filter(|path| path.is_file()).unwrap_or(python);
        let arguments = ["-Xutf8", DRIVER, self.copy, &self.task()];
        Ok(Launch::new(python, &arguments))
    }

    fn javascript(&self) -> Result<Launch, BuildError> {
        const DRIVER: &str = "./gridway_driver.cjs";
        let node = find(&["node", "nodejs"], "a JavaScript solution")?;
        match self.compile(&node, &["--check", self.copy]) {
            // What follows the message is a trace of Node's own code.
            Err(BuildError::Code(said)) => {
                let message = said.split("\n    at ").next().unwrap_or_default();
                return Err(BuildError::Code(message.into()));
            }
            other => other?,
        };
        self.folder
            .write(DRIVER, include_str!("drivers/driver.cjs"))?;
        if self.form == Form::Function {
            let text = format!("{}\n;gridwayCall(solution);\n", self.source.text);
            self.folder.write(self.copy, &text)?;
        }
        // The stack is in KiB.
        let stack = "--stack-size=60000";
        let arguments = [stack, "--require", DRIVER, self.copy, &self.task()];
        Ok(Launch::new(node, &arguments))
    }

    /// Returns whether the code needs the prelude.
    fn check_cpp(&self, compiler: &Path) -> Result<bool, BuildError> {
        let alone = [CPP_FLAGS, &["-fsyntax-only", self.copy]].concat();
        let errors = match self.compile(compiler, &alone) {
            Ok(_) => return Ok(false),
            Err(BuildError::Code(errors)) => errors,
            Err(error) => return Err(error),
        };
        // The prelude comes second, as its names may clash with those of a file that needs none.
        self.folder
            .write(PRELUDE, include_str!("drivers/prelude.hpp"))?;
        let with_prelude = [&alone[..], &["-include", PRELUDE]].concat();
        self.compile(compiler, &with_prelude)
            .map_err(|error| with_fewer_errors(errors, error))?;
        Ok(true)
    }

    fn cpp(&self) -> Result<Launch, BuildError> {
        const DRIVER: &str = "gridway_driver.cpp";
        let compiler = cpp_compiler()?;
        let mut flags = CPP_FLAGS.to_vec();
        let mut note = None;
        if self.check_cpp(&compiler)? {
            flags.extend(["-include", PRELUDE]);
            note = Some(
                "it compiles only with the standard headers and `using namespace std` added, \
                 which the site may not do",
            );
        }
        let program = format!("gridway_program{EXE_SUFFIX}");
        if self.form == Form::Function {
            self.folder
                .write(DRIVER, include_str!("drivers/driver.cpp"))?;
            if self.problem == Problem::Pedestrian {
                flags.push("-DGRIDWAY_PEDESTRIAN");
            }
            flags.push(DRIVER);
        } else {
            flags.push(self.copy);
        }
        flags.extend(["-o", &program]);
        self.compile(&compiler, &flags)?;
        Ok(Launch {
            note,
            ..Launch::new(self.folder.path(&program), &[])
        })
    }

    fn java(&self) -> Result<Launch, BuildError> {
        const DRIVER: &str = "GridwayDriver.java";
        const CLASSES: &str = "gridway-classes";
        let javac = find(&["javac"], "a Java solution")?;
        let java = find(&["java"], "a Java solution")?;
        self.folder
            .write(DRIVER, include_str!("drivers/GridwayDriver.java"))?;
        // Without performance data, the virtual machine writes nothing outside the folder.
        let machine = ["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1"];
        let flags = ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", CLASSES];
        self.compile(
            &javac,
            &[&machine[..], &flags, &[self.copy, DRIVER]].concat(),
        )?;
        let machine = [
            "-XX:-UsePerfData",
            "-XX:+UseSerialGC",
            "-Dfile.encoding=UTF-8",
        ];
        let driver = ["-cp", CLASSES, "gridway_driver.GridwayDriver", &self.task()];
        Ok(Launch {
            allowance: JAVA_START,
            ..Launch::new(java, &[&machine[..], &driver].concat())
        })
    }

    fn check_rust(&self, rustc: &Path) -> Result<(), BuildError> {
        let as_library = ["--crate-type=lib", "--emit=metadata", self.copy];
        self.compile(rustc, &[RUST_FLAGS, &as_library].concat())?;
        Ok(())
    }

    fn rust(&self) -> Result<Launch, BuildError> {
        let rustc = rust_compiler()?;
        if self.form == Form::Function {
            self.check_rust(&rustc)?;
            self.folder
                .write("gridway_driver.rs", include_str!("drivers/driver.rs"))?;
            let text = format!(
                "{}\nmod gridway_driver;\nfn main() {{ gridway_driver::{}(solution) }}\n",
                with_main_renamed(self.source),
                self.problem
            );
            self.folder.write(self.copy, &text)?;
        }
        let program = format!("gridway_program{EXE_SUFFIX}");
        self.compile(
            &rustc,
            &[RUST_FLAGS, &["-O", self.copy, "-o", &program]].concat(),
        )?;
        Ok(Launch::new(self.folder.path(&program), &[]))
    }
}

fn cpp_compiler() -> io::Result<PathBuf> {
    find(&["g++", "clang++", "c++"], "a C++ solution")
}

fn rust_compiler() -> io::Result<PathBuf> {
    find(&["rustc"], "a Rust solution")
}

/// Of the errors of C++ code alone and with the prelude, those that come closer to its real fault.
fn with_fewer_errors(alone: String, with_prelude: BuildError) -> BuildError {
    let errors = |said: &str| said.matches("error:").count();
    match with_prelude {
        BuildError::Code(said) if errors(&said) >= errors(&alone) => BuildError::Code(alone),
        other => other,
    }
}

/// Rust code with its own `main`, if it has one, out of the way of the driver's.
fn with_main_renamed(source: &Source) -> String {
    let mut text = source.text.clone();
    // From the end, so that the offsets still hold.
    for pair in tokens(source).windows(2).rev() {
        if pair[0].is_top_level && begins_with(pair, &["fn", "main"]) {
            text.insert_str(pair[1].offset, "gridway_own_");
        }
    }
    text
}
