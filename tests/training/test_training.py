import os
import subprocess
import sys

import numpy as np
import pytest

from engine.games.groove.rules.board import board_of
from engine.networks import Network, shipped
from tests.support.servers import ROOT
from training import learning
from training.compiled import forward
from training.groove.player import desk_for


def test_the_simulators_agree_with_the_engine():
    """They take a minute to compile, so their functions run here as plain Python."""
    done = subprocess.run(
        [sys.executable, "-m", "tests.training.against_the_engine"],
        cwd=ROOT,
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def test_the_compiled_network_agrees_with_the_engines():
    desk = desk_for(shipped("groove2-long"), board_of("long"))
    desk.on[:] = np.random.default_rng(0).integers(len(desk.network.first), size=desk.on.shape)
    forward(desk.network, desk.on, len(desk.on), desk.chances)
    assert desk.chances == pytest.approx(desk.network.chances(desk.on), abs=1e-3)


def test_a_network_learns_what_no_single_input_tells(tmp_path):
    rng = np.random.default_rng(0)
    network = learning.untrained(5, 64, 2, rng)
    on = np.array([[0, 1, 3], [0, 1, 4], [0, 2, 3], [0, 2, 4]] * 250)
    targets = np.array([[0.9, 0.1], [0.2, 0.8], [0.3, 0.7], [0.8, 0.2]] * 250, np.float32)
    assert list(learning.learn(network, lambda *_: (on, targets), 500, 0))[-1] == 500_000
    learning.save(network, tmp_path / "learned.npz")
    saved = Network(**np.load(tmp_path / "learned.npz"))
    assert saved.chances(on[:4]) == pytest.approx(targets[:4], abs=0.03)
