"""From a typed line to its clauses, each a short string of the lexicon's tags."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.chat.deals import lexicon, patterns
from engine.chat.deals.lexicon import NUMBERS, TAGS

_TOKEN = re.compile(r"[^\W\d_]+|\d+|([.,;:!?()\n…\"«»👍🤝✅👌👎❌🚫🙅])\1*|\s[-–—]+\s")
_CONTRACTED = re.compile(r"\b(\w+n|i|you|he|she|they|let|it|that|who|what)'(t|ll|m|d|ve|re|s)\b")
_CLAUSE = re.compile(r"([,?bFc]*)([^,?bFc]+)(?=(,*\?)?)")
_SIGNS = dict.fromkeys("👍🤝✅👌", "yes") | dict.fromkeys("👎❌🚫🙅", "nope")
_COLOURS = {word: seat for seat, words in lexicon.COLOURS.items() for word in words.split()}
_KNOWN = {word for phrase in (*TAGS, *NUMBERS) for word in phrase} | {*_COLOURS, *lexicon.FRENCH}
_FRENCH = lexicon.SURELY_FRENCH | lexicon.FRENCH_VERBS
_MISTYPED = sorted(
    {word for phrase, tag in TAGS.items() if tag and tag in "AaHhSLQTBGrYXOZ" for word in phrase}
    | {*_COLOURS, "please", "three", "trois", "quatre"}
)
_NEAR = {n: [w for w in _MISTYPED if abs(len(w) - n) < 2 and len(w) > 3] for n in range(4, 16)}
_LONGEST = {phrase[0]: len(phrase) for phrase in sorted(TAGS, key=len)}
_ELIDED = ("j", "m", "t", "s", "l", "n", "d", "c", "qu")
_BEFORE_A_COUNT = (
    ["for"],
    ["pour"],
    ["it"],
    ["do"],
    ["say"],
    ["disons"],
    ["plutot"],
    ["about"],
    ["ally"],
    ["alliance"],
)
_MOST_WORDS = 100
"""With its punctuation. A longer line is prose, and is not read."""
_CORRECTED = 8
"""Typos are looked for in so many unknown words, which bounds the time."""


class Clause(NamedTuple):
    tags: str
    """A seat is its index, an ambiguous name `#`, and an unknown word `.`."""
    opener: str = ""
    """The tag of the word that began it."""
    asks: bool = False


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", re.sub("[’‘`´]", "'", text).casefold())
    plain = re.sub("[\u0300-\u036f]+", "", plain)
    if "'" in plain:
        plain = _CONTRACTED.sub(r"\1\2", plain.replace("we'll", "we will"))
    plain = re.sub(r"t\b(?<=\dt)", " tours", plain.replace("+", " and ").replace("&", " and "))
    tokens = islice(_TOKEN.finditer(plain), _MOST_WORDS + 1)
    words = (_SIGNS.get(token[1], token[1] or token[0]) for token in tokens)
    return [each for word in words for each in lexicon.SHORTHAND.get(word, (word,))]


@lru_cache(maxsize=4096)
def _corrected(word: str) -> tuple[str, ...]:
    """An unknown word as known ones: drawled, run together with its pronoun, or mistyped."""
    if word in lexicon.NO_TYPOS or not word.isalpha() or len(word) > max(_NEAR):
        return (word,)
    for short in (re.sub(r"(.)\1{2,}", r"\1\1", word), re.sub(r"(.)\1+", r"\1", word)):
        if short in _KNOWN and (len(short) > 2 or len(word) > len(short) + 1):
            return (short,)
    for start in _ELIDED:
        rest = word.removeprefix(start)
        elides = rest[:1] in "aeiou" or start == "j"
        if rest != word and rest in _KNOWN and len(rest) > 2 and elides:
            return (start, rest)
    near = process.extractOne(word, _NEAR.get(len(word), ()), scorer=OSA.distance, score_cutoff=1)
    slip = near and near[0][0] == word[0] and (len(word) > 4 or sorted(word) == sorted(near[0]))
    return (near[0],) if near and slip else (word,)


@lru_cache(maxsize=256)
def _nicknames(names: tuple[tuple[str, str], ...], writer: str | None) -> dict[str, str]:
    """The tag of each word that names a seat. Nobody means themselves by a name that they share."""
    seats, owners = [seat for seat, _ in names], defaultdict[str, set[str]](set)
    for word, seat in _COLOURS.items():
        owners[word] |= {seat} & {*seats}
    for seat, name in names:
        words = [word for word in _words(name) if word.isalnum()]
        for word in words if len(words) == 1 else (w for w in words if w not in _KNOWN):
            owners[word].add(seat)
    meant = {word: found - {writer} or found for word, found in owners.items() if found}
    return {w: str(seats.index(min(each))) if len(each) == 1 else "#" for w, each in meant.items()}


def _spelt(words: list[str], nicknames: Mapping[str, str]) -> list[str]:
    """The words, with their slips mended."""
    spelt, unknown = list[str](), 0
    for word in words:
        familiar = word in _KNOWN or word in nicknames or word in lexicon.NO_TYPOS
        unknown += not familiar
        if familiar or unknown > _CORRECTED or len(word) < 3:
            spelt.append(word)
        else:
            named = (name for name in nicknames if name[0] == word[0] and _is_slip(word, name))
            spelt += [*islice(named, 1)] or _corrected(word)
    return spelt


def _is_slip(word: str, name: str) -> bool:
    long = min(len(word), len(name)) > 3 and name not in _KNOWN
    return word == f"{name}s" or (long and OSA.distance(word, name, score_cutoff=1) < 2)


def _is_past(verb: str) -> bool:
    return verb.endswith("e") and not verb.endswith(("ttre", "dre", "pre", "ire"))


def _count(words: list[str], at: int) -> tuple[int, int] | None:
    """A number that stands at `at`, with its length in words."""
    if words[at].isdecimal():
        return (int(words[at]) if len(words[at]) < 4 else 0), 1
    if words[at] == "couple":
        return 2, 1
    for length in (2, 1):
        if count := NUMBERS.get(tuple(words[at : at + length])):
            return count, length
    return (1, 1) if words[at] in lexicon.ONE else None


def _rounds(words: list[str], at: int) -> tuple[int, int] | None:
    """As in "3 rounds", "trois prochains tours" and a last "for 3"."""
    if (found := _count(words, at)) is None:
        return None
    count, length = found
    for more in (0, 1):
        after = words[at + length + more : at + length + more + 1]
        if TAGS.get(tuple(after)) == "r":
            return count, length + more + 1
        if after and not re.match(
            "more|of|pro|petit|full|short|autre|seul|single|little|whole|quick|extra|bon|tiny",
            after[0],
        ):
            break
    alone = words[at] not in lexicon.ONE and words[at - 1 : at] in _BEFORE_A_COUNT
    last = "".join(words[at + 1 : at + 2])
    ends = not last.isalpha() or TAGS.get((last,)) in ("b", ",", "G", "Y", "")
    return (count, length) if alone and ends else None


def _tags(text: str, named: Mapping[str, str], counts: list[int]) -> Iterator[str]:
    if len(words := _words(text)) > _MOST_WORDS:
        return
    # Someone called Will is written with a capital, and is not followed by "you".
    nicknames = {
        word: tag
        for word, tag in named.items()
        if word in _COLOURS
        or word not in _KNOWN
        or re.search(rf"\b{word.title()}\b(?! (?:you|u|we)\b)", text)
    }
    words = _spelt(words, nicknames)
    french = sum((w in _FRENCH) - (w in lexicon.SURELY_ENGLISH) for w in words)
    special, at = lexicon.FRENCH if french > 0 else lexicon.ENGLISH, 0
    while at < len(words):
        word, length = words[at], 1
        if not word.isalnum():
            yield "?" if word == "?" else "P" if word in '"«»' else ","
        elif rounds := _rounds(words, at):
            counts.append(rounds[0])
            length = rounds[1]
            yield "R"
        elif word in nicknames:
            yield nicknames[word]
        else:
            lengths = range(min(_LONGEST.get(word, 1), len(words) - at), 1, -1)
            length = next((n for n in lengths if tuple(words[at : at + n]) in TAGS), 1)
            tag = TAGS.get(tuple(words[at : at + length]), ".")
            tag = special.get(word, tag) if length == 1 else tag
            if tag == "à":  # "Il a attaqué" is past, and "prêt à attaquer" is not.
                verb = "".join(words[at + 1 : at + 2])
                tag = "P" if TAGS.get((verb,), "") in [*"AHSLtB"] and _is_past(verb) else ""
            yield tag
        at += length


def clauses(
    text: str, names: Mapping[str, str], writer: str | None = None
) -> tuple[list[Clause], list[int]]:
    """The clauses of a line, and each number of rounds that it names."""
    counts: list[int] = []
    tags = "".join(_tags(text, _nicknames(tuple(names.items()), writer), counts))
    tags = re.sub(r"#?([0-3#])\1*", r"\1", tags)  # The words of one name.
    tags = re.sub("s[Mu]?[aA](?![A-Za-z])|s", "", tags)  # As in "thanks partner".
    found = []
    for before, body, mark in _CLAUSE.findall(patterns.RUN_ON.sub(",", tags)):
        meant = patterns.COAXING.sub("CU", body) if mark else body
        found.append(Clause(meant, before.replace(",", "").replace("?", "")[-1:], bool(mark)))
    return found, counts
