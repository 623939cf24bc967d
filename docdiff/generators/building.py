"""What the rest of docdiff needs in order to document a commit. Doxygen is the one generator that it can run."""

from docdiff.generators.doxygen.building.finding import Doxyfile, Project, find_doxyfiles, load_doxyfile
from docdiff.generators.doxygen.building.instructions import Caveat, Instructions
from docdiff.generators.doxygen.building.program import DoxygenProgram

__all__ = ["Caveat", "Doxyfile", "DoxygenProgram", "Instructions", "Project", "find_doxyfiles", "load_doxyfile"]
