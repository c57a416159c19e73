//! Calls a Rust `solution`. This is a module of the user's program, and no part of the command.

use std::fmt::Debug;
use std::fs;

pub fn racetrack<B: Board, A: Debug>(solution: impl Fn(B) -> A) {
    for rows in read_boards() {
        write_answer(solution(B::new(rows)));
    }
}

pub fn pedestrian<M, N, B, A>(solution: impl Fn(M, N, B) -> A)
where
    M: Integer,
    N: Integer,
    B: Board,
    A: Debug,
{
    for rows in read_boards() {
        let m = M::new(rows.len());
        let n = N::new(rows[0].len());
        write_answer(solution(m, n, B::new(rows)));
    }
}

fn read_boards() -> Vec<Vec<Vec<usize>>> {
    let input = fs::read_to_string("gridway-input").expect("the input is there");
    let mut lines = input.lines().map(numbers);
    let mut boards = Vec::new();
    while let Some(size) = lines.next() {
        boards.push(lines.by_ref().take(size[0]).collect());
    }
    boards
}

fn numbers(line: &str) -> Vec<usize> {
    let words = line.split(' ');
    words.map(|word| word.parse().expect("a number")).collect()
}

fn write_answer(answer: impl Debug) {
    fs::write("gridway-answer", format!("{answer:?}")).expect("the folder is there");
}

#[diagnostic::on_unimplemented(message = "`solution` must take integers, not `{Self}`")]
pub trait Integer: 'static {
    fn new(number: usize) -> Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {
            fn new(number: usize) -> Self {
                Self::try_from(number).expect("the parameter's type holds the input")
            }
        }
    )*};
}

integers!(
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize
);

/// A vector or a slice, owned or borrowed.
#[diagnostic::on_unimplemented(message = "`solution` must take a board such as `Vec<Vec<i32>>`")]
pub trait List {
    type Item;

    fn of(items: Vec<Self::Item>) -> Self;
}

impl<T> List for Vec<T> {
    type Item = T;

    fn of(items: Vec<T>) -> Self {
        items
    }
}

macro_rules! borrowed_lists {
    ($($list:ty),*) => {$(
        impl<'a, T> List for $list {
            type Item = T;

            fn of(items: Vec<T>) -> Self {
                Box::<Vec<T>>::leak(Box::new(items))
            }
        }
    )*};
}

borrowed_lists!(&'a Vec<T>, &'a mut Vec<T>, &'a [T], &'a mut [T]);

/// A list of lists of integers.
pub trait Board {
    fn new(rows: Vec<Vec<usize>>) -> Self;
}

impl<B, R> Board for B
where
    B: List<Item = R>,
    R: List,
    R::Item: Integer,
{
    fn new(rows: Vec<Vec<usize>>) -> Self {
        let row = |cells: Vec<usize>| R::of(cells.into_iter().map(Integer::new).collect());
        B::of(rows.into_iter().map(row).collect())
    }
}
