"""The log beside a table: whole, or only the lines that a tab lacks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec import Struct

from webapp.presenters import log
from webapp.presenters.scene import AnyScene, Line
from webapp.presenters.titles import Title

MOST_LINES_AN_EVENT = 100


class LogLine(Struct, frozen=True):
    id: str
    """Made from the event's place in the log, so it is known without wording earlier lines."""
    text: str
    kind: str
    is_fresh: bool


class Chapter(Struct, frozen=True):
    """A heading of the log, and the lines under it."""

    heading: LogLine | None
    lines: list[LogLine]


class Bookmark(Struct, frozen=True):
    """A summary of the log that a tab shows, from which its missing lines can be worked out."""

    events: int
    events_read: int
    """Later ones are marked as fresh."""
    secrets_told: int
    """A bit for each event whose lines give a face that not every reader is given."""


class LogNews(Struct, frozen=True):
    """What turns an earlier log into this one."""

    reworded: list[LogLine]
    continued: list[LogLine]
    """New lines of what was the last chapter."""
    chapters: list[Chapter]


@dataclass(frozen=True)
class LogPanel:
    """A game's log as one viewer reads it."""

    title: Title
    scene: AnyScene
    events_read: int
    events_copied: int = 0

    def chapters(self) -> list[Chapter]:
        """Word the whole log, with the result if there is one."""
        count = len(self.scene.view.log)
        result = self._numbered(count, log.result_lines(self.title, self.scene))
        chapters = _in_chapters([*self._lines(range(count)), *result])
        return chapters if chapters[0].lines else chapters[1:]

    def bookmark(self) -> Bookmark:
        """Note how the log is worded now, to compare with later."""
        told = self.title.secrets_told(self.scene) if self.title.secrets_told else ()
        return Bookmark(len(self.scene.view.log), self.events_read, sum([1 << at for at in told]))

    def news(self, then: Bookmark, now: Bookmark) -> LogNews:
        """Word the events that are new, and those that read differently than they did."""
        changed = then.secrets_told ^ now.secrets_told
        low, high = sorted((then.events_read, now.events_read))
        places = range(then.events) if changed else range(low, min(high, then.events))
        reworded = [at for at in places if changed >> at & 1 or low <= at < high]
        continued, *chapters = _in_chapters(self._lines(range(then.events, now.events)))
        return LogNews(list(self._lines(reworded)), continued.lines, chapters)

    def latest_outcome(self) -> str | None:
        """Word the last outcome, for the dock to repeat."""
        _, is_earlier = self.scene.words, False
        for event in reversed(self.scene.view.log):
            for line in reversed([*self.title.narrate(self.scene, event)]):
                if line.kind == "outcome":
                    return _("Earlier: %(line)s", line=line.text) if is_earlier else line.text
                is_earlier |= line.kind == "heading"
        return None

    def _lines(self, places: Iterable[int]) -> Iterator[LogLine]:
        _ = self.scene.words
        for at in places:
            lines = self.title.narrate(self.scene, self.scene.view.log[at])
            if at + 1 == self.events_copied:
                note = _("The moves up to here are copied from the earlier game.")
                lines = [*lines, Line(note, "milestone")]
            yield from self._numbered(at, lines)

    def _numbered(self, event: int, lines: Iterable[Line]) -> Iterator[LogLine]:
        is_fresh = self.events_read <= event < len(self.scene.view.log)
        for number, line in enumerate(lines):
            yield LogLine(
                f"line-{event * MOST_LINES_AN_EVENT + number}", line.text, line.kind, is_fresh
            )


def _in_chapters(lines: Iterable[LogLine]) -> list[Chapter]:
    """Split lines at their headings. The first chapter has none, and may be empty."""
    chapters = [Chapter(None, [])]
    for line in lines:
        if line.kind == "heading":
            chapters.append(Chapter(line, []))
        else:
            chapters[-1].lines.append(line)
    return chapters
