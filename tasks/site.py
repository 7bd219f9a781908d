"""A plant file worked through: what its main text states, and the plant that stands after the addendum."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import chain, pairwise, product

from biogasbench.tasks.description import Pipe
from biogasbench.tasks.kinds import Quantity, table
from biogasbench.tasks.plant import MAX_CONNECTIONS, Connection, ExpectedValue
from biogasbench.tasks.plant_file import Amendment, PlantFile, Unit
from biogasbench.tasks.values import DERIVATIONS, Stated, expect, parse_value


@contextmanager
def _field(name: str) -> Iterator[None]:
    """Names the field in a ValueError."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


class Site:
    """Raises ValueError, naming the field, where the file contradicts itself."""

    def __init__(self, file: PlantFile) -> None:
        self.file = file
        self.first_stated: dict[str, dict[str, Stated]] = {}
        """By unit and quantity, before the addendum, with what `like` takes over."""
        for id, unit in file.components.items():
            self.first_stated[id] = self._read_unit(id, unit)
        self.pipes: list[Pipe] = []
        self.links: list[Connection] = []
        for medium, routes in file.connections.items():
            with _field(f"connections.{medium}"):
                self._read_routes(medium, routes)

        self.values = {id: dict(stated) for id, stated in self.first_stated.items()}
        self.running = {id for id, unit in file.components.items() if unit.status == "ordered"}
        withdrawn = {amendment.withdraw for amendment in file.addendum}
        for number, amendment in enumerate(file.addendum, 1):
            with _field(f"addendum, item {number}"):
                self._check(amendment, number)
                if number not in withdrawn:
                    self._apply(amendment)
        self.links = [
            link for link in dict.fromkeys(self.links) if {link.source, link.target} <= self.running
        ]
        self.expected = {id: self.expected_values(id) for id in file.components if id in self.running}
        """The scored values of each unit in operation."""
        with _field("withheld"):
            for key in file.withheld:
                self._check_withheld(key)

    def quantity(self, id: str, name: str) -> Quantity:
        quantities = table().kinds[self._unit(id).kind].quantities
        if name not in quantities:
            known = ", ".join(quantities) or "none"
            raise ValueError(f"{name!r} is no quantity of a {self._unit(id).role}; it has {known}")
        return quantities[name]

    def expected_values(self, id: str, without: Collection[str] = ()) -> dict[str, ExpectedValue]:
        """The scored values that follow from what is stated of a unit, less the quantities `without`."""
        stated = {name: value for name, value in self.values[id].items() if name not in without}
        values = {}
        for name, quantity in table().kinds[self._unit(id).kind].quantities.items():
            if not quantity.scored:
                continue
            with _field(f"components.{id}.{name}"):
                if value := expect(name, quantity, stated):
                    values[name] = value
                elif name == "V_liq" and not without and stated.keys() & chain(*DERIVATIONS[name]):
                    raise ValueError(
                        "cannot be computed; add the missing dimension, fill_fraction or freeboard"
                    )
        return values

    def changed_value(self, amendment: Amendment) -> tuple[str, str, Stated]:
        id, _, name = str(amendment.change).partition(".")
        stated = self._parse(id, name, str(amendment.to))
        if stated.base:
            raise ValueError("an amendment states its value outright, not by another unit")
        return id, name, stated

    def route(self, text: str) -> list[tuple[str, ...]]:
        """The stages of "F1, F2 -> N1 -> G1"."""
        stages = [
            tuple(id.strip() for id in stage.split(",")) for stage in text.replace("→", "->").split("->")
        ]
        if len(stages) < 2:
            raise ValueError(
                f"{text!r} has no arrow; write a route on a line of its own, as `- F1, F2 -> N1`"
            )
        for stage in stages:
            for id in stage:
                self._unit(id)
        return stages

    def single_link(self, text: str) -> tuple[str, str]:
        match self.route(text):
            case [(source,), (target,)]:
                return source, target
        raise ValueError(f"{text!r} must be one connection, as `N1 -> S1`")

    def followers(self, id: str, name: str) -> list[str]:
        """The units whose value is stated by way of this one's."""
        return [o for o, stated in self.first_stated.items() if name in stated and stated[name].base == id]

    def _unit(self, id: str) -> Unit:
        if id not in self.file.components:
            raise ValueError(f"there is no component {id!r}")
        return self.file.components[id]

    def _earlier(self, id: str, kind: str) -> dict[str, Stated]:
        if self._unit(id).kind != kind or id not in self.first_stated:
            raise ValueError(f"{id} must be of the same kind and stand earlier in the file")
        return self.first_stated[id]

    def _parse(self, id: str, name: str, text: str) -> Stated:
        def of_unit(other: str) -> Stated:
            if name not in self._earlier(other, self._unit(id).kind):
                raise ValueError(f"{other} states no {name}")
            return self.first_stated[other][name]

        return parse_value(text, self.quantity(id, name), of_unit)

    def _read_unit(self, id: str, unit: Unit) -> dict[str, Stated]:
        with _field(f"components.{id}"):
            if unit.instead_of:
                self._earlier(unit.instead_of, unit.kind)
            inherited = self._earlier(unit.like, unit.kind) if unit.like else {}
        stated = {name: self._parse(id, name, f"as {unit.like}") for name in inherited}
        for name, text in (unit.model_extra or {}).items():
            with _field(f"components.{id}.{name}"):
                stated[name] = self._parse(id, name, str(text))
        return stated

    def _read_routes(self, medium: str, routes: tuple[str, ...]) -> None:
        if medium not in table().media:
            raise ValueError(f"unknown type; use one of {', '.join(table().media)}")
        for stages in map(self.route, routes):
            for sources, targets in pairwise(stages):
                if len(self.links) + len(sources) * len(targets) > MAX_CONNECTIONS:
                    raise ValueError(f"more than the limit of {MAX_CONNECTIONS} connections")
                if set(sources) & set(targets):
                    raise ValueError(f"{sources[0]} cannot feed itself")
                self.pipes.append(Pipe(medium=medium, sources=sources, targets=targets))
                self.links += [
                    Connection(source=s, target=t, type=medium) for s, t in product(sources, targets)
                ]

    def _check(self, amendment: Amendment, number: int) -> None:
        """Also for an item that is withdrawn later, since the input still shows it."""
        if amendment.change:
            id, name, _ = self.changed_value(amendment)
            if name not in self.first_stated[id]:
                raise ValueError(f"{id} states no {name} to change")
            if amendment.change in self.file.withheld:
                raise ValueError(f"it gives away {amendment.change}, which is withheld")
        elif amendment.reroute:
            self.single_link(str(amendment.to))
            if table().media[self._rerouted(amendment).type].fact in self.file.withheld:
                raise ValueError("it gives away a route that is withheld")
        elif amendment.order and self._unit(amendment.order).status not in ("option", "alternative"):
            raise ValueError(f"{amendment.order} is neither an option nor an alternative")
        elif amendment.cancel:
            self._unit(amendment.cancel)
        elif (earlier := amendment.withdraw) is not None and (
            not 0 < earlier < number or self.file.addendum[earlier - 1].withdraw
        ):
            raise ValueError("`withdraw` takes the number of an earlier item that is no withdrawal")

    def _rerouted(self, amendment: Amendment) -> Connection:
        ends = self.single_link(str(amendment.reroute))
        found = {link for link in self.links if (link.source, link.target) == ends}
        if len(found) != 1:
            raise ValueError(f"there must be exactly one connection {amendment.reroute}")
        return found.pop()

    def _apply(self, amendment: Amendment) -> None:
        if amendment.change:
            id, name, stated = self.changed_value(amendment)
            self.values[id][name] = stated
        elif amendment.reroute:
            old = self._rerouted(amendment)
            source, target = self.single_link(str(amendment.to))
            new = Connection(source=source, target=target, type=old.type)
            self.links = [new if link == old else link for link in self.links]
        elif amendment.cancel:
            self.running.discard(amendment.cancel)
        elif amendment.order:
            self.running.add(amendment.order)
            if replaced := self._unit(amendment.order).instead_of:
                self.running.discard(replaced)
                swap = {replaced: amendment.order}
                self.links = [
                    Connection(
                        source=swap.get(c.source, c.source), target=swap.get(c.target, c.target), type=c.type
                    )
                    for c in self.links
                ]

    def _check_withheld(self, key: str) -> None:
        routes = {medium.fact: name for name, medium in table().media.items()}
        if key in routes:
            if not any(link.type == routes[key] for link in self.links):
                raise ValueError(f"{key}: the plant has no {routes[key]} connection")
            return
        id, _, name = key.partition(".")
        if id not in self.running or name not in self.first_stated[id]:
            raise ValueError(f"{key!r} is no stated value of the plant, nor one of {', '.join(routes)}")
        like = self._unit(id).like
        if self.followers(id, name) or (like and name in self.first_stated[like]):
            raise ValueError(f"{key} is tied to another unit's value; withhold one that stands alone")
