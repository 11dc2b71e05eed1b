import asyncio
import collections
import csv
import dataclasses
import functools
import heapq
import io
import itertools
import queue
import random
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

random.seed(1)
numbers = [random.random() for _ in range(500)]
text = "a,b\n" * 200


@dataclasses.dataclass
class Box:
    xs: list


class Slotted:
    __slots__ = ("box",)


class Cursor:
    def __init__(self):
        self.at = 0

    def rest(self):
        rest, self.at = text[self.at:], len(text)
        return rest


def load(source):
    for row in csv.reader(source):
        pass


def plain(n):
    return sum(i * i for i in range(n))


def nap():
    time.sleep(0.05)


box = Box(list(numbers))
slotted = Slotted()
slotted.box = {"deep": [Box(list(numbers))]}
stream, file, cursor = io.StringIO(text), open(__file__), Cursor()
doubled = map(float, numbers[:])
squares = (x * x for x in range(9))
chained = itertools.chain(numbers, numbers)
jobs = queue.Queue()
jobs.put(1)
line = collections.deque(numbers)
pair, table, out, count, ids = [1, 2], {"k": 0}, bytearray(900), 0, itertools.count()
cached = functools.lru_cache(plain)
pool = ThreadPoolExecutor(4)
MODULES = asyncio, heapq, subprocess, threading
