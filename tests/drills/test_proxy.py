"""The files in deploy/, with only their names, ports and folders changed."""

import json
import os
import re
import shlex
import ssl
import subprocess
import sys
from configparser import ConfigParser
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.request import HTTPSHandler

import pytest

from tests.support.games import HIGH
from tests.support.server import (
    Client,
    Server,
    free_port,
    listening,
    make_certificate,
    program,
    wait_for,
)
from webapp.cli.page_server import SECONDS_IDLE
from webapp.settings import NAMES

ROOT = Path(__file__).parents[2]


def deployed(name, changes=()):
    text = (ROOT / "deploy" / name).read_text()
    for theirs, ours in dict(changes).items():
        assert theirs in text
        text = text.replace(theirs, str(ours))
    return text


@contextmanager
def nginx(folder, port, upstream):
    make_certificate(folder)
    changes = {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "/var/log/nginx": folder,
        "/etc/letsencrypt/live/cards.example": folder,
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    http = scratch + deployed("nginx.conf", changes)
    whole = f"daemon off; master_process off; pid pid; events {{}} http {{ {http} }}"
    (folder / "nginx.conf").write_text(whole)
    with listening([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port):
        yield folder / "fullchain.pem"


@contextmanager
def caddy(folder, port, upstream):
    """For an IP address, Caddy signs its own certificate."""
    private = "admin off\nskip_install_trust\nauto_https disable_redirects"
    changes = {
        "cards.example} {": "cards.example} {\nbind 127.0.0.1\ntls internal",
        "\tlog {": f"{private}\nlog {{",
    }
    (folder / "Caddyfile").write_text(deployed("Caddyfile", changes))
    home = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    names = {"SITE_NAME": f"127.0.0.1:{port}", "SITE_UPSTREAM": f"127.0.0.1:{upstream}"}
    with listening([program("caddy"), "run"], port, cwd=folder, env=os.environ | home | names):
        wait_for(lambda: [*folder.glob("caddy/certificates/**/*.json")])
        yield folder / "caddy/pki/authorities/local/root.crt"


@pytest.mark.parametrize("proxy", [caddy, pytest.param(nginx, marks=pytest.mark.thorough)])
def test_a_whole_game_over_https_as_the_unit_runs_it(tmp_path, proxy):
    port = free_port()
    public, log_file = f"https://127.0.0.1:{port}", tmp_path / "log"
    lines = deployed("fusefuda.env", {"https://cards.example": public}).split()
    settings = dict(line.removeprefix("FUSEFUDA_").split("=") for line in lines)
    command, serve, *flags = shlex.split(unit(tmp_path)["Service"]["ExecStart"])
    assert serve == "serve"
    with (
        log_file.open("w") as log,
        Server(tmp_path / "data", command=[command], flags=flags, log=log, **settings) as server,
        proxy(tmp_path, port, server.port) as authority,
    ):
        trust = HTTPSHandler(context=ssl.create_default_context(cafile=authority))
        aki = Client(SimpleNamespace(address=public), handlers=[trust])
        wait_for(lambda: aki.status("/healthz") == 200)
        assert aki.status("/register") == 403
        aki.register("Aki", server.first_host_link())
        waiting = aki.open_table()
        assert aki.page(waiting).select_one("#invitation")["value"] == public + waiting
        assert "Aki" in aki.finish(aki.open_table(game=HIGH, bots=2)).text
        forged = {"X-Forwarded-For": "203.0.113.9"}
        assert aki.status("/login", {"csrf_token": aki.token()}, forged) == 422
        doctor = [command, "doctor", *flags]
        trusting = os.environ | {"SSL_CERT_FILE": str(authority), "no_proxy": "*"}
        assert "leads to the site" in subprocess.check_output(doctor, env=trusting, text=True)
    assert "A sign-in from 127.0.0.1 failed" in log_file.read_text()


def unit(folder):
    changes = {"/opt/fusefuda": sys.prefix, "/var/lib/fusefuda": folder / "data"}
    (folder / "fusefuda.service").write_text(deployed("fusefuda.service", changes))
    parsed = ConfigParser()
    parsed.read(folder / "fusefuda.service")
    return parsed


def test_systemd_accepts_the_unit_and_never_gives_up_on_it(tmp_path):
    parsed = unit(tmp_path)
    verify = [program("systemd-analyze"), "verify", tmp_path / "fusefuda.service"]
    verified = subprocess.run(verify, capture_output=True, text=True)
    assert (verified.returncode, "fusefuda" in verified.stderr) == (0, False), verified.stderr
    assert parsed.getint("Unit", "StartLimitIntervalSec") == 0
    assert parsed.getint("Service", "RestartSec") > 0


def test_with_no_variables_caddy_has_the_names_that_the_manual_replaces():
    adapt = [program("caddy"), "adapt", "--config", ROOT / "deploy" / "Caddyfile"]
    adapted = subprocess.check_output(adapt, text=True)
    assert '"host":["cards.example"]' in adapted
    assert '"dial":"127.0.0.1:8000"' in adapted


def test_the_images_health_check_needs_only_python_and_fails_when_it_should(tmp_path):
    dockerfile = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    python, *arguments = json.loads(re.search(r"HEALTHCHECK .*CMD (.*)", dockerfile)[1])
    assert python == "python3"
    with Server(tmp_path, flags=["--no-worker"]) as server:
        check = [sys.executable, *(one.replace("8000", str(server.port)) for one in arguments)]
        assert subprocess.run(check).returncode == 0
    assert subprocess.run(check, capture_output=True).returncode == 1


@pytest.mark.parametrize("name", ["Caddyfile", "nginx.conf"])
def test_a_proxy_closes_an_idle_connection_before_the_site_does(name):
    assert int(re.search(r"keepalive\w* (\d+)s", deployed(name))[1]) < SECONDS_IDLE


def test_the_manual_names_every_setting():
    for file in ("webapp/settings.py", "docs/hosting.md"):
        assert set(re.findall("FUSEFUDA_[A-Z_]+", (ROOT / file).read_text())) == set(NAMES)
