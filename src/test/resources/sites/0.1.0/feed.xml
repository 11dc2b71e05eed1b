<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:uuid:19b29bbc-6aef-3270-964b-da03f6e8c943</id>
<title>Bakeoff results</title>
<updated>2026-12-31T02:03:24.842Z</updated>
<author><name>Bakeoff</name></author>
<link rel="self" href="https://example.org/bench/feed.xml"/>
<link rel="alternate" type="text/html" href="https://example.org/bench/index.html"/>
<link rel="first" href="https://example.org/bench/feed.xml"/>
<link rel="last" href="https://example.org/bench/feed.xml"/>


<entry>
<id>urn:uuid:0299f2e0-0eb0-35c0-bdff-c4192a0761f1</id>
<title>main or HEAD</title>
<updated>2026-12-31T02:03:24.842Z</updated>
<link rel="alternate" type="text/html" href="https://example.org/bench/runs/20261231T020324Z-d21e0691/index.html"/>
<summary type="text">main is 3.1× faster than HEAD (1.3× to 7.5×, 95%). (busy_machine) </summary>
</entry>
<entry>
<id>urn:uuid:34d5b2d5-c855-3d21-8174-1374714f8280</id>
<title>sum(xs) or sorted(xs)</title>
<updated>2026-12-31T02:02:24.819Z</updated>
<link rel="alternate" type="text/html" href="https://example.org/bench/runs/20261231T020224Z-d45b5ed3/index.html"/>
<summary type="text">Cannot tell: sorted(xs) is between 78% faster and 42% slower than sum(xs). (busy_machine) </summary>
</entry>
</feed>
