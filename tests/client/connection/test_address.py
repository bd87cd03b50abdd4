"""Addresses are taken as people paste them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bj_client import ClientError
from bj_client.connection.address import parse_address


@pytest.mark.parametrize(
    ("pasted", "url", "table"),
    [
        ("Den.local", "ws://den.local:7021/", None),
        ("  10.0.0.2 : 80/ \n", "ws://10.0.0.2:80/", None),
        ("10.0.0.2:7021/friday/", "ws://10.0.0.2:7021/", "friday"),
        ("10.0.0.2:7021.", "ws://10.0.0.2:7021/", None),
        ("$ bj-client den:1/late%20night", "ws://den:1/", "late night"),
        ("“\u200eden：7022\u200b”\u00a0", "ws://den:7022/", None),
        ("[::1]:7022/t", "ws://[::1]:7022/", "t"),
        ("::1", "ws://[::1]:7021/", None),
        ("<http://den/>", "ws://den:80/", None),
        ("HTTPS://den/games/bj#friday", "wss://den:443/games/bj", "friday"),
        ("wss://den:8443?key=1", "wss://den:8443/?key=1", None),
        ("https://den/key/,", "wss://den:443/key/", None),
        ("(https://den/key).", "wss://den:443/key", None),
        ("https://den.example!", "wss://den.example:443/", None),
        ("den:7021/.", "ws://den:7021/", None),
        ("http://den/#casino.", "ws://den:80/", "casino."),
        ("den/%1b%5b2J", "ws://den:7021/", "[2J"),
    ],
)
def test_a_pasted_address_is_understood(pasted, url, table):
    address = parse_address(pasted)
    assert (address.url, address.table) == (url, table)


@pytest.mark.parametrize(
    "text", ["", ":7021", "den:0", "den:70000", "den:x", "ftp://den", "a b", "[::1", "me@den", "a..b"]
)
def test_what_is_no_address_is_refused_with_an_example(text):
    with pytest.raises(ClientError, match="host:port"):
        parse_address(text)


@pytest.mark.parametrize("base", ["den:7021", "wss://den/bj", "[::1]"])
@pytest.mark.parametrize("table", ["friday", "late night", "100%25", "ёж", "$'x'"])
def test_a_link_leads_back_to_its_table_and_needs_no_quotes(base, table):
    address = parse_address(base)._replace(table=table)
    assert parse_address(address.link) == address
    assert not set(address.link) & set(" $'")


@given(st.lists(st.sampled_from(["ws://", *"[]:/#?%. ", "::1", "80", "den", "\udcff"]) | st.text(max_size=2)))
def test_any_text_is_refused_or_gives_a_url_that_means_the_same(parts):
    try:
        address = parse_address("".join(parts))
    except ClientError as error:
        assert error.message.isprintable()
    else:
        assert parse_address(address.url) == address._replace(table=None)
