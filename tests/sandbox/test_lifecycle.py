"""What the engine or the machine does is the sandbox's failure, and nothing is left behind."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import docker
import pytest

from biogasbench.sandbox import local, pool
from biogasbench.sandbox.engine import LABEL
from biogasbench.sandbox.protocol import SandboxError
from tests.sandbox.programs import CORRECT, fidelity

SLEEP = "import time; time.sleep(99)"
ANCESTRY = CORRECT + "import os; print(os.getppid())"


@pytest.fixture
def engine(need):
    need("docker")
    with contextlib.closing(docker.from_env()) as client:
        yield client


@pytest.fixture
def background():
    threads = ThreadPoolExecutor()
    yield threads.submit
    threads.shutdown(wait=False)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def containers(engine, pid=None):
    found = engine.api.containers(all=True, filters={"label": f"{LABEL}={pid or os.getpid()}"})
    return {container["Id"] for container in found}


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def is_building(engine, container):
    return children(engine.api.inspect_container(container)["State"]["Pid"])


def is_gone(pid):
    try:
        return ") Z" in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return True


def test_workers_start_at_once_where_many_programs_are_coming(opened, monkeypatch):
    monkeypatch.setattr(pool, "core_count", lambda: 2)
    assert [len(opened("none", programs=count)._workers) for count in (12, 400)] == [1, 2]


def test_a_container_is_locked_down_replaced_after_a_crash_and_removed(engine, opened):
    others = containers(engine)
    sandbox = opened("docker")
    (first,) = containers(engine) - others
    facts = engine.api.inspect_container(first)
    limits = facts["HostConfig"]
    assert (limits["NetworkMode"], limits["ReadonlyRootfs"]) == ("none", True)
    assert "CapBnd:\t0000000000000000" in sandbox.build("print(open('/proc/self/status').read())").output
    assert limits["Memory"] > 0 and limits["PidsLimit"] > 0
    assert (facts["Config"]["User"], facts["Mounts"]) == ("65534:65534", [])
    for folder in ("/tmp", "/var/tmp", "/run", "/dev/shm", "/dev/mqueue", "/sandbox", "/opt/packages/pyadm1"):
        assert sandbox.build(CORRECT + f"open('{folder}/note', 'w')").failure.line == 6
    assert containers(engine) - others == {first}
    sandbox.build("import os; os.abort()")
    assert fidelity(sandbox) == 100
    (second,) = containers(engine) - others
    assert second != first
    sandbox.close()
    assert not containers(engine) - others


@pytest.mark.parametrize("kind", ["docker", "local"])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_a_host_that_is_ended_in_mid_build(need, request, tmp_path, kind, ending):
    need(kind)
    script = f"""
import signal
from biogasbench.sandbox.choosing import open_sandbox
signal.signal(signal.SIGINT, signal.default_int_handler)
sandbox = open_sandbox({kind!r}, timeout=99)
print(flush=True)
sandbox.build({SLEEP!r})
"""
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, env=environment) as host:
        host.stdout.readline()
        if kind == "docker":
            engine = request.getfixturevalue("engine")
            (container,) = containers(engine, host.pid)
            eventually(lambda: is_building(engine, container))
            host.send_signal(ending)
            eventually(lambda: not containers(engine, host.pid))
        else:
            (server,) = children(host.pid)
            child = eventually(lambda: children(server))[0]
            host.send_signal(ending)
            eventually(lambda: is_gone(server) and is_gone(child))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("victim", ["server", "child"])
def test_a_process_killed_from_outside_is_the_sandboxs_failure(opened, background, victim):
    sandbox = opened("local")
    server = int(sandbox.build(ANCESTRY).output)
    build = background(sandbox.build, SLEEP)
    child = eventually(lambda: children(server))[0]
    os.kill(server if victim == "server" else child, signal.SIGKILL)
    assert isinstance(build.exception(30), SandboxError)
    assert fidelity(sandbox) == 100


def test_a_container_killed_from_outside_is_the_sandboxs_failure(engine, opened, background):
    others = containers(engine)
    sandbox = opened("docker")
    (container,) = containers(engine) - others
    build = background(sandbox.build, SLEEP)
    eventually(lambda: is_building(engine, container))
    engine.api.kill(container)
    assert isinstance(build.exception(30), SandboxError)
    assert fidelity(sandbox) == 100


def test_a_worker_that_died_while_idle_costs_no_build(opened, monkeypatch):
    monkeypatch.setattr(pool, "_TRUSTED_IDLE_SECONDS", 0)
    sandbox = opened("local")
    os.kill(int(sandbox.build(ANCESTRY).output), signal.SIGKILL)
    assert fidelity(sandbox) == 100


@pytest.mark.parametrize("with_server", [False, True])
def test_a_suspended_machine_causes_no_timeout(opened, background, with_server):
    sandbox = opened("local", timeout=1)
    server = int(sandbox.build(ANCESTRY).output)
    build = background(fidelity, sandbox, CORRECT + "import time\nfor _ in range(30): time.sleep(0.01)")
    held = eventually(lambda: children(server))[:1] + [server] * with_server
    for pid in held:
        os.kill(pid, signal.SIGSTOP)
    time.sleep(1.2)
    for pid in held:
        os.kill(pid, signal.SIGCONT)
    assert build.result(30) == 100


def test_a_worker_that_stays_silent_is_the_sandboxs_failure(opened, monkeypatch):
    sandbox = opened("local", timeout=0.2)
    server = int(sandbox.build(ANCESTRY).output)
    with monkeypatch.context() as patch:
        patch.setattr(local, "_END_SECONDS", 0)
        patch.setattr(pool, "GRACE_SECONDS", 0)
        patch.setattr(pool, "_TRUSTED_IDLE_SECONDS", 99)
        os.kill(server, signal.SIGSTOP)
        with pytest.raises(SandboxError, match="stalled"):
            sandbox.build(CORRECT)
    assert is_gone(server)
    assert fidelity(sandbox) == 100


def test_a_forked_host_cannot_disturb_the_sandbox(need):
    need("local")
    script = """
import os
from biogasbench.sandbox.choosing import SandboxError, open_sandbox
sandbox = open_sandbox("local")
if not os.fork():
    try:
        sandbox.build("")
    except SandboxError as error:
        print(error, flush=True)
    sandbox.close()
    os._exit(0)
os.wait()
print(sandbox.build("print(42)").output)
sandbox.close()
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split()[-2:] == [b"forking", b"42"]


def test_closing_ends_a_running_build(opened, background):
    sandbox = opened("local")
    server = int(sandbox.build(ANCESTRY).output)
    build = background(sandbox.build, SLEEP)
    eventually(lambda: children(server))
    sandbox.close()
    assert isinstance(build.exception(10), SandboxError)
    with pytest.raises(SandboxError, match="closed"):
        sandbox.build(CORRECT)


@contextlib.contextmanager
def relay(path, target):
    """The engine at another socket. To its client, the end of this block is the engine stopping."""
    connections = []

    def pump(source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def accept():
        with contextlib.suppress(OSError):
            while True:
                client, upstream = listener.accept()[0], socket.socket(socket.AF_UNIX)
                connections.extend((client, upstream))
                upstream.connect(target)
                for ends in ((client, upstream), (upstream, client)):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    listener = socket.create_server(str(path), family=socket.AF_UNIX)
    threading.Thread(target=accept, daemon=True).start()
    try:
        yield
    finally:
        path.unlink()
        for connection in (listener, *connections):
            with connection, contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


def test_a_stopped_engine_is_an_error_and_builds_resume_when_it_is_back(
    engine, opened, background, tmp_path_factory, monkeypatch
):
    path, target = tmp_path_factory.mktemp("e") / "s", engine.api._custom_adapter.socket_path
    monkeypatch.setenv("DOCKER_HOST", f"unix://{path}")
    others = containers(engine)
    with relay(path, target):
        sandbox = opened("docker")
        (container,) = containers(engine) - others
        build = background(sandbox.build, SLEEP)
        eventually(lambda: is_building(engine, container))
    assert isinstance(build.exception(30), SandboxError)
    with pytest.raises(SandboxError, match="could not be started"):
        sandbox.build(CORRECT)
    with relay(path, target):
        assert fidelity(sandbox) == 100
        sandbox.close()
    eventually(lambda: not containers(engine) - others)
