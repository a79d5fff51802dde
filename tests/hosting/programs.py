"""PostgreSQL and nginx, each on a loopback port and in a temporary folder."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.servers import free_port


def program(name):
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")


class Postgres:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self._user = {"user": "nobody"} if os.geteuid() == 0 else {}  # it refuses to run as root
        if self._user:
            shutil.chown(folder, **self._user)
        self._run("initdb", "--auth=trust", "--username=roclab", "--encoding=UTF8", "--no-locale", "--no-sync")
        self._databases = 0

    def _run(self, name, *arguments):
        command = [program(name), "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self._user)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "-l", f"{self.folder}/log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self):
        self._databases += 1
        name = f"links{self._databases}"
        subprocess.run([program("createdb"), "-h", "127.0.0.1", "-p", str(self.port), "-U", "roclab", name], check=True)
        return f"postgresql://roclab@127.0.0.1:{self.port}/{name}"


@contextmanager
def postgres():
    program("initdb")
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.crash()


@contextmanager
def nginx(port, upstream_ports):
    """With the very configuration that docs/hosting.md gives."""
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
    site = manual.split("```nginx\n")[1].split("```")[0].replace("listen 80;", f"listen 127.0.0.1:{port};")
    for documented, own in zip((":8001;", ":8002;"), upstream_ports, strict=True):
        site = site.replace(documented, f":{own};")
    with tempfile.TemporaryDirectory() as folder:
        paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = (
            f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths} {site} }}"
        )
        Path(folder, "nginx.conf").write_text(main)
        with subprocess.Popen([program("nginx"), "-c", f"{folder}/nginx.conf", "-e", f"{folder}/log"]) as process:
            try:
                while process.poll() is None and not _listens(port):
                    time.sleep(0.05)
                assert process.poll() is None, Path(folder, "log").read_text()
                yield
            finally:
                process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
