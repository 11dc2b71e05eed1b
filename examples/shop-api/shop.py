"""What both shops do, without a framework."""

import secrets
from typing import Any

Reply = tuple[dict[str, Any], int]

USERS: dict[str, int] = {}


def login(body: dict[str, int]) -> Reply:
    token = secrets.token_hex()
    USERS[token] = body["user"]
    return {"token": token}, 200


def item(number: int) -> Reply:
    return {"id": number, "name": f"Item {number}", "cents": 100 + number % 900}, 200


def order(authorization: str, body: dict[str, int]) -> Reply:
    user = USERS.get(authorization.removeprefix("Bearer "))
    if user is None:
        return {"error": "log in first"}, 401
    return {"user": user, "cents": item(body["item"])[0]["cents"] * body["count"]}, 201
