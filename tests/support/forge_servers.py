"""Loopback servers that answer as GitHub, GitLab and Gerrit are documented to, and fail on request."""

import base64
import json
import os
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

TOKEN = "s3cret/token+value"
ME, STRANGER = 7, 8
COMMIT = "c0ffee" + "1" * 34
OLD_COMMIT = "decade" + "2" * 34
CI_PREFIXES = ("CI_", "DOCDIFF_", "FORGEJO_", "GERRIT_", "GH_", "GITEA_", "GITHUB_", "GITLAB_")


def clear_ci_variables(monkeypatch):
    """Without these, nothing in the environment can name a real forge or hold a real token."""
    for name in list(os.environ):
        if name.startswith(CI_PREFIXES) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: dict | None


@dataclass
class Fault:
    """Takes the place of the reply to a request. With no status, the connection is closed without one."""

    method: str
    status: int | None = None
    body: object = ""
    headers: dict = field(default_factory=dict)
    times: int = 1
    takes_effect: bool = False
    path: str = ""


class Server:
    """A context manager. Each forge's server has the project `acme/docs`, with change 5 and the commit COMMIT."""

    forge = None
    limit = 0

    def __init__(self):
        self.requests, self.faults, self.comments = [], [], []
        self.can_write = True
        self.before_request = lambda request: None
        self._ids = count(100)
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def add(self, body, author=ME, **fields):
        self.comments.append({"id": next(self._ids), "body": body, "author": author, **fields})
        return self.comments[-1]

    def fail(self, *arguments, **options):
        self.faults.append(Fault(*arguments, **options))

    @property
    def bodies(self):
        return [comment["body"] for comment in self.comments]

    @property
    def writes(self):
        return [r.method for r in self.requests if r.method != "GET" and not r.path.endswith("/graphql")]

    def respond(self, request):
        self.requests.append(request)
        self.before_request(request)
        for fault in self.faults:
            if fault.times and fault.method == request.method and request.path.endswith(fault.path):
                fault.times -= 1
                if fault.takes_effect:
                    self.answer(request)
                return fault.status, fault.body, fault.headers
        return (*self.answer(request), {})[:3]

    def answer(self, request):
        return 404, "Not found"

    def _page(self, request, default_size):
        """The comments on the page that is asked for, and the next page's number."""
        size, number = min(int(request.query.get("per_page", default_size)), 100), int(request.query.get("page", 1))
        return self.comments[(number - 1) * size : number * size], number * size < len(self.comments) and number + 1

    def _edit(self, request, number, show):
        comment = next((comment for comment in self.comments if comment["id"] == int(number)), None)
        if comment is None:
            return 404, {"message": "Not Found"}
        if request.method == "DELETE":
            self.comments.remove(comment)
            return 204, ""
        comment["body"] = request.body["body"]
        return 200, show(comment)


class GitHub(Server):
    forge = "github"
    limit = 65_536
    app_token = False

    def __init__(self):
        super().__init__()
        self.pulls = []

    def answer(self, request):
        denied = 403, {"message": "Resource not accessible by integration"}
        if request.headers.get("authorization") != f"Bearer {TOKEN}":
            return 401, {"message": "Bad credentials"}
        if request.path == "/api/graphql":
            return 200, {"data": {"viewer": {"databaseId": ME}}}
        if request.path == "/api/v3/user":
            return denied if self.app_token else (200, {"id": ME})
        path = re.sub(r"^/api/v3/(repos/acme/docs|repositories/1)", "", request.path)
        if path == "/pulls":
            return 200, self.pulls
        if request.method != "GET" and not self.can_write:
            return denied
        if request.body and len(request.body["body"]) > self.limit:
            error = {"field": "body", "message": "Body is too long (maximum is 65536 characters)"}
            return 422, {"message": "Validation Failed", "errors": [error]}
        if path in ("/issues/5/comments", f"/commits/{COMMIT}/comments"):
            if request.method == "POST":
                return 201, self._show(self.add(request.body["body"]))
            page, following = self._page(request, 30)
            address = f"{self.url}/api/v3/repositories/1{path}?per_page={len(page)}&page="
            link = {"Link": f'<{address}1>; rel="first", <{address}{following}>; rel="next"'} if following else {}
            return 200, list(map(self._show, page)), link
        if (edit := re.fullmatch(r"(?:/issues)?/comments/(\d+)", path)) and request.method in ("PATCH", "DELETE"):
            return self._edit(request, edit[1], self._show)
        return 404, {"message": "Not Found"}

    def _show(self, comment):
        author = comment["author"]
        return {
            "id": comment["id"],
            "body": comment["body"],
            "user": author and {"id": author, "login": "github-actions[bot]" if author == ME else "other[bot]"},
            "html_url": f"{self.url}/acme/docs/pull/5#issuecomment-{comment['id']}",
        }


class GitLab(Server):
    forge = "gitlab"
    limit = 1_000_000

    def answer(self, request):
        if request.headers.get("private-token") != TOKEN:
            return 401, {"message": "401 Unauthorized"}
        if request.path == "/api/v4/user":
            return 200, {"id": ME}
        if request.method != "GET" and not self.can_write:
            return 403, {"error": "insufficient_scope"}
        if request.body:
            request.body["body"] = request.body["body"].replace("\r", "").rstrip()
            if len(request.body["body"]) > self.limit:
                return 400, {"message": '400 Bad request - Note {:note=>["is too long"]}'}
        path = re.sub(r"^/api/v4/projects/(acme%2Fdocs|42)", "", request.path)
        if path == "/merge_requests/5":
            return 200, {"iid": 5, "target_branch": "main"}
        discussions = f"/repository/commits/{COMMIT}/discussions"
        if path in ("/merge_requests/5/notes", discussions):
            show = self._discussion if path == discussions else self._note
            if request.method == "POST":
                return 201, show(self.add(request.body["body"]))
            page, following = self._page(request, 20)
            # Notes are filtered after paging, so a page may be short or empty.
            return 200, [show(note) for note in page if not note.get("hidden")], {"X-Next-Page": following or ""}
        edit = re.fullmatch(rf"/merge_requests/5/notes/(\d+)|{discussions}/d(\d+)/notes/\2", path)
        if edit and request.method in ("PUT", "DELETE"):
            return self._edit(request, edit[1] or edit[2], self._note)
        return 404, {"message": "404 Not found"}

    def _note(self, note):
        return {"id": note["id"], "body": note["body"], "author": {"id": note["author"]}, "system": "system" in note}

    def _discussion(self, note):
        return {"id": f"d{note['id']}", "notes": [self._note(note)]}


class Gerrit(Server):
    forge = "gerrit"
    limit = 16_384

    def add(self, body, author=ME, tag="autogenerated:docdiff", patch_set=2):
        return super().add(body.strip(), author, tag=tag, patch_set=patch_set)

    def answer(self, request):
        status, body = self._answer(request)
        return status, ")]}'\n" + json.dumps(body) if status == 200 else body

    def _answer(self, request):
        if request.headers.get("authorization") != "Basic " + base64.b64encode(f"ci:{TOKEN}".encode()).decode():
            return 401, "Unauthorized"
        if request.path == "/a/accounts/self":
            return 200, {"_account_id": ME}
        path = re.sub(r"^/a/changes/(acme%2Fdocs~)?5", "", request.path)
        if path == "" and request.query.get("o") == "ALL_REVISIONS":
            return 200, {"current_revision": COMMIT, "revisions": {OLD_COMMIT: {"_number": 1}, COMMIT: {"_number": 2}}}
        if path == "/messages":
            return 200, list(map(self._show, self.comments))
        if (review := re.fullmatch(r"/revisions/([12])/review", path)) and request.method == "POST":
            if not self.can_write:
                return 403, "not permitted"
            if (size := len(request.body["message"].encode("utf-16-le")) // 2) > self.limit:
                return 400, f"Rejected in validation: Comment size exceeds limit ({size} > {self.limit})"
            self.add(request.body["message"], tag=request.body["tag"], patch_set=int(review[1]))
            return 200, {}
        return 404, "Not found"

    def _show(self, message):
        return {
            "message": f"Patch Set {message['patch_set']}:\n\n{message['body']}",
            "tag": message["tag"],
            "_revision_number": message["patch_set"],
            **({"author": {"_account_id": message["author"]}} if message["author"] else {}),
        }


class _Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        url, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), headers, json.loads(sent or "null"))
        status, body, reply_headers = self.server.owner.respond(request)
        if status is None:
            return
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response_only(status)
        for name, value in {"Content-Length": len(data), **reply_headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = handle_any
