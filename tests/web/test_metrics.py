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
