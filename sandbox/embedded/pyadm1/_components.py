"""The component classes. Their signatures and defaults are in the table; here is what they derive."""

# Attributes come from the table, so one may be read before mypy has seen it assigned.
# mypy: disable-error-code="has-type"

import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable
from inspect import Parameter, Signature
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Self

from ._process import ADM1, STATE_SIZE
from ._table import ENUMS, FACTS, choose, simulation

Config = dict[str, Any]


class Component(ABC):
    def __init__(self, component_id: str, component_type: Any, name: str | None = None) -> None:
        self.component_id, self.component_type = component_id, component_type
        self.name = name or component_id
        self.inputs: list[str] = []
        self.outputs: list[str] = []
        self.state: Config = {}
        self.outputs_data: Config = {}
        self._initialized = False

    @abstractmethod
    def step(self, t: float, dt: float, inputs: Config) -> Config: ...

    @abstractmethod
    def initialize(self, initial_state: Config | None = None) -> None: ...

    @abstractmethod
    def to_dict(self) -> Config: ...

    @classmethod
    @abstractmethod
    def from_dict(cls, config: Config) -> Self: ...

    def get_state(self) -> Config:
        return self.state.copy()

    def set_state(self, state: Config) -> None:
        self.state = state.copy()

    def add_input(self, component_id: str) -> None:
        self.inputs += [] if component_id in self.inputs else [component_id]

    def add_output(self, component_id: str) -> None:
        self.outputs += [] if component_id in self.outputs else [component_id]


def _reader(row: Config, key: str) -> Callable[[Any], Any]:
    """What gives this key of `to_dict()`."""
    if key.startswith("cumulative_"):
        return lambda _: 0.0
    if key in row.get("exported_from", ()):
        return attrgetter(row["exported_from"][key])
    path = f"_{key}" if key in row.get("private", ()) else key
    is_choice = key.endswith(("_type", "_method", "_intensity"))
    is_enum = is_choice and not isinstance(row.get("choices", {}).get(key), list)
    return attrgetter(f"{path}.value" if is_enum else path)


def _fresh(values: Config) -> Config:
    """A part of the table that a program may change."""
    return {key: list(value) if type(value) is list else value for key, value in values.items()}


class _Tabled(Component):
    """A component whose class has a row under `components` in the table.

    required, optional   the constructor's parameters, which become attributes
    floats, choices      those that are converted; all others are kept as given
    private              those that a program cannot read back or change, kept under a leading underscore
    attributes           further attributes, with their first values
    exports              the keys of `to_dict()`
    exported_from        where one of them is not the attribute of its name
    state, outputs_data  these dicts before any simulation; an attribute of the same name takes precedence
    loads_by_default, loads_always   where `from_dict()` departs from the constructor
    """

    _row: ClassVar[Config]
    _exports: ClassVar[dict[str, Callable[[Any], Any]]]
    _starts_initialized: ClassVar[bool] = True

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def __init_subclass__(cls) -> None:
        if cls.__module__.rpartition(".")[0] != __package__ or cls.__name__.startswith("_"):
            return  # no row of its own
        row = cls._row = FACTS["components"][cls.__name__]
        cls._exports = {
            key: _reader(row, key)
            for key in ["component_id", "component_type", "name", *row.get("exports", ())]
        }
        defaults = dict.fromkeys(["self", *row["required"]], Parameter.empty) | row["optional"]
        names = list(defaults)[1:]
        signature = Signature(
            [Parameter(key, Parameter.POSITIONAL_OR_KEYWORD, default=it) for key, it in defaults.items()]
        )

        def construct(self: _Tabled, *args: Any, **kwargs: Any) -> None:
            given = row["optional"] | dict(zip(names, args, strict=False)) | kwargs
            # Binding is slow, so it is only asked to name the fault of a call that does not fit.
            if given.keys() != set(names) or len(args) > len(names) or kwargs.keys() & names[: len(args)]:
                try:
                    signature.bind(self, *args, **kwargs)
                except TypeError as error:
                    raise TypeError(f"{cls.__name__}(): {error}") from None
            self._construct(given)

        vars(construct)["__signature__"] = signature
        type.__setattr__(cls, "__init__", construct)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Each class gets its own, with the signature of its row."""

    def _construct(self, arguments: Config) -> None:
        row, kind = self._row, ENUMS["ComponentType"](self._row["type"])
        Component.__init__(self, arguments.pop("component_id"), kind, arguments.pop("name"))
        for key, choices in row.get("choices", {}).items():
            arguments[key] = choose(key, arguments[key], choices)
        for key in row.get("floats", ()):
            arguments[key] = float(arguments[key])
        for key in row.get("private", ()):
            arguments[f"_{key}"] = arguments.pop(key)
        vars(self).update(_fresh(row["attributes"]), **arguments)
        self._derive()
        if self._starts_initialized:
            self.initialize()

    def _derive(self) -> None:
        """Work out what the arguments leave open."""

    def _settle(self, state: Config) -> None:
        """Take from an initial state what is more than a counter."""

    def step(self, t: float, dt: float, inputs: Config) -> Any:
        return simulation()

    def initialize(self, initial_state: Config | None = None) -> None:
        given, own, row = initial_state or {}, vars(self), self._row
        for key, first in row["attributes"].items():
            if (value := given.get(key)) is not None and key in row.get("state", ()):
                own[key] = type(first)(value)
        self._settle(given)
        for part in ("state", "outputs_data"):
            first = _fresh(row.get(part, {}))
            own[part] = first | {key: own[key] for key in first.keys() & own.keys()}
        self._initialized = True

    def to_dict(self) -> Config:
        return {key: read(self) for key, read in self._exports.items()}

    @classmethod
    def from_dict(cls, config: Config) -> Self:
        return cls._load(config)

    @classmethod
    def _load(cls, config: Config, **given: Any) -> Self:
        row, component_id = cls._row, config["component_id"]
        saved = {key: config[key] for key in row["optional"] if key in config}
        arguments = row["optional"] | row.get("loads_by_default", {}) | saved | row.get("loads_always", {})
        arguments.pop("rng_seed", None)
        component = cls(component_id=component_id, **arguments | given)
        if "state" not in row["exports"]:
            component.initialize(config)
            return component
        component.inputs, component.outputs = config.get("inputs", []), config.get("outputs", [])
        if "state" in config:
            component.initialize(config["state"])
        return component


class CHP(_Tabled): ...


class Boiler(_Tabled): ...


class Flare(_Tabled): ...


class HeatingSystem(_Tabled): ...


class BiogasUpgrading(_Tabled):
    @property
    def capacity_m3_per_day(self) -> Any:
        return 24.0 * self.capacity_m3h


class GasStorage(_Tabled):
    def _derive(self) -> None:
        self.stored_volume_m3 = self._initial_fill_fraction * self.capacity_m3

    def _settle(self, state: Config) -> None:
        stored = float(state.get("stored_volume_m3", self.stored_volume_m3))
        self.stored_volume_m3 = max(0.0, min(stored, self.capacity_m3))
        self.pressure_setpoint_bar = state.get("pressure_setpoint_bar", self.pressure_setpoint_bar)


def storage_for(tank_id: str, tank_name: str, gas_space: float) -> GasStorage:
    return GasStorage(f"{tank_id}_storage", capacity_m3=max(50.0, gas_space), name=f"{tank_name} Gas Storage")


class Digester(_Tabled):
    _starts_initialized = False

    def _derive(self) -> None:
        self._V_liq_max = float(self.V_liq)
        self._dynamic_volume = bool(self._dynamic_volume)
        self.gas_storage = storage_for(self.component_id, self.name, float(self.V_gas))
        self.adm1 = ADM1(self.feedstock, self.V_liq, self.V_gas, self.T_ad, self._backend)
        self.adm1._tank = self

    def _settle(self, state: Config) -> None:
        if state.get("adm1_state") is None:
            self.adm1_state = [0.01] * STATE_SIZE
        self.gas_storage.initialize()
        if self._dynamic_volume:
            self.V_liq = self.adm1.V_liq = max(1e-6, self._initial_fill_fraction * self._V_liq_max)

    @classmethod
    def from_dict(cls, config: Config, feedstock: Any = None) -> Self:
        return cls._load(config, feedstock=feedstock, backend=config.get("adm1_backend"))

    def set_temperature(self, T_ad: float, rebuild_state: bool = False) -> None:
        self.T_ad = float(T_ad)
        if rebuild_state and self.feedstock is None:
            raise RuntimeError(f"{self.component_id!r} has no feedstock to rebuild its state from")

    def set_feedstock(self, feedstock: Any, Q_substrates: Any = None, rebuild_state: bool = True) -> None:
        self.feedstock = feedstock
        if Q_substrates is not None:
            self.Q_substrates = list(Q_substrates)

    def apply_calibration_parameters(self, parameters: Config) -> None:
        self.adm1.set_calibration_parameters(parameters)

    def get_calibration_parameters(self) -> Config:
        return self.adm1.get_calibration_parameters()

    def clear_calibration_parameters(self) -> None:
        self.adm1.clear_calibration_parameters()


class Separator(_Tabled):
    def _derive(self) -> None:
        usual = FACTS["separators"][self.separator_type.value]
        vars(self).update({key: value for key, value in usual.items() if getattr(self, key) is None})


class Pump(_Tabled):
    def _derive(self) -> None:
        by_size = FACTS["pump_efficiencies"][self.pump_type.value]
        self.efficiency = self.efficiency or by_size[bisect_right((10, 50), self.Q_nom)]
        self.actual_efficiency = self.efficiency


class Mixer(_Tabled):
    def _derive(self) -> None:
        usual, volume = FACTS["mixers_at_2000"][self.mixer_type.value], self.tank_volume
        self.on_time_fraction = min(1.0, max(0.0, self.on_time_fraction))
        width = self.tank_diameter = self.tank_diameter or (volume / 1.178) ** (1 / 3)
        self.tank_height = self.tank_height or volume / (math.pi / 4 * width**2)
        self.impeller_diameter = self.impeller_diameter or usual["impeller_over_tank_diameter"] * width
        self.operating_speed = self.operating_speed or usual["operating_speed"] * (2000.0 / volume) ** (1 / 3)
        power = usual["power_installed"][self.mixing_intensity.value]
        self.power_installed = self.power_installed or power * volume / 2000.0

    def _settle(self, state: Config) -> None:
        # Text, or the complex root of a negative volume, is refused here as in the real library.
        turns = self.operating_speed / 60.0
        self.reynolds_number = self.fluid_density * turns * self.impeller_diameter**2 / self.fluid_viscosity
        if max(self.reynolds_number, 0.0) and turns > 1e-6:
            _ = self.tank_height / self.tank_diameter


class Feeder(_Tabled):
    def _derive(self) -> None:
        feeder, substrate = self.feeder_type, self.substrate_type
        if substrate is not None:
            substrate = choose("substrate_type", substrate, "SubstrateCategory")
        if feeder is None:
            feeder = FACTS["feeder_for"][substrate or "solid"]
        self.feeder_type = choose("feeder_type", feeder, "FeederType")
        usual = FACTS["feeders"][self.feeder_type.value]
        self.substrate_type = substrate or ENUMS["SubstrateCategory"](usual["substrate_type"])
        power = usual["power_at_2400"].get(self.substrate_type.value)
        if power is None:
            raise ValueError(
                f"a {self.feeder_type.value} feeder cannot move {self.substrate_type.value} feed"
            )
        self.dosing_accuracy = self.dosing_accuracy or usual["dosing_accuracy"]
        self.power_installed = self.power_installed or max(1.0, power * self.Q_max / 2400)


class SubstrateStorage(_Tabled):
    def _derive(self) -> None:
        given, self.capacity = self.capacity, float(self.capacity)
        self.current_level = float(min(self._initial_level, given))
        vars(self).update(FACTS["stored_substrates"][self.substrate_type.value])
        if not self.degradation_rate:
            kind, warmth = self.storage_type.value, 2.0 ** ((self.temperature - 288.15) / 10)
            factor = min(warmth, 1.2) if kind.endswith("_tank") else warmth
            self.degradation_rate = FACTS["degradation_at_15C"][kind] * factor

    def _settle(self, state: Config) -> None:
        if state:
            self.current_level = min(float(state.get("current_level", self.current_level)), self.capacity)
