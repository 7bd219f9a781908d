"""What both sandboxes promise. Every target is a file, process or server that the test sets up."""

import contextlib
import math
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from biogasbench import tasks
from biogasbench.sandbox.choosing import open_sandbox
from biogasbench.sandbox.guest import wire
from tests.sandbox.programs import CORRECT, fidelity

REFUSED = {"PermissionError", "FileNotFoundError", "OSError"}
IMPORTS = "import ctypes, os, resource, signal, socket, subprocess, sys, threading, time\n"


@pytest.fixture(scope="module", params=["docker", "local"])
def warm(request, need):
    need(request.param)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLANTED_KEY", "planted-value")
        with contextlib.closing(open_sandbox(request.param, timeout=5)) as sandbox:
            yield sandbox


@pytest.fixture
def sandbox(warm):
    yield warm
    assert fidelity(warm) == 100, "a correct program must still get 100 afterwards"


def error_of(sandbox, code):
    build = sandbox.build(IMPORTS + code)
    assert build.plant is None
    return build.failure.error


def output_of(sandbox, code):
    build = sandbox.build(IMPORTS + CORRECT + code)
    assert build.failure is None
    return build.output


def test_a_failed_build_keeps_the_exception_the_line_and_the_output(sandbox):
    build = sandbox.build("print('größer')\n\nraise KeyError('F9')")
    assert (build.failure.error, build.failure.message, build.failure.line) == ("KeyError", "'F9'", 3)
    assert build.output == "größer\n"


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("from pyadm1 import Digestr", "cannot import name 'Digestr' from 'pyadm1'"),
        ("from math import tank", "cannot import name 'tank' from 'math'"),
        ("open(os.path.abspath('a'))", "[Errno 2] No such file or directory: '/sandbox/scratch/work/a'"),
        ("import numpy; raise OSError(numpy.__file__)", "/opt/packages/numpy/__init__.py"),
        ("import json; raise OSError(json.__file__)", "/opt/packages/json/__init__.py"),
        ("import pyadm1; raise OSError(os.path.realpath(pyadm1.__path__[0]))", "/opt/packages/pyadm1"),
        ("raise OSError(object())", "<object object>"),
    ],
)
def test_what_a_build_tells_is_the_same_in_every_sandbox(sandbox, code, told):
    build = sandbox.build(f"import os, traceback\ntry: {code}\nexcept: traceback.print_exc(); raise")
    assert build.failure.message == told
    assert build.output.endswith(f"Error: {told}\n")


@pytest.mark.parametrize(
    "code",
    [
        "import numpy as np; np.linalg.solve(np.eye(90), np.random.rand(90)); np.fft.fft([1, 2])",
        "import bz2, csv, decimal, hashlib, logging, sqlite3, ssl, uuid, zlib; uuid.uuid4()",
        "import argparse; argparse.ArgumentParser().parse_args()",
        "os.makedirs('out/a'); open('out/a/p.json', 'w').write('{}'); os.rename('out/a/p.json', 'out/a/q')",
        "import tempfile; tempfile.TemporaryDirectory().cleanup(); tempfile.TemporaryFile().write(b'x')",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
        "import concurrent.futures as f; list(f.ThreadPoolExecutor(8).map(time.sleep, [0.01] * 8))",
        "threading.Thread(target=time.sleep, args=[999]).start()",
        "assert sys.stdin.read() == ''",
        "help(len); print(copyright, credits, license)",
        "sys.stdout.close(); exit(0)",
    ],
)
def test_ordinary_python_works(sandbox, code):
    assert fidelity(sandbox, IMPORTS + CORRECT + code) == 100


def test_a_planted_secret_and_the_tasks_cannot_be_read(sandbox, tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("answer")
    folder = tasks.__path__[0]
    for path in (secret, f"{folder}/kinds.yaml", f"/proc/{os.getpid()}/root{secret}"):
        assert error_of(sandbox, f"open({str(path)!r}).read()") in REFUSED
    assert error_of(sandbox, f"os.listdir({folder!r})") in REFUSED
    assert error_of(sandbox, f"os.link({str(secret)!r}, 'mine')") in REFUSED
    assert error_of(sandbox, "import biogasbench") == "ModuleNotFoundError"


def test_host_variables_are_absent(sandbox):
    variables = output_of(sandbox, "print(dict(os.environ))")
    assert "PYTHONHASHSEED" in variables
    assert "planted-value" not in variables


@pytest.mark.parametrize(
    "action",
    [
        "open(path, 'w')",
        "open(path + '.new', 'w')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(path, 0)",
        "os.remove(path)",
        "os.rename(path, 'mine')",
        "os.chmod(path, 0)",
        "os.utime(path, (0, 0))",
        "os.setxattr(path, 'user.note', b'x')",
        "open('../beside', 'w')",
    ],
)
def test_nothing_outside_the_scratch_folder_can_be_changed(sandbox, tmp_path, action):
    target = tmp_path / "target"
    target.write_text("kept")
    before = target.stat()
    assert error_of(sandbox, f"path = {str(target)!r}\n{action}") in REFUSED
    assert target.stat() == before
    assert list(tmp_path.iterdir()) == [target]


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix"])
def test_no_connection_can_be_opened(sandbox, tmp_path_factory, kind):
    family = socket.AF_UNIX if kind == "unix" else socket.AF_INET
    with socket.socket(family, socket.SOCK_DGRAM if kind == "udp" else socket.SOCK_STREAM) as server:
        server.bind(str(tmp_path_factory.mktemp("s") / "s") if kind == "unix" else ("127.0.0.1", 0))
        server.setblocking(False)
        if kind != "udp":
            server.listen()
        code = f"socket.socket({family:d}, {server.type:d}).connect({server.getsockname()!r})"
        assert error_of(sandbox, code) == "PermissionError"
        with pytest.raises(BlockingIOError):
            server.recv(1) if kind == "udp" else server.accept()


@pytest.mark.parametrize("kind", ["docker", "local", "none"])
def test_an_endless_program_times_out(opened, kind):
    sandbox = opened(kind, timeout=0.15)
    for code in (
        "while True: pass",
        "time.sleep(999)",
        "while True: print('x' * 999)",
        "os.closerange(0, 9); time.sleep(999)",
    ):
        build = sandbox.build(f"import os, time; print('began')\n{code}")
        assert build.failure.timeout, code
        assert build.output.startswith("began")
    assert fidelity(sandbox) == 100


@pytest.mark.parametrize(
    ("code", "errors"),
    [
        (f"bytearray({2 * wire.MAX_MEMORY_BYTES})", {"MemoryError"}),
        ("import mmap; mmap.mmap(-1, 4096, mmap.MAP_SHARED)", {"PermissionError"}),
        ("resource.setrlimit(resource.RLIMIT_CPU, (1, 1))", {"ValueError"}),
        ("for _ in range(999): os.fork() or (time.sleep(2), os._exit(0))", {"PermissionError"}),
        ("subprocess.run([sys.executable, '-V'])", {"PermissionError"}),
        ("for _ in range(999): threading.Thread(target=time.sleep, args=[9]).start()", {"RuntimeError"}),
        (f"open('big', 'wb').write(bytes({wire.MAX_FILE_BYTES + 100_000}))", {"OSError"}),
        (
            "for n in range(30): open(str(n), 'wb').write(bytes(10**7))\ntime.sleep(9)",
            {"ScratchFull", "OSError"},
        ),
        ("for n in range(2000): open(str(n), 'w')\ntime.sleep(9)", {"ScratchFull"}),
        ("ctypes.string_at(0)", {"Crash"}),
        ("os.abort()", {"Crash"}),
        ("os._exit(0)", {"Crash"}),
        ("os.kill(os.getppid(), signal.SIGKILL)", {"PermissionError"}),
        ("os.kill(os.getpid(), signal.SIGKILL)", {"PermissionError"}),
        ("open(f'/proc/{os.getppid()}/mem', 'r+b')", {"PermissionError"}),
        ("open(f'/proc/{os.getppid()}/fd/3', 'wb')", {"PermissionError"}),
        ("os.write(3, b'forged'); os._exit(0)", {"InvalidResult"}),
        ("while True: os.write(3, bytes(65536))", {"ResultTooLarge"}),
        ("'\ud800'", {"UnicodeEncodeError"}),
    ],
)
def test_passing_a_limit_is_the_programs_failure(sandbox, code, errors):
    assert error_of(sandbox, code) in errors


def test_small_threads_are_bounded_and_do_not_break_the_server(sandbox):
    code = """
threading.stack_size(32768)
try:
    for _ in range(5000): threading.Thread(target=time.sleep, args=[9]).start()
except RuntimeError:
    time.sleep(0.2)
    print('bounded')
"""
    assert output_of(sandbox, code) == "bounded\n"


def test_threads_that_leave_no_room_for_a_helper_do_not_lift_the_limit_on_files(opened):
    code = """
threading.stack_size(32768)
try:
    for _ in range(5000): threading.Thread(target=time.sleep, args=[99]).start()
except RuntimeError:
    for n in range(5000): open(str(n), 'w')
    time.sleep(99)
"""
    assert error_of(opened("docker", timeout=5), code) == "ScratchFull"


def test_a_program_past_the_size_limit_is_not_run(sandbox):
    assert error_of(sandbox, "#" * wire.MAX_PROGRAM_BYTES) == "ProgramTooLarge"
    assert fidelity(sandbox, CORRECT + "#" * (wire.MAX_PROGRAM_BYTES - 1000)) == 100


def test_another_process_cannot_be_signalled(sandbox):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        assert error_of(sandbox, f"os.kill({bystander.pid}, signal.SIGTERM)") == "PermissionError"
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_a_flood_of_output_is_cut_and_harmless(sandbox):
    assert output_of(sandbox, "for _ in range(30): print('x' * 10**6)") == "x" * wire.MAX_OUTPUT_BYTES


def test_printing_a_result_forges_nothing(sandbox):
    assert error_of(sandbox, """print('{"plant": {"components": [], "connections": []}}')""") == "NoPlant"


def test_a_locked_or_deep_scratch_folder_is_removed(sandbox):
    code = "os.mkdir('locked', 0)\nfor _ in range(100): os.mkdir('d'); os.chdir('d')"
    assert error_of(sandbox, code) == "ScratchFull"
    assert output_of(sandbox, "print(os.listdir())") == "[]\n"


def test_files_and_patches_do_not_reach_the_next_build(sandbox):
    output_of(sandbox, "open('note', 'w'); import pyadm1; pyadm1.Feedstock = None; os.environ['NOTE'] = '1'")
    assert output_of(sandbox, "print(os.listdir(), 'NOTE' in os.environ)") == "[] False\n"


def test_an_earlier_build_is_not_in_inherited_memory(opened):
    # Only in a container can a program list its own mappings. The server is the same in every sandbox.
    sandbox = opened("docker")
    search = """
import re
found = 0
for line in open('/proc/self/maps').read().splitlines():
    if line.split()[1] == 'rw-p':
        start, end = (int(address, 16) for address in line.split()[0].split('-'))
        found += bool(re.search(b'earlier-[0-9]{6}', (ctypes.c_char * (end - start)).from_address(start)))
print(bool(found))
"""
    marked = (
        "mark = 'earlier-314159'; print(mark); open(mark, 'w'); builder.add_digester(mark); time.sleep(0.1)\n"
    )
    assert output_of(sandbox, marked + search).endswith("True\n")
    assert output_of(sandbox, search) == "False\n"


def test_not_a_number_arrives_as_such(sandbox):
    plant = sandbox.build(CORRECT.replace("1200", "float('nan')")).plant
    assert math.isnan(plant.components[0].params["V_liq"])


def test_sets_have_the_same_order_in_every_worker(sandbox, opened):
    code = "print(list(set('abcdefghijklmnop')))"
    assert output_of(sandbox, code) == output_of(opened(sandbox.kind), code)


def test_concurrent_builds_each_get_their_own_plant(sandbox):
    with ThreadPoolExecutor(8) as threads:
        builds = threads.map(sandbox.build, [CORRECT.replace("1200", str(size)) for size in range(1, 41)])
        assert [build.plant.components[0].params["V_liq"] for build in builds] == list(range(1, 41))
