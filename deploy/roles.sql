-- The database and its two roles. Run it once with psql 15 or later, as a superuser,
-- with OWNER_PASSWORD and BROKER_PASSWORD in the environment.
\set ON_ERROR_STOP on
\getenv owner_password OWNER_PASSWORD
\getenv broker_password BROKER_PASSWORD

begin;
-- Runs the migrations.
create role hostledger_owner login password :'owner_password';
-- Serves. The migration grants it what it needs, which leaves it no way to change an event.
create role hostledger_broker login password :'broker_password';
commit;

create database hostledger owner hostledger_owner encoding 'UTF8' template template0;
