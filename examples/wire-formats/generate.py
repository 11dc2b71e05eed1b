"""Writes 5,000 DNS records and 10,000 IPv4 4-tuples. Usage: generate.py FOLDER"""

import json
import random
import sys
from pathlib import Path

seeded = random.Random(1)


def host() -> str:
    return (f"{seeded.choice(['www', 'mail', 'cdn', 'ns'])}{seeded.randrange(10_000)}"
            f".example.{seeded.choice(['com', 'net', 'org'])}")


def moment(month: int) -> str:
    day, hour, minute, second = (seeded.randrange(1, limit) for limit in (29, 24, 60, 60))
    return f"2020-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"


def dns_record() -> dict[str, object]:
    kind = seeded.choices(["A", "CNAME", "MX"], [8, 1, 1])[0]
    value = f"203.0.113.{seeded.randrange(256)}" if kind == "A" else host()
    return {"key": host(), "value": value, "first": moment(1), "last": moment(2), "type": kind,
            "ttl": seeded.choices([86400, 3600, 300], [7, 2, 1])[0]}


def flow() -> dict[str, int]:
    return {"sip": 0xC0A80100 + seeded.randrange(256), "dip": seeded.randrange(1 << 32),
            "sport": seeded.randrange(1024, 65536), "dport": seeded.choice([22, 25, 53, 80, 443])}


Path(sys.argv[1], "dns.json").write_text(json.dumps([dns_record() for _ in range(5_000)]))
Path(sys.argv[1], "flows.json").write_text(json.dumps([flow() for _ in range(10_000)]))
