//! Whether a file is a bare `solution` or a whole program.

use super::language::Language;
use super::source::Source;
use super::tokens::{Token, begins_with, is_in_word, tokens};
use gridway::judge::Problem;
use std::io;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A function that returns the answer, as Programmers takes.
    Function,
    /// A program that reads standard input and prints the answer, as Baekjoon takes.
    Program,
}

impl Form {
    /// A file that is both is taken as its problem's site would take it.
    pub fn of(source: &Source, problem: Problem) -> io::Result<Self> {
        let tokens = tokens(source);
        let has_function = defines_solution(&tokens, source.language);
        let reads = reads_input(&tokens, source.language);
        let name = &source.name;
        let Some(call) = call(problem) else {
            if has_function && !reads {
                return Err(io::Error::other(format!(
                    "{name} has a `solution` but reads no input: {problem} takes a whole program, \
                     which reads standard input and prints the answer"
                )));
            }
            return Ok(Self::Program);
        };
        // In a whole program, a function with other parameters only shares the name.
        let wanted = call.split(',').count();
        let declared = declared_parameters(&tokens, source.language);
        let is_helper = reads && declared.is_some_and(|count| count != wanted);
        if has_function && !is_helper {
            Ok(Self::Function)
        } else if reads {
            Ok(Self::Program)
        } else if assigns_solution(&tokens) {
            // Perhaps another name for a function.
            Ok(Self::Function)
        } else {
            let place = match source.language {
                Language::Java => "in a class",
                _ => "at its top level",
            };
            Err(io::Error::other(format!(
                "{name} has no function `{call}` {place}, and does not read standard input"
            )))
        }
    }
}

/// How the site calls a solution, if it takes a function.
pub fn call(problem: Problem) -> Option<&'static str> {
    match problem {
        Problem::Pedestrian => Some("solution(m, n, city_map)"),
        Problem::Racetrack => Some("solution(board)"),
        _ => None,
    }
}

fn assigns_solution(tokens: &[Token]) -> bool {
    let mut pairs = tokens.windows(2);
    pairs.any(|pair| pair[0].is_top_level && begins_with(pair, &["solution", "="]))
}

/// How many parameters with no default `solution` is declared with.
fn declared_parameters(tokens: &[Token], language: Language) -> Option<usize> {
    let name = (1..tokens.len()).find(|&index| {
        let after = &tokens[index + 1..];
        tokens[index].text == "solution"
            && opens_parameters(after)
            && is_declared(tokens[index - 1].text, after, language)
    })?;
    let mut count = 1;
    let mut depth = 0;
    let mut before = "(";
    for token in &tokens[name + 2..] {
        match token.text {
            // A default, or a comma at the end, leaves the last one uncounted.
            "=" if depth == 0 => return Some(count - 1),
            ")" if depth == 0 && before == "," => return Some(count - 1),
            ")" if depth == 0 => return Some(count),
            "," if depth == 0 => count += 1,
            "(" | "[" | "<" => depth += 1,
            ")" | "]" | ">" => depth -= 1,
            _ => {}
        }
        before = token.text;
    }
    None
}

/// Whether there is a function `solution` with parameters. One with none reads its own input.
fn defines_solution(tokens: &[Token], language: Language) -> bool {
    for (index, token) in tokens.iter().enumerate() {
        if token.text != "solution" || !(token.is_top_level || language == Language::Java) {
            continue;
        }
        let before = tokens[..index].last().map_or("", |token| token.text);
        let after = &tokens[index + 1..];
        if is_declared(before, after, language) || is_assigned_function(after) {
            return true;
        }
    }
    false
}

fn is_declared(before: &str, after: &[Token], language: Language) -> bool {
    match language {
        Language::Python => before == "def" && opens_parameters(after),
        Language::JavaScript => before == "function" && opens_parameters(after),
        Language::Rust => before == "fn" && (opens_parameters(after) || begins_with(after, &["<"])),
        Language::Cpp | Language::Java => {
            let is_type = before.ends_with(is_in_word) || before == ">" || before == "]";
            is_type && before != "return" && opens_parameters(after)
        }
    }
}

/// Whether what follows a name is `= function (board)`, `= (board) =>`, `= board =>` or a lambda.
fn is_assigned_function(after: &[Token]) -> bool {
    if !begins_with(after, &["="]) || after.len() < 3 {
        return false;
    }
    let value = &after[1..];
    match value[0].text {
        "lambda" => value[1].text != ":",
        "function" => opens_parameters(&value[1..]) || opens_parameters(&value[2..]),
        "(" => {
            let end = value.iter().position(|token| token.text == ")");
            opens_parameters(value)
                && end.is_some_and(|end| begins_with(&value[end..], &[")", "=", ">"]))
        }
        _ => begins_with(&value[1..], &["=", ">"]),
    }
}

fn opens_parameters(tokens: &[Token]) -> bool {
    begins_with(tokens, &["("])
        && !begins_with(tokens, &["(", ")"])
        && !begins_with(tokens, &["(", "void", ")"])
}

fn reads_input(tokens: &[Token], language: Language) -> bool {
    let words: &[&str] = match language {
        Language::Python => &["input", "stdin", "open", "read", "fileinput"],
        Language::JavaScript => &["stdin", "readFileSync", "readFile", "readSync", "readline"],
        Language::Cpp => &["cin", "scanf", "getchar", "stdin", "read", "mmap"],
        Language::Java => &["in"],
        Language::Rust => &["stdin", "from_raw_fd"],
    };
    tokens.iter().any(|token| words.contains(&token.text))
}
