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
    "bot_counter_both": "Not like that. Let's both go after {about}.",
    "bot_counter_you": "Only for a short while, and if you go after {about}.",
    "bot_yes_offer": "Yes. Have a look at my offer.",
    "bot_yes_hit": (
        "Yes: {about} is my strongest rival. "
        "I'll strike in my next two turns, if a plain move can capture."
    ),
    "bot_yes_promised": "Yes: I have already promised to go after {about}.",
    "bot_yes_spare": "Yes, {about}: you are behind me. I'll leave you alone for two turns.",
    "bot_yes_ally": "Yes, {about}: we are allies. I'll leave your pawns alone.",
    "bot_yes_move": ("Yes, it costs me little. I'll play it this coming turn if the die allows."),
    "bot_allied": "We are allies already.",
    "bot_no_taken": "No: I am with {about}.",
    "bot_no_trust": "No, {about}: you have broken your word before.",
    "bot_no_ahead": "No, {about}: your chances are as good as mine, or better.",
    "bot_no_ahead_of_all": "No, {about}: my strongest rival is you.",
    "bot_no_target": "No: {about} is the greater threat.",
    "bot_no_ally": "No: {about} is my ally.",
    "bot_no_word": "No: I gave my word to {about}.",
    "bot_no_busy": "No: I have just promised something else.",
    "bot_no_offer": "No: I have made an offer that goes against it.",
    "bot_no_words": (
        "I don't understand typed words, so I promise nothing. "
        "Send the mark alone, or a quick phrase."
    ),
    "bot_sorry": "Sorry, {about}: I have not done as I told you.",
    "bot_no_self": "No: that is me!",
    "bot_no_facing": "No: we face each other, and only neighbours can ally.",
    "bot_no_two": "No: there are only two of us, and I play to win.",
    "bot_no_reach": (
        "No: as the board stands, no plain move takes that pawn there this coming turn."
    ),
    "bot_no_cost": "No: I would have a better move.",
    "bot_no_idea": (
        "I see nothing to do there. Point at a pawn, or draw an arrow from one of mine."
    ),
    "bot_no_game": "Ask me during a game.",
    "bot_thinking": "Yes, I am thinking.",
    "bot_waiting": "We are waiting for {about}.",
    "bot_welcome": "You are welcome.",
    "bot_happens": "It happens.",
}

PHRASES = QUICK | BOT
