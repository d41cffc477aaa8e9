"""deploy/nginx.conf under a real nginx, with only its two addresses changed."""

import socket

from tests.support.deployment import Client
from tests.support.processes import ROOT, Process, free_port, program

MAIN_CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {
    worker_connections 1024; # As in nginx's image.
}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include site.conf;
}
"""


class NginxServer(Process):
    def __init__(self, folder, api_port):
        self.port = free_port()
        self.client = Client(f"http://127.0.0.1:{self.port}")
        site = (ROOT / "deploy/nginx.conf").read_text(encoding="utf-8")
        for old, new in (("server api:8000", api_port), ("listen 8080", self.port)):
            assert old in site
            site = site.replace(old, f"{old.split()[0]} 127.0.0.1:{new}")
        (folder / "site.conf").write_text(site, encoding="utf-8")
        (folder / "nginx.conf").write_text(MAIN_CONFIG, encoding="utf-8")
        command = [program("nginx", "nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        super().__init__(command, folder / "nginx.log")

    def start(self):
        super().start()
        self.wait_until(self._listens, "nginx to start")
        return self

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
