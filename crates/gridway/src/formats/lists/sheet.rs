//! CSV for spreadsheets, which take some text for a formula or a number.

/// A spreadsheet keeps no more digits of a number.
const MOST_DIGITS: usize = 15;

/// Whether a text is digits that would not survive as a number, as in the station `02085000`.
pub(super) fn is_code(text: &str) -> bool {
    let has_leading_zero = text.len() > 1 && text.starts_with('0');
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits && (has_leading_zero || text.len() > MOST_DIGITS)
}

/// Appends a line. A field that a spreadsheet would run or alter gets an apostrophe before it,
/// which marks text there.
#[cfg(feature = "jobs")]
pub(crate) fn write_line(fields: impl IntoIterator<Item = impl AsRef<str>>, line: &mut String) {
    for (index, field) in fields.into_iter().enumerate() {
        let field = field.as_ref();
        let is_formula = field.trim_start().starts_with(['=', '+', '-', '@'])
            && !field.parse().is_ok_and(f64::is_finite);
        let mark = if is_formula || is_code(field) {
            "'"
        } else {
            ""
        };
        if index > 0 {
            line.push(',');
        }
        // Where a spreadsheet splits at semicolons or tabs, these could start a cell of their own.
        if field.contains([',', '"', '\n', '\r', ';', '\t']) {
            *line += &format!("\"{mark}{}\"", field.replace('"', "\"\""));
        } else {
            *line += mark;
            *line += field;
        }
    }
    line.push('\n');
}
