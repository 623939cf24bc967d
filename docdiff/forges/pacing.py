"""Decides how long to wait before asking again, and when to stop waiting.

urllib3's `Retry` cannot decide that. It goes by status and `Retry-After`, while GitHub tells a rate limit from a
refusal in the body of a 403 or 422, and in headers of its own. It also has no bound on the waits of several requests.
"""

import math
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from time import sleep, time

from docdiff.model.errors import ForgeError

ATTEMPTS = 4
"""One request is sent at most this many times."""
PATIENCE = 300
"""All requests for one comment together wait at most this many seconds."""


class Pacer:
    def __init__(self) -> None:
        self._waited = 0.0

    def wait(self, seconds: float, cause: str) -> None:
        if self._waited + seconds > PATIENCE:
            raise ForgeError(f"{cause} It takes too long to wait that out; try again in {math.ceil(seconds)} seconds.")
        self._waited += seconds
        sleep(seconds)


def backoff(attempt: int) -> float:
    return 2.0**attempt


def rate_limit_wait(status: int, headers: Mapping[str, str], text: str, attempt: int) -> float | None:
    """Return the seconds to wait if the reply is a rate limit, which GitHub also sends as 403 or 422."""
    too_quick = status == 422 and "submitted too quickly" in text
    if status not in (403, 429) and not too_quick:
        return None
    if (asked := retry_after(headers)) is not None:
        return asked
    for prefix in "x-ratelimit", "ratelimit":
        reset = headers.get(f"{prefix}-reset", "")
        if headers.get(f"{prefix}-remaining") == "0" and reset.isdecimal():
            return max(float(reset) - _server_time(headers), 0) + 1
    if too_quick or "rate limit" in text.lower() or "abuse detection" in text:
        return 60 * backoff(attempt)
    return backoff(attempt) if status == 429 else None


def retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "").strip()
    if value.isdecimal():
        return float(value)
    moment = _parse_date(value)
    return None if moment is None else max(moment - _server_time(headers), 0)


def _server_time(headers: Mapping[str, str]) -> float:
    # A runner's clock may be off by more than the whole wait.
    return _parse_date(headers.get("date", "")) or time()


def _parse_date(text: str) -> float | None:
    try:
        return parsedate_to_datetime(text).timestamp()
    except ValueError:
        return None
