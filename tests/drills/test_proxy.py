"""The nginx configuration in docs/hosting.md, with only its ports and files changed."""

import os
import re
import shutil
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import HTTPSHandler

import pytest

from tests.support.games import HIGH
from tests.support.server import Client, Server, free_port, is_closed, wait_for

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text()
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")


@contextmanager
def nginx(folder, port, upstream):
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -out fullchain.pem"
    certify += " -keyout privkey.pem -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    shown = re.search("```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    for theirs, ours in (
        ("127.0.0.1:8000", f"127.0.0.1:{upstream}"),
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("listen 80", f"listen 127.0.0.1:{free_port()}"),
        ("/var/log/nginx", str(folder)),
        ("/etc/letsencrypt/live/cards.example", str(folder)),
    ):
        assert theirs in shown
        shown = shown.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    whole = f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch} {shown} }}"
    (folder / "nginx.conf").write_text(whole)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for(lambda: not is_closed(port))
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


def test_a_whole_game_over_https_behind_nginx(tmp_path):
    if not NGINX:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("there is no nginx")
    port = free_port()
    public, log_file = f"https://127.0.0.1:{port}", tmp_path / "log"
    with (
        log_file.open("w") as log,
        Server(tmp_path / "data", log=log, public_url=public, proxies=1) as server,
        nginx(tmp_path, port, server.port) as trust,
    ):
        aki = Client(SimpleNamespace(address=public), handlers=[HTTPSHandler(context=trust)])
        aki.register("Aki")
        waiting = aki.open_table()
        assert aki.page(waiting).select_one("#invitation")["value"] == public + waiting
        assert "Aki" in aki.finish(aki.open_table(game=HIGH, bots=2)).text
        token = aki.page("/login").select_one("[name=csrf_token]")["value"]
        with pytest.raises(HTTPError, match="422"):
            aki.fetch("/login", {"csrf_token": token}, {"X-Forwarded-For": "203.0.113.9"})
    assert "A sign-in from 127.0.0.1 failed" in log_file.read_text()


def test_the_manual_names_every_setting():
    source = (Path(__file__).parents[2] / "webapp" / "settings.py").read_text()
    assert set(re.findall("FUSEFUDA_[A-Z_]+", source)) == set(
        re.findall("FUSEFUDA_[A-Z_]+", MANUAL)
    )
