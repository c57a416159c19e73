//! What a router promises about its preparation.

use gridway::{Cell, Grid, Pos, Query, Route, Router, Rules};

const SIDE: usize = 40;

/// Ground on which many routes tie, and on which tables soon pay.
fn router() -> Router {
    let weight = |pos: Pos| 1.0 + ((pos.row / 3 + pos.col / 5) % 3) as f64;
    let grid = Grid::from_fn(SIDE, SIDE, |pos| Cell::OPEN.with_weight(weight(pos))).unwrap();
    Router::new(&grid, &Rules::new().turn(2.0)).unwrap()
}

fn routes(router: &Router) -> Vec<Route> {
    let route = |index: usize| {
        let query = Query::between((index % SIDE, 0), (index / SIDE, SIDE - 1));
        router.route(&query).unwrap()
    };
    (0..SIDE * SIDE).map(route).collect()
}

#[test]
fn single_queries_prepare_by_themselves() {
    let routes = routes(&router());
    assert_eq!(routes[0].kernel(), Some("wave"));
    assert_eq!(routes.last().unwrap().kernel(), Some("dissection"));
}

#[test]
fn without_auto_prepare_threads_that_share_a_router_get_the_same_routes() {
    let mut router = router();
    router.set_auto_prepare(false);
    for kernel in ["wave", "dissection"] {
        let [first, second] = std::thread::scope(|scope| {
            let threads = [(); 2].map(|()| scope.spawn(|| routes(&router)));
            threads.map(|thread| thread.join().unwrap())
        });
        assert_eq!(first, second);
        assert!(first.iter().all(|route| route.kernel() == Some(kernel)));
        router.prepare().unwrap();
    }
}

#[test]
fn the_kernel_is_no_part_of_a_routes_value() {
    let router = router();
    let query = Query::between((0, 0), (0, 1));
    let before = router.route(&query).unwrap();
    router.prepare().unwrap();
    let after = router.route(&query).unwrap();
    assert_ne!(before.kernel(), after.kernel());
    assert_eq!(before, after);
    assert_eq!(format!("{before:?}"), format!("{after:?}"));
}
