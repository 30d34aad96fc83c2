import hashlib
import hmac
from collections import Counter

from engine.records.fair import FairDraws, commitment, outcome

SECRET = bytes(range(32))


def test_the_commitment_is_the_secrets_sha256():
    assert commitment(SECRET) == hashlib.sha256(SECRET).hexdigest()


def test_a_draw_joins_the_nonces_in_the_seats_alphabetical_order():
    digest = hmac.new(SECRET, b"zz,aa:7", hashlib.sha256).hexdigest()
    assert outcome(SECRET, {"red": "aa", "blue": "zz"}, 7, 10**9) == int(digest, 16) % 10**9


def test_a_draw_needs_no_nonce():
    digest = hmac.new(SECRET, b":0", hashlib.sha256).hexdigest()
    assert outcome(SECRET, {}, 0, 10**9) == int(digest, 16) % 10**9


def test_draws_go_on_from_where_they_stopped():
    whole, later = FairDraws(SECRET, {"red": "a"}), FairDraws(SECRET, {"red": "a"}, start=2)
    given = [[k, whole(k)] for k in (2, 6, 72, 71)]
    assert whole.made == given
    assert [[k, later(k)] for k in (72, 71)] == later.made == given[2:]


def test_a_die_is_even():
    draw = FairDraws(SECRET, {})
    counts = Counter(draw(6) for _ in range(6000))
    assert all(900 < counts[face] < 1100 for face in range(6))
