"""A real Gitea on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import urllib3

from support.programs import need

CONFIGURATION = """\
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
LOCAL_ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[cron.update_checker]
ENABLED = false
[mirror]
ENABLED = false
[repository]
DISABLE_MIGRATIONS = true
[actions]
ENABLED = false
"""
PASSWORD = "only-on-loopback"
PATIENCE = 120


class Gitea:
    """`token` belongs to `user`, has every scope, and is the default for all calls."""

    user = "bot"

    def __init__(self, url, run):
        self.url = url
        self._run = run
        self.token = self.add_user(self.user)

    def add_user(self, name, scopes="all"):
        """Gives the new user's token."""
        account = "--username", name, "--password", PASSWORD, "--email", f"{name}@example.invalid"
        self._run("admin", "user", "create", *account, "--must-change-password=false")
        output = self._run(
            "admin", "user", "generate-access-token", "-u", name, "-t", "test", "--scopes", scopes, "--raw"
        )
        return output.split()[-1]

    def api(self, method, path, body=None, token=None):
        response = self._request(method, f"/api/v1{path}", body, token)
        assert response.status < 300, (method, path, response.status, response.data)
        return response.json() if response.data else None

    def create_repository(self, name, **options):
        """Gives OWNER/NAME. The repository is public, and empty unless `auto_init=True`."""
        return self.api("POST", "/user/repos", {"name": name, "default_branch": "main", **options})["full_name"]

    def push_url(self, repository):
        return f"{self.url.replace('://', f'://{self.user}:{self.token}@')}/{repository}.git"

    def open_pull_request(self, repository, head, base="main"):
        """Gives its number."""
        path = f"/api/v1/repos/{repository}/pulls"

        def opened():
            # Gitea learns of a pushed branch through a queue, and answers 404 until then.
            response = self._request("POST", path, {"base": base, "head": head, "title": "Publish docs"})
            assert response.status in (201, 404), response.data
            return response.status == 201 and response.json()["number"]

        return _wait_for(opened, f"the branches of {repository}")

    def comments(self, repository, number):
        return self.api("GET", f"/repos/{repository}/issues/{number}/comments")

    def rendered_comments(self, repository, number):
        """Each comment as the pull request's page shows it: lxml elements, oldest first."""
        from lxml import html

        response = self._request("GET", f"/{repository}/pulls/{number}")
        assert response.status == 200
        page = html.fromstring(response.data.decode())
        return [
            page.get_element_by_id(f"issuecomment-{comment['id']}").find_class("render-content")[0]
            for comment in self.comments(repository, number)
        ]

    def _request(self, method, path, body=None, token=None):
        headers = {"Authorization": f"token {token or self.token}"}
        return urllib3.request(method, self.url + path, json=body, headers=headers, retries=False, timeout=PATIENCE)


@contextmanager
def running_gitea():
    program = Path(need("gitea")).resolve()
    need("git")
    # Not under pytest's own folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="docdiff-gitea-", ignore_cleanup_errors=True) as folder:
        home, port = Path(folder), _free_port()
        (home / "app.ini").write_text(CONFIGURATION.format(port=port))
        options = {"cwd": home, "env": {"PATH": os.environ["PATH"], "HOME": folder, "GITEA_WORK_DIR": folder}}
        if os.name == "posix" and os.geteuid() == 0:  # Gitea does not run as root.
            options = _as_nobody(home, options)
            if not all(path.stat().st_mode & 0o001 for path in (program, *program.parents)):
                program = Path(shutil.copy(program, home / "gitea"))
                program.chmod(0o755)
        command = [program, "-c", home / "app.ini"]

        def run(*arguments):
            done = subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=PATIENCE, **options)
            assert done.returncode == 0, done.stdout + done.stderr
            return done.stdout

        run("migrate")
        gitea = Gitea(f"http://127.0.0.1:{port}", run)
        log = home / "web.log"
        with log.open("wb") as output:
            server = subprocess.Popen([*command, "web"], stdout=output, stderr=subprocess.STDOUT, **options)
        try:

            def listening():
                assert server.poll() is None, log.read_text()
                with socket.socket() as probe:
                    return probe.connect_ex(("127.0.0.1", port)) == 0

            _wait_for(listening, "Gitea to start")
            yield gitea
        finally:
            server.kill()
            server.wait()


@pytest.fixture(scope="module", name="gitea")
def gitea_fixture():
    """Import this into a test module to give its tests one server, as `gitea`."""
    with running_gitea() as gitea:
        yield gitea


def _as_nobody(home, options):
    import pwd

    nobody = pwd.getpwnam("nobody")
    for path in home, *home.iterdir():
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    environment = options["env"] | {"USER": "nobody"}
    return options | {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": [], "env": environment}


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _wait_for(attempt, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return result
