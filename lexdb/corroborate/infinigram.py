"""The infini-gram API's count query, over HTTP."""

import re
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import MaxRetryError
from urllib3.util import Retry

from lexdb.errors import LexdbError, UsageError

WINDOW = 20  # subword tokens: about ten words, and the term itself
_MOST_MATCHES = 500_000  # the API's limit, beyond which it samples a clause
_OPERATOR = re.compile(r"(?<!\S)(AND|OR)(?!\S)")
_INNER_OPERATOR = re.compile(r"(?<= )(AND|OR)(?= )")
_BUSY = (429, 500, 502, 503, 504)
_LONGEST_WAIT = 120  # seconds, whatever Retry-After asks


class WebError(LexdbError):
    """The web service gave no count."""


def clause(spellings: list[str]) -> str:
    """A query for any of these; empty if none can be sent, as the API has no way to quote AND and OR."""
    lowered = (_INNER_OPERATOR.sub(lambda match: match[0].lower(), spelling) for spelling in spellings)
    return " OR ".join(dict.fromkeys(spelling for spelling in lowered if not _OPERATOR.search(spelling)))


class Client:
    def __init__(self, endpoint: str, index: str, *, timeout: float, retries: int, backoff: float) -> None:
        if urlsplit(endpoint).scheme not in ("http", "https"):
            raise UsageError(
                f"{endpoint!r} is not a web address. Give --endpoint one that starts with https://."
            )
        self._endpoint, self._index, self._timeout = endpoint, index, timeout
        self._retry = Retry(
            total=retries,
            backoff_factor=backoff,
            backoff_jitter=backoff,
            status_forcelist=_BUSY,
            allowed_methods={"POST"},
            retry_after_max=_LONGEST_WAIT,
            raise_on_status=False,
        )
        self._session = requests.Session()
        self._session.headers["User-Agent"] = "lexdb"
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=self._retry))

    def close(self) -> None:
        self._session.close()

    def count(self, term: str, near_term: str) -> int:
        """The hits of a clause, near another unless that is empty."""
        query = f"{term} AND {near_term}" if near_term else term
        retry = self._retry
        # The service also reports passing faults inside replies that HTTP takes for successes.
        while "error" in (reply := self._post(query)):
            try:
                retry = retry.increment()
            except MaxRetryError:
                raise self._failure(query, f"it said {str(reply['error'])[:200]!r}") from None
            retry.sleep()
        count = reply.get("count")
        if type(count) is not int or not 0 <= count < 2**63:
            raise self._failure(query, "its reply holds no count")
        return count

    def _post(self, query: str) -> dict[str, object]:
        payload: dict[str, str | int] = {"index": self._index, "query_type": "count", "query": query}
        if _OPERATOR.search(query):
            payload |= {"max_diff_tokens": WINDOW, "max_clause_freq": _MOST_MATCHES}
        try:
            response = self._session.post(
                self._endpoint, json=payload, timeout=self._timeout, allow_redirects=False
            )
            if response.status_code != requests.codes.ok:
                raise self._failure(query, f"HTTP {response.status_code} {response.text[:200]!r}")
            reply = response.json()
        except requests.JSONDecodeError:
            raise self._failure(query, "its reply is not JSON") from None
        except requests.RequestException as error:
            raise self._failure(query, str(error)) from error
        return reply if isinstance(reply, dict) else {}

    def _failure(self, query: str, cause: str) -> WebError:
        return WebError(
            f"{self._endpoint} gave no count for {query!r}: {cause}. The counts so far are kept. "
            "Check --endpoint, --index and the connection, and repeat the command to go on."
        )
