"""Scaffolding for the lessons. The mathematics is in the notebooks, not here."""

import lazy_loader

# __init__.pyi lists the public names. Each module is imported when first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
