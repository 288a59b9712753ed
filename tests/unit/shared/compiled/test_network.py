import numpy as np
import pytest

from halfboard.compiled.lanes import LANES
from halfboard.compiled.layout import Layout
from halfboard.compiled.network import Network, load_network, output, scaled


def random_layers(rng, inputs, width):
    shapes = (inputs, width), (width + 1, LANES), (1, LANES + 1)
    return Network(*(rng.normal(size=shape).astype(np.float32) for shape in shapes))


@pytest.mark.parametrize("width", [LANES, 2 * LANES])
def test_it_computes_what_the_matrices_do(width):
    network = first, second, third = random_layers(np.random.default_rng(0), 50, width)
    inputs = np.array([3, 49, scaled(7, 0.25), scaled(8, 0.0), scaled(9, 7.5), 11], np.int32)
    inner = first[3] + first[49] + 0.25 * first[7] + 7.5 * first[9]
    outer = inner.clip(0) @ second[:-1] + second[-1]
    assert output(network, inputs, 5) == pytest.approx(
        outer.clip(0) @ third[0, :-1] + third[0, -1], rel=1e-4
    )


def test_stored_weights_go_by_their_table_s_name_and_not_its_place(tmp_path):
    saved, loaded = Layout(), Layout()
    pawns, _ = saved.table("pawns", 2, 3), saved.table("kings", 4)
    _, moved = loaded.table("kings", 4), loaded.table("pawns", 2, 3)
    first, second, third = random_layers(np.random.default_rng(0), saved.size, LANES)
    np.savez(tmp_path / "weights.npz", **saved.split(first), second=second, third=third)
    network = load_network(tmp_path / "weights.npz", loaded)
    assert network.first[moved] == pytest.approx(first[pawns], abs=0.01)
