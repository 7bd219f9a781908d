"""The plant, its connections, its graph and the registry that loading goes through."""

import json
from dataclasses import dataclass, field
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, Self

from . import _components, _sensors
from ._components import Component, Config, Digester
from ._table import FACTS, simulation


class Connection:
    def __init__(
        self,
        from_component: str,
        to_component: str,
        connection_type: str = "default",
        split_fraction: float = 1.0,
    ) -> None:
        self.from_component, self.to_component = from_component, to_component
        self.connection_type, self.split_fraction = connection_type, float(split_fraction)

    def to_dict(self) -> Config:
        saved = {"from": self.from_component, "to": self.to_component, "type": self.connection_type}
        return saved if self.split_fraction == 1 else {**saved, "split_fraction": self.split_fraction}

    @classmethod
    def from_dict(cls, config: Config) -> Self:
        return cls(
            config["from"], config["to"], config.get("type", "default"), config.get("split_fraction", 1)
        )

    def __repr__(self) -> str:
        return f"<Connection {self.from_component} to {self.to_component}, {self.connection_type}>"


def _ends(connection: Connection) -> tuple[str, str]:
    return connection.from_component, connection.to_component


class ConnectionManager:
    def __init__(self) -> None:
        self.connections: list[Connection] = []

    def __len__(self) -> int:
        return len(self.connections)

    def add_connection(self, connection: Connection) -> None:
        alike = (it for it in self.connections if it.connection_type == connection.connection_type)
        if _ends(connection) in map(_ends, alike):
            raise ValueError(f"{connection} is there already")
        self.connections.append(connection)

    def remove_connection(self, from_component: str, to_component: str, connection_type: Any = None) -> bool:
        before = self.connections
        self.connections = [
            it
            for it in before
            if _ends(it) != (from_component, to_component)
            or connection_type not in (None, it.connection_type)
        ]
        return len(self.connections) < len(before)

    def get_connections_from(self, component_id: str) -> list[Connection]:
        return [it for it in self.connections if it.from_component == component_id]

    def get_connections_to(self, component_id: str) -> list[Connection]:
        return [it for it in self.connections if it.to_component == component_id]

    def get_dependencies(self, component_id: str) -> list[str]:
        return [it.from_component for it in self.get_connections_to(component_id)]

    def get_dependents(self, component_id: str) -> list[str]:
        return [it.to_component for it in self.get_connections_from(component_id)]

    def get_execution_order(self, component_ids: list[str]) -> list[str]:
        sorter = TopologicalSorter[str](dict.fromkeys(component_ids, ()))
        for source, target in map(_ends, self.connections):
            if source in component_ids and target in component_ids:
                sorter.add(target, source)
        try:
            return list(sorter.static_order())
        except CycleError:
            raise ValueError("the connections form a loop") from None

    def has_circular_dependency(self, component_ids: list[str]) -> bool:
        try:
            self.get_execution_order(component_ids)
        except ValueError:
            return True
        return False

    def get_connected_components(self, component_id: str) -> set[str]:
        reached: set[str] = set()
        new = {component_id}
        while new:
            reached |= new
            new = {end for ends in map(_ends, self.connections) if new & {*ends} for end in ends} - reached
        return reached - {component_id}

    def validate_connections(self, component_ids: list[str]) -> list[str]:
        faults = [
            f"no component {end}" for it in self.connections for end in _ends(it) if end not in component_ids
        ]
        return faults + ["the connections form a loop"] * self.has_circular_dependency(component_ids)

    def get_all_connections(self) -> list[Connection]:
        return list(self.connections)

    def clear(self) -> None:
        self.connections.clear()

    def to_dict(self) -> Config:
        return {"connections": [it.to_dict() for it in self.connections]}

    @classmethod
    def from_dict(cls, config: Config) -> Self:
        manager = cls()
        for saved in config.get("connections", ()):
            manager.add_connection(Connection.from_dict(saved))
        return manager


@dataclass
class Node:
    id: str
    ctype: str
    obligation: str = "given"
    auto: bool = False
    params: Config = field(default_factory=dict)


@dataclass
class Edge:
    src: str
    dst: str
    etype: str
    obligation: str = "given"
    confidence: str | None = None


@dataclass
class Graph:
    nodes: dict[str, Node]
    edges: list[Edge]

    def out_edges(self, nid: str, etype: str | None = None) -> list[Edge]:
        return [edge for edge in self.edges if edge.src == nid and etype in (None, edge.etype)]

    def in_edges(self, nid: str, etype: str | None = None) -> list[Edge]:
        return [edge for edge in self.edges if edge.dst == nid and etype in (None, edge.etype)]


def normalize_candidate(cand: Config) -> Graph:
    graph = Graph({}, [Edge(it["from"], it["to"], it["type"]) for it in cand.get("connections", ())])
    for saved in cand.get("components", ()):
        values: Config = {**saved, "name": None}
        node = Node(values.pop("component_id"), values.pop("component_type"))
        node.auto = node.ctype in ("storage", "flare")
        node.params = {key: value for key, value in values.items() if isinstance(value, int | float | str)}
        graph.nodes[node.id] = node
    return graph


class ComponentRegistry:
    def __init__(self) -> None:
        known = vars(_components) | vars(_sensors)
        self._classes: dict[str, Any] = {name: known[name] for name in FACTS["registered"]}

    def register(self, name: str, component_class: type) -> None:
        if self.is_registered(name):
            raise ValueError(f"the name {name!r} is taken")
        self._classes[name] = component_class

    def unregister(self, name: str) -> None:
        del self._classes[name]

    def create(self, name: str, component_id: str, **kwargs: Any) -> Any:
        return self._classes[name](component_id=component_id, **kwargs)

    def get_registered_components(self) -> dict[str, Any]:
        return dict(self._classes)

    def is_registered(self, name: str) -> bool:
        return name in self._classes

    def list_components(self) -> list[str]:
        return list(self._classes)


@cache
def get_registry() -> ComponentRegistry:
    return ComponentRegistry()


def register_component(name: str, component_class: type) -> None:
    get_registry().register(name, component_class)


def _restore(saved: Config, feedstock: Any) -> Any:
    """A file names types, not classes: any storage loads as a GasStorage; sensors and pumps do not load."""
    kind = saved["component_type"]
    if kind == "digester":
        if feedstock is None:
            raise ValueError("a plant with a digester cannot be loaded without a feedstock")
        return Digester.from_dict(saved, feedstock)
    for name, component_class in get_registry().get_registered_components().items():
        if name in FACTS["registered"] and FACTS["components"][name]["type"] == kind != "sensor":
            return component_class.from_dict(saved)
    raise ValueError(f"a component of type {kind!r} cannot be loaded")


class BiogasPlant:
    def __init__(self, plant_name: str = "Biogas Plant") -> None:
        self.plant_name, self.simulation_time = plant_name, 0.0
        self.components: dict[str, Component] = {}
        self.connections: list[Connection] = []

    step = simulate = simulation

    def add_component(self, component: Component) -> None:
        if component.component_id in self.components:
            raise ValueError(f"{component.component_id!r} already exists in the plant")
        self.components[component.component_id] = component

    def add_connection(self, connection: Connection) -> None:
        source, target = _ends(connection)
        for end in (source, target):
            if end not in self.components:
                raise ValueError(f"cannot connect to or from {end!r}: not found among the plant's ids")
        self.components[source].add_output(target)
        self.components[target].add_input(source)
        self.connections.append(connection)

    def initialize(self) -> None:
        for component in [it for it in self.components.values() if not it._initialized]:
            component.initialize()

    def _parts(self) -> Config:
        return {
            "components": [it.to_dict() for it in self.components.values()],
            "connections": [it.to_dict() for it in self.connections],
        }

    def to_graph(self) -> Graph:
        return normalize_candidate(self._parts())

    def visualize_graph(
        self, output_path: str | None = None, dpi: int = 150, title: str | None = None
    ) -> str:
        """Draws nothing."""
        return output_path or "graph.png"

    def to_json(self, filepath: str) -> None:
        saved = {"plant_name": self.plant_name, "simulation_time": self.simulation_time} | self._parts()
        with Path(filepath).open("w") as file:
            json.dump(saved, file, indent=2)

    @classmethod
    def from_json(cls, filepath: str, feedstock: Any = None) -> Self:
        saved = json.loads(Path(filepath).read_bytes())
        plant = cls(saved.get("plant_name", "Biogas Plant"))
        plant.simulation_time = saved.get("simulation_time", 0.0)
        for component in saved.get("components", ()):
            plant.add_component(_restore(component, feedstock))
        for connection in saved.get("connections", ()):
            plant.add_connection(Connection.from_dict(connection))
        return plant

    def get_summary(self) -> str:
        names = {key: it.name for key, it in self.components.items()}
        parts = [f"{it.name}: {it.component_type.value}" for it in self.components.values()]
        pipes = [
            f"{names[it.from_component]} -> {names[it.to_component]}: {it.connection_type}"
            for it in self.connections
        ]
        return "\n".join([f"{self.plant_name}", *parts, *pipes])
