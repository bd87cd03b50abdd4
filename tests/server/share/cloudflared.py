"""A stand-in for cloudflared 2026.8, which reaches nothing. Files beside its launcher say how it fares."""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import TCPServer

FAILURES = {
    "offline": 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host',
    "busy": 'ERR status_code="429 Too Many Requests"\nfailed to unmarshal quick Tunnel: EOF',
    "limited": "quick tunnel provisioning failed with status 429: error code: 1015",
}


def main():
    folder, arguments = Path(sys.argv[0]).parent, sys.argv[1:]
    number = len(list(folder.glob("run-*.json")))
    (draft := folder / "draft").write_text(json.dumps({"pid": os.getpid(), "arguments": arguments}))
    draft.rename(folder / f"run-{number:03}.json")
    for failure, last_words in FAILURES.items():
        if (folder / failure).exists():
            sys.exit(last_words)

    class Metrics(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = 200, {"hostname": f"tunnel-{number}.test"}
            if self.path == "/ready":
                status = 503 if (folder / "down").exists() else 200
                body = {"status": status, "readyConnections": int(status == 200)}
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    print("ERR a line that names https://decoy.trycloudflare.com", file=sys.stderr, flush=True)
    port = int(arguments[arguments.index("--metrics") + 1].split(":")[1])
    # `HTTPServer` would look its own name up, which is slow on some Macs.
    TCPServer.allow_reuse_address = True
    TCPServer(("127.0.0.1", port), Metrics).serve_forever()
