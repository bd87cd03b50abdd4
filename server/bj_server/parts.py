"""Putting a server together. Each part is handed those that it works with, and none is handed this."""

from functools import partial

from bj_protocol import VERSION
from bj_protocol.commands import LogOut, NewHostKey, SetPin, UnlockHost
from bj_protocol.events import Greeting
from bj_server.accounts.bank import Bank
from bj_server.accounts.colours import Colours
from bj_server.accounts.hosts import Hosts
from bj_server.accounts.pins import Pins
from bj_server.accounts.standings import Standings
from bj_server.commands import host
from bj_server.commands.dispatch import Dispatcher, Responder
from bj_server.commands.evening import EveningCommands
from bj_server.commands.host_people import PeopleCommands
from bj_server.commands.host_rights import HostRights
from bj_server.commands.login import Devices, Logins
from bj_server.commands.player import PlayerCommands
from bj_server.commands.queries import Queries
from bj_server.commands.spectate import Spectating
from bj_server.config.settings import Setup
from bj_server.errors import storage_failed
from bj_server.live.calls import Calls
from bj_server.live.interruptions import Outage, Stalls
from bj_server.live.knocks import Knocks
from bj_server.live.last_hands import LastHands
from bj_server.live.lobby import Lobby
from bj_server.live.night_tournament import NightTournament
from bj_server.live.outbox import Outbox
from bj_server.live.players import Players
from bj_server.live.reopening import reopen
from bj_server.live.runner import SWEEP_SECONDS, Runner
from bj_server.live.seats import Seats
from bj_server.live.tables import Tables
from bj_server.live.televisions import Televisions
from bj_server.net.link import Link
from bj_server.net.quotas import Quotas
from bj_server.store.reader import Reader
from bj_server.store.state import State
from bj_server.store.writer import SET_META


class Parts:
    def __init__(self, setup: Setup, state: State, outbox: Outbox, reader: Reader) -> None:
        config, clock = setup.config, setup.clock
        self.outbox = outbox
        self.quotas = quotas = Quotas(config.limits, clock)
        self.bank = bank = Bank(state, outbox.write, clock)
        standings = Standings(state, bank, outbox.write, clock)
        self.hosts = hosts = Hosts(state.meta.get("hosts"), setup.data, bank, outbox.write)

        self.players = players = Players(bank, hosts, outbox, clock)
        # Release 1.0.0 kept the host's pause only in its tables, which now pause for other reasons too.
        paused = bool(state.meta.get("paused", any(t.view.paused and not t.closed for t in state.tables)))
        self.tables = tables = Tables(players, bank, standings, outbox, clock, setup.shuffle, paused)
        if "paused" not in state.meta:
            tables.set_paused(paused)
        lobby, calls = Lobby(tables, players, clock), Calls(players, clock)
        self.runner = runner = Runner(config, tables, players, lobby, calls, outbox)
        seats = Seats(runner, players, lobby, calls, outbox, clock)
        self.outage = Outage(runner, tables, players, clock)
        self.link = link = Link(
            setup, state.meta.get("link_key"), partial(outbox.write, SET_META, "link_key")
        )
        outbox.write(SET_META, "link", link.invite.link)
        tournament = NightTournament(config, tables, runner, players, lobby, calls, clock)
        last_night = state.meta.get("last_hands_night")
        last_hands = LastHands(
            tables, runner, players, standings, reader, outbox, clock, last_night, tournament.end_shows
        )
        televisions = Televisions(config.main_table, tables, players, calls, outbox, clock)

        pins = Pins(bank, outbox.committed, clock)
        knocks = Knocks(bank, players, quotas, clock)
        rights = HostRights(hosts, quotas, players, knocks, lobby)
        accounts, live = (bank, standings, hosts), (players, tables, lobby, calls, runner, seats)
        group = config, *accounts, *live, last_hands, televisions, link
        devices, colours = Devices(*group, pins, knocks, rights), Colours(bank, standings, players)
        greeters = calls.repeat_to, tournament.greet, last_hands.greet
        door = setup.password, colours, devices, rights, quotas, clock
        logins = Logins(*group, *door, greeters, lambda: tournament.show_in_progress)
        actions = (
            PlayerCommands(*group).actions()
            | PeopleCommands(*group, rights, knocks).actions()
            | host.ChipCommands(*group).actions()
            | host.TableCommands(*group, self.outage).actions()
            | host.ServerCommands(*group).actions()
            | EveningCommands(*group, tournament).actions()
            | {LogOut: devices.log_out, NewHostKey: rights.new_key}
        )
        queries = Queries(*group, reader, outbox).queries()
        queries |= {UnlockHost: rights.unlock, SetPin: devices.set_pin}
        greeting = Greeting(state.meta["server_id"], VERSION, bool(setup.password))
        responder = Responder(logins, Spectating(*group, logins), actions, queries, runner, players, outbox)
        rate = config.limits.commands_per_second
        self.dispatcher = Dispatcher(greeting, rate, responder, seats, runner, clock)

        runner.followers.append(last_hands.follow)
        reopen(tables, runner, config, state)
        colours.fill_in(table.view for table in tables.all)
        televisions.followed = next((t for t in tables.all if t.id == state.meta.get("followed_table")), None)
        runner.followers += [tournament.follow, televisions.follow]
        calls.followers += [tournament.give_way_to, televisions.gather]
        tournament.resume()
        for account in list(bank.accounts.values()):
            if player := players.get(account.name):
                seats.expect_after_restart(player)
            else:
                players.release(account)
        Stalls(runner, tables, players, seats, outbox, clock).watch()
        clock.call_later(SWEEP_SECONDS, runner.sweep, set())

    def trouble(self) -> str | None:
        """Why the server is not taking players, if it is not."""
        if self.outbox.failure:
            return storage_failed(self.outbox.failure).message
        return "The server is stopping." if self.runner.stopped else None
