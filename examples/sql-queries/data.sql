-- The same seeded rows in two schemas, of which one has an index on emails.user_id.
drop schema if exists plain, indexed cascade;
create schema plain;
create schema indexed;
select setseed(0.1);

create table plain.users (id int primary key, name text, city int);
insert into plain.users select n, 'user' || n, floor(random() * 200) from generate_series(1, :users) n;
create table plain.emails (id int primary key, user_id int, address text);
insert into plain.emails
  select n, ceil(random() * :users), 'mail' || n || '@example.org' from generate_series(1, 2 * :users) n;

create table indexed.users (like plain.users including all);
insert into indexed.users table plain.users;
create table indexed.emails (like plain.emails including all);
insert into indexed.emails table plain.emails;
create index on indexed.emails (user_id);
vacuum analyze;
