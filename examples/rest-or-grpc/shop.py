"""One shop with two faces: `shop.py rest PORT` and `shop.py grpc PORT`."""

import asyncio
import importlib
import sys
from typing import Any

import grpc
from aiohttp import web

PAGE_SIZE = 100


def item(number: int) -> dict[str, Any]:
    return {
        "id": number,
        "name": f"Item {number}",
        "price_cents": number * 37 % 10_000,
        "in_stock": number % 3 > 0,
        "tags": ["new", "sale", "gift"][:number % 4],
    }


def page(after: int) -> dict[str, Any]:
    return {"items": [item(after + 1 + offset) for offset in range(PAGE_SIZE)]}


def serve_rest(port: int) -> None:
    async def get(request: web.Request) -> web.Response:
        return web.json_response(item(int(request.match_info["id"])))

    async def listing(request: web.Request) -> web.Response:
        return web.json_response(page(int(request.query["after"])))

    application = web.Application()
    application.add_routes([web.get("/items/{id}", get), web.get("/items", listing)])
    web.run_app(application, host="127.0.0.1", port=port, access_log=None)


async def serve_grpc(port: int) -> None:
    # The study has protoc write this module before the server starts.
    messages = importlib.import_module("shop_pb2")

    async def get(request: Any, context: Any) -> Any:
        return messages.Item(**item(request.id))

    async def listing(request: Any, context: Any) -> Any:
        return messages.Page(**page(request.after))

    methods = {
        "Get": grpc.unary_unary_rpc_method_handler(
            get, messages.GetRequest.FromString, messages.Item.SerializeToString),
        "List": grpc.unary_unary_rpc_method_handler(
            listing, messages.ListRequest.FromString, messages.Page.SerializeToString),
    }
    server = grpc.aio.server(handlers=[grpc.method_handlers_generic_handler("shop.Items", methods)])
    server.add_insecure_port(f"127.0.0.1:{port}")
    await server.start()
    await server.wait_for_termination()


if __name__ == "__main__":
    if sys.argv[1] == "rest":
        serve_rest(int(sys.argv[2]))
    else:
        asyncio.run(serve_grpc(int(sys.argv[2])))
