"""Every page."""

from solaris.routing import addresses_in

urlpatterns = addresses_in("solaris.pages")
