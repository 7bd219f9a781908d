"""A construction-only implementation of PyADM1ODE's building API. It simulates nothing.

The public modules have no files: `_facts.json` says which names each one offers.
"""

import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec

from . import _components, _configurator, _plant, _process, _sensors, _table

__version__: str = _table.FACTS["version"]


def _publish() -> None:
    offered = dict(_table.ENUMS, __version__=__version__, **_table.RECORDS, **_process.INERT)
    for source in (_components, _configurator, _plant, _process, _sensors):
        offered |= vars(source)
    for path in sorted(_table.FACTS["modules"].keys() - {""}):
        spec = ModuleSpec(__name__ + path, None, is_package=path in _table.FACTS["packages"])
        module = sys.modules[spec.name] = module_from_spec(spec)
        parent, _, child = spec.name.rpartition(".")
        setattr(sys.modules[parent], child, module)
    for path, names in _table.FACTS["modules"].items():
        namespace = vars(sys.modules[__name__ + path])
        namespace |= {name: offered[name] for name in names if name not in namespace}
        namespace["__all__"] = names


_publish()
