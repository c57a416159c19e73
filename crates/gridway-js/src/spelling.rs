//! Options as a JavaScript caller types them, for errors and notes.

use gridway::jobs::Mention;

/// `` `step` ``, `` `metric: true` ``, `` `nodata: 5` `` or `` `encoding: "esri"` ``.
pub fn spell(mention: &Mention) -> String {
    let key = camel_case(mention.name);
    match mention.value {
        Some(value) => format!("`{key}: {}`", literal(mention.name, value)),
        None if mention.is_switch => format!("`{key}: true`"),
        None => format!("`{key}`"),
    }
}

/// `maxAngle` from `max-angle` or `max_angle`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split(['-', '_']);
    let mut joined = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        joined.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        joined.extend(letters);
    }
    joined
}

/// An option's value, as JavaScript source.
fn literal(name: &str, value: &str) -> String {
    match (name, value, value.parse::<f64>()) {
        ("header", "yes", _) => "true".into(),
        ("header", "no", _) => "false".into(),
        (_, _, Ok(number)) if number.is_infinite() => value.replace("inf", "Infinity"),
        (_, _, Ok(_)) => value.into(),
        (_, _, Err(_)) => format!("{value:?}"),
    }
}
