"""Errors and notes name an option as a Python caller types it."""

import pytest

import gridway

OPEN = ["..", ".."]


@pytest.mark.parametrize(
    ("call", "spelled"),
    [
        (lambda: gridway.route(OPEN, step=-1), "step="),
        (lambda: gridway.route(OPEN, max_run=0), "max_run="),
        (lambda: gridway.route(OPEN, metric=True), "metric=True"),
        (lambda: gridway.route(OPEN, (0.5, 1)), "xy=True"),
        (lambda: gridway.route([[1, -5]], weighted=True), "nodata=-5"),
        (lambda: gridway.route("1 2\n3 4\n", weighted=True), "header=True"),
        (lambda: gridway.route(OPEN).picture("a.jpg"), 'picture("a.jpg")'),
        (lambda: gridway.Router(OPEN).set((0.5, 1)), "xy=True"),
        (lambda: gridway.count(OPEN, moves=4), "cheapest=True"),
        (lambda: gridway.count(OPEN, mod=0), "mod="),
        (
            lambda: gridway.footfall(OPEN, (0, 0), [(1, 1)] * 9, moves=4),
            "cheapest=True",
        ),
        (lambda: gridway.Flow(["RR"]).recode(None), "to_encoding="),
        (
            lambda: gridway.Flow(["RR"]).picture("a.png", "watershed"),
            'view="watershed"',
        ),
        (lambda: gridway.Flow(["RR"], memory="64M").loops(), "loops()"),
    ],
)
def test_an_error_names_the_keyword(call, spelled):
    with pytest.raises(ValueError) as caught:
        call()
    assert spelled in str(caught.value)
    assert "--" not in str(caught.value)


def test_a_note_names_the_keyword():
    tall_cells = gridway.Raster(OPEN, transform=(0, 1, 0, 0, 0, -3))
    with pytest.warns(gridway.Note, match="metric=True"):
        gridway.Router(tall_cells)


def test_the_command_keeps_its_flags_inside_python(capfd):
    assert gridway._native.command(["gridway", "route", "-", "--threads", "0"]) == 2
    assert "--threads" in capfd.readouterr().err
