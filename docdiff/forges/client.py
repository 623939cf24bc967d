"""Exchanges JSON over HTTP with one server. The token goes to no other, and into no message."""

import json
import os
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urljoin, urlsplit

import urllib3
from urllib3.exceptions import HTTPError, SSLError

from docdiff.forges.errors import NoAnswerError, RefusedError, TooLargeError
from docdiff.forges.json_fields import dig
from docdiff.forges.pacing import ATTEMPTS, Pacer, backoff, rate_limit_wait, retry_after
from docdiff.forges.target import Target, origin
from docdiff.model.errors import ForgeError
from docdiff.model.version import VERSION

TIMEOUT = urllib3.Timeout(connect=10, read=60)
MAX_PAGES = 200
_MAX_REDIRECTS = 5
_SIZE_REFUSAL = r"(?i)too long|too large|size exceeds limit"
_GERRIT_PREFIX = ")]}'"


class _Reply(NamedTuple):
    url: str
    status: int
    headers: Mapping[str, str]
    text: str


class Client:
    def __init__(self, target: Target, headers: Mapping[str, str], permission: str) -> None:
        """Prepare requests to the target's server.

        `permission` says what the token needs, for the message on a refusal.
        """
        self._target = target
        self._permission = permission
        self._server = urlsplit(target.api_url).netloc
        self._headers = {"User-Agent": f"docdiff/{VERSION}", "Accept": "application/json", **headers}
        self._pool = _open_pool(target.proxy)
        self.pacer = Pacer()

    def close(self) -> None:
        self._pool.clear()

    def request(self, method: str, path: str, body: object = None, *, repeatable: bool = True) -> object:
        """Send a request and return its JSON reply. `path` lies under the API root, or is an address on the same
        server.

        A request that is not repeatable is sent again only when the server has surely not acted on it.
        """
        url = self._target.api_url + path if path.startswith("/") else path
        return self._decode(self._exchange(method, url, body, repeatable))

    def items(self, path: str) -> Iterator[object]:
        """Yield the entries of every page of a list. A list that cannot be read to its end is an error."""
        first = self._target.api_url + path
        url: str | None = first
        seen: set[str] = set()
        while url is not None:
            if url in seen or len(seen) == MAX_PAGES:
                raise ForgeError(f"The list that {self._server} sends does not end after {len(seen)} pages.")
            seen.add(url)
            reply = self._exchange("GET", url, None, repeatable=True)
            page = self._decode(reply)
            if not isinstance(page, list):
                raise self.unexpected()
            yield from page
            url = _next_page(reply, first)

    def unexpected(self) -> ForgeError:
        return ForgeError(f"{self._server} does not answer as a {self._target.forge} API does. Check the address.")

    def printable(self, text: str) -> str:
        """Make text from the server safe for a log: one short line, without the token or control characters."""
        visible = "".join(letter if letter.isprintable() else " " for letter in self._target.credentials.redact(text))
        return " ".join(visible.split())[:300]

    def _exchange(self, method: str, url: str, body: object, repeatable: bool) -> _Reply:
        attempt = 0
        while True:
            failure: ForgeError
            wait: float | None = None
            try:
                reply = self._follow(method, url, body)
            except NoAnswerError as error:
                failure = error
            else:
                if reply.status < 300:
                    return reply
                wait = rate_limit_wait(reply.status, reply.headers, reply.text, attempt)
                if wait is not None:
                    failure = ForgeError(f"{self._server} is limiting the rate of requests ({self._summary(reply)}).")
                elif reply.status >= 500 or reply.status == 408:
                    failure, wait = self._server_error(method, reply), retry_after(reply.headers)
                else:
                    raise self._refusal(method, reply)
            attempt += 1
            if attempt == ATTEMPTS:
                raise failure
            self.pacer.wait(backoff(attempt - 1) if wait is None else wait, str(failure))
            if isinstance(failure, NoAnswerError) and not repeatable:
                raise failure

    def _follow(self, method: str, url: str, body: object) -> _Reply:
        for _ in range(_MAX_REDIRECTS):
            if origin(url) != origin(self._target.api_url):
                raise ForgeError(
                    f"{self._server} points to another server ({self.printable(url.partition('?')[0])}), and the token "
                    "is not sent there. If that is the right one, give it with --server."
                )
            reply = self._send(method, url, body)
            # The other redirects would turn a write into a read, which then seems to succeed.
            followed = (301, 302, 303, 307, 308) if method == "GET" else (307, 308)
            if reply.status not in followed or "location" not in reply.headers:
                return reply
            url = _join(url, reply.headers["location"])
        raise ForgeError(f"{self._server} redirects in a circle.")

    def _send(self, method: str, url: str, body: object) -> _Reply:
        headers = self._headers if body is None else self._headers | {"Content-Type": "application/json"}
        data = None if body is None else json.dumps(body, ensure_ascii=False).encode()
        try:
            response = self._pool.request(
                method, url, body=data, headers=headers, timeout=TIMEOUT, retries=False, redirect=False
            )
        except HTTPError as error:
            cause = self.printable(str(error))
            if isinstance(error, SSLError) and "CERTIFICATE_VERIFY_FAILED" in cause:
                raise ForgeError(
                    f"The certificate of {self._server} is not trusted: {cause}. "
                    "For a private authority, name its certificate in SSL_CERT_FILE."
                ) from None
            raise NoAnswerError(f"No answer from {self._server}: {cause}.") from None
        return _Reply(url, response.status, response.headers, response.data.decode(errors="replace"))

    def _decode(self, reply: _Reply) -> object:
        if reply.status == 204:
            return None
        try:
            return json.loads(reply.text.removeprefix(_GERRIT_PREFIX))
        except ValueError:
            raise self.unexpected() from None

    def _summary(self, reply: _Reply) -> str:
        try:
            document = json.loads(reply.text)
            parts = [dig(document, key) for key in ("message", "error", "error_description", "errors")]
            detail = " ".join(str(part) for part in parts if part)
        except ValueError:
            detail = "" if reply.text.lstrip().startswith("<") else reply.text
        return f"HTTP {reply.status}: {self.printable(detail)}".removesuffix(": ")

    def _answered(self, method: str, reply: _Reply) -> str:
        return (
            f"{self._server} answered {method} {self.printable(urlsplit(reply.url).path)} with {self._summary(reply)}"
        )

    def _server_error(self, method: str, reply: _Reply) -> NoAnswerError:
        message = self._answered(method, reply).rstrip(".") + "."
        if self._target.forge == "gitea" and reply.status == 500:
            message += " Gitea also answers so when there is no pull request of that number."
        return NoAnswerError(message)

    def _refusal(self, method: str, reply: _Reply) -> ForgeError:
        message = self._answered(method, reply).rstrip(".") + "."
        status, variable = reply.status, self._target.credentials.variable
        if status == 413 or (status in (400, 422) and re.search(_SIZE_REFUSAL, reply.text)):
            return TooLargeError(message)
        if status == 401:
            message += f" The token in {variable} is wrong or has expired. It needs {self._permission}."
        elif status == 403:
            message += f" The token in {variable} needs {self._permission}."
        elif status == 404:
            message += f" Either that does not exist, or the token in {variable} lacks {self._permission}."
        elif status == 407:
            message += " The proxy wants a user name and password: put them into HTTPS_PROXY or HTTP_PROXY."
        elif status < 400 or status == 405:
            message += " If the repository has moved, give its new name."
        return RefusedError(message, status)


def _open_pool(proxy: str | None) -> urllib3.PoolManager:
    if proxy is None:
        return urllib3.PoolManager()
    # The password goes as the bytes that were typed. urllib3 would take it for Latin-1, and end it at a `/` or `#`.
    scheme, _, rest = proxy.partition("://")
    account, _, host = rest.rpartition("@")
    basic = b64encode(unquote_to_bytes(os.fsencode(account))).decode()
    try:
        headers = {"Proxy-Authorization": f"Basic {basic}"} if account else None
        return urllib3.ProxyManager(f"{scheme}://{host}", proxy_headers=headers)
    except HTTPError:
        raise ForgeError("HTTPS_PROXY or HTTP_PROXY is not an http:// or https:// address.") from None


def _next_page(reply: _Reply, first: str) -> str | None:
    # GitLab's page number still works where a proxy makes its links name the wrong host.
    if (number := reply.headers.get("x-next-page", "")).isdecimal():
        return f"{first}{'&' if '?' in first else '?'}page={number}"
    link = re.search(r"""<([^>]*)>[^<]*;\s*rel=["']?next\b""", reply.headers.get("link", ""))
    return _join(reply.url, link[1]) if link else None


def _join(base: str, reference: str) -> str:
    try:
        return urljoin(base, reference)
    except ValueError:
        return reference  # It has no origin, so it is refused like a foreign address.
