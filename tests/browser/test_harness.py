from tests.support.servers import wait_until


def test_a_missing_file_and_a_script_error_are_noticed(visitors):
    page = visitors.open("/")
    page.evaluate("fetch('/static/old/x.js').then(() => setTimeout(() => missing()))")
    wait_until(lambda: page.title() and len(visitors.faults) == 2, "both faults")
    assert visitors.faults.pop(0).startswith("404 for")
    assert "missing is not defined" in visitors.faults.pop()
