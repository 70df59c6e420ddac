"""The XRPC methods of a PDS, with the replies and errors of the reference PDS."""

import json
import secrets
from datetime import UTC, datetime

import libipld
from aiohttp import web

from tests.support.repo import cid_for, tid_at
from tests.support.scripted.account import HostedAccount

BODY_BYTES = 1_000_000
WRITES_A_BATCH = 200
REPO_ERRORS = {
    "deactivated": "RepoDeactivated",
    "takendown": "RepoTakendown",
    "suspended": "RepoSuspended",
    "deleted": "RepoNotFound",
}


class PdsError(Exception):
    def __init__(self, status, name):
        self.status, self.name = status, name


class ScriptedPds:
    def __init__(self, emit):
        self._emit = emit
        self.accounts = {}
        self.lagging = {}  # by DID: the older commit that reads are served from
        self._tokens = {}
        self._queries = {
            "server.describeServer": lambda _: {"did": "did:web:localhost", "availableUserDomains": [".test"]},
            "sync.getRecord": self._prove_record,
            "sync.getRepo": lambda query: self._synced(query).car(),
            "sync.getRepoStatus": self._repo_status,
            "sync.getLatestCommit": lambda query: reference_to(self._synced(query)),
            "repo.getRecord": self._get_record,
            "repo.listRecords": self._list_records,
        }
        self._procedures = {
            "server.createAccount": lambda body, _: self._session(self.create(body["handle"], body["password"])),
            "server.createSession": self._log_in,
            "server.refreshSession": lambda _, token: self._session(self._holder(token, "refresh")),
            "server.activateAccount": lambda _, token: self._holder(token).set_status(None),
            "server.deactivateAccount": lambda _, token: self._holder(token).set_status("deactivated"),
            "repo.createRecord": self._create_record,
            "repo.putRecord": self._put_record,
            "repo.deleteRecord": self._delete_record,
            "repo.applyWrites": self._apply_writes,
            "admin.updateSubjectStatus": self._moderate,
            "admin.deleteAccount": lambda body, _: self.accounts[body["did"]].set_status("deleted"),
        }

    def create(self, handle, password, did=None):
        account = HostedAccount(handle, password, self._emit, did)
        self.accounts[account.did] = account
        account.set_status(None)
        account.announce()
        return account

    def expire_logins(self):
        self._tokens = {token: holder for token, holder in self._tokens.items() if holder[1] == "refresh"}

    def served(self, account):
        """Returns the commit that reads of this account's repo are answered from."""
        return self.lagging.get(account.did, account.head)

    async def handle(self, request):
        method, body = request.path.removeprefix("/xrpc/com.atproto."), await request.read()
        try:
            if len(body) > BODY_BYTES:
                raise PdsError(413, "PayloadTooLargeError")
            if request.method == "GET" and method in self._queries:
                result = self._queries[method](request.query)
            elif request.method == "POST" and method in self._procedures:
                token = request.headers.get("authorization", "").removeprefix("Bearer ")
                result = self._procedures[method](json.loads(body or "{}", parse_float=refuse_float), token)
            else:
                raise PdsError(400, "InvalidRequest")
        except PdsError as error:
            return web.json_response({"error": error.name, "message": "scripted"}, status=error.status)
        if isinstance(result, bytes):
            return web.Response(body=result, content_type="application/vnd.ipld.car")
        return web.Response() if result is None else web.json_response(result)

    def _named(self, name):
        return self.accounts.get(name) or next((a for a in self.accounts.values() if a.handle == name), None)

    def _synced(self, query):
        account = self.accounts.get(query["did"])
        if status := account.status if account else "deleted":
            raise PdsError(400, REPO_ERRORS[status])
        return self.served(account)

    def _prove_record(self, query):
        return self._synced(query).proof(path_in(query))

    def _repo_status(self, query):
        account = self.accounts.get(query["did"])
        if account is None or account.status == "deleted":
            raise PdsError(400, "RepoNotFound")
        detail = {"status": account.status} if account.status else {"rev": self.served(account).rev}
        return {"did": account.did, "active": not account.status} | detail

    def _visible(self, query):
        account = self._named(query["repo"])
        if account is None or account.status:
            raise PdsError(400, "InvalidRequest")
        records = self.served(account).records
        return account.did, {path: block for path, block in records.items() if path not in account.hidden}

    def _get_record(self, query):
        (did, records), path = self._visible(query), path_in(query)
        if path not in records:
            raise PdsError(400, "RecordNotFound")
        return listed(did, path, records[path])

    def _list_records(self, query):
        (did, records), prefix, limit = self._visible(query), f"{query['collection']}/", int(query.get("limit", 50))
        if not 1 <= limit <= 100:
            raise PdsError(400, "InvalidRequest")
        end = prefix + query.get("cursor", "\x7f")
        page = sorted((path for path in records if prefix < path < end), reverse=True)[:limit]
        cursor = {"cursor": page[-1].removeprefix(prefix)} if page else {}
        return {"records": [listed(did, path, records[path]) for path in page]} | cursor

    def _log_in(self, body, _):
        account = self._named(body["identifier"])
        if account is None or account.status == "deleted" or account.password != body["password"]:
            raise PdsError(401, "AuthenticationRequired")
        return self._session(account)

    def _session(self, account):
        # They start as real tokens do, so that the check for tokens in logs holds for them too.
        tokens = {use: f"eyJ{secrets.token_hex(8)}" for use in ("access", "refresh")}
        self._tokens |= {token: (account, use) for use, token in tokens.items()}
        return {"did": account.did, "handle": account.handle} | {f"{use}Jwt": token for use, token in tokens.items()}

    def _holder(self, token, use="access"):
        account, made_for = self._tokens.get(token, (None, None))
        if made_for != use:
            raise PdsError(400, "ExpiredToken") if token else PdsError(401, "AuthMissing")
        return account

    def _writer(self, body, token):
        account = self._holder(token)
        if account is not self._named(body["repo"]):
            raise PdsError(401, "AuthenticationRequired")
        if account.status:
            raise PdsError(401, "AccountDeactivated" if account.status == "deactivated" else "AccountTakedown")
        return account

    def _create_record(self, body, token):
        head = self._writer(body, token).head
        body = {"rkey": tid_at(datetime.now(UTC), later_than=head.rev)} | body
        if path_in(body) in head.records:
            raise PdsError(500, "InternalServerError")
        return self._put_record(body, token)

    def _put_record(self, body, token):
        account, path = self._writer(body, token), path_in(body)
        commit = committed(account, [(path, {"$type": body["collection"]} | body["record"])])
        return named(account.did, path, account.head.records[path]) | commit

    def _delete_record(self, body, token):
        return committed(self._writer(body, token), [(path_in(body), None)])

    def _apply_writes(self, body, token):
        account, writes = self._writer(body, token), []
        if len(body["writes"]) > WRITES_A_BATCH:
            raise PdsError(400, "InvalidRequest")
        paths = set(account.head.records)
        for write in body["writes"]:
            action, path = write["$type"].rpartition("#")[2], path_in(write)
            if (action == "create") == (path in paths):
                raise PdsError(500, "InternalServerError")
            (paths.remove if action == "delete" else paths.add)(path)
            writes.append((path, None if action == "delete" else {"$type": write["collection"]} | write["value"]))
        results = [
            {"$type": f"{write['$type']}Result"}
            | (named(account.did, path, libipld.encode_dag_cbor(record)) if record else {})
            for write, (path, record) in zip(body["writes"], writes, strict=True)
        ]
        return committed(account, writes) | {"results": results}

    def _moderate(self, body, _):
        subject, applied = body["subject"], body["takedown"]["applied"]
        if "did" in subject:
            self.accounts[subject["did"]].set_status("takendown" if applied else None)
        else:
            did, _, path = subject["uri"].removeprefix("at://").partition("/")
            hidden = self.accounts[did].hidden
            (hidden.add if applied else hidden.discard)(path)
        return body


def refuse_float(_):
    raise PdsError(400, "InvalidRequest")


def path_in(fields):
    return f"{fields['collection']}/{fields['rkey']}"


def reference_to(commit):
    return {"cid": libipld.encode_cid(commit.cid), "rev": commit.rev}


def committed(account, writes):
    return {"commit": reference_to(account.head)} if account.write(writes) else {}


def named(did, path, block):
    return {"uri": f"at://{did}/{path}", "cid": libipld.encode_cid(cid_for(block))}


def listed(did, path, block):
    return named(did, path, block) | {"value": libipld.decode_dag_cbor(block)}
