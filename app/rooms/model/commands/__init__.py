"""Everything that can change a room."""

from app.rooms.model.commands import (
    absence,
    account,
    assistance,
    convening,
    entering,
    hosting,
    identity,
    moderation,
    operating,
    rematch,
    resigning,
    seating,
    timed,
    turns,
)
from app.rooms.model.commands.alliances import Alliance
from app.rooms.model.commands.talk import Answer, Chat

Sent = (
    turns.Start
    | turns.Act
    | resigning.Resign
    | Chat
    | Alliance
    | rematch.Rematch
    | rematch.Decline
    | seating.Sit
    | seating.Stand
    | seating.Ready
    | seating.SeatBot
    | moderation.Remove
    | moderation.Readmit
    | moderation.Hide
    | seating.Configure
    | absence.StandIn
    | absence.Resume
    | absence.Claim
    | absence.Vote
    | hosting.Hold
    | hosting.Replace
    | hosting.Second
    | assistance.Autoplay
    | assistance.TakeBack
    | account.Rename
    | account.Erase
    | account.Leave
    | account.Mute
    | account.Revoke
)
"""What a socket may send."""

Logged = (
    Sent
    | entering.Create
    | entering.Join
    | entering.Watch
    | turns.ActFor
    | resigning.LeaveToBot
    | rematch.NextGame
    | absence.Grant
    | absence.Retake
    | account.AddKey
    | account.KeepKey
    | identity.DropKey
    | identity.KeepKeys
    | identity.GiveBack
    | identity.Renamed
    | identity.Vanish
    | moderation.Vacate
    | assistance.ActAuto
    | assistance.Hinted
    | timed.Timeout
    | timed.Pause
    | timed.Unpause
    | timed.PassHost
    | timed.Seen
    | timed.Release
    | timed.Arrive
    | timed.Forfeit
    | hosting.Unseat
    | convening.Convene
    | convening.Enrol
    | convening.Begin
    | convening.Call
    | operating.Unlist
    | operating.Retitle
    | convening.Correct
    | convening.Untitle
    | timed.TellExpiry
    | Answer
    | timed.WindUp
)
"""What a log may hold."""
