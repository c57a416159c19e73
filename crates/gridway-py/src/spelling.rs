//! Options as a Python caller types them, for errors and notes.

use gridway::jobs::Mention;

/// `step=`, `metric=True`, `nodata=5`, `encoding="esri"`; or the method that stands for an option.
pub fn spell(mention: &Mention) -> String {
    let value = mention.value.map(|value| literal(mention.name, value));
    let value = value.as_deref().unwrap_or_default();
    let keyword = match mention.name {
        "draw" | "geojson" | "picture" => return format!("{}({value})", mention.name),
        "list-loops" => return "loops()".into(),
        "from" => "start".into(),
        "to" => "goal".into(),
        name => name.replace('-', "_"),
    };
    if mention.is_switch {
        format!("{keyword}=True")
    } else {
        format!("{keyword}={value}")
    }
}

/// An option's value, as Python source.
fn literal(name: &str, value: &str) -> String {
    match (name, value, value.parse::<f64>()) {
        ("header", "yes", _) => "True".into(),
        ("header", "no", _) => "False".into(),
        (_, _, Ok(number)) if number.is_finite() => value.into(),
        (_, _, Ok(_)) => format!("float({value:?})"),
        (_, _, Err(_)) => format!("{value:?}"),
    }
}
