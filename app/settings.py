"""The settings, read from `TABLEE_*` variables."""

import ipaddress
import os
from typing import Annotated
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

Amount = Annotated[float, Field(ge=0, le=100_000)]


class SetupError(Exception):
    """A set-up that can't work. The message says what to do."""


def _default_database() -> str:
    return f"sqlite:///{user_data_path('tablee', appauthor=False) / 'tablee.db'}"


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
    listening_on: str = "127.0.0.1"
    """`tablee serve` passes its `--host` to its workers here."""

    @field_validator("rate_limits", mode="before")
    @classmethod
    def _trimmed(cls, value: object) -> object:
        return value.strip() if isinstance(value, str) else value

    @field_validator("public_url")
    @classmethod
    def _an_origin(cls, url: str | None) -> str | None:
        if not url:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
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


def unknown_variables() -> list[str]:
    """The `TABLEE_*` variables that mean nothing, and so are probably mistyped."""
    known = {f"TABLEE_{field.upper()}" for field in Settings.model_fields}
    given = {name.upper() for name in os.environ}
    return sorted(name for name in given - known if name.startswith("TABLEE_"))


def from_environment() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"TABLEE_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        raise SetupError("\n".join(faults)) from None
