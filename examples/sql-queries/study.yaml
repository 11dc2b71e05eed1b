title: HAVING or EXISTS, with and without an index?
parameters:
  users: [20000]
services:
  db:
    start: cd {tmp} && initdb -D data -U bench -A trust --no-sync && exec postgres -D data -k '' -h 127.0.0.1 -p {port}
    env: {PATH: "/usr/lib/postgresql/17/bin:/usr/lib/postgresql/16/bin:/usr/lib/postgresql/15/bin:/usr/bin:/bin"}
    ready: pg://bench@127.0.0.1:{port}/postgres
    user: nobody
    stop-signal: INT
load:
  setup: psql -q -h 127.0.0.1 -p {db.port} -U bench -v ON_ERROR_STOP=1 -v users={users} -f data.sql postgres
  connections: 1
  duration: 1s
  same-output: true
  primary: latency_mean
# Each finds the users of one city who have more than one address.
contenders:
  having:
    url: &plain jdbc:postgresql://127.0.0.1:{db.port}/postgres?user=bench&currentSchema=plain
    query: &having >
      select u.id, u.name from users u join emails e on e.user_id = u.id
      where u.city = 7 group by u.id, u.name having count(*) > 1
  exists:
    url: *plain
    query: &exists >
      select u.id, u.name from users u where u.city = 7 and exists (
      select from emails a join emails b on b.user_id = a.user_id and b.id <> a.id where a.user_id = u.id)
  having-indexed:
    url: &indexed jdbc:postgresql://127.0.0.1:{db.port}/postgres?user=bench&currentSchema=indexed
    query: *having
  exists-indexed:
    url: *indexed
    query: *exists
