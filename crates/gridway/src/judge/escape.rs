//! Maze Escape's one number, by walking upstream from the exits.
//!
//! The cells that escape form trees rooted at the border. So no cell is met twice, none needs a mark, and trapped
//! cells cost nothing. [`Flow`](crate::Flow) gives the same number, but sorts every cell to do so.

use crate::space::Shape;

/// `letters` are `U`, `R`, `D` and `L` in either case.
pub(super) fn escaping(shape: Shape, letters: &[u8]) -> u64 {
    let width = shape.cols + 2;
    let mut framed = vec![0; width * (shape.rows + 2)];
    for (line, row) in framed
        .chunks_mut(width)
        .skip(1)
        .zip(letters.chunks(shape.cols))
    {
        line[1..]
            .iter_mut()
            .zip(row)
            .for_each(|(cell, letter)| *cell = letter.to_ascii_uppercase());
    }
    let (top, bottom) = (
        width + 1..2 * width - 1,
        shape.rows * width + 1..(shape.rows + 1) * width - 1,
    );
    let (left, right) = (
        (1..=shape.rows).map(|row| row * width + 1),
        (1..=shape.rows).map(|row| row * width + shape.cols),
    );
    let outward = top
        .map(|cell| (cell, b'U'))
        .chain(bottom.map(|cell| (cell, b'D')));
    let outward = outward
        .chain(left.map(|cell| (cell, b'L')))
        .chain(right.map(|cell| (cell, b'R')));
    let mut waiting: Vec<usize> = outward
        .filter(|&(cell, out)| framed[cell] == out)
        .map(|(cell, _)| cell)
        .collect();
    let mut count = 0;
    while let Some(cell) = waiting.pop() {
        count += 1;
        for (neighbour, toward) in [
            (cell - 1, b'R'),
            (cell + 1, b'L'),
            (cell - width, b'D'),
            (cell + width, b'U'),
        ] {
            if framed[neighbour] == toward {
                waiting.push(neighbour);
            }
        }
    }
    count
}
