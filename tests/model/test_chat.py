import re


def test_a_message_says_who_wrote_it_to_whom_and_when(model):
    green, _ = model.playing()
    (message,) = green.do("chat", text="  <i>Salut</i>\r\n👋 ").chat
    assert (message["seat"], message["name"], message["to"]) == ("green", "Zoé", "table")
    assert message["text"] == "<i>Salut</i>\n👋"
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", message["at"])


def test_a_quick_phrase_travels_as_data(model):
    (message,) = model.host().do("chat", phrase="stop", about="yellow").chat
    assert (message["phrase"], message["about"], message["text"]) == (
        "stop",
        "yellow",
        "Stop yellow!",
    )
