"""A real SMTP server and a real HTTP server on loopback, which can be told to fail."""

import asyncio
import json
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer

from aiosmtpd.controller import Controller

from tests.support.server import free_port


class Mailbox:
    def __init__(self, **options):
        self.port, self._options = free_port(), options
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.raw, self.refusal, self._server = [], None, None
        self.verdict, self.delay = "250 OK", 0
        self.start()

    def start(self):
        self._server = Controller(
            self, "127.0.0.1", self.port, server_hostname="mail", ready_timeout=30, **self._options
        )
        self._server.start()

    def close(self):
        if self._server:
            self._server.stop()
        self._server = None

    def take(self):
        taken, self.raw = self.raw, []
        return [message_from_bytes(raw, policy=policy.default) for raw in taken]

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        self.raw.append(envelope.content)
        await asyncio.sleep(self.delay)
        return self.verdict


class Hook:
    def __init__(self):
        self.requests, self.answer = [], (200, {})
        hook = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                hook.requests.append(hook.read(self.path, self.headers, body))
                if hook.answer is None:
                    return
                self.send_response(hook.answer[0])
                for header in hook.answer[1].items():
                    self.send_header(*header)
                self.end_headers()

            do_GET = do_POST

            def log_message(self, *_):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.discord, self.slack = (
            f"{self.origin}/api/webhooks/1/key",
            f"{self.origin}/services/key",
        )
        threading.Thread(target=self._server.serve_forever, args=(0.02,)).start()

    def read(self, path, headers, body):
        self.agent = headers["User-Agent"]
        return path, body and json.loads(body)

    def take(self):
        taken, self.requests = self.requests, []
        return taken

    def close(self):
        self._server.shutdown()
        self._server.server_close()
