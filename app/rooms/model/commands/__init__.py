"""Everything that can change a room."""

from app.rooms.model.commands import absence, account, entering, rematch, seating, timed, turns
from app.rooms.model.commands.alliances import Alliance
from app.rooms.model.commands.talk import Chat

Sent = (
    turns.Start
    | turns.Act
    | turns.Resign
    | Chat
    | Alliance
    | rematch.Rematch
    | seating.Sit
    | seating.Stand
    | seating.Ready
    | seating.SeatBot
    | seating.Remove
    | seating.Configure
    | absence.StandIn
    | absence.Resume
    | absence.Claim
    | absence.Vote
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
    | turns.LeaveToBot
    | rematch.NextGame
    | absence.Grant
    | account.AddKey
    | account.KeepKey
    | timed.Timeout
    | timed.Pause
    | timed.Unpause
    | timed.PassHost
)
"""What a log may hold."""
