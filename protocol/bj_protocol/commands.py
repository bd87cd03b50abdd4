"""What a client can send. docs/reference/protocol.md describes each command and its refusals."""

from typing import Annotated

from msgspec import Meta, Struct

Secret = Annotated[str, Meta(min_length=1, max_length=256)]


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", gc=False):
    """Any command may carry a `ref`; the server then answers `ok` or `error` with the same one."""

    ref: int | str | None = None


class Hello(Command, frozen=True, tag="hello"):
    name: str
    token: Secret | None = None
    password: str | None = None
    bot: bool = False
    #: The account lasts only as long as the visit.
    guest: bool = False
    #: Tells one run of a client from another, so that a reconnect never ousts a later login.
    session: Secret | None = None
    reconnecting: bool = False
    #: Lets a new token join a known name's.
    pin: str | None = None
    #: Asks the host to let a new token join a known name's.
    knock: bool = False
    #: Makes this device a host. In that one use, it also lets a new token join a known name's.
    host_key: str | None = None


class Spectate(Command, frozen=True, tag="spectate"):
    """In place of `hello`, for a television. It has no account, and can only look."""

    #: Left out, it follows the main table, or the one that the host has called everyone to.
    table: str = ""
    password: str | None = None


class LogOut(Command, frozen=True, tag="log_out"):
    #: Revoke every token of the account but this connection's, in place of that one.
    others: bool = False


class ListTables(Command, frozen=True, tag="list_tables"):
    """Get the lobby, and its changes until the next `join`."""


class OpenTable(Command, frozen=True, tag="open_table"):
    name: str = ""
    private: bool = False
    #: As in a config file, so chips are whole chips here.
    options: dict[str, bool | int | float | str] = {}


class Join(Command, frozen=True, tag="join"):
    table: str
    watch: bool = False


class Leave(Command, frozen=True, tag="leave"):
    pass


class Bet(Command, frozen=True, tag="bet"):
    round: int
    amount: int
    pledge: Annotated[bytes, Meta(min_length=32, max_length=32)] | None = None
    side_bets: dict[str, int] = {}


class TakeBack(Command, frozen=True, tag="take_back"):
    round: int


class Back(Command, frozen=True, tag="back"):
    """A bet behind the seat of `name`. It replaces the sender's earlier one, and 0 takes that back."""

    round: int
    name: str
    amount: int


class Act(Command, frozen=True, tag="act"):
    turn: int
    action: str
    #: Whose hand a trick is played on.
    target: str | None = None


class CutShoe(Command, frozen=True, tag="cut"):
    shoe: int
    entropy: bytes


class GetShoe(Command, frozen=True, tag="get_shoe"):
    shoe: int


class SitOut(Command, frozen=True, tag="sit_out"):
    out: bool = True


class NewGame(Command, frozen=True, tag="new_game"):
    pass


class StartTournament(Command, frozen=True, tag="start_tournament"):
    pass


class CallTournament(Command, frozen=True, tag="call_tournament"):
    """The host opens the night's tournament. With its `table` this is a rematch, which a player may call."""

    rounds: int | None = None
    table: str = ""


class CallShow(Command, frozen=True, tag="call_show"):
    """The host opens the show's waiting room. At its podium this is a rematch."""


class AcceptCall(Command, frozen=True, tag="accept_call"):
    """The sender comes to the night's tournament once their hand is over."""


class DeclineCall(Command, frozen=True, tag="decline_call"):
    pass


class Say(Command, frozen=True, tag="chat"):
    text: str


class React(Command, frozen=True, tag="react"):
    emoji: str


class GetStandings(Command, frozen=True, tag="get_standings"):
    pass


class GetProfile(Command, frozen=True, tag="get_profile"):
    pass


class GetHistory(Command, frozen=True, tag="get_history"):
    #: The `more` of the page before; left out for the newest rounds.
    start: Annotated[int, Meta(ge=1, le=2**63 - 1)] | None = None
    limit: Annotated[int, Meta(ge=1, le=100)] = 50
    #: Leave out the rounds in which the player only bet behind.
    only_played: bool = False


class GetWho(Command, frozen=True, tag="get_who"):
    pass


class GetRecap(Command, frozen=True, tag="get_recap"):
    #: How many nights before the latest that had any play.
    back: Annotated[int, Meta(ge=0, le=10**6)] = 0


class GetPractice(Command, frozen=True, tag="get_practice"):
    pass


class SavePractice(Command, frozen=True, tag="save_practice"):
    #: The server keeps it with the account, and does not read it.
    progress: bytes


class GetInvite(Command, frozen=True, tag="get_invite"):
    pass


class SetPin(Command, frozen=True, tag="set_pin"):
    pin: str


class UnlockHost(Command, frozen=True, tag="host"):
    key: str


class HostCommand(Command, frozen=True):
    """Only a host may send these."""


class Kick(HostCommand, frozen=True, tag="kick"):
    name: str


class Ban(HostCommand, frozen=True, tag="ban"):
    name: str


class Unban(HostCommand, frozen=True, tag="unban"):
    name: str


class Grant(HostCommand, frozen=True, tag="grant"):
    name: str
    amount: int


class CloseTable(HostCommand, frozen=True, tag="close_table"):
    table: str


class Announce(HostCommand, frozen=True, tag="announce"):
    text: str


class Pause(HostCommand, frozen=True, tag="pause"):
    pass


class Resume(HostCommand, frozen=True, tag="resume"):
    pass


class NewNight(HostCommand, frozen=True, tag="new_night"):
    equal_chips: bool = False


class ResetLogin(HostCommand, frozen=True, tag="reset_login"):
    name: str


class Admit(HostCommand, frozen=True, tag="admit"):
    name: str
    #: It may be left out while only one device asks for that name.
    code: str = ""


class TurnAway(HostCommand, frozen=True, tag="turn_away"):
    name: str
    code: str = ""


class NewHostKey(HostCommand, frozen=True, tag="new_host_key"):
    """A key for a second device or a co-host. It ends any unused one that this host has made."""


class Unhost(HostCommand, frozen=True, tag="unhost"):
    name: str


class Silence(HostCommand, frozen=True, tag="silence"):
    name: str
    off: bool = False


class Gather(HostCommand, frozen=True, tag="gather"):
    table: str


class LastHands(HostCommand, frozen=True, tag="last_hands"):
    table: str
    #: How many more are dealt there before the night ends. Left out, the count is called off.
    rounds: int | None = None


class Skip(HostCommand, frozen=True, tag="skip"):
    name: str


class NewLink(HostCommand, frozen=True, tag="new_link"):
    pass


class LinkTelevisions(HostCommand, frozen=True, tag="link_televisions"):
    """Let the televisions that came by an older link show the present one."""


class EndTelevisions(HostCommand, frozen=True, tag="end_televisions"):
    pass
