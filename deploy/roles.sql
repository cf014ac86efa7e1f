-- The database and its two roles. Run it with psql 15 or later, as a superuser or as a role with CREATEROLE and
-- CREATEDB, with OWNER_PASSWORD and BROKER_PASSWORD in the environment. A second run only sets the passwords again.
\set ON_ERROR_STOP on
\set owner_password ''
\set broker_password ''
\getenv owner_password OWNER_PASSWORD
\getenv broker_password BROKER_PASSWORD

select '' in (:'owner_password', :'broker_password') as lacks_password \gset
\if :lacks_password
  do $$ begin raise 'set OWNER_PASSWORD and BROKER_PASSWORD in the environment'; end $$;
\endif

begin;
-- hostledger_owner runs the migrations. They grant hostledger_broker what it needs to serve, and no way to change an event.
select format('create role %I login', name) from unnest(array['hostledger_owner', 'hostledger_broker']) name
where to_regrole(name) is null \gexec
alter role hostledger_owner password :'owner_password';
alter role hostledger_broker password :'broker_password';
commit;

select not exists (select from pg_database where datname = 'hostledger') as is_new,
  current_setting('is_superuser') = 'off' as needs_membership \gset
\if :is_new
  -- Postgres gives a database only to a role that its maker can become.
  \if :needs_membership
    grant hostledger_owner to current_user;
  \endif
  create database hostledger owner hostledger_owner encoding 'UTF8' template template0;
\endif
