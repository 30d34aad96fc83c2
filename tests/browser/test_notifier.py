from tests.support.servers import ROOT

LIKE_SAFARI = """async ([source, pushes]) => {
    const [listeners, shown] = [{}, new Set()];
    const registration = {
        getNotifications: async () => [...shown],
        async showNotification(title, { tag }) {
            const notification = { title, tag, close: () => shown.delete(notification) };
            shown.add(notification);
        },
    };
    const addEventListener = (type, listener) => (listeners[type] = listener);
    new Function("self", source)({ registration, addEventListener });
    for (const push of pushes)
        await new Promise((waitUntil) => listeners.push({ data: { json: () => push }, waitUntil }));
    return [...shown].map(({ title }) => title);
}"""


def test_a_push_replaces_its_rooms_last_where_the_browser_ignores_tags(visitors):
    pushes = [{"title": title, "tag": title[0]} for title in ("a1", "b1", "a2")]
    source = (ROOT / "static/js/notifier.js").read_text()
    assert visitors.new().evaluate(LIKE_SAFARI, [source, pushes]) == ["b1", "a2"]
