"""By number of players, each feature's weights. Written by `python -m bench.tune`."""

from engine.model import Weights

TUNED: dict[int, Weights] = {
    2: {
        "ranks": (-0.1073, -0.0914, -0.0098),
        "ranks_root": (0.0149, -0.142, -0.1315),
        "outside": (0.0264, -0.0362, -0.377),
        "off_file": (-0.0425, 0.0208, -0.4192),
        "sidesteps": (-0.0805, -0.1927, -0.0664),
        "besieged": (-0.0348, 0.0314, 0.6538),
        "blocked": (-0.0087, 0.1678, 0.1024),
        "blocked_ranks": (0.0084, -0.0064, 0.0025),
        "idle": (-0.0211, -0.0492, -0.0388),
        "attacks": (-0.0591, -0.0812, -0.0722),
        "defences": (-0.0872, -0.1257, -0.0953),
        "straights": (-0.0116, 0.0078, 0.0124),
        "no_straight": (-0.0063, -0.0693, -0.3829),
        "few_moves": (-0.134, -0.1578, -0.3475),
        "uncovered": (-0.0753, -0.196, -0.2838),
        "any_uncovered": (0.0911, 0.3316, 0.0859),
        "exposed": (-0.1323, -0.2639, -0.1395),
        "any_exposed": (0.0579, 0.0643, -0.2391),
        "stranded": (-0.0437, -0.3558, -0.5883),
        "to_move": (0.3283, 0.3929, 0.138),
        "about_to_win": (0.0, 0.343, 0.6818),
    },
}
