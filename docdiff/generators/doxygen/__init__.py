"""All that docdiff knows of Doxygen."""
