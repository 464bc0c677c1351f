"""Real processes on loopback: `blackjack serve` and redis-server."""

import http.client
import multiprocessing
import os
import signal
import socket
import subprocess
import sysconfig
import time
from contextlib import closing, suppress
from functools import partial
from itertools import cycle
from pathlib import Path

from werkzeug import Client, Request, Response
from werkzeug.routing import Rule

from hotseat_blackjack import create_app
from hotseat_blackjack.cli.workers import run_workers

from .shortcuts import CompiledTemplates, shared_url_builder

BLACKJACK = str(Path(sysconfig.get_path("scripts"), "blackjack"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(**settings):
    return os.environ | {f"BLACKJACK_{name}": str(value) for name, value in settings.items()}


def wait_until(is_ready, seconds=30):
    deadline, pause = time.monotonic() + seconds, 0.005
    while time.monotonic() < deadline:
        with suppress(OSError, http.client.HTTPException):
            if is_ready():
                return
        time.sleep(pause)
        pause = min(1.5 * pause, 0.03)
    raise TimeoutError(f"not ready after {seconds} s")


def http_client(*ports):
    """A test client whose requests go over HTTP to these ports on this machine, in turn."""
    in_turn = cycle(ports)

    @Request.application
    def forward(request):
        port = next(in_turn)
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
            headers = {name: value for name, value in request.headers if name != "Host"}
            connection.request(request.method, request.full_path, request.get_data(), headers)
            answer = connection.getresponse()
            return Response(answer.read(), answer.status, answer.getheaders())

    return Client(forward)


class Process:
    """Runs in a process group of its own, so that its children are signalled with it."""

    def __init__(self, command, log, env=None):
        self._command, self._env, self.log = command, env, log
        self.process = None

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command,
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def start(self):
        self.launch()
        wait_until(self.is_ready)
        return self

    def signal(self, number):
        os.killpg(self.process.pid, number)

    def kill(self):
        with suppress(ProcessLookupError):
            self.signal(signal.SIGKILL)
        self.process.wait()
        wait_until(self.port_is_free)

    def port_is_free(self):
        socket.create_server(("127.0.0.1", self.port)).close()
        return True


class GameServer(Process):
    def __init__(self, log, workers=1, flags=(), wrapper=(), **settings):
        self.port = free_port()
        command = [
            *wrapper,
            BLACKJACK,
            "serve",
            f"--port={self.port}",
            f"--workers={workers}",
            *flags,
        ]
        super().__init__(command, log, environment(**settings))

    def client(self):
        return http_client(self.port)

    def is_ready(self):
        return self.client().get("/healthz").status_code == 200


def _app_with_shortcuts(folder, config):
    Rule._compile_builder = shared_url_builder
    app = create_app(config)
    app.jinja_env.bytecode_cache = CompiledTemplates(folder)
    return app


class ForkedServer:
    """Workers of `blackjack serve` on one socket, for tests that start them again and again.

    They are forked from a process that has already imported the code.
    """

    def __init__(self, folder, config, workers=2):
        self.port = free_port()
        self._build_app = partial(_app_with_shortcuts, folder, config)
        self._worker_count = workers
        self._workers = []

    def start(self):
        forks = multiprocessing.get_context("forkserver")
        modules = ("cli", "web.factory", "store.redis", "testing")
        forks.set_forkserver_preload([f"hotseat_blackjack.{name}" for name in modules])
        with socket.create_server(("127.0.0.1", self.port)) as listener:
            work = {"target": run_workers, "args": (self._build_app, listener, 1)}
            self._workers = [forks.Process(**work) for _ in range(self._worker_count)]
            for worker in self._workers:
                worker.start()
        return self

    def kill(self):
        for worker in self._workers:
            worker.kill()
        for worker in self._workers:
            worker.join()

    def client(self):
        return http_client(self.port)


class RedisServer(Process):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(folder)]
        durable = ["--appendonly", "yes", "--save", ""]
        super().__init__(["redis-server", *options, *durable], folder / "redis.log")

    def command(self, text):
        with socket.create_connection(("127.0.0.1", self.port), timeout=5) as connection:
            connection.sendall(f"{text}\r\n".encode())
            return connection.recv(4096)

    def is_ready(self):
        return self.command("PING") == b"+PONG\r\n"
