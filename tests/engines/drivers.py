"""Real WebKit and real Firefox at a phone's size, driven by selenium. They reach nothing but loopback."""

import os
import shutil
import socket
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.browsers import PHONE

_FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,",
    "toolkit.telemetry.enabled": False,
}


def installed(program, remedy):
    path = shutil.which(program)
    assert path, f"{program} is not on the PATH. {remedy}"
    return path


@contextmanager
def dead_end():
    """A proxy's address at which nothing listens, for every request that is not to loopback."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unheard.getsockname()[1]}"


def environment(home):
    """It holds none of the user's settings."""
    kept = ("PATH", "DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS")
    return {name: os.environ[name] for name in kept if name in os.environ} | {"HOME": str(home)}


@contextmanager
def firefox(home, proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "Run `apt install firefox-esr`.")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.proxy = webdriver.Proxy({"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy})
    for name, value in _FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(
        installed("geckodriver", "Install it from conda-forge."),
        # Without this, Firefox ignores the preference that turns its remote settings off.
        env=environment(home) | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
    )
    with webdriver.Firefox(options, service) as driver:
        size = {"width": PHONE[0], "height": PHONE[1]}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
        yield driver


@contextmanager
def webkit(home, proxy):
    program = installed("WebKitWebDriver", "Run `apt install webkit2gtk-driver`.")
    # The toolbar would otherwise hold the window wider than a phone.
    (style := home / ".config/gtk-3.0/gtk.css").parent.mkdir(parents=True)
    style.write_text("* { min-width: 0; padding: 0; margin: 0; }")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    dead = {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]}
    options.proxy = webdriver.Proxy(dead)
    service = webdriver.WebKitGTKService(
        program,
        service_args=["--host=127.0.0.1"],
        env=environment(home) | {"NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
    )
    with webdriver.WebKitGTK(options, service) as driver:
        driver.set_window_size(*PHONE)
        yield driver
