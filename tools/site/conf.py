"""Sphinx's settings."""

project = html_title = "Logistic Lab"
author = "the Logistic Lab authors"
copyright = "2027, MIT licence"
extensions = ["myst_nb", "sphinx-mathjax-offline"]

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
nb_code_prompt_show = "Show the drawing code"
nb_code_prompt_hide = "Hide the drawing code"
nb_render_markdown_format = "myst"  # so that a drill's maths is rendered

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_fullscreen_button": False,
    "navigation_with_keys": False,  # the arrow keys belong to the sliders
    "navbar_persistent": [],  # the sidebar has a search box already
}
html_context = {"default_mode": "auto"}
html_static_path = ["static"]
html_css_files = ["course.css"]
html_favicon = "static/icon.svg"
html_show_search_summary = False  # summaries are fetched, which fails when opened from a disk
