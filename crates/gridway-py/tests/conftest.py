import pathlib
import signal

import numpy as np
import pytest

# A background job ignores Ctrl-C, and the tests that send it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def root():
    return pathlib.Path(__file__).parents[3]


@pytest.fixture
def arrows():
    """ESRI codes with pits, no data, small loops, and one loop round the raster."""
    random = np.random.default_rng(4)
    codes = random.choice(
        [1, 2, 4, 8, 16, 32, 64, 128, 0, 247],
        (37, 53),
        p=[0.3, 0.2, 0.3, 0.1] + [0.1 / 6] * 6,
    )
    codes[2, 2:-3], codes[2:-3, -3], codes[-3, 3:-2], codes[3:-2, 2] = 1, 4, 16, 64
    return codes.astype(np.uint8)
