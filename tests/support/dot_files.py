"""Random graphs in the dot language, spelled in every way that it allows."""

NAMES = ["a", "b", "c", "D_1", "été", "7", "-2", ".5", "1.50", '"a"', '"x y"', '"node"', r'"q\"r"', '"m" + "n"', "<h>"]
GAPS = [" "] * 12 + ["\n", "\t", " /* a -> { */ ", ' // "\n', "\n# 1 line\n"]
LABELS = ["one", '""', "3", '"two words"', r'"up\ndown\l"', r'"\G"', '"con\\\ntinued"', '"a<b>|{c}"', '"R&amp;D"']
LABELS += ['"first\nsecond"', r'"back\\slash"', '"in" + "parts"', "<x<br/>y &lt; z>", "<<b>bold</b>>"]
ATTRIBUTES = {
    "node": {
        "label": [*LABELS, r'"\N!"'],
        "URL": ['"p.html"', r'"\N.html"', '""', "<m.html>"],
        "shape": ["box", "oval"],
    },
    "edge": {
        "label": [*LABELS, r'"\T to \H"'],
        "style": ["dashed", "solid", "invis"],
        "dir": ["back", "forward"],
        "key": ["j", "k"],
    },
    "graph": {"label": LABELS},
}


class RandomDot:
    def __init__(self, random, subgraph_names=("s", "t", "cluster_1", '"cluster 2"')):
        self.random, self.subgraph_names = random, subgraph_names
        self.strict, self.directed = random.random() < 0.3, random.random() < 0.7

    def text(self):
        return "".join(token + self.random.choice(GAPS) for token in self.tokens())

    def tokens(self):
        opening = [self.keyword("strict")] * self.strict + [self.keyword("digraph" if self.directed else "graph")]
        return [*opening, self.random.choice(["G", '"a; {name}"']), *self.body(0)]

    def keyword(self, word):
        return self.random.choice([word, word, word.upper(), word.title()])

    def body(self, depth):
        yield "{"
        for _ in range(self.random.randint(0, 3) if depth else self.random.randint(3, 9)):
            yield from self.statement(depth)
            yield from [";"] * self.random.randint(0, 1)
        yield "}"

    def statement(self, depth):
        choice = self.random.random()
        if choice < 0.25:
            kind = self.random.choice(list(ATTRIBUTES))
            yield from (self.keyword(kind), *self.attributes(kind, least=1, depth=depth))
        elif choice < 0.3:
            yield from ("label", "=", self.random.choice(LABELS))
        else:
            arrows = self.random.choice([0, 0, 1, 1, 1, 2])
            yield from self.operand(depth)
            for _ in range(arrows):
                yield from ("->" if self.directed else "--", *self.operand(depth))
            yield from self.attributes("edge" if arrows else "node", least=0, depth=depth)

    def operand(self, depth):
        if depth < 3 and self.random.random() < 0.3:
            named = [self.keyword("subgraph"), self.random.choice(self.subgraph_names)]
            yield from (*named[: self.random.choice([0, 1, 2, 2, 2])], *self.body(depth + 1))
            return
        for number in range(self.random.choice([1, 1, 1, 2])):
            yield from [","] * bool(number)
            yield self.random.choice(NAMES)
            yield from self.random.choice([[]] * 8 + [[":", "n"], [":", '"p"', ":", "sw"]])

    def attributes(self, kind, least, depth):
        # Within a subgraph, a key makes Graphviz break its own rule of one edge for each pair of a strict graph.
        names = [name for name in ATTRIBUTES[kind] if not (name == "key" and self.strict and depth)]
        for _ in range(self.random.randint(least, 2)):
            yield "["
            for name in self.random.choices(names, k=self.random.randint(0, 2)):
                yield from (name, "=", self.random.choice(ATTRIBUTES[kind][name]), self.random.choice(["", ",", ";"]))
            yield "]"
