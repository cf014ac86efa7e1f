SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;

CREATE FUNCTION public.database_identity() RETURNS text
    LANGUAGE sql STABLE
    AS $$
      select system_identifier || '/' || (select oid from pg_database where datname = current_database())
      from pg_control_system()
    $$;

CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    begin
      raise exception 'events are append-only: % is refused', tg_op;
    end $$;

CREATE TABLE public.bindings (
    host_id uuid NOT NULL,
    claim_id uuid NOT NULL
);

CREATE TABLE public.claim_moves (
    claim_id uuid NOT NULL,
    "position" bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    target json NOT NULL
);

CREATE TABLE public.event_links (
    subject uuid NOT NULL,
    last_position bigint NOT NULL,
    positions bigint[] NOT NULL
);

CREATE TABLE public.events (
    "position" bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    type text NOT NULL,
    schema_version integer NOT NULL,
    actor_name text NOT NULL COLLATE pg_catalog."C",
    actor_role text NOT NULL,
    request_id text COLLATE pg_catalog."C",
    request_hash text,
    data json NOT NULL,
    hash text NOT NULL,
    CONSTRAINT events_position_check CHECK (("position" > 0))
);

CREATE TABLE public.former_keys (
    key text NOT NULL COLLATE pg_catalog."C",
    host_id uuid NOT NULL,
    "position" bigint NOT NULL
);

CREATE TABLE public.head (
    only_row boolean DEFAULT true NOT NULL,
    "position" bigint NOT NULL,
    hash text NOT NULL,
    at timestamp with time zone NOT NULL,
    identity text NOT NULL,
    migration text NOT NULL,
    records_position bigint DEFAULT 0 NOT NULL,
    CONSTRAINT head_only_row_check CHECK (only_row)
);

CREATE TABLE public.holdings (
    host_id uuid NOT NULL,
    from_position bigint NOT NULL,
    from_at timestamp with time zone NOT NULL,
    claim_id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    pool_id uuid NOT NULL,
    releasing_position bigint,
    releasing_at timestamp with time zone,
    until_position bigint,
    until_at timestamp with time zone,
    state_after text,
    cleaned boolean
)
WITH (fillfactor='80');

CREATE TABLE public.host_descriptions (
    host_id uuid NOT NULL,
    "position" bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    pool_id uuid NOT NULL,
    retired boolean NOT NULL,
    labels jsonb NOT NULL,
    machine json NOT NULL
);

CREATE TABLE public.host_keys (
    key text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C",
    host_id uuid NOT NULL
);

CREATE TABLE public.host_states (
    host_id uuid NOT NULL,
    "position" bigint NOT NULL,
    state text NOT NULL,
    maintenance boolean NOT NULL,
    cleaned boolean NOT NULL
);

CREATE TABLE public.identity_keys (
    key text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.import_chunks (
    principal text NOT NULL COLLATE pg_catalog."C",
    import_id uuid NOT NULL,
    chunk integer NOT NULL,
    hash text NOT NULL,
    bytes integer NOT NULL,
    entries text NOT NULL,
    expires_at timestamp with time zone DEFAULT (now() + '01:00:00'::interval) NOT NULL
);

CREATE TABLE public.import_reports (
    principal text NOT NULL COLLATE pg_catalog."C",
    report_id uuid NOT NULL,
    page integer NOT NULL,
    is_last boolean NOT NULL,
    outcomes text NOT NULL,
    expires_at timestamp with time zone DEFAULT (clock_timestamp() + '01:00:00'::interval) NOT NULL
);

CREATE TABLE public.import_summaries (
    principal text NOT NULL COLLATE pg_catalog."C",
    import_id uuid NOT NULL,
    summary json NOT NULL
);

CREATE TABLE public.kysely_migration (
    name character varying(255) NOT NULL,
    "timestamp" character varying(255) NOT NULL
);

CREATE TABLE public.kysely_migration_lock (
    id character varying(255) NOT NULL,
    is_locked integer DEFAULT 0 NOT NULL
);

CREATE TABLE public.quiet_requests (
    actor_name text NOT NULL COLLATE pg_catalog."C",
    request_id text NOT NULL COLLATE pg_catalog."C",
    request_hash text NOT NULL,
    subject_id uuid
);

CREATE TABLE public.records (
    kind text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    body json NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE public.released_claims (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    body json NOT NULL
);

CREATE TABLE public.token_hashes (
    principal_id uuid NOT NULL,
    hash text NOT NULL
);

INSERT INTO public.bindings VALUES ('65846e09-b98f-4240-9f6c-f87d0c1c0822', '486db8c5-2baa-4ca8-abb6-3f3b13bd46d4');
INSERT INTO public.bindings VALUES ('b9b86da7-927c-44d5-85d3-4c51e0f3cd9a', 'bf9d2efa-98c2-40b0-a251-2d4363511f99');
INSERT INTO public.bindings VALUES ('f26290d9-dc12-4170-8dd6-2c68781b7b5d', 'e60a808c-6db7-4497-819f-147a0d39d2de');
INSERT INTO public.bindings VALUES ('6bb5854f-53ea-46a0-9580-7ff34f09a83f', 'f231bfdc-38d4-4412-a971-b278791ef5fc');
INSERT INTO public.bindings VALUES ('b516a469-cdfa-48b2-8f0c-9e1cb5906eee', 'b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f');
INSERT INTO public.bindings VALUES ('49eba0b0-6ca8-43f4-bb5c-31168aa2c11c', 'bf9e539c-b415-5401-8ec6-0746fdc51daa');

INSERT INTO public.claim_moves VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 89, '2026-12-25 15:16:18.548+00', '{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"a"}');
INSERT INTO public.claim_moves VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 93, '2026-12-25 15:16:18.612+00', '{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"}');

INSERT INTO public.event_links VALUES ('e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', 1, '{1}');
INSERT INTO public.event_links VALUES ('9ee77e1a-31ee-4b65-accb-178fddf2eb17', 2, '{2}');
INSERT INTO public.event_links VALUES ('e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', 3, '{3}');
INSERT INTO public.event_links VALUES ('aeba9cb7-fe35-4a15-9d4d-a52f3738c286', 4, '{4}');
INSERT INTO public.event_links VALUES ('4435f979-527a-4eb9-a712-81205689ff17', 5, '{5}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 6, '{6}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 7, '{7}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 8, '{8}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 9, '{9}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 10, '{10}');
INSERT INTO public.event_links VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 11, '{11}');
INSERT INTO public.event_links VALUES ('0c3d21f8-0082-4e29-b2a0-c0243e42790e', 12, '{12}');
INSERT INTO public.event_links VALUES ('b516a469-cdfa-48b2-8f0c-9e1cb5906eee', 13, '{13}');
INSERT INTO public.event_links VALUES ('49eba0b0-6ca8-43f4-bb5c-31168aa2c11c', 14, '{14}');
INSERT INTO public.event_links VALUES ('91aef0c6-e09f-42fb-b694-a21c5793cb7e', 15, '{15}');
INSERT INTO public.event_links VALUES ('2a1d75ab-ee0d-4e58-b41e-51f31f112005', 16, '{16}');
INSERT INTO public.event_links VALUES ('1b71677c-3f85-48d2-813a-6e1ac99934a6', 17, '{17}');
INSERT INTO public.event_links VALUES ('c1839490-85f0-41b1-861f-76291c287728', 18, '{18}');
INSERT INTO public.event_links VALUES ('65846e09-b98f-4240-9f6c-f87d0c1c0822', 19, '{19}');
INSERT INTO public.event_links VALUES ('15942f3c-0c3f-4ba4-a76e-99fc79ea418a', 20, '{20}');
INSERT INTO public.event_links VALUES ('f26290d9-dc12-4170-8dd6-2c68781b7b5d', 21, '{21}');
INSERT INTO public.event_links VALUES ('6bb5854f-53ea-46a0-9580-7ff34f09a83f', 22, '{22}');
INSERT INTO public.event_links VALUES ('d8c1d158-577c-470f-9049-4d335d0b45c5', 23, '{23}');
INSERT INTO public.event_links VALUES ('e9d48caf-bd3c-4dd1-b94f-5ecb47755017', 24, '{24}');
INSERT INTO public.event_links VALUES ('4dba15b4-d864-437e-858a-707025e34e6e', 25, '{25}');
INSERT INTO public.event_links VALUES ('e9d48caf-bd3c-4dd1-b94f-5ecb47755017', 26, '{26}');
INSERT INTO public.event_links VALUES ('e9d48caf-bd3c-4dd1-b94f-5ecb47755017', 27, '{27}');
INSERT INTO public.event_links VALUES ('b3bf8f5e-6fca-444a-b151-1e6321405ec6', 28, '{28}');
INSERT INTO public.event_links VALUES ('4dba15b4-d864-437e-858a-707025e34e6e', 28, '{28}');
INSERT INTO public.event_links VALUES ('b3bf8f5e-6fca-444a-b151-1e6321405ec6', 29, '{29}');
INSERT INTO public.event_links VALUES ('4dba15b4-d864-437e-858a-707025e34e6e', 29, '{29}');
INSERT INTO public.event_links VALUES ('6d414eaf-344c-4554-8db1-020e4f5f9e3c', 30, '{30}');
INSERT INTO public.event_links VALUES ('6d414eaf-344c-4554-8db1-020e4f5f9e3c', 31, '{31}');
INSERT INTO public.event_links VALUES ('4dba15b4-d864-437e-858a-707025e34e6e', 32, '{32}');
INSERT INTO public.event_links VALUES ('e9d48caf-bd3c-4dd1-b94f-5ecb47755017', 33, '{33}');
INSERT INTO public.event_links VALUES ('d8c1d158-577c-470f-9049-4d335d0b45c5', 34, '{34}');
INSERT INTO public.event_links VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 35, '{35}');
INSERT INTO public.event_links VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 36, '{36}');
INSERT INTO public.event_links VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 37, '{37}');
INSERT INTO public.event_links VALUES ('c1839490-85f0-41b1-861f-76291c287728', 38, '{38}');
INSERT INTO public.event_links VALUES ('c1839490-85f0-41b1-861f-76291c287728', 39, '{39}');
INSERT INTO public.event_links VALUES ('c1839490-85f0-41b1-861f-76291c287728', 40, '{40}');
INSERT INTO public.event_links VALUES ('c1839490-85f0-41b1-861f-76291c287728', 41, '{41}');
INSERT INTO public.event_links VALUES ('486db8c5-2baa-4ca8-abb6-3f3b13bd46d4', 43, '{42,43}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 43, '{42,43}');
INSERT INTO public.event_links VALUES ('65846e09-b98f-4240-9f6c-f87d0c1c0822', 43, '{43}');
INSERT INTO public.event_links VALUES ('65846e09-b98f-4240-9f6c-f87d0c1c0822', 44, '{44}');
INSERT INTO public.event_links VALUES ('65846e09-b98f-4240-9f6c-f87d0c1c0822', 45, '{45}');
INSERT INTO public.event_links VALUES ('486db8c5-2baa-4ca8-abb6-3f3b13bd46d4', 45, '{45}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 45, '{45}');
INSERT INTO public.event_links VALUES ('b9b86da7-927c-44d5-85d3-4c51e0f3cd9a', 49, '{46,47,49}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 49, '{48,49}');
INSERT INTO public.event_links VALUES ('bf9d2efa-98c2-40b0-a251-2d4363511f99', 49, '{48,49}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 49, '{48,49}');
INSERT INTO public.event_links VALUES ('7dd2f996-2b87-4344-99bc-8e58d3bf2e56', 51, '{50,51}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 51, '{50,51}');
INSERT INTO public.event_links VALUES ('1b71677c-3f85-48d2-813a-6e1ac99934a6', 51, '{51}');
INSERT INTO public.event_links VALUES ('7dd2f996-2b87-4344-99bc-8e58d3bf2e56', 52, '{52}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 52, '{52}');
INSERT INTO public.event_links VALUES ('1b71677c-3f85-48d2-813a-6e1ac99934a6', 54, '{53,54}');
INSERT INTO public.event_links VALUES ('7dd2f996-2b87-4344-99bc-8e58d3bf2e56', 54, '{53,54}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 54, '{53,54}');
INSERT INTO public.event_links VALUES ('e60a808c-6db7-4497-819f-147a0d39d2de', 56, '{55,56}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 56, '{55,56}');
INSERT INTO public.event_links VALUES ('f26290d9-dc12-4170-8dd6-2c68781b7b5d', 56, '{56}');
INSERT INTO public.event_links VALUES ('e60a808c-6db7-4497-819f-147a0d39d2de', 57, '{57}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 57, '{57}');
INSERT INTO public.event_links VALUES ('e60a808c-6db7-4497-819f-147a0d39d2de', 58, '{58}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 58, '{58}');
INSERT INTO public.event_links VALUES ('adc862c9-ee14-4f3a-9688-a9aba19720d2', 59, '{59}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 59, '{59}');
INSERT INTO public.event_links VALUES ('f231bfdc-38d4-4412-a971-b278791ef5fc', 60, '{60}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 61, '{60,61}');
INSERT INTO public.event_links VALUES ('adc862c9-ee14-4f3a-9688-a9aba19720d2', 61, '{61}');
INSERT INTO public.event_links VALUES ('adc862c9-ee14-4f3a-9688-a9aba19720d2', 62, '{62}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 63, '{62,63}');
INSERT INTO public.event_links VALUES ('4435f979-527a-4eb9-a712-81205689ff17', 62, '{62}');
INSERT INTO public.event_links VALUES ('6bb5854f-53ea-46a0-9580-7ff34f09a83f', 63, '{63}');
INSERT INTO public.event_links VALUES ('f231bfdc-38d4-4412-a971-b278791ef5fc', 63, '{63}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 65, '{64,65}');
INSERT INTO public.event_links VALUES ('b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f', 65, '{64,65}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 65, '{64,65}');
INSERT INTO public.event_links VALUES ('0c3d21f8-0082-4e29-b2a0-c0243e42790e', 65, '{65}');
INSERT INTO public.event_links VALUES ('b516a469-cdfa-48b2-8f0c-9e1cb5906eee', 65, '{65}');
INSERT INTO public.event_links VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 65, '{65}');
INSERT INTO public.event_links VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 67, '{66,67}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 72, '{66,67,68,69,70,71,72}');
INSERT INTO public.event_links VALUES ('b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f', 72, '{66,67,68,69,70,71,72}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 72, '{66,67,68,69,70,71,72}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 75, '{73,74,75}');
INSERT INTO public.event_links VALUES ('b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f', 75, '{73,74,75}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 75, '{73,74,75}');
INSERT INTO public.event_links VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 74, '{74}');
INSERT INTO public.event_links VALUES ('0c3d21f8-0082-4e29-b2a0-c0243e42790e', 74, '{74}');
INSERT INTO public.event_links VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 77, '{76,77}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 77, '{76,77}');
INSERT INTO public.event_links VALUES ('b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f', 77, '{76,77}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 77, '{76,77}');
INSERT INTO public.event_links VALUES ('0c3d21f8-0082-4e29-b2a0-c0243e42790e', 79, '{78,79}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 79, '{78,79}');
INSERT INTO public.event_links VALUES ('b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f', 79, '{78,79}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 79, '{78,79}');
INSERT INTO public.event_links VALUES ('f6334e50-6887-44e0-8d35-cdcde9beb57e', 80, '{80}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 80, '{80}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 82, '{81,82}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 82, '{81,82}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 82, '{81,82}');
INSERT INTO public.event_links VALUES ('49eba0b0-6ca8-43f4-bb5c-31168aa2c11c', 82, '{82}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 83, '{83}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 83, '{83}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 83, '{83}');
INSERT INTO public.event_links VALUES ('570e75ac-7711-4324-b970-604fea779121', 84, '{84}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 84, '{84}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 84, '{84}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 84, '{84}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 84, '{84}');
INSERT INTO public.event_links VALUES ('570e75ac-7711-4324-b970-604fea779121', 85, '{85}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 85, '{85}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 85, '{85}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 85, '{85}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 85, '{85}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 86, '{86}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 86, '{86}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 86, '{86}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 86, '{86}');
INSERT INTO public.event_links VALUES ('72aac41f-344e-4878-aee2-fde239eb517e', 87, '{87}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 87, '{87}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 87, '{87}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 87, '{87}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 87, '{87}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 89, '{88,89}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 89, '{88,89}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 89, '{88,89}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 89, '{88,89}');
INSERT INTO public.event_links VALUES ('72aac41f-344e-4878-aee2-fde239eb517e', 89, '{89}');
INSERT INTO public.event_links VALUES ('f6334e50-6887-44e0-8d35-cdcde9beb57e', 89, '{89}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 90, '{90}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 91, '{90,91}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 91, '{90,91}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 91, '{90,91}');
INSERT INTO public.event_links VALUES ('72aac41f-344e-4878-aee2-fde239eb517e', 91, '{91}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 92, '{92}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 92, '{92}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 92, '{92}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 94, '{93,94}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 94, '{93,94}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 93, '{93}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 94, '{93,94}');
INSERT INTO public.event_links VALUES ('f6334e50-6887-44e0-8d35-cdcde9beb57e', 94, '{94}');
INSERT INTO public.event_links VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 98, '{98}');
INSERT INTO public.event_links VALUES ('15942f3c-0c3f-4ba4-a76e-99fc79ea418a', 99, '{99}');
INSERT INTO public.event_links VALUES ('f26290d9-dc12-4170-8dd6-2c68781b7b5d', 100, '{100}');
INSERT INTO public.event_links VALUES ('e60a808c-6db7-4497-819f-147a0d39d2de', 100, '{100}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 109, '{100,101,103,104,108,109}');
INSERT INTO public.event_links VALUES ('6bb5854f-53ea-46a0-9580-7ff34f09a83f', 101, '{101}');
INSERT INTO public.event_links VALUES ('f231bfdc-38d4-4412-a971-b278791ef5fc', 101, '{101}');
INSERT INTO public.event_links VALUES ('0c3d21f8-0082-4e29-b2a0-c0243e42790e', 102, '{102}');
INSERT INTO public.event_links VALUES ('b516a469-cdfa-48b2-8f0c-9e1cb5906eee', 103, '{103}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 110, '{103,104,110}');
INSERT INTO public.event_links VALUES ('b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f', 103, '{103}');
INSERT INTO public.event_links VALUES ('49eba0b0-6ca8-43f4-bb5c-31168aa2c11c', 104, '{104}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 110, '{104,109,110}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 104, '{104}');
INSERT INTO public.event_links VALUES ('91aef0c6-e09f-42fb-b694-a21c5793cb7e', 105, '{105}');
INSERT INTO public.event_links VALUES ('2a1d75ab-ee0d-4e58-b41e-51f31f112005', 106, '{106}');
INSERT INTO public.event_links VALUES ('1b71677c-3f85-48d2-813a-6e1ac99934a6', 107, '{107}');
INSERT INTO public.event_links VALUES ('65846e09-b98f-4240-9f6c-f87d0c1c0822', 108, '{108}');
INSERT INTO public.event_links VALUES ('486db8c5-2baa-4ca8-abb6-3f3b13bd46d4', 108, '{108}');
INSERT INTO public.event_links VALUES ('b9b86da7-927c-44d5-85d3-4c51e0f3cd9a', 109, '{109}');
INSERT INTO public.event_links VALUES ('bf9d2efa-98c2-40b0-a251-2d4363511f99', 109, '{109}');
INSERT INTO public.event_links VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 111, '{111}');
INSERT INTO public.event_links VALUES ('0c3d21f8-0082-4e29-b2a0-c0243e42790e', 112, '{112}');
INSERT INTO public.event_links VALUES ('b516a469-cdfa-48b2-8f0c-9e1cb5906eee', 113, '{113}');
INSERT INTO public.event_links VALUES ('81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', 114, '{113,114}');
INSERT INTO public.event_links VALUES ('b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f', 113, '{113}');
INSERT INTO public.event_links VALUES ('4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 118, '{113,114,118}');
INSERT INTO public.event_links VALUES ('49eba0b0-6ca8-43f4-bb5c-31168aa2c11c', 114, '{114}');
INSERT INTO public.event_links VALUES ('d6b7b196-a48b-47e6-9d44-f7a14728764e', 118, '{114,118}');
INSERT INTO public.event_links VALUES ('bf9e539c-b415-5401-8ec6-0746fdc51daa', 114, '{114}');
INSERT INTO public.event_links VALUES ('91aef0c6-e09f-42fb-b694-a21c5793cb7e', 115, '{115}');
INSERT INTO public.event_links VALUES ('2a1d75ab-ee0d-4e58-b41e-51f31f112005', 116, '{116}');
INSERT INTO public.event_links VALUES ('1b71677c-3f85-48d2-813a-6e1ac99934a6', 117, '{117}');
INSERT INTO public.event_links VALUES ('b9b86da7-927c-44d5-85d3-4c51e0f3cd9a', 118, '{118}');
INSERT INTO public.event_links VALUES ('bf9d2efa-98c2-40b0-a251-2d4363511f99', 118, '{118}');

INSERT INTO public.events VALUES (1, '2026-12-25 15:16:15.332+00', 'PoolApplied', 1, 'system', 'system', NULL, NULL, '{"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","spec":{"cleaning":"required","keepAfter":"10m","keepFor":"1h","name":"default","provisioning":false}}', 'd16002300021b5eca6aebd2b8f0df0e7e1be3498741fa312bec226c49480ba7d');
INSERT INTO public.events VALUES (2, '2026-12-25 15:16:15.418+00', 'PrincipalCreated', 1, 'system', 'system', NULL, NULL, '{"name":"admin","principalId":"9ee77e1a-31ee-4b65-accb-178fddf2eb17","role":"admin"}', '9ea30338123bebb31d1fea0a57fb9a8edf5595b599163c8ea242ee114ed6a815');
INSERT INTO public.events VALUES (3, '2026-12-25 15:16:15.493+00', 'PoolApplied', 1, 'admin', 'admin', '9a0da280-357c-47c2-aa34-e7cf7dbb40bf', '15578887422f35b906ea5359fd7890911929e80cc04fdc6d93a20c9aa5bbc726', '{"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","spec":{"cleaning":"none","keepAfter":"10m","keepFor":"1h","name":"default","provisioning":false}}', 'a134e13b6924a9514e582ef7511faafb462f296db250e0e722e3de0770eb92d4');
INSERT INTO public.events VALUES (4, '2026-12-25 15:16:15.517+00', 'PoolApplied', 1, 'admin', 'admin', '0feee706-ddec-4442-87e7-c876982f029d', '96d048e3d20e19d4fad6d85356b763a05e1bb3fefdbc689c364d96aaa1784aac', '{"poolId":"aeba9cb7-fe35-4a15-9d4d-a52f3738c286","spec":{"cleaning":"required","keepAfter":"10m","keepFor":"1h","name":"wiped","provisioning":true}}', '10d8ac7f161c1a72553a5b5023f596db2d4579f484ac23db3408251468f48d93');
INSERT INTO public.events VALUES (5, '2026-12-25 15:16:15.542+00', 'PoolApplied', 1, 'admin', 'admin', '8d88b9c1-7295-43a1-806e-baa5c781832c', '19cb14cf5475dab1f70a01d0e239583683a84872cc4b505d0c1affc95e39e29e', '{"poolId":"4435f979-527a-4eb9-a712-81205689ff17","spec":{"cleaning":"none","keepAfter":"1ms","keepFor":"50ms","name":"tight","provisioning":false}}', 'edc99c9286d57f3182f3975359e423dbd8ec01664c8915df54a09f5d9fd3141c');
INSERT INTO public.events VALUES (6, '2026-12-25 15:16:15.577+00', 'ClusterApplied', 1, 'admin', 'admin', 'c1f79471-5325-4377-9dfe-c4db77de9b8f', 'ed63c6dc6b511192b04e845d34b8861ec112e51c27f32e84ac2f815caca8cdcb', '{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","spec":{"name":"east"}}', 'c63a5de5c70d19c3cd1a630a1c0602d10082433a6f0a687ca899e14984cc983c');
INSERT INTO public.events VALUES (7, '2026-12-25 15:16:15.616+00', 'AgentConnected', 1, 'admin', 'admin', '5c8618b0-0c7c-4f76-8abe-649f7abda608', 'b3eaf58c7c793ab4104ca67e93d5e56c49230ac8a4f2472aa3164ac25f00bf1b', '{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","clusterUid":"east","epoch":1,"instance":"64d73fc1-d1f6-4da2-8f80-f5960db33424"}', 'c0bda866d19dd1ebedbf39c1c689ca48b42157c801c236704d19ac082d7cfd37');
INSERT INTO public.events VALUES (8, '2026-12-25 15:16:15.633+00', 'ClusterApplied', 1, 'admin', 'admin', '52c466ba-0285-416b-b688-328020eb922b', '585a02d097a345bf3c78b95eccdb919c077c3023d517bac4e64ee7193023e6a5', '{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","spec":{"name":"west"}}', '25e3054468d88a96eac1b92d6324556d1547f2754c03b09a0688c8278f85c161');
INSERT INTO public.events VALUES (9, '2026-12-25 15:16:15.65+00', 'AgentConnected', 1, 'admin', 'admin', 'ec986703-2537-4b3e-9d11-08949edf9609', '312c85cb61963d2b7d49f2914d4d393acc99f6407f427b5bfe133f62e61de95d', '{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","clusterUid":"west","epoch":1,"instance":"2711bfec-cc1e-44f3-b2ff-6ae44f0a0a0c"}', 'e3ad76a59adeb3134f17d51a6202649e924e3840834cdc3a97bf0812cec34ece');
INSERT INTO public.events VALUES (10, '2026-12-25 15:16:15.668+00', 'TenantApplied', 1, 'admin', 'admin', '3a3dda02-53f0-4d1b-b1d5-94b40fa26bff', '9941c8f2740d3b50faefeace188f94074c6252f13bc83f753ad53fa1307f69dc', '{"spec":{"maxOpenClaims":10000,"name":"a","namespaces":[{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"},{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","handOff":true,"namespace":"m"},{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"a"},{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","handOff":true,"namespace":"m"}],"pools":[{"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","weight":1},{"poolId":"aeba9cb7-fe35-4a15-9d4d-a52f3738c286","weight":1},{"poolId":"4435f979-527a-4eb9-a712-81205689ff17","weight":1}]},"tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da"}', '936385fbe7eed4df8568fe26c593a46acecd7f60b3fbe5dae5410d62dc1ca87a');
INSERT INTO public.events VALUES (11, '2026-12-25 15:16:15.761+00', 'HostRegistered', 1, 'admin', 'admin', '5e6a8824-0829-4aa6-92c6-cceae8aedc9b', '38bf49135d0ae4f74b500292c33c5a313c726747c9223bf15933d08555200a3e', '{"hostId":"35db874d-4ecc-43fb-b1dd-7373a5481ba7","spec":{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"labels":{"rack":"r1"},"name":"n1","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"}}', '5708ad2b3e0ea88b3837b05973920eb8bc711e3beaf929ef616a14627efb5034');
INSERT INTO public.events VALUES (12, '2026-12-25 15:16:15.845+00', 'HostRegistered', 1, 'admin', 'admin', '300b2f3e-fa5c-409c-ae3f-5fdb524cc4d2', '5904687da7564197b28df1e80901b7bcbfbbedc2855f2e5a9270352d2354969d', '{"hostId":"0c3d21f8-0082-4e29-b2a0-c0243e42790e","spec":{"bmc":{"address":"ipmi://192.0.2.2","credentialsName":"n2-bmc"},"labels":{"rack":"r0"},"name":"n2","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"}}', 'd6370aa58000234023b7c654957c7665067ebaaf3e4f9e33d1cf44c1175ddcbf');
INSERT INTO public.events VALUES (13, '2026-12-25 15:16:15.895+00', 'HostRegistered', 1, 'admin', 'admin', 'd1ea86a2-0242-45f0-8818-250ce26120ee', '961dff51a2e5457cb5ae02036bcc727d50c900dbeee2442de59cb74bac7f7ca8', '{"hostId":"b516a469-cdfa-48b2-8f0c-9e1cb5906eee","spec":{"bmc":{"address":"ipmi://192.0.2.3","credentialsName":"n3-bmc"},"labels":{"rack":"r1"},"name":"n3","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"}}', 'cbbe1daab0f580962a77adc86ca2bef649a7979922e373950d0d66510f494288');
INSERT INTO public.events VALUES (14, '2026-12-25 15:16:15.928+00', 'HostRegistered', 1, 'admin', 'admin', '3ef27af6-ed5c-4924-8943-cc2b13b574c3', '22a8f7590cb4cf0c9af0f99b808b31e0362ee673b8edbd093b91aa8d9df954de', '{"hostId":"49eba0b0-6ca8-43f4-bb5c-31168aa2c11c","spec":{"bmc":{"address":"ipmi://192.0.2.4","credentialsName":"n4-bmc"},"labels":{"rack":"r0"},"name":"n4","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"}}', '1ddc81c93bb306600d167dfcb37dc6c359e4ebb4c2f7abfe86447615bf46ae74');
INSERT INTO public.events VALUES (15, '2026-12-25 15:16:15.96+00', 'HostRegistered', 1, 'admin', 'admin', 'ee8a2a7e-5d13-447b-8f7a-209e887f247c', 'aa5744fedd4705983b4c4ecd595e634f6ff35308b4bf30f1ac4af845d6173408', '{"hostId":"91aef0c6-e09f-42fb-b694-a21c5793cb7e","spec":{"bmc":{"address":"ipmi://192.0.2.5","credentialsName":"n5-bmc"},"labels":{"rack":"r1"},"name":"n5","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"}}', 'e72077651c2d8996993a413707a54a8f2b0e1826d2edd15123a50a2624d8b9bf');
INSERT INTO public.events VALUES (16, '2026-12-25 15:16:15.973+00', 'HostRegistered', 1, 'admin', 'admin', '78f0ea5a-7b44-448c-b472-0773bfe51b6e', '4d83ff6f5fd257a7c6e90180fc4c1f1d1c3c811d578b7c1b195779ae0806952f', '{"hostId":"2a1d75ab-ee0d-4e58-b41e-51f31f112005","spec":{"bmc":{"address":"ipmi://192.0.2.6","credentialsName":"n6-bmc"},"labels":{"rack":"r0"},"name":"n6","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"}}', '6bad7da46979a5f9c4ad8272e4edf8a0573557d070ead9c4fa62e30cf443bfa0');
INSERT INTO public.events VALUES (17, '2026-12-25 15:16:16.001+00', 'HostRegistered', 1, 'admin', 'admin', '42fcc5b6-0dff-46be-b23f-dbb3edae8d5e', '2ad7b9c3a71803dfa32fdb05731c1401a4de7c6568b9614bce865d22364f5817', '{"hostId":"1b71677c-3f85-48d2-813a-6e1ac99934a6","spec":{"bmc":{"address":"ipmi://192.0.2.7","credentialsName":"n7-bmc"},"labels":{"rack":"r1"},"name":"n7","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"}}', 'ecd25267f28129d1fba6fbca5125637ac6d3d15152a4a82d7b7e15df5449c19a');
INSERT INTO public.events VALUES (18, '2026-12-25 15:16:16.031+00', 'HostRegistered', 1, 'admin', 'admin', 'abe8f360-ccc0-4494-8a0b-a9fbb8eb3730', '85e0e0aa624761ef48a34e898209ddf457f90cf88a957afdb5da8bde33612b00', '{"hostId":"c1839490-85f0-41b1-861f-76291c287728","spec":{"bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"},"labels":{"rack":"r0"},"name":"n8","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"}}', 'f92f1753463725d2f0362d3a249e4ec6b85c59f64f72eb0531b7ee7a534cc295');
INSERT INTO public.events VALUES (19, '2026-12-25 15:16:16.054+00', 'HostRegistered', 1, 'admin', 'admin', 'b4a3b6c2-57cc-4bab-8f43-c5835b3ac5c5', '47dad88e9bba61cbfcb01071d4c1ddd227a4794f5cb7f4b6f75be4ae8f14c402', '{"hostId":"65846e09-b98f-4240-9f6c-f87d0c1c0822","spec":{"bmc":{"address":"ipmi://192.0.2.9","credentialsName":"n9-bmc"},"labels":{"rack":"r1"},"name":"n9","poolId":"aeba9cb7-fe35-4a15-9d4d-a52f3738c286"}}', '138a03b4eb0ad183c4946ab80187f4514187446a54f2021336a04c20fc9fd008');
INSERT INTO public.events VALUES (20, '2026-12-25 15:16:16.092+00', 'HostRegistered', 1, 'admin', 'admin', '72561900-592c-4eaf-a814-e219d05dd2c7', '472e8737714d1d1ab35018e8ea03727d27cd87cfca3eb1f1d2d3ea61c1d9c882', '{"hostId":"15942f3c-0c3f-4ba4-a76e-99fc79ea418a","spec":{"bmc":{"address":"ipmi://192.0.2.10","credentialsName":"n10-bmc"},"labels":{"rack":"r0"},"name":"n10","poolId":"aeba9cb7-fe35-4a15-9d4d-a52f3738c286"}}', '5a5543f6e2dec60323131e99f4bd2af21f7293c6d82e525ac9e1d301adcf9db6');
INSERT INTO public.events VALUES (21, '2026-12-25 15:16:16.11+00', 'HostRegistered', 1, 'admin', 'admin', '23c07541-7142-4598-bedf-d72016c59136', '563dcdcf58902973789caeb03bfcc84961fea40bf7905630a7741532b2489281', '{"hostId":"f26290d9-dc12-4170-8dd6-2c68781b7b5d","spec":{"bmc":{"address":"ipmi://192.0.2.11","credentialsName":"n11-bmc"},"labels":{"rack":"r1"},"name":"n11","poolId":"4435f979-527a-4eb9-a712-81205689ff17"}}', '1e9658ffaaff83332f05c97e6948b73bd11626d9e48cb697494de36093b3bc1b');
INSERT INTO public.events VALUES (22, '2026-12-25 15:16:16.144+00', 'HostRegistered', 1, 'admin', 'admin', 'cae964dc-968c-40ca-9603-3ef403dfa596', '783e427d87477b1fbf594f4a6796b9e6139cbfb94e255af5df97142a9e93ef52', '{"hostId":"6bb5854f-53ea-46a0-9580-7ff34f09a83f","spec":{"bmc":{"address":"ipmi://192.0.2.12","credentialsName":"n12-bmc"},"labels":{"rack":"r0"},"name":"n12","poolId":"4435f979-527a-4eb9-a712-81205689ff17"}}', '3d4f0ef987d876f8869f54779eb29381898bd50be6b34330e199a3517acf5d13');
INSERT INTO public.events VALUES (23, '2026-12-25 15:16:16.166+00', 'PoolApplied', 1, 'admin', 'admin', '0f861987-a132-4bba-8676-1b2770e0557d', '0d61cc3d39226299e6e810e86f37f87782502b0c07a681df7ab9765001bd7664', '{"poolId":"d8c1d158-577c-470f-9049-4d335d0b45c5","spec":{"cleaning":"required","keepAfter":"10m","keepFor":"1h","name":"brief","provisioning":false}}', 'e4a2dd15db89b9b140c46593efc595cd2813e4ea88c8b87ec60ee886daeff159');
INSERT INTO public.events VALUES (24, '2026-12-25 15:16:16.179+00', 'ClusterApplied', 1, 'admin', 'admin', '615f52f6-b089-4ef7-8a9b-2caa89988b14', '1f8871710ceff8f4a1d2a549ce03c22e618f7f8bd33322ffc8597ec020857013', '{"clusterId":"e9d48caf-bd3c-4dd1-b94f-5ecb47755017","spec":{"name":"brief"}}', '03f4582fe812f88129121d1b988225757dc4f661a32b954444907841ca708d90');
INSERT INTO public.events VALUES (25, '2026-12-25 15:16:16.2+00', 'TenantApplied', 1, 'admin', 'admin', '4132ccb1-ab96-4d57-be5b-0aa089d10ab1', '369b12f755cbbecdd87fb942b0c00501874749f10ee1ed30e09732b6bd83d458', '{"spec":{"maxOpenClaims":10000,"name":"brief","namespaces":[],"pools":[{"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","weight":1}]},"tenantId":"4dba15b4-d864-437e-858a-707025e34e6e"}', '3c52e21b98a85e60a70e061fcedb87c6532fb509bd3008f58fe4546a7649515f');
INSERT INTO public.events VALUES (26, '2026-12-25 15:16:16.219+00', 'AgentConnected', 1, 'admin', 'admin', '277d9ed4-5527-428c-8416-2c80b0576f26', '8646de42d81e01b87a2c9fcf20bbed9f1d9e79d16740161b96d21de63500f1d9', '{"clusterId":"e9d48caf-bd3c-4dd1-b94f-5ecb47755017","clusterUid":"brief","epoch":1,"instance":"c0b9d591-e483-4149-a292-1195eeda6183"}', '29078fef51fba6fc7800a4a4cb4c1cc2fee62a74a406809362046b3702d2238e');
INSERT INTO public.events VALUES (27, '2026-12-25 15:16:16.258+00', 'ClusterUnpinned', 1, 'admin', 'admin', '1a0fef16-0b54-4b31-becc-bff464b035e4', '14b00effca8547e2377400db8d4545e75a78b31bc548b373a571a8cd48f7765d', '{"clusterId":"e9d48caf-bd3c-4dd1-b94f-5ecb47755017","reason":"for the fixture: «é» 😀"}', 'a64123cb79ec2c39ac22843c2fd9268f8fdbb7d3a876bea552bacba33dd2c14d');
INSERT INTO public.events VALUES (28, '2026-12-25 15:16:16.299+00', 'ClassApplied', 1, 'admin', 'admin', '3710e099-20f1-418b-a902-da6cfd0d44b9', '389e0dd6ac1b7fa5d1bff39d9706e863f04bead5d6fe1433278dc3a99b55922b', '{"classId":"b3bf8f5e-6fca-444a-b151-1e6321405ec6","managedBy":"api","name":"brief","shared":false,"template":{},"tenantId":"4dba15b4-d864-437e-858a-707025e34e6e"}', '37165dd05c77ac2c6b27edf3433c69c1bf239c42d72184d83a06d1c4c4032976');
INSERT INTO public.events VALUES (29, '2026-12-25 15:16:16.38+00', 'ClassDeleted', 1, 'admin', 'admin', '01871afa-496e-4db7-9d9b-a4756e485a59', 'de80576b516b66f3991501f10758c171c9a841867c1193d0f98a4a1e214ab733', '{"classId":"b3bf8f5e-6fca-444a-b151-1e6321405ec6"}', '43e0201696f94f109159f6cae3ac5131145526b4e96e96a4a966547c1cc335f1');
INSERT INTO public.events VALUES (30, '2026-12-25 15:16:16.408+00', 'PrincipalCreated', 1, 'admin', 'admin', NULL, NULL, '{"name":"brief","principalId":"6d414eaf-344c-4554-8db1-020e4f5f9e3c","role":"auditor"}', 'ec4a1d51d348283dfaf178c19c3d70c2d63c8fb0c2beed0de207724398af42b0');
INSERT INTO public.events VALUES (31, '2026-12-25 15:16:16.515+00', 'PrincipalRevoked', 1, 'admin', 'admin', '28b05cdc-a73f-4291-b3af-e8f6c3ae0f77', 'e6a6fb6f68a9d1e78a7bdd0d0925ec20f30db23a68b5d2ed7965e99746b919c7', '{"principalId":"6d414eaf-344c-4554-8db1-020e4f5f9e3c","reason":"for the fixture: «é» 😀"}', 'f28b480eb112fa90fe7443e375d4155b5470dab3f03e1a3e63ff4bfb8cfdf354');
INSERT INTO public.events VALUES (32, '2026-12-25 15:16:16.571+00', 'TenantDeleted', 1, 'admin', 'admin', '520f10de-1de8-4ca6-a6bd-e6a83431a7ff', 'a1ab0bbf4d28393c6c18f28d3034fab45df6c321c302cd202e2b60bfc07fb44f', '{"tenantId":"4dba15b4-d864-437e-858a-707025e34e6e"}', '8eed65fa7693b4203720692de0d240f2eabc2d9d0694f7a270efa6ad46b77edc');
INSERT INTO public.events VALUES (33, '2026-12-25 15:16:16.613+00', 'ClusterDeleted', 1, 'admin', 'admin', 'a2cf5962-96dc-409f-8661-dad9dd6dd17a', 'bd2bb0bdb4734c93ffba3879697173c2d1e202931c473e7d7af1f86328f323ef', '{"clusterId":"e9d48caf-bd3c-4dd1-b94f-5ecb47755017"}', '05c24ff1e739bc56754341b22c2c2c7ca7e1c57f91832c7eb5f761f291783dbf');
INSERT INTO public.events VALUES (34, '2026-12-25 15:16:16.634+00', 'PoolDeleted', 1, 'admin', 'admin', 'a937a814-c8ba-4995-9a90-e7ab729d19c7', 'f231c7951b023608316725f721199588d870389a8beffdc714c1d5c7be805134', '{"poolId":"d8c1d158-577c-470f-9049-4d335d0b45c5"}', 'c53b39fce838e74ee1f7e2c95339319851bedb4f1fd1d7f198bc4d52b23fa6d9');
INSERT INTO public.events VALUES (35, '2026-12-25 15:16:16.675+00', 'HostUpdated', 1, 'admin', 'admin', '9f155d22-aa50-4144-8c6f-104c5ce22d0e', '4fa86713704ed651f4dee0be7b8c727e9deaadeb07c48fbe254bd2daefb66e83', '{"hostId":"35db874d-4ecc-43fb-b1dd-7373a5481ba7","spec":{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"bootMACAddress":"52:54:00:ab:00:01","hardware":{"cpus":64},"labels":{"rack":"r1"},"name":"n1","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"}}', 'a0772ebd93f94ea3e24da42ec56a44d725934efd060da7fac33d2e9ee5b1b118');
INSERT INTO public.events VALUES (36, '2026-12-25 15:16:16.733+00', 'HostMaintenanceStarted', 1, 'admin', 'admin', '5386f008-68b4-482d-80f7-f341ff560587', '6a2908f0c679da73235a9d131ea2a567c09e3d6d7ba5ef7242a25eac5a8ec5a9', '{"hostId":"35db874d-4ecc-43fb-b1dd-7373a5481ba7","reason":"for the fixture: «é» 😀"}', 'e7be84e7f9e523a3454eaf5f48d3c228dca42a2253a1eecc14e65c9e5817fa53');
INSERT INTO public.events VALUES (37, '2026-12-25 15:16:16.776+00', 'HostMaintenanceEnded', 1, 'admin', 'admin', '981e5634-8199-49fd-820d-6d6551f1d9f0', 'cfcc08071d77a43fd10f6fc30f4c2aaf96e9865df672e1a5e23197cb8897fef6', '{"hostId":"35db874d-4ecc-43fb-b1dd-7373a5481ba7"}', '337a462fbab5b20705079525e785fa0312e8738fa414fcd5203a0096d329b259');
INSERT INTO public.events VALUES (38, '2026-12-25 15:16:16.792+00', 'HostQuarantined', 1, 'admin', 'admin', '635965ff-5f1d-47bc-af08-e273e51309c2', 'c62b568495a8ba107b358b933fccafb34302e9a3d159d62b406f39ab2d75b0f9', '{"hostId":"c1839490-85f0-41b1-861f-76291c287728","reason":"for the fixture: «é» 😀"}', '1d824544bbb5869ceadcda258b6afc971fad4ec239492a62356d8b8190c9ebd0');
INSERT INTO public.events VALUES (39, '2026-12-25 15:16:16.833+00', 'HostRestored', 1, 'admin', 'admin', 'ed37c0be-49b1-49b1-8e26-fed33b95e91f', '60eec2a18d66dc0c80f1a91e091d402fe1b841a922207316c33396dcf70b19c1', '{"hostId":"c1839490-85f0-41b1-861f-76291c287728","releaseId":"af3727a8-c8cd-4c41-9970-084774e9ca10"}', '1a86cf3604168dc2713814bf83128de851bd264c3f0d76548a5c1620c55eebe0');
INSERT INTO public.events VALUES (40, '2026-12-25 15:16:16.874+00', 'HostCleaned', 1, 'admin', 'admin', '627cf32e-8072-4198-9a9d-a1bc7135c137', '377f9a79d31433f193a64d450d3efa81e94f803cbd0558e32f7bb2fa6ea9a395', '{"hostId":"c1839490-85f0-41b1-861f-76291c287728","method":"erase","releaseId":"af3727a8-c8cd-4c41-9970-084774e9ca10"}', '601b6b19010a2bb3f4ff04551baa365f18cd2f6a68b4b3f6d60a31e6a20ebc28');
INSERT INTO public.events VALUES (41, '2026-12-25 15:16:16.923+00', 'HostRetired', 1, 'admin', 'admin', '8b0fbf04-d369-4227-8b30-7efc841f8a80', '4d85fa61c2cd11421ff8cb8e46783f0697f2ccf60995d64d3c83e7edcd782540', '{"hostId":"c1839490-85f0-41b1-861f-76291c287728","reason":"for the fixture: «é» 😀"}', 'd968f94b90ea6055630b46039a63f09a878be0fca3329e86a2fdbed7c1221b0b');
INSERT INTO public.events VALUES (42, '2026-12-25 15:16:17.001+00', 'ClaimRequested', 1, 'admin', 'admin', 'f87e67c6-15e7-430d-b33d-1583399aea8d', 'be973d2da1c0c4b7139520b8e3ecddec237aeceac7320405666a60990cd895c1', '{"claimId":"486db8c5-2baa-4ca8-abb6-3f3b13bd46d4","name":"set-up","request":{"count":1,"hostIds":["65846e09-b98f-4240-9f6c-f87d0c1c0822"],"parameters":{"image":"x","size":1.5},"poolId":"aeba9cb7-fe35-4a15-9d4d-a52f3738c286"},"tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da"}', '878118e9838fef8787ba880f75d95981c394507442fc289540880ba6fd916f43');
INSERT INTO public.events VALUES (43, '2026-12-25 15:16:17.001+00', 'ClaimBound', 1, 'admin', 'admin', 'f87e67c6-15e7-430d-b33d-1583399aea8d', NULL, '{"bindingId":"ac3981ec-4257-4840-842a-17922901bf43","claimId":"486db8c5-2baa-4ca8-abb6-3f3b13bd46d4","cleaning":"required","hostIds":["65846e09-b98f-4240-9f6c-f87d0c1c0822"],"provisioning":true}', '5ba6336018ea7b01e1627d42330dcc47150f48e8e57d16b42c85da7fbdd04827');
INSERT INTO public.events VALUES (44, '2026-12-25 15:16:17.106+00', 'HostTaskTaken', 1, 'admin', 'admin', 'c399855e-f02a-4671-8a1e-5d802d15080f', '2da406da30e19356bea2f56d9d334194ebbeb69285e1e58f9d0bbd619040cf46', '{"action":"bind","hostId":"65846e09-b98f-4240-9f6c-f87d0c1c0822","until":"2026-12-25T16:16:17.106Z","worker":"b5dbdbbf-0335-4fce-b1f7-b3ea66c17db5"}', '78160afe56187fed0fc4c68219b185742548c04277463c05e1f14079f736b0e4');
INSERT INTO public.events VALUES (45, '2026-12-25 15:16:17.141+00', 'HostProvisioned', 1, 'admin', 'admin', '7d5e98d2-90c1-4297-a01e-d64c8a1771cf', '373157d4e34ed8076b9b85271eb5bdbbc14297209a27719595a7098c2fe4a89c', '{"bindingId":"ac3981ec-4257-4840-842a-17922901bf43","claimId":"486db8c5-2baa-4ca8-abb6-3f3b13bd46d4","details":{"address":"192.0.2.109"},"hostId":"65846e09-b98f-4240-9f6c-f87d0c1c0822"}', '4888ef8a425fb0584eafd28b0a90e05649b542b3c4eb1b4079a5d632ceae29a5');
INSERT INTO public.events VALUES (46, '2026-12-25 15:16:17.459+00', 'HostRegistered', 1, 'admin', 'admin', NULL, NULL, '{"hostId":"b9b86da7-927c-44d5-85d3-4c51e0f3cd9a","spec":{"bmc":{"address":"ipmi://192.0.2.20","credentialsName":"n20-bmc"},"name":"old","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"}}', '0582e812291862119383918bdb9b33ef7faedff38f72dfdfe3f241b6f558cbbb');
INSERT INTO public.events VALUES (47, '2026-12-25 15:16:17.459+00', 'HostOriginRecorded', 1, 'admin', 'admin', NULL, NULL, '{"hostId":"b9b86da7-927c-44d5-85d3-4c51e0f3cd9a","origin":{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","name":"old","namespace":"m"}}', '0584039f3e06d7dd58de4b178b7a4331917ebf249afc6de430d71cf9ff278abf');
INSERT INTO public.events VALUES (48, '2026-12-25 15:16:17.459+00', 'ClaimRequested', 1, 'admin', 'admin', NULL, NULL, '{"claimId":"bf9d2efa-98c2-40b0-a251-2d4363511f99","handOff":true,"name":"adopted-west-m","request":{"count":1,"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"},"target":{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"m"},"tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da"}', '152ad429cea60c5e916abb664dfa2e5a89beb4615ca4dceeb835b161c57da5c8');
INSERT INTO public.events VALUES (49, '2026-12-25 15:16:17.459+00', 'ClaimBound', 1, 'admin', 'admin', NULL, NULL, '{"adopted":true,"bindingId":"4e51c3d7-1d63-4b94-8664-a8ce4767c078","claimId":"bf9d2efa-98c2-40b0-a251-2d4363511f99","cleaning":"none","hostIds":["b9b86da7-927c-44d5-85d3-4c51e0f3cd9a"],"reason":"imported from west/m"}', 'b530b9f5aef95fd0760d497bb101b8f94bcff224a7197756d0e3a6e6d5253c72');
INSERT INTO public.events VALUES (50, '2026-12-25 15:16:17.541+00', 'ClaimRequested', 1, 'admin', 'admin', '261b036a-962b-4047-9f90-ec5f486972e6', '0ffc8f4750ed3545614d1066c02d9d2a9b7a767f92424e06c752978d66bec940', '{"claimId":"7dd2f996-2b87-4344-99bc-8e58d3bf2e56","name":"leased","request":{"count":1,"hostIds":["1b71677c-3f85-48d2-813a-6e1ac99934a6"],"lease":"100ms","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"},"tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da"}', '3ae6297354f8b578fffd664d0c85f9cc458eb3c006c5cba05b9e7f7e28c2c5e9');
INSERT INTO public.events VALUES (51, '2026-12-25 15:16:17.541+00', 'ClaimBound', 1, 'admin', 'admin', '261b036a-962b-4047-9f90-ec5f486972e6', NULL, '{"bindingId":"88e709bb-6322-4443-9f60-bf46488d2a03","claimId":"7dd2f996-2b87-4344-99bc-8e58d3bf2e56","cleaning":"none","expiresAt":"2026-12-25T15:16:17.641Z","hostIds":["1b71677c-3f85-48d2-813a-6e1ac99934a6"]}', 'ee408ac1490351db44ca72fd8a82054ad199ac86c6e238cf7b74e537f56872b4');
INSERT INTO public.events VALUES (52, '2026-12-25 15:16:17.633+00', 'ClaimLeaseEnding', 1, 'system', 'system', NULL, NULL, '{"claimId":"7dd2f996-2b87-4344-99bc-8e58d3bf2e56"}', 'e366ac6f1ba28e0029f39f40fc5995682a31b79a419b1e0015f5065edad92ba3');
INSERT INTO public.events VALUES (53, '2026-12-25 15:16:17.653+00', 'ClaimEnded', 1, 'system', 'system', NULL, NULL, '{"cause":"LeaseExpired","claimId":"7dd2f996-2b87-4344-99bc-8e58d3bf2e56"}', 'a8364f30a3c06cf529b57cf661ba714835ef9f3ce9baca050fd327c58763905d');
INSERT INTO public.events VALUES (54, '2026-12-25 15:16:17.653+00', 'ClaimReleased', 1, 'system', 'system', NULL, NULL, '{"claimId":"7dd2f996-2b87-4344-99bc-8e58d3bf2e56","hosts":[{"hostId":"1b71677c-3f85-48d2-813a-6e1ac99934a6","state":"Available"}]}', '85f37fc6914371c9a9790ce26ade986c07d9353d36c0a9e7b0d33b8e5c38763c');
INSERT INTO public.events VALUES (55, '2026-12-25 15:16:17.701+00', 'ClaimRequested', 1, 'admin', 'admin', '46ea22bc-4366-48f7-990e-8121e555a30d', 'adc4063d47c4f3e840400e392330fcfb38904960843b4601e07e228ea558f432', '{"claimId":"e60a808c-6db7-4497-819f-147a0d39d2de","name":"grows","request":{"count":1,"maxWait":"50ms","poolId":"4435f979-527a-4eb9-a712-81205689ff17"},"tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da"}', '891700ce78b939cc5d7875e3f963ee233b437de93ec17cdcf8f80c1bff241ffe');
INSERT INTO public.events VALUES (56, '2026-12-25 15:16:17.701+00', 'ClaimBound', 1, 'admin', 'admin', '46ea22bc-4366-48f7-990e-8121e555a30d', NULL, '{"bindingId":"1e9ffda8-94fa-44ec-9f21-f0b75772a695","claimId":"e60a808c-6db7-4497-819f-147a0d39d2de","cleaning":"none","hostIds":["f26290d9-dc12-4170-8dd6-2c68781b7b5d"]}', 'f109fd0295f6d00beb2bb0b2d9efa93995b1c1af5bf6380b54e3f0e32c328612');
INSERT INTO public.events VALUES (57, '2026-12-25 15:16:17.764+00', 'ClaimUpdated', 1, 'admin', 'admin', 'acd53fce-dd03-4b24-ba55-aac75ea1dca6', '9b848fea56da6a8709a1c8cb9f4e36ff7e81170d8d361d039f4c51139d3274e4', '{"claimId":"e60a808c-6db7-4497-819f-147a0d39d2de","request":{"count":3,"maxWait":"50ms","poolId":"4435f979-527a-4eb9-a712-81205689ff17"}}', 'ba20122dae36bdd2528a568794f19691851b8fa8fd5ab5aa3a991ba480ba3f5a');
INSERT INTO public.events VALUES (58, '2026-12-25 15:16:17.827+00', 'ClaimGrowthAbandoned', 1, 'system', 'system', NULL, NULL, '{"claimId":"e60a808c-6db7-4497-819f-147a0d39d2de","count":1}', 'c0bba7e129b737ea1f987925d0f0c87aae3f132ac15df17df9550a72393b2426');
INSERT INTO public.events VALUES (59, '2026-12-25 15:16:17.854+00', 'ClaimRequested', 1, 'admin', 'admin', '64ce6c86-a332-44fe-ba21-597cb6c6dc3c', '30047add3c5b7e2abc14dca80e7de1bfe83c21a3045484ed36f5ad4f1b26179f', '{"claimId":"adc862c9-ee14-4f3a-9688-a9aba19720d2","name":"wide","request":{"count":2,"poolId":"4435f979-527a-4eb9-a712-81205689ff17"},"tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da"}', '897bdb2306e190afc1337e1e52a444c2c127764dc82e451401947cba348c4c48');
INSERT INTO public.events VALUES (60, '2026-12-25 15:16:17.869+00', 'ClaimRequested', 1, 'admin', 'admin', 'b5808e0a-83b0-410b-bfd4-a359edc0a4f5', 'e7ea3c7e4f0db4c63ee41111a5c78be57c3e0394478932b7cfcd0885925fddfd', '{"claimId":"f231bfdc-38d4-4412-a971-b278791ef5fc","name":"narrow","request":{"count":1,"poolId":"4435f979-527a-4eb9-a712-81205689ff17"},"tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da"}', '5a8a3ef2f53aad88fde4e9a644040b07df4280610429446b4ff91cfdcfa35bef');
INSERT INTO public.events VALUES (61, '2026-12-25 15:16:17.869+00', 'ClaimKeepingStarted', 1, 'system', 'system', NULL, NULL, '{"claimId":"adc862c9-ee14-4f3a-9688-a9aba19720d2","until":"2026-12-25T15:16:17.919Z"}', 'be26bdcbcc0bf40911603b5e2cdccef18048e82a9083cdf3783d7d7a545bc4fe');
INSERT INTO public.events VALUES (62, '2026-12-25 15:16:17.936+00', 'ClaimKeepingLapsed', 1, 'system', 'system', NULL, NULL, '{"claimId":"adc862c9-ee14-4f3a-9688-a9aba19720d2"}', '80daedf48e9cb48ff5766f19c377ca445e7f56113541478a5c8567f3f1f03cba');
INSERT INTO public.events VALUES (63, '2026-12-25 15:16:17.936+00', 'ClaimBound', 1, 'system', 'system', NULL, NULL, '{"bindingId":"e0c28bd8-2564-4ff4-8959-a9d643f0ed38","claimId":"f231bfdc-38d4-4412-a971-b278791ef5fc","cleaning":"none","hostIds":["6bb5854f-53ea-46a0-9580-7ff34f09a83f"]}', 'd035f7b986644f270c6c332eab086eccd32996d0e80f147d82475ac23d13af61');
INSERT INTO public.events VALUES (64, '2026-12-25 15:16:18.025+00', 'ClaimRequested', 1, 'admin', 'admin', '430b7ad7-cfb9-4943-8376-ba9f6a602a4a', 'ba65c539e3c8ff7d719000ac1545419d7994730704aba2fdee6575431683a60d', '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","handOff":true,"name":"metal","request":{"count":3,"hostIds":["35db874d-4ecc-43fb-b1dd-7373a5481ba7","0c3d21f8-0082-4e29-b2a0-c0243e42790e","b516a469-cdfa-48b2-8f0c-9e1cb5906eee"],"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"},"target":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"m"},"tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da"}', 'bbbd8154e26a1fea8e852634e15f4c1da402e23cb2653d3a1dbd66575dff6065');
INSERT INTO public.events VALUES (65, '2026-12-25 15:16:18.025+00', 'ClaimBound', 1, 'admin', 'admin', '430b7ad7-cfb9-4943-8376-ba9f6a602a4a', NULL, '{"bindingId":"a9dd0c3e-9d2f-448a-a119-1d06f4078f7f","claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","cleaning":"none","hostIds":["0c3d21f8-0082-4e29-b2a0-c0243e42790e","b516a469-cdfa-48b2-8f0c-9e1cb5906eee","35db874d-4ecc-43fb-b1dd-7373a5481ba7"]}', '17d97640d1aa3d8212944c4230df5244b035483aa623c52a3cd97f2e2ba97a14');
INSERT INTO public.events VALUES (66, '2026-12-25 15:16:18.11+00', 'HostHandedOff', 1, 'admin', 'admin', '78128aa5-0f5a-44ce-85e6-63f274cd350a', 'f393e79454ee2407a8e8513643d2b26211d2720d1f272891094218843b130d79', '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","hostId":"35db874d-4ecc-43fb-b1dd-7373a5481ba7"}', '7609600c1d6a52e01529bc22da1d45d94d9a572148ffa71cc942703694993fe6');
INSERT INTO public.events VALUES (67, '2026-12-25 15:16:18.11+00', 'HostUseChanged', 1, 'admin', 'admin', '78128aa5-0f5a-44ce-85e6-63f274cd350a', NULL, '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","hostId":"35db874d-4ecc-43fb-b1dd-7373a5481ba7","inUse":true}', 'f307d0f7df8859272be78853922a2df14d84d28706b4a3c1f3d0ae18228feb4e');
INSERT INTO public.events VALUES (68, '2026-12-25 15:16:18.11+00', 'ClaimConditionsReported', 1, 'admin', 'admin', '78128aa5-0f5a-44ce-85e6-63f274cd350a', NULL, '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","conditions":[{"message":"for the fixture: «é» 😀","reason":"SecretMissing","status":"False","type":"HandedOff"}],"place":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"m"}}', '0bdf02ad115094c10bcb311d34ab341467082cb1ba29fbdf96a330cd08f3c82e');
INSERT INTO public.events VALUES (69, '2026-12-25 15:16:18.11+00', 'ClaimPaused', 1, 'admin', 'admin', '78128aa5-0f5a-44ce-85e6-63f274cd350a', NULL, '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f"}', '4d38c1079ff96e4bf00ee3c4b5a754d36d231271c6e2485e215b9b98209aeb26');
INSERT INTO public.events VALUES (70, '2026-12-25 15:16:18.11+00', 'ClaimResumed', 1, 'admin', 'admin', '78128aa5-0f5a-44ce-85e6-63f274cd350a', NULL, '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f"}', '32b631c9cc1e030a0f451981833ddd6793a55303f0538186cc256f3eaf549763');
INSERT INTO public.events VALUES (71, '2026-12-25 15:16:18.11+00', 'ClaimOpenedForMove', 1, 'admin', 'admin', '78128aa5-0f5a-44ce-85e6-63f274cd350a', NULL, '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f"}', 'c2770d379da7eb12ba1c9b621405904fab8d87b702db6f69a2d1a22500e92cf4');
INSERT INTO public.events VALUES (72, '2026-12-25 15:16:18.11+00', 'ClaimClosedForMove', 1, 'admin', 'admin', '78128aa5-0f5a-44ce-85e6-63f274cd350a', NULL, '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f"}', '068e9cfc23bee08fe6d5759f8ef7944fc01a739908b4f3d80918dca61d542a01');
INSERT INTO public.events VALUES (73, '2026-12-25 15:16:18.143+00', 'ClaimUpdated', 1, 'admin', 'admin', '25c105fb-80d3-4721-8bc8-7b60ba790d6d', '84bf313e59b3f4a40e9d3789995e1fd135452bb162ffc448e63c04ede8992c1c', '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","request":{"count":1,"hostIds":["35db874d-4ecc-43fb-b1dd-7373a5481ba7","0c3d21f8-0082-4e29-b2a0-c0243e42790e","b516a469-cdfa-48b2-8f0c-9e1cb5906eee"],"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"}}', '3fe0e755664f3ac9b516a31c425fd1ac615438cedb692af5f7a9c97bedd9e69b');
INSERT INTO public.events VALUES (74, '2026-12-25 15:16:18.143+00', 'ClaimHostsShed', 1, 'admin', 'admin', '25c105fb-80d3-4721-8bc8-7b60ba790d6d', NULL, '{"cause":"Shrunk","claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","hostIds":["35db874d-4ecc-43fb-b1dd-7373a5481ba7","0c3d21f8-0082-4e29-b2a0-c0243e42790e"]}', '7934f50b9f7121d67308841f1c017b0f437ac797c547808cd76e6966222dfd62');
INSERT INTO public.events VALUES (75, '2026-12-25 15:16:18.143+00', 'ClaimLeaseChanged', 1, 'admin', 'admin', '25c105fb-80d3-4721-8bc8-7b60ba790d6d', NULL, '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","expiresAt":"2100-01-01T00:00:00.000Z"}', '69a347611a378a5e8d2a46907b0b96d3ce41b801775410e810c4df5b400b6396');
INSERT INTO public.events VALUES (76, '2026-12-25 15:16:18.18+00', 'ClusterLetGo', 1, 'admin', 'admin', '8799eec3-1823-46f8-ad53-d03ef4e32d5f', '2ab6040c36b80404feba7b1cf283a294189baa0649281ed6275a7eb67affd812', '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","deprovisioned":true,"hostIds":["35db874d-4ecc-43fb-b1dd-7373a5481ba7"],"place":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"m"}}', 'e809ebd11f7474589350d5d0f784a8223e28764f1417251f63c714d870ae2cdd');
INSERT INTO public.events VALUES (77, '2026-12-25 15:16:18.18+00', 'HostsReleased', 1, 'system', 'system', NULL, NULL, '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","hosts":[{"hostId":"35db874d-4ecc-43fb-b1dd-7373a5481ba7","state":"Available"}]}', '31a3c8ac81fb3e717e07aaa0ac8658b6adf24744fc137ea4bbdcf4110ef4f04e');
INSERT INTO public.events VALUES (78, '2026-12-25 15:16:18.216+00', 'ReleaseForced', 1, 'admin', 'admin', '98ff1179-ac6a-404d-a9cc-e10c87ea3b12', '6715a056fdbe790ae7489da34c3ea3da5b4e9de76985a484bbc021bdf816fd04', '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","hostIds":["0c3d21f8-0082-4e29-b2a0-c0243e42790e"],"reason":"for the fixture: «é» 😀"}', '27dd16416b341f3b6c786281300efe941312c64efcaa78e29b8e77d51d3426d9');
INSERT INTO public.events VALUES (79, '2026-12-25 15:16:18.216+00', 'HostsReleased', 1, 'system', 'system', NULL, NULL, '{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","hosts":[{"hostId":"0c3d21f8-0082-4e29-b2a0-c0243e42790e","state":"Dirty"}]}', '45b522f35b894d33f5d025b10c90ebfb9f729256e2b3e8eb3460882cdb893e55');
INSERT INTO public.events VALUES (80, '2026-12-25 15:16:18.293+00', 'ClassApplied', 1, 'admin', 'admin', '233097d6-ceff-4d12-a6c1-6253e7f6604b', 'eccf3345a0f6f4e9aa20bac5701b1df18265c0969b83d35873ee35035a207526', '{"classId":"f6334e50-6887-44e0-8d35-cdcde9beb57e","home":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"},"managedBy":"object","name":"small","shared":false,"template":{"selector":"rack=r0"},"tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da"}', '0523181592a062e65195ca63e9ac5b523de680284e959846b26b3c996c4a8e4b');
INSERT INTO public.events VALUES (81, '2026-12-25 15:16:18.348+00', 'ClaimRequested', 1, 'admin', 'admin', '400d2ba0-d154-4b67-a5e7-a2dfd4122dca', '9151890de0423e44c604d8480d538823183d8c7d95b855e4b3d0e57c5065d4bf', '{"claimId":"bf9e539c-b415-5401-8ec6-0746fdc51daa","name":"object","objectUid":"one","request":{"classId":"f6334e50-6887-44e0-8d35-cdcde9beb57e","count":1,"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac"},"target":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"},"tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da"}', '6c5ad3d6344121709c29be83bc8f3a2d9371f6fbed8cc6d5ebc942f6efd3fa13');
INSERT INTO public.events VALUES (82, '2026-12-25 15:16:18.348+00', 'ClaimBound', 1, 'admin', 'admin', '400d2ba0-d154-4b67-a5e7-a2dfd4122dca', NULL, '{"bindingId":"3c22fc3a-ffcc-447f-b0e1-d95b2b223769","claimId":"bf9e539c-b415-5401-8ec6-0746fdc51daa","cleaning":"none","hostIds":["49eba0b0-6ca8-43f4-bb5c-31168aa2c11c"]}', 'ca123b853d399512410847d396c9d40b0c0b5a3d7161f238bc54d7ca84f3b247');
INSERT INTO public.events VALUES (83, '2026-12-25 15:16:18.418+00', 'ClaimTakenOver', 1, 'admin', 'admin', '0f3b6bb8-9bac-4203-99cf-10eaaa5c7bb6', '71fc2eefd0d911919b8f2ff4fb9381e7136ecb18f89af3cc3e611d45a519c957', '{"claimId":"bf9e539c-b415-5401-8ec6-0746fdc51daa","objectUid":"two"}', '6acf3c6bae383d154fba89a428c3db7e022751506aece25bb5016ccd5c05adff');
INSERT INTO public.events VALUES (84, '2026-12-25 15:16:18.463+00', 'MoveStarted', 1, 'admin', 'admin', 'a38067c6-9cd1-436d-90a4-cf1f57dff327', '0ff7ddd06525b698f50890332694081e30f8c965f991ef6d8ff233f649fee0d4', '{"claimIds":["bf9e539c-b415-5401-8ec6-0746fdc51daa"],"classIds":["f6334e50-6887-44e0-8d35-cdcde9beb57e"],"copiedClassIds":[],"from":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"},"moveId":"570e75ac-7711-4324-b970-604fea779121","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","to":{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"a"}}', '5918bed9505e7ece1cd57687958176e870cf7a37296f84b18fc2ebd21d552cc7');
INSERT INTO public.events VALUES (85, '2026-12-25 15:16:18.495+00', 'MoveAborted', 1, 'admin', 'admin', '2e6a078d-d570-4be1-b074-de7c0258cb5a', '53eb582621246996ba9a6853e1a9a555e4123543930098e3c41acc5903e858a1', '{"moveId":"570e75ac-7711-4324-b970-604fea779121"}', 'e0d6c3b39828efa0e8c1ab2b82237009a7a119d78eec9665ad15a3a6987bac94');
INSERT INTO public.events VALUES (86, '2026-12-25 15:16:18.512+00', 'ClusterLetGo', 1, 'admin', 'admin', '46a22b54-2fb2-4eaa-83e6-b25000536235', 'dfade5a47903bd0101048cb7338e902958176adedc13290fa45e90c8ca27a469', '{"claimId":"bf9e539c-b415-5401-8ec6-0746fdc51daa","gone":true,"hostIds":[],"place":{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"a"}}', '5a7cb08223e948f4b4e838de084a9e48beb9149fc819ce3ffb1e4e9902042304');
INSERT INTO public.events VALUES (87, '2026-12-25 15:16:18.524+00', 'MoveStarted', 1, 'admin', 'admin', '5c0fa0de-bfba-4a1d-84c2-508aef983c0d', '0ff7ddd06525b698f50890332694081e30f8c965f991ef6d8ff233f649fee0d4', '{"claimIds":["bf9e539c-b415-5401-8ec6-0746fdc51daa"],"classIds":["f6334e50-6887-44e0-8d35-cdcde9beb57e"],"copiedClassIds":[],"from":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"},"moveId":"72aac41f-344e-4878-aee2-fde239eb517e","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","to":{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"a"}}', '89ab35bcccc438906ed9f79b1477c44dc32d223ea8a7aa32f2723212b59c9d10');
INSERT INTO public.events VALUES (88, '2026-12-25 15:16:18.548+00', 'ClaimArrived', 1, 'admin', 'admin', 'b761de67-6924-413e-b096-676a97c6a98d', '3b3bbe3d405bfb5c82fd6535dbd45877ca2fbb2a3e71e72a59675a7a11a53663', '{"claimId":"bf9e539c-b415-5401-8ec6-0746fdc51daa","objectUid":"three","place":{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"a"}}', '36fe02efa4cb08c24b3f7b1c5671d86df8a9e0c95ab0cab7041de5ce26e0a906');
INSERT INTO public.events VALUES (89, '2026-12-25 15:16:18.548+00', 'MoveSwitched', 1, 'admin', 'admin', 'b761de67-6924-413e-b096-676a97c6a98d', NULL, '{"moveId":"72aac41f-344e-4878-aee2-fde239eb517e"}', '25770d9a0ee7c7935ed6c716420bc8334b5f48f7365b6a62aabc310769979af9');
INSERT INTO public.events VALUES (90, '2026-12-25 15:16:18.58+00', 'ClusterLetGo', 1, 'admin', 'admin', 'a1be8375-740a-45f2-aa83-39201f05623d', 'b243b849f660a9e62bc90f253107153f34f7af5b95eb1a0c504b7169ceea3a46', '{"claimId":"bf9e539c-b415-5401-8ec6-0746fdc51daa","gone":true,"hostIds":[],"place":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"}}', '21c7f2bbc95423d8664f045bc9ee14078ba8a3da18240ce39096a60606ac80bb');
INSERT INTO public.events VALUES (91, '2026-12-25 15:16:18.58+00', 'MoveFinished', 1, 'admin', 'admin', 'a1be8375-740a-45f2-aa83-39201f05623d', NULL, '{"moveId":"72aac41f-344e-4878-aee2-fde239eb517e"}', 'add8f45b0bf0e89811c8858eb4764f6dc4b3d1a0b7ea18c4fff9cf06ddebe59b');
INSERT INTO public.events VALUES (92, '2026-12-25 15:16:18.602+00', 'ClaimOpenedForMove', 1, 'admin', 'admin', 'b01ec02c-8898-45bb-bd99-70fe86e7b790', '377b524c7c792188d2c18566bc6da5a85a8a97b61835254ee1999840b17ecfc5', '{"claimId":"bf9e539c-b415-5401-8ec6-0746fdc51daa"}', '6982dae766e07faecec1740e3f539d8d3a7ca1d58f2de4463f16a4d1bdfd9966');
INSERT INTO public.events VALUES (93, '2026-12-25 15:16:18.612+00', 'ClaimMoved', 1, 'admin', 'admin', '1c14c03d-dd04-4b19-b45a-504a252b9af4', '956456214ce8b3e977c22332bfcc7b8bb80ca88d12ec20107bd8a48920df56af', '{"claimId":"bf9e539c-b415-5401-8ec6-0746fdc51daa","objectUid":"four","to":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"}}', 'a8c535942d1942df4443df063737c95a233fa9f20553ac28bf70da8218abbd0b');
INSERT INTO public.events VALUES (94, '2026-12-25 15:16:18.612+00', 'ClassMoved', 1, 'admin', 'admin', '1c14c03d-dd04-4b19-b45a-504a252b9af4', NULL, '{"classId":"f6334e50-6887-44e0-8d35-cdcde9beb57e","to":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"}}', '3cca3238dd0d7ead9111265af4557e9211ea198d2a779f61cd63cc22e927826f');
INSERT INTO public.events VALUES (95, '2026-12-25 15:16:18.655+00', 'LedgerHeld', 1, 'admin', 'admin', '9cb0b302-ed67-49c1-82e2-1cccaa3cbd30', '7d60917df3dd06e114b87a6089877fdd49f9aeae727a31d258c54cbfb0853130', '{"reason":"for the fixture: «é» 😀"}', 'f5a1bf1768c07cec4cb28cdafbf148606ed46d172fd521d53dcf41171af2132a');
INSERT INTO public.events VALUES (96, '2026-12-25 15:16:18.676+00', 'LedgerResumed', 1, 'admin', 'admin', '8fd179ab-8beb-4c98-9eb8-219ed94ebe1a', '0d4b967966d84d5d850e26ef0b375ccdaaea8fbf950dc1a133ba99810cb6c073', '{"reason":"for the fixture: «é» 😀"}', '0547164e859173b53433b372db5d32e5aaa0c349e839ef6ea158bcdd3230923f');
INSERT INTO public.events VALUES (97, '2026-12-25 15:16:18.695+00', 'LedgerHeld', 1, 'admin', 'admin', '811fc433-1dfc-45e5-a5bf-907a10226615', '7d60917df3dd06e114b87a6089877fdd49f9aeae727a31d258c54cbfb0853130', '{"reason":"for the fixture: «é» 😀"}', 'c531d5a822b809eef66d559e90ac5bc7ad775183be97acf0a2055a39cc1b19ea');
INSERT INTO public.events VALUES (98, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"35db874d-4ecc-43fb-b1dd-7373a5481ba7"}', '57ca5305df6a91a2451c6589b54cf260d08bd19b51bcfd87a8c3c3d2f10e922f');
INSERT INTO public.events VALUES (99, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"15942f3c-0c3f-4ba4-a76e-99fc79ea418a"}', '7af52fd522e7c85097c9d6d99456c58eab472f75d17b8c13386d550091c05f0a');
INSERT INTO public.events VALUES (100, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"f26290d9-dc12-4170-8dd6-2c68781b7b5d"}', '9073cfc3346467d69bdb1a87085db08e81f5ebcf93ebe9a6b68b20803f2701b4');
INSERT INTO public.events VALUES (101, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"6bb5854f-53ea-46a0-9580-7ff34f09a83f"}', '8af06dad0f5502081cff7ed68489e244e504a07cb6e0fbe38f959707828334ca');
INSERT INTO public.events VALUES (102, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"0c3d21f8-0082-4e29-b2a0-c0243e42790e"}', '3b590f41317ebac8536de66ad5e90bd8b55da3b14939c641f42c477dff379897');
INSERT INTO public.events VALUES (103, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"b516a469-cdfa-48b2-8f0c-9e1cb5906eee"}', '1da4fba9b61c0da1cf2260037cfc89607cd29332d933bb5e045c7014493feb06');
INSERT INTO public.events VALUES (104, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"49eba0b0-6ca8-43f4-bb5c-31168aa2c11c"}', 'a8cb20a44d99a6abb961dd2ef4e2ec77f498901bd59224a3e20aa8393c9a5253');
INSERT INTO public.events VALUES (105, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"91aef0c6-e09f-42fb-b694-a21c5793cb7e"}', 'aadc11c25ddf87e6d77000f4d5504d8930686a6aea000e46a6f0eda41396d8f9');
INSERT INTO public.events VALUES (106, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"2a1d75ab-ee0d-4e58-b41e-51f31f112005"}', '32bca05048baedb40af1e5bf613af5faac7715c49f41075d2c1088f6b948b656');
INSERT INTO public.events VALUES (107, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"1b71677c-3f85-48d2-813a-6e1ac99934a6"}', '71e5f8a262a182345d2ed642bf4290e05ebdce98a3f3df30d214985eb8ba3a12');
INSERT INTO public.events VALUES (108, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"65846e09-b98f-4240-9f6c-f87d0c1c0822"}', '3dcd0e11eea62c74e65f1ef8a83b928bad6be66761ccc8be7cf7511e31cc74f3');
INSERT INTO public.events VALUES (109, '2026-12-25 15:16:18.713+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"b9b86da7-927c-44d5-85d3-4c51e0f3cd9a"}', '2d4a46d868776dee2fcd565ca7a542cfad12ec01e4690a8f7afa45571ca769d7');
INSERT INTO public.events VALUES (110, '2026-12-25 15:16:18.713+00', 'LedgerRecovered', 1, 'system', 'system', NULL, NULL, '{"clusterIds":[],"leftOut":[],"reason":"for the fixture: «é» 😀"}', '96e4f755b0684893933ac390ceb4992a79013319cd54c868183b1bf8a741dc43');
INSERT INTO public.events VALUES (111, '2026-12-25 15:16:18.752+00', 'HostVouchedFor', 1, 'admin', 'admin', '0a6ac952-8167-4dc4-a82c-90ed482b083a', '5330e07e5a8e93ed692ee808d0d28cbb8c3f7d21434ec6eaa8f45c3b2039e41b', '{"hostId":"35db874d-4ecc-43fb-b1dd-7373a5481ba7","reason":"for the fixture: «é» 😀"}', '9d47e41ec9e2d64a1c806fe5cfab3480c8b3f4a59603ebfe5c6287e121587155');
INSERT INTO public.events VALUES (112, '2026-12-25 15:16:18.752+00', 'HostVouchedFor', 1, 'admin', 'admin', '0a6ac952-8167-4dc4-a82c-90ed482b083a', NULL, '{"hostId":"0c3d21f8-0082-4e29-b2a0-c0243e42790e","reason":"for the fixture: «é» 😀","releaseId":"3fd2c7e4-1ce4-4044-9415-78b81604260b"}', '17efdf578875387452bdd252ba2ec9b5c855afcd4e00edc7b7788114251c4b1b');
INSERT INTO public.events VALUES (113, '2026-12-25 15:16:18.752+00', 'HostVouchedFor', 1, 'admin', 'admin', '0a6ac952-8167-4dc4-a82c-90ed482b083a', NULL, '{"hostId":"b516a469-cdfa-48b2-8f0c-9e1cb5906eee","reason":"for the fixture: «é» 😀"}', '6d1c29f6ce13ab196ae5ec50e9fe0a186e2dc62b600103a7181c80d0f806481d');
INSERT INTO public.events VALUES (114, '2026-12-25 15:16:18.752+00', 'HostVouchedFor', 1, 'admin', 'admin', '0a6ac952-8167-4dc4-a82c-90ed482b083a', NULL, '{"hostId":"49eba0b0-6ca8-43f4-bb5c-31168aa2c11c","reason":"for the fixture: «é» 😀"}', 'f3ec0296575e6a1d999fefd3abb4ec01766bb057aa0d943dc4721f8f44dbbca7');
INSERT INTO public.events VALUES (115, '2026-12-25 15:16:18.752+00', 'HostVouchedFor', 1, 'admin', 'admin', '0a6ac952-8167-4dc4-a82c-90ed482b083a', NULL, '{"hostId":"91aef0c6-e09f-42fb-b694-a21c5793cb7e","reason":"for the fixture: «é» 😀"}', '6db1ba1bbd282610b698d7d2d27411933773b176fe778a6b806d87d3e1e8e207');
INSERT INTO public.events VALUES (116, '2026-12-25 15:16:18.752+00', 'HostVouchedFor', 1, 'admin', 'admin', '0a6ac952-8167-4dc4-a82c-90ed482b083a', NULL, '{"hostId":"2a1d75ab-ee0d-4e58-b41e-51f31f112005","reason":"for the fixture: «é» 😀"}', '455fa0c93747adfd1a299eb996e0dddfb3ece13cb498adcdfb1beedefa987495');
INSERT INTO public.events VALUES (117, '2026-12-25 15:16:18.752+00', 'HostVouchedFor', 1, 'admin', 'admin', '0a6ac952-8167-4dc4-a82c-90ed482b083a', NULL, '{"hostId":"1b71677c-3f85-48d2-813a-6e1ac99934a6","reason":"for the fixture: «é» 😀"}', 'e000f79847a43b85611b1578568702a7a635a43607064c32949dd5d3ff863bd0');
INSERT INTO public.events VALUES (118, '2026-12-25 15:16:18.752+00', 'HostVouchedFor', 1, 'admin', 'admin', '0a6ac952-8167-4dc4-a82c-90ed482b083a', NULL, '{"hostId":"b9b86da7-927c-44d5-85d3-4c51e0f3cd9a","reason":"for the fixture: «é» 😀"}', 'b54e6c2661ecd80de45c5d67602f276ca9440f40d72c87954651a29b70f3cc55');

INSERT INTO public.former_keys VALUES ('bmc 192.0.2.8 623', 'c1839490-85f0-41b1-861f-76291c287728', 41);

INSERT INTO public.head VALUES (true, 118, 'b54e6c2661ecd80de45c5d67602f276ca9440f40d72c87954651a29b70f3cc55', '2026-12-25 15:16:18.752+00', '7723260736838191916/16384/16398', '0004-imports', 110);

INSERT INTO public.holdings VALUES ('65846e09-b98f-4240-9f6c-f87d0c1c0822', 43, '2026-12-25 15:16:17.001+00', '486db8c5-2baa-4ca8-abb6-3f3b13bd46d4', '4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 'aeba9cb7-fe35-4a15-9d4d-a52f3738c286', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('b9b86da7-927c-44d5-85d3-4c51e0f3cd9a', 49, '2026-12-25 15:16:17.459+00', 'bf9d2efa-98c2-40b0-a251-2d4363511f99', '4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('1b71677c-3f85-48d2-813a-6e1ac99934a6', 51, '2026-12-25 15:16:17.541+00', '7dd2f996-2b87-4344-99bc-8e58d3bf2e56', '4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', 53, '2026-12-25 15:16:17.653+00', 54, '2026-12-25 15:16:17.653+00', 'Available', false);
INSERT INTO public.holdings VALUES ('f26290d9-dc12-4170-8dd6-2c68781b7b5d', 56, '2026-12-25 15:16:17.701+00', 'e60a808c-6db7-4497-819f-147a0d39d2de', '4ca3d4ab-9d8e-46ef-b48b-d65d458272da', '4435f979-527a-4eb9-a712-81205689ff17', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('6bb5854f-53ea-46a0-9580-7ff34f09a83f', 63, '2026-12-25 15:16:17.936+00', 'f231bfdc-38d4-4412-a971-b278791ef5fc', '4ca3d4ab-9d8e-46ef-b48b-d65d458272da', '4435f979-527a-4eb9-a712-81205689ff17', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('b516a469-cdfa-48b2-8f0c-9e1cb5906eee', 65, '2026-12-25 15:16:18.025+00', 'b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f', '4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 65, '2026-12-25 15:16:18.025+00', 'b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f', '4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', 74, '2026-12-25 15:16:18.143+00', 77, '2026-12-25 15:16:18.18+00', 'Available', false);
INSERT INTO public.holdings VALUES ('0c3d21f8-0082-4e29-b2a0-c0243e42790e', 65, '2026-12-25 15:16:18.025+00', 'b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f', '4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', 74, '2026-12-25 15:16:18.143+00', 79, '2026-12-25 15:16:18.216+00', 'Dirty', false);
INSERT INTO public.holdings VALUES ('49eba0b0-6ca8-43f4-bb5c-31168aa2c11c', 82, '2026-12-25 15:16:18.348+00', 'bf9e539c-b415-5401-8ec6-0746fdc51daa', '4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.host_descriptions VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 11, '2026-12-25 15:16:15.761+00', 'n1', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('0c3d21f8-0082-4e29-b2a0-c0243e42790e', 12, '2026-12-25 15:16:15.845+00', 'n2', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.2","credentialsName":"n2-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('b516a469-cdfa-48b2-8f0c-9e1cb5906eee', 13, '2026-12-25 15:16:15.895+00', 'n3', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.3","credentialsName":"n3-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('49eba0b0-6ca8-43f4-bb5c-31168aa2c11c', 14, '2026-12-25 15:16:15.928+00', 'n4', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.4","credentialsName":"n4-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('91aef0c6-e09f-42fb-b694-a21c5793cb7e', 15, '2026-12-25 15:16:15.96+00', 'n5', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.5","credentialsName":"n5-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('2a1d75ab-ee0d-4e58-b41e-51f31f112005', 16, '2026-12-25 15:16:15.973+00', 'n6', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.6","credentialsName":"n6-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('1b71677c-3f85-48d2-813a-6e1ac99934a6', 17, '2026-12-25 15:16:16.001+00', 'n7', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.7","credentialsName":"n7-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('c1839490-85f0-41b1-861f-76291c287728', 18, '2026-12-25 15:16:16.031+00', 'n8', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('65846e09-b98f-4240-9f6c-f87d0c1c0822', 19, '2026-12-25 15:16:16.054+00', 'n9', 'aeba9cb7-fe35-4a15-9d4d-a52f3738c286', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.9","credentialsName":"n9-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('15942f3c-0c3f-4ba4-a76e-99fc79ea418a', 20, '2026-12-25 15:16:16.092+00', 'n10', 'aeba9cb7-fe35-4a15-9d4d-a52f3738c286', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.10","credentialsName":"n10-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('f26290d9-dc12-4170-8dd6-2c68781b7b5d', 21, '2026-12-25 15:16:16.11+00', 'n11', '4435f979-527a-4eb9-a712-81205689ff17', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.11","credentialsName":"n11-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('6bb5854f-53ea-46a0-9580-7ff34f09a83f', 22, '2026-12-25 15:16:16.144+00', 'n12', '4435f979-527a-4eb9-a712-81205689ff17', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.12","credentialsName":"n12-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 35, '2026-12-25 15:16:16.675+00', 'n1', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"bootMACAddress":"52:54:00:ab:00:01","hardware":{"cpus":64}}');
INSERT INTO public.host_descriptions VALUES ('c1839490-85f0-41b1-861f-76291c287728', 41, '2026-12-25 15:16:16.923+00', 'n8', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', true, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('b9b86da7-927c-44d5-85d3-4c51e0f3cd9a', 46, '2026-12-25 15:16:17.459+00', 'old', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', false, '{}', '{"bmc":{"address":"ipmi://192.0.2.20","credentialsName":"n20-bmc"}}');

INSERT INTO public.host_keys VALUES ('bmc 192.0.2.1', 'ipmi', '35db874d-4ecc-43fb-b1dd-7373a5481ba7');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.1 623', '35db874d-4ecc-43fb-b1dd-7373a5481ba7', '35db874d-4ecc-43fb-b1dd-7373a5481ba7');
INSERT INTO public.host_keys VALUES ('credentials n1-bmc', '35db874d-4ecc-43fb-b1dd-7373a5481ba7', '35db874d-4ecc-43fb-b1dd-7373a5481ba7');
INSERT INTO public.host_keys VALUES ('name n1', '35db874d-4ecc-43fb-b1dd-7373a5481ba7', '35db874d-4ecc-43fb-b1dd-7373a5481ba7');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.2', 'ipmi', '0c3d21f8-0082-4e29-b2a0-c0243e42790e');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.2 623', '0c3d21f8-0082-4e29-b2a0-c0243e42790e', '0c3d21f8-0082-4e29-b2a0-c0243e42790e');
INSERT INTO public.host_keys VALUES ('credentials n2-bmc', '0c3d21f8-0082-4e29-b2a0-c0243e42790e', '0c3d21f8-0082-4e29-b2a0-c0243e42790e');
INSERT INTO public.host_keys VALUES ('name n2', '0c3d21f8-0082-4e29-b2a0-c0243e42790e', '0c3d21f8-0082-4e29-b2a0-c0243e42790e');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.3', 'ipmi', 'b516a469-cdfa-48b2-8f0c-9e1cb5906eee');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.3 623', 'b516a469-cdfa-48b2-8f0c-9e1cb5906eee', 'b516a469-cdfa-48b2-8f0c-9e1cb5906eee');
INSERT INTO public.host_keys VALUES ('credentials n3-bmc', 'b516a469-cdfa-48b2-8f0c-9e1cb5906eee', 'b516a469-cdfa-48b2-8f0c-9e1cb5906eee');
INSERT INTO public.host_keys VALUES ('name n3', 'b516a469-cdfa-48b2-8f0c-9e1cb5906eee', 'b516a469-cdfa-48b2-8f0c-9e1cb5906eee');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.4', 'ipmi', '49eba0b0-6ca8-43f4-bb5c-31168aa2c11c');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.4 623', '49eba0b0-6ca8-43f4-bb5c-31168aa2c11c', '49eba0b0-6ca8-43f4-bb5c-31168aa2c11c');
INSERT INTO public.host_keys VALUES ('credentials n4-bmc', '49eba0b0-6ca8-43f4-bb5c-31168aa2c11c', '49eba0b0-6ca8-43f4-bb5c-31168aa2c11c');
INSERT INTO public.host_keys VALUES ('name n4', '49eba0b0-6ca8-43f4-bb5c-31168aa2c11c', '49eba0b0-6ca8-43f4-bb5c-31168aa2c11c');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.5', 'ipmi', '91aef0c6-e09f-42fb-b694-a21c5793cb7e');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.5 623', '91aef0c6-e09f-42fb-b694-a21c5793cb7e', '91aef0c6-e09f-42fb-b694-a21c5793cb7e');
INSERT INTO public.host_keys VALUES ('credentials n5-bmc', '91aef0c6-e09f-42fb-b694-a21c5793cb7e', '91aef0c6-e09f-42fb-b694-a21c5793cb7e');
INSERT INTO public.host_keys VALUES ('name n5', '91aef0c6-e09f-42fb-b694-a21c5793cb7e', '91aef0c6-e09f-42fb-b694-a21c5793cb7e');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.6', 'ipmi', '2a1d75ab-ee0d-4e58-b41e-51f31f112005');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.6 623', '2a1d75ab-ee0d-4e58-b41e-51f31f112005', '2a1d75ab-ee0d-4e58-b41e-51f31f112005');
INSERT INTO public.host_keys VALUES ('credentials n6-bmc', '2a1d75ab-ee0d-4e58-b41e-51f31f112005', '2a1d75ab-ee0d-4e58-b41e-51f31f112005');
INSERT INTO public.host_keys VALUES ('name n6', '2a1d75ab-ee0d-4e58-b41e-51f31f112005', '2a1d75ab-ee0d-4e58-b41e-51f31f112005');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.7', 'ipmi', '1b71677c-3f85-48d2-813a-6e1ac99934a6');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.7 623', '1b71677c-3f85-48d2-813a-6e1ac99934a6', '1b71677c-3f85-48d2-813a-6e1ac99934a6');
INSERT INTO public.host_keys VALUES ('credentials n7-bmc', '1b71677c-3f85-48d2-813a-6e1ac99934a6', '1b71677c-3f85-48d2-813a-6e1ac99934a6');
INSERT INTO public.host_keys VALUES ('name n7', '1b71677c-3f85-48d2-813a-6e1ac99934a6', '1b71677c-3f85-48d2-813a-6e1ac99934a6');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.9', 'ipmi', '65846e09-b98f-4240-9f6c-f87d0c1c0822');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.9 623', '65846e09-b98f-4240-9f6c-f87d0c1c0822', '65846e09-b98f-4240-9f6c-f87d0c1c0822');
INSERT INTO public.host_keys VALUES ('credentials n9-bmc', '65846e09-b98f-4240-9f6c-f87d0c1c0822', '65846e09-b98f-4240-9f6c-f87d0c1c0822');
INSERT INTO public.host_keys VALUES ('name n9', '65846e09-b98f-4240-9f6c-f87d0c1c0822', '65846e09-b98f-4240-9f6c-f87d0c1c0822');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.10', 'ipmi', '15942f3c-0c3f-4ba4-a76e-99fc79ea418a');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.10 623', '15942f3c-0c3f-4ba4-a76e-99fc79ea418a', '15942f3c-0c3f-4ba4-a76e-99fc79ea418a');
INSERT INTO public.host_keys VALUES ('credentials n10-bmc', '15942f3c-0c3f-4ba4-a76e-99fc79ea418a', '15942f3c-0c3f-4ba4-a76e-99fc79ea418a');
INSERT INTO public.host_keys VALUES ('name n10', '15942f3c-0c3f-4ba4-a76e-99fc79ea418a', '15942f3c-0c3f-4ba4-a76e-99fc79ea418a');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.11', 'ipmi', 'f26290d9-dc12-4170-8dd6-2c68781b7b5d');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.11 623', 'f26290d9-dc12-4170-8dd6-2c68781b7b5d', 'f26290d9-dc12-4170-8dd6-2c68781b7b5d');
INSERT INTO public.host_keys VALUES ('credentials n11-bmc', 'f26290d9-dc12-4170-8dd6-2c68781b7b5d', 'f26290d9-dc12-4170-8dd6-2c68781b7b5d');
INSERT INTO public.host_keys VALUES ('name n11', 'f26290d9-dc12-4170-8dd6-2c68781b7b5d', 'f26290d9-dc12-4170-8dd6-2c68781b7b5d');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.12', 'ipmi', '6bb5854f-53ea-46a0-9580-7ff34f09a83f');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.12 623', '6bb5854f-53ea-46a0-9580-7ff34f09a83f', '6bb5854f-53ea-46a0-9580-7ff34f09a83f');
INSERT INTO public.host_keys VALUES ('credentials n12-bmc', '6bb5854f-53ea-46a0-9580-7ff34f09a83f', '6bb5854f-53ea-46a0-9580-7ff34f09a83f');
INSERT INTO public.host_keys VALUES ('name n12', '6bb5854f-53ea-46a0-9580-7ff34f09a83f', '6bb5854f-53ea-46a0-9580-7ff34f09a83f');
INSERT INTO public.host_keys VALUES ('mac 52:54:00:ab:00:01', '35db874d-4ecc-43fb-b1dd-7373a5481ba7', '35db874d-4ecc-43fb-b1dd-7373a5481ba7');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.20', 'ipmi', 'b9b86da7-927c-44d5-85d3-4c51e0f3cd9a');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.20 623', 'b9b86da7-927c-44d5-85d3-4c51e0f3cd9a', 'b9b86da7-927c-44d5-85d3-4c51e0f3cd9a');
INSERT INTO public.host_keys VALUES ('credentials n20-bmc', 'b9b86da7-927c-44d5-85d3-4c51e0f3cd9a', 'b9b86da7-927c-44d5-85d3-4c51e0f3cd9a');
INSERT INTO public.host_keys VALUES ('name old', 'b9b86da7-927c-44d5-85d3-4c51e0f3cd9a', 'b9b86da7-927c-44d5-85d3-4c51e0f3cd9a');

INSERT INTO public.host_states VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 36, 'Available', true, false);
INSERT INTO public.host_states VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 37, 'Available', false, false);
INSERT INTO public.host_states VALUES ('c1839490-85f0-41b1-861f-76291c287728', 38, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('c1839490-85f0-41b1-861f-76291c287728', 39, 'Dirty', false, false);
INSERT INTO public.host_states VALUES ('c1839490-85f0-41b1-861f-76291c287728', 40, 'Available', false, true);
INSERT INTO public.host_states VALUES ('c1839490-85f0-41b1-861f-76291c287728', 41, 'Retired', false, false);
INSERT INTO public.host_states VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 98, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('15942f3c-0c3f-4ba4-a76e-99fc79ea418a', 99, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('0c3d21f8-0082-4e29-b2a0-c0243e42790e', 102, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('91aef0c6-e09f-42fb-b694-a21c5793cb7e', 105, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('2a1d75ab-ee0d-4e58-b41e-51f31f112005', 106, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('1b71677c-3f85-48d2-813a-6e1ac99934a6', 107, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('35db874d-4ecc-43fb-b1dd-7373a5481ba7', 111, 'Available', false, false);
INSERT INTO public.host_states VALUES ('0c3d21f8-0082-4e29-b2a0-c0243e42790e', 112, 'Dirty', false, false);
INSERT INTO public.host_states VALUES ('91aef0c6-e09f-42fb-b694-a21c5793cb7e', 115, 'Available', false, false);
INSERT INTO public.host_states VALUES ('2a1d75ab-ee0d-4e58-b41e-51f31f112005', 116, 'Available', false, false);
INSERT INTO public.host_states VALUES ('1b71677c-3f85-48d2-813a-6e1ac99934a6', 117, 'Available', false, false);

INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.1', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.1 623', '35db874d-4ecc-43fb-b1dd-7373a5481ba7');
INSERT INTO public.identity_keys VALUES ('credentials n1-bmc', '35db874d-4ecc-43fb-b1dd-7373a5481ba7');
INSERT INTO public.identity_keys VALUES ('name n1', '35db874d-4ecc-43fb-b1dd-7373a5481ba7');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.2', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.2 623', '0c3d21f8-0082-4e29-b2a0-c0243e42790e');
INSERT INTO public.identity_keys VALUES ('credentials n2-bmc', '0c3d21f8-0082-4e29-b2a0-c0243e42790e');
INSERT INTO public.identity_keys VALUES ('name n2', '0c3d21f8-0082-4e29-b2a0-c0243e42790e');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.3', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.3 623', 'b516a469-cdfa-48b2-8f0c-9e1cb5906eee');
INSERT INTO public.identity_keys VALUES ('credentials n3-bmc', 'b516a469-cdfa-48b2-8f0c-9e1cb5906eee');
INSERT INTO public.identity_keys VALUES ('name n3', 'b516a469-cdfa-48b2-8f0c-9e1cb5906eee');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.4', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.4 623', '49eba0b0-6ca8-43f4-bb5c-31168aa2c11c');
INSERT INTO public.identity_keys VALUES ('credentials n4-bmc', '49eba0b0-6ca8-43f4-bb5c-31168aa2c11c');
INSERT INTO public.identity_keys VALUES ('name n4', '49eba0b0-6ca8-43f4-bb5c-31168aa2c11c');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.5', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.5 623', '91aef0c6-e09f-42fb-b694-a21c5793cb7e');
INSERT INTO public.identity_keys VALUES ('credentials n5-bmc', '91aef0c6-e09f-42fb-b694-a21c5793cb7e');
INSERT INTO public.identity_keys VALUES ('name n5', '91aef0c6-e09f-42fb-b694-a21c5793cb7e');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.6', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.6 623', '2a1d75ab-ee0d-4e58-b41e-51f31f112005');
INSERT INTO public.identity_keys VALUES ('credentials n6-bmc', '2a1d75ab-ee0d-4e58-b41e-51f31f112005');
INSERT INTO public.identity_keys VALUES ('name n6', '2a1d75ab-ee0d-4e58-b41e-51f31f112005');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.7', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.7 623', '1b71677c-3f85-48d2-813a-6e1ac99934a6');
INSERT INTO public.identity_keys VALUES ('credentials n7-bmc', '1b71677c-3f85-48d2-813a-6e1ac99934a6');
INSERT INTO public.identity_keys VALUES ('name n7', '1b71677c-3f85-48d2-813a-6e1ac99934a6');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.9', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.9 623', '65846e09-b98f-4240-9f6c-f87d0c1c0822');
INSERT INTO public.identity_keys VALUES ('credentials n9-bmc', '65846e09-b98f-4240-9f6c-f87d0c1c0822');
INSERT INTO public.identity_keys VALUES ('name n9', '65846e09-b98f-4240-9f6c-f87d0c1c0822');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.10', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.10 623', '15942f3c-0c3f-4ba4-a76e-99fc79ea418a');
INSERT INTO public.identity_keys VALUES ('credentials n10-bmc', '15942f3c-0c3f-4ba4-a76e-99fc79ea418a');
INSERT INTO public.identity_keys VALUES ('name n10', '15942f3c-0c3f-4ba4-a76e-99fc79ea418a');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.11', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.11 623', 'f26290d9-dc12-4170-8dd6-2c68781b7b5d');
INSERT INTO public.identity_keys VALUES ('credentials n11-bmc', 'f26290d9-dc12-4170-8dd6-2c68781b7b5d');
INSERT INTO public.identity_keys VALUES ('name n11', 'f26290d9-dc12-4170-8dd6-2c68781b7b5d');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.12', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.12 623', '6bb5854f-53ea-46a0-9580-7ff34f09a83f');
INSERT INTO public.identity_keys VALUES ('credentials n12-bmc', '6bb5854f-53ea-46a0-9580-7ff34f09a83f');
INSERT INTO public.identity_keys VALUES ('name n12', '6bb5854f-53ea-46a0-9580-7ff34f09a83f');
INSERT INTO public.identity_keys VALUES ('mac 52:54:00:ab:00:01', '35db874d-4ecc-43fb-b1dd-7373a5481ba7');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.20', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.20 623', 'b9b86da7-927c-44d5-85d3-4c51e0f3cd9a');
INSERT INTO public.identity_keys VALUES ('credentials n20-bmc', 'b9b86da7-927c-44d5-85d3-4c51e0f3cd9a');
INSERT INTO public.identity_keys VALUES ('name old', 'b9b86da7-927c-44d5-85d3-4c51e0f3cd9a');

INSERT INTO public.import_reports VALUES ('admin', '4728cb25-5bed-4372-a8a1-72aa25f03c52', 0, true, '[{"name":"old","adopted":{"tenant":"a","claim":"adopted-west-m"},"action":"created"}]', '2026-12-25 16:16:17.495516+00');

INSERT INTO public.import_summaries VALUES ('admin', '15126525-e8ff-46d5-8525-99dcfe6c49a3', '{"committed":true,"created":1,"updated":0,"unchanged":0,"refused":0,"warnings":[],"reportId":"4728cb25-5bed-4372-a8a1-72aa25f03c52"}');

INSERT INTO public.kysely_migration VALUES ('0001-ledger', '2026-12-25T15:16:14.902Z');
INSERT INTO public.kysely_migration VALUES ('0002-read-tables', '2026-12-25T15:16:14.960Z');
INSERT INTO public.kysely_migration VALUES ('0003-history', '2026-12-25T15:16:15.032Z');
INSERT INTO public.kysely_migration VALUES ('0004-imports', '2026-12-25T15:16:15.064Z');

INSERT INTO public.kysely_migration_lock VALUES ('migration_lock', 0);

INSERT INTO public.records VALUES ('principal', '9ee77e1a-31ee-4b65-accb-178fddf2eb17', '{"kind":"principal","id":"9ee77e1a-31ee-4b65-accb-178fddf2eb17","version":1,"position":2,"createdAt":"2026-12-25T15:16:15.418Z","name":"admin","role":"admin"}');
INSERT INTO public.records VALUES ('pool', 'e2b3ca0d-7458-48c9-a95d-e6e1cda975ac', '{"kind":"pool","id":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","version":2,"position":3,"createdAt":"2026-12-25T15:16:15.332Z","name":"default","spec":{"name":"default","cleaning":"none","provisioning":false,"keepAfter":"10m","keepFor":"1h"}}');
INSERT INTO public.records VALUES ('pool', 'aeba9cb7-fe35-4a15-9d4d-a52f3738c286', '{"kind":"pool","id":"aeba9cb7-fe35-4a15-9d4d-a52f3738c286","version":1,"position":4,"createdAt":"2026-12-25T15:16:15.517Z","name":"wiped","spec":{"name":"wiped","cleaning":"required","provisioning":true,"keepAfter":"10m","keepFor":"1h"}}');
INSERT INTO public.records VALUES ('tenant', '4ca3d4ab-9d8e-46ef-b48b-d65d458272da', '{"kind":"tenant","id":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","version":1,"position":10,"createdAt":"2026-12-25T15:16:15.668Z","name":"a","spec":{"name":"a","namespaces":[{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"},{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"m","handOff":true},{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"a"},{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"m","handOff":true}],"pools":[{"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","weight":1},{"poolId":"aeba9cb7-fe35-4a15-9d4d-a52f3738c286","weight":1},{"poolId":"4435f979-527a-4eb9-a712-81205689ff17","weight":1}],"maxOpenClaims":10000}}');
INSERT INTO public.records VALUES ('host', '35db874d-4ecc-43fb-b1dd-7373a5481ba7', '{"kind":"host","id":"35db874d-4ecc-43fb-b1dd-7373a5481ba7","name":"n1","version":8,"position":98,"createdAt":"2026-12-25T15:16:15.761Z","spec":{"name":"n1","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"bootMACAddress":"52:54:00:ab:00:01","labels":{"rack":"r1"},"hardware":{"cpus":64}},"state":"Quarantined","since":"2026-12-25T15:16:18.713Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Available"}}');
INSERT INTO public.records VALUES ('pool', '4435f979-527a-4eb9-a712-81205689ff17', '{"kind":"pool","id":"4435f979-527a-4eb9-a712-81205689ff17","version":1,"position":62,"createdAt":"2026-12-25T15:16:15.542Z","name":"tight","spec":{"name":"tight","cleaning":"none","provisioning":false,"keepAfter":"1ms","keepFor":"50ms"},"restsUntil":"2026-12-25T15:16:17.937Z"}');
INSERT INTO public.records VALUES ('host', '0c3d21f8-0082-4e29-b2a0-c0243e42790e', '{"kind":"host","id":"0c3d21f8-0082-4e29-b2a0-c0243e42790e","name":"n2","version":5,"position":102,"createdAt":"2026-12-25T15:16:15.845Z","spec":{"name":"n2","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","bmc":{"address":"ipmi://192.0.2.2","credentialsName":"n2-bmc"},"labels":{"rack":"r0"}},"state":"Quarantined","since":"2026-12-25T15:16:18.713Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Dirty"}}');
INSERT INTO public.records VALUES ('host', 'b516a469-cdfa-48b2-8f0c-9e1cb5906eee', '{"kind":"host","id":"b516a469-cdfa-48b2-8f0c-9e1cb5906eee","name":"n3","version":3,"position":103,"createdAt":"2026-12-25T15:16:15.895Z","spec":{"name":"n3","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","bmc":{"address":"ipmi://192.0.2.3","credentialsName":"n3-bmc"},"labels":{"rack":"r1"}},"state":"Bound","since":"2026-12-25T15:16:18.025Z","holding":{"claimId":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","bindingId":"a9dd0c3e-9d2f-448a-a119-1d06f4078f7f","cleaning":"none"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Bound"}}');
INSERT INTO public.records VALUES ('host', '49eba0b0-6ca8-43f4-bb5c-31168aa2c11c', '{"kind":"host","id":"49eba0b0-6ca8-43f4-bb5c-31168aa2c11c","name":"n4","version":3,"position":104,"createdAt":"2026-12-25T15:16:15.928Z","spec":{"name":"n4","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","bmc":{"address":"ipmi://192.0.2.4","credentialsName":"n4-bmc"},"labels":{"rack":"r0"}},"state":"Bound","since":"2026-12-25T15:16:18.348Z","holding":{"claimId":"bf9e539c-b415-5401-8ec6-0746fdc51daa","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","bindingId":"3c22fc3a-ffcc-447f-b0e1-d95b2b223769","cleaning":"none"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Bound"}}');
INSERT INTO public.records VALUES ('cluster', 'e9d48caf-bd3c-4dd1-b94f-5ecb47755017', '{"kind":"cluster","id":"e9d48caf-bd3c-4dd1-b94f-5ecb47755017","version":3,"position":33,"createdAt":"2026-12-25T15:16:16.179Z","name":"brief","spec":{"name":"brief"},"epoch":2,"deletedAt":"2026-12-25T15:16:16.613Z"}');
INSERT INTO public.records VALUES ('class', 'b3bf8f5e-6fca-444a-b151-1e6321405ec6', '{"kind":"class","id":"b3bf8f5e-6fca-444a-b151-1e6321405ec6","version":2,"position":29,"createdAt":"2026-12-25T15:16:16.299Z","tenantId":"4dba15b4-d864-437e-858a-707025e34e6e","name":"brief","shared":false,"managedBy":"api","template":{},"deletedAt":"2026-12-25T15:16:16.380Z"}');
INSERT INTO public.records VALUES ('principal', '6d414eaf-344c-4554-8db1-020e4f5f9e3c', '{"kind":"principal","id":"6d414eaf-344c-4554-8db1-020e4f5f9e3c","version":2,"position":31,"createdAt":"2026-12-25T15:16:16.408Z","name":"brief","role":"auditor","revokedAt":"2026-12-25T15:16:16.515Z"}');
INSERT INTO public.records VALUES ('tenant', '4dba15b4-d864-437e-858a-707025e34e6e', '{"kind":"tenant","id":"4dba15b4-d864-437e-858a-707025e34e6e","version":2,"position":32,"createdAt":"2026-12-25T15:16:16.200Z","name":"brief","spec":{"name":"brief","namespaces":[],"pools":[{"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","weight":1}],"maxOpenClaims":10000},"deletedAt":"2026-12-25T15:16:16.571Z"}');
INSERT INTO public.records VALUES ('pool', 'd8c1d158-577c-470f-9049-4d335d0b45c5', '{"kind":"pool","id":"d8c1d158-577c-470f-9049-4d335d0b45c5","version":2,"position":34,"createdAt":"2026-12-25T15:16:16.166Z","name":"brief","spec":{"name":"brief","cleaning":"required","provisioning":false,"keepAfter":"10m","keepFor":"1h"},"deletedAt":"2026-12-25T15:16:16.634Z"}');
INSERT INTO public.records VALUES ('host', 'c1839490-85f0-41b1-861f-76291c287728', '{"kind":"host","id":"c1839490-85f0-41b1-861f-76291c287728","name":"n8","version":5,"position":41,"createdAt":"2026-12-25T15:16:16.031Z","spec":{"name":"n8","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"},"labels":{"rack":"r0"}},"state":"Retired","since":"2026-12-25T15:16:16.923Z"}');
INSERT INTO public.records VALUES ('host', '15942f3c-0c3f-4ba4-a76e-99fc79ea418a', '{"kind":"host","id":"15942f3c-0c3f-4ba4-a76e-99fc79ea418a","name":"n10","version":2,"position":99,"createdAt":"2026-12-25T15:16:16.092Z","spec":{"name":"n10","poolId":"aeba9cb7-fe35-4a15-9d4d-a52f3738c286","bmc":{"address":"ipmi://192.0.2.10","credentialsName":"n10-bmc"},"labels":{"rack":"r0"}},"state":"Quarantined","since":"2026-12-25T15:16:18.713Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Available"}}');
INSERT INTO public.records VALUES ('host', 'f26290d9-dc12-4170-8dd6-2c68781b7b5d', '{"kind":"host","id":"f26290d9-dc12-4170-8dd6-2c68781b7b5d","name":"n11","version":3,"position":100,"createdAt":"2026-12-25T15:16:16.110Z","spec":{"name":"n11","poolId":"4435f979-527a-4eb9-a712-81205689ff17","bmc":{"address":"ipmi://192.0.2.11","credentialsName":"n11-bmc"},"labels":{"rack":"r1"}},"state":"Bound","since":"2026-12-25T15:16:17.701Z","holding":{"claimId":"e60a808c-6db7-4497-819f-147a0d39d2de","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","bindingId":"1e9ffda8-94fa-44ec-9f21-f0b75772a695","cleaning":"none"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Bound"}}');
INSERT INTO public.records VALUES ('host', '6bb5854f-53ea-46a0-9580-7ff34f09a83f', '{"kind":"host","id":"6bb5854f-53ea-46a0-9580-7ff34f09a83f","name":"n12","version":3,"position":101,"createdAt":"2026-12-25T15:16:16.144Z","spec":{"name":"n12","poolId":"4435f979-527a-4eb9-a712-81205689ff17","bmc":{"address":"ipmi://192.0.2.12","credentialsName":"n12-bmc"},"labels":{"rack":"r0"}},"state":"Bound","since":"2026-12-25T15:16:17.936Z","holding":{"claimId":"f231bfdc-38d4-4412-a971-b278791ef5fc","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","bindingId":"e0c28bd8-2564-4ff4-8959-a9d643f0ed38","cleaning":"none"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Bound"}}');
INSERT INTO public.records VALUES ('host', '2a1d75ab-ee0d-4e58-b41e-51f31f112005', '{"kind":"host","id":"2a1d75ab-ee0d-4e58-b41e-51f31f112005","name":"n6","version":2,"position":106,"createdAt":"2026-12-25T15:16:15.973Z","spec":{"name":"n6","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","bmc":{"address":"ipmi://192.0.2.6","credentialsName":"n6-bmc"},"labels":{"rack":"r0"}},"state":"Quarantined","since":"2026-12-25T15:16:18.713Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Available"}}');
INSERT INTO public.records VALUES ('host', '1b71677c-3f85-48d2-813a-6e1ac99934a6', '{"kind":"host","id":"1b71677c-3f85-48d2-813a-6e1ac99934a6","name":"n7","version":5,"position":107,"createdAt":"2026-12-25T15:16:16.001Z","spec":{"name":"n7","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","bmc":{"address":"ipmi://192.0.2.7","credentialsName":"n7-bmc"},"labels":{"rack":"r1"}},"state":"Quarantined","since":"2026-12-25T15:16:18.713Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Available"}}');
INSERT INTO public.records VALUES ('claim', 'adc862c9-ee14-4f3a-9688-a9aba19720d2', '{"kind":"claim","id":"adc862c9-ee14-4f3a-9688-a9aba19720d2","name":"wide","version":1,"position":62,"createdAt":"2026-12-25T15:16:17.854Z","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","poolId":"4435f979-527a-4eb9-a712-81205689ff17","phase":"Pending","request":{"poolId":"4435f979-527a-4eb9-a712-81205689ff17","count":2},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[],"metCount":0,"waiting":{"since":"2026-12-25T15:16:17.854Z","position":59,"lapsedAt":"2026-12-25T15:16:17.936Z"}}');
INSERT INTO public.records VALUES ('claim', 'f231bfdc-38d4-4412-a971-b278791ef5fc', '{"kind":"claim","id":"f231bfdc-38d4-4412-a971-b278791ef5fc","name":"narrow","version":2,"position":101,"createdAt":"2026-12-25T15:16:17.869Z","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","poolId":"4435f979-527a-4eb9-a712-81205689ff17","phase":"Bound","request":{"poolId":"4435f979-527a-4eb9-a712-81205689ff17","count":1},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[{"hostId":"6bb5854f-53ea-46a0-9580-7ff34f09a83f","bindingId":"e0c28bd8-2564-4ff4-8959-a9d643f0ed38"}],"metCount":1,"boundAt":"2026-12-25T15:16:17.936Z"}');
INSERT INTO public.records VALUES ('move', '72aac41f-344e-4878-aee2-fde239eb517e', '{"kind":"move","id":"72aac41f-344e-4878-aee2-fde239eb517e","version":3,"position":91,"createdAt":"2026-12-25T15:16:18.524Z","name":"72aac41f-344e-4878-aee2-fde239eb517e","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","from":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"},"to":{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"a"},"classIds":["f6334e50-6887-44e0-8d35-cdcde9beb57e"],"copiedClassIds":[],"claims":[{"id":"bf9e539c-b415-5401-8ec6-0746fdc51daa","name":"object"}],"phase":"Done"}');
INSERT INTO public.records VALUES ('claim', 'e60a808c-6db7-4497-819f-147a0d39d2de', '{"kind":"claim","id":"e60a808c-6db7-4497-819f-147a0d39d2de","name":"grows","version":4,"position":100,"createdAt":"2026-12-25T15:16:17.701Z","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","poolId":"4435f979-527a-4eb9-a712-81205689ff17","phase":"Bound","request":{"poolId":"4435f979-527a-4eb9-a712-81205689ff17","count":1,"maxWait":"50ms"},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[{"hostId":"f26290d9-dc12-4170-8dd6-2c68781b7b5d","bindingId":"1e9ffda8-94fa-44ec-9f21-f0b75772a695"}],"metCount":1,"boundAt":"2026-12-25T15:16:17.701Z"}');
INSERT INTO public.records VALUES ('claim', '486db8c5-2baa-4ca8-abb6-3f3b13bd46d4', '{"kind":"claim","id":"486db8c5-2baa-4ca8-abb6-3f3b13bd46d4","name":"set-up","version":2,"position":108,"createdAt":"2026-12-25T15:16:17.001Z","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","poolId":"aeba9cb7-fe35-4a15-9d4d-a52f3738c286","phase":"Bound","request":{"poolId":"aeba9cb7-fe35-4a15-9d4d-a52f3738c286","parameters":{"image":"x","size":1.5},"count":1,"hostIds":["65846e09-b98f-4240-9f6c-f87d0c1c0822"]},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[{"hostId":"65846e09-b98f-4240-9f6c-f87d0c1c0822","bindingId":"ac3981ec-4257-4840-842a-17922901bf43","ready":true,"details":{"address":"192.0.2.109"},"inUse":true}],"metCount":1,"boundAt":"2026-12-25T15:16:17.001Z"}');
INSERT INTO public.records VALUES ('host', 'b9b86da7-927c-44d5-85d3-4c51e0f3cd9a', '{"kind":"host","id":"b9b86da7-927c-44d5-85d3-4c51e0f3cd9a","name":"old","version":4,"position":109,"createdAt":"2026-12-25T15:16:17.459Z","spec":{"name":"old","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","bmc":{"address":"ipmi://192.0.2.20","credentialsName":"n20-bmc"}},"state":"Bound","since":"2026-12-25T15:16:17.459Z","holding":{"claimId":"bf9d2efa-98c2-40b0-a251-2d4363511f99","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","bindingId":"4e51c3d7-1d63-4b94-8664-a8ce4767c078","cleaning":"none"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Bound"},"origin":{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"m","name":"old"}}');
INSERT INTO public.records VALUES ('move', '570e75ac-7711-4324-b970-604fea779121', '{"kind":"move","id":"570e75ac-7711-4324-b970-604fea779121","version":2,"position":85,"createdAt":"2026-12-25T15:16:18.463Z","name":"570e75ac-7711-4324-b970-604fea779121","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","from":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"},"to":{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"a"},"classIds":["f6334e50-6887-44e0-8d35-cdcde9beb57e"],"copiedClassIds":[],"claims":[{"id":"bf9e539c-b415-5401-8ec6-0746fdc51daa","name":"object"}],"phase":"Aborted"}');
INSERT INTO public.records VALUES ('class', 'f6334e50-6887-44e0-8d35-cdcde9beb57e', '{"kind":"class","id":"f6334e50-6887-44e0-8d35-cdcde9beb57e","version":3,"position":94,"createdAt":"2026-12-25T15:16:18.293Z","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","name":"small","shared":false,"managedBy":"object","template":{"selector":"rack=r0"},"home":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"}}');
INSERT INTO public.records VALUES ('claim', 'b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f', '{"kind":"claim","id":"b703e1a7-4fcf-4fa4-96bb-c8acce6a3a4f","name":"metal","version":9,"position":103,"createdAt":"2026-12-25T15:16:18.025Z","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","phase":"Bound","request":{"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","count":1,"hostIds":["35db874d-4ecc-43fb-b1dd-7373a5481ba7","0c3d21f8-0082-4e29-b2a0-c0243e42790e","b516a469-cdfa-48b2-8f0c-9e1cb5906eee"]},"managedBy":"api","target":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"m"},"handOff":true,"placements":[{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"m","intent":"show","conditions":[{"type":"HandedOff","status":"False","reason":"SecretMissing","message":"for the fixture: «é» 😀"}]}],"toldClusterIds":["81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9"],"bindings":[{"hostId":"b516a469-cdfa-48b2-8f0c-9e1cb5906eee","bindingId":"a9dd0c3e-9d2f-448a-a119-1d06f4078f7f"}],"metCount":1,"boundAt":"2026-12-25T15:16:18.025Z","lease":{"expiresAt":"2100-01-01T00:00:00.000Z","warnAt":"2099-12-31T00:00:00.000Z"}}');
INSERT INTO public.records VALUES ('claim', 'bf9e539c-b415-5401-8ec6-0746fdc51daa', '{"kind":"claim","id":"bf9e539c-b415-5401-8ec6-0746fdc51daa","name":"object","version":10,"position":104,"createdAt":"2026-12-25T15:16:18.348Z","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","phase":"Bound","request":{"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","count":1,"classId":"f6334e50-6887-44e0-8d35-cdcde9beb57e"},"template":{"selector":"rack=r0"},"managedBy":"object","target":{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a"},"placements":[{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"a","intent":"withdraw","objectUid":"three"},{"clusterId":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","namespace":"a","intent":"show","objectUid":"four"}],"toldClusterIds":["81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","d6b7b196-a48b-47e6-9d44-f7a14728764e"],"bindings":[{"hostId":"49eba0b0-6ca8-43f4-bb5c-31168aa2c11c","bindingId":"3c22fc3a-ffcc-447f-b0e1-d95b2b223769"}],"metCount":1,"boundAt":"2026-12-25T15:16:18.348Z","pausedByCluster":true}');
INSERT INTO public.records VALUES ('host', '91aef0c6-e09f-42fb-b694-a21c5793cb7e', '{"kind":"host","id":"91aef0c6-e09f-42fb-b694-a21c5793cb7e","name":"n5","version":2,"position":105,"createdAt":"2026-12-25T15:16:15.960Z","spec":{"name":"n5","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","bmc":{"address":"ipmi://192.0.2.5","credentialsName":"n5-bmc"},"labels":{"rack":"r1"}},"state":"Quarantined","since":"2026-12-25T15:16:18.713Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Available"}}');
INSERT INTO public.records VALUES ('host', '65846e09-b98f-4240-9f6c-f87d0c1c0822', '{"kind":"host","id":"65846e09-b98f-4240-9f6c-f87d0c1c0822","name":"n9","version":4,"position":108,"createdAt":"2026-12-25T15:16:16.054Z","spec":{"name":"n9","poolId":"aeba9cb7-fe35-4a15-9d4d-a52f3738c286","bmc":{"address":"ipmi://192.0.2.9","credentialsName":"n9-bmc"},"labels":{"rack":"r1"}},"state":"Bound","since":"2026-12-25T15:16:17.001Z","holding":{"claimId":"486db8c5-2baa-4ca8-abb6-3f3b13bd46d4","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","bindingId":"ac3981ec-4257-4840-842a-17922901bf43","cleaning":"required"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:16:18.713Z","was":"Bound"}}');
INSERT INTO public.records VALUES ('claim', 'bf9d2efa-98c2-40b0-a251-2d4363511f99', '{"kind":"claim","id":"bf9d2efa-98c2-40b0-a251-2d4363511f99","name":"adopted-west-m","version":2,"position":109,"createdAt":"2026-12-25T15:16:17.459Z","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","phase":"Bound","request":{"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","count":1},"managedBy":"api","target":{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"m"},"handOff":true,"adopted":true,"placements":[{"clusterId":"d6b7b196-a48b-47e6-9d44-f7a14728764e","namespace":"m","intent":"show"}],"toldClusterIds":["d6b7b196-a48b-47e6-9d44-f7a14728764e"],"bindings":[{"hostId":"b9b86da7-927c-44d5-85d3-4c51e0f3cd9a","bindingId":"4e51c3d7-1d63-4b94-8664-a8ce4767c078","inUse":true,"handedOff":true}],"metCount":1,"boundAt":"2026-12-25T15:16:17.459Z"}');
INSERT INTO public.records VALUES ('cluster', '81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9', '{"kind":"cluster","id":"81f2c9f8-3eff-4f3c-bb6e-249df79b2cc9","version":1,"position":110,"createdAt":"2026-12-25T15:16:15.577Z","name":"east","spec":{"name":"east"},"epoch":1,"uid":"east"}');
INSERT INTO public.records VALUES ('cluster', 'd6b7b196-a48b-47e6-9d44-f7a14728764e', '{"kind":"cluster","id":"d6b7b196-a48b-47e6-9d44-f7a14728764e","version":1,"position":110,"createdAt":"2026-12-25T15:16:15.633Z","name":"west","spec":{"name":"west"},"epoch":1,"uid":"west"}');
INSERT INTO public.records VALUES ('status', '00000000-0000-0000-0000-000000000000', '{"kind":"status","id":"00000000-0000-0000-0000-000000000000","name":"ledger","version":4,"position":110,"createdAt":"1970-01-01T00:00:00.000Z","setupPosition":110,"forcedPosition":78,"lostHeads":[]}');

INSERT INTO public.released_claims VALUES ('7dd2f996-2b87-4344-99bc-8e58d3bf2e56', '4ca3d4ab-9d8e-46ef-b48b-d65d458272da', 'leased', 54, '{"kind":"claim","id":"7dd2f996-2b87-4344-99bc-8e58d3bf2e56","name":"leased","version":4,"position":54,"createdAt":"2026-12-25T15:16:17.541Z","tenantId":"4ca3d4ab-9d8e-46ef-b48b-d65d458272da","poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","phase":"Released","request":{"poolId":"e2b3ca0d-7458-48c9-a95d-e6e1cda975ac","lease":"100ms","count":1,"hostIds":["1b71677c-3f85-48d2-813a-6e1ac99934a6"]},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[],"metCount":1,"boundAt":"2026-12-25T15:16:17.541Z","lease":{"expiresAt":"2026-12-25T15:16:17.641Z","warnAt":"2026-12-25T15:16:17.621Z","warned":true},"endedAt":"2026-12-25T15:16:17.653Z","endCause":"LeaseExpired"}');

ALTER TABLE ONLY public.bindings
    ADD CONSTRAINT bindings_pkey PRIMARY KEY (host_id);

ALTER TABLE ONLY public.claim_moves
    ADD CONSTRAINT claim_moves_pkey PRIMARY KEY (claim_id, "position");

ALTER TABLE ONLY public.event_links
    ADD CONSTRAINT event_links_pkey PRIMARY KEY (subject, last_position);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position");

ALTER TABLE ONLY public.former_keys
    ADD CONSTRAINT former_keys_pkey PRIMARY KEY (key, host_id, "position");

ALTER TABLE ONLY public.head
    ADD CONSTRAINT head_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.holdings
    ADD CONSTRAINT holdings_pkey PRIMARY KEY (host_id, from_position);

ALTER TABLE ONLY public.host_descriptions
    ADD CONSTRAINT host_descriptions_pkey PRIMARY KEY (host_id, "position");

ALTER TABLE ONLY public.host_keys
    ADD CONSTRAINT host_keys_pkey PRIMARY KEY (key, host_id);

ALTER TABLE ONLY public.host_states
    ADD CONSTRAINT host_states_pkey PRIMARY KEY (host_id, "position");

ALTER TABLE ONLY public.identity_keys
    ADD CONSTRAINT identity_keys_key_holder_key UNIQUE (key, holder);

ALTER TABLE ONLY public.identity_keys
    ADD CONSTRAINT identity_keys_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.import_chunks
    ADD CONSTRAINT import_chunks_pkey PRIMARY KEY (principal, import_id, chunk);

ALTER TABLE ONLY public.import_reports
    ADD CONSTRAINT import_reports_pkey PRIMARY KEY (principal, report_id, page);

ALTER TABLE ONLY public.import_summaries
    ADD CONSTRAINT import_summaries_pkey PRIMARY KEY (principal, import_id);

ALTER TABLE ONLY public.kysely_migration_lock
    ADD CONSTRAINT kysely_migration_lock_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.kysely_migration
    ADD CONSTRAINT kysely_migration_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.quiet_requests
    ADD CONSTRAINT quiet_requests_pkey PRIMARY KEY (actor_name, request_id);

ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (kind, id);

ALTER TABLE ONLY public.released_claims
    ADD CONSTRAINT released_claims_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.token_hashes
    ADD CONSTRAINT token_hashes_hash_key UNIQUE (hash);

ALTER TABLE ONLY public.token_hashes
    ADD CONSTRAINT token_hashes_pkey PRIMARY KEY (principal_id);

CREATE UNIQUE INDEX events_by_request ON public.events USING btree (actor_name, request_id) WHERE (request_hash IS NOT NULL);

CREATE INDEX events_by_time ON public.events USING btree (at);

CREATE INDEX host_descriptions_by_name ON public.host_descriptions USING btree (name);

CREATE INDEX released_claims_by_name ON public.released_claims USING btree (tenant_id, name, "position");

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();

ALTER TABLE ONLY public.host_keys
    ADD CONSTRAINT one_machine_one_record FOREIGN KEY (key, holder) REFERENCES public.identity_keys(key, holder);

