"""A network that a test can cut."""

import json


class Network:
    """Stands between a page and the server, and loses what it is told to."""

    def __init__(self, page):
        self.sockets, self.sent = [], []
        self.down = self.deaf = self.mute = False
        self.server = None
        page.route_web_socket("**/ws/**", self._connect)

    def _connect(self, socket):
        if self.down:
            socket.close()
            return
        self.deaf = self.mute = False
        server = self.server = socket.connect_to_server()
        self.sockets.append(socket)

        def upward(frame):
            self.sent.append(json.loads(frame))
            if not self.mute:
                server.send(frame)

        socket.on_message(upward)
        server.on_message(lambda frame: None if self.deaf else socket.send(frame))

    def cut(self):
        self.down = True
        for socket in self.sockets:
            socket.close()

    def acts(self):
        return [frame for frame in self.sent if frame["type"] == "act"]


def behind_a_network(visitors, client, stopped_clock=False):
    page = visitors.new()
    network = Network(page)
    if stopped_clock:
        page.clock.install(time=0)
    visitors.enter(client, page)
    if stopped_clock:
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    return page, network
