//! The part of a flow's public face that gives catchments and rivers as shapes and figures.

use super::api::Flow;
use super::arrow_grid::ArrowGrid;
use super::catchments::{self, LongestPath};
use super::layer::Layer;
use super::network::Network;
use super::outlines::Outlines;
use super::threshold::Threshold;
use crate::control::option;
use crate::error::Result;
use crate::space::Pos;
use crate::tiles::{Part, Pass, Reader, Sink, Source};
use std::sync::Arc;

/// Under a limit on memory, outlines may take one part in so many. Labelling a tile takes far less
/// than the plan allows for it, which leaves that much.
const PARTS_OF_LIMIT: u64 = 4;

impl Flow {
    /// The outline of each point's whole catchment, with those of the points above it. It takes a
    /// few passes over the cells, however many points there are.
    ///
    /// ```
    /// use gridway::{Flow, Pos};
    ///
    /// let flow: Flow = "RRR\nUUD".parse()?;
    /// let catchments = flow.catchments(&[Pos::new(0, 0), Pos::new(0, 1)])?;
    /// let corners = [(0, 0), (0, 2), (2, 2), (2, 0)].map(Pos::from);
    /// assert_eq!(catchments.polygons(1)[0].rings, [corners]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn catchments(&self, points: &[Pos]) -> Result<Outlines> {
        Outlines::of_catchments(&self.drainage, points, self.room_for_outlines())
    }

    /// The outline of each basin, in the order of [`Layer::Basins`].
    pub fn basin_outlines(&self) -> Result<Outlines> {
        self.outlines(&Layer::Basins)
    }

    /// The outline of each link's sub-basin, in the order of [`Flow::network`].
    pub fn subbasin_outlines(&self, threshold: Threshold) -> Result<Outlines> {
        self.outlines(&Layer::Subbasins(threshold))
    }

    fn outlines(&self, layer: &Layer) -> Result<Outlines> {
        let labels = layer.prepare(&self.drainage)?;
        Outlines::of_layer(&self.drainage, &labels, self.room_for_outlines())
    }

    fn room_for_outlines(&self) -> Option<u64> {
        self.limit.map(|bytes| bytes / PARTS_OF_LIMIT)
    }

    /// The mean of a raster over each point's whole catchment, by area; `None` if it has no value
    /// there. It may have any grid and coordinate system: each cell takes the value under its
    /// centre, after any scale and offset, and no data is left out.
    ///
    /// ```
    /// use gridway::{Flow, Pos, Raster};
    ///
    /// let flow: Flow = "RRR".parse()?;
    /// let rain = Raster::new(1, 3, vec![1.0, 2.0, 9.0])?;
    /// assert_eq!(flow.means(&[Pos::new(0, 1)], rain)?, [Some(1.5)]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn means(&self, points: &[Pos], values: impl Source) -> Result<Vec<Option<f64>>> {
        catchments::means(&self.drainage, points, Arc::new(values))
    }

    /// The longest flow path into each point. It takes a few passes over the cells, however many
    /// points there are.
    pub fn longest_paths(&self, points: &[Pos]) -> Result<Vec<LongestPath>> {
        catchments::longest_paths(&self.drainage, points)
    }

    /// The streams as links, each with the one that it flows into.
    ///
    /// ```
    /// use gridway::{Flow, Threshold};
    ///
    /// let network = "RDL\n#D#".parse::<Flow>()?.network(Threshold::Cells(1))?;
    /// assert_eq!((network.link(0).next_id, network.link(1).upstream), (Some(2), 4));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn network(&self, threshold: Threshold) -> Result<Network> {
        Network::new(&self.drainage, threshold)
    }

    /// A function that lists the cells of a longest path, given its point. It holds a byte a cell.
    pub(crate) fn path_lister(&self) -> Result<impl Fn(&LongestPath, Pos) -> Vec<Pos> + Sync> {
        self.drainage.require_unlimited(option("longest-path"))?;
        let arrows = self.drainage.arrows()?;
        let lattice = self.drainage.lattice;
        Ok(move |path: &LongestPath, point| ArrowGrid::of(&arrows, lattice).path(path.from, point))
    }

    /// Writes an aligned raster as it is, within the flow's own limit on memory.
    pub(crate) fn copy(&self, source: &dyn Source, sink: &mut dyn Sink) -> Result<()> {
        sink.start(source.header())?;
        let plan = &self.drainage.plan;
        let pack = |part: &Part| Ok((part.window, sink.pack(part.window, &part.raster.values)?));
        let pass = Pass::new("writing", plan, Reader::new(source, plan));
        pass.run(pack, |(window, packed)| sink.put(window, packed))
    }
}
