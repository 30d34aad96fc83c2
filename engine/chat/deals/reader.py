"""What a line's clauses add up to. In doubt, a line means nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.alliances.bargaining import MOST_ROUNDS
from engine.chat.deals import patterns
from engine.chat.deals.meaning import Meaning, Pledge, Reading, Setting
from engine.chat.deals.tagging import Clause, clauses

_LONGEST_CLAUSE = 16
"""In tags. A longer one is prose."""
_MOST_CLAUSES = 12
_MOST_UNKNOWN = 2


class _Wish(NamedTuple):
    """A clause about hitting or sparing."""

    by: str
    """`U` for the reader, `I` for the writer, `W` for both."""
    kind: str
    seat: str
    conditional: bool = False


class _Line(NamedTuple):
    """A line's clauses, less the name of whoever it is for."""

    found: list[Clause]
    plain: list[Clause]
    """Those that are no report."""
    seats: list[str]
    writer: str
    other: str

    @property
    def tags(self) -> str:
        return "".join(clause.tags for clause in self.found)

    def rival(self, *tags: str) -> str | None:
        """The first seat in these tags that is neither of the two who talk."""
        named = (self.seats[int(tag)] for tag in "".join(tags) if tag.isdecimal())
        return next((seat for seat in named if seat not in (self.writer, self.other)), None)


def read(text: str, setting: Setting) -> Reading:
    """The deal that a player's line proposes or answers, and what its writer says they will do."""
    found, counts = clauses(text, setting.names, setting.writer)
    if len(found) > _MOST_CLAUSES or not all(1 <= count <= MOST_ROUNDS for count in counts):
        return Reading()
    other, found = _addressed(found, setting)
    if other is None or not found:
        return Reading()
    plain = [clause for clause in found if not _reported(clause)]
    line = _Line(found, plain, list(setting.names), setting.writer, other)
    if setting.ally == other and _breaks(line):
        return Reading(Meaning("break", other))
    return _deal(line, counts[-1] if counts else None, setting)


def _deal(line: _Line, rounds: int | None, setting: Setting) -> Reading:
    writer, other, asked = line.writer, line.other, setting.open.get(line.other)
    wishes, asks = list(_wishes(line)), any(clause.asks for clause in line.found)
    own = (w for w in wishes if w.by == "I" and w.seat != writer)
    pledged = next((w for w in own if (w.kind, w.seat) != ("hit", other)), None)
    pledge = pledged and Pledge(pledged.kind, other, pledged.seat, rounds)
    answer = _answer(line, pledged, asked) if asked else None
    truce = any(_proposes(clause, "T") for clause in line.plain)
    joint = [w for w in wishes if w.by == "W" and not w.conditional]
    struck = _struck(line, wishes)

    if _allies(line, joint, truce):
        if asked == "ally" and not rounds and not line.found[-1].asks and (answer or not struck):
            return Reading(Meaning(answer or "accept", other))
        idle = setting.ally == other and not (asks or struck or re.search("[ACJ]", line.tags))
        unclear = idle or "G#" in line.tags
        return Reading(None if unclear else Meaning("ally", other, struck, rounds))
    for wish in wishes if answer != "decline" or len(line.tags) > 3 else ():
        wanted = wish.by == "U" and (pledged or not wish.conditional) and wish.seat != other
        if wanted and (wish.kind, wish.seat) != ("hit", writer):
            return Reading(Meaning(wish.kind, other, wish.seat, rounds), pledge)
    if not answer and (truce or any(wish.kind == "spare" for wish in joint)):
        mutual = Pledge("spare", other, other, rounds)
        return Reading(Meaning("spare", other, writer, rounds), pledge or mutual)
    conditions = any(wish.by == "W" and wish.kind == "hit" for wish in wishes)
    if asked == "ally" and (rounds or struck) and (conditions or _counters(line, answer)):
        return Reading(Meaning("ally", other, struck, rounds))
    return Reading(Meaning(answer, other)) if answer else Reading(pledge=pledge)


def _reported(clause: Clause) -> bool:
    tags = clause.tags
    long = len(tags) > _LONGEST_CLAUSE or tags.count(".") > _MOST_UNKNOWN + 1
    told = re.search("[PK]", tags) and not patterns.WHY_NOT.match(tags)
    return long or clause.opener == "c" or bool(told)


def _addressed(found: list[Clause], setting: Setting) -> tuple[str | None, list[Clause]]:
    """Whom a line is for, and its clauses without their name."""
    seats = list(setting.names)
    name = f"[{seats.index(setting.to)}]" if setting.to else f"[^\\D{seats.index(setting.writer)}]"
    concerned = sorted(str(seats.index(seat)) for seat in (setting.ally, *setting.open) if seat)
    known = f"(?={name})[!{''.join(concerned)}]"
    naming = [(n, clause) for n, clause in enumerate(found) if re.search(name, clause.tags)]
    for call in patterns.CALLS:
        for index, clause in naming:
            tags = clause.tags
            if named := re.search(call.format(name=name, known=known), tags[:_LONGEST_CLAUSE]):
                before = tags[: named.start(1)]
                rest = before + "U" * before.endswith("w") + tags[named.end(1) :]
                kept = [clause._replace(tags=rest)] if rest else []
                return seats[int(named[1])], [*found[:index], *kept, *found[index + 1 :]]
    return setting.to, found


def _breaks(line: _Line) -> bool:
    threat = any(clause.opener == "F" or clause.tags[0] == "D" for clause in line.found)
    stated = (clause.tags for clause in line.plain if not clause.asks and "R" not in clause.tags)
    return not threat and any(map(patterns.BREAKS.match, stated))


def _subject(before: str, clause: Clause) -> str | None:
    """Who is to do a verb, from the tags before it."""
    if patterns.NOT_A_WISH.search(before) or before.count(".") > _MOST_UNKNOWN:
        return None
    if "W" in before:
        return "W"
    if patterns.WANTS_OF_READER.search(before):
        return "I" if patterns.WILL_TO_READER.search(before) else "U"
    last = re.findall("[IU]", before)[-1:]
    if last == ["I"]:
        return None if clause.asks else "I"
    if last == ["U"] and clause.opener != "F" and patterns.DESCRIBES_READER.search(before):
        return "U" if clause.asks and "." not in before else None
    return "U" if last or "." not in before[-1:] or "C" in clause.tags else None


def _wishes(line: _Line) -> Iterator[_Wish]:
    named, by = None, None
    for clause in line.found:
        tags, plain = clause.tags, clause in line.plain
        if plain and patterns.ANOTHER.match(tags):
            yield _Wish("U", "spare", line.writer)
        elif plain and patterns.SEAT_FIRST.fullmatch(tags) and (seat := line.rival(tags)):
            yield _Wish("U", "hit", seat)
        elif plain and (verb := patterns.VERB.search(tags)):
            before = tags[: verb.start()]
            by = by if by == "I" and not before else _subject(before, clause)
            if by and (wish := _wish(line, verb, by, named)):
                yield wish._replace(conditional=clause.opener == "F")
        elif len(line.found) == 1 and (spared := patterns.NOT_THEM.match(tags)):
            yield _Wish("U", "spare", line.rival(spared[0]) or line.writer)
        elif plain and patterns.TERSE_ORDER.match(tags) and (seat := line.rival(tags)):
            yield _Wish("U", "hit", seat)
        named = line.rival(tags) or named


def _wish(line: _Line, verb: re.Match[str], by: str, named: str | None) -> _Wish | None:
    """What a verb asks. `named` is the rival that an earlier clause spoke of."""
    before, after = verb.string[: verb.start()], verb.string[verb.end() :]
    after = re.sub(r"^[uMp](?=[.q]?[0-3])", "", after)  # mange-moi ce jaune
    stopped = "Z" in before or (before[-1:] in ("B", "S") and verb[0] in "ht")
    denied = stopped or bool(re.search("[Nn]", before) or re.match("[Mup]?[Nn]", after))
    ahead = None if re.match(f"N*(?:{patterns.SEAT}|M)", after) else re.search("([Mu])$", before)
    whom = ahead or re.match(rf"[^V]{{0,3}}?({patterns.SEAT}|[MuUpe])", after)
    if whom and whom[1].isdecimal():
        seat: str | None = line.seats[int(whom[1])]
    elif whom:
        known = {"M": line.writer, "e": line.writer, "u": line.other, "U": line.other, "p": named}
        seat = known.get(whom[1])
    elif by == "W" and (denied or verb["spare"]):
        seat = line.writer
    elif after.strip("CRNQY") or (verb[0] == "L" and "Q" not in after and not named):
        seat = None
    else:
        seat = named or (line.writer if verb[0] == "S" else None)
    idle = verb[0] == "h" and not (denied or re.search("[CJ]|IV?$", before))
    unsound = idle or (verb["touch"] and not denied) or (verb["spare"] and denied)
    if not seat or unsound or "V" in after[:3]:
        return None
    return _Wish(by, "spare" if verb["spare"] or denied else "hit", seat)


def _proposes(clause: Clause, tags: str) -> bool:
    """Whether a clause proposes what one of `tags` names, and does not merely speak of it."""
    word = re.search(f"[{tags}]", clause.tags)
    if word is None:
        return False
    before, after = clause.tags[: word.start()], clause.tags[word.end() :]
    if patterns.ABOUT_OTHERS_BEFORE.search(before) or patterns.ABOUT_OTHERS_AFTER.match(after):
        return False
    urged = patterns.URGED.match(clause.tags) and clause.asks
    if "J" in before or urged or patterns.WHY_NOT.match(clause.tags):
        return True
    if re.search("[NnBOXZ]", before) or patterns.DENIED_AFTER.match(after):
        return False
    termed = bool(re.match(r"[wUM]*(?:R|G[0-3])", after))
    if "C" in before:
        unknown = max(before.count(".") + (word[0] == "a"), after.count(".") + 1 - clause.asks)
        return termed or (unknown <= _MOST_UNKNOWN and not patterns.RAMBLING.search(before))
    if termed and not re.search("[Vqp]", before):
        return True
    if re.search(r"[Vqp]|.\.", before) or (word[0] == "a" and re.search("[Mu]$", before)):
        return False
    return after.count(".") < (_MOST_UNKNOWN if before or word[0] == "A" else 1) + clause.asks


def _allies(line: _Line, joint: list[_Wish], truce: bool) -> bool:
    """Whether a line proposes an alliance, by that word or by a common target."""
    return bool(
        (not truce and any(c.opener != "F" and _proposes(c, "Aa") for c in line.plain))
        or any(patterns.TOGETHER.match(clause.tags) for clause in line.plain)
        or patterns.US_FOR_A_WHILE.fullmatch(line.tags)
        or patterns.AGAINST_WITH_ME.fullmatch(line.tags)
        or any(w.kind == "hit" and w.seat not in (line.writer, line.other) for w in joint)
    )


def _struck(line: _Line, wishes: list[_Wish]) -> str | None:
    """The seat that an alliance would be against."""
    against = (seat for clause in line.plain for seat in patterns.STRUCK.findall(clause.tags))
    pronoun = line.tags if re.search("G[pz]", line.tags) else ""
    hit = (str(line.seats.index(wish.seat)) for wish in wishes if wish.kind == "hit")
    return line.rival(*against, pronoun, *hit)


def _counters(line: _Line, answer: str | None) -> bool:
    """Whether terms are other terms, as in "ok but 2 rounds", and not a yes that repeats them."""
    terms = [clause for clause in line.plain if patterns.TERMS.fullmatch(clause.tags)]
    first = bool(terms) and "Y" not in line.found[0].tags
    return bool(terms) and (answer != "accept" or first or any(c.opener for c in line.found))


def _answer(line: _Line, pledged: _Wish | None, asked: str) -> str | None:
    """A yes or a no, if the line is one."""
    found, tags = line.found, line.tags
    if found[-1].opener == "b" and found[-1].tags in ("X", "N") and not found[-1].asks:
        return "decline"  # Tempting, but no.
    if "D" in tags or found[-1].asks:
        return None
    if any(patterns.NO.fullmatch(c.tags) and "P" not in c.tags[:2] for c in found[:3]):
        return "decline"
    if pledged and asked in ("hit", "spare"):
        return "accept" if pledged.kind == asked else "decline"
    buts = (clause.tags for clause in found[1:] if clause.opener in ("b", "F"))
    hedged = "K" in tags or not all(map(patterns.WARNING.fullmatch, buts))
    yes = any(patterns.YES.fullmatch(clause.tags) for clause in found[:3])
    wordy = tags.count(".") > _MOST_UNKNOWN + 1 + 2 * (found[0].tags == "Y")
    return "accept" if yes and not hedged and not wordy else None
