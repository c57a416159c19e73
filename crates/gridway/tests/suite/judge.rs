//! The judge problems: unusual inputs, generated inputs, explanations, and checking a program.

use gridway::judge::{self, Board, Explanation, Kind, Problem, Run};
use gridway::{End, ErrorKind, Raster, Shape};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

const PROBLEMS: [Problem; 3] = [Problem::Pedestrian, Problem::Racetrack, Problem::MazeEscape];
const KINDS: [Kind; 3] = [Kind::Random, Kind::Tricky, Kind::Largest];

/// The lengths that a problem's statement allows a side.
fn sides(problem: Problem) -> RangeInclusive<usize> {
    match problem {
        Problem::Pedestrian => 1..=500,
        Problem::Racetrack => 3..=25,
        _ => 3..=500,
    }
}

fn square(side: usize) -> Shape {
    Shape {
        rows: side,
        cols: side,
    }
}

struct Generated {
    problem: Problem,
    kind: Kind,
    seed: u64,
    board: Board,
    /// The board as it is read back from its text.
    input: Raster,
}

/// Made once for all the tests, as tricky boards take a search.
static GENERATED: LazyLock<Vec<Generated>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for problem in PROBLEMS {
        for (kind, seeds) in [(Kind::Random, 40), (Kind::Tricky, 3), (Kind::Largest, 2)] {
            for seed in 0..seeds {
                let board = problem.generate(kind, seed, None).unwrap();
                let input = board.to_string().parse().unwrap();
                all.push(Generated {
                    problem,
                    kind,
                    seed,
                    board,
                    input,
                });
            }
        }
    }
    all
});

#[test]
fn a_city_of_one_cell_has_one_route() {
    assert_eq!(judge::pedestrian(&[[0]]), Ok(1));
}

#[test]
fn a_blocked_track_has_no_route() {
    let error = judge::racetrack(&[[0, 1], [1, 0]]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoRoute);
}

#[test]
fn a_wrong_letter_in_a_maze_is_named() {
    let error = judge::maze_escape(&["DQ"]).unwrap_err();
    assert!(error.to_string().contains("`Q`"), "{error}");
}

#[test]
fn a_very_long_path_does_not_overflow_the_stack() {
    assert_eq!(judge::maze_escape(&["R".repeat(2_000_000)]), Ok(2_000_000));
}

#[test]
fn a_seed_always_generates_the_same_input() {
    for case in GENERATED.iter().filter(|case| case.seed == 1) {
        let again = case.problem.generate(case.kind, case.seed, None).unwrap();
        assert_eq!(again, case.board);
    }
}

#[test]
fn tricky_inputs_differ_from_seed_to_seed() {
    let mut seen = Vec::new();
    for case in GENERATED.iter().filter(|case| case.kind == Kind::Tricky) {
        assert!(!seen.contains(&&case.board), "{}", case.board);
        seen.push(&case.board);
    }
}

#[test]
fn a_generated_input_reads_back_from_its_text() {
    for case in GENERATED.iter() {
        assert_eq!(case.input.shape(), case.board.shape());
        let answer = case.problem.answer(&case.board.raster()).unwrap();
        assert_eq!(case.problem.answer(&case.input), Ok(answer));
    }
}

#[test]
fn generated_inputs_keep_the_limits_on_size() {
    for case in GENERATED.iter() {
        let Shape { rows, cols } = case.board.shape();
        let allowed = sides(case.problem);
        assert!(allowed.contains(&rows) && allowed.contains(&cols));
        if case.problem == Problem::Racetrack {
            assert_eq!(rows, cols);
        }
    }
}

#[test]
fn the_largest_inputs_are_at_the_limit() {
    for case in GENERATED.iter().filter(|case| case.kind == Kind::Largest) {
        assert_eq!(case.board.shape(), square(*sides(case.problem).end()));
    }
}

#[test]
fn generated_starts_and_goals_are_open() {
    for case in GENERATED.iter() {
        if case.problem != Problem::MazeEscape {
            let Shape { rows, cols } = case.input.shape();
            assert_eq!(case.input.get((0, 0)), Some(0.0));
            assert_eq!(case.input.get((rows - 1, cols - 1)), Some(0.0));
        }
    }
}

#[test]
fn every_kind_can_be_generated_at_the_least_size() {
    for problem in PROBLEMS {
        let least = square(*sides(problem).start());
        for kind in KINDS {
            let board = problem.generate(kind, 0, Some(least)).unwrap();
            assert_eq!(board.shape(), least);
        }
    }
}

#[test]
fn a_size_outside_the_limits_is_refused() {
    for problem in PROBLEMS {
        let allowed = sides(problem);
        for kind in KINDS {
            for side in [allowed.start() - 1, allowed.end() + 1] {
                assert!(problem.generate(kind, 0, Some(square(side))).is_err());
            }
        }
    }
}

#[test]
fn a_track_that_is_not_square_is_refused() {
    let size = Shape { rows: 4, cols: 5 };
    let outcome = Problem::Racetrack.generate(Kind::Random, 0, Some(size));
    assert!(outcome.unwrap_err().to_string().contains("square"));
}

/// The answer, as a solver would read it from the tables.
fn answer_from(explanation: &Explanation, shape: Shape) -> u64 {
    let at_goal = |table: &[Vec<Option<u64>>]| table[shape.rows - 1][shape.cols - 1];
    match explanation {
        Explanation::Counts { .. } if shape.cells() == 1 => 1,
        Explanation::Counts {
            from_left,
            from_above,
            ..
        } => (at_goal(from_left).unwrap() + at_goal(from_above).unwrap()) % 20_170_805,
        Explanation::Costs { arriving, .. } => {
            let costs = arriving.iter().filter_map(|(_, table)| at_goal(table));
            costs.min().unwrap()
        }
        Explanation::Fates { ends, .. } => {
            let escaping = ends.iter().flatten().filter(|&&end| end == End::Edge);
            escaping.count() as u64
        }
        other => panic!("an unknown kind of explanation: {other}"),
    }
}

#[test]
fn explanations_agree_with_answers() {
    for case in GENERATED.iter() {
        let explanation = case.problem.explain(&case.input).unwrap();
        let explained = answer_from(&explanation, case.input.shape());
        assert_eq!(
            case.problem.answer(&case.input),
            Ok(explained),
            "{}",
            case.board
        );
    }
}

#[test]
fn a_failing_input_shrinks_to_the_least_that_still_fails() {
    let crashes_past_five_rows = |board: &Board| {
        if board.shape().rows > 5 {
            return Ok(Run::Crashed("out of bounds".into()));
        }
        let answer = Problem::MazeEscape.answer(&board.raster())?;
        Ok(Run::Printed(answer.to_string()))
    };
    let report = Problem::MazeEscape
        .check(0, crashes_past_five_rows)
        .unwrap();
    let failure = report.failure.unwrap();
    assert_eq!(
        failure.input.to_string(),
        format!("6 3\n{}", "UUU\n".repeat(6))
    );
    assert_eq!(failure.expected, 18);
}
