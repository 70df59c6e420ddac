import json

from deploy.local_network import ROOT

LEXICONS = ROOT / "worker/api/lexicons"


def routes(kind):
    """The short name of every "query" or "procedure", so that a new route is tested without being listed."""
    documents = [json.loads(file.read_text("utf-8")) for file in LEXICONS.iterdir()]
    return {each["id"].rpartition(".")[2] for each in documents if each["defs"].get("main", {}).get("type") == kind}
