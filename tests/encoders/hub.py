"""A stand-in for Hugging Face on this computer."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NAME = "someone/small"
_COMMIT = "c0" * 20


class Hub(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.requests = files, []
        self.fault = None  # "cut" or "stall", halfway through the weights
        self.has_stalled, self.release = threading.Event(), threading.Event()

    @property
    def fetched(self):
        return [path.partition("/main/")[2] for verb, path, _ in self.requests if verb == "GET" and "/main/" in path]

    def handle_error(self, *_):
        """A cancelled download hangs up."""

    def close(self):
        self.release.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, file = self.server, self.path.removeprefix(f"/{NAME}/resolve/main/")
        hub.requests.append((self.command, self.path, self.headers["User-Agent"]))
        listing = {"id": NAME, "sha": _COMMIT, "siblings": [{"rfilename": each} for each in hub.files]}
        body = json.dumps(listing).encode() if self.path == f"/api/models/{NAME}" else hub.files.get(file)
        self.send_response(401 if body is None else 200)  # as Hugging Face answers a stranger
        self.send_header("Content-Length", len(body or b""))
        self.send_header("X-Repo-Commit", _COMMIT)
        self.send_header("ETag", hashlib.sha256(body or b"").hexdigest())
        self.end_headers()
        if body and self.command == "GET":
            fault = hub.fault if file.endswith(".safetensors") else None
            self.wfile.write(body[: len(body) // 2] if fault else body)
            if fault == "stall":
                hub.has_stalled.set()
                hub.release.wait()

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def serving(files, monkeypatch, folder):
    """With an empty cache."""
    hub = Hub(files)
    threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(folder / "hub"))
    for name in ("HF_TOKEN", "HF_HUB_OFFLINE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
    monkeypatch.setenv("HF_HOME", str(folder))
    monkeypatch.setenv("HF_HUB_CACHE", str(folder / "hub"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    try:
        yield hub
    finally:
        hub.close()
