"""The settings, read from `TABLEE_*` variables."""

import email.utils
import ipaddress
import os
import re
from typing import Annotated, Literal, Self
from urllib.parse import SplitResult, urlsplit

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

PUSH_SERVICES = (
    "https://fcm.googleapis.com,https://jmt17.google.com,https://*.push.services.mozilla.com,"
    "https://*.push.apple.com,https://*.notify.windows.com"
)
_HOST = r"(?:[a-z0-9_-]+\.)*[a-z0-9_-]+|\[[0-9a-f:.]+\]"
_ADDRESS = r"[^\s@<>,]+@(?:[\w-]+\.)+[\w-]+"
_QUOTED = re.compile(r"""\s*(?:"(.*)"|'(.*)'|“(.*)”)\s*""", re.DOTALL)
ESCAPE_PASSWORD = "in a password, write / as %2F, # as %23, ? as %3F, @ as %40 and [ as %5B"
Amount = Annotated[float, Field(ge=0, le=100_000)]


class SetupError(Exception):
    """A set-up that can't work. The message says what to do."""


def _default_database() -> str:
    return f"sqlite:///{user_data_path('tablee', appauthor=False) / 'tablee.db'}"


def _service(url: str) -> SplitResult:
    """The parser's own errors would quote a part of the password."""
    try:
        parts = urlsplit(url)
        cut_short = "@" in parts.path + parts.fragment + parts.query.partition("=")[0]
        if not cut_short and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise ValueError(ESCAPE_PASSWORD if "@" in url else "its host or its port is not valid")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TABLEE_", env_ignore_empty=True, str_strip_whitespace=True
    )

    database_url: str = Field(default_factory=_default_database)
    redis_url: str | None = None
    public_url: str | None = None
    trusted_proxies: str = ""
    rate_limits: bool = True
    bot_delay: Amount = 1.0
    bot_workers: Annotated[int, Field(ge=1, le=60)] = 2
    keep_unstarted_days: Amount = 7
    keep_days: Amount = 365
    keep_profile_days: Amount = 1825
    contact: str | None = None
    push_origins: str = PUSH_SERVICES
    smtp_url: str | None = None
    mail_from: str | None = None
    listing: Literal["on", "off", "approved"] = "on"
    creation_password: str | None = None
    metrics_token: str | None = None
    listening_on: str = "127.0.0.1"
    """`tablee serve` passes its `--host` to its workers here."""

    @model_validator(mode="before")
    @classmethod
    def _unquoted(cls, given: dict[str, object]) -> dict[str, object]:
        """`docker run --env-file` and Windows's `set` keep the quotes round a value."""
        values = dict(given)
        for name, value in given.items():
            if isinstance(value, str) and (quoted := _QUOTED.fullmatch(value)):
                values[name] = "".join(quoted.groups(""))
                if not values[name]:
                    del values[name]
        return values

    @field_validator("rate_limits", "listing", mode="before")
    @classmethod
    def _trimmed(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("public_url")
    @classmethod
    def _an_origin(cls, url: str | None) -> str | None:
        if not url:
            return None
        parts = urlsplit(url)
        plain = re.fullmatch(r"(?i)https?://([\w.-]+|\[[0-9a-f:.]+\])(:[0-9]+)?/*", url)
        if not plain or not parts.hostname:
            raise ValueError("write it like https://games.example.org, with no path")
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
        usual = parts.port in (None, 443 if parts.scheme == "https" else 80)
        port = "" if usual else f":{parts.port}"
        return f"{parts.scheme}://{host.encode('idna').decode()}{port}"

    @field_validator("trusted_proxies")
    @classmethod
    def _addresses(cls, listed: str) -> str:
        proxies = listed.replace(",", " ").split()
        return ",".join(p if p == "*" else str(ipaddress.ip_network(p, False)) for p in proxies)

    @field_validator("contact")
    @classmethod
    def _reachable(cls, contact: str | None) -> str | None:
        """Apple's push service refuses a sender at localhost, or with a space."""
        if not contact:
            return None
        address = re.sub(r"(?i)^mailto:\s*", "", contact)
        found = f"mailto:{address}" if re.fullmatch(_ADDRESS, address) else contact
        sound = re.fullmatch(
            rf"mailto:{_ADDRESS}|https://(?:[\w-]+\.)+[\w-]+(?::\d+)?(?:/\S*)?", found
        )
        if not sound or re.search(r"(?i)[@./]localhost\b", found):
            raise ValueError("write a real address, like you@example.org or https://example.org/me")
        return found

    @field_validator("push_origins")
    @classmethod
    def _origins(cls, listed: str) -> str:
        origins = []
        for entry in listed.lower().replace(",", " ").split():
            found = re.fullmatch(
                rf"(?:(https?)://)?((?:\*\.)?(?:{_HOST}))(:[0-9]{{1,5}})?/?", entry
            )
            if found is None:
                raise ValueError("write origins like https://*.example.org, with commas between")
            scheme = found[1] or "https"
            usual = found[3] in (None, ":443" if scheme == "https" else ":80")
            origins.append(f"{scheme}://{found[2]}{'' if usual else found[3]}")
        return ",".join(origins)

    @field_validator("smtp_url")
    @classmethod
    def _a_mail_server(cls, url: str | None) -> str | None:
        if not url:
            return None
        parts = _service(url)
        if parts.scheme not in ("smtp", "smtps") or not re.fullmatch(
            r"[\w.:-]+", parts.hostname or ""
        ):
            raise ValueError("write it like smtp://USER:PASSWORD@HOST:587, or with smtps://")
        if parts.query not in ("", "starttls=on", "starttls=off"):
            only = "it may end only with ?starttls=on or ?starttls=off"
            raise ValueError(ESCAPE_PASSWORD if "@" in parts.query else only)
        return url

    @field_validator("redis_url")
    @classmethod
    def _a_whole_password(cls, url: str | None) -> str | None:
        if url:
            _service(url)
        return url or None

    @field_validator("mail_from")
    @classmethod
    def _a_sender(cls, sender: str | None) -> str | None:
        """As a header in ASCII, which every relay takes."""
        if not sender:
            return None
        found = re.fullmatch(r"(?:(.*?)\s*<)?([^\s@<>]+)@([\w.-]+)(?(1)>)", sender)
        if found is None or not sender.isprintable():
            raise ValueError("write it like games@example.org, or Tablée <games@example.org>")
        if not found[2].isascii():
            raise ValueError("relays refuse an address with an accent before its @")
        address = f"{found[2]}@{found[3].encode('idna').decode()}"
        return email.utils.formataddr((email.utils.unquote(found[1] or ""), address))

    @model_validator(mode="after")
    def _mail_is_whole(self) -> Self:
        if bool(self.smtp_url) != bool(self.mail_from):
            raise ValueError("set both TABLEE_SMTP_URL and TABLEE_MAIL_FROM, or neither")
        if self.smtp_url and not self.public_url:
            raise ValueError("mail needs TABLEE_PUBLIC_URL, the address that its links lead to")
        return self


def unknown_variables() -> list[str]:
    """The `TABLEE_*` variables that mean nothing, and so are probably mistyped."""
    known = {f"TABLEE_{field.upper()}" for field in Settings.model_fields}
    given = {name.upper() for name in os.environ}
    return sorted(name for name in given - known if name.startswith("TABLEE_"))


def from_environment() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (
            "".join(f"TABLEE_{str(name).upper()}: " for name in fault["loc"][:1])
            + fault["msg"].removeprefix("Value error, ")
            for fault in error.errors()
        )
        raise SetupError("\n".join(faults)) from None
