"""By number of players, each feature's weights. Written by `python -m bench.tune`."""

from engine.core.linear_model import Weights

TUNED: dict[int, Weights] = {
    2: {
        "ranks": (-0.1134, -0.1188, -0.0662),
        "ranks_root": (0.0107, -0.0094, -0.2513),
        "outside": (-0.0073, -0.0342, -0.2029),
        "off_file": (-0.05, 0.005, -0.1381),
        "sidesteps": (-0.0467, 0.0125, -0.2185),
        "besieged": (-0.0649, 0.0689, 0.5093),
        "blocked": (0.085, 0.121, 0.1234),
        "blocked_ranks": (-0.0004, -0.0018, 0.0038),
        "idle": (-0.0124, -0.0581, 0.0065),
        "attacks": (-0.0772, -0.0779, -0.1903),
        "defences": (-0.1011, -0.1063, -0.1417),
        "straights": (0.0059, -0.0469, 0.1325),
        "no_straight": (-0.0341, -0.0745, -0.5974),
        "few_moves": (-0.1151, -0.3294, -0.2171),
        "uncovered": (0.0081, -0.1798, -0.3592),
        "any_uncovered": (-0.0567, 0.2655, 0.0426),
        "exposed": (-0.1272, -0.2195, -0.1983),
        "any_exposed": (-0.0234, 0.0139, -0.1203),
        "stranded": (-0.0406, -0.2939, -0.7162),
        "to_move": (0.345, 0.4659, 0.2123),
        "about_to_win": (0.0, 0.3753, 0.6837),
    },
}
