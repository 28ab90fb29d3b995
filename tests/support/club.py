"""A circle that is driven through random steps, and what must hold of it after each.

What is expected is worked out from the stored moves, apart from the site's own counts.
"""

import csv
import json
from collections import Counter, defaultdict
from datetime import UTC, datetime
from itertools import count
from random import Random

from tests.support.circles import by_hand
from tests.support.games import HIGH
from tests.support.site import DAY, PASSWORD, soup, text_of

HOUR = 3600
PEOPLE = 6


class Club:
    def __init__(self, site, seed):
        self.site, self.chance, self._names = site, Random(seed), (f"P{at}x" for at in count())
        self.people = [site.person(next(self._names)) for _ in range(PEOPLE)]
        # She stays, so that the circle does, and has someone to read its pages.
        self.reader = site.person("Reader")
        self.circle = self.people[0].post("/circles/new", name="Club").location
        for person in (*self.people[1:], self.reader):
            person.post(f"{self.circle}/join")
        self.season, self.blocked, self.hands = 1, set(), {}
        self.enrolled, self.void, self.rules = set(), set(), {1: ("total", 0)}
        self.entered = {}
        """The season and the places of each game that was played with real cards."""
        self._known, self._read, self._seated = set(), None, {}

    def run(self, steps):
        weights = {
            self.raise_hands: 5, self.deal: 5, self.move: 12, self.finish: 5, self.time_out: 5,
            self.go_away: 3, self.come_back: 1, self.hand_over: 2, self.take_back: 1, self.vote: 3,
            self.leave: 1, self.join: 3, self.remove: 2, self.block: 1, self.unblock: 2,
            self.delete: 0.5, self.close_season: 4, self.sit_down: 6, self.start_clock: 2,
            self.outlast: 2, self.enrol: 3, self.withdraw: 3, self.substitute: 4, self.call_off: 1,
            self.enter_result: 5, self.toggle_void: 4, self.choose_rule: 3,
        }  # fmt: skip
        for step in self.chance.choices([*weights], [*weights.values()], k=steps):
            step()
            self.site.run_bots()
            self.check_that_nothing_waits()
            self.check_results()

    # The steps. Many are refused, as a real player's would be.

    def anyone(self):
        return self.chance.choice(self.people)

    def person(self, user_id):
        return next((one for one in (*self.people, self.reader) if one.id == user_id), self.reader)

    def organiser(self):
        return self.person(self.site.sql("SELECT organiser_id FROM circles")[0][0])

    def tables(self, status):
        found = self.site.sql("SELECT id FROM tables WHERE status = ? ORDER BY id", status)
        return [f"/t/{table_id}" for (table_id,) in found]

    def at_a_running_table(self, action, **fields):
        if running := self.tables("playing"):
            table = self.chance.choice(running)
            player = self.person(self.chance.choice(self.site.info(table).sitters).user_id)
            player.post(f"{table}/{action}", sure="on", **fields)

    def raise_hands(self):
        for person in self.chance.sample(self.people, 5):
            person.post(f"{self.circle}/ready")
            self.hands[person.id] = self.site.clock.now

    def deal(self):
        before, pick = self.dealt_players(), self.chance.choice
        plan = {"games": pick("134"), "pace": pick(["90s", "1d", "none"]), "seats": 3}
        dealer = pick([self.reader, self.organiser(), self.organiser()])
        answer = dealer.post(f"{self.circle}/deal", game=HIGH, name=self.season, **plan)
        organises = dealer is self.organiser()
        assert (answer.status_code == 403) == (plan["games"] != "1" and not organises)
        for user_id in self.dealt_players() - before:
            has_hand_up = self.site.clock.now - self.hands.get(user_id, 0) < 12 * HOUR
            assert has_hand_up or (organises and user_id in self.enrolled), (
                "an old hand was dealt in"
            )

    def enrol(self):
        chosen = [one.id for one in self.chance.sample(self.people, 3)]
        if self.organiser().post(f"{self.circle}/enrol", member=chosen).status_code == 303:
            self.enrolled.update(chosen)

    def to_come(self):
        """List who is to play in each game that has not started."""
        found = self.site.sql("SELECT players, withdrawn FROM fixtures ORDER BY id")
        return [{*json.loads(players)} - {*json.loads(gone)} for players, gone in found]

    def withdraw(self):
        person, before = self.anyone(), self.dealt_players()
        if person.post(f"{self.circle}/withdraw", sure="on").location == self.circle:
            self.site.run_bots()
            assert not any(person.id in game for game in self.to_come())
            assert self.dealt_players()[person.id] == before[person.id], "they had withdrawn"

    def substitute(self):
        before = self.to_come()
        for _ in range(3):
            pair = {"member": self.anyone().id, "successor": self.anyone().id}
            self.organiser().post(f"{self.circle}/substitute", **pair)
        after = self.to_come()
        assert len(after) == len(before)
        assert all(len(new) >= len(old) for old, new in zip(before, after, strict=True))

    def call_off(self):
        running = self.tables("playing")
        self.organiser().post(f"{self.circle}/cancel", sure="on")
        assert (self.to_come(), self.tables("playing")) == ([], running)

    def enter_result(self):
        players = [one.id for one in self.chance.sample(self.people, 3)]
        places = self.chance.choice([(1, 2, 3), (1, 1, 3), (2, 1, 2)])
        answer = self.reader.post(
            f"{self.circle}/result", game=HIGH, member=players, place=[*places], sure="on"
        )
        assert (answer.status_code == 303) == self.members().issuperset(players)
        if answer.status_code == 303:
            [(result_id,)] = self.site.sql(
                "SELECT table_id FROM circle_results ORDER BY id DESC LIMIT 1"
            )
            self.entered[result_id] = self.season, dict(zip(players, places, strict=True))

    def toggle_void(self):
        if found := self.site.sql("SELECT DISTINCT table_id FROM circle_results ORDER BY 1"):
            [result_id] = self.chance.choice(found)
            self.organiser().post(
                f"{self.circle}/void", result=result_id, void=result_id not in self.void, sure="on"
            )
            self.void ^= {result_id}

    def choose_rule(self):
        by, games = self.rules[self.season] = self.chance.choice(
            [("total", 0), ("average", 2), ("best", 1), ("best", 2)]
        )
        self.organiser().post(f"{self.circle}/ranking", ranking=by, count=games)

    def dealt_players(self):
        query = "SELECT user_id FROM seats JOIN tables ON tables.id = table_id WHERE is_dealt"
        return Counter(user_id for (user_id,) in self.site.sql(query) if user_id)

    def move(self, table=None):
        if running := self.tables("playing"):
            table = table or self.chance.choice(running)
            info = self.site.info(table)
            mover = self.person(info.sitters[info.to_move].user_id)
            first = self.chance.choice(["draw", "leave"])
            for move in (first, "place", "return"):
                if (
                    mover.post(f"{table}/move", version=info.move_count, move=move).status_code
                    == 303
                ):
                    break

    def finish(self):
        for table in self.tables("playing")[:1]:
            while self.site.info(table).status == "playing":
                self.move(table)
                self.site.run_bots()

    def time_out(self):
        self.site.wait(self.chance.choice([100, 100, 100, 13 * HOUR, DAY, 7 * DAY]))

    def go_away(self):
        day = datetime.fromtimestamp(self.site.clock.now + 2 * DAY, UTC).date()
        infos = map(self.site.info, self.tables("playing"))
        movers = [self.person(info.sitters[info.to_move].user_id) for info in infos]
        self.chance.choice([self.anyone(), *movers]).post("/account/away", until=day)

    def come_back(self):
        if (person := self.anyone()) not in self.blocked:
            person.setting("away", until="")

    def hand_over(self):
        self.at_a_running_table("hand-over")

    def take_back(self):
        self.at_a_running_table("take-back")

    def vote(self):
        self.at_a_running_table("abandon", agree=self.chance.choice(["true", "true", "false"]))

    def outlast(self):
        """All move once or twice. Then one waits for the rivals' time to run out, and votes."""
        for table in self.tables("playing")[-1:]:
            for move in ("draw", "return") * 3:
                if (info := self.site.info(table)).status == "playing":
                    mover = self.person(info.sitters[info.to_move].user_id)
                    mover.post(f"{table}/move", version=info.move_count, move=move)
                    self.site.run_bots()
            for _ in range(2):
                self.site.wait(max((self.site.info(table).deadline or 0) - self.site.clock.now, 0))
            for one in self.site.info(table).sitters:
                self.person(one.user_id).post(f"{table}/abandon", agree="true", sure="on")

    def leave(self):
        self.anyone().post(f"{self.circle}/leave", sure="on")

    def join(self):
        for person in self.people:
            if self.chance.random() < 0.3:
                self.organiser().post(f"{self.circle}/let-back", member=person.id)
            person.post(f"{self.circle}/join")

    def remove(self):
        self.organiser().post(f"{self.circle}/remove", member=self.anyone().id, sure="on")

    def block(self):
        person = self.chance.choice([self.anyone(), self.organiser()])
        if person is not self.reader:
            self.site.block(person.name)
            self.blocked.add(person)

    def unblock(self):
        for person in sorted(self.blocked, key=lambda one: one.id):
            self.site.unblock(person.name)
            person.enter("/login")
        self.blocked.clear()

    def delete(self):
        if (person := self.anyone()) not in self.blocked:
            person.post("/account/delete", password=PASSWORD)
            self.people[self.people.index(person)] = self.site.person(next(self._names))

    def close_season(self):
        name = self.chance.choice(["Winter", f"Season {self.season}"])
        self.organiser().post(f"{self.circle}/season", name=name)
        [(self.season,)] = self.site.sql("SELECT season FROM circles")
        self.rules.setdefault(self.season, self.rules.get(self.season - 1))

    def sit_down(self):
        waiting = self.tables("waiting")
        members = [one for one in self.people if one.id in self.members()]
        for person in self.chance.sample(members, min(len(members), 1 + bool(waiting))):
            if waiting:
                person.post(f"{waiting[0]}/join")
            else:
                person.post("/tables/new", game=HIGH, pace="90s", circle=self.circle[3:])

    def start_clock(self):
        self.site.wait(120)
        for table in self.tables("playing"):
            info = self.site.info(table)
            guests = [one for one in info.sitters if one.user_id not in (None, info.maker_id)]
            present = [self.person(one.user_id) for one in guests if not one.stand_in]
            if info.awaits_ready and present and self.site.clock.now - info.started_at >= 120:
                present[0].post(f"{table}/ready", all="on")
                assert not self.site.info(table).awaits_ready, "only the host can start the clock"

    # What must hold.

    def members(self, standing="member"):
        found = self.site.sql("SELECT user_id FROM members WHERE standing = ?", standing)
        return {user_id for (user_id,) in found}

    def check_that_nothing_waits(self):
        site, now, removed = self.site, self.site.clock.now, self.members("removed")
        members = self.members() - {one.id for one in self.blocked}
        away = dict(site.sql("SELECT id, away_until FROM users WHERE away_until > ?", now))
        assert self.organiser().id in members, "nobody is in charge"
        for table in self.tables("waiting"):
            seated = {one.user_id for one in site.info(table).sitters} - {None}
            assert seated <= members, "someone who has gone is still seated"
        busy = set()
        for table in self.tables("playing"):
            info = site.info(table)
            playing = {one.user_id for one in info.sitters if one.stand_in != "for good"} - {None}
            assert not playing & removed, "a removed member still plays"
            if info.is_dealt:
                busy |= playing
                assert table in self._known or not playing & {*away}, "someone away was dealt in"
            self._known.add(table)
            seated = [one.user_id for one in info.sitters]
            assert self._seated.setdefault(table, seated) == seated, "a running seat was passed on"
            mover = info.sitters[info.to_move]
            assert (mover.bot_level, mover.stand_in) == (None, None), "a bot does not move"
            if info.pace != 90 and info.deadline and mover.user_id in away:
                assert info.deadline > away[mover.user_id], "a slow clock does not wait"
        for players in self.to_come():
            held_up = members & players & (busy | {*away})
            assert held_up, "a game that is due has not started"

    def expected(self, table):
        """Give a game's places by seat, and whether it counts among people."""
        where = "WHERE table_id = ?", table[3:]
        seats = self.site.sql(
            f"SELECT user_id, score, stand_in FROM seats {where[0]} ORDER BY number", where[1]
        )
        made = Counter(self.site.sql(f"SELECT seat, source FROM moves {where[0]}", where[1]))
        merits = [
            None if term == "for good" or made[at, "stand-in"] > made[at, "player"] else score or 0
            for at, (_, score, term) in enumerate(seats)
        ]
        kept = [merit for merit in merits if merit is not None]
        last = len(kept) + 1 if kept else len(seats)
        places = [last if own is None else 1 + sum(one > own for one in kept) for own in merits]
        people = [at for at, (user_id, *_) in enumerate(seats) if user_id]
        has_moved = sum(made[at, "player"] > 0 for at in people)
        return places, has_moved >= 2 and any(merits[at] is not None for at in people)

    def check_results(self):
        site, finished = self.site, self.tables("finished")
        for table in self.tables("abandoned"):
            sitters = site.info(table).sitters
            was_alone = sum(one.would_abandon for one in sitters) == 1
            has_absent_rival = any(one.stand_in == "for now" for one in sitters)
            assert not (was_alone and has_absent_rival and self.expected(table)[1]), (
                "one player voided it"
            )
        results = {table: (site.info(table), *self.expected(table)) for table in finished}
        totals, rated = defaultdict(lambda: [0, 0, 0]), Counter()
        for info, places, counts in results.values():
            for one, place in zip(info.sitters, places, strict=True):
                if counts and one.user_id:
                    for at, amount in enumerate((1, place == 1, place)):
                        totals[one.user_id][at] += amount
                    rated[one.user_id] += info.people == len(places)
        stored = site.sql("SELECT user_id, games, wins, places FROM tallies WHERE among_people")
        assert {user: [*rest] for user, *rest in stored} == totals, "totals differ from a recount"
        assert dict(site.sql("SELECT user_id, games FROM ratings")) == +rated, "ratings differ"
        # The pages are read again whenever anything that they tell of has changed.
        state = finished, self.season, self.tables("playing"), [one.id for one in self.people]
        state += [*self.entered], {*self.void}, {**self.rules}
        if state != self._read:
            for table in (
                finished
                if self._read is None or state[3] != self._read[3]
                else {*finished} - {*self._read[0]}
            ):
                self.check_pages_of(table, *results[table][:2])
            self._read = state
            self.check_lists(results, totals)

    def check_pages_of(self, table, info, places):
        for path in (table, f"{table}/review?move={info.move_count}"):
            rows = soup(self.reader.get(path)).select("#result .standings > li")
            shown = {row["class"][1]: int(row.select_one(".rank").text) for row in rows}
            assert shown == {f"s{at}": place for at, place in enumerate(places)}, "a page differs"
        for one, place in zip(info.sitters, places, strict=True):
            player = self.person(one.user_id)
            if (
                player is not self.reader
                and player not in self.blocked
                and one.stand_in != "for good"
            ):
                said = text_of(player.get("/history"), f"#listing-{table[3:]} .state")
                assert said.startswith("Won" if place == 1 else f"Place {place}"), "a list differs"

    def check_lists(self, results, totals):
        reader, names = self.reader, {one.id: one.name for one in self.people}
        rows = soup(reader.get("/standings")).select(f"#{HIGH} tbody tr")
        shown = {row.th.text: [int(cell.text) for cell in row.select("td")[:2]] for row in rows}
        assert shown == {names[one]: totals[one][:2] for one in totals if one in names}
        for row in soup(reader.get(self.circle)).select("#results .listings li"):
            info, places, _ = results["/t/" + row["id"].removeprefix("listing-")]
            said = row.select_one(".state").text
            winners = [one.name in said for one in info.sitters if one.name]
            assert winners == [
                at == 1 for one, at in zip(info.sitters, places, strict=True) if one.name
            ]
        seasons = self.site.sql("SELECT name FROM seasons")
        assert len({*seasons}) == len(seasons), "two seasons share a name"
        for season in range(max(self.season - 2, 1), self.season + 1):
            self.check_season(str(season), results)

    def check_season(self, season, results):
        """A deal names its tables after the season. Other tables say theirs themselves."""
        query = "SELECT table_id, user_id, place FROM circle_results WHERE season = ?"
        stored = {
            (f"/t/{table}", user): place for table, user, place in self.site.sql(query, int(season))
        }
        for table, (info, places, counts) in results.items():
            for one, place in zip(info.sitters, places, strict=True):
                if one.user_id and info.is_dealt:
                    wanted = place if counts and info.name == season else None
                    assert stored.get((table, one.user_id)) == wanted, "a season's results differ"
        sheet = self.reader.get(f"{self.circle}/standings.csv?season={season}").text.splitlines()
        games = [
            ({one.user_id: stored.get((table, one.user_id)) for one in info.sitters}, places)
            for table, (info, places, _) in results.items()
            if table[3:] not in self.void
        ]
        for result_id, (its_season, places) in self.entered.items():
            if its_season == int(season) and result_id not in self.void:
                games.append((places, [*places.values()]))
        shown = [
            (row["rank"], int(row["games"]), float(row["points"]), int(row["wins"]))
            for row in csv.DictReader(line.lstrip("\ufeff") for line in sheet)
        ]
        assert sorted(shown) == sorted(by_hand(games, *self.rules[int(season)]).values()), (
            "the standings differ"
        )
        if any(self.site.info(table).name == season for table in self.tables("playing")):
            page = soup(self.reader.get(f"{self.circle}/standings?season={season}"))
            assert not page.select("#champion"), "a champion was named too soon"
