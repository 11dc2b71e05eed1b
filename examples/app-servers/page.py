"""One templated page, as a Django site and as an aiohttp application."""

from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.template import Context, Engine
from django.urls import path

settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["*"], SECRET_KEY="unused")
PAGE = Engine().from_string("<h1>Hello</h1>{% for item in items %}<p>{{ item }}</p>{% endfor %}")


def render() -> str:
    return str(PAGE.render(Context({"items": ["flour", "butter", "sugar", "eggs"]})))


urlpatterns = [path("", lambda request: HttpResponse(render()))]
wsgi = get_wsgi_application()


async def aiohttp_app() -> Any:
    """It renders the same template, but without Django's request handling."""
    from aiohttp import web  # Here, so that the other servers do not pay for it in memory.

    async def page(request: Any) -> Any:
        return web.Response(text=render(), content_type="text/html")

    application = web.Application()
    application.router.add_get("/", page)
    return application
