//! Making layers: each is prepared on the border graph, and then all are painted in one pass over the tiles.

use super::arrow::{NO_DATA, PIT};
use super::forest::{Amount, Stretch};
use super::seeds::{self, is_wide};
use super::sum::Sum;
use super::tile::Tile;
use super::tiles::Reader;
use super::{Accumulation, Encoding, Flow, Layer};
use crate::control::{lock, note};
use crate::error::{Result, bail, invalid};
use crate::geo::Ground;
use crate::grid::{Raster, Sample, Values, each_type};
use crate::memory;
use crate::space::{Heading, Pos};
use crate::tiles::{Sink, Source};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

type Paint<'a> = Box<dyn Fn(&Tile) -> Result<Values> + Sync + 'a>;

pub(super) struct Painter<'a> {
    /// No values, of the layer's type.
    like: Values,
    nodata: f64,
    pub paint: Paint<'a>,
}

fn painter<'a>(
    like: Values,
    nodata: f64,
    paint: impl Fn(&Tile) -> Result<Values> + Sync + 'a,
) -> Result<Painter<'a>> {
    Ok(Painter {
        like,
        nodata,
        paint: Box::new(paint),
    })
}

impl Flow {
    /// A pass that keeps one value for each border cell.
    fn at_borders<T: Copy + Send>(
        &self,
        solve: impl Fn(&Tile) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let mut all = Vec::with_capacity(self.borders.nodes(self.tiles.tiling.count() - 1).end + 1);
        let at_rim = |tile: &Tile| {
            solve(tile).map(|values| tile.rim().map(|cell| values[cell]).collect::<Vec<_>>())
        };
        self.each_tile("joining tiles", None, at_rim, |rim| {
            all.extend(rim);
            Ok(())
        })?;
        Ok(all)
    }

    /// What enters at each border cell, given each cell's own amount.
    pub(super) fn gathered<T: Amount>(
        &self,
        own: impl Fn(&Tile) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let alone = self.at_borders(|tile| {
            let mut amounts = own(tile)?;
            tile.gather(&mut amounts);
            Ok(amounts)
        })?;
        Ok(self.borders.gather(|node, _| alone[node]))
    }

    /// A function that gives the whole path of each cell of a tile, given each cell's own stretch.
    pub(super) fn descent<'a, S: Stretch + 'a>(
        &'a self,
        own: impl Fn(&Tile) -> Vec<S> + Sync + 'a,
    ) -> Result<impl Fn(&Tile) -> Vec<S> + Sync + 'a> {
        let descended = self
            .borders
            .descend(self.at_borders(|tile| Ok(seeds::descend(tile, own(tile), [])))?);
        Ok(move |tile: &Tile| {
            seeds::descend(tile, own(tile), self.borders.onward(tile.index, &descended))
        })
    }

    /// A tile's cells that lie on loops across tiles.
    pub(super) fn shared_loop_cells(&self, tile: &Tile) -> impl Iterator<Item = usize> {
        self.borders
            .loop_entries(tile.index)
            .flat_map(|slot| tile.path_out(tile.in_slot(slot)))
    }

    /// A tile's outlets, with those whose arrow points into another tile's no data.
    pub(super) fn outlets(&self, tile: &Tile) -> Vec<usize> {
        let mut shared: Vec<_> = self
            .borders
            .shared_roots(tile.index)
            .into_iter()
            .map(|pos| tile.cell(pos))
            .collect();
        let mut looped = tile.filled(false);
        self.shared_loop_cells(tile)
            .for_each(|cell| looped[cell] = true);
        shared.retain(|&cell| !looped[cell]);
        shared.extend(tile.outlets.iter().map(|&cell| cell as usize));
        shared
    }

    pub(super) fn ground(&self, option: &str) -> Result<Ground> {
        Ground::new(self.georef(), self.shape(), option)
            .map_err(|error| self.tiles.source.header().blame(error))
    }

    pub(super) fn painter<'a>(&'a self, layer: &'a Layer) -> Result<Painter<'a>> {
        self.check(layer)?;
        let (borders, wide) = (&self.borders, is_wide(self.shape()));
        let whole = if wide {
            Values::U64(vec![])
        } else {
            Values::U32(vec![])
        };
        match layer {
            Layer::Fate => {
                let fates = borders.fates();
                painter(Values::U8(vec![]), 0.0, move |tile| {
                    Ok(seeds::fates(tile, &borders.onward(tile.index, &fates)))
                })
            }
            Layer::Basins => {
                let basins = borders.basins();
                painter(whole, 0.0, move |tile| {
                    Ok(basins.seeds(tile.index).ids(tile, wide))
                })
            }
            &Layer::Accumulation(Accumulation {
                exclude_self,
                weights: None,
                metric: false,
            }) => {
                let (counts, most) = (
                    borders.counts(),
                    if wide {
                        u64::MAX as f64
                    } else {
                        u32::MAX.into()
                    },
                );
                let paint = move |tile: &Tile| {
                    Ok(borders
                        .inflows(tile.index, &counts)
                        .counts(tile, exclude_self, wide))
                };
                painter(whole, if exclude_self { most } else { 0.0 }, paint)
            }
            Layer::Accumulation(options) => self.sums(options),
            Layer::Distance => self.distances(None),
            Layer::DistanceMetres => self.distances(Some(self.ground("--metric")?)),
            Layer::Watershed(points) => {
                let labels = self.labels(points)?;
                painter(Values::U32(vec![]), 0.0, move |tile| {
                    Ok(tile.unframed(&labels(tile), 0, |id| id).into())
                })
            }
            Layer::Streams(min_cells) => {
                let orders = Raster::of(self.shape(), self.network(*min_cells)?.orders.into());
                painter(Values::U8(vec![]), 0.0, move |tile| {
                    Ok(orders.read(tile.window)?.values)
                })
            }
            Layer::Recode(encoding) => self.recoded(*encoding),
        }
    }

    fn sums<'a>(&'a self, options: &'a Accumulation) -> Result<Painter<'a>> {
        let ground = options
            .metric
            .then(|| self.ground("--metric"))
            .transpose()?;
        let weights = options
            .weights
            .as_deref()
            .map(|weights| Reader::new(weights, &self.tiles.plan));
        let own = move |tile: &Tile| -> Result<(Vec<f64>, usize)> {
            let (mut own, missing) = match &weights {
                Some(weights) => seeds::weights(tile, &weights.read(tile.window)?)?,
                None => (tile.ones::<f64>(), 0),
            };
            for ((row, cells), ground) in tile.rows().zip(ground.iter().cycle()) {
                let area = ground.square_km(row);
                own[cells].iter_mut().for_each(|weight| *weight *= area);
            }
            Ok((own, missing))
        };
        let missing = AtomicUsize::new(0);
        let gathered = self.gathered(|tile| {
            let (own, here) = own(tile)?;
            missing.fetch_add(here, Relaxed);
            Ok(own.into_iter().map(Sum::of).collect())
        })?;
        if let missing @ 1.. = missing.into_inner() {
            note(format!(
                "{missing} cells have an arrow but no weight, and add 0"
            ));
        }
        painter(Values::F64(vec![]), f64::NAN, move |tile| {
            self.borders.inflows(tile.index, &gathered).sums(
                tile,
                &own(tile)?.0,
                options.exclude_self,
            )
        })
    }

    fn distances(&self, ground: Option<Ground>) -> Result<Painter<'_>> {
        let lengths = self.descent(move |tile| {
            let mut lengths = tile.filled(Sum::default());
            for (row, cells) in tile.rows() {
                let moves = Heading::ALL.map(|heading| {
                    ground.map_or(1.0, |ground| ground.metres(row, heading.delta()))
                });
                let length = |cell: usize| {
                    Sum::of(
                        moves
                            .get(usize::from(tile.arrows[cell]))
                            .copied()
                            .unwrap_or(0.0),
                    )
                };
                cells.for_each(|cell| lengths[cell] = length(cell));
            }
            self.outlets(tile)
                .into_iter()
                .for_each(|cell| lengths[cell] = Sum::default());
            lengths
        })?;
        painter(Values::F64(vec![]), f64::NAN, move |tile| {
            Ok(tile.unframed(&lengths(tile), f64::NAN, Sum::value).into())
        })
    }

    /// The number, from 1, of the first point that each cell of a tile drains through.
    pub(super) fn labels<'a>(
        &'a self,
        points: &'a [Pos],
    ) -> Result<impl Fn(&Tile) -> Vec<u32> + Sync + 'a> {
        let by_tile = self.by_tile(points)?;
        self.descent(move |tile| {
            let mut labels = tile.filled(0);
            for &point in by_tile.get(&tile.index).into_iter().flatten().rev() {
                let cell = tile.cell(points[point]);
                labels[cell] = if tile.arrows[cell] == NO_DATA {
                    0
                } else {
                    point as u32 + 1
                };
            }
            labels
        })
    }

    fn recoded(&self, encoding: Encoding) -> Result<Painter<'_>> {
        let (codes, like) = encoding.written()?;
        if codes[usize::from(PIT)].is_none() && self.summary().ending(super::End::Pit) > 0 {
            bail!(
                "the raster has pits, and the {encoding} table has no code for them; choose another --to-encoding"
            );
        }
        let codes = codes.map(|code| f64::from(code.unwrap_or(0)));
        let no_data = codes[usize::from(NO_DATA)];
        if no_data < 0.0 && self.summary().cells < self.shape().cells() as u64 {
            note(format!(
                "the {encoding} table has no code for no data, so it is written as {no_data}; to read a .npy or .csv back, pass --nodata {no_data}"
            ));
        }
        fn write<T: Sample>(_: &[T], tile: &Tile, codes: [f64; 10]) -> Values {
            let codes = codes.map(T::from_f64);
            T::wrap(
                tile.unframed(&tile.arrows, codes[usize::from(NO_DATA)], |arrow| {
                    codes[usize::from(arrow)]
                }),
            )
        }
        painter(like.clone(), no_data, move |tile| {
            Ok(each_type!(&like, like => write(like, tile, codes)))
        })
    }

    /// Paints all tiles into one array.
    pub(super) fn paint_whole(
        &self,
        like: &Values,
        paint: impl Fn(&Tile) -> Result<Values> + Sync,
    ) -> Result<Values> {
        let (shape, size) = (self.shape(), like.value_type().size());
        memory::check((shape.cells() * size) as f64, || {
            format!("a result of {shape} cells")
        })?;
        let mut whole = like.value_type().zeros(shape.cells());
        // A lock for each row lets the threads share the cost of touching new memory.
        let rows: Vec<_> = whole
            .bytes_mut()
            .chunks_mut(shape.cols * size)
            .map(Mutex::new)
            .collect();
        let place = |tile: &Tile| {
            let (values, cols) = (paint(tile)?, tile.window.cols());
            for (row, part) in rows[tile.window.rows()]
                .iter()
                .zip(values.bytes().chunks(cols.len() * size))
            {
                lock(row)[cols.start * size..cols.end * size].copy_from_slice(part);
            }
            Ok(())
        };
        self.each_tile("filling in", None, place, Ok)?;
        drop(rows);
        Ok(whole)
    }

    /// Fails at once if a layer cannot be made, so that no long work is lost.
    fn check(&self, layer: &Layer) -> Result<()> {
        match layer {
            Layer::Accumulation(Accumulation {
                weights: Some(weights),
                ..
            }) => {
                weights.header().require_aligned(
                    "raster of weights",
                    self.shape(),
                    self.georef(),
                )?;
                let held = weights.block().unwrap_or(weights.header().shape).cells()
                    * weights.header().value_type.size();
                let room = self.tiles.plan.limit.map_or(f64::INFINITY, |_| {
                    self.tiles.plan.read_ahead + (2 << 20) as f64
                });
                let too_large = || {
                    invalid!("the weights do not fit in --memory; store them as a tiled GeoTIFF")
                };
                if held as f64 > room {
                    Err(weights.header().blame(too_large()))
                } else {
                    Ok(())
                }
            }
            Layer::Streams(_) => self.require_unlimited("--streams"),
            Layer::Recode(encoding) => encoding.written().map(drop),
            _ => Ok(()),
        }
    }

    /// One layer, in memory.
    pub fn layer(&self, layer: &Layer) -> Result<Raster> {
        let Painter {
            like,
            nodata,
            paint,
        } = self.painter(layer)?;
        Ok(Raster::result(
            self.shape(),
            self.paint_whole(&like, paint)?,
            nodata,
            &self.tiles.source.header().georef,
        ))
    }

    /// Writes layers tile by tile, in one pass if memory allows.
    pub fn write(&self, outputs: &mut [(Layer, &mut dyn Sink)]) -> Result<()> {
        outputs
            .iter()
            .try_for_each(|(layer, _)| self.check(layer))?;
        for together in outputs.chunks_mut(self.tiles.plan.layers) {
            let mut jobs = Vec::new();
            for (layer, sink) in together {
                let Painter {
                    like,
                    nodata,
                    paint,
                } = self.painter(layer)?;
                let mut header = crate::grid::Header::new(self.shape(), like.value_type());
                header.nodata = Some(nodata);
                header.georef = self.tiles.source.header().georef.clone();
                sink.start(&header)?;
                jobs.push((paint, &**sink));
            }
            let pack = |tile: &Tile| {
                let packed = jobs
                    .iter()
                    .map(|(paint, sink)| sink.pack(tile.window, &paint(tile)?));
                Ok((tile.window, packed.collect::<Result<Vec<_>>>()?))
            };
            self.each_tile("writing", None, pack, |(window, packed)| {
                jobs.iter()
                    .zip(packed)
                    .try_for_each(|((_, sink), packed)| sink.put(window, packed))
            })?;
        }
        Ok(())
    }
}
