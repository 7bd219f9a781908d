"""The sensors, which fill in what a program leaves out from their type and their analyser."""

# Attributes come from the table, so one may be read before mypy has seen it assigned.
# mypy: disable-error-code="has-type"

from abc import abstractmethod
from operator import index
from typing import Any, Self

from ._components import Config, _Tabled
from ._table import FACTS, choose

_NEVER_NEGATIVE = ("accuracy", "sample_interval", *FACTS["analyzer_columns"])


class AbstractSensor(_Tabled):
    _starts_initialized = False

    @abstractmethod
    def step(self, t: float, dt: float, inputs: Config) -> Any: ...

    @abstractmethod
    def to_dict(self) -> Config: ...

    @classmethod
    @abstractmethod
    def from_dict(cls, config: Config) -> Self: ...

    def _derive(self) -> None:
        own = vars(self)
        self.measurement_range = tuple(self.measurement_range)
        own |= {key: float(max(0.0, own[key])) for key in _NEVER_NEGATIVE if key in own}
        self.output_key = self.output_key or f"{self.component_id}_measurement"
        seeds = self._rng_seed if isinstance(self._rng_seed, list | tuple) else [self._rng_seed]
        if any(seed is not None and index(seed) < 0 for seed in seeds):
            raise ValueError("rng_seed cannot be negative")

    def initialize(self, initial_state: Config | None = None) -> None:
        super().initialize(initial_state)
        self.outputs_data[self.output_key] = self.measured_value


class _Sensor(_Tabled):
    """What the three sensors share. It precedes `AbstractSensor`, so it supplies the abstract methods."""

    _family: str
    _starts_initialized = True
    step = _Tabled.step

    def to_dict(self) -> Config:
        return _Tabled.to_dict(self) | {"measurement_range": list(self.measurement_range)}

    @classmethod
    def from_dict(cls, config: Config) -> Self:
        usual = cls._row["loads_by_default"]["measurement_range"]
        return cls._load(config, measurement_range=tuple(config.get("measurement_range", usual)))

    def _derive(self) -> None:
        own, kind = vars(self), f"{self._family}Sensor"
        self.sensor_type = _named("sensor_type", self.sensor_type, f"{kind}Type")
        own |= {key: own[key] or usual for key, usual in FACTS["sensors"][kind][self.sensor_type].items()}
        if kind in FACTS["analyzers"]:
            method = _named("analyzer_method", self.analyzer_method, f"{self._family}AnalyzerMethod")
            usual = zip(
                FACTS["analyzer_columns"], FACTS["analyzers"][kind][self.sensor_type][method], strict=True
            )
            own |= {key: value for key, value in usual if own[key] is None} | {"analyzer_method": method}
        if "cross_sensitivity" in own:
            self.cross_sensitivity = dict(self.cross_sensitivity or {})
        if "temperature_signal_key" in own and self.sensor_type != "pH":
            self.temperature_signal_key = None
        super()._derive()


def _named(what: str, value: Any, enum: str) -> Any:
    word = value.strip()
    return choose(what, FACTS["aliases"][enum].get(word.lower(), word), enum)


class PhysicalSensor(_Sensor, AbstractSensor):
    _family = "Physical"


class ChemicalSensor(_Sensor, AbstractSensor):
    _family = "Chemical"


class GasSensor(_Sensor, AbstractSensor):
    _family = "Gas"
