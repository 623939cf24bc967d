from types import SimpleNamespace

import pytest
from support.doxygen import document
from support.folders import edited_copy
from support.sites import LEAN

CORE = {
    "README.md": "# Read me\n",
    "core/base.h": "#include <vector>\n/// A base.\nclass Base { public:\n/// Runs.\nvoid run();\n"
    "int size;\nprivate: int own; };\n",
    "ui/button.h": '#include "../core/base.h"\nnamespace ui {\nclass Button : public Base {};\n'
    "/// Makes one.\nButton make();\n}\n",
}
OLD = {
    f"old/old{n}.h": f'#include "../core/base.h"\nclass Old{n} : public Base {{ public: void go(); }};\n'
    for n in range(5)
}


@pytest.fixture(scope="session", params=[{}], ids=["plain"])
def builds(request, tmp_path_factory):
    """`fresh` has lost five classes of `first`. `kept` is `fresh` deployed over `first`."""
    folder = tmp_path_factory.mktemp("builds")
    options = LEAN | {"SEARCHENGINE": True, "DIRECTORY_GRAPH": True} | request.param
    first, fresh = document(CORE | OLD, folder / "first", **options), document(CORE, folder / "fresh", **options)
    return SimpleNamespace(first=first, fresh=fresh, kept=edited_copy(fresh, edited_copy(first, folder / "kept")))
