from engine.groove.evaluation import PLAIN
from engine.model import Weights

TUNED: dict[int, Weights] = {2: PLAIN, 4: PLAIN}
