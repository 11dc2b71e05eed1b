"""A program with one change to be found, which its argument names."""

import multiprocessing
import sys
import threading
import time

CHANGE = ""
ITEMS = list(range(20000))


def steady():
    total = 0
    for number in range(10000):
        total += number * number


def callee(count):
    total = 0
    for number in range(count):
        total += number * number


def renamed(count):
    total = 0
    for number in range(count):
        total += number * number


def allocate(count):
    return [[number] for number in range(count)]


def has(item):
    return item in ITEMS


def nap():
    if CHANGE == "sleep":
        time.sleep(0.01)


def step(change):
    global CHANGE
    CHANGE = change
    steady()
    for _ in range(30 if change == "calls" else 1):
        callee(150000 if change in ("slower", "thread", "child") else 5000)
    allocate(40000 if change == "allocation" else 10)
    for _ in range(80):
        has(-1 if change == "straight" else 0)
    nap()


def main(change):
    for _ in range(25):
        step(change)


if __name__ == "__main__":
    kind = {"thread": threading.Thread, "child": multiprocessing.Process}.get(sys.argv[1])
    if kind:
        helper = kind(target=main, args=sys.argv[1:])
        helper.start()
        helper.join()
    else:
        main(sys.argv[1])
