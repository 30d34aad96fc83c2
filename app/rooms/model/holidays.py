"""What a holiday does to its person's clock."""

from msgspec.structs import replace

from app.rooms.model import waiting
from app.rooms.model.room import Room


def ended(room: Room, person: str, now: int) -> Room:
    """Their clock runs again, from where it stood."""
    holidays, timer = dict(room.timing.holidays), room.timing.timer
    holiday = holidays.pop(person)
    if waiting.awaited(room) == person:
        stood = waiting.stood_still(replace(holiday, ends=min(now, holiday.ends)), timer)
        timer = replace(timer, began=timer.began + stood)
    return room.with_timing(holidays=holidays, timer=timer)
