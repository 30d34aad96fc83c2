"""A push service and a mail server on the loopback. Both check what they are sent."""

import base64
import contextlib
import email
import email.policy
import json
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tests.support.servers import PATIENCE, free_port

CURVE = ec.SECP256R1()


def encoded(raw):
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def _point(key):
    return key.public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )


def _decrypt(body, key, auth):
    """RFC 8291 and RFC 8188, written apart from the library that encrypts."""
    salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
    info = b"WebPush: info\0" + _point(key.public_key()) + sender
    secret = HKDF(hashes.SHA256(), 32, auth, info).derive(shared)
    content_key = HKDF(hashes.SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
    nonce = HKDF(hashes.SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
    plain = AESGCM(content_key).decrypt(nonce, record, None).rstrip(b"\0")
    assert plain.endswith(b"\2")
    return json.loads(plain[:-1])


def _verify(authorization):
    """RFC 8292. Gives the sender's key, and its claims."""
    token, key = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", authorization).groups()
    signed, _, signature = token.rpartition(".")
    r, s = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
    sender = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(key))
    sender.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    return key, json.loads(decoded(signed.partition(".")[2]))


class PushService:
    """`answers` are given in turn, each a status and headers, and then 201 for ever."""

    def __init__(self):
        self.pushes, self.answers, self.requests, self._browsers = [], [], 0, {}
        self.open = threading.Event()
        self.open.set()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status, headers = service._take(self.path, self.headers, body)
                self.send_response(status)
                for header in {**headers, "Content-Length": "0"}.items():
                    self.send_header(*header)
                with contextlib.suppress(OSError):  # A test may have killed the sender.
                    self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.open.set()
        self._server.shutdown()
        self._server.server_close()

    def _take(self, path, headers, body):
        self.requests += 1
        self.open.wait(PATIENCE)
        if self.answers:
            return self.answers.pop(0)
        key, claims = _verify(headers["Authorization"])
        assert (claims["aud"], headers["Content-Encoding"]) == (self.origin, "aes128gcm")
        assert re.fullmatch(r"[\w-]{1,32}", headers["Topic"]) and int(headers["TTL"]) > 0
        push = _decrypt(body, *self._browsers[path])
        signed = {"key": key, "claims": claims, "token": headers["Authorization"]}
        self.pushes.append({**push, "to": path[1:], **signed})
        return 201, {}

    def subscription(self, name):
        """What a browser's `PushSubscription.toJSON()` gives."""
        key, auth = self._browsers[f"/{name}"] = ec.generate_private_key(CURVE), os.urandom(16)
        keys = {"p256dh": encoded(_point(key.public_key())), "auth": encoded(auth)}
        return {"endpoint": f"{self.origin}/{name}", "expirationTime": None, "keys": keys}

    @property
    def titles(self):
        return [push["title"] for push in self.pushes]


class MailServer:
    """As strict as a public relay. `refusals` has the answer to give to MAIL, RCPT or DATA."""

    def __init__(self, **options):
        self.mails, self.refusals, self.greetings, port = [], {}, [], free_port()
        self._controller = Controller(
            self, hostname="127.0.0.1", port=port, enable_SMTPUTF8=False, **options
        )
        self.settings = {
            "smtp_url": f"smtp://127.0.0.1:{port}",
            "mail_from": "Tablée <games@example.org>",
        }

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        self.greetings.append(session.host_name)
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if not envelope.content.isascii() or max(map(len, envelope.content.splitlines())) > 998:
            return "554 Not in ASCII and short lines"
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def link(self):
        """The first link of the latest mail."""
        return re.search(r"http\S+", self.mails[-1].get_content())[0]
