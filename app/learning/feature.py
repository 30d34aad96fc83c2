"""Installs lessons, puzzles, rules pages and accuracy."""

from app.learning import (
    exercise_routes,
    lesson_routes,
    lessons_page,
    progress,
    progress_routes,
    puzzles_page,
    rules_page,
)
from app.learning.exercises import Exercises
from app.learning.learnt import Learnt
from app.learning.progress_sql import ProgressStore
from app.platform.site import Feature, Site
from app.replays.reviews import Reviews
from app.rooms.live.registry import Registry


def _set_up(site: Site) -> None:
    site.add(Learnt(site.database))
    site.add(Exercises(site.workers, site[Reviews]))
    accuracy = site.add(
        progress.Progress(ProgressStore(site.database), site[Registry], site[Reviews])
    )
    site.closing.push_async_callback(accuracy.tasks.close)
    site.every(progress.PULSE, accuracy.sweep)


FEATURE = Feature(
    _set_up,
    [lesson_routes.router, exercise_routes.router, progress_routes.router],
    [rules_page.router, lessons_page.router, puzzles_page.router],
)
