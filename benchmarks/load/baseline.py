"""Bare Flask on the site's own server program, doing one indexed read through the driver."""

import sqlite3
import sys
import threading
from functools import partial
from typing import Any

import psycopg
from flask import Flask
from granian.constants import Interfaces

from webapp.cli.page_server import serve_pages

ROWS = 10_000


def create_app(database: str) -> Flask:
    """`database` is a PostgreSQL URL, or the path of a SQLite file."""
    app, local, is_sqlite = Flask(__name__), threading.local(), "://" not in database
    query = f"SELECT count FROM counts WHERE id = {'?' if is_sqlite else '%s'}"

    def connect() -> Any:
        if not hasattr(local, "connection") and is_sqlite:
            local.connection = sqlite3.connect(database, isolation_level=None)
            local.connection.execute("PRAGMA journal_mode = WAL")
        elif not hasattr(local, "connection"):
            local.connection = psycopg.connect(database, autocommit=True)
        return local.connection

    connect().execute("CREATE TABLE counts (id INTEGER PRIMARY KEY, count INTEGER)")
    connect().execute(
        f"INSERT INTO counts VALUES {', '.join(f'({row}, 0)' for row in range(ROWS))}"
    )

    @app.get("/<int:row>")
    def read(row: int) -> tuple[str, int]:
        connect().execute(query, (row,)).fetchall()
        return "", 204

    return app


if __name__ == "__main__":
    serve_pages(
        "127.0.0.1", int(sys.argv[1]), partial(create_app, sys.argv[2]), interface=Interfaces.WSGI
    )
