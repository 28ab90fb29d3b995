"""A whole site in this process, on its own database, clock and dice."""

import re
from collections import defaultdict
from concurrent.futures import Executor, Future
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup
from jinja2 import MemcachedBytecodeCache
from selectolax.lexbor import LexborHTMLParser
from sqlalchemy import event, inspect

from engine.options import spell
from tests.support.games import ALL_TITLES, PSYCHIC, with_rules
from webapp.factory import create_app
from webapp.services.accounts import sign_ins
from webapp.services.admin import hosts, people, readmission
from webapp.services.play import moves, player_view
from webapp.services.refusals import GIVEN, Conflict
from webapp.services.site import create_site
from webapp.settings import DATABASE_FILE, load_settings
from webapp.store.database import Database
from webapp.store.migrate import migrate
from webapp.web import csrf
from webapp.web.sign_in import cookie_name
from webapp.worker.jobs import Worker
from webapp.worker.sender import Sender

PASSWORD = "correct horse"
PUBLIC_URL = "https://cards.example"
DAY = 86_400
HTMX = {"HX-Request": "true"}


def soup(response):
    return BeautifulSoup(response.text, "lxml")


def quick_soup(response):
    """Many times quicker than `soup`, for the helpers that most tests go through."""
    return LexborHTMLParser(response.text)


def titles_in(response, selector):
    """The names of the pieces in a part of the page, with the cover off."""
    titles = quick_soup(response).css(f"{selector} title:not(.if-covered *)")
    return [title.text() for title in titles]


def text_of(response, selector="body"):
    return " ".join(quick_soup(response).css_first(selector).text().split())


def statements_during(site, request):
    """Make a request of a site on SQLite, and list the statements that it ran."""
    statements, engine = [], site.site.database.engine

    def listen(connection, *_):
        connection.set_trace_callback(statements.append)

    event.listen(engine, "checkout", listen)
    response = request()
    event.remove(engine, "checkout", listen)
    return response, [*statements]


def fields_around(response, selector):
    """The hidden fields of the form around a control."""
    form = quick_soup(response).css_first(selector)
    while form.tag != "form":
        form = form.parent
    return {one.attrs["name"]: one.attrs["value"] or "" for one in form.css("[type=hidden]")}


# Making an app and compiling its templates would take longer than most tests, so a test takes over
# one that an earlier test has finished with.
SPARE_APPS = defaultdict(list)


class Shelf(dict):
    set = dict.__setitem__


COMPILED_TEMPLATES = MemcachedBytecodeCache(Shelf())


class SharedStatements(dict):
    """SQLAlchemy's cache of compiled statements, for all engines of one dialect."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


COMPILED_STATEMENTS = SharedStatements()


def quick_site(settings, games):
    """A site that compiles no statement again, and does not wait for the disk."""
    site = create_site(settings, games)
    for engine in site.database.backend.engines:
        engine.update_execution_options(compiled_cache=COMPILED_STATEMENTS)
    if site.database.is_sqlite:
        event.listen(engine, "connect", lambda to, _: to.execute("PRAGMA synchronous = OFF"))
    return site


@cache
def empty_database():
    """And so would migrating."""
    with TemporaryDirectory() as folder:
        with closing(Database(f"sqlite:///{folder}/empty")) as database:
            migrate(database)
        return Path(folder, "empty").read_bytes()


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now


class Inline(Executor):
    def submit(self, work, /, *args):
        future = Future()
        try:
            future.set_result(work(*args))
        except Exception as error:
            future.set_exception(error)
        return future


class Visitor:
    """A browser with no JavaScript."""

    def __init__(self, app, name, secret):
        self.client, self.name, self.id = app.test_client(), name, None
        self.get = self.client.get
        # Fixed, so that two sites can be compared byte for byte.
        session, cookie = {"csrf_token": f"the token of {secret!a}"}, app.session_interface
        signed = cookie.get_signing_serializer(app).dumps(session)
        self.client.set_cookie(cookie.get_cookie_name(app), signed)
        self.token = csrf._signed(app.secret_key, session["csrf_token"])

    def post(self, address, headers=None, **fields):
        return self.client.post(address, data={"csrf_token": self.token, **fields}, headers=headers)

    def enter(self, address="/register", password=PASSWORD):
        response = self.post(address, username=self.name, password=password)
        self.identify()
        return response

    def identify(self):
        site = self.client.application.extensions["site"]
        account = sign_ins.resume(site, self.cookies.get(cookie_name(site), ""))
        self.id = account and account.id
        return self

    @property
    def cookies(self):
        return {cookie.key: cookie.value for cookie in self.client._cookies.values()}

    @cookies.setter
    def cookies(self, cookies):
        self.client._cookies.clear()
        for name, value in cookies.items():
            self.client.set_cookie(name, value)

    def open_table(self, game=PSYCHIC, **fields):
        response = self.post("/tables/new", game=game, **fields)
        assert response.status_code == 303, text_of(response)
        return response.location

    def upload(self, data):
        return self.post("/records/new", record=(BytesIO(data), "game.json"))

    def legal(self, table):
        return re.findall('name="move" value="(.*?)"', self.get(table).text)

    def form_with(self, table, selector):
        """The hidden fields of the form around a control, as the page now has them."""
        return fields_around(self.get(table), selector)

    def move(self, table, move, headers=None):
        fields = self.form_with(table, f'[name=move][value="{move}"]')
        return self.post(f"{table}/move", headers, move=move, **fields)

    def press(self, table, action, headers=None, **fields):
        """Send the page's form for an action, with its hidden fields."""
        hidden = self.form_with(table, f'form[action="{table}/{action}"] button')
        return self.post(f"{table}/{action}", headers, **hidden | fields)

    def setting(self, name, **fields):
        """Send a form of the account page, with its hidden fields."""
        hidden = self.form_with("/account", f'form[action="/account/{name}"] button')
        return self.post(f"/account/{name}", **hidden | fields)

    def poll_address(self, page, selector="#table"):
        return quick_soup(self.get(page)).css_first(selector).attrs.get("hx-get")


QUICK = {"BOT_DELAY": "0", "RATE_LIMITS": "off", "DEBRIEFS": "asked"}


class Harness:
    def __init__(self, folder, titles=ALL_TITLES, seed=1, secret_key=None, **settings):
        self.folder, self.clock, self.titles = folder, Clock(), dict(titles)
        variables = {f"FUSEFUDA_{name.upper()}": str(value) for name, value in settings.items()}
        self.settings = load_settings(
            folder,
            {f"FUSEFUDA_{name}": value for name, value in QUICK.items()} | variables,
            PUBLIC_URL,
        )
        if secret_key:
            self.settings = replace(self.settings, secret_key=secret_key)
        if not (settings.get("database_url") or (folder / DATABASE_FILE).exists()):
            (folder / DATABASE_FILE).write_bytes(empty_database())
        site = quick_site(self.settings, [title.game for title in titles.values()])
        self.site = replace(site, clock=self.clock, chance=Random(seed))
        migrate(self.site.database)
        self.time_queued = 0
        kind = *map(id, titles.values()), self.settings.is_https, self.settings.proxies
        self._spare_apps = SPARE_APPS[kind]
        self.app = self._spare_apps.pop() if self._spare_apps else self._new_app()
        self.app.extensions.update(site=self.site, harness=self)
        self.app.secret_key, self.app.testing = self.settings.secret_key, True
        self.worker = Worker(self.site, Inline())
        self._people, self._strangers = {}, 0

    def close(self):
        self.site.database.close()
        self._spare_apps.append(self.app)

    def restart(self):
        """Forget all that a process keeps in memory."""
        made = quick_site(self.settings, self.site.games.values())
        self.site.database.close()
        self.site = replace(made, clock=self.clock, chance=self.site.chance)
        self.app.extensions["site"], self.worker = self.site, Worker(self.site, Inline())

    def _new_app(self):
        app = create_app(self.site, self.titles, lambda: app.extensions["harness"].time_queued)
        app.jinja_env.bytecode_cache = COMPILED_TEMPLATES
        return app

    def stranger(self, name=None):
        self._strangers += name is None
        return Visitor(self.app, name, secret=name or self._strangers)

    def person(self, name):
        if name not in self._people:
            self._people[name] = self.stranger(name)
            assert self._people[name].enter().status_code == 303
        return self._people[name]

    def guest(self, name, link):
        """Someone who follows a table's or a circle's link and types only a name."""
        visitor = self._people[name] = self.stranger(name)
        assert visitor.post(f"{link}/join", username=name).status_code == 303
        return visitor.identify()

    def host(self, name="Hana"):
        hosts.appoint(self.site, self.person(name).id)
        return self.person(name)

    def block(self, name):
        people.block(self.site, None, people.id_of(self.site, name), GIVEN)

    def unblock(self, name):
        people.unblock(self.site, None, people.id_of(self.site, name))

    def link_back_in(self, name):
        link = readmission.make_link(self.site, None, people.id_of(self.site, name))
        return link.removeprefix(self.settings.public_url)

    def change_rules(self, game, **changes):
        self.site.games[game] = with_rules(self.titles[game], **changes).game

    def info(self, table):
        return player_view.load(self.site, table.removeprefix("/t/"), None).info

    def sit_down(self, record, *, ready=True, **fields):
        """A table with this record's deal and moves: its address, and its players by seat."""
        name, players = record.rules.name, [self.person(name) for name in record.players]
        self.change_rules(name, shuffle=lambda *_: record.deal)
        options = {key: spell(getattr(record.options, key)) for key in self.titles[name].options}
        table = players[0].open_table(name, seats=len(players), **options, **fields)
        for person in players[1:]:
            person.post(f"{table}/join")
        self.change_rules(name)
        if ready and self.info(table).awaits_ready:
            players[0].post(f"{table}/ready", all="on")
        players = [self.person(sitter.name) for sitter in self.info(table).sitters]
        list(self.making_moves(table, players, record.moves))
        return table, players

    def making_moves(self, table, players, made):
        """Make a game's moves from its start, and yield after each."""
        for number, (seat, move) in enumerate(made):
            # The site has already made the moves that are forced.
            with suppress(Conflict):
                mover = moves.Mover(players[seat].id)
                moves.make_move(self.site, table.removeprefix("/t/"), mover, number, move)
                yield

    def run_bots(self):
        while self.worker.step():
            pass

    def wait(self, seconds):
        """Let time pass, and the worker do what has fallen due."""
        self.clock.now += seconds
        self.run_bots()

    def deliver(self, after=0):
        self.clock.now += after
        while Sender(self.site, self.titles).step():
            pass

    def sql(self, statement, *values):
        with self.site.database.write() as db:
            if not self.site.database.is_sqlite:
                statement = statement.replace("?", "%s")
            result = db.exec_driver_sql(statement, values)
            return [tuple(row) for row in result] if result.returns_rows else None

    def everything_stored(self):
        with self.site.database.read() as db:
            return {
                name: sorted(map(tuple, db.exec_driver_sql(f"SELECT * FROM {name}")), key=repr)
                for name in inspect(db).get_table_names()
            }
