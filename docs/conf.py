"""Sphinx settings."""

from gametheory import BaseGame, __version__

project, release = "gametheory", __version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["_build"]
html_theme = "furo"
default_role = "literal"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
autodoc_typehints = "signature"
autodoc_typehints_format = "short"
python_use_unqualified_type_names = True
napoleon_google_docstring = False
napoleon_use_rtype = False
autodoc_member_order = "bysource"


def hide_constructors(app, what, name, thing, options, signature, returns):
    """Of the classes, users call only the games."""
    return ("", None) if what == "class" and not issubclass(thing, BaseGame) else None


def setup(app):
    app.connect("autodoc-process-signature", hide_constructors)
