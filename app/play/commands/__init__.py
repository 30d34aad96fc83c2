"""Everything that can change a room."""

from app.play.commands import absence, account, chores, entering, rematch, seating, turns
from app.play.commands.alliances import Alliance
from app.play.commands.talk import Chat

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
    | chores.Timeout
    | chores.Pause
    | chores.Unpause
    | chores.PassHost
)
"""What a log may hold."""
