"""By number of players, each feature's weights. Written by `python -m bench.tune`."""

from engine.model import Weights

TUNED: dict[int, Weights] = {
    2: {
        "steps": (-0.039, -0.0709, -0.0431),
        "turns_of_many": (-0.1145, -0.0327, 0.0296),
        "turns_of_two": (-0.087, -0.0539, -0.1362),
        "turns_of_last": (0.036, -0.2332, -0.6103),
        "racing": (-0.0822, -0.2128, -0.9186),
        "last": (0.0054, 0.9721, 0.8105),
        "frozen": (0.0012, -0.164, -0.05),
        "rescued": (0.1359, 0.1283, -0.3051),
        "home": (0.1231, 0.044, -0.1798),
        "central": (0.1117, 0.0414, -0.0669),
        "far": (-0.1529, -0.1268, -0.0668),
        "clashing": (-0.0062, 0.1729, 0.1573),
        "can_groove": (0.0346, 0.0301, 0.2451),
        "guards": (0.0207, -0.0321, -0.0239),
        "to_move": (0.1091, 0.1039, 0.5319),
        "capture_risk": (-0.0309, -0.0063, -0.0039),
        "blast_risk": (-0.0501, -0.0766, -0.1153),
        "capture_risk_to_move": (-0.0216, 0.0038, -0.0204),
        "blast_risk_to_move": (-0.0148, -0.0407, -0.075),
    },
    4: {
        "steps": (-0.1, -0.1, -0.1),
        "racing": (-0.3, -0.3, -0.3),
        "frozen": (-0.05, -0.05, -0.05),
        "capture_risk": (-0.08, -0.08, -0.08),
        "capture_risk_to_move": (-0.02, -0.02, -0.02),
    },
}
