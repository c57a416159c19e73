//! Maze Escape's one number, by walking upstream from the exits.
//!
//! **Idea.** Start from the border cells that point out, and add each neighbour that points at a
//! cell already found. Trapped cells are never walked. [`Flow`](crate::Flow) gives the same number,
//! but sorts every cell to do so.
//!
//! **Invariant.** Every cell on the stack escapes, and has not been counted.
//!
//! **Why it is exact.** A cell escapes just when it points out, or at a cell that escapes; so, by
//! the length of its path, each one is found. It has one arrow, so it is found only once, from the
//! cell that it points at, and needs no mark.

use crate::space::Shape;

/// The number of cells that escape. `letters` are `U`, `R`, `D` and `L` in either case.
pub(super) fn escaping(shape: Shape, letters: &[u8]) -> u64 {
    let width = shape.cols + 2;
    let maze = framed(shape, letters);
    let mut stack = exits(shape, &maze);
    let mut count = 0;
    while let Some(cell) = stack.pop() {
        count += 1;
        let neighbours = [
            (cell - 1, b'R'),
            (cell + 1, b'L'),
            (cell - width, b'D'),
            (cell + width, b'U'),
        ];
        for (neighbour, toward_cell) in neighbours {
            if maze[neighbour] == toward_cell {
                stack.push(neighbour);
            }
        }
    }
    count
}

/// The letters in upper case, inside a frame of zeros, so that every cell has four neighbours.
fn framed(shape: Shape, letters: &[u8]) -> Vec<u8> {
    let width = shape.cols + 2;
    let mut maze = vec![0; width * (shape.rows + 2)];
    let lines = maze.chunks_mut(width).skip(1);
    for (line, row) in lines.zip(letters.chunks(shape.cols)) {
        for (cell, letter) in line[1..].iter_mut().zip(row) {
            *cell = letter.to_ascii_uppercase();
        }
    }
    maze
}

/// The cells of a framed maze that point into the frame.
fn exits(Shape { rows, cols }: Shape, maze: &[u8]) -> Vec<usize> {
    let mut exits = Vec::new();
    let mut add_if = |row: usize, col: usize, outward: u8| {
        let cell = row * (cols + 2) + col;
        if maze[cell] == outward {
            exits.push(cell);
        }
    };
    for col in 1..=cols {
        add_if(1, col, b'U');
        add_if(rows, col, b'D');
    }
    for row in 1..=rows {
        add_if(row, 1, b'L');
        add_if(row, cols, b'R');
    }
    exits
}
