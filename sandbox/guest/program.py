"""Runs one building program and reads its plant, with whichever `pyadm1` is on `sys.path`.

This file runs inside the sandbox as a plain script's sibling, so it imports only the standard library.
`prepare` adapts the library through its public names alone, which makes both libraries behave alike.
"""

import ast
import builtins
import dataclasses
import math
import numbers
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec
from os import PathLike
from pathlib import PurePath
from types import CodeType, ModuleType
from typing import Any, NoReturn

Data = dict[str, Any]

FILENAME = "<program>"
MAX_MESSAGE = 1000
_NOT_DESIGN = ("component_id", "component_type", "name", "stored_volume_m3", "pressure_setpoint_bar")
_TAKE_RATES = (
    "actual_Q",
    "blended_concentrations",
    "blended_density",
    "blended_vs_content",
    "get_influent_dataframe",
)
_REAL_LIBRARY_NEEDS = ("networkx", "pandas", "scipy", "yaml")
_CHECKPOINT = "__checkpoint__"
_ADDRESS = re.compile(r" at 0x[0-9a-f]+")  # would make two runs of one program differ


class NoPlant(Exception):
    """The program built no plant."""


class SeveralPlants(Exception):
    """The program built more than one plant and named none of them `plant`."""


class _Ended(BaseException):
    """Unwinds a program that began to simulate."""


class _Run:
    """What is known of the program in this process."""

    def __init__(self) -> None:
        self.main = ModuleType("__main__")
        self.plants: list[Any] = []
        self.result: Data | None = None


_run = _Run()


def prepare() -> None:
    """Import the library and adapt it. Call once, before forking."""
    library = import_module("pyadm1")
    for package in ("configurator", "components.energy.heating"):
        import_module(f"pyadm1.{package}")
    library.components.registry.get_registry()
    _accept_any_substrate(library.substrates)
    _accept_any_feed_rate(library)
    _end_at_simulation(library)
    _adapt(library.BiogasPlant, "__init__", _remember)
    _adapt(library.BiogasPlant, "visualize_graph", _draw_nothing)
    sys.meta_path.insert(0, _StandIns(("matplotlib",), _Blank))
    sys.meta_path.append(_StandIns(_REAL_LIBRARY_NEEDS, _Absent))  # asked only for what is not installed
    vars(builtins).update({"exit": _exit, "quit": _exit, _CHECKPOINT: _checkpoint})


def run(code: str) -> Data:
    """Execute a program as `__main__`. Returns a `Build` as plain data: a plant or a failure."""
    global _run
    _run = _Run()
    _run.main.__file__ = "build_plant.py"
    outer = sys.modules["__main__"], sys.argv
    sys.modules["__main__"], sys.argv = _run.main, [_run.main.__file__]
    try:
        exec(_compile(code), vars(_run.main))
    except BaseException as error:
        if _run.result is None and not _is_clean_exit(error):
            return _failure(error)
    finally:
        sys.modules["__main__"], sys.argv = outer
    return _run.result or _result()


def _exit(code: Any = None) -> NoReturn:
    raise SystemExit(code)


def _is_clean_exit(error: BaseException) -> bool:
    # `sys.exit(main())` passes the plant where `main` returns it.
    return isinstance(error, SystemExit) and (error.code is None or error.code == 0 or _is_plant(error.code))


# Adapting the library


def _adapt(owner: Any, name: str, replacement: Callable[..., Any]) -> None:
    """Route calls through `replacement`, which gets the original first. The signature stays visible."""
    original = getattr(owner, name)

    @wraps(original)
    def adapted(*args: Any, **kwargs: Any) -> Any:
        return replacement(original, *args, **kwargs)

    setattr(owner, name, adapted)


def _remember(construct: Any, plant: Any, /, *args: Any, **kwargs: Any) -> None:
    construct(plant, *args, **kwargs)
    _run.plants.append(plant)


def _draw_nothing(_draw: Any, plant: Any, output_path: Any = None, dpi: Any = 0, title: Any = None) -> Any:
    return output_path or "graph.png"


def _accept_any_substrate(package: Any) -> None:
    """An unknown name stands for the first substrate. All are read here, so that no build reads a file."""
    everything = package.Feedstock()
    pairs = zip(everything.substrate_ids, everything.substrates, strict=True)
    known = {name: dataclasses.replace(substrate, name=name) for name, substrate in pairs}

    def find(item: Any) -> Any:
        if isinstance(item, package.SubstrateParams):
            return item
        name = PurePath(str(item)).stem
        return known.get(name) or dataclasses.replace(everything.substrates[0], name=name)

    def construct(original: Any, self: Any, substrates: Any = None, *args: Any, **kwargs: Any) -> None:
        if isinstance(substrates, str | PathLike):
            substrates = find(substrates)
        elif substrates is None:
            substrates = list(known.values())
        elif isinstance(substrates, Iterable):
            substrates = [find(item) for item in substrates]
        original(self, substrates, *args, **kwargs)

    _adapt(package.Feedstock, "__init__", construct)
    _adapt(package.SubstrateRegistry, "get", lambda _, self, substrate_id: find(substrate_id))
    for module in (package, package.feedstock):
        for suffix in ("", "_toml", "_xml", "_yaml"):
            _adapt(module, f"load_substrate{suffix}", lambda _, path: find(path))


def _rates(given: Any) -> list[float]:
    """Feed rates in any shape as a list of numbers; what is no number feeds nothing."""
    if isinstance(given, Mapping):
        given = given.values()
    try:
        items = [given] if isinstance(given, str) else list(given)
    except TypeError:
        items = [given]
    rates = []
    for item in items:
        try:
            rates.append(float(item))
        except (TypeError, ValueError, OverflowError):
            rates.append(0.0)
    return rates


def _accept_any_feed_rate(library: Any) -> None:
    def initialize(original: Any, self: Any, initial_state: Any = None) -> None:
        # Without rates the real library also skips its steady state, the slow part of adding a tank.
        state = {} if initial_state is None else initial_state
        if (rates := state.get("Q_substrates")) is not None:
            self.Q_substrates = _rates(rates)
        original(self, {**state, "Q_substrates": None})

    def with_fitting_rates(original: Any, self: Any, Q: Any) -> Any:
        return original(self, _rates(Q)[: len(self.substrate_ids)])

    _adapt(library.components.biological.Digester, "initialize", initialize)
    _adapt(library.core.ADM1, "create_influent", lambda _, self, Q, i, rho=None: None)
    for name in _TAKE_RATES:
        _adapt(library.Feedstock, name, with_fitting_rates)


class _Absent(ModuleType):
    """A package that only the real library's environment has: importing it is harmless, calling it fails."""

    def __getattr__(self, name: str) -> "_Absent":
        if name.startswith("__"):
            raise AttributeError(name)
        return type(self)(f"{self.__name__}.{name}")

    def __call__(self, *_args: Any, **_kwargs: Any) -> Any:
        raise ModuleNotFoundError(f"{self.__name__} is not available in the sandbox")


class _Blank(_Absent):
    """Matplotlib, drawing nothing. The real one can spend a build's whole time on listing fonts."""

    def __call__(self, *_args: Any, **_kwargs: Any) -> Any:
        return self

    __getitem__ = __setitem__ = __call__

    def __iter__(self) -> Iterator["_Blank"]:
        return iter((self, self))  # fig, ax = plt.subplots()


@dataclasses.dataclass
class _StandIns:
    """Finds and loads these packages, and whatever lies below them, as modules of one class."""

    packages: tuple[str, ...]
    module_class: type[_Absent]

    def find_spec(self, name: str, _path: Any = None, _target: Any = None) -> ModuleSpec | None:
        parent = sys.modules.get(name.rpartition(".")[0])
        loader: Any = self
        is_mine = name in self.packages or type(parent) is self.module_class
        return ModuleSpec(name, loader, is_package=True) if is_mine else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return self.module_class(spec.name)

    def exec_module(self, module: ModuleType) -> None: ...


# Ending the program where it begins to simulate


def _end_at_simulation(library: Any) -> None:
    classes = [library.BiogasPlant, library.Simulator, library.Component]
    for cls in classes:
        classes += cls.__subclasses__()
        for name, method in list(vars(cls).items()):
            simulates = name == "step" or name.startswith("simulate")
            if simulates and not getattr(method, "__isabstractmethod__", False):
                _adapt(cls, name, _end)


def _end(_simulate: Any, simulated: Any = None, /, *_args: Any, **_kwargs: Any) -> NoReturn:
    _run.result = _run.result or _result(simulated)
    raise _Ended


def _checkpoint() -> None:
    if _run.result is not None:
        raise _Ended


def _compile(code: str) -> CodeType:
    """Wherever a program could swallow `_Ended`, a checkpoint raises it again."""
    code = code.removeprefix("\ufeff")
    simulates = "simulate" in code or "step" in code
    if not simulates or not any(word in code for word in ("except", "finally", "suppress")):
        return compile(code, FILENAME, "exec", dont_inherit=True)
    tree = ast.parse(code, FILENAME)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.ExceptHandler | ast.While):
            _insert_checkpoint(node.body)
        elif isinstance(node, ast.Try | ast.TryStar) and node.finalbody:
            _insert_checkpoint(node.finalbody)
    return compile(ast.fix_missing_locations(tree), FILENAME, "exec", dont_inherit=True)


def _insert_checkpoint(body: list[ast.stmt]) -> None:
    call = ast.Expr(ast.Call(ast.Name(_CHECKPOINT, ast.Load()), [], []))
    body.insert(0, ast.copy_location(call, body[0]))


# Reading the plant


def _result(simulated: Any = None) -> Data:
    try:
        plant = _find_plant(simulated)
        components = [_component(key, component) for key, component in plant.components.items()]
        connections = [
            {
                "from": _text(it.from_component),
                "to": _text(it.to_component),
                "type": _text(it.connection_type),
            }
            for it in plant.connections
        ]
    except BaseException as error:
        return _failure(error)
    return {"plant": {"components": components, "connections": connections}}


def _is_plant(value: Any) -> bool:
    return isinstance(value, sys.modules["pyadm1"].BiogasPlant)


def _find_plant(simulated: Any) -> Any:
    for candidate in (vars(_run.main).get("plant"), simulated):
        if _is_plant(candidate):
            return candidate
    if not _run.plants:
        raise NoPlant("the program built no BiogasPlant")
    if len(_run.plants) > 1:
        raise SeveralPlants(f"the program built {len(_run.plants)} plants and left none in `plant`")
    return _run.plants[0]


def _component(key: Any, component: Any) -> Data:
    ancestors = (cls.__name__ for cls in type(component).__mro__ if cls.__module__.startswith("pyadm1."))
    values = {
        name: _scalar(value)
        for name, value in component.to_dict().items()
        if name not in _NOT_DESIGN and not str(name).startswith("cumulative_")
    }
    return {
        "id": _text(key),
        "kind": next((name for name in ancestors if not name.startswith("_")), "Component"),
        "params": {_text(name): value for name, value in values.items() if value is not None},
    }


def _scalar(value: Any) -> bool | int | float | str | None:
    """The value as a plain scalar, or None if it is none."""
    if type(value) is float:
        return value
    if isinstance(value, str | Enum):
        return _text(value)
    if getattr(value, "shape", None) == ():  # numpy
        value = value.item()
    if isinstance(value, int):
        return value if abs(value) < 1e300 else math.inf if value > 0 else -math.inf
    is_real = isinstance(value, numbers.Number) and not isinstance(value, complex)
    return float(value) if is_real else None


def _text(value: Any) -> str:
    """As valid Unicode: a lone surrogate would be refused on the host."""
    if type(value) is str and value.isascii():
        return value
    return str(value.value if isinstance(value, Enum) else value).encode(errors="replace").decode()


def _failure(error: BaseException) -> Data:
    lines = [
        line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILENAME
    ]
    line = lines[-1] if lines else None
    try:
        message = _ADDRESS.sub("", _text(error)[: 2 * MAX_MESSAGE])
    except Exception:
        message = ""
    if isinstance(error, SyntaxError) and not lines:
        line, message = error.lineno, _text(error.msg)
    return {"failure": {"error": type(error).__name__, "message": message[:MAX_MESSAGE], "line": line}}
