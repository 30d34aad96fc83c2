"""Running rounds. Each step is stored before the next, and can be taken again after a kill."""

import asyncio
import contextlib
from functools import partial

from msgspec.structs import replace

from app.platform import credentials
from app.platform.durations import DAY, MINUTE, SECOND
from app.platform.refusal import require
from app.platform.tasks import Tasks
from app.results.service import Results
from app.rooms.live.registry import Registry
from app.rooms.model.commands.base import SERVER
from app.rooms.model.commands.identity import Vanish
from app.rooms.model.commands.resigning import Resign
from app.rooms.model.commands.tournament_table import Begin, Call, Convene, Correct, Enrol
from app.rooms.model.room import Fixture
from app.rooms.people import if_it_can
from app.tournaments import model, pairing
from app.tournaments.ledger import Ledger, NoSuchTournamentError
from app.tournaments.model import Round, Table, Tournament
from app.tournaments.sql import seat as seating
from app.tournaments.standings import carried

PULSE = 0.5
LIVE_GRACE = 5 * MINUTE
SLOW_GRACE = 2 * DAY
"""How long a table waits for someone to arrive, unless its clock allows longer."""
AT_ONCE = 16


class Rounds:
    def __init__(self, ledger: Ledger, registry: Registry, results: Results) -> None:
        self.tasks, self._results = Tasks(), results
        self._ledger, self._registry, self._clock = ledger, registry, registry.clock

    async def poll(self) -> None:
        """Go on with every tournament that has a new result, or whose time has come."""
        now = self._clock.play() if self._clock.reliable else 0
        for tournament in await self._ledger.store.due(now):
            self.tasks.start(tournament, self.go_on, tournament)

    async def go_on(self, tournament: str) -> Tournament:
        after = await self._ledger.change(tournament, self._step, settles=True)
        current = after.open_round
        return await self.go_on(tournament) if current and not current.seated else after

    async def start_next(self, tournament: str, expected: int | None) -> Tournament:
        """`expected` is the round that the organiser means, so that a late retry pairs no other."""

        async def paired(before: Tournament) -> Tournament:
            before = await self._settled(before)
            before.require_not_over()
            waits = before.open_round or expected not in (None, len(before.rounds) + 1)
            require(not waits, "round_open", "A round is being played.")
            require(len(before.active) > 1, "not_ready", "A round needs two entrants.")
            return await self._paired(before)

        await self._ledger.change(tournament, paired)
        return await self.go_on(tournament)

    async def _step(self, tournament: Tournament) -> Tournament:
        if tournament.corrections:
            tournament = await self._corrected(tournament)
        current, now = tournament.open_round, self._clock.play()
        if current and not current.seated:
            await self._seat(tournament, current)
            return tournament.with_round(len(tournament.rounds), replace(current, seated=True))
        if current and (current.calling or now >= (tournament.round_ends or now)):
            for live in await self._registry.all([t.room for t in current.tables if not t.places]):
                if live.room.status == "playing":
                    await live.submit(SERVER, Call(id="call"))
        tournament = await self._settled(tournament)
        starts = tournament.next_round
        return await self._paired(tournament) if starts and now >= starts else tournament

    async def _corrected(self, tournament: Tournament) -> Tournament:
        """A correction changes the room's verdict. The table and the season follow that."""
        for correction in tournament.corrections:
            table = next(table for table in tournament.tables if table.room == correction.room)
            rooms = [live for live in await self._registry.all([table.room]) if live.room.results]
            if rooms:
                await rooms[0].submit(SERVER, Correct(id=correction.id, places=correction.places))
                verdict = rooms[0].room.results[0].verdict
            else:
                verdict = model.verdict_at(table).with_places(correction.places)
                await self._results.store.revise(table.room, 1, verdict)
            tournament = tournament.with_table(model.judged(table, verdict))
        edition = tournament
        with contextlib.suppress(NoSuchTournamentError):
            while edition.following:
                edition = await self._ledger.change(edition.following, partial(carried, edition))
        await self._results.catch_up()
        return replace(tournament, corrections=())

    async def _paired(self, tournament: Tournament) -> Tournament:
        pairs = await self._registry.workers.run(pairing.pair, tournament)
        tables = tuple(Table(credentials.new_room_id(), seats, first) for seats, first in pairs)
        return replace(tournament, rounds=(*tournament.rounds, Round(tables, self._clock.play())))

    async def _settled(self, tournament: Tournament) -> Tournament:
        """With the results that have come in. Whoever never came is left out of later rounds."""
        current = tournament.open_round
        if current is None or not current.seated:
            return tournament
        finished = await self._ledger.store.finished(
            [t.room for t in current.tables if not t.places]
        )
        rooms = {live.room.id: live.room for live in await self._registry.all(list(finished))}
        tables = []
        for table in current.tables:
            if table.room in rooms and rooms[table.room].results:
                table = model.judged(table, rooms[table.room].results[0].verdict)
                for person in rooms[table.room].people.values():
                    if person.erased and person.id in tournament.entrants:
                        tournament = tournament.with_entrant(
                            model.unnamed(tournament.entrants[person.id])
                        )
                for seat in table.absent if not table.called else ():
                    missing = tournament.entrants[table.seats[seat]]
                    tournament = tournament.with_entrant(replace(missing, withdrawn=True))
            elif table.room in finished and table.room not in rooms:  # Deleted, or damaged.
                table = replace(table, places=dict.fromkeys(tournament.seats, 1))
            tables.append(table)
        ended = self._clock.play() if all(table.places for table in tables) else None
        current = replace(current, tables=tuple(tables), ended=ended)
        return tournament.with_round(len(tournament.rounds), current)

    async def _seat(self, tournament: Tournament, current: Round) -> None:
        numbered = list(enumerate(current.tables, 1))
        for start in range(0, len(numbered), AT_ONCE):
            some = numbered[start : start + AT_ONCE]
            opening = (self._open(tournament, *table) for table in some)
            for failure in await asyncio.gather(*opening, return_exceptions=True):
                if failure:
                    raise failure

    async def _open(self, tournament: Tournament, number: int, table: Table) -> None:
        """Each command has an id, so it counts once however many processes get here."""
        registry, slow = self._registry, tournament.pace == "slow"
        found = await registry.all([table.room])
        if table.room in registry.damaged:
            return  # The other tables play, and the operator has been told of this one.
        live = found[0] if found else registry.new_room(table.room)
        convene = Convene(
            id="convene",
            fixture=Fixture(tournament.id, len(tournament.rounds), number),
            title=tournament.title,
            game=tournament.game,
            seats=tournament.seats,
            options=tournament.options,
            clock=tournament.clock,
            pace=tournament.pace,
        )
        # A name or a key is written only while it is still the tournament's, so erasing wins.
        current = partial(seating, tournament.id, tournament.version, table.room)
        await live.submit(SERVER, convene, also=partial(current, SERVER))
        live = registry.loaded.setdefault(table.room, live)
        for seat, entrant in table.seats.items():
            who = tournament.entrants[entrant]
            enrol = Enrol(
                id="enrol",
                name=who.name,
                tag=who.tag,
                keys=who.keys,
                seat=seat,
                locked=who.locked,
            )
            await live.submit(who.id, enrol, also=partial(current, who.id))
        grace = max(SLOW_GRACE if slow else LIVE_GRACE, (tournament.clock or 0) * SECOND)
        await live.submit(
            SERVER, Begin(id="begin", first=table.first, level=tournament.bots, grace=grace)
        )
        for who in map(tournament.entrant, table.seats.values()):
            if who.withdrawn and live.room.seat_of(who.id):  # Since the pairing.
                await if_it_can(live, who.id, Vanish() if who.erased else Resign())
