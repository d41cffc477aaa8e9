"""The files of deploy/ under a real nginx, with only their addresses and folders changed."""

import socket

from tests.support.deployment import Client
from tests.support.processes import ROOT, Process, free_port, program

OWN_FOLDERS = "".join(
    f"{kind}_temp_path {kind}; " for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
)


def changed(file, changes):
    text = (ROOT / "deploy" / file).read_text(encoding="utf-8")
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


class NginxServer(Process):
    def __init__(self, folder, api_port):
        self.port = free_port()
        self.client = Client(f"http://127.0.0.1:{self.port}")
        site = {
            "server api:8000 resolve": f"server 127.0.0.1:{api_port}",
            "listen 8080": f"listen 127.0.0.1:{self.port}",
        }
        main = {
            "worker_processes auto;": "daemon off; master_process off; pid nginx.pid;",
            "include conf.d/*.conf;": f"{OWN_FOLDERS}include site.conf;",
        }
        (folder / "site.conf").write_text(changed("nginx.conf", site), encoding="utf-8")
        (folder / "nginx.conf").write_text(changed("nginx-main.conf", main), encoding="utf-8")
        command = [program("nginx", "nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        super().__init__(command, folder / "nginx.log")

    def start(self):
        super().start()
        self.wait_until(self._listens, "nginx to start")
        return self

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
