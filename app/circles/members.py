"""Who is in a circle. Each change holds the circle's row, so that they come one at a time."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, func, insert, select, update

from app.admin.tables import reports
from app.circles.tables import circles, memberships
from app.circles.values import INSIDE, MAX_CIRCLES, MAX_MEMBERS, Circle, Member, Role
from app.people import owners
from app.people.holding import Claim, claim
from app.people.values import Asker
from app.platform import credentials
from app.platform.clean_text import free_tag, look_alike
from app.platform.db.database import Queries, put, reading, writing
from app.platform.refusal import RefusalError, require

inside = memberships.c.role.in_(INSIDE)
_EARLIEST = (memberships.c.joined, memberships.c.member)


def no_such_circle() -> RefusalError:
    return RefusalError("no_such_circle", "There is no such circle.")


def not_member() -> RefusalError:
    return RefusalError("not_member", "That is for the members of this circle.")


def circle_of(db: Connection, circle: str, lock: bool = False) -> Circle:
    query = select(circles).where(circles.c.id == circle)
    row = db.execute(query.with_for_update(key_share=True) if lock else query).first()
    if row is None:
        raise no_such_circle()
    return Circle(*row)


def everyone(db: Connection, circle: str) -> list[Member]:
    query = select(memberships).where(memberships.c.circle == circle).order_by(*_EARLIEST)
    return [Member(*row) for row in db.execute(query)]


def of_profile(db: Connection, profile: str) -> list[Member]:
    query = select(memberships).where(memberships.c.profile.in_(owners.family(db, profile)))
    return [Member(*row) for row in db.execute(query.order_by(*_EARLIEST))]


def member_in(db: Connection, circle: str, profile: str | None) -> Member | None:
    own = of_profile(db, profile) if profile else ()
    return next((who for who in own if who.circle == circle and who.role in INSIDE), None)


def may_join_one_more(own: list[Member]) -> bool:
    return sum(who.role in INSIDE for who in own) < MAX_CIRCLES


def _tag(others: list[Member], member: str, name: str) -> int:
    alike = (who for who in others if who.member != member and look_alike(who.name, name))
    return free_tag({who.tag for who in alike})


def _save(db: Connection, who: Member) -> None:
    put(db, memberships, [who._asdict()])


def _admit(db: Connection, circle: str, profile: str, name: str, role: Role, now: int) -> str:
    closed, own = circle_of(db, circle, lock=True).closed, of_profile(db, profile)
    earlier = next((who for who in own if who.circle == circle), None)
    if earlier and earlier.role in INSIDE:
        return earlier.member
    barred = earlier and earlier.role == "removed"
    require(not barred, "removed", "An organiser has removed you from this circle.")
    require(not closed, "circle_closed", "This circle takes no new member.")
    others = [who for who in everyone(db, circle) if who.role in INSIDE]
    require(len(others) < MAX_MEMBERS, "limit_reached", "This circle is full.")
    require(may_join_one_more(own), "limit_reached", "You are in too many circles.")
    who = earlier or Member(circle, credentials.new_id(), profile, name, 0, role, False, now)
    _save(db, who._replace(role=role, tag=_tag(others, who.member, who.name)))
    return who.member


def found(db: Connection, circle: str, title: str, profile: str, name: str, now: int) -> str:
    """Gives its first organiser."""
    db.execute(insert(circles), Circle(circle, title, profile, False)._asdict())
    return _admit(db, circle, profile, name, "organiser", now)


def _found(db: Connection, circle: str, title: str, asker: Asker, name: str, now: int) -> str:
    return found(db, circle, title, _visit(db, asker, now), name, now)


def _join(db: Connection, circle: str, asker: Asker, name: str, now: int) -> str:
    return _admit(db, circle, _visit(db, asker, now), name, "member", now)


def _visit(db: Connection, asker: Asker, now: int) -> str:
    assert asker.browser is not None
    return owners.visit(db, asker.browser, asker.label, now)


def _keep_an_organiser(db: Connection, circle: str) -> None:
    """Its earliest member takes over, and a circle with no member ends."""
    left = [who for who in everyone(db, circle) if who.role in INSIDE]
    if not left:
        db.execute(delete(circles).where(circles.c.id == circle))
    elif all(who.role != "organiser" for who in left):
        _save(db, left[0]._replace(role="organiser"))


def _forget(db: Connection, who: Member) -> None:
    db.execute(delete(memberships).filter_by(circle=who.circle, member=who.member))
    db.execute(update(reports).filter_by(circle=who.circle, person=who.member).values(name=None))


def _parties(db: Connection, asker: Member, member: str) -> tuple[bool, Member, list[Member]]:
    """Whether the asker is an organiser now, whom they mean, and everyone."""
    circle_of(db, asker.circle, lock=True)
    people = {who.member: who for who in everyone(db, asker.circle)}
    if asker.member not in people or people[asker.member].role not in INSIDE:
        raise not_member()
    organises = people[asker.member].role == "organiser"
    require(organises or member == asker.member, "not_host", "Only an organiser can do that.")
    known = member in people and people[member].role != "left"
    require(known, "not_found", "This circle has no such member.")
    return organises, people[member], list(people.values())


def _change(
    db: Connection, asker: Member, member: str, name: str | None, organiser: bool | None
) -> None:
    organises, who, people = _parties(db, asker, member)
    require(who.role in INSIDE, "not_found", "This circle has no such member.")
    if name is not None:
        require(member == asker.member, "not_allowed", "A member chooses their own name.")
        require(not who.locked, "not_allowed", "The operator has given you this name.")
        who = who._replace(name=name, tag=_tag(people, member, name))
    if organiser is not None:
        require(organises, "not_host", "Only an organiser can do that.")
        others = any(each.role == "organiser" and each.member != member for each in people)
        require(organiser or others, "not_allowed", "A circle needs an organiser.")
        who = who._replace(role="organiser" if organiser else "member")
    _save(db, who)


def _let_out(db: Connection, who: Member) -> None:
    """They may join again, under the operator's name if they have one."""
    if who.locked:
        _save(db, who._replace(role="left"))
    else:
        _forget(db, who)


def _remove(db: Connection, asker: Member, member: str) -> None:
    who = _parties(db, asker, member)[1]
    if member == asker.member:
        _let_out(db, who)
    else:
        _save(db, who._replace(role="removed"))
    _keep_an_organiser(db, asker.circle)


def _readmit(db: Connection, asker: Member, member: str) -> None:
    who = _parties(db, asker, member)[1]
    if who.role == "removed":
        _let_out(db, who)


def _edit(db: Connection, circle: str, /, **changes: object) -> None:
    db.execute(update(circles).where(circles.c.id == circle).values(changes))


def _delete(db: Connection, circle: str) -> bool:
    return bool(db.execute(delete(circles).where(circles.c.id == circle)).rowcount)


def _each_held(db: Connection, own: list[Member]) -> dict[str, list[Member]]:
    """By circle. They are locked in one order, so that two processes can't deadlock."""
    names = sorted({who.circle for who in own})
    query = select(circles.c.id).where(circles.c.id.in_(names)).order_by(circles.c.id)
    held = db.scalars(query.with_for_update(key_share=True)).all()
    ids = {who.member for who in own}
    return {each: [who for who in everyone(db, each) if who.member in ids] for each in held}


def rename(db: Connection, profile: str, name: str) -> None:
    for circle, own in _each_held(db, of_profile(db, profile)).items():
        for who in own:
            tag = _tag(everyone(db, circle), who.member, name)
            _save(db, who._replace(name=name, tag=tag, locked=True))


def _unite(db: Connection, profile: str) -> None:
    """Two members who turn out to be one stay as the earlier. Merging undoes no removal, unless
    it is with an organiser, nor a name that the operator gave."""
    for own in _each_held(db, of_profile(db, profile)).values():
        if len(own) > 1:
            order: list[Role] = ["organiser", "removed", "member", "left"]
            role = min((who.role for who in own), key=order.index)
            named = next((who for who in own if who.locked), own[0])
            for twin in own[1:]:
                _forget(db, twin)
            _save(
                db, own[0]._replace(role=role, name=named.name, tag=named.tag, locked=named.locked)
            )


def _deleting(db: Connection, ids: Collection[str], erased: bool) -> bool:
    if erased:
        db.execute(update(circles).where(circles.c.profile.in_(ids)).values(title=""))
    rows = db.execute(select(memberships).where(memberships.c.profile.in_(ids)))
    for circle, own in _each_held(db, [Member(*row) for row in rows]).items():
        for who in own:
            _forget(db, who)
        _keep_an_organiser(db, circle)
    return False


claim(memberships, Claim(keeps=True, deleting=_deleting))


def _circles_of(db: Connection, profile: str) -> list[Circle]:
    query = select(circles).join(memberships, memberships.c.circle == circles.c.id)
    query = query.where(memberships.c.profile.in_(owners.family(db, profile)), inside)
    return [Circle(*row) for row in db.execute(query.order_by(*_EARLIEST))]


def _starting_with(db: Connection, prefix: str) -> list[str]:
    query = select(circles.c.id).where(func.substr(circles.c.id, 1, len(prefix)) == prefix)
    return list(db.scalars(query.limit(2)))


def _profile_of(db: Connection, circle: str, member: str) -> str | None:
    profile = db.scalar(select(memberships.c.profile).filter_by(circle=circle, member=member))
    return profile and owners.current(db, profile)


class Members(Queries):
    circle = reading(circle_of)
    everyone = reading(everyone)
    member_in = reading(member_in)
    circles_of = reading(_circles_of)
    starting_with = reading(_starting_with)
    profile_of = reading(_profile_of)
    found = writing(_found)
    join = writing(_join)
    change = writing(_change)
    remove = writing(_remove)
    readmit = writing(_readmit)
    edit = writing(_edit)
    delete = writing(_delete)
    rename = writing(rename)
    unite = writing(_unite)
