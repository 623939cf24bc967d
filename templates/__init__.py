"""Templates, styles and scripts. Installed as the package docdiff_templates."""
