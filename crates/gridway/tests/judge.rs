//! Generated inputs and explanations.

use gridway::judge::{Explanation, Kind, Problem};
use gridway::{End, Raster, Shape};

const PROBLEMS: [(Problem, usize, usize); 3] = [
    (Problem::Pedestrian, 1, 500),
    (Problem::Racetrack, 3, 25),
    (Problem::MazeEscape, 3, 500),
];

#[test]
fn generated_inputs_keep_the_limits_and_agree_with_their_explanations() {
    for (problem, least, most) in PROBLEMS {
        for (kind, seeds) in [(Kind::Random, 40), (Kind::Tricky, 6), (Kind::Largest, 2)] {
            let boards: Vec<_> = (0..seeds)
                .map(|seed| problem.generate(kind, seed, None).unwrap())
                .collect();
            assert_eq!(problem.generate(kind, 1, None).as_ref(), Ok(&boards[1]));
            assert!(kind != Kind::Tricky || boards[1..].iter().all(|board| *board != boards[0]));
            for board in boards {
                let (Shape { rows, cols }, input) =
                    (board.shape(), board.to_string().parse::<Raster>().unwrap());
                assert!(
                    input.shape() == board.shape()
                        && rows.min(cols) >= least
                        && rows.max(cols) <= most
                );
                assert!(kind != Kind::Largest || rows.min(cols) == most);
                assert!(
                    input.is_text()
                        || [input.get((0, 0)), input.get((rows - 1, cols - 1))] == [Some(0.0); 2]
                );
                let last = |table: &[Vec<Option<u64>>]| table[rows - 1][cols - 1];
                let explained = match problem.explain(&input).unwrap() {
                    Explanation::Counts { .. } if rows * cols == 1 => 1,
                    Explanation::Counts {
                        from_left,
                        from_above,
                        ..
                    } => (last(&from_left).unwrap() + last(&from_above).unwrap()) % 20_170_805,
                    Explanation::Costs { arriving, .. } if rows == cols => arriving
                        .iter()
                        .filter_map(|(_, costs)| last(costs))
                        .min()
                        .unwrap(),
                    Explanation::Fates { ends, .. } => ends
                        .concat()
                        .into_iter()
                        .filter(|&end| end == End::Edge)
                        .count() as u64,
                    other => panic!("{other}"),
                };
                assert_eq!(problem.answer(&input), Ok(explained), "{board}");
            }
        }
    }
}

#[test]
fn a_size_outside_the_limits_is_refused() {
    for (problem, least, most) in PROBLEMS {
        for kind in [Kind::Random, Kind::Tricky, Kind::Largest] {
            let shape = |side| Shape {
                rows: side,
                cols: side,
            };
            assert_eq!(
                problem
                    .generate(kind, 0, Some(shape(least)))
                    .unwrap()
                    .shape(),
                shape(least)
            );
            assert!(
                [least - 1, most + 1]
                    .iter()
                    .all(|&side| problem.generate(kind, 0, Some(shape(side))).is_err())
            );
        }
    }
    assert!(
        Problem::Racetrack
            .generate(Kind::Random, 0, Some(Shape { rows: 4, cols: 5 }))
            .is_err()
    );
}
