"""The operator's acts. They work from any process, and each is written to the operator's log."""

import ipaddress
from typing import NamedTuple

from msgspec.structs import replace

from app import metrics
from app.admin.ports import AdminStore, Day, RoomRow
from app.durations import DAY, HOUR, MINUTE
from app.people.rooms import if_it_can
from app.people.service import People
from app.refusal import RefusalError, require
from app.rooms.live.registry import Registry
from app.rooms.live.room import NAMED_BY, DamagedError, LiveRoom
from app.rooms.model import credentials, journal
from app.rooms.model.commands.base import SERVER
from app.rooms.model.commands.identity import Vanish
from app.rooms.model.commands.operating import Retitle, Unlist
from app.rooms.model.text import clean_title
from app.rooms.views.wire import named
from app.tournaments.service import Tournaments
from engine.game import Json

LINK_LIFE, SESSION_LIFE = 10 * MINUTE, HOUR
KEPT = 90 * DAY
"""Reports, and the lines of the operator's log."""
LONGEST_BLOCK = 24 * 365


def address_key(typed: str) -> str:
    """What stands for an address in rates and blocks. An IPv6 home has a whole /64."""
    try:
        address = ipaddress.IPv6Address(typed)
    except ValueError:
        return typed
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))


class _Found(NamedTuple):
    """Someone whom the operator has named."""

    place: str
    person: str
    profile: str | None
    """None for someone who has been erased."""
    live: LiveRoom | None
    """None in a tournament."""


class Tools:
    def __init__(
        self, store: AdminStore, registry: Registry, people: People, tournaments: Tournaments
    ) -> None:
        self.store, self._registry, self._clock = store, registry, registry.clock
        self._people, self._ledger = people, tournaments.ledger

    async def _note(self, act: str, room: str | None = None, detail: str = "") -> None:
        await self.store.note(self._clock.wall(), act, room, detail)

    async def _place(self, typed: str) -> tuple[str, bool]:
        """A room's or a tournament's id, and whether it is a room's, from its link or its start."""
        last = typed.strip().partition("#")[0].partition("?")[0].rstrip("/…").rpartition("/")[2]
        prefix = credentials.room_id_in(last) or last.lower()
        sound = len(prefix) >= NAMED_BY and prefix.isalnum() and prefix.isascii()
        rooms = [row.room for row in await self.store.rooms(prefix, False, 2)] if sound else []
        found = [*rooms, *await self.store.tournaments(prefix)] if sound else []
        require(len(found) == 1, "no_such_room", "There is no such room.")
        return found[0], bool(rooms)

    async def room_id(self, typed: str) -> str:
        place, is_room = await self._place(typed)
        require(is_room, "no_such_room", "That is a tournament, and not a room.")
        return place

    async def _person(self, typed: str, person: str) -> _Found:
        (place, is_room), person = await self._place(typed), person.strip().lower()
        known = [who["person"] for who in (await self.look_up(place))["people"]]
        require(
            person in known,
            "not_found",
            "There is no such person. `tablee admin rooms` lists them.",
        )
        live = await self._registry.open(place) if is_room else None
        return _Found(place, person, await self._people.store.of_person(place, person), live)

    async def look_up(self, typed: str) -> Json:
        """A room or a tournament, as `describe` gives one."""
        place, is_room = await self._place(typed)
        if is_room:
            return (await self.rooms(place))[0]
        tournament = await self._ledger.get(place)
        people = [
            {"person": who.id, "name": who.name} | ({"erased": True} if who.erased else {})
            for who in tournament.people
        ]
        return {"room": place, "listed": False, "title": tournament.title, "people": people}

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
        """A person wherever they are, or else a room, or a tournament with its tables."""
        place, is_room = await self._place(room)
        if person:
            _, person, profile, _ = await self._person(place, person)
            if profile is None:
                raise RefusalError("not_allowed", "That person has been erased.")
            await self._people.rename(profile, name)
        elif is_room:
            await (await self._registry.open(place)).submit(SERVER, Retitle(title=name))
        else:
            title = clean_title(name, "bad_request")
            renamed = await self._ledger.change(place, lambda t: replace(t, title=title))
            for live in await self._registry.all(renamed.rooms_of(None)):
                await if_it_can(live, None, Retitle(title=title))
        await self._note("rename", place, person or "")

    async def delete(self, room: str) -> None:
        """A room, or a tournament."""
        place, is_room = await self._place(room)
        await (self.store.delete_room(place) if is_room else self._ledger.store.delete(place))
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
        there: Json = {"tournament": place, "person": person, "messages": [], "commands": []}
        if live:
            there = await self._people.rooms.export_person(live, person)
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
        await self.store.block(keys, self._until(hours))
        await self._note("block", place, f"{person} {hours:g} h")

    async def block_address(self, typed: str, hours: float) -> None:
        try:
            address = address_key(str(ipaddress.ip_address(typed.strip().strip("[]"))))
        except ValueError:
            raise RefusalError("bad_request", "That is not an IP address.") from None
        await self.store.block([address], self._until(hours))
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
