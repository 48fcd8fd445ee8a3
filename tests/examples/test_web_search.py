"""examples/web-search against a mock of each service. Every address here is the mock's."""

import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from harness import EXAMPLE_DATA, ROOT, fails, rows, run

pytestmark = pytest.mark.skipif(
    not (shutil.which("curl") and shutil.which("jq")), reason="curl or jq is not installed"
)
SCRIPT = ROOT / "examples" / "web-search" / "web-search"
KEY = "made-up-key"
ENV = {"BRAVE_API_KEY": KEY, "no_proxy": "*", "NO_PROXY": "*"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        self.server.requests.append((address.path, query, self.headers))
        status, body = self.server.reply(query)
        self.send_response(status)
        self.send_header("Location", f"{self.server.url}/moved")
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


class Mock(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []

    def command(self, engine, options=""):
        return f"{SCRIPT} -p 0 -u {self.url}/ {options} {engine}"

    def serve(self, engine, titles):
        """Pages of 20 results, of which the first two were on the page before."""

        def reply(query):
            page = int(query["offset"]) if engine == "brave" else int(query["pageno"]) - 1
            found = [{"title": t, "url": f"{self.url}/{i}"} for i, t in enumerate(titles)]
            results = found[18 * page : 18 * page + 20]
            if engine == "searxng":
                return 200, {"results": results, "unresponsive_engines": []}
            more = {"more_results_available": 18 * page + 20 < len(found)}
            web = {"web": {"results": results}} if results else {}
            return 200, {"type": "search", "query": more, **web}

        self.reply = reply


@pytest.fixture
def mock():
    with Mock() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("engine", ["searxng", "brave"])
@pytest.mark.parametrize("available", [0, 25, 90])
def test_pages_become_hits(mock, engine, available):
    mock.serve(engine, [f"River {i}" for i in range(available)])
    hits = run(mock.command(engine), "7\triver lake\n", env=ENV).out
    expected = [["7", "river lake", str(i + 1), "NA", f"River {i}"] for i in range(available)]
    assert rows(hits) == (expected[:50] or [["7", "river lake", "0", "", ""]])
    assert run("title-match", hits).out == f"7\t{min(available, 50)}\triver lake\n"
    assert len(mock.requests) <= 3
    for path, query, headers in mock.requests:
        assert query["q"] == "river lake"
        if engine == "brave":
            assert (path, query["count"]) == ("/res/v1/web/search", "20")
            assert headers["X-Subscription-Token"] == KEY
        else:
            assert (path, query["format"]) == ("/search", "json") and KEY not in str(headers)


def test_brave_is_not_asked_past_its_last_page(mock):
    mock.serve("brave", ["x"] * 300)
    assert len(rows(run(mock.command("brave", "-k 300"), "a\n", env=ENV).out)) == 182
    assert [query["offset"] for _, query, _ in mock.requests] == list("0123456789")


def test_words_and_titles_stay_text(mock):
    mock.serve("searxng", ["tab\there\nand \\n $(id)", None])
    topics = "topic\twords\r\n$(id) \\t\t!!g -café x&format=csv café café 北京 New_York C++ z\r\n"
    hits = rows(run(mock.command("searxng", "-H -n 7"), topics, env=ENV).out)
    assert mock.requests[0][1] == {
        "q": "g café x format csv café 北京 new york c++",
        "format": "json",
        "pageno": "1",
    }
    assert hits[0] == ["topic", "words", "rank", "score", "title"]
    assert [(hit[0], hit[-1]) for hit in hits[1:]] == [
        ("$(id) \\t", "tab here and \\n $(id)"),
        ("$(id) \\t", ""),
    ]


def test_the_key_is_on_no_command_line(mock):
    mock.serve("brave", ["x"])
    Path("curl").write_text(f'#!/bin/sh\necho "$@" >>calls\nexec {shutil.which("curl")} "$@"\n')
    Path("curl").chmod(0o755)
    run(f"PATH=$PWD:$PATH {mock.command('brave')}", "a\n", env=ENV)
    assert mock.url in Path("calls").read_text() and KEY not in Path("calls").read_text()
    for key in ["", "a\nX-Other: b"]:
        fails(mock.command("brave"), "BRAVE_API_KEY", status=2, env={**ENV, "BRAVE_API_KEY": key})
    assert len(mock.requests) == 1


@pytest.mark.parametrize(
    ("engine", "status", "body", "message"),
    [
        ("brave", 429, {}, "too many requests"),
        ("brave", 302, "", "HTTP 302"),
        ("brave", 200, {"type": "ErrorResponse"}, "no search result"),
        ("brave", 200, "", "can't be used"),
        ("searxng", 429, "Too Many Requests", "limiter"),
        ("searxng", 403, "", "settings.yml"),
        ("searxng", 200, "<html>", "can't be used"),
        ("searxng", 200, {"results": [], "unresponsive_engines": [["a", "CAPTCHA"]]}, "a: CAPTCHA"),
    ],
)
def test_a_failed_reply_gives_no_score(mock, engine, status, body, message):
    mock.reply = lambda _: (status, body)
    done = fails(f"{mock.command(engine)} | title-match", message, stdin="a b\n", env=ENV)
    assert "title-match: " in done.err and done.out.startswith("\x18")
    assert len(mock.requests) == 1


def test_a_suspended_engine_is_listed_on_every_page(mock):
    def reply(query):
        page = int(query["pageno"])
        results = [{"title": "a", "url": f"{mock.url}/{page}"}] * (page < 3)
        return 200, {"results": results, "unresponsive_engines": failed(page)}

    def failed(page):
        return [["x", "Suspended: CAPTCHA"]] + [["y", "timeout"]] * (page == fails_at)

    mock.reply, fails_at = reply, 0
    unasked = f"{mock.command('searxng')} | title-match"
    fails(unasked, "x: Suspended: CAPTCHA", "give -a", stdin="a\n", env=ENV)
    assert len(rows(run(mock.command("searxng", "-a"), "a\n", env=ENV).out)) == 2
    fails_at = 3
    fails(mock.command("searxng", "-a"), "y: timeout", stdin="a\n", env=ENV)


def test_stems_are_searched_for_as_words(mock):
    mock.serve("searxng", ["Galaxies and gravity", "A galaxy"])
    run(f"tokenize --stem en --stem-map stems.tsv {EXAMPLE_DATA}/corpus.tsv")
    unstemmed = f"tokenize --topics --unstem stems.tsv | {mock.command('searxng')}"
    done = run(f"{unstemmed} | title-match --stem en", "galaxi graviti\n", env=ENV)
    assert mock.requests[0][1]["q"] == "galaxy gravity"
    assert done.out == "3\tgalaxy gravity\n"
