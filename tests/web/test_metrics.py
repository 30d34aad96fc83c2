import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.support.scenes import ROLL
from tests.support.servers import wait_until


def read(site):
    families = text_string_to_metric_families(site.get("/metrics").text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_metrics_count_rooms_sockets_commands_refusals_commits_and_lag(own_site):
    site = own_site()
    before = read(site)
    _, yellow = site.playing()
    yellow.attempt("act", ply=0, action=ROLL)
    after = read(site)
    grown = {name: value - before.get(name, 0) for name, value in after.items()}
    assert after["tablee_rooms",] == 1
    assert grown["tablee_sockets",] == 2
    assert grown["tablee_commands_total",] == grown["tablee_commit_seconds_count",] == 3
    assert grown["tablee_refusals_total", "not_your_turn"] == 1
    lag = ("tablee_event_loop_lag_seconds_count",)
    wait_until(lambda: read(site)[lag] > after[lag], "a measure of the lag")


def test_metrics_are_for_this_machine_or_the_bearer_of_the_token(own_site):
    site = own_site(metrics_token="sésame", trusted_proxies="*")

    async def status(client, **headers):
        """The app is called in its own process, as if from that address."""
        transport = httpx.ASGITransport(site.server.app, client=(client, 50_000))
        async with httpx.AsyncClient(transport=transport, base_url=site.server.url) as http:
            return (await http.get("/metrics", headers=headers)).status_code

    def asks(client, **headers):
        return site.server.run(status(client, **headers))

    assert asks("127.0.0.1") == asks("::1", host="[::1]:8000") == 200
    assert asks("203.0.113.1") == asks("203.0.113.1", authorization="Bearer ") == 404
    assert asks("203.0.113.1", authorization="Bearer sesame") == 404
    assert asks("203.0.113.1", authorization="Bearer sésame".encode()) == 200
    assert asks("127.0.0.1", host="games.example.org") == 404
    assert site.get("/metrics", headers={"X-Forwarded-For": "127.0.0.1"}).status_code == 404
