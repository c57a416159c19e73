//! Finding the pieces under a window, in time that grows with their number and hardly with that of
//! all the others.
//!
//! It is a tree of bounding boxes. Each node's windows are halved along its longer side.

use crate::space::Window;

pub(super) struct Index {
    /// In preorder, so a node's first child comes right after it.
    nodes: Vec<Node>,
}

struct Node {
    bounds: Window,
    /// The number of a leaf's window.
    leaf: Option<usize>,
    /// The first node after all of those below this one.
    next: usize,
}

impl Index {
    pub fn new(windows: impl Iterator<Item = Window>) -> Self {
        let mut numbered: Vec<_> = windows.enumerate().collect();
        let mut index = Self {
            nodes: Vec::with_capacity(2 * numbered.len()),
        };
        index.add(&mut numbered);
        index
    }

    fn add(&mut self, windows: &mut [(usize, Window)]) {
        let Some(&(number, mut bounds)) = windows.first() else {
            return;
        };
        for &(_, window) in &*windows {
            bounds = around_both(bounds, window);
        }
        let place = self.nodes.len();
        self.nodes.push(Node {
            bounds,
            leaf: (windows.len() == 1).then_some(number),
            next: 0,
        });
        if windows.len() > 1 {
            let half = windows.len() / 2;
            if bounds.shape.rows > bounds.shape.cols {
                windows.select_nth_unstable_by_key(half, |(_, window)| window.corner.row);
            } else {
                windows.select_nth_unstable_by_key(half, |(_, window)| window.corner.col);
            }
            self.add(&mut windows[..half]);
            self.add(&mut windows[half..]);
        }
        self.nodes[place].next = self.nodes.len();
    }

    /// The numbers of the windows that share a cell with this one, in order.
    pub fn under(&self, window: Window) -> Vec<usize> {
        let mut numbers: Vec<_> = self.leaves(window).filter_map(|node| node.leaf).collect();
        numbers.sort_unstable();
        numbers
    }

    fn leaves(&self, window: Window) -> impl Iterator<Item = &Node> {
        let mut place = 0;
        std::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(place)?;
                if is_empty(node.bounds.overlap(window)) {
                    place = node.next;
                    continue;
                }
                place += 1;
                if node.leaf.is_some() {
                    return Some(node);
                }
            }
        })
    }

    /// Whether every cell of `whole` is in some window.
    pub fn covers(&self, whole: Window) -> bool {
        let mut unchecked = vec![whole];
        while let Some(rest) = unchecked.pop() {
            let Some(leaf) = self.leaves(rest).next() else {
                return false;
            };
            let covered = leaf.bounds.overlap(rest);
            let above = Window::new(rest.corner.row..covered.corner.row, rest.cols());
            let below = Window::new(covered.rows().end..rest.rows().end, rest.cols());
            let left = Window::new(covered.rows(), rest.corner.col..covered.corner.col);
            let right = Window::new(covered.rows(), covered.cols().end..rest.cols().end);
            for side in [above, below, left, right] {
                if !is_empty(side) {
                    unchecked.push(side);
                }
            }
        }
        true
    }
}

fn is_empty(window: Window) -> bool {
    window.shape.rows == 0 || window.shape.cols == 0
}

fn around_both(one: Window, other: Window) -> Window {
    let top = one.corner.row.min(other.corner.row);
    let left = one.corner.col.min(other.corner.col);
    let bottom = one.rows().end.max(other.rows().end);
    let right = one.cols().end.max(other.cols().end);
    Window::new(top..bottom, left..right)
}
