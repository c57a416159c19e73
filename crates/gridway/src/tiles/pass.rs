//! One pass over the tiles, on all threads, with its results in a fixed order.

use super::plan::Plan;
use crate::control;
use crate::error::Result;
use crate::space::Window;

/// Gets the tiles of a plan ready for work. Any thread may call it.
pub(crate) trait Loader: Sync {
    type Tile;

    /// Loads the tile with this number. `spent` is the one that this thread has just finished with,
    /// so that its buffers can be used again.
    fn load(&self, index: usize, spent: Option<Self::Tile>) -> Result<Self::Tile>;

    /// Where a loaded tile lies, without its halo.
    fn window(tile: &Self::Tile) -> Window;
}

/// A pass that has yet to run. It reports progress, and stops if it is cancelled.
///
/// Results are handed on in the order of the tiles, so neither they nor the first error depend on
/// timing. Each thread holds one tile, and at most a few results that wait for their turn.
pub(crate) struct Pass<'a, L> {
    task: &'static str,
    plan: &'a Plan,
    loader: L,
    /// The tiles to visit, if not all.
    chosen: Option<Vec<usize>>,
}

impl<'a, L: Loader> Pass<'a, L> {
    /// A pass over all tiles. `task` names it in reports of progress.
    pub fn new(task: &'static str, plan: &'a Plan, loader: L) -> Self {
        Self {
            task,
            plan,
            loader,
            chosen: None,
        }
    }

    /// Visits these tiles alone, in this order.
    pub fn only(mut self, tiles: impl IntoIterator<Item = usize>) -> Self {
        self.chosen = Some(tiles.into_iter().collect());
        self
    }

    /// Runs `work` on each tile, and hands its results to `consume` one at a time.
    pub fn run<T: Send>(
        self,
        work: impl Fn(&L::Tile) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let chosen = self.chosen.as_deref();
        let count = chosen.map_or(self.plan.tiling.count(), <[usize]>::len);
        let visit = |last: &mut Option<L::Tile>, turn: usize| {
            let index = chosen.map_or(turn, |chosen| chosen[turn]);
            let tile = self.loader.load(index, last.take())?;
            work(last.insert(tile))
        };
        control::with_threads(self.plan.threads, || {
            control::in_order(self.task, count, visit, |_, result| consume(result))
        })
    }

    /// Appends to `all` the items that `work` finds in each tile.
    pub fn append_to<T: Send>(
        self,
        all: &mut Vec<T>,
        work: impl Fn(&L::Tile) -> Result<Vec<T>> + Sync,
    ) -> Result<()> {
        self.run(work, |found| {
            all.extend(found);
            Ok(())
        })
    }

    /// The items that `work` finds in all the tiles.
    pub fn collect<T: Send>(
        self,
        work: impl Fn(&L::Tile) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        self.append_to(&mut all, work)?;
        Ok(all)
    }
}

/// For a pass whose work fetches what it needs by the tile's number.
pub(crate) struct Numbers<'a>(pub &'a Plan);

pub(crate) struct Numbered {
    pub index: usize,
    pub window: Window,
}

impl Loader for Numbers<'_> {
    type Tile = Numbered;

    fn load(&self, index: usize, _: Option<Numbered>) -> Result<Numbered> {
        let window = self.0.tiling.window(index);
        Ok(Numbered { index, window })
    }

    fn window(tile: &Numbered) -> Window {
        tile.window
    }
}
