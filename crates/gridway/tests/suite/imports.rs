//! Finds the paths into its own crate that a Rust file names, without a full parser.

/// The names that lead from the crate root to a module or an item.
pub type ModulePath = Vec<String>;

/// Every path that starts at `crate`, `super`, `self` or a child module, from the crate root.
/// `module` is the file's own path. An inner module named `tests` is left out.
pub fn imported_paths(module: &[String], text: &str) -> Vec<ModulePath> {
    let mut paths = Vec::new();
    scan(module, &tokens(text), &mut paths);
    paths
}

fn scan(module: &[String], tokens: &[&str], paths: &mut Vec<ModulePath>) {
    let is_child = |name| tokens.windows(2).any(|pair| pair == ["mod", name]);
    let mut rest = tokens;
    while !rest.is_empty() {
        rest = match *rest {
            ["mod", name, "{", ..] => {
                let (body, after) = split_braces(&rest[2..]);
                if name != "tests" {
                    scan(&[module, &[name.to_owned()]].concat(), body, paths);
                }
                after
            }
            // A visibility, such as `pub(in crate::flow)`, imports nothing.
            ["pub", "(", "in", ..] => &rest[4..],
            // A macro's path is looked up where the macro is used, so it must name a re-export.
            ["$", "crate", ..] => &rest[2..],
            ["crate" | "super" | "self", "::", ..] => read_paths(module.to_vec(), rest, paths),
            [name, "::", ..] if is_child(name) => read_paths(module.to_vec(), rest, paths),
            // The rest of a path from somewhere else, such as `std::io`.
            ["::", name, ..] if name != "{" => &rest[2..],
            _ => &rest[1..],
        };
    }
}

/// Reads one path that goes on from `path`, or a tree such as `a::{b, c::d}`. Returns what is left.
fn read_paths<'a>(
    mut path: ModulePath,
    mut rest: &'a [&'a str],
    paths: &mut Vec<ModulePath>,
) -> &'a [&'a str] {
    loop {
        match rest[0] {
            "{" => {
                let (mut group, after) = split_braces(rest);
                while !group.is_empty() {
                    group = read_paths(path.clone(), group, paths);
                    // Past any `as` and its name, and the comma.
                    let comma = group.iter().position(|&token| token == ",");
                    group = comma.map_or(&[], |comma| &group[comma + 1..]);
                }
                return after;
            }
            "crate" => path.clear(),
            "super" => path.truncate(path.len() - 1),
            "self" => {}
            name => path.push(name.to_owned()),
        }
        if rest.get(1) != Some(&"::") {
            paths.push(path);
            return &rest[1..];
        }
        rest = &rest[2..];
    }
}

/// What is between the brace at the front and its match, and what comes after that.
fn split_braces<'a>(tokens: &'a [&'a str]) -> (&'a [&'a str], &'a [&'a str]) {
    let mut depth = 0;
    for (place, &token) in tokens.iter().enumerate() {
        match token {
            "{" => depth += 1,
            "}" if depth == 1 => return (&tokens[1..place], &tokens[place + 1..]),
            "}" => depth -= 1,
            _ => {}
        }
    }
    panic!("a brace is never closed");
}

/// The words and punctuation of the code, with `::` as one, and with no comments or quoted text.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some(rest) = after_comment(text).or_else(|| after_literal(text)) {
            text = rest;
            continue;
        }
        let is_in_word = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
        let length = if is_in_word(first) {
            text.len() - text.trim_start_matches(is_in_word).len()
        } else if text.starts_with("::") {
            2
        } else {
            first.len_utf8()
        };
        if !first.is_whitespace() {
            tokens.push(&text[..length]);
        }
        text = &text[length..];
    }
    tokens
}

fn after<'a>(text: &'a str, end: &str) -> &'a str {
    text.split_once(end).map_or("", |(_, rest)| rest)
}

fn after_comment(text: &str) -> Option<&str> {
    match text.get(..2)? {
        "//" => Some(after(text, "\n")),
        "/*" => Some(after(text, "*/")),
        _ => None,
    }
}

/// The text after the string or the character at its front, if there is one.
fn after_literal(text: &str) -> Option<&str> {
    if let Some(raw) = text.strip_prefix("br").or(text.strip_prefix('r')) {
        let quoted = raw.trim_start_matches('#');
        let hashes = &raw[..raw.len() - quoted.len()];
        return Some(after(quoted.strip_prefix('"')?, &format!("\"{hashes}")));
    }
    let mut symbols = text.chars();
    let quote = symbols.next()?;
    let is_character =
        quote == '\'' && (text.starts_with("'\\") || text.chars().nth(2) == Some('\''));
    if quote != '"' && !is_character {
        return None;
    }
    loop {
        let symbol = symbols.next()?;
        if symbol == quote {
            return Some(symbols.as_str());
        }
        if symbol == '\\' {
            symbols.next();
        }
    }
}
