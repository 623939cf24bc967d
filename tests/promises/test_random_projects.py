"""docdiff's two promises, on random projects under random settings of the real Doxygen.

Each comparison is made from folders, from commits, from deploys that name their source, and from the bare patch.
DOCDIFF_SEEDS=100-400 tries more.
"""

import pytest
from support.seeds import seeds
from support.trials.trial import Trial

HARD_SEEDS = [
    969,  # The hunks of a numbered page show a new include, and not the page's full title.
    1003,  # A limit of two nodes leaves a class alone in its image map.
    1075,  # A class goes whose members have pages of their own, with hidden scopes.
    1077,  # A truncated image map lacks a base that the page names.
    1078,  # Two files of one name lose their folders.
    1102,  # A header is renamed while private members leave the documentation.
    1129,  # A patch starts to list inherited members among a class's own.
    1177,  # A base gets a page, and its members are then marked as inherited.
    2054,  # A patch switches SHORT_NAMES, and removes a line which names an old class.
    3027,  # Only the files that have a namesake show their folders, and a rule names a folder.
    3141,  # A patch shows a file's name without its folder, and a rule names that folder.
    5138,  # A header loses its listing, its only page, and with it its place in the graphs.
    5152,  # The pages of files and their listings are switched off together.
    7101,  # Only the hierarchy draws a template's new base, and a patch hides the template's parameters.
    7152,  # Inherited members are inlined into a class that otherwise does not list them.
]
HARD_SEEDS_WITH_INPUT_SETTINGS = [
    22005,  # A listing leaves an include unlinked, and a namesake of the header has only a listing.
    22032,  # A patch switches included-by graphs on, and edits the includer's page below its includes.
    24018,  # A limit of three nodes cuts a base from an inheritance graph, and marks no node as truncated.
    26030,  # A patch shows a new class with two bases, of which one derives from the other.
    26088,  # A sentence names a base that is a template without a page.
    26128,  # A setting lets in a header, whose namesake has a listing in both builds.
    26219,  # A patch lowers the limit on nodes, and holds only the graph of a base.
    26340,  # A header loses its namesake, and with it the folder in its title and in its page's name.
    26345,  # A file goes, and a setting makes a header that it included look moved.
    26407,  # A patch deletes the dot file of a graph that stays.
    26435,  # A setting takes one header out, and its namesake in.
    26442,  # A listing drops the link of an include, since the header gets a namesake.
    26498,  # A class gains a base while its graphs turn from PNG to SVG.
    26546,  # Git sets the listing of a header that leaves the site against that of another.
    27031,  # A listing joins the line that opens a namespace to the include above it.
    27110,  # A header shows one more of its folders, since a setting lets in a namesake.
    28067,  # A file gains the namesake of a header that it includes, and no title shows a folder.
    28145,  # A patch hides a private member, while another class loses one that reads the same.
    28214,  # A patch respells the page of a template, and only a graph shows its parameters.
    28232,  # A setting hides a member in the UML box of a class that is renamed.
    28233,  # A setting takes a template out, and Doxygen makes up a page for its instance.
    28258,  # A setting hides a base, and the diagram draws that one's base in its place.
    28292,  # A graph from which a base was cut gets too big to draw, and a sentence names all bases.
    28364,  # A setting takes out the only file by which a folder depends on another, and lets in a subfolder.
    28372,  # A setting lets in a class, and hides its base.
    28509,  # A header goes while an unlike namesake comes, and the source is at hand.
    28539,  # The same, and other files had included the one that goes.
    28622,  # A file loses its include of a header beside it, and keeps that of a namesake.
    28725,  # A listing drops the link of an include, while the namesakes of its header cannot be matched.
    28775,  # Without diagrams, a patch shows of a lost base only that its inherited members go.
    29017,  # A header moves into a folder that a setting leaves out, and its includer follows it.
    29049,  # A setting lets in a template, for which Doxygen had made up a page.
    29083,  # A class goes that had written over the pages of the members that it inherited.
    29116,  # A file gets its first page while the header that it includes goes.
    29155,  # One setting hides an overload while another shows a second.
    29158,  # Files get their first pages while a header that had none goes.
    30013,  # A patch edits the head of a class, while a limit on nodes had cut its other base.
    30162,  # A member gets another access, while a setting expands its macro.
    30179,  # A class is renamed, while a setting expands the macros of its members.
    30271,  # Settings hide one base of a class, and show its other.
    32134,  # A setting hides a base, no listing shows that, and the diagram draws that one's base in its place.
    33323,  # A limit on nodes had cut a base, which another class that goes had too.
    34009,  # Three headers have one title, and git sets the listing of one against that of another.
    34100,  # A header goes, a setting lets in its namesake, and no title shows a folder.
    35152,  # A patch without listings lifts a limit of three nodes, which had cut a base from a map.
    35163,  # A header moves, and a setting gives its includers more includes, as a merge would.
    35352,  # An empty header is renamed, while a setting lets in a namesake that declares a class.
    36000,  # Numbered pages give two headers one title, and the other build tells them apart.
    36134,  # Settings hide one overload and show another, in a patch without listings.
    38415,  # A patch edits the line of a member, while a setting gives it another access.
    40100,  # A setting lets in the namesake of an included header, and no title shows a folder.
    40547,  # In a patch, the number of an included file's page passes to a new file.
    40620,  # A patch switches class graphs off, and moves every page.
    43060,  # A setting shows the folders, and a rule for their prefix fits the wrong one of two namesakes.
    45441,  # A class lists an inherited member twice, and Doxygen gives one copy the wrong access.
    45887,  # One overload becomes private, while a setting shows another.
    45979,  # A setting takes a header out of the include graphs, and leaves its included-by graph as it is.
    47062,  # A patch switches SHORT_NAMES, and the only page of a file seems to go with its includes.
    48516,  # A setting unlinks a header in the graphs, while its includer's page still links to it.
    49500,  # A patch hides the folders of all files, while another directory leaves the site.
    50079,  # A template loses its page, and only the hierarchy draws it without its arguments.
    50530,  # One overload gets a parameter, while a setting shows another that is more like it.
    50725,  # A setting lets in two headers that have the title of a third, and each has a listing.
    50734,  # Of two settings that hide a class, only one takes it out of the graphs of those that use it.
    51034,  # A setting makes an overload private that only the class's box had shown.
    51581,  # Two headers have one title, and seem to close a cycle as one includes a file that includes the other.
    52666,  # Settings swap a header for an unrelated one, which has a like name and the same includer.
    53569,  # A variable enters its class's box as its type leaves the site. A limit had cut off its arrow.
    53579,  # The page of a template's member has an instance of the template in its title.
    53608,  # A setting takes out a header whose title is an absolute path, and a namesake comes.
    54020,  # A patch changes the extension of numbered pages, so that git follows each to its new number.
    55304,  # A hidden class leaves an empty row among the derived classes of a diagram, as the class itself does.
    56117,  # A header goes, and a listing's new include of that name may mean either of two namesakes.
    56275,  # Only the hunks of a listing show a new base, and a rule names the namespace of its class.
    56338,  # A page shows a new include of which the file's identity is in doubt, while graphs come in bulk.
    57221,  # The access of a base changes, which is an instance of a template without a page.
    57513,  # A header goes, and only its own graph had shown that a file includes it.
    57599,  # A setting takes out a class, for which Doxygen makes up a page without the base that a map had shown.
    58220,  # A setting lets a member's type into a graph, and the hunks of the page do not reach that member.
    59203,  # A member loses its comment, and with it its row, on a site without listings.
    60242,  # A patch stops repeating brief descriptions, and reorders the sections of members.
    1001114,  # A cycle leads through a header that has neither a comment nor a listing.
    1005442,  # Settings hide an overload without parameters, and show another.
    1001142,  # A patch shows a member's brief description, and on one side a section that does not repeat it.
    1002512,  # A file takes over the number of a header that it had included, whose own page a patch does not name.
    1015885,  # A map is drawn from left to right, and by chance no box lies level with its root.
    1010027,  # A new header takes over the short name and the page of a namesake, which then shows a folder.
    1001564,  # A setting unlinks a file in the included-by graphs of its headers.
    1011101,  # A site shows bases only in its index of the hierarchy and in inherited members.
    1004056,  # A patch shows too little of its pages to tell that Doxygen made them.
    1010047,  # Two headers of one title each move up a number, and a patch hides the title that stays.
    1010055,  # A patch gives a file its first page, which links to a header by a number that nothing else explains.
    1015805,  # A header goes, and its includer is one of two numbered pages with one title.
    1017150,  # A header gets its first included-by graph, while graphs of classes come in bulk.
    1007268,  # A setting shows the folder of an includer that has no page.
    1017496,  # A renumbering patch shows the two sides of a class's box in the hunks of different files.
    63098,  # Graphs turn from PNG to SVG, and only then show which instance of a template is a base.
    1015805,  # numbered pages of two files with one title were confirmed as added and as moved
    66230,  # a namesake's listing kept its address, and was confirmed as both removed and added
    67061,  # a lost include of a namesake was taken for that of a header that the site names by its absolute path
    68095,  # a header went while the earlier build showed no files at all
]


@pytest.fixture(scope="module", params=[*seeds(3), *HARD_SEEDS, *HARD_SEEDS_WITH_INPUT_SETTINGS])
def trial(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(f"seed{request.param}-")
    return Trial(request.param, folder, varies_input=request.param not in HARD_SEEDS)


@pytest.fixture(autouse=True)
def outside_any_clone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_no_confirmed_statement_is_false(trial):
    found = trial.false_statements("original", "edited") + trial.false_statements("switched", "edited")
    assert found == [], trial


def test_a_changed_setting_confirms_no_change_of_code(trial):
    assert trial.false_statements("original", "switched") == [], trial


def test_no_gate_passes_a_planted_violation(trial):
    assert trial.gates
    assert trial.passed_gates("whole") + trial.passed_gates("switched whole") == [], trial
