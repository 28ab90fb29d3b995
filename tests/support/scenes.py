"""A site that holds every page and every phase of both games, each under a name."""

from collections import Counter
from dataclasses import replace
from datetime import date
from urllib.parse import urlsplit

from engine.games.high import deal as contest_deal
from engine.games.high.model import PACK
from engine.games.psychic import deal as exam_deal
from engine.games.psychic.model import SYMBOLS
from engine.records import Record, write_record
from tests.engine.position import Position
from tests.support.circles import circle_of, enter, everyone_leaves
from tests.support.games import HIGH, PSYCHIC, example, steps
from tests.support.programs import Program
from tests.support.site import DAY, soup
from webapp.games import TITLES
from webapp.services.accounts import links
from webapp.store import applicants, circles, users

# Nothing is sent, since no worker runs on these scenes.
MAIL = {"smtp_url": "smtp://127.0.0.1:9", "mail_from": "site@cards.example"}
CODE = "123456"


def first_position(record, wanted):
    states = enumerate(state for state, _ in steps(record))
    number = next(at for at, state in states if wanted(state.table))
    return replace(record, moves=record.moves[:number])


class Scenes(dict):
    """The address of each scene, with the cookie of whoever looks at it."""

    def __init__(self, site):
        self._site = site
        self._set_games()
        self._set_pages()
        self._set_twins()
        self._set_troubles()
        self._set_evening()
        self._set_circle()
        self._set_hosting()
        site.sql("UPDATE seats SET ending_seen = 9999")

    def _add(self, name, path, visitor=None):
        self[name] = path, visitor and visitor.cookies

    def _set_games(self):
        site, psychic, high = self._site, example("psychic-long-5"), example("high-three-rounds-5")
        high = replace(high, options=type(high.options)(high.options.setup, 3, memory_aid=True))
        for name, record, wanted in (
            ("psychic first bid", psychic, lambda hall: True),
            ("psychic looking", psychic, lambda hall: hall.round == 9),
            ("psychic holding", psychic, lambda hall: hall.round > 9 and hall.phase == "holding"),
            ("psychic auction", psychic, lambda hall: hall.round > 13 and hall.high_bid == 2),
            ("psychic result", psychic, lambda hall: hall.result),
            ("high drawing", high, lambda layout: layout.laps == 5),
            ("high holding", high, lambda layout: layout.laps == 4 and layout.held),
            ("high between rounds", high, lambda layout: layout.round == 2),
            ("high result", high, lambda layout: layout.result),
        ):
            table, players = site.sit_down(first_position(record, wanted), odds="true")
            mover = site.info(table).to_move or 0
            for seat, message in ((1, "Good luck!"), (2, "よろしくお願いします")):
                players[seat].post(f"{table}/chat", message=message)
            players[mover].post(f"{table}/guess", guess=f"{(mover + 1) % 5} star")
            self._add(name, table, players[mover])
            if name in ("psychic looking", "high drawing"):
                players[mover - 1].press(table, "order", limit="3", keep="12")
                self._add(f"{name}, with an order", table, players[mover - 1])
                self._add(f"{name}, watched", table)
            if name.endswith("result"):
                for player in players[:2]:
                    player.post(f"{table}/comment", at=62, message="I should have seen that coming")
                self._add(name.replace("result", "review"), f"{table}/review?move=62", players[0])
                self._add(name.replace("result", "rematch"), f"{table}/rematch", players[0])
                eyes = f"{table}/review?move=62&seat=0"
                self._add(name.replace("result", "review, from a seat"), eyes, players[0])

    def _set_twins(self):
        """Someone alone holds a card that could be revealed or placed, or one that could not."""
        yui, symbols = self._site.person("Yui"), [*SYMBOLS * 3]
        for name, break_at, number in (("with a choice", 5, 7), ("with none", 15, 6)):
            cards = (*symbols[:break_at], "break", *symbols[break_at:])
            peeking = exam_deal.Deal(0, SYMBOLS[:3], cards), "fold fold " * 5 + "peek"
            rest = sorted((Counter(PACK) - Counter((6, 7, 6))).elements())
            numbers = (*rest[:16], 6, number, 13 - number, *rest[16:])
            drawing = contest_deal.Deal(0, (numbers,)), "draw place leave leave draw"
            for short, game, (deal, moves) in (
                ("psychic", PSYCHIC, peeking),
                ("high", HIGH, drawing),
            ):
                rules = TITLES[game].game.rules
                options = rules.options_type(**({"memory_aid": True} if game == HIGH else {}))
                position, made = Position(rules, 3, options, deal), []
                for move in moves.split():
                    made.append((position.table.to_move, move))
                    position.play(move)
                record = write_record(Record(rules, ("A", "B", "C"), options, deal, tuple(made)))
                practice = yui.upload(record).location.replace("review", "practice")
                table = yui.post(practice, number=len(made), seat=made[-1][0]).location
                self._add(f"{short} alone, {name}", table, yui)

    def _set_guest(self, host):
        """Someone joins by name alone, at a named table whose host is away."""
        table, guest = host.open_table(name="Friday night 金曜の会"), self._site.stranger()
        host.post("/account/away", until=date.fromtimestamp(self._site.clock.now + 3 * DAY))
        guest.post(f"{table}/join", username="Mio")
        self._add("just seated", table, guest)
        guest.get(table)
        host.post(f"{table}/chat", message="Welcome!")
        guest.post("/account/device")
        self._add("account with no password", "/account", guest)
        self._add("device link", "/account/device", guest)
        link = soup(guest.get("/account/device")).select_one("#device-link")["value"]
        self._add("other device", urlsplit(link).path)

    def _set_pages(self):
        site = self._site
        aki, newcomer = site.person("Aki"), site.person("Zoe")
        for short, game in (("psychic", PSYCHIC), ("high", HIGH)):
            self._add(f"{short} guided", newcomer.post(f"/learn/{game}").location, newcomer)
            self._add(f"{short} rules", f"/rules/{game}")
            self._add(f"{short} example", f"/examples/{game}?move=20&seat=1")
        review = aki.upload(write_record(example("psychic-short-4", 9))).location
        aki.post(review.replace("review", "debrief"))
        site.run_bots()
        self._add("debrief", f"{review}?move=2", aki)
        self._add("verdict", review, aki)
        retry = f"{review}?move=0&seat={example('psychic-short-4').deal.first}&retry="
        self._add("trying again", retry, aki)
        self._add("tried again", retry + "fold", aki)
        waiting, abandoned = (
            aki.open_table(seats=4, bots=1, listed="true"),
            aki.open_table(HIGH, bots=2),
        )
        aki.post(f"{abandoned}/abandon", agree="true", sure="on")
        with site.site.database.read() as db:
            reset = urlsplit(links.url(site.site, users.get(db, newcomer.id), "reset")).path
        for name, path in (("invitation", waiting), ("welcome", "/"), ("reset", reset)):
            self._add(name, path)
        aki.post("/account/programs", username="Robo")
        aki.post("/account/email", email="aki@mail.example")
        aki.get("/account")
        site.sql(
            "UPDATE users SET email = 'old@mail.example', link_mailed_at = 0 WHERE id = ?", aki.id
        )
        with site.site.database.read() as session:
            for purpose in ("confirm", "unsubscribe"):
                link = links.url(site.site, users.get(session, aki.id), purpose)
                self._add(purpose, link.removeprefix(site.settings.public_url), aki)
        self._set_guest(site.person("Sora"))
        for path in ("/register", "/login", "/email/reset", "/about", "/nowhere"):
            self._add(path, path)
        for name, path in (("waiting room", waiting), ("abandoned", abandoned), ("home", "/")):
            self._add(name, path, aki)
        for path in (
            "/tables/new",
            "/account",
            "/history",
            "/players/1",
            "/standings",
            "/records/new",
        ):
            self._add(path, path, aki)

    def _set_troubles(self):
        """Tables whose players would stop, have left or are awaited, and one that is damaged."""
        site = self._site
        table, players = site.sit_down(example("high-4", 0), pace="1d", name="Trouble")
        players[3].press(table, "hand-over", sure="on")
        site.sql(
            "UPDATE seats SET stand_in = 'for now' WHERE number = 2 AND table_id = ?", table[3:]
        )
        players[1].press(table, "abandon")
        for name, seat in (("deciding vote", 0), ("proposer", 1), ("stood in for", 2)):
            self._add(name, table, players[seat])
        table, players = site.sit_down(example("psychic-short-4", 3), pace="none")
        site.sql("UPDATE tables SET overdue = true WHERE id = ?", table[3:])
        self._add("overdue", table, players[site.info(table).to_move - 1])
        players[0].post(f"{table}/chat", message="Anyone there?")
        self._add("earlier chat", f"{table}/chat", players[0])
        table, players = site.sit_down(example("psychic-short-4", 2))
        site.sql("UPDATE tables SET went_back_to = created_at WHERE id = ?", table[3:])
        site.sql("UPDATE seats SET may_call_off = true WHERE table_id = ?", table[3:])
        self._add("went back", table, players[0])
        unreached = site.person("Rin")
        site.sql("UPDATE users SET webhook_trouble = 'refused' WHERE name = 'Rin'")
        self._add("home, with a broken webhook", "/", unreached)
        table, players = site.sit_down(example("high-4", 2))
        site.sql("UPDATE moves SET snapshot = '{' WHERE table_id = ?", table[3:])
        self._add("damaged", table, players[0])
        aki, ben = site.person("Aki"), site.person("Ben")
        table = aki.open_table(seats=5)
        aki.post(f"{table}/invite", opponent="Ben")
        self._add("invited", table, ben)

    def _set_evening(self):
        """A table that can start short, and clocks of minutes that wait, run and are paused."""
        site = self._site
        host, *guests = (site.person(name) for name in ("Hana", "Ben", "Dara"))
        table = host.open_table(seats=5)
        for guest in guests:
            guest.post(f"{table}/join")
        four = guests[0].open_table(seats=5, pace="90s")
        three_tables = site.guest("Kei", four)
        for guest in (host, guests[1]):
            guest.post(f"{four}/join")
        self._add("four have sat down", four, guests[0])
        for game in TITLES:
            three_tables.post(f"/play/{game}")
        self._add("home with three tables", "/", three_tables)
        self._add("new table, signed out", "/tables/new")
        self._add("a name, to play", f"/play/{HIGH}")
        host.post(f"{table}/settings", game=HIGH, pace="5m", first=site.info(table).sitters[1].id)
        self._add("enough to start", table, host)
        self._add("changed", table, guests[0])
        self._add("settings", f"{table}/settings", host)
        psychic = example("psychic-long-5", 0)
        for name in ("getting ready", "clock running", "paused"):
            table, players = site.sit_down(psychic, ready=name != "getting ready", pace="5m")
            mover = players[site.info(table).to_move]
            if name == "paused":
                players[1].post(f"{table}/pause")
            self._add(f"psychic {name}", table, mover)
        players[site.info(table).to_move - 1].post(f"{table}/pace", pace="3d")
        table, players = site.sit_down(example("high-three-rounds-5", 0), ready=False, pace="5m")
        host = site.person(example("high-three-rounds-5").players[0])
        host.post(f"{table}/ready")
        self._add("high host is ready", table, host)

    def _set_circle(self):
        """A circle with a closed season, a league under way, hands up, and people at its door."""
        site = self._site
        circle, (aki, *others) = circle_of(site, 4)
        for games in (1, 1, 2):
            for person in (aki, *others):
                person.post(f"{circle}/ready")
            table = aki.post(f"{circle}/deal", game=HIGH, games=games).location
            if games == 1:
                everyone_leaves(site, table)
            if not site.sql("SELECT * FROM seasons"):
                aki.post(f"{circle}/season", name="Winter")
        aki.post(f"{circle}/remove", member=others.pop().id, sure="on")
        for person in (aki, *others):
            person.post(f"{circle}/ready")
        others[0].post(f"{circle}/chat", message="Good luck!")
        enrolled, _ = (site.guest(name, circle) for name in ("Emi", "Fumi"))
        aki.post(f"{circle}/enrol", member=enrolled.id)
        aki.post(f"{circle}/note", note="The final is at my place", time="2027-02-05T19:00")
        aki.post(f"{circle}/webhook", url="https://discord.com/api/webhooks/1/club")
        for places in ((1, 2, 3), (1, 1, 3)):
            enter(aki, circle, (aki, *others), places)
        aki.press(circle, "void")
        with site.site.database.write() as db:
            waiting = {"name": "Nao", "password_hash": "", "device": "", "token_hash": "nao"}
            applicants.add(db, circles.at_link(db, circle[3:]).id, **waiting)
        site.sql("UPDATE circles SET has_new_organiser = true")
        self._add("circle", circle, aki)
        self._add("circle's standings", f"{circle}/standings?season=1", aki)
        self._add("circle's door", circle)
        self._add("circle, for someone enrolled", circle, enrolled)
        for page in ("result", "results", "log"):
            self._add(f"circle's {page}", f"{circle}/{page}", aki)
        self._add("circle's chat", f"{circle}/chat", aki)
        self._add("new circle", "/circles/new", aki)
        zoe = site.person("Zoe")
        self._add("circle of one", zoe.post("/circles/new", name="金曜の会").location, zoe)

    def _set_hosting(self):
        """A host with a report to answer, a pest, and people who have lost their browsers."""
        site = self._site
        host, pest, dara = site.host("Hana"), site.person("Pest"), site.person("Dara")
        table = pest.open_table(seats=5, listed="true", name="A rude name")
        for guest in (dara, site.guest("Nagi", table)):
            guest.post(f"{table}/join")
        for message in ("A rude line", "Another"):
            pest.post(f"{table}/chat", message=message)
        dara.post(f"{table}/report", line=site.sql("SELECT max(id) FROM chat")[0][0])
        dara.post(f"/players/{pest.id}/block")
        pest.post("/account/name", username="Pesto")
        owner = site.person("Ben")
        Program(site, owner, "Karakuri").join(waiting := host.open_table(seats=5))
        self._add("my program's table", waiting, owner)
        self._add("account with a block", "/account", dara)
        self._add("report", f"{table}/report", dara)
        self._add("a pest's profile", f"/players/{pest.id}", dara)
        lost = site.stranger()
        lost.post("/back-in", username="Nagi", form_id="1")
        site.sql("UPDATE readmissions SET code = ?", CODE)
        self._add("waiting for the host", "/back-in", lost)
        self._add("link back in", site.link_back_in("Nagi"))
        table, players = site.sit_down(example("high-4", 3))
        site.stranger().post(site.link_back_in(players[1].name))
        self._add("someone was let in", table, players[0])
        host.post("/host/invitation")
        host.post(f"/host/players/{dara.id}/link")
        for page in ("", "/players", "/tables", "/health", "/log"):
            self._add(f"/host{page}", f"/host{page}", host)
        self._add("host's view of a pest", f"/host/players/{pest.id}", host)
        self._add("host's link", f"/host/players/{dara.id}", host)
