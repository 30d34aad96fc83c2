"""NumPy's linear algebra, which would otherwise start a thread for every core."""

import os


def keep_to_one_thread() -> None:
    """Call it before NumPy is imported. The networks are too small to gain from more threads."""
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
