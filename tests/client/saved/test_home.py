"""What the client keeps between runs."""

import hashlib
import sys

import msgspec
import pytest

from bj_client import ClientError
from bj_client.saved.home import Home, home_folder
from bj_client.saved.logins import SavedLogin

ANN = SavedLogin("server", "Ann", "secret", ["ws://den:7021/"])


@pytest.fixture
def home():
    return Home(home_folder())


def test_a_login_is_found_by_server_and_by_name_in_any_case(home):
    home.logins.save(ANN)
    later = Home(home.folder)
    assert later.logins.find("server", "ＡＮＮ") == ANN
    assert later.logins.find("other", "Ann") is later.logins.find("server", "bob") is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_only_the_owner_can_read_the_folder_and_its_files(home):
    home.logins.save(ANN)
    home.remember("theme", "dark")
    assert {path.stat().st_mode & 0o077 for path in [home.folder, *home.folder.rglob("*")]} == {0}


def test_a_servers_id_cannot_steer_where_a_login_is_written(home, tmp_path):
    home.logins.save(SavedLogin("../../../x", "../y", "secret", []))
    assert [path.parent for path in tmp_path.rglob("*") if path.is_file()] == [home.folder / "logins"]


def test_two_clients_that_start_together_end_up_with_one_token(home):
    assert home.logins.save_first(ANN) == ANN
    assert Home(home.folder).logins.save_first(SavedLogin("server", "ann", "another", [])) == ANN


@pytest.mark.parametrize("damage", [b"", b"{", b"\xff\xfe", b'{"token": 1}'])
def test_a_damaged_login_is_reported_and_kept(home, damage):
    home.logins.save(ANN)
    (path,) = (home.folder / "logins").iterdir()
    path.write_bytes(damage)
    with pytest.raises(ClientError, match=path.name):
        home.logins.find("server", "Ann")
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
        home.logins.save(ANN)


def test_a_login_is_found_with_either_apostrophe_and_two_saved_ones_stay_apart(home):
    curly, plain = (SavedLogin("server", name, f"token of {name}", []) for name in ("O’Neil", "O'Neil"))
    home.logins.save(ANN)
    as_released = hashlib.sha256("server\no’neil".encode()).hexdigest()[:32]
    (home.folder / "logins" / f"{as_released}.json").write_bytes(msgspec.json.encode(curly))
    (home.folder / "logins" / "0.json").write_text("damaged")
    assert home.logins.find("server", "O’Neil") == home.logins.find("server", "o'neil") == curly
    assert home.logins.find("other", "O'Neil") is None
    home.logins.save(plain)
    assert (home.logins.find("server", "O’Neil"), home.logins.find("server", "O'Neil")) == (curly, plain)
