"""The host's errands. Each gets something confirmed, yields for a kill, and then looks for it."""

import asyncio
import signal
from contextlib import asynccontextmanager, suppress

from bj_client import ClientError
from bj_protocol import CHIP
from bj_protocol import commands as cmd
from bj_protocol import events as ev
from bj_protocol.errors import Refusal
from bj_server.store.database import FILE_NAME, reading
from bj_server.store.state import load
from tests.benchmarks.soak.night import LAB_TURN_SECONDS
from tests.server.wire import PATIENCE, Wire
from tests.servers import until


@asynccontextmanager
async def visitor(night, name, **options):
    client = await night.log_in(name, **options)
    try:
        if name == "host" and not client.is_host:
            await client.unlock_host(night.host_key)
        yield client
    finally:
        await client.close(leave=False)


async def as_host(night, command):
    async with visitor(night, "host") as host:
        await host.request(command)


async def code_of(request):
    try:
        await request
    except (Refusal, ClientError) as refusal:
        return refusal.code


async def can_log_in(night, name, **options):
    async with visitor(night, name, **options):
        pass


def a_regular(night, players):
    return night.rng.choice([player.name for player in players if player.kind == "regular"])


async def ban(night, players):
    name = a_regular(night, players)
    await as_host(night, cmd.Ban(name))
    yield
    night.require(await code_of(can_log_in(night, name)) == "banned", f"The ban on {name} was forgotten.")
    await as_host(night, cmd.Unban(name))


async def grant(night, players):
    """The books hold the ledger against these."""
    name, amount = a_regular(night, players), night.rng.randint(1, 300) * CHIP
    await as_host(night, cmd.Grant(name, amount))
    night.grants[name] += amount
    yield


async def take(night, players):
    """A regular may have less than is asked, so a fresh name is used."""
    name = f"payer{next(night.numbers)}"
    async with visitor(night, name) as payer:
        before = payer.balance
    await as_host(night, cmd.Grant(name, -7 * CHIP))
    yield
    async with visitor(night, name) as payer:
        night.require(payer.balance == before - 7 * CHIP, f"The chips taken from {name} came back.")


async def back(night, players):
    """A guest's bet behind must outlast the kill, and be paid though they do not come back."""
    table = f"lab{next(night.numbers)}"
    name, guest = f"{table}a", f"{table}b"
    async with visitor(night, name) as player, visitor(night, guest, token=None) as backer:
        # Its own limit is below any config's, so that no restart changes the table and calls the bet off.
        await player.join(await player.open_table(table, rules="classic", max_bet=100))
        await backer.join(table, watch=True)
        await backer.back(name, 7 * CHIP)
        night.behind[table, backer.view.round, guest] = None
    yield
    async with visitor(night, name) as player:
        await player.join(table)
        await player.bet(CHIP)
        while not player.seat.result:
            await until(lambda: player.decision or player.seat.result)
            await player.act("stand")
    await as_host(night, cmd.CloseTable(table))


async def last_hands(night, players):
    """The count must outlast the kill, and its last hand end the night."""
    name = f"closer{next(night.numbers)}"
    async with visitor(night, name) as closer:
        table = await closer.open_table(f"lab-{name}")
    await as_host(night, cmd.LastHands(table, 1))
    before = night_number(night)
    yield
    async with visitor(night, name) as closer:
        await closer.join(table)
        night.require(closer.view.last_hands == 1, f"The last hands at {table} were forgotten.")
        await closer.bet(CHIP)
        async with asyncio.timeout(PATIENCE):
            async for event in closer:
                await closer.act("stand")
                if isinstance(event, ev.NightEnded):
                    break
        await closer.leave()
    night.require(night_number(night) == before + 1, "The last hand did not end the night.")
    await as_host(night, cmd.CloseTable(table))


async def call_tournament(night, players):
    """The call must outlast the kill with its answers, and a television must still follow it."""
    name = f"decliner{next(night.numbers)}"
    async with visitor(night, name) as decliner, visitor(night, "host") as host:
        table = (await host.request(cmd.CallTournament(2))).table
        await decliner.request(cmd.DeclineCall())
    yield
    television = await Wire.dial(night.address)
    try:
        await television.do("spectate")
        view = television.view
        stands = view.tournament or view.podium or (view.call and name in view.call.declined)
        night.require(view.table == table and stands, "The call to the tournament was forgotten.")
    finally:
        await television.close()
    await as_host(night, cmd.CloseTable(table))
    await until(lambda: not has_open_table(night, table))


async def call_show(night, players):
    """The waiting room must outlast the kill, and a latecomer must be led to it."""
    async with visitor(night, "host") as host:
        table = (await host.request(cmd.CallShow())).table
    yield
    async with visitor(night, f"latecomer{next(night.numbers)}") as latecomer:
        night.require(latecomer.show_table == table, "The call to the show was forgotten.")
    await as_host(night, cmd.CloseTable(table))
    await until(lambda: not has_open_table(night, table))


def has_open_table(night, name):
    with reading(night.data / FILE_NAME) as db:
        return any(table.view.table == name and not table.closed for table in load(db).tables)


async def kick_and_announce(night, players):
    with suppress(Refusal):
        await as_host(night, cmd.Kick(a_regular(night, players)))
    await as_host(night, cmd.Announce("Pizza is here"))
    yield


async def close(night, players):
    async with visitor(night, "host") as host:
        names = [table.table for table in await host.list_tables()]
        own = [name for name in names if name not in night.tables]
        name = night.rng.choice(own if own and night.rng.random() < 0.8 else names)
        closed = not await code_of(host.request(cmd.CloseTable(name)))
    yield
    async with visitor(night, "host") as host:
        gone = await code_of(host.join(name)) in ("no_such_table", "table_closing")
        # A table from the config is open again at any start.
        night.require(gone or not closed or name not in own, f"The closing of {name} was forgotten.")


async def pause(night, players):
    await as_host(night, cmd.Pause())
    yield
    night.require(await code_of(as_host(night, cmd.Resume())) is None, "The pause was forgotten.")


def night_number(night):
    with reading(night.data / FILE_NAME) as db:
        return load(db).night.number


async def new_night(night, players):
    await code_of(as_host(night, cmd.NewNight(equal_chips=True)))
    before = night_number(night)
    await as_host(night, cmd.NewNight())
    yield
    night.require(night_number(night) > before, "The new night was forgotten.")


async def reset_login(night, players):
    name = f"lost{next(night.numbers)}"
    await can_log_in(night, name)
    await as_host(night, cmd.ResetLogin(name))
    yield
    codes = {await code_of(can_log_in(night, name, token=token)) for token in ("new", f"token-of-{name}")}
    night.require(codes == {"name_taken"}, f"{name}'s reset came back as {codes}.")


async def knock(night, name, token):
    """The answer to one `hello` that asks the host."""
    wire = await Wire.dial(night.address)
    try:
        return (await wire.ask("hello", name=name, token=token, knock=True))[-1]
    finally:
        await wire.close()


async def admit(night, players):
    name = f"asker{next(night.numbers)}"
    await can_log_in(night, name)
    await knock(night, name, "stranger")
    await as_host(night, cmd.Admit(name, (await knock(night, name, "new"))["knock_code"]))
    yield
    codes = [await code_of(can_log_in(night, name, token=token)) for token in ("new", "stranger")]
    night.require(codes == [None, "name_taken"], f"{name}'s admission came back as {codes}.")


async def log_out(night, players):
    name = f"leaver{next(night.numbers)}"
    async with visitor(night, name) as leaver:
        await leaver.request(cmd.LogOut())
    yield
    night.require(await code_of(can_log_in(night, name)) == "name_taken", f"{name}'s logout was forgotten.")


async def co_host(night, players):
    """A key stays used, its user stays a host, and one who was removed stays none."""
    kept, removed = f"cohost{next(night.numbers)}", f"cohost{next(night.numbers)}"
    async with visitor(night, "host") as host:
        for name in (kept, removed):
            key = (await host.request(cmd.NewHostKey())).key
            await can_log_in(night, name, host_key=key)
        await host.request(cmd.Unhost(removed))
    yield
    async with visitor(night, kept) as one, visitor(night, removed) as other:
        night.require(one.is_host and not other.is_host, "Who is a host was forgotten.")
        night.require(await code_of(other.unlock_host(key)), "A used host key works again.")


async def three_tables(night, players):
    name = f"owner{next(night.numbers)}"
    async with visitor(night, name) as owner:
        for number in range(3):
            await owner.open_table(f"lab-{name}-{number}")
    yield
    async with visitor(night, name) as owner:
        night.require(
            await code_of(owner.open_table()) == "too_many_tables", f"{name}'s tables were forgotten."
        )
    for number in range(3):
        await as_host(night, cmd.CloseTable(f"lab-{name}-{number}"))


ERRANDS = [
    *(ban, grant, take, kick_and_announce, close, pause, reset_login, admit, log_out, three_tables),
    *(back, new_night, last_hands, call_tournament, call_show, co_host),
]


async def freeze(night):
    """Stop the server for longer than a turn's clock. The turn must still be open when it wakes."""
    table = f"lab{next(night.numbers)}"
    async with visitor(night, f"{table}a") as player, visitor(night, f"{table}b") as company:
        await player.join(await player.open_table(table, turn_seconds=LAB_TURN_SECONDS))
        await company.join(table)
        await company.sit_out()
        while not player.decision:
            await player.bet(CHIP)
            await until(lambda: player.decision or player.can_bet)
        turn, server = player.decision, night.servers[-1].process
        server.send_signal(signal.SIGSTOP)
        await asyncio.sleep(LAB_TURN_SECONDS + 3)
        server.send_signal(signal.SIGCONT)
        await asyncio.sleep(0.1)
        await player.profile()
        night.require(player.decision == turn, f"A hand at {table} was played while the server stood still.")
    night.tally["freezes"] += 1
