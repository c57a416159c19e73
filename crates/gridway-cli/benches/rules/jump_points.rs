//! `grid_pathfinding`: jump point search on even ground, with eight moves and free turns.
//!
//! It always cuts corners. It searches with 99/70 for √2 and returns no cost, so its route is
//! measured here with √2 itself. That route is not always a shortest one.

use crate::peer::{Course, Peer};
use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};
use gridway::{Headings, Pos};
use std::f64::consts::SQRT_2;

pub struct JumpPoints(PathingGrid);

fn point(pos: Pos) -> Point {
    Point::new(pos.col as i32, pos.row as i32)
}

/// It joins two waypoints by diagonal moves, and then straight ones.
fn distance(from: Point, to: Point) -> f64 {
    let across = from.x.abs_diff(to.x);
    let down = from.y.abs_diff(to.y);
    f64::from(across.min(down)) * SQRT_2 + f64::from(across.abs_diff(down))
}

impl Peer for JumpPoints {
    const NAME: &str = "grid_pathfinding";
    const IS_EXACT: bool = false;

    fn new(course: Course) -> Self {
        assert!(course.moves == Headings::EIGHT && course.turn == 0 && course.cuts_corners);
        let shape = course.grid.shape();
        let mut map = PathingGrid::new(shape.cols, shape.rows, false);
        for row in 0..shape.rows {
            for col in 0..shape.cols {
                let is_wall = course.grid.get((row, col)).unwrap().is_wall();
                map.grid.set(col as i32, row as i32, is_wall);
            }
        }
        map.initialize();
        map.generate_components();
        Self(map)
    }

    fn cost(&mut self, start: Pos, goal: Pos) -> Option<f64> {
        let waypoints = self
            .0
            .get_waypoints_single_goal(point(start), point(goal), false)?;
        let legs = waypoints.array_windows();
        Some(legs.map(|&[from, to]| distance(from, to)).sum())
    }
}
