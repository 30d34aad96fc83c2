"""What a circle shows, and how it reaches rooms, notices and the one identity."""

from collections.abc import Awaitable, Callable
from functools import partial

import msgspec
from fastapi import Request

from app.circles import games
from app.circles.games import Games, OpenRoom
from app.circles.members import Members, not_member
from app.circles.values import INSIDE, CircleTable, CircleView, Member, Named, Season, Standing
from app.notices.values import Headline, News
from app.people.cookies import browser_of, require_unblocked
from app.people.devices import label_of
from app.people.holding import Holder
from app.people.service import People
from app.platform import credentials
from app.platform.db.database import Database
from app.platform.refusal import require
from app.platform.texts import Catalogue
from app.rooms.live.registry import Registry
from app.rooms.rows import Also
from app.rooms.views import shown
from app.rooms.web.forms import NewRoom
from engine.game import Json


class Circles(Holder):
    def __init__(self, database: Database, registry: Registry, people: People) -> None:
        self.members, self.games = Members(database), Games(database)
        self.seasons: list[Callable[[str], Awaitable[Season]]] = []
        self._registry, self._people = registry, people
        self.starting_with, self.profile_of = self.members.starting_with, self.members.profile_of
        self.delete = self.members.delete

    async def member_if_any(self, request: Request, circle: str | None) -> Member | None:
        profile = await self._people.of_browser(browser_of(request), label_of(request))
        return await self.members.member_in(credentials.room_id_in(circle or "") or "", profile)

    async def member(self, request: Request, circle: str) -> Member:
        """Who the cookie is there, or a refusal."""
        require_unblocked(request)
        if who := await self.member_if_any(request, circle):
            return who
        raise not_member()

    async def tables(self, found: list[OpenRoom], profile: str, base: str) -> list[CircleTable]:
        tables, opened = [], {each.room: each for each in found}
        owned = await self._registry.store.members.among(profile, list(opened))
        circles = {each.circle for each in found}
        you = {circle: await self.members.member_in(circle, profile) for circle in circles}
        for live in await self._registry.all(list(opened)):
            room, member = live.room, you[opened[live.room.id].circle]
            summary = shown.summary(room, live.refresh(), room.present(owned.get(room.id, ())))
            fields: Json = msgspec.structs.asdict(summary) | {"url": f"{base}/r/{room.id}"}
            if member and room.status != "over" and (room.humans() or room.hosting.host):
                invited = opened[room.id].invited if room.play.number == 1 else []
                tables.append(CircleTable(**fields, your_name=member.name, invited=tuple(invited)))
        return tables

    async def view(self, you: Member, base: str) -> CircleView:
        circle, people = (
            await self.members.circle(you.circle),
            await self.members.everyone(you.circle),
        )
        scores = await self.games.scores(circle.id)
        seasons = [await season_of(circle.id) for season_of in self.seasons]
        points = {profile: n for season in seasons for profile, n in season.points.items()}
        standings = [
            Standing(
                member=who.member,
                name=who.name,
                tag=who.tag,
                played=played,
                won=won,
                points=points.get(who.profile),
                organiser=who.role == "organiser",
            )
            for who in people
            if who.role in INSIDE
            for played, won in [scores.get(who.profile, (0, 0))]
        ]
        removed = (who for who in people if who.role == "removed" and you.role == "organiser")
        return CircleView(
            circle=circle.id,
            title=circle.title,
            you=you.member,
            members=sorted(standings, key=lambda row: (-(row.points or 0), -row.won, -row.played)),
            tables=await self.tables(await self.games.tables(circle.id), you.profile, base),
            tournaments=tuple(line for season in seasons for line in season.tournaments),
            removed=tuple(Named(member=w.member, name=w.name, tag=w.tag) for w in removed),
            closed=circle.closed,
        )

    async def with_a_room(self, request: Request, body: NewRoom, room: str) -> Also | None:
        """What makes a new room its circle's."""
        if body.circle is None:
            require(not body.invite, "bad_request", "`invite` needs a `circle`.")
            return None
        host, invited = await self.member(request, body.circle), list(dict.fromkeys(body.invite))
        people = await self.members.everyone(host.circle) if invited else []
        known = {who.member for who in people if who.role in INSIDE}
        require(known >= set(invited), "bad_request", "`invite` names members of that circle.")
        return partial(games.open_table, host, room, invited, self._registry.clock.wall())

    async def parties(self, news: News, reader: str, texts: Catalogue) -> Json | None:
        """The sender's name and the circle's, while both people are still in it."""
        profile = await self.members.profile_of(news.circle, news.sender)
        sender = await self.members.member_in(news.circle, profile)
        if sender is None or not await self.members.member_in(news.circle, reader):
            return None
        title = (await self.members.circle(news.circle)).title or texts.say("ui.circle")
        return {"name": texts.name(sender), "circle": title}

    async def headline(self, news: News, reader: str, texts: Catalogue) -> Headline | None:
        """Of a table, while it has a seat for its reader."""
        names = await self.parties(news, reader, texts)
        if await self._registry.store.members.among(reader, [news.place]):
            return None
        for live in await self._registry.all([news.place]):
            room = live.room
            if (
                names
                and room.status == "waiting"
                and room.hosting.host
                and not all(room.seats.values())
            ):
                game = texts.say(f"ui.game.{room.play.game}")
                title = texts.say(f"notice.title.{news.kind}", **names)
                body = texts.say("notice.circle", game=game, **names)
                return Headline(title, body, f"/r/{room.id}", room.slow)
        return None

    # As a `Holder` of people. Their rows are merged, exported and erased as any others are.

    async def merged(self, profile: str) -> None:
        await self.members.unite(profile)

    async def rename(self, profile: str, name: str) -> None:
        await self.members.rename(profile, name)

    # As the operator's `Places`.

    async def describe(self, place: str) -> Json:
        people = [{"person": w.member, "name": w.name} for w in await self.members.everyone(place)]
        title = (await self.members.circle(place)).title
        return {"room": place, "listed": False, "title": title, "people": people}

    async def retitle(self, place: str, title: str) -> None:
        await self.members.edit(place, title=title, profile=None)

    async def page_of(self, name: str) -> str | None:
        found = credentials.room_id_in(name)
        return f"/c/{found}" if found and await self.starting_with(found) else None
