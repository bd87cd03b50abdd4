"""A window of the Chromium 94 that Qt 6.3 holds, for a test to drive. It runs in `.venv-old-chromium`."""

import sys

from PyQt6.QtCore import QUrl
from PyQt6.QtWebEngineWidgets import QWebEngineView
from PyQt6.QtWidgets import QApplication

application = QApplication(sys.argv[:1])
view = QWebEngineView()
view.resize(1280, 720)
view.load(QUrl("about:blank"))
view.show()
application.exec()
