"""Gathering addresses from the modules that answer them."""

from importlib import import_module
from pkgutil import walk_packages

from django.urls import URLPattern


def patterns_in(package: str) -> list[URLPattern]:
    """The `urlpatterns` of every module in a package. No two overlap, so order does not matter."""
    found = walk_packages(import_module(package).__path__, f"{package}.")
    modules = [import_module(module.name) for module in found if module.name != f"{package}.urls"]
    return [pattern for module in modules for pattern in getattr(module, "urlpatterns", [])]
