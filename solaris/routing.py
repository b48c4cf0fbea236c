"""Each module of pages or API routes lists its own addresses."""

from importlib import import_module
from pkgutil import walk_packages

from django.urls import URLPattern


def addresses_in(package: str) -> list[URLPattern]:
    """The `urlpatterns` of every module in the package, other than the one that gathers them."""
    found = walk_packages(import_module(package).__path__, f"{package}.")
    modules = [import_module(each.name) for each in found if each.name != f"{package}.urls"]
    return [address for module in modules for address in getattr(module, "urlpatterns", ())]
