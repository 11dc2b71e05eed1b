title: What does the index gain on reads, and cost on writes?
parameters:
  users: [20000]
services:
  db:
    start: cd {tmp} && initdb -D data -U bench -A trust --no-sync && exec postgres -D data -k '' -h 127.0.0.1 -p {port}
    env: {PATH: "/usr/lib/postgresql/17/bin:/usr/lib/postgresql/16/bin:/usr/lib/postgresql/15/bin:/usr/bin:/bin"}
    ready: pg://bench@127.0.0.1:{port}/postgres
    user: nobody
    stop-signal: INT
    cpus: 0
load:
  # Every trial starts from the same rows, however many the last one added.
  prepare: psql -q -h 127.0.0.1 -p {db.port} -U bench -v ON_ERROR_STOP=1 -v users={users} -f data.sql postgres
  connections: 1
  client-cpus: 1
  runs: 20
  # With a count, both tables grow by the same rows while they are measured.
  requests: 300
  warmup-time: 50ms
  var: {user: 'int:1..{users}'}
  before:
    # Waiting for the disk at each commit would hide the index's share of an insert.
    - set synchronous_commit = off
    - create temp sequence ids start 1000000
  request:
    - 9 select address from emails where user_id = :user
    - 1 insert into emails select nextval('ids'), (:user + 199 * n) % {users}, 'new' from generate_series(1, 1000) n
contenders:
  plain: jdbc:postgresql://127.0.0.1:{db.port}/postgres?user=bench&currentSchema=plain
  indexed: jdbc:postgresql://127.0.0.1:{db.port}/postgres?user=bench&currentSchema=indexed
