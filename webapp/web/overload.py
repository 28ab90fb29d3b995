"""Answering polls with 503 while requests wait too long, so that moves get by."""

from collections.abc import Callable, Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

LONGEST_WAIT = 1.0
RETRY_AFTER = 5


def refusing_polls(app: WSGIApplication, waiting_time: Callable[[], float]) -> WSGIApplication:
    """Wrap an app, so that refusing a poll costs far less than answering it would."""

    def answer(request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if request["PATH_INFO"].endswith(("/poll", "/turns")) and waiting_time() > LONGEST_WAIT:
            # The page has the sentence for this, in its own language.
            respond(
                "503 Service Unavailable",
                [("Retry-After", str(RETRY_AFTER)), ("Content-Length", "0")],
            )
            return []
        return app(request, respond)

    return answer
