import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.cli import env_file
from app.platform.settings import Settings, SetupError, from_environment

SEEDED = settings(derandomize=True, max_examples=200, deadline=None)
PRINTABLE = st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), max_size=20)
BLANK = st.sampled_from(["", " ", "\t"])


@st.composite
def line(draw, name, value):
    """One of the ways in which people write a variable."""
    escaped = value.replace("\\", "\\\\")
    forms = ['"' + escaped.replace('"', '\\"') + '"', "'" + escaped.replace("'", "\\'") + "'"]
    if value and value == "".join(value.split()) and value[0] not in "\"'#":
        forms.append(value)
    before = draw(st.sampled_from(["", "  ", "export ", "# A note\n", "\n"]))
    after = draw(st.sampled_from(["", " ", " # a note"]))
    return f"{before}{name}{draw(BLANK)}={draw(BLANK)}{draw(st.sampled_from(forms))}{after}"


@SEEDED
@given(st.lists(PRINTABLE | st.sampled_from(["${HOME}", "a#b", "a=b", "l'été"])), st.data())
def test_every_value_is_read_as_it_was_meant(values, data):
    meant = {f"TABLEE_{index}": value for index, value in enumerate(values)}
    text = "\n".join(data.draw(line(*pair)) for pair in meant.items())
    assert env_file.read(text.replace("\n", data.draw(st.sampled_from(["\n", "\r\n"])))) == meant


@pytest.mark.parametrize(
    "wrong", ["TABLEE_B: hunter2", "hunter2", 'TABLEE_B="hunter2', "set TABLEE_B=hunter2"]
)
def test_a_line_that_cannot_be_read_is_named_and_not_shown(tmp_path, wrong):
    (file := tmp_path / "env").write_text(f"TABLEE_A=1\n\n{wrong}\n")
    with pytest.raises(SetupError, match="line 3 is not NAME=value") as refusal:
        env_file.load(file)
    assert "hunter2" not in str(refusal.value)


def test_a_file_from_notepad_fills_in_what_the_environment_lacks(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"TABLEE_KEEP_DAYS": "3", "TABLEE_LISTING": ""})
    text = "TABLEE_CREATION_PASSWORD=été\r\nTABLEE_KEEP_DAYS=9\r\nTABLEE_LISTING=off"
    (file := tmp_path / "env").write_bytes(text.encode("utf-8-sig"))
    env_file.load(file)
    found = from_environment()
    assert (found.creation_password, found.keep_days, found.listing) == ("été", 3, "off")


@pytest.mark.parametrize("form", ['"{}"', "'{}'", ' "{}"\r', "“{}”"])
def test_quotes_that_reach_the_environment_are_no_part_of_a_value(monkeypatch, form):
    values = {"creation_password": "it's", "keep_days": "3", "rate_limits": "off", "bot_delay": ""}
    for name, value in values.items():
        monkeypatch.setenv(f"TABLEE_{name.upper()}", form.format(value))
    found = Settings()
    assert [getattr(found, name) for name in values] == ["it's", 3, False, 1]
