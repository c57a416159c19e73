//! The rules in words.

use super::model::Model;
use super::options::{Charge, Inflation, Rules};
use crate::support::counted;

impl Model {
    /// The rules in force, as one line.
    pub fn describe(&self) -> String {
        let Rules {
            moves: _,
            step: _,
            turn,
            max_angle,
            min_run,
            max_run,
            min_run_metres,
            max_run_metres,
            free_ends,
            max_turns,
            charge,
            diagonal,
            cut_corners,
            graze_corners,
            one_way,
            clearance,
            body,
            inflate,
            metric,
            max_grade,
            grade_cost,
        } = &self.rules;
        let mut parts = vec![format!(
            "moves {}, step {}, turn {turn}",
            self.moves, self.step
        )];
        if self.given_grid().is_weighted() || inflate.is_some() {
            parts.push(match charge {
                Charge::Enter => "weight of the cell entered".into(),
                Charge::Mean => "mean weight of both cells".into(),
            });
        }
        if let Some(angle) = max_angle {
            parts.push(format!("turns up to {angle}°"));
        }
        let in_metres = |metres: f64| format!("{metres} m");
        let least = min_run_metres
            .map(in_metres)
            .or((*min_run > 1).then(|| min_run.to_string()));
        if let Some(least) = least {
            parts.push(format!("runs of {least} or more"));
            if *free_ends {
                parts.push("free ends".into());
            }
        }
        if let Some(metres) = max_run_metres {
            parts.push(format!("runs of {metres} m or less"));
        }
        if let Some(most) = max_run {
            parts.push(format!("runs of {most} or fewer"));
        }
        if let Some(most) = max_turns {
            parts.push(format!("at most {}", counted(most, "turn")));
        }
        if let Some(length) = diagonal {
            parts.push(format!("diagonal {length}"));
        }
        if *cut_corners {
            parts.push("corners cut".into());
        } else if *graze_corners {
            parts.push("corners grazed".into());
        }
        if *one_way {
            parts.push("one-way aisles".into());
        }
        if let Some(radius) = clearance {
            parts.push(format!("clearance {radius}"));
        }
        if let Some(body) = body {
            parts.push(format!("body {body}"));
        }
        if let Some(Inflation { radius, cost }) = inflate {
            parts.push(format!("walls inflated by {cost} within {radius}"));
        }
        if let Some(grade) = max_grade {
            parts.push(format!("grades up to {grade}%"));
        }
        if let Some(costs) = grade_cost {
            parts.push(format!("grade cost {costs}"));
        }
        if *metric {
            parts.push("lengths in metres".into());
        }
        parts.join(", ")
    }
}
