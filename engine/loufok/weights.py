from engine.loufok.evaluation import PLAIN
from engine.model import Weights

TUNED: dict[int, Weights] = {2: PLAIN}
