"""The operator's acts. They work from any process, and each is written to the operator's log."""

import ipaddress
from collections.abc import Awaitable
from typing import NamedTuple, Protocol

from app.admin.sql import AdminStore
from app.admin.values import Day, RoomRow
from app.people.blocks import Blocks
from app.people.service import People
from app.platform import credentials, metrics
from app.platform.clean_text import clean_title
from app.platform.durations import DAY, HOUR, MINUTE
from app.platform.http.limits import address_key
from app.platform.refusal import RefusalError, require
from app.rooms.live.registry import Registry
from app.rooms.live.room import NAMED_BY, DamagedError, LiveRoom
from app.rooms.model import journal
from app.rooms.model.commands.base import SERVER
from app.rooms.model.commands.identity import Vanish
from app.rooms.model.commands.operating import Retitle, Unlist
from app.rooms.people import RoomPeople
from app.rooms.views.wire import named
from engine.game import Json

LINK_LIFE, SESSION_LIFE = 10 * MINUTE, HOUR
KEPT = 90 * DAY
"""Reports, and the lines of the operator's log."""
LONGEST_BLOCK = 24 * 365


class Places(Protocol):
    """Where people are, other than in rooms."""

    def starting_with(self, start: str, /) -> Awaitable[list[str]]: ...

    def profile_of(self, place: str, person: str, /) -> Awaitable[str | None]: ...

    def delete(self, place: str, /) -> Awaitable[bool]: ...

    async def describe(self, place: str) -> Json:
        """As `Tools.describe` gives a room."""

    async def retitle(self, place: str, title: str) -> None: ...


class _Found(NamedTuple):
    """Someone whom the operator has named."""

    place: str
    person: str
    profile: str | None
    """None for someone who has been erased."""
    live: LiveRoom | None
    """None where it is no room."""


class Tools:
    def __init__(
        self,
        store: AdminStore,
        registry: Registry,
        people: People,
        rooms: RoomPeople,
        blocks: Blocks,
    ) -> None:
        self.store, self._registry, self._clock = store, registry, registry.clock
        self._people, self._rooms, self._blocks = people, rooms, blocks
        self.other_places: list[Places] = []

    async def _note(self, act: str, room: str | None = None, detail: str = "") -> None:
        await self.store.note(self._clock.wall(), act, room, detail)

    async def _place(self, typed: str) -> tuple[str, Places | None]:
        """An id from its link or its start, with what it is if that is not a room."""
        last = typed.strip().partition("#")[0].partition("?")[0].rstrip("/…").rpartition("/")[2]
        prefix = credentials.room_id_in(last) or last.lower()
        sound = len(prefix) >= NAMED_BY and prefix.isalnum() and prefix.isascii()
        require(sound, "no_such_room", "There is no such room.")
        found: list[tuple[str, Places | None]]
        found = [(row.room, None) for row in await self.store.rooms(prefix, False, 2)]
        for other in self.other_places:
            found += [(place, other) for place in await other.starting_with(prefix)]
        require(len(found) == 1, "no_such_room", "There is no such room.")
        return found[0]

    async def room_id(self, typed: str) -> str:
        place, other = await self._place(typed)
        require(other is None, "no_such_room", "That is not a room.")
        return place

    async def _person(self, typed: str, person: str) -> _Found:
        (place, other), person = await self._place(typed), person.strip().lower()
        known = [who["person"] for who in (await self.look_up(place))["people"]]
        require(
            person in known,
            "not_found",
            "There is no such person. `tablee admin rooms` lists them.",
        )
        live = None if other else await self._registry.open(place)
        profile = await (other.profile_of if other else self._rooms.profile_of)(place, person)
        return _Found(place, person, profile, live)

    async def look_up(self, typed: str) -> Json:
        place, other = await self._place(typed)
        return await other.describe(place) if other else (await self.rooms(place))[0]

    async def describe(self, row: RoomRow) -> Json:
        """Names and settings. No message, and nothing of the game."""
        line: Json = {"room": row.room, "visited": row.visited, "listed": row.listed}
        line |= {} if row.verdict is None else {"approved": row.verdict}
        try:
            room = (await self._registry.open(row.room)).room
        except DamagedError:
            return line | {"damaged": True, "people": []}
        people = [named(person).plain() for person in room.people.values() if not person.bot]
        return line | {
            "title": room.hosting.title,
            "game": room.play.game,
            "status": room.status,
            "people": people,
        }

    async def rooms(self, prefix: str = "", listed: bool = False, limit: int = 100) -> list[Json]:
        return [await self.describe(row) for row in await self.store.rooms(prefix, listed, limit)]

    async def unlist(self, room: str) -> None:
        """For good: its host can't list it again."""
        room = await self.room_id(room)
        await self.store.judge(room, False)
        for live in await self._registry.all([room]):
            await live.submit(SERVER, Unlist())
        await self._note("unlist", room)

    async def approve(self, room: str) -> None:
        room = await self.room_id(room)
        await self.store.judge(room, True)
        await self._note("approve", room)

    async def rename(self, room: str, name: str, person: str | None = None) -> None:
        """A person wherever they are, or else the place."""
        place, other = await self._place(room)
        if person:
            _, person, profile, _ = await self._person(place, person)
            if profile is None:
                raise RefusalError("not_allowed", "That person has been erased.")
            await self._people.rename(profile, name)
        elif other:
            await other.retitle(place, clean_title(name, "bad_request"))
        else:
            await (await self._registry.open(place)).submit(SERVER, Retitle(title=name))
        await self._note("rename", place, person or "")

    async def delete(self, room: str) -> None:
        place, other = await self._place(room)
        await (other.delete(place) if other else self.store.delete_room(place))
        self._registry.drop(place)
        await self._registry.store.directory.compact()
        await self._note("delete", place)

    async def erase(self, room: str, person: str) -> None:
        place, person, profile, live = await self._person(room, person)
        if profile:
            await self._people.erase(profile)
        elif live:
            await live.submit(person, Vanish())
        await self._note("erase", place, person)

    async def export(self, room: str, person: str) -> Json:
        """What they did and wrote in that room, with all that their `profile` holds."""
        place, person, profile, live = await self._person(room, person)
        await self._note("export", place, person)
        there: Json = {"place": place, "person": person, "messages": [], "commands": []}
        if live:
            there = await self._rooms.export_person(live, person)
        return there | ({"profile": await self._people.export(profile)} if profile else {})

    async def export_public(self, room: str, person: str) -> Json:
        """For the admin page: no whisper, and of each command only its kind and its time."""
        whole = await self.export(room, person)
        whole.pop("profile", None)
        return whole | {
            "messages": [said for said in whole["messages"] if said.recipient is None],
            "commands": [{"at": each["at"], "type": each["type"]} for each in whole["commands"]],
        }

    def _until(self, hours: float) -> int:
        require(0 <= hours <= LONGEST_BLOCK, "bad_request", "A block lasts up to a year.")
        return self._clock.wall() + int(hours * HOUR)

    async def block_person(self, room: str, person: str, hours: float) -> None:
        """Their profile and all their credentials, everywhere. 0 hours lifts it."""
        place, person, profile, live = await self._person(room, person)
        keys = await self._people.keys(profile) if profile else set()
        keys.update(live.room.people[person].past_keys if live else ())
        await self._blocks.add(keys, self._until(hours))
        await self._note("block", place, f"{person} {hours:g} h")

    async def block_address(self, typed: str, hours: float) -> None:
        try:
            address = address_key(str(ipaddress.ip_address(typed.strip().strip("[]"))))
        except ValueError:
            raise RefusalError("bad_request", "That is not an IP address.") from None
        await self._blocks.add([address], self._until(hours))
        await self._note("block", None, f"{address} {hours:g} h")

    async def announce(self, minutes: float) -> None:
        require(0 <= minutes <= 24 * 60, "bad_request", "A restart is announced up to a day ahead.")
        await self._note("announce", None, str(self._clock.wall() + int(minutes * MINUTE)))

    async def dismiss(self, report: str) -> None:
        report = report.strip().lower()
        known = report.isalnum() and report.isascii() and await self.store.dismiss(report)
        require(known, "not_found", "There is no such report. `tablee admin reports` lists them.")
        await self._note("dismiss", None, report)

    async def link(self) -> str:
        token = credentials.new_token()
        await self.store.add_key(
            credentials.request_key("link", token), self._clock.wall() + LINK_LIFE
        )
        await self._note("link")
        return token

    async def sign_in(self, token: str) -> str | None:
        """A session for a link, which is then used up."""
        now, session = self._clock.wall(), credentials.new_token()
        if not await self.store.use_key(credentials.request_key("link", token), now):
            return None
        await self.store.add_key(credentials.request_key("session", session), now + SESSION_LIFE)
        await self._note("sign_in")
        return session

    async def signed_in(self, session: str) -> bool:
        key = credentials.request_key("session", session)
        return bool(session) and await self.store.has_key(key, self._clock.wall())

    async def days(self) -> list[Day]:
        found = await self.store.count_day(self._clock.wall())
        for name in ("games", "players", "bytes"):
            metrics.TODAY.labels(name).set(getattr(found[-1], name))
        return found

    async def tidy(self, now: int) -> None:
        await self._blocks.forget_expired(now)
        await self.store.tidy(now, now - KEPT)
        await self.days()

    async def check(self) -> list[tuple[str, str]]:
        """Each room whose log or snapshot is damaged, with what is wrong."""
        faults, logs = [], self._registry.store.logs
        for row in await self.store.rooms("", False, None):
            try:
                bodies = await logs.entries(row.room, 0, None)
                journal.rebuild(row.room, map(journal.load_entry, bodies))
            except (*journal.DAMAGE, journal.NewerFormatError) as error:
                faults.append((row.room, f"its log can't be replayed ({type(error).__name__})"))
                continue
            try:
                if snapshot := (await logs.load(row.room, 0)).snapshot:
                    journal.load_snapshot(snapshot)
            except (*journal.DAMAGE, journal.NewerFormatError):
                faults.append((row.room, "its snapshot is damaged, so it opens from its log"))
        return faults
