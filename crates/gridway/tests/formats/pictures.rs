//! Pictures, read back from their SVG.

use gridway::render::Picture;
use gridway::{Encoding, Flow, Georef, Pos, Raster, Threshold};
use roxmltree::{Document, Node};

/// Rows that drain east into the last column, which drains south.
fn valley(rows: usize, cols: usize, georef: Option<Georef>) -> Flow {
    let mut row = vec![1u8; cols];
    row[cols - 1] = 4;
    let mut raster = Raster::new(rows, cols, row.repeat(rows)).unwrap();
    if let Some(georef) = georef {
        raster = raster.with_georef(georef);
    }
    Flow::new(raster, Encoding::Esri).unwrap()
}

fn metres(cell_size: f64) -> Option<Georef> {
    Georef::metres([0.0, cell_size, 0.0, 0.0, 0.0, -cell_size]).ok()
}

fn map_of(flow: &Flow, points: &[Pos]) -> Picture<'static> {
    let picture = Picture::catchments(flow, points, None).unwrap();
    picture.with_points(points)
}

fn number(node: Node, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

fn named<'a>(svg: &'a Document, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    svg.descendants().filter(move |node| node.has_tag_name(tag))
}

fn texts<'a>(svg: &'a Document) -> Vec<&'a str> {
    named(svg, "text").filter_map(|node| node.text()).collect()
}

/// The scale bar's pixels and its caption, which come last.
fn scale_bar<'a>(svg: &'a Document) -> (f64, &'a str) {
    let mut black = named(svg, "rect").filter(|node| node.attribute("height") == Some("8"));
    (
        number(black.next().unwrap(), "width"),
        texts(svg).pop().unwrap(),
    )
}

#[test]
fn degrees_are_drawn_in_the_proportions_of_the_ground() {
    // At 60° on WGS 84, a degree of longitude is 55.800 km and one of latitude 111.412 km.
    let georef = Georef::degrees([10.0, 0.02, 0.0, 62.0, 0.0, -0.02]).ok();
    let text = map_of(&valley(200, 200, georef), &[]).svg().unwrap();
    let svg = Document::parse(&text).unwrap();
    let image = named(&svg, "image").next().unwrap();
    let width = number(image, "width");
    assert!((width - number(image, "height") * 55.8 / 111.412).abs() < 1.0);

    let (pixels, caption) = scale_bar(&svg);
    assert_eq!(caption, "50 km at 60.0°N");
    assert!(
        (pixels - width * 50.0 / (4.0 * 55.8)).abs() < 1.0,
        "{pixels}"
    );
    assert!(texts(&svg).contains(&"61°N") && texts(&svg).contains(&"12°E"));
}

#[test]
fn the_scale_bar_is_as_long_as_it_says() {
    for (cell_size, caption, cells) in [(0.05, "2 m", 40.0), (30.0, "1 km", 1000.0 / 30.0)] {
        let text = map_of(&valley(90, 200, metres(cell_size)), &[])
            .svg()
            .unwrap();
        let svg = Document::parse(&text).unwrap();
        let cell_width = number(named(&svg, "image").next().unwrap(), "width") / 200.0;
        let (pixels, found) = scale_bar(&svg);
        assert_eq!(found, caption);
        assert!((pixels - cells * cell_width).abs() <= 0.5, "{pixels}");
    }
}

#[test]
fn the_legend_names_only_what_is_drawn() {
    let flow = valley(12, 12, None);
    let legend = |points: &[Pos], cells| {
        let picture = Picture::catchments(&flow, points, Some(Threshold::Cells(cells)));
        let text = picture.unwrap().with_points(points).svg().unwrap();
        texts(&Document::parse(&text).unwrap()).join("; ")
    };
    assert_eq!(legend(&[], 999), "");
    assert_eq!(legend(&[], 7), "river, from 7 cells");
    let apart = [Pos::new(2, 5), Pos::new(3, 5)];
    assert_eq!(legend(&apart, 999), "catchment; point");
    let nested = [Pos::new(2, 11), Pos::new(9, 11)];
    assert_eq!(legend(&nested, 999), "catchment; nested catchment; point");
}

#[test]
fn names_stay_text() {
    let name = "</text><a b='&amp;'>\u{1}";
    let gauge = Pos::new(20, 20);
    let picture = map_of(&valley(40, 40, None), &[gauge]).with_labels([(gauge, name)]);
    let text = picture.titled("<script>").svg().unwrap();
    let svg = Document::parse(&text).unwrap();
    assert!(texts(&svg).contains(&"</text><a b='&amp;'> "));
    assert!(texts(&svg).contains(&"<script>"));
}

#[test]
fn crowded_names_cover_neither_one_another_nor_a_point() {
    let gauges: Vec<_> = (0..60)
        .map(|n| Pos::new(90 + n / 6 * 3, 90 + n % 6 * 3))
        .collect();
    let labels = gauges.iter().map(|&pos| (pos, format!("G{pos}")));
    let flow = valley(200, 200, None);
    let picture = map_of(&flow, &[]).with_points(&gauges).with_labels(labels);
    let text = picture.svg().unwrap();
    let svg = Document::parse(&text).unwrap();
    let mut boxes = Vec::new();
    for label in named(&svg, "text").filter(|node| node.text().unwrap().starts_with('G')) {
        let (x, y) = (number(label, "x"), number(label, "y"));
        let width = 9.0 * label.text().unwrap().len() as f64;
        boxes.push((x..x + width, y - 15.0..y + 5.0));
    }
    let footnote = format!("there is room for {} of the 60 names", boxes.len());
    assert!(boxes.len() >= 8 && texts(&svg).contains(&footnote.as_str()));
    for (index, (xs, ys)) in boxes.iter().enumerate() {
        for (other_xs, other_ys) in &boxes[..index] {
            let apart_in_x = xs.end <= other_xs.start || other_xs.end <= xs.start;
            assert!(apart_in_x || ys.end <= other_ys.start || other_ys.end <= ys.start);
        }
        for dot in named(&svg, "circle") {
            assert!(!(xs.contains(&number(dot, "cx")) && ys.contains(&number(dot, "cy"))));
        }
    }
}

#[test]
fn north_is_on_top_of_a_south_up_raster() {
    let height_of_first_row = |per_row: f64| {
        let georef = Georef::metres([0.0, 1.0, 0.0, 0.0, 0.0, per_row]).unwrap();
        let raster = Raster::new(9, 1, vec![0u8; 9]).unwrap().with_georef(georef);
        let picture = Picture::raster(&raster).with_points(&[Pos::new(0, 0)]);
        let text = picture.svg().unwrap();
        let svg = Document::parse(&text).unwrap();
        let dot = named(&svg, "circle").next().unwrap();
        number(dot, "cy")
    };
    assert_eq!(
        height_of_first_row(1.0) - height_of_first_row(-1.0),
        8.0 * 36.0
    );
}

#[test]
fn slopes_that_face_the_top_left_are_lit() {
    let brightness = |rise: i32| {
        let heights: Vec<_> = (0..25)
            .map(|index| rise * (index / 5 + index % 5))
            .collect();
        let heights = Raster::new(5, 5, heights).unwrap();
        let picture = map_of(&valley(5, 5, metres(1.0)), &[]).with_relief(&heights);
        let png = picture.unwrap().png().unwrap();
        let image = gridway::formats::Reader::new().parse(&png).unwrap();
        image.get((50, 70)).unwrap()
    };
    assert!(brightness(3) > brightness(0) && brightness(0) > brightness(-3));
}
