//! A figure as SVG.

use super::figure::{Figure, Item, MARGIN};
use crate::error::Result;
use crate::space::Shape;
use base64::Engine;

/// Keeps users' text from becoming markup, and leaves out what XML cannot hold.
fn escaped(text: &str) -> String {
    let allowed = text
        .chars()
        .filter(|symbol| !symbol.is_control() && !matches!(symbol, '\u{fffe}' | '\u{ffff}'));
    allowed
        .collect::<String>()
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// A small map as rectangles, and a large one as an image.
fn map(figure: &Figure) -> Result<String> {
    let Figure {
        blocks, zoom, top, ..
    } = *figure;
    if blocks.cells() > 10_000 {
        let data = base64::engine::general_purpose::STANDARD
            .encode(super::png::encode(blocks, &figure.colours)?);
        let place = format!(
            r#"x="{MARGIN}" y="{top}" width="{}" height="{}""#,
            blocks.cols * zoom,
            blocks.rows * zoom
        );
        return Ok(format!(
            r#"<image {place} style="image-rendering:pixelated" href="data:image/png;base64,{data}"/>"#
        ));
    }
    let mut text = format!(
        r#"<g transform="translate({MARGIN} {top}) scale({zoom})" shape-rendering="crispEdges">"#
    );
    for (y, row) in figure.colours.chunks(blocks.cols).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            text += &format!(
                r#"<rect x="{x}" y="{y}" width="{}" height="1" fill="{}"/>"#,
                run.len(),
                run[0]
            );
            x += run.len();
        }
    }
    Ok(text + "</g>")
}

fn element(item: &Item) -> String {
    match item {
        Item::Box((x, y), (width, height), colour) => {
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>"#)
        }
        Item::Text(_, text, _) if text.is_empty() => String::new(),
        Item::Text((x, y), text, colour) => {
            format!(
                r#"<text x="{x:.1}" y="{:.1}" fill="{colour}">{}</text>"#,
                y + 15.0,
                escaped(text)
            )
        }
        Item::Line(points, width, colour) => match points[..] {
            [(x, y)] => format!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{:.1}" fill="{colour}"/>"#,
                width / 2.0
            ),
            _ => {
                let points = points
                    .iter()
                    .map(|(x, y)| format!("{x:.1},{y:.1}"))
                    .collect::<Vec<_>>()
                    .join(" ");
                format!(
                    r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width:.1}"/>"#
                )
            }
        },
    }
}

pub(super) fn draw(figure: &Figure) -> Result<String> {
    let Shape { rows, cols } = figure.size;
    let style =
        r#"font-family="monospace" font-size="15" stroke-linecap="round" stroke-linejoin="round""#;
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{cols}" height="{rows}" viewBox="0 0 {cols} {rows}" {style}>"#
        ),
        format!(r#"<rect width="{cols}" height="{rows}" fill="white"/>"#),
        map(figure)?,
    ];
    parts.extend(
        figure
            .items
            .iter()
            .map(element)
            .filter(|element| !element.is_empty()),
    );
    Ok(parts.join("\n") + "\n</svg>\n")
}
