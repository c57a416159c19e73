//! `fast_paths`: a contraction hierarchy over the graph of cell and heading that `astar` searches.

use crate::astar::{AStar, STRAIGHT, State};
use crate::peer::{Course, Peer};
use fast_paths::{FastGraph, InputGraph, Params, PathCalculator};
use gridway::Pos;
use std::collections::HashMap;

pub struct Hierarchy {
    moves: AStar,
    /// The node of each state that a move can enter.
    nodes: HashMap<State, usize>,
    graph: FastGraph,
    calculator: PathCalculator,
}

impl Peer for Hierarchy {
    const NAME: &str = "fast_paths";

    fn new(course: Course) -> Self {
        let moves = AStar::new(course);
        // A list beside the map keeps the graph the same from run to run.
        let mut states = Vec::new();
        let mut nodes = HashMap::new();
        for cell in moves.open_cells() {
            for (state, _) in moves.successors((cell, None)) {
                nodes.insert(state, states.len());
                states.push(state);
            }
        }
        let mut input = InputGraph::new();
        for (node, &state) in states.iter().enumerate() {
            for (next, cost) in moves.successors(state) {
                input.add_edge(node, nodes[&next], cost as usize);
            }
        }
        input.freeze();
        // Shorter witness searches than the default, as in the crate's own tests on road maps. The
        // default takes far longer to prepare, though its queries may be quicker.
        let graph = fast_paths::prepare_with_params(&input, &Params::new(0.1, 100, 3, 100));
        Self {
            calculator: fast_paths::create_calculator(&graph),
            moves,
            nodes,
            graph,
        }
    }

    /// From the state after any first move, to the goal in any heading.
    fn cost(&mut self, start: Pos, goal: Pos) -> Option<f64> {
        if start == goal {
            return Some(0.0);
        }
        let mut sources = Vec::new();
        for (state, cost) in self.moves.successors((self.moves.cell(start), None)) {
            sources.push((self.nodes[&state], cost as usize));
        }
        let mut targets = Vec::new();
        for &heading in &self.moves.headings {
            if let Some(&node) = self.nodes.get(&(self.moves.cell(goal), Some(heading))) {
                targets.push((node, 0));
            }
        }
        let calculator = &mut self.calculator;
        let path = calculator.calc_path_multiple_sources_and_targets(&self.graph, sources, targets);
        Some(path?.get_weight() as f64 / STRAIGHT as f64)
    }
}
