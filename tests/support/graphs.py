"""Graphs in Doxygen's style, laid out by the real dot."""

import subprocess
from collections import Counter
from dataclasses import dataclass

from support.programs import need

ROOT = "src/app/main.cpp"
FILE_NAME = "main_8cpp__incl"


@dataclass
class Includes:
    """What each file includes, in order. Names without a dot are system headers, which get no link."""

    includes: dict

    def walk(self):
        """Files in the order in which Doxygen numbers them, and the edges between them."""
        order, edges = [], []

        def visit(name):
            order.append(name)
            for other in self.includes.get(name, ()):
                edges.append((name, other))
                if other not in order:
                    visit(other)

        visit(ROOT)
        return order, edges

    def dot_source(self, numbers=None, long_ids=False):
        order, edges = self.walk()
        number = dict(zip(order, numbers or range(1, len(order) + 1), strict=True))
        lines = [f'digraph "{ROOT}" {{', 'node [fontname="Helvetica",fontsize=10,shape=box,height=0.2,width=0.4];']
        declared = set()

        def declare(name):
            if name not in declared:
                declared.add(name)
                link = f',URL="${name.rpartition("/")[2].replace(".", "_8")}.html"' * ("." in name and name != ROOT)
                label = name.replace("/", "\\l/") if len(name) > 14 else name
                fill = "grey75" if name == ROOT else "white"
                own_id = f',id="Node{number[name]:06}"' * long_ids
                lines.append(
                    f'Node{number[name]} [label="{label}",style=filled,fillcolor={fill},tooltip=" "{link}{own_id}];'
                )

        declare(ROOT)
        for count, (tail, head) in enumerate(edges, 1):
            own_id = f',id="edge{count}_Node{number[tail]:06}_Node{number[head]:06}",tooltip=" "' * long_ids
            lines.append(f"Node{number[tail]} -> Node{number[head]} [color=midnightblue{own_id}];")
            declare(head)
        return "\n".join([*lines, "}"])

    def files(self, **options):
        source = self.dot_source(**options)
        return {f"{FILE_NAME}.svg": dot(source).replace('href="$', 'href="'), f"{FILE_NAME}.map": dot(source, "cmapx")}


def dot(source, format="svg"):
    return subprocess.run([need("dot"), f"-T{format}"], input=source, capture_output=True, text=True, check=True).stdout


def random_includes(rng, size):
    headers = [rng.choice([f"h{n}.h", f"library/part{n}.hpp"]) for n in range(size)]
    names = [ROOT, *headers, "vector", "map", "string", "cstdint"]
    includes = {name: [] for name in [ROOT, *headers]}
    for index, name in enumerate(names[1:], 1):
        for includer in set(rng.choices(range(min(index, size + 1)), k=2)):
            includes[names[includer]].append(name)
    return Includes(includes)


def randomly_edited(rng, graph):
    includes = {name: list(others) for name, others in graph.includes.items()}
    for step in range(rng.randint(1, 3)):
        includer = rng.choice(list(includes))
        others = includes[includer]
        action = rng.choice(["new", "existing", "drop", "swap", "replace"])
        if action == "new":
            others.insert(rng.randint(0, len(others)), rng.choice([f"extra{step}.h", f"extra{step}"]))
        elif action == "existing" and (name := rng.choice(list(includes)[1:])) not in (*others, includer):
            others.append(name)
        elif action == "drop" and others and includer != ROOT:
            others.remove(rng.choice(others))
        elif action == "swap":
            rng.shuffle(others)
        elif action == "replace" and "map" in others and "set" not in others:
            others[others.index("map")] = "set"
    return Includes(includes)


def true_changes(before, after):
    (old_nodes, old_edges), (new_nodes, new_edges) = before.walk(), after.walk()
    return (
        Counter(new_nodes) - Counter(old_nodes),
        Counter(old_nodes) - Counter(new_nodes),
        Counter(new_edges) - Counter(old_edges),
        Counter(old_edges) - Counter(new_edges),
    )


def listed_changes(change):
    return (
        *(Counter(node.label for node in nodes) for nodes in (change.nodes_added, change.nodes_removed)),
        *(Counter((edge.tail, edge.head) for edge in edges) for edges in (change.edges_added, change.edges_removed)),
    )


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
