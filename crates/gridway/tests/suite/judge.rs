//! The judge problems: unusual inputs, generated inputs, explanations, and checking a program.

use gridway::judge::{self, Board, Explanation, Kind, Problem, Run};
use gridway::{End, ErrorKind, Heading, Pos, Raster, Shape};
use std::collections::{HashMap, VecDeque};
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

#[test]
fn a_program_is_never_given_an_input_twice() {
    let mut given = Vec::new();
    let wrong_past_four_rows = |board: &Board| {
        assert!(!given.contains(board), "{board}");
        given.push(board.clone());
        let answer = Problem::Pedestrian.answer(&board.raster())?;
        let error = u64::from(board.shape().rows > 4);
        Ok(Run::Printed((answer + error).to_string()))
    };
    let report = Problem::Pedestrian.check(0, wrong_past_four_rows).unwrap();
    assert_eq!(
        report.failure.unwrap().input.to_string(),
        "5 1\n0\n0\n0\n0\n0\n"
    );
}

#[test]
fn shrinking_soon_gives_up_on_a_program_that_times_out() {
    let mut time_outs = 0;
    let wrong_on_eight_rows_and_slow_on_fewer = |board: &Board| {
        if board.shape().cells() == 64 {
            return Ok(Run::Printed("0".into()));
        }
        if board.to_string() == "3 3\n0 0 0\n0 0 0\n0 0 0\n" {
            return Ok(Run::Printed("900".into()));
        }
        time_outs += 1;
        Ok(Run::TimedOut)
    };
    let report = Problem::Racetrack
        .check(0, wrong_on_eight_rows_and_slow_on_fewer)
        .unwrap();
    assert_eq!(report.failure.unwrap().input.shape(), square(8));
    assert_eq!(time_outs, 6);
}

fn track_working(rows: &str) -> String {
    let input: Raster = rows.parse().unwrap();
    Problem::Racetrack.explain(&input).unwrap().to_string()
}

#[test]
fn the_working_marks_a_dearer_arrival_that_wins() {
    let working = track_working("[[0,0,0,0,0],[0,1,1,1,0],[0,0,1,0,0],[1,0,0,0,1],[0,1,1,0,0]]");
    let sentence = "At 3,3 a dearer arrival wins: 2300* moving down goes straight on, \
        and the cheapest, 2100! moving right, costs more in the end.\n";
    assert!(working.ends_with(sentence), "{working}");
    assert_eq!(working.matches(['*', '!']).count(), 4, "{working}");
}

/// The least cost to the goal on going on from an arrival, by relaxing until nothing changes.
fn cost_in_all(input: &Raster, cell: Pos, heading: Heading, cost: u64) -> u64 {
    let side = input.shape().rows;
    let mut least = HashMap::new();
    let mut arrivals = VecDeque::from([(cell, heading, cost)]);
    let mut best = u64::MAX;
    while let Some((cell, heading, cost)) = arrivals.pop_front() {
        if least
            .get(&(cell, heading))
            .is_some_and(|&known| known <= cost)
        {
            continue;
        }
        least.insert((cell, heading), cost);
        if cell == Pos::new(side - 1, side - 1) {
            best = best.min(cost);
        }
        for way in [Heading::N, Heading::E, Heading::S, Heading::W] {
            let (down, right) = way.delta();
            let row = cell.row.wrapping_add_signed(down);
            let col = cell.col.wrapping_add_signed(right);
            if row < side && col < side && input.get((row, col)) == Some(0.0) {
                let step = if way == heading { 100 } else { 600 };
                arrivals.push_back((Pos::new(row, col), way, cost + step));
            }
        }
    }
    best
}

#[test]
fn a_cell_is_marked_just_where_every_cheapest_arrival_costs_more_in_all() {
    for case in GENERATED
        .iter()
        .filter(|case| case.problem == Problem::Racetrack)
    {
        let explanation = case.problem.explain(&case.input).unwrap();
        let working = explanation.to_string();
        let Explanation::Costs {
            arriving, route, ..
        } = &explanation
        else {
            panic!("{working}");
        };
        for cell in route.cells().skip(1) {
            let mut arrivals = Vec::new();
            for (heading, costs) in arriving {
                arrivals.extend(costs[cell.row][cell.col].map(|cost| (cost, *heading)));
            }
            let (cheapest, _) = *arrivals.iter().min().unwrap();
            arrivals.retain(|&(cost, _)| cost == cheapest);
            let all_lose = arrivals.iter().all(|&(cost, heading)| {
                cost_in_all(&case.input, cell, heading, cost) > route.cost() as u64
            });
            let is_marked = working.contains(&format!("At {cell} "));
            assert_eq!(is_marked, all_lose, "{cell} of\n{}", case.board);
        }
    }
}
