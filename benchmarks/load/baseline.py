"""Bare Flask on the site's own server program, with the sqlite3 module."""

import sqlite3
import sys
import threading
from functools import partial

from flask import Flask

from webapp.cli.page_server import serve_pages

ROWS = 10_000


def create_app(file: str) -> Flask:
    app, local = Flask(__name__), threading.local()

    def connect() -> sqlite3.Connection:
        if not hasattr(local, "connection"):
            local.connection = sqlite3.connect(file, isolation_level=None)
            local.connection.execute("PRAGMA journal_mode = WAL")
        connection: sqlite3.Connection = local.connection
        return connection

    connect().execute("CREATE TABLE counts (id INTEGER PRIMARY KEY, count INTEGER)")
    connect().execute("BEGIN")
    connect().executemany("INSERT INTO counts VALUES (?, 0)", [(row,) for row in range(ROWS)])
    connect().execute("COMMIT")

    @app.get("/<int:row>")
    def read(row: int) -> tuple[str, int]:
        connect().execute("SELECT count FROM counts WHERE id = ?", (row,)).fetchall()
        return "", 204

    return app


if __name__ == "__main__":
    serve_pages("127.0.0.1", int(sys.argv[1]), partial(create_app, sys.argv[2]))
