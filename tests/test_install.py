"""The package as others get it: outside the checkout, in a fresh environment."""

import shutil
import subprocess
import venv
from pathlib import Path

import pytest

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


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.thorough)])
def test_an_installed_copy_serves_whole_games_styled_and_in_both_languages(tmp_path, source):
    commit_a_copy(tmp_path / "repo")
    venv.create(tmp_path / "env", with_pip=True)
    pip, target = tmp_path / "env/bin/pip", f"git+{(tmp_path / 'repo').as_uri()}"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "./repo", cwd=tmp_path)
        [target] = tmp_path.glob("*.whl")
    run(pip, "install", "--no-compile", target, cwd=tmp_path)
    shutil.rmtree(tmp_path / "repo")

    with Server(tmp_path / "data", command=[tmp_path / "env/bin/fusefuda"], cwd=tmp_path) as server:
        for language, game, words in (
            ("en", HIGH, "No clash|Clash on"),
            ("ja", PSYCHIC, "主席卒業"),
        ):
            player = Client(server, language)
            player.register(language)
            result = player.finish(player.open_table(game=game, seats=3, bots=2))
            assert any(word in result.text for word in words.split("|"))
        for asset in player.page("/").select("link, script"):
            assert len(player.fetch(asset.get("href") or asset["src"])) > 100
