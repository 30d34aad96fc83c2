"""The chat lines that travel as data, with the English that programs get as `text`."""

import re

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
    "bot_counter_both": "Not like that. Let's both go after {about}.",
    "bot_counter_you": "Only for a short while, and if you go after {about}.",
    "bot_yes_offer": "Yes. Have a look at my offer.",
    "bot_counter_spare": "Only if you leave me alone for as long.",
    "bot_yes_hit": "Yes: {about} is my strongest rival. You have my word.",
    "bot_yes_revenge": "Gladly: {about} has betrayed me.",
    "bot_yes_deal": "At that price, yes.",
    "bot_yes_promised": "Yes: I have already promised to go after {about}.",
    "bot_yes_spare": "Yes: {about} is behind me, and has nothing to fear for now.",
    "bot_yes_ally": "Yes: {about} is my ally.",
    "bot_yes_move": ("Yes, it costs me little. I'll play it this coming turn if the die allows."),
    "bot_allied": "We are allies already.",
    "bot_no_taken": "No: I am with {about}.",
    "bot_no_trust": "No, {about}: you have broken your word before.",
    "bot_no_ahead": "No: the chances of {about} are as good as mine, or better.",
    "bot_no_ahead_of_all": "No, {about}: my strongest rival is you.",
    "bot_no_leader": "No: {about} is in the lead.",
    "bot_no_target": "No: {about} is the greater threat.",
    "bot_no_ally": "No: {about} is my ally.",
    "bot_no_word": "No: I gave my word to {about}.",
    "bot_no_busy": "No: I have just promised something else.",
    "bot_no_offer": "No: I have made an offer that goes against it.",
    "bot_no_words": "I didn't follow. Ask me to ally, to hit someone, or to leave you alone.",
    "bot_show_me": "I didn't follow any request. If that is a promise, tap it to make it one.",
    "bot_sorry": "Sorry, {about}: I have not done as I told you.",
    "bot_no_self": "No: that is me!",
    "bot_no_facing": "No: we face each other, and only neighbours can ally.",
    "bot_no_two": "No: there are only two of us, and I play to win.",
    "bot_no_reach": (
        "No: as the board stands, no plain move takes that pawn there this coming turn."
    ),
    "bot_no_cost": "No: I would have a better move.",
    "bot_no_idea": "I see nothing to do there. Point at a pawn to hit, or at yours to spare.",
    "bot_no_game": "Ask me during a game.",
    "bot_thinking": "Yes, I am thinking.",
    "bot_waiting": "We are waiting for {about}.",
    "bot_welcome": "You are welcome.",
    "bot_happens": "It happens.",
    "bot_forced": "Sorry, {about}. I had no other move.",
    "bot_agreed": "Then we have a deal.",
    "bot_pity": "As you wish.",
    "bot_parted": "Then we part here.",
    "bot_too_late": "That can't be done as things stand.",
    "bot_thanks": "Thank you, {about}.",
    "bot_noted": "That does nothing for me, {about}.",
    "bot_complain": "You gave me your word, {about}!",
    "bot_remembers": "You have betrayed me before, {about}. I have not forgotten.",
    "bot_ask_hit": "{about} is in the lead. Go after them, and I'll leave you alone.",
    "bot_ask_spare": "You lead and I am last, {about}. Will you leave me alone?",
}
VOICES = {
    "loyal": {
        "bot_accept": "You can count on me, {about}.",
        "bot_no_words": (
            "Forgive me, I didn't follow. Shall we ally? Should I hit or spare someone?"
        ),
        "bot_betray": "Forgive me, {about}. It was that or the win.",
        "bot_thanks": "That is kind of you, {about}. Thank you.",
        "bot_complain": "I trusted you, {about}.",
    },
    "opportunist": {
        "bot_accept": "That suits me, {about}. For now.",
        "bot_no_words": "I didn't follow. An alliance, a target, a truce: what's in it for me?",
        "bot_betray": "Nothing personal, {about}. It paid.",
        "bot_thanks": "How generous, {about}. I'll take it.",
        "bot_complain": "Nicely done, {about}. Your word is cheaper now.",
    },
    "grudge": {
        "bot_accept": "Agreed, {about}. Don't make me regret it.",
        "bot_no_words": "I didn't follow. Speak plainly: ally, hit or spare?",
        "bot_thanks": "Thank you, {about}. I'll hold you to it.",
        "bot_complain": "You gave me your word, {about}. I never forget.",
    },
}
"""How each temper puts some of those lines."""

PHRASES = QUICK | BOT

_COURTESIES = {
    "hello": "hi hello hey yo salut bonjour bonsoir coucou",
    "thanks": "thanks thank thx ty merci",
    "oops": "sorry oops oups pardon désolé désolée desole desolee dsl",
    "well_played": "bravo wp",
    "good_game": "gg",
}


def courtesy(text: str) -> str | None:
    """The quick phrase that a few typed words amount to."""
    words = re.findall(r"\w+", text.casefold())
    polite = (phrase for phrase, firsts in _COURTESIES.items() if words[0] in firsts.split())
    return next(polite, None) if 0 < len(words) <= 3 else None
