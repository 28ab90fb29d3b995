"""The package as others get it: outside the checkout, in a fresh environment."""

import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.browser.games import finish_together
from tests.browser.player import arrivals
from tests.support.games import HIGH, PSYCHIC
from tests.support.server import Client, Server

ROOT = Path(__file__).parent.parent


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def commit_a_copy(folder):
    """The working tree as git would have it, so that what is ignored is missed here too."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *identity, *command, cwd=folder)


pytestmark = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")


def install(tmp_path, source):
    """Install from a wheel or a git URL, remove the source, and give the command."""
    commit_a_copy(tmp_path / "repo")
    venv.create(tmp_path / "env")
    pip, target = (sys.executable, "-m", "pip"), f"git+{(tmp_path / 'repo').as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "./repo", cwd=tmp_path)
        [target] = tmp_path.glob("*.whl")
    run(*pip, "--python", "env/bin/python", "install", "--no-compile", target, cwd=tmp_path)
    shutil.rmtree(tmp_path / "repo")
    return [tmp_path / "env/bin/fusefuda"]


def test_the_wheel_holds_every_file_of_the_site(tmp_path):
    commit_a_copy(tmp_path / "repo")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "./repo", cwd=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    listed = run(
        "git", "ls-files", "engine", "webapp", "templates", "static", cwd=tmp_path / "repo"
    )
    wanted = {re.sub("^(?=templates|static)", "webapp/", name) for name in listed.split()}
    assert wanted <= set(ZipFile(wheel).namelist())


@pytest.mark.thorough
def test_an_installed_copy_serves_whole_games_styled_and_in_both_languages(tmp_path):
    with Server(tmp_path / "data", command=install(tmp_path, "wheel"), cwd=tmp_path) as server:
        for language, game, words in (
            ("en", HIGH, "No clash|Clash on"),
            ("ja", PSYCHIC, "首席卒業"),
        ):
            player = Client(server, language)
            player.register(language)
            result = player.finish(player.open_table(game=game, seats=3, bots=2, level="expert"))
            assert any(word in result.text for word in words.split("|"))
        for asset in player.page("/").select("[rel=stylesheet], [rel=icon], script"):
            assert len(player.fetch(asset.get("href") or asset["src"])) > 100


@pytest.mark.thorough
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_three_browsers_finish_each_game_on_an_installed_copy(tmp_path, browser, source):
    command = install(tmp_path, source)
    for game, kind in ((PSYCHIC, "peek"), (HIGH, "place")):
        with (
            Server(tmp_path / game, command=command, cwd=tmp_path) as server,
            arrivals(browser, server.address) as arrive,
        ):
            assert kind in finish_together(arrive, game=game)
