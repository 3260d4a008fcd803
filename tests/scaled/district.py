"""Two web processes, two workers and beat, each the real command."""

import itertools
import re
from contextlib import ExitStack

import httpx
import psutil

from tests.classroom.server.helpers import eventually
from tests.journeys.whole_lesson.room import PATIENCE_SECONDS, all_at_once
from tests.support.server import HOST, STATESIDE, Server


def environment(postgresql, database, redis):
    return {
        "DATABASE_URL": postgresql.url(database),
        "REDIS_URL": redis.url,
        "STATESIDE_SECRET_KEY": "only for tests " * 4,
    }


class Web(Server):
    def __init__(self, env):
        command = (*STATESIDE, "serve", "--settings", "tests.scaled.probe_settings")
        super().__init__(env, command=command)

    def get(self, path):
        return httpx.get(self.url + path, timeout=PATIENCE_SECONDS, trust_env=False, verify=False)

    def health(self):
        return self.get("/healthz").json()


class Background(Server):
    says_when_ready = re.compile("is running")

    def __init__(self, command, env):
        super().__init__(env, command=(*STATESIDE, command))


class District:
    """Stands in for a `Server`. Its processes all start at once, on an empty database."""

    def __init__(self, postgresql, redis):
        self.postgresql, self.redis = postgresql, redis
        self.database = postgresql.new_database()
        self.env = environment(postgresql, self.database, redis) | {"STATESIDE_BOT_PACE": 0.05}
        self.webs = [Web(self.env) for _ in range(2)]
        self.workers = [Background("worker", self.env) for _ in range(2)]
        self.beat = Background("beat", self.env)
        self.processes = [*self.webs, *self.workers, self.beat]
        self.url = self.webs[0].url

    def __enter__(self):
        with ExitStack() as stack:
            for process in self.processes:
                stack.callback(process.close)
                stack.callback(process.kill)
            self.mend()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    @property
    def welcome_url(self):
        return self.webs[0].welcome_url

    def query(self, sql):
        return self.postgresql.query(sql, self.database)

    def mend(self):
        """Start whatever is stopped, and wait until all is well."""
        for part in (self.postgresql, self.redis):
            if not part.answers():
                part.start()
        all_at_once(lambda process: process.running or process.start(), self.processes)
        self.wait_until_well()

    def wait_until_well(self):
        eventually(
            lambda: all(web.get("/healthz").is_success for web in self.webs), PATIENCE_SECONDS
        )

    def connected_from(self, port):
        """The process at this end of a connection to PostgreSQL."""
        ends = ((HOST, port), (HOST, self.postgresql.port))
        return next(
            process
            for process in self.processes
            for each in psutil.Process(process.pid).net_connections()
            if (each.laddr, each.raddr) == ends
        )


class TakingTurns(httpx.HTTPTransport):
    """As a proxy would, sends each request to the next web process that is running."""

    def __init__(self, webs, first):
        super().__init__(verify=False)
        self._webs = itertools.islice(itertools.cycle(webs), first, None)

    def handle_request(self, request):
        web = next(self._webs)
        request.url = request.url.copy_with(port=(web if web.running else next(self._webs)).port)
        return super().handle_request(request)
