"""The chat lines that travel as data, with the English that programs get as `text`."""

QUICK = {
    "hello": "Hello!",
    "ally": "Ally?",
    "stop": "Stop {about}!",
    "well_played": "Well played",
    "oops": "Oops",
    "thanks": "Thanks",
    "your_turn": "Your turn, {about}",
    "good_game": "Good game",
}

BOT = {
    "bot_offer": "{about} is ahead. Shall we team up?",
    "bot_accept": "Deal, {about}.",
    "bot_decline": "Not now, {about}.",
    "bot_grudge": "I remember what you did, {about}.",
    "bot_break": "You are too far ahead, {about}. We part here.",
    "bot_betray": "Sorry, {about}. It was too tempting.",
    "bot_leader": "Somebody had to stop {about}.",
    "bot_revenge": "That is for last time, {about}.",
}

PHRASES = QUICK | BOT
