"""What the client keeps between runs."""

import hashlib
import sys

import msgspec
import pytest

from bj_client import ClientError
from bj_client.saved.home import Home, SavedLogin, home_folder

ANN = SavedLogin("server", "Ann", "secret", ["ws://den:7021/"])


@pytest.fixture
def home():
    return Home(home_folder())


def test_a_login_is_found_by_server_and_by_name_in_any_case(home):
    home.save_login(ANN)
    later = Home(home.folder)
    assert later.login("server", "ＡＮＮ") == ANN
    assert later.login("other", "Ann") is later.login("server", "bob") is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_only_the_owner_can_read_the_folder_and_its_files(home):
    home.save_login(ANN)
    home.remember("theme", "dark")
    assert {path.stat().st_mode & 0o077 for path in [home.folder, *home.folder.rglob("*")]} == {0}


def test_a_servers_id_cannot_steer_where_a_login_is_written(home, tmp_path):
    home.save_login(SavedLogin("../../../x", "../y", "secret", []))
    assert [path.parent for path in tmp_path.rglob("*") if path.is_file()] == [home.folder / "logins"]


def test_two_clients_that_start_together_end_up_with_one_token(home):
    assert home.first_login(ANN) == ANN
    assert Home(home.folder).first_login(SavedLogin("server", "ann", "another", [])) == ANN


@pytest.mark.parametrize("damage", [b"", b"{", b"\xff\xfe", b'{"token": 1}'])
def test_a_damaged_login_is_reported_and_kept(home, damage):
    home.save_login(ANN)
    (path,) = (home.folder / "logins").iterdir()
    path.write_bytes(damage)
    with pytest.raises(ClientError, match=path.name):
        home.login("server", "Ann")
    assert path.read_bytes() == damage


def test_damaged_choices_are_set_aside(home):
    home.remember("theme", "dark")
    (home.folder / "choices.json").write_text("[")
    assert Home(home.folder).recall("theme") is None
    assert (home.folder / "choices.damaged").exists()


def test_clients_side_by_side_keep_each_others_choices(home):
    other = Home(home.folder)
    home.remember("theme", "dark")
    other.remember("name", "ann")
    assert [Home(home.folder).recall(key) for key in ("theme", "name")] == ["dark", "ann"]


def test_an_unwritable_home_stops_a_login_but_not_a_choice(home):
    home.folder.write_text("a file is in the way")
    home.remember("theme", "dark")
    assert home.recall("theme") == "dark"
    with pytest.raises(ClientError, match="BJ_HOME"):
        home.save_login(ANN)


def test_a_login_is_found_with_either_apostrophe_and_two_saved_ones_stay_apart(home):
    curly, plain = (SavedLogin("server", name, f"token of {name}", []) for name in ("O’Neil", "O'Neil"))
    home.save_login(ANN)
    as_released = hashlib.sha256("server\no’neil".encode()).hexdigest()[:32]
    (home.folder / "logins" / f"{as_released}.json").write_bytes(msgspec.json.encode(curly))
    (home.folder / "logins" / "0.json").write_text("damaged")
    assert home.login("server", "O’Neil") == home.login("server", "o'neil") == curly
    assert home.login("other", "O'Neil") is None
    home.save_login(plain)
    assert (home.login("server", "O’Neil"), home.login("server", "O'Neil")) == (curly, plain)
