"""The web gateway: it plays for each browser, and sends its page what to draw. `page/` is the page."""
