"""Every page. Each module lists its own addresses."""

from solaris.routes import patterns_in

urlpatterns = patterns_in("solaris.pages")
