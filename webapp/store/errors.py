"""What can go wrong with the database, apart from any one driver."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from sqlalchemy import exc

DatabaseError: TypeAlias = exc.SQLAlchemyError


class Unavailable(Exception):
    """The database is down, full, read-only, damaged or stuck."""


class Unreadable(Unavailable):
    """One stored text is not text. The rest of the database may be well."""


class BadValue(Exception):
    """A request named a number or a text that no column could hold."""


def cause_of(error: Exception) -> str:
    """Give only the start of a driver's message, since the rest can hold row values."""
    return str(getattr(error, "orig", error)).partition("\n")[0].partition(" with text ")[0]


@contextmanager
def reporting_outage() -> Iterator[None]:
    """Turn a driver's errors into Unavailable or BadValue. Faults in our own SQL pass through."""
    try:
        yield
    except exc.DataError as error:
        raise BadValue from error
    except (exc.IntegrityError, exc.ProgrammingError):
        raise
    except exc.DBAPIError as error:
        cause = cause_of(error)
        kind = Unreadable if cause.startswith("Could not decode") else Unavailable
        raise kind(cause) from error
    except exc.TimeoutError as error:
        raise Unavailable("no connection came free") from error
