"""The page's type checker holds it to `types.js`, and this holds that file to the gateway."""

from tests.page_types import PATH, written


def test_the_pages_types_are_the_gateways():
    assert PATH.read_text("utf-8") == written(), "Run `python -m tests.page_types`, and then `make lint`."
