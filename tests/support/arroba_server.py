"""Serves arroba, a PDS written in Python, from memory on the given loopback port. It stops when its stdin closes."""

import sys
import threading

from arroba import did, firehose, server, util, xrpc_repo, xrpc_sync  # noqa: F401 (importing them registers routes)
from arroba.repo import Repo
from arroba.storage import SUBSCRIBE_REPOS_NSID, MemoryStorage
from flask import Flask
from lexrpc.flask_server import init_flask
from werkzeug.serving import make_server

app = Flask(__name__)


@app.post("/accounts/<account>")
def create(account):
    key = util.new_key()
    Repo.create(server.storage, account, handle="arroba.test", signing_key=key, rotation_key=key)
    return {"key": did.encode_did_key(key.public_key())}


@app.post("/accounts/<account>/<change>")
def change_status(account, change):
    getattr(server.storage, f"{change}_repo")(server.storage.load_repo(account))
    return {}


@app.after_request
def announce(response):
    firehose.send_events()
    return response


if __name__ == "__main__":
    server.storage = MemoryStorage()
    server.storage.sequences.allocate(SUBSCRIBE_REPOS_NSID)
    init_flask(server.server, app)
    firehose.start()
    http = make_server("127.0.0.1", int(sys.argv[1]), app, threaded=True)
    threading.Thread(target=http.serve_forever, daemon=True).start()
    print("ready", flush=True)
    sys.stdin.read()
