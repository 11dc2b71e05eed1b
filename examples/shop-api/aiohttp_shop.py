"""The shop in aiohttp."""

from aiohttp import web

import shop


def send(reply: shop.Reply) -> web.Response:
    return web.json_response(reply[0], status=reply[1])


async def login(request: web.Request) -> web.Response:
    return send(shop.login(await request.json()))


async def item(request: web.Request) -> web.Response:
    return send(shop.item(int(request.match_info["number"])))


async def order(request: web.Request) -> web.Response:
    return send(shop.order(request.headers.get("Authorization", ""), await request.json()))


application = web.Application()
application.add_routes(
    [web.post("/login", login), web.get("/items/{number}", item), web.post("/orders", order)])
