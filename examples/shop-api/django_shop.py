"""The shop in Django."""

import json
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import JsonResponse
from django.urls import path

import shop

settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"])


def send(reply: shop.Reply) -> Any:
    return JsonResponse(reply[0], status=reply[1])


urlpatterns = [
    path("login", lambda request: send(shop.login(json.load(request)))),
    path("items/<int:number>", lambda request, number: send(shop.item(number))),
    path("orders", lambda request: send(
        shop.order(request.headers.get("Authorization", ""), json.load(request)))),
]
application = get_wsgi_application()
