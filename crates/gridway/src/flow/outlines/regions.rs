//! The regions that have outlines: the catchments of points, or the labels of a layer.

use super::rings::{self, Polygon};
use super::sides::{self, Side};
use crate::error::{Result, bail};
use crate::flow::catchments::Nest;
use crate::flow::drainage::Drainage;
use crate::flow::tile::Tile;
use crate::flow::watershed;
use crate::grid::Values;
use crate::space::Pos;
use crate::tiles::LazyRaster;
use std::fmt;
use std::ops::Range;

/// The outlines of some regions. It holds 24 bytes for each of their corners, with those that
/// nested catchments share held once, and makes a region's polygons when they are asked for.
pub struct Outlines {
    /// In the order of the label inside, and then of the one outside.
    sides: Vec<Side>,
    /// The labels of each region. With none, each label from 1 is a region.
    spans: Option<Vec<Range<u32>>>,
}

impl fmt::Debug for Outlines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Outlines({})", self.count())
    }
}

impl Outlines {
    pub(in crate::flow) fn of_catchments(
        drainage: &Drainage,
        points: &[Pos],
        room: Option<u64>,
    ) -> Result<Self> {
        let labels = watershed::labels(drainage, points)?;
        let ranking = Nest::new(drainage, points, &labels)?.ranking();
        let mut ranks = vec![0];
        ranks.extend(ranking.ranks);
        let ranked =
            |tile: &Tile| Ok(tile.unframed(&labels(tile), 0, |label| ranks[label as usize]));
        let sides = sides::find(drainage, ranked, room)?;
        Ok(Self::new(sides, Some(ranking.spans)))
    }

    pub(in crate::flow) fn of_layer(
        drainage: &Drainage,
        layer: &LazyRaster<Tile>,
        room: Option<u64>,
    ) -> Result<Self> {
        let labels = |tile: &Tile| match layer.compute(tile)? {
            Values::U32(labels) => Ok(labels),
            Values::U64(labels) if labels.iter().all(|&label| label < u32::MAX.into()) => {
                Ok(labels.into_iter().map(|label| label as u32).collect())
            }
            _ => bail!("there are too many regions for polygons"),
        };
        Ok(Self::new(sides::find(drainage, labels, room)?, None))
    }

    fn new(mut sides: Vec<Side>, spans: Option<Vec<Range<u32>>>) -> Self {
        sides.sort_unstable_by_key(labels_of);
        Self { sides, spans }
    }

    /// The number of regions.
    pub fn count(&self) -> usize {
        match &self.spans {
            Some(spans) => spans.len(),
            None => self.sides.last().map_or(0, |side| side.inside as usize),
        }
    }

    /// The polygons of the region with this index, from 0. It takes time about in proportion to
    /// their corners, and panics if there is no such region.
    pub fn polygons(&self, region: usize) -> Vec<Polygon> {
        assert!(region < self.count(), "there is no region {region}");
        let span = match &self.spans {
            Some(spans) => spans[region].clone(),
            None => region as u32 + 1..region as u32 + 2,
        };
        let before = |label: u32| self.sides.partition_point(|side| side.inside < label);
        let mut rest = &self.sides[before(span.start)..before(span.end)];
        let mut outline = Vec::new();
        // The sides between two labels are kept or passed over together.
        while let Some(first) = rest.first() {
            let shared = rest.partition_point(|side| labels_of(side) == labels_of(first));
            if !span.contains(&first.outside) {
                outline.extend_from_slice(&rest[..shared]);
            }
            rest = &rest[shared..];
        }
        rings::polygons(outline)
    }
}

fn labels_of(side: &Side) -> u64 {
    (u64::from(side.inside) << 32) | u64::from(side.outside)
}
