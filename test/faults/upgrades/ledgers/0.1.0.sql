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
    saved_position bigint DEFAULT 0 NOT NULL,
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

INSERT INTO public.bindings VALUES ('4fbcc018-25de-455d-8c9f-d65cfb8be1a7', 'df8aa6f4-fec3-4a08-8449-7de387a6a75d');
INSERT INTO public.bindings VALUES ('605a58c4-301d-4a4e-ba2c-c8aa2de447c8', 'b11734d3-3209-44d6-8a7d-5d735acf133d');
INSERT INTO public.bindings VALUES ('b29bebd2-92b9-40d5-bcac-ab478af35b7c', '280600d4-ed38-499b-b166-9a245a32dc20');
INSERT INTO public.bindings VALUES ('c41b9d79-48bc-441a-8452-e51d268603b7', '8fe2f96c-adf5-4c4b-9aea-1f93d89d4d6a');
INSERT INTO public.bindings VALUES ('7356ddf4-3185-4533-be48-e5819f6f7b9b', '3b4a206f-2744-409a-92b0-aee90ab5ca01');
INSERT INTO public.bindings VALUES ('78eaebb6-bb17-47c3-884b-56fef4abc022', 'df768acd-9d8f-58c9-a502-ac30382c8e50');

INSERT INTO public.claim_moves VALUES ('df768acd-9d8f-58c9-a502-ac30382c8e50', 89, '2026-12-25 15:43:52.575+00', '{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"a"}');
INSERT INTO public.claim_moves VALUES ('df768acd-9d8f-58c9-a502-ac30382c8e50', 93, '2026-12-25 15:43:52.591+00', '{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"}');

INSERT INTO public.event_links VALUES ('5734944d-f6c6-4194-b1f3-c0bc5fab983f', 1, '{1}');
INSERT INTO public.event_links VALUES ('ab4ce123-56c1-48b4-81ee-f63475011197', 2, '{2}');
INSERT INTO public.event_links VALUES ('5734944d-f6c6-4194-b1f3-c0bc5fab983f', 3, '{3}');
INSERT INTO public.event_links VALUES ('7d1c3ba1-af92-4804-a390-d6f690810ac5', 4, '{4}');
INSERT INTO public.event_links VALUES ('4bce005a-2a5c-4b45-a8db-57c310a5f840', 5, '{5}');
INSERT INTO public.event_links VALUES ('bef1df92-80a3-4646-b03a-888407675c85', 6, '{6}');
INSERT INTO public.event_links VALUES ('bef1df92-80a3-4646-b03a-888407675c85', 7, '{7}');
INSERT INTO public.event_links VALUES ('37b5727a-0d1c-4fa8-98f8-2a68ca412aba', 8, '{8}');
INSERT INTO public.event_links VALUES ('37b5727a-0d1c-4fa8-98f8-2a68ca412aba', 9, '{9}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 10, '{10}');
INSERT INTO public.event_links VALUES ('97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', 11, '{11}');
INSERT INTO public.event_links VALUES ('9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5', 12, '{12}');
INSERT INTO public.event_links VALUES ('7356ddf4-3185-4533-be48-e5819f6f7b9b', 13, '{13}');
INSERT INTO public.event_links VALUES ('78eaebb6-bb17-47c3-884b-56fef4abc022', 14, '{14}');
INSERT INTO public.event_links VALUES ('730f4fd9-7592-465f-9f71-45904300d9cf', 15, '{15}');
INSERT INTO public.event_links VALUES ('0f7f1781-9114-446a-b62b-853f8c30023a', 16, '{16}');
INSERT INTO public.event_links VALUES ('d19a80f0-5c2e-41ee-a567-f1bc03db770f', 17, '{17}');
INSERT INTO public.event_links VALUES ('8ec655b3-b522-490b-9257-6f6d8afe30b4', 18, '{18}');
INSERT INTO public.event_links VALUES ('4fbcc018-25de-455d-8c9f-d65cfb8be1a7', 19, '{19}');
INSERT INTO public.event_links VALUES ('4b3d95c6-f082-4a9e-8510-265375669979', 20, '{20}');
INSERT INTO public.event_links VALUES ('b29bebd2-92b9-40d5-bcac-ab478af35b7c', 21, '{21}');
INSERT INTO public.event_links VALUES ('c41b9d79-48bc-441a-8452-e51d268603b7', 22, '{22}');
INSERT INTO public.event_links VALUES ('9e62dbfc-af36-41e7-830d-92cc168b9466', 23, '{23}');
INSERT INTO public.event_links VALUES ('553f326e-ab9d-4d28-a753-535f1db5a27f', 24, '{24}');
INSERT INTO public.event_links VALUES ('2b236c55-d2af-4ae1-86b9-a71650a2f48c', 25, '{25}');
INSERT INTO public.event_links VALUES ('553f326e-ab9d-4d28-a753-535f1db5a27f', 26, '{26}');
INSERT INTO public.event_links VALUES ('553f326e-ab9d-4d28-a753-535f1db5a27f', 27, '{27}');
INSERT INTO public.event_links VALUES ('c73ce617-3bdb-4ca3-a1c9-28be98f583ce', 28, '{28}');
INSERT INTO public.event_links VALUES ('2b236c55-d2af-4ae1-86b9-a71650a2f48c', 28, '{28}');
INSERT INTO public.event_links VALUES ('c73ce617-3bdb-4ca3-a1c9-28be98f583ce', 29, '{29}');
INSERT INTO public.event_links VALUES ('2b236c55-d2af-4ae1-86b9-a71650a2f48c', 29, '{29}');
INSERT INTO public.event_links VALUES ('d8b7b4af-3a99-4c59-8208-28de58e7e3c2', 30, '{30}');
INSERT INTO public.event_links VALUES ('d8b7b4af-3a99-4c59-8208-28de58e7e3c2', 31, '{31}');
INSERT INTO public.event_links VALUES ('2b236c55-d2af-4ae1-86b9-a71650a2f48c', 32, '{32}');
INSERT INTO public.event_links VALUES ('553f326e-ab9d-4d28-a753-535f1db5a27f', 33, '{33}');
INSERT INTO public.event_links VALUES ('9e62dbfc-af36-41e7-830d-92cc168b9466', 34, '{34}');
INSERT INTO public.event_links VALUES ('97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', 37, '{35,36,37}');
INSERT INTO public.event_links VALUES ('8ec655b3-b522-490b-9257-6f6d8afe30b4', 41, '{38,39,40,41}');
INSERT INTO public.event_links VALUES ('df8aa6f4-fec3-4a08-8449-7de387a6a75d', 45, '{42,43,45}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 51, '{42,43,45,48,49,50,51}');
INSERT INTO public.event_links VALUES ('4fbcc018-25de-455d-8c9f-d65cfb8be1a7', 45, '{43,44,45}');
INSERT INTO public.event_links VALUES ('605a58c4-301d-4a4e-ba2c-c8aa2de447c8', 49, '{46,47,49}');
INSERT INTO public.event_links VALUES ('37b5727a-0d1c-4fa8-98f8-2a68ca412aba', 49, '{48,49}');
INSERT INTO public.event_links VALUES ('b11734d3-3209-44d6-8a7d-5d735acf133d', 49, '{48,49}');
INSERT INTO public.event_links VALUES ('329876ba-40ef-4f50-a3e5-51725cc5588f', 51, '{50,51}');
INSERT INTO public.event_links VALUES ('d19a80f0-5c2e-41ee-a567-f1bc03db770f', 51, '{51}');
INSERT INTO public.event_links VALUES ('329876ba-40ef-4f50-a3e5-51725cc5588f', 54, '{52,53,54}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 54, '{52,53,54}');
INSERT INTO public.event_links VALUES ('d19a80f0-5c2e-41ee-a567-f1bc03db770f', 54, '{53,54}');
INSERT INTO public.event_links VALUES ('280600d4-ed38-499b-b166-9a245a32dc20', 57, '{55,56,57}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 57, '{55,56,57}');
INSERT INTO public.event_links VALUES ('b29bebd2-92b9-40d5-bcac-ab478af35b7c', 56, '{56}');
INSERT INTO public.event_links VALUES ('280600d4-ed38-499b-b166-9a245a32dc20', 58, '{58}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 58, '{58}');
INSERT INTO public.event_links VALUES ('797ccd6f-f53f-40be-ab6f-b989968166d0', 61, '{59,61}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 61, '{59,60,61}');
INSERT INTO public.event_links VALUES ('8fe2f96c-adf5-4c4b-9aea-1f93d89d4d6a', 60, '{60}');
INSERT INTO public.event_links VALUES ('797ccd6f-f53f-40be-ab6f-b989968166d0', 62, '{62}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 63, '{62,63}');
INSERT INTO public.event_links VALUES ('4bce005a-2a5c-4b45-a8db-57c310a5f840', 62, '{62}');
INSERT INTO public.event_links VALUES ('c41b9d79-48bc-441a-8452-e51d268603b7', 63, '{63}');
INSERT INTO public.event_links VALUES ('8fe2f96c-adf5-4c4b-9aea-1f93d89d4d6a', 63, '{63}');
INSERT INTO public.event_links VALUES ('bef1df92-80a3-4646-b03a-888407675c85', 79, '{64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79}');
INSERT INTO public.event_links VALUES ('3b4a206f-2744-409a-92b0-aee90ab5ca01', 79, '{64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 79, '{64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79}');
INSERT INTO public.event_links VALUES ('9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5', 79, '{65,74,78,79}');
INSERT INTO public.event_links VALUES ('7356ddf4-3185-4533-be48-e5819f6f7b9b', 65, '{65}');
INSERT INTO public.event_links VALUES ('97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', 77, '{65,66,67,74,76,77}');
INSERT INTO public.event_links VALUES ('d0f333db-b530-4e21-a3ad-44963fce0d29', 80, '{80}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 80, '{80}');
INSERT INTO public.event_links VALUES ('bef1df92-80a3-4646-b03a-888407675c85', 84, '{81,82,83,84}');
INSERT INTO public.event_links VALUES ('df768acd-9d8f-58c9-a502-ac30382c8e50', 84, '{81,82,83,84}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 84, '{81,82,83,84}');
INSERT INTO public.event_links VALUES ('78eaebb6-bb17-47c3-884b-56fef4abc022', 82, '{82}');
INSERT INTO public.event_links VALUES ('56b88ff1-ad0c-4b5b-bcc4-b84c60869e7e', 84, '{84}');
INSERT INTO public.event_links VALUES ('37b5727a-0d1c-4fa8-98f8-2a68ca412aba', 84, '{84}');
INSERT INTO public.event_links VALUES ('56b88ff1-ad0c-4b5b-bcc4-b84c60869e7e', 85, '{85}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 85, '{85}');
INSERT INTO public.event_links VALUES ('bef1df92-80a3-4646-b03a-888407675c85', 85, '{85}');
INSERT INTO public.event_links VALUES ('37b5727a-0d1c-4fa8-98f8-2a68ca412aba', 85, '{85}');
INSERT INTO public.event_links VALUES ('df768acd-9d8f-58c9-a502-ac30382c8e50', 85, '{85}');
INSERT INTO public.event_links VALUES ('bef1df92-80a3-4646-b03a-888407675c85', 87, '{86,87}');
INSERT INTO public.event_links VALUES ('37b5727a-0d1c-4fa8-98f8-2a68ca412aba', 87, '{86,87}');
INSERT INTO public.event_links VALUES ('df768acd-9d8f-58c9-a502-ac30382c8e50', 87, '{86,87}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 87, '{86,87}');
INSERT INTO public.event_links VALUES ('f97a484f-f5dd-4e66-b25a-d838afad6414', 87, '{87}');
INSERT INTO public.event_links VALUES ('bef1df92-80a3-4646-b03a-888407675c85', 89, '{88,89}');
INSERT INTO public.event_links VALUES ('37b5727a-0d1c-4fa8-98f8-2a68ca412aba', 89, '{88,89}');
INSERT INTO public.event_links VALUES ('df768acd-9d8f-58c9-a502-ac30382c8e50', 89, '{88,89}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 89, '{88,89}');
INSERT INTO public.event_links VALUES ('f97a484f-f5dd-4e66-b25a-d838afad6414', 89, '{89}');
INSERT INTO public.event_links VALUES ('d0f333db-b530-4e21-a3ad-44963fce0d29', 89, '{89}');
INSERT INTO public.event_links VALUES ('bef1df92-80a3-4646-b03a-888407675c85', 90, '{90}');
INSERT INTO public.event_links VALUES ('37b5727a-0d1c-4fa8-98f8-2a68ca412aba', 91, '{90,91}');
INSERT INTO public.event_links VALUES ('df768acd-9d8f-58c9-a502-ac30382c8e50', 91, '{90,91}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 91, '{90,91}');
INSERT INTO public.event_links VALUES ('f97a484f-f5dd-4e66-b25a-d838afad6414', 91, '{91}');
INSERT INTO public.event_links VALUES ('37b5727a-0d1c-4fa8-98f8-2a68ca412aba', 94, '{92,93,94}');
INSERT INTO public.event_links VALUES ('df768acd-9d8f-58c9-a502-ac30382c8e50', 93, '{92,93}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 94, '{92,93,94}');
INSERT INTO public.event_links VALUES ('bef1df92-80a3-4646-b03a-888407675c85', 94, '{93,94}');
INSERT INTO public.event_links VALUES ('d0f333db-b530-4e21-a3ad-44963fce0d29', 94, '{94}');
INSERT INTO public.event_links VALUES ('97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', 98, '{98}');
INSERT INTO public.event_links VALUES ('4b3d95c6-f082-4a9e-8510-265375669979', 99, '{99}');
INSERT INTO public.event_links VALUES ('b29bebd2-92b9-40d5-bcac-ab478af35b7c', 100, '{100}');
INSERT INTO public.event_links VALUES ('280600d4-ed38-499b-b166-9a245a32dc20', 100, '{100}');
INSERT INTO public.event_links VALUES ('ac434c24-5518-4740-a88f-121022580a27', 109, '{100,101,103,104,108,109}');
INSERT INTO public.event_links VALUES ('c41b9d79-48bc-441a-8452-e51d268603b7', 101, '{101}');
INSERT INTO public.event_links VALUES ('8fe2f96c-adf5-4c4b-9aea-1f93d89d4d6a', 101, '{101}');
INSERT INTO public.event_links VALUES ('9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5', 102, '{102}');
INSERT INTO public.event_links VALUES ('7356ddf4-3185-4533-be48-e5819f6f7b9b', 103, '{103}');
INSERT INTO public.event_links VALUES ('bef1df92-80a3-4646-b03a-888407675c85', 110, '{103,104,110}');
INSERT INTO public.event_links VALUES ('3b4a206f-2744-409a-92b0-aee90ab5ca01', 103, '{103}');
INSERT INTO public.event_links VALUES ('78eaebb6-bb17-47c3-884b-56fef4abc022', 104, '{104}');
INSERT INTO public.event_links VALUES ('37b5727a-0d1c-4fa8-98f8-2a68ca412aba', 110, '{104,109,110}');
INSERT INTO public.event_links VALUES ('df768acd-9d8f-58c9-a502-ac30382c8e50', 104, '{104}');
INSERT INTO public.event_links VALUES ('730f4fd9-7592-465f-9f71-45904300d9cf', 105, '{105}');
INSERT INTO public.event_links VALUES ('0f7f1781-9114-446a-b62b-853f8c30023a', 106, '{106}');
INSERT INTO public.event_links VALUES ('d19a80f0-5c2e-41ee-a567-f1bc03db770f', 107, '{107}');
INSERT INTO public.event_links VALUES ('4fbcc018-25de-455d-8c9f-d65cfb8be1a7', 108, '{108}');
INSERT INTO public.event_links VALUES ('df8aa6f4-fec3-4a08-8449-7de387a6a75d', 108, '{108}');
INSERT INTO public.event_links VALUES ('605a58c4-301d-4a4e-ba2c-c8aa2de447c8', 109, '{109}');
INSERT INTO public.event_links VALUES ('b11734d3-3209-44d6-8a7d-5d735acf133d', 109, '{109}');

INSERT INTO public.events VALUES (1, '2026-12-25 15:43:51.398+00', 'PoolApplied', 1, 'system', 'system', NULL, NULL, '{"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","spec":{"cleaning":"required","keepAfter":"10m","keepFor":"1h","name":"default","provisioning":false}}', 'b503d6de208afcf1730f1e287a8f5267aa420cef7bd663c58816b95f4990639c');
INSERT INTO public.events VALUES (2, '2026-12-25 15:43:51.422+00', 'PrincipalCreated', 1, 'system', 'system', NULL, NULL, '{"name":"admin","principalId":"ab4ce123-56c1-48b4-81ee-f63475011197","role":"admin"}', '29169ce4874211bcf44c69729ba77fba57f525a9a5522c6938980f2b24fa23a3');
INSERT INTO public.events VALUES (3, '2026-12-25 15:43:51.439+00', 'PoolApplied', 1, 'admin', 'admin', 'a912fc0d-530c-40a4-8542-1c6940fbf621', '15578887422f35b906ea5359fd7890911929e80cc04fdc6d93a20c9aa5bbc726', '{"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","spec":{"cleaning":"none","keepAfter":"10m","keepFor":"1h","name":"default","provisioning":false}}', 'f5f1f436dbd14231554c79442eeff8af1db179895cdd5aae92432f78d9249b15');
INSERT INTO public.events VALUES (4, '2026-12-25 15:43:51.448+00', 'PoolApplied', 1, 'admin', 'admin', 'b098a126-0f2c-4cff-b435-809a2ac4db51', '96d048e3d20e19d4fad6d85356b763a05e1bb3fefdbc689c364d96aaa1784aac', '{"poolId":"7d1c3ba1-af92-4804-a390-d6f690810ac5","spec":{"cleaning":"required","keepAfter":"10m","keepFor":"1h","name":"wiped","provisioning":true}}', '0a7960b7697e400d22ce2d216e1d6383de697ba311183055f975275e761d3b59');
INSERT INTO public.events VALUES (5, '2026-12-25 15:43:51.455+00', 'PoolApplied', 1, 'admin', 'admin', '7a7a72fe-6108-4810-90cd-508bfec95ba4', '19cb14cf5475dab1f70a01d0e239583683a84872cc4b505d0c1affc95e39e29e', '{"poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840","spec":{"cleaning":"none","keepAfter":"1ms","keepFor":"50ms","name":"tight","provisioning":false}}', '44568541ad1ae735f29e0119e1fc94364c33699814b342047cef8d5b1eb94b7d');
INSERT INTO public.events VALUES (6, '2026-12-25 15:43:51.463+00', 'ClusterApplied', 1, 'admin', 'admin', '1fcd55cb-911b-445e-8fa5-a5eb63d8acf0', 'ed63c6dc6b511192b04e845d34b8861ec112e51c27f32e84ac2f815caca8cdcb', '{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","spec":{"name":"east"}}', '91edea40e79937148a9fb60ce49ac16ca3e62e8a976fa9ddd10f54994b4950a2');
INSERT INTO public.events VALUES (7, '2026-12-25 15:43:51.471+00', 'AgentConnected', 1, 'admin', 'admin', 'a5e4f36b-103b-4f78-9f93-a303e89dbb60', 'b2c1c875fd5bef2926925e084a45ed4d3156124741a73d173ab639b68a2cfdf6', '{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","clusterUid":"east","epoch":1,"instance":"3ba8e90d-99ec-4208-973a-b50a98f6ab98"}', 'b538dc95437ea39e098c3b12acd80bba914d4c5bc3cae2ef62979d38aa145cda');
INSERT INTO public.events VALUES (8, '2026-12-25 15:43:51.478+00', 'ClusterApplied', 1, 'admin', 'admin', 'e217ecd1-d4a6-4d27-95a1-f5a2171075e4', '585a02d097a345bf3c78b95eccdb919c077c3023d517bac4e64ee7193023e6a5', '{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","spec":{"name":"west"}}', '538097bd8c718a882b5567b59a6f067578511eafc80ad7ecf59ece33696f9eb6');
INSERT INTO public.events VALUES (9, '2026-12-25 15:43:51.484+00', 'AgentConnected', 1, 'admin', 'admin', 'd5fc1307-6643-4a9b-99f1-9d6e6e92fe38', '7bacba4fd069cd6ff7dd295eef4d0c6d573484b8448b128c2e6e96c0f2318cec', '{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","clusterUid":"west","epoch":1,"instance":"b16d1946-4708-4f57-82ba-f258ae03c961"}', 'e54baf7a144bcd045b4f58d74b329a2bf671d876105d32a5ae1799f709a77344');
INSERT INTO public.events VALUES (10, '2026-12-25 15:43:51.494+00', 'TenantApplied', 1, 'admin', 'admin', '11470119-ecfd-4339-a59c-4b237469eb75', '9941c8f2740d3b50faefeace188f94074c6252f13bc83f753ad53fa1307f69dc', '{"spec":{"maxOpenClaims":10000,"name":"a","namespaces":[{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"},{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","handOff":true,"namespace":"m"},{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"a"},{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","handOff":true,"namespace":"m"}],"pools":[{"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","weight":1},{"poolId":"7d1c3ba1-af92-4804-a390-d6f690810ac5","weight":1},{"poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840","weight":1}]},"tenantId":"ac434c24-5518-4740-a88f-121022580a27"}', 'e47c909f13ddf5a68066b6afe1f19a14a60366a3d664204005813f88ddec3f54');
INSERT INTO public.events VALUES (11, '2026-12-25 15:43:51.508+00', 'HostRegistered', 1, 'admin', 'admin', 'c977b39c-4585-407b-bbff-65cc22bf6c9f', '38bf49135d0ae4f74b500292c33c5a313c726747c9223bf15933d08555200a3e', '{"hostId":"97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41","spec":{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"labels":{"rack":"r1"},"name":"n1","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"}}', '20c254fe2b74b9afa1bc3ae75d9bfd834e29882a1f8b83544137db747d1c1462');
INSERT INTO public.events VALUES (12, '2026-12-25 15:43:51.525+00', 'HostRegistered', 1, 'admin', 'admin', '09b10e83-ee41-4949-b2fc-5eed39c4fba0', '5904687da7564197b28df1e80901b7bcbfbbedc2855f2e5a9270352d2354969d', '{"hostId":"9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5","spec":{"bmc":{"address":"ipmi://192.0.2.2","credentialsName":"n2-bmc"},"labels":{"rack":"r0"},"name":"n2","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"}}', '0e57512f6478088b8f107e2cb61d39dc6417a92846290fe0a012d9f9c3532ee5');
INSERT INTO public.events VALUES (13, '2026-12-25 15:43:51.532+00', 'HostRegistered', 1, 'admin', 'admin', 'aa80534c-d8d3-48dd-919a-6b50c2962779', '961dff51a2e5457cb5ae02036bcc727d50c900dbeee2442de59cb74bac7f7ca8', '{"hostId":"7356ddf4-3185-4533-be48-e5819f6f7b9b","spec":{"bmc":{"address":"ipmi://192.0.2.3","credentialsName":"n3-bmc"},"labels":{"rack":"r1"},"name":"n3","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"}}', '565fd0389358e66953dddfa745401d8c40a11b4f32daf7fde2f1014e320a6aa0');
INSERT INTO public.events VALUES (14, '2026-12-25 15:43:51.539+00', 'HostRegistered', 1, 'admin', 'admin', 'bfc7f5bd-9794-4250-a750-b25e00b66e7f', '22a8f7590cb4cf0c9af0f99b808b31e0362ee673b8edbd093b91aa8d9df954de', '{"hostId":"78eaebb6-bb17-47c3-884b-56fef4abc022","spec":{"bmc":{"address":"ipmi://192.0.2.4","credentialsName":"n4-bmc"},"labels":{"rack":"r0"},"name":"n4","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"}}', '301e702e09644eee4c605ae4360d1a8d4270c0783fd816d9ed3642eebfad0a3e');
INSERT INTO public.events VALUES (15, '2026-12-25 15:43:51.547+00', 'HostRegistered', 1, 'admin', 'admin', '100bf3e9-c2d8-4add-9fba-1cb004801a79', 'aa5744fedd4705983b4c4ecd595e634f6ff35308b4bf30f1ac4af845d6173408', '{"hostId":"730f4fd9-7592-465f-9f71-45904300d9cf","spec":{"bmc":{"address":"ipmi://192.0.2.5","credentialsName":"n5-bmc"},"labels":{"rack":"r1"},"name":"n5","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"}}', '03def3231620cfb5b2a648bcbe998e20bfef26d89a7a68a521ae2a304e3ebd84');
INSERT INTO public.events VALUES (16, '2026-12-25 15:43:51.563+00', 'HostRegistered', 1, 'admin', 'admin', '15a4e84c-fd39-40f6-b433-d0f7b6d99f74', '4d83ff6f5fd257a7c6e90180fc4c1f1d1c3c811d578b7c1b195779ae0806952f', '{"hostId":"0f7f1781-9114-446a-b62b-853f8c30023a","spec":{"bmc":{"address":"ipmi://192.0.2.6","credentialsName":"n6-bmc"},"labels":{"rack":"r0"},"name":"n6","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"}}', '77ec44d9f51ff16bb23bf1d3513ced1344f618062299129f48d1bd33c7ef973c');
INSERT INTO public.events VALUES (17, '2026-12-25 15:43:51.569+00', 'HostRegistered', 1, 'admin', 'admin', '35fdcd9b-ef1e-4771-a694-9761630250d0', '2ad7b9c3a71803dfa32fdb05731c1401a4de7c6568b9614bce865d22364f5817', '{"hostId":"d19a80f0-5c2e-41ee-a567-f1bc03db770f","spec":{"bmc":{"address":"ipmi://192.0.2.7","credentialsName":"n7-bmc"},"labels":{"rack":"r1"},"name":"n7","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"}}', '0c361fba68ae55a0113c720eb2e7254a7abfde9eb0c757155ebc64d3b4805e23');
INSERT INTO public.events VALUES (18, '2026-12-25 15:43:51.577+00', 'HostRegistered', 1, 'admin', 'admin', 'a0e6c4a5-40e7-4ae7-a7d0-d4f74d207bf6', '85e0e0aa624761ef48a34e898209ddf457f90cf88a957afdb5da8bde33612b00', '{"hostId":"8ec655b3-b522-490b-9257-6f6d8afe30b4","spec":{"bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"},"labels":{"rack":"r0"},"name":"n8","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"}}', 'a39e772495689c1bbcd5721a8d808cbc9bf0739f2306fe275d2077223b3199d6');
INSERT INTO public.events VALUES (19, '2026-12-25 15:43:51.584+00', 'HostRegistered', 1, 'admin', 'admin', '7615515b-137f-4838-b42c-d4646140c85e', '47dad88e9bba61cbfcb01071d4c1ddd227a4794f5cb7f4b6f75be4ae8f14c402', '{"hostId":"4fbcc018-25de-455d-8c9f-d65cfb8be1a7","spec":{"bmc":{"address":"ipmi://192.0.2.9","credentialsName":"n9-bmc"},"labels":{"rack":"r1"},"name":"n9","poolId":"7d1c3ba1-af92-4804-a390-d6f690810ac5"}}', '47572057231e1c3ca569a815928be2928a113b3ae15b818aca949ec95c523184');
INSERT INTO public.events VALUES (20, '2026-12-25 15:43:51.589+00', 'HostRegistered', 1, 'admin', 'admin', '8c920877-9524-41ed-8821-e48340b67be8', '472e8737714d1d1ab35018e8ea03727d27cd87cfca3eb1f1d2d3ea61c1d9c882', '{"hostId":"4b3d95c6-f082-4a9e-8510-265375669979","spec":{"bmc":{"address":"ipmi://192.0.2.10","credentialsName":"n10-bmc"},"labels":{"rack":"r0"},"name":"n10","poolId":"7d1c3ba1-af92-4804-a390-d6f690810ac5"}}', 'f8ef8260dbb213516acbbd0e8b79e9f1db776ddea4a64e07c311a15eff2da1ca');
INSERT INTO public.events VALUES (21, '2026-12-25 15:43:51.596+00', 'HostRegistered', 1, 'admin', 'admin', '1b36fe3f-f410-4716-a623-3f95f0d3d171', '563dcdcf58902973789caeb03bfcc84961fea40bf7905630a7741532b2489281', '{"hostId":"b29bebd2-92b9-40d5-bcac-ab478af35b7c","spec":{"bmc":{"address":"ipmi://192.0.2.11","credentialsName":"n11-bmc"},"labels":{"rack":"r1"},"name":"n11","poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840"}}', '9160c72c119fe47d8ee06e55cba3742586b6b7c0d57fac4bc7abd7821a058a5b');
INSERT INTO public.events VALUES (22, '2026-12-25 15:43:51.602+00', 'HostRegistered', 1, 'admin', 'admin', '5aeb178b-5943-4b92-b08e-bc92ad453205', '783e427d87477b1fbf594f4a6796b9e6139cbfb94e255af5df97142a9e93ef52', '{"hostId":"c41b9d79-48bc-441a-8452-e51d268603b7","spec":{"bmc":{"address":"ipmi://192.0.2.12","credentialsName":"n12-bmc"},"labels":{"rack":"r0"},"name":"n12","poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840"}}', '19bb98bac35086c0d1fec7e923abefc3afe47436fd9b8a556cee2a30285c5fba');
INSERT INTO public.events VALUES (23, '2026-12-25 15:43:51.611+00', 'PoolApplied', 1, 'admin', 'admin', '82b7b203-d8d0-417e-9c71-993882ce4d78', '0d61cc3d39226299e6e810e86f37f87782502b0c07a681df7ab9765001bd7664', '{"poolId":"9e62dbfc-af36-41e7-830d-92cc168b9466","spec":{"cleaning":"required","keepAfter":"10m","keepFor":"1h","name":"brief","provisioning":false}}', '3ea0969ff1aa9121f775e83d87337274692e8351c31894315e31d54b7de1a754');
INSERT INTO public.events VALUES (24, '2026-12-25 15:43:51.648+00', 'ClusterApplied', 1, 'admin', 'admin', '72cc131a-e8b4-4a52-bf6a-42b4f23f8357', '1f8871710ceff8f4a1d2a549ce03c22e618f7f8bd33322ffc8597ec020857013', '{"clusterId":"553f326e-ab9d-4d28-a753-535f1db5a27f","spec":{"name":"brief"}}', 'c967f2d85c66c5c04b500407546036d0a7782415b724a0d98c9d2e3dbcb8dca3');
INSERT INTO public.events VALUES (25, '2026-12-25 15:43:51.655+00', 'TenantApplied', 1, 'admin', 'admin', 'beb5f93f-aeb5-4aef-9d9c-a25e47d65485', '369b12f755cbbecdd87fb942b0c00501874749f10ee1ed30e09732b6bd83d458', '{"spec":{"maxOpenClaims":10000,"name":"brief","namespaces":[],"pools":[{"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","weight":1}]},"tenantId":"2b236c55-d2af-4ae1-86b9-a71650a2f48c"}', '5e29916d770ce1ee00a66e3711f9cb8667fb69af4f9c3905a1afa5b57ffc46a3');
INSERT INTO public.events VALUES (26, '2026-12-25 15:43:51.666+00', 'AgentConnected', 1, 'admin', 'admin', 'c1a8a1ae-29fc-44b6-97b7-71e77508b21d', '744357c8b349ed6029ed414b7c89c5247827258cff07b5a1cbd120f6bf97a15b', '{"clusterId":"553f326e-ab9d-4d28-a753-535f1db5a27f","clusterUid":"brief","epoch":1,"instance":"519000d1-af4f-457c-8529-8c9e0251b0b3"}', '080d8b970898a6aa5ca1a56b9fee783cd518a60f0597302b5226ea441b70f1c9');
INSERT INTO public.events VALUES (27, '2026-12-25 15:43:51.675+00', 'ClusterUnpinned', 1, 'admin', 'admin', '935b29aa-a26b-483b-8889-267469fbd66f', '14b00effca8547e2377400db8d4545e75a78b31bc548b373a571a8cd48f7765d', '{"clusterId":"553f326e-ab9d-4d28-a753-535f1db5a27f","reason":"for the fixture: «é» 😀"}', '7bd0433dfe166b5a680c82f77ae23d1bab1d5b0665702e21bdb5ad3840c401c2');
INSERT INTO public.events VALUES (28, '2026-12-25 15:43:51.695+00', 'ClassApplied', 1, 'admin', 'admin', '571d4578-188b-4991-bb2f-59a375d37f54', '389e0dd6ac1b7fa5d1bff39d9706e863f04bead5d6fe1433278dc3a99b55922b', '{"classId":"c73ce617-3bdb-4ca3-a1c9-28be98f583ce","managedBy":"api","name":"brief","shared":false,"template":{},"tenantId":"2b236c55-d2af-4ae1-86b9-a71650a2f48c"}', '2855cd0798e85e15098b3fc0dc5727055b283247190198844bc65eca888a9431');
INSERT INTO public.events VALUES (29, '2026-12-25 15:43:51.707+00', 'ClassDeleted', 1, 'admin', 'admin', 'e1b5fe09-e233-470c-bc25-598d358d70d2', 'de80576b516b66f3991501f10758c171c9a841867c1193d0f98a4a1e214ab733', '{"classId":"c73ce617-3bdb-4ca3-a1c9-28be98f583ce"}', 'edab67a3434e4d65adf989a4313febb5910c20bd61cc596713afa147cff23047');
INSERT INTO public.events VALUES (30, '2026-12-25 15:43:51.72+00', 'PrincipalCreated', 1, 'admin', 'admin', NULL, NULL, '{"name":"brief","principalId":"d8b7b4af-3a99-4c59-8208-28de58e7e3c2","role":"auditor"}', 'aed9792046f470dc567c6b6975cbdc8df4c5ab373de9117e56e7ac76c2287a3a');
INSERT INTO public.events VALUES (31, '2026-12-25 15:43:51.726+00', 'PrincipalRevoked', 1, 'admin', 'admin', '4e24af95-1e5b-41a6-a744-8e51d7a4e4a1', 'e6a6fb6f68a9d1e78a7bdd0d0925ec20f30db23a68b5d2ed7965e99746b919c7', '{"principalId":"d8b7b4af-3a99-4c59-8208-28de58e7e3c2","reason":"for the fixture: «é» 😀"}', 'eaacaf40ccafa35669c04a442a75b32fd3a474661f1b1810a1ce3be630173f1f');
INSERT INTO public.events VALUES (32, '2026-12-25 15:43:51.733+00', 'TenantDeleted', 1, 'admin', 'admin', 'ccb59f40-0092-41ae-be35-3c84e57fb528', 'a1ab0bbf4d28393c6c18f28d3034fab45df6c321c302cd202e2b60bfc07fb44f', '{"tenantId":"2b236c55-d2af-4ae1-86b9-a71650a2f48c"}', '62ef5ec296b65433b27d95ae93ad11c7f243b39788e86b5dea3fa41bac62b04f');
INSERT INTO public.events VALUES (33, '2026-12-25 15:43:51.741+00', 'ClusterDeleted', 1, 'admin', 'admin', '98e74472-6864-487b-8a22-f154732c32a7', 'bd2bb0bdb4734c93ffba3879697173c2d1e202931c473e7d7af1f86328f323ef', '{"clusterId":"553f326e-ab9d-4d28-a753-535f1db5a27f"}', 'c0016ef0bbf11622b8c6457c764aed89ffa8cea974403512a81018ea4748cc36');
INSERT INTO public.events VALUES (34, '2026-12-25 15:43:51.747+00', 'PoolDeleted', 1, 'admin', 'admin', 'd1437ebc-515f-4ca3-be17-a4b13a00c3be', 'f231c7951b023608316725f721199588d870389a8beffdc714c1d5c7be805134', '{"poolId":"9e62dbfc-af36-41e7-830d-92cc168b9466"}', '78761f50613a77fb59304f31bd5322741f204986918063a50d70c0d4c02c2ed4');
INSERT INTO public.events VALUES (35, '2026-12-25 15:43:51.759+00', 'HostUpdated', 1, 'admin', 'admin', 'b76c600e-09b6-4895-87ad-8eb1b945b7c2', '4fa86713704ed651f4dee0be7b8c727e9deaadeb07c48fbe254bd2daefb66e83', '{"hostId":"97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41","spec":{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"bootMACAddress":"52:54:00:ab:00:01","hardware":{"cpus":64},"labels":{"rack":"r1"},"name":"n1","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"}}', 'f4e2b933df136815a87729c3cde40aaccce08fb7095e517a4382467660f38fa8');
INSERT INTO public.events VALUES (36, '2026-12-25 15:43:51.773+00', 'HostMaintenanceStarted', 1, 'admin', 'admin', '29035caa-52a9-4f3b-9f98-c3ce8660a928', '6a2908f0c679da73235a9d131ea2a567c09e3d6d7ba5ef7242a25eac5a8ec5a9', '{"hostId":"97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41","reason":"for the fixture: «é» 😀"}', 'd89937afd19925ac5f6ae338c8e06748839923d3645107cf9baa0d221b103d7d');
INSERT INTO public.events VALUES (37, '2026-12-25 15:43:51.779+00', 'HostMaintenanceEnded', 1, 'admin', 'admin', '70cb37bd-8aab-41f9-8cb4-f37755f4117c', 'cfcc08071d77a43fd10f6fc30f4c2aaf96e9865df672e1a5e23197cb8897fef6', '{"hostId":"97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41"}', '300b204145ddd1165c18f48a7f10e76a5a9b4bc330045860a5517146ca0b8549');
INSERT INTO public.events VALUES (38, '2026-12-25 15:43:51.788+00', 'HostQuarantined', 1, 'admin', 'admin', '66c14463-2857-4bf2-a2a5-9d0fd8529463', 'c62b568495a8ba107b358b933fccafb34302e9a3d159d62b406f39ab2d75b0f9', '{"hostId":"8ec655b3-b522-490b-9257-6f6d8afe30b4","reason":"for the fixture: «é» 😀"}', 'c34ada1e5a3f0f70570f03f65e8a687c9bac6cd05506068e5721e81e7817c169');
INSERT INTO public.events VALUES (39, '2026-12-25 15:43:51.799+00', 'HostRestored', 1, 'admin', 'admin', 'fd35a7c0-e067-4c2a-8019-537907e646f8', '60eec2a18d66dc0c80f1a91e091d402fe1b841a922207316c33396dcf70b19c1', '{"hostId":"8ec655b3-b522-490b-9257-6f6d8afe30b4","releaseId":"c25dd966-a336-46c1-9bf2-8c3ff4d2c559"}', '95ad814897754abb2286790e9a1ded2e9f4ca1ded40d783f77ecc299266b6e38');
INSERT INTO public.events VALUES (40, '2026-12-25 15:43:51.825+00', 'HostCleaned', 1, 'admin', 'admin', '9a1021d7-7646-45f9-b9d2-86256d32e67b', '640a85462f84bb16b96bf2f917c49ea0065eb91b562bcc4a98499942ca313f68', '{"hostId":"8ec655b3-b522-490b-9257-6f6d8afe30b4","method":"erase","releaseId":"c25dd966-a336-46c1-9bf2-8c3ff4d2c559"}', '2660e91848a5b2762c5aa9bc518b73ee8c16ff7d3d7cf6f483dd455780aa045b');
INSERT INTO public.events VALUES (41, '2026-12-25 15:43:51.839+00', 'HostRetired', 1, 'admin', 'admin', 'c8a6db72-a3d8-4686-ab85-3fea93dd0113', '4d85fa61c2cd11421ff8cb8e46783f0697f2ccf60995d64d3c83e7edcd782540', '{"hostId":"8ec655b3-b522-490b-9257-6f6d8afe30b4","reason":"for the fixture: «é» 😀"}', 'bedd81b5d824911425f0a44ac5e680a73044a5e28a186a55b5edeb3b664c8637');
INSERT INTO public.events VALUES (42, '2026-12-25 15:43:51.854+00', 'ClaimRequested', 1, 'admin', 'admin', 'dc8cc243-58e4-4b81-bc61-d8d850267e05', 'be973d2da1c0c4b7139520b8e3ecddec237aeceac7320405666a60990cd895c1', '{"claimId":"df8aa6f4-fec3-4a08-8449-7de387a6a75d","name":"set-up","request":{"count":1,"hostIds":["4fbcc018-25de-455d-8c9f-d65cfb8be1a7"],"parameters":{"image":"x","size":1.5},"poolId":"7d1c3ba1-af92-4804-a390-d6f690810ac5"},"tenantId":"ac434c24-5518-4740-a88f-121022580a27"}', '7fe7bd7ea07a1f81dedb28298e1f701ce8c64625f12bef423d6b1e3b9d1caa29');
INSERT INTO public.events VALUES (43, '2026-12-25 15:43:51.854+00', 'ClaimBound', 1, 'admin', 'admin', 'dc8cc243-58e4-4b81-bc61-d8d850267e05', NULL, '{"bindingId":"092442aa-0184-4289-ab7a-f1d75f2cc7e0","claimId":"df8aa6f4-fec3-4a08-8449-7de387a6a75d","cleaning":"required","hostIds":["4fbcc018-25de-455d-8c9f-d65cfb8be1a7"],"provisioning":true}', '8521d75caa460427c522a0501e003940e88672462b5f10a614e748ecf7e93185');
INSERT INTO public.events VALUES (44, '2026-12-25 15:43:51.894+00', 'HostTaskTaken', 1, 'admin', 'admin', 'ec241837-f41c-4285-bafb-b8da20c8351a', 'd3c3cd2b8ae9ed0a92d0f0c33bd11e62f761334896f1a69fb391c169dd17d8e9', '{"action":"bind","hostId":"4fbcc018-25de-455d-8c9f-d65cfb8be1a7","until":"2026-12-25T16:43:51.894Z","worker":"1a408471-0559-4a76-a924-24fa81574d89"}', '45d3194cb685ad76c3dc06e0a2ab08faf612ce5315516ec4fe7809faa4962e84');
INSERT INTO public.events VALUES (45, '2026-12-25 15:43:51.905+00', 'HostProvisioned', 1, 'admin', 'admin', 'e72e38a8-4a94-4041-97e3-3ea7ee768c18', 'dc1a960f76d0b6ad468f7abad8546d0192f5cc68b767e6a047cdd94245a6c69a', '{"bindingId":"092442aa-0184-4289-ab7a-f1d75f2cc7e0","claimId":"df8aa6f4-fec3-4a08-8449-7de387a6a75d","details":{"address":"192.0.2.109"},"hostId":"4fbcc018-25de-455d-8c9f-d65cfb8be1a7"}', '3b513668f5569b0d687ea58f418e5c74fe9da440386fc4667fd46747417d455c');
INSERT INTO public.events VALUES (46, '2026-12-25 15:43:51.98+00', 'HostRegistered', 1, 'admin', 'admin', NULL, NULL, '{"hostId":"605a58c4-301d-4a4e-ba2c-c8aa2de447c8","spec":{"bmc":{"address":"ipmi://192.0.2.20","credentialsName":"n20-bmc"},"name":"old","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"}}', '287c20294fb1f04ba20a3d98c5fc76637217a7b38a4ddb66fbbc7cbbe4601ccd');
INSERT INTO public.events VALUES (47, '2026-12-25 15:43:51.98+00', 'HostOriginRecorded', 1, 'admin', 'admin', NULL, NULL, '{"hostId":"605a58c4-301d-4a4e-ba2c-c8aa2de447c8","origin":{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","name":"old","namespace":"m"}}', '7c1ba078a0b86325554e3d652d2ab7c1024b2f98d225b3777edcef03538f9e10');
INSERT INTO public.events VALUES (48, '2026-12-25 15:43:51.98+00', 'ClaimRequested', 1, 'admin', 'admin', NULL, NULL, '{"claimId":"b11734d3-3209-44d6-8a7d-5d735acf133d","handOff":true,"name":"adopted-west-m","request":{"count":1,"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"},"target":{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"m"},"tenantId":"ac434c24-5518-4740-a88f-121022580a27"}', '491c3ab6045caf16f37e496a9a2072548f7e680233448f5d0cb95dbb416cb3ee');
INSERT INTO public.events VALUES (49, '2026-12-25 15:43:51.98+00', 'ClaimBound', 1, 'admin', 'admin', NULL, NULL, '{"adopted":true,"bindingId":"e5483542-e7ce-4807-9445-0545ae7a71bd","claimId":"b11734d3-3209-44d6-8a7d-5d735acf133d","cleaning":"none","hostIds":["605a58c4-301d-4a4e-ba2c-c8aa2de447c8"],"reason":"imported from west/m"}', '467db01ef1005ff69b3b3210b5ca04b9e4bf16764251e340c896b33c036a68c8');
INSERT INTO public.events VALUES (50, '2026-12-25 15:43:51.997+00', 'ClaimRequested', 1, 'admin', 'admin', '6f79a077-0353-4766-ab78-a8409a8550ae', '0ffc8f4750ed3545614d1066c02d9d2a9b7a767f92424e06c752978d66bec940', '{"claimId":"329876ba-40ef-4f50-a3e5-51725cc5588f","name":"leased","request":{"count":1,"hostIds":["d19a80f0-5c2e-41ee-a567-f1bc03db770f"],"lease":"100ms","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"},"tenantId":"ac434c24-5518-4740-a88f-121022580a27"}', '5e0d4b6a2c3fca194cf1745d8e457f55280aac5efbb44a8e66c7a7e6675e11b0');
INSERT INTO public.events VALUES (51, '2026-12-25 15:43:51.997+00', 'ClaimBound', 1, 'admin', 'admin', '6f79a077-0353-4766-ab78-a8409a8550ae', NULL, '{"bindingId":"5c669729-d904-4720-a10c-b2a05d1741b6","claimId":"329876ba-40ef-4f50-a3e5-51725cc5588f","cleaning":"none","expiresAt":"2026-12-25T15:43:52.097Z","hostIds":["d19a80f0-5c2e-41ee-a567-f1bc03db770f"]}', 'c928dbb238a2e113654b2da2c89372fa20617cff11a447b13ed49a09aa15641b');
INSERT INTO public.events VALUES (52, '2026-12-25 15:43:52.079+00', 'ClaimLeaseEnding', 1, 'system', 'system', NULL, NULL, '{"claimId":"329876ba-40ef-4f50-a3e5-51725cc5588f"}', '0af666b852dbb4b82c72d84cdf16545dac56ec03ef7bd91576592f89a0589c7c');
INSERT INTO public.events VALUES (53, '2026-12-25 15:43:52.105+00', 'ClaimEnded', 1, 'system', 'system', NULL, NULL, '{"cause":"LeaseExpired","claimId":"329876ba-40ef-4f50-a3e5-51725cc5588f"}', 'ad49080dcbd0b52f81ced1eb7b7f98e773fc80a00fee8740bf57aef3a1f4fc6d');
INSERT INTO public.events VALUES (54, '2026-12-25 15:43:52.105+00', 'ClaimReleased', 1, 'system', 'system', NULL, NULL, '{"claimId":"329876ba-40ef-4f50-a3e5-51725cc5588f","hosts":[{"hostId":"d19a80f0-5c2e-41ee-a567-f1bc03db770f","state":"Available"}]}', '979d884c19edbe0b679d426521208b729ed1c14b999dd0344d3fd6b768687325');
INSERT INTO public.events VALUES (55, '2026-12-25 15:43:52.157+00', 'ClaimRequested', 1, 'admin', 'admin', '84729c56-42ee-4203-b07d-85c7ce893e2b', 'adc4063d47c4f3e840400e392330fcfb38904960843b4601e07e228ea558f432', '{"claimId":"280600d4-ed38-499b-b166-9a245a32dc20","name":"grows","request":{"count":1,"maxWait":"50ms","poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840"},"tenantId":"ac434c24-5518-4740-a88f-121022580a27"}', 'd948ef44abca37b49ff2b0d24b3312f175eeb0eaea845b3ebb699f1993d0bb3d');
INSERT INTO public.events VALUES (56, '2026-12-25 15:43:52.157+00', 'ClaimBound', 1, 'admin', 'admin', '84729c56-42ee-4203-b07d-85c7ce893e2b', NULL, '{"bindingId":"497ce5ce-1f99-4e1b-ba58-08073428f3f4","claimId":"280600d4-ed38-499b-b166-9a245a32dc20","cleaning":"none","hostIds":["b29bebd2-92b9-40d5-bcac-ab478af35b7c"]}', '1f87aa3c4807073e3aab2684b7a89a162a5ed6e64070d54ed680a51cf9cd3f3b');
INSERT INTO public.events VALUES (57, '2026-12-25 15:43:52.174+00', 'ClaimUpdated', 1, 'admin', 'admin', 'c727b4bf-9b32-473a-ba60-dbadd86855e2', '19f33a35f0c383c7cc10e15a5256ac9a97c9dfb9079ea0d2a5a478b9d0a19b2e', '{"claimId":"280600d4-ed38-499b-b166-9a245a32dc20","request":{"count":3,"maxWait":"50ms","poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840"}}', 'be7790815bc3f86d6c7c640bee75f1761e12c04a4730f30d484a24c503df21bb');
INSERT INTO public.events VALUES (58, '2026-12-25 15:43:52.238+00', 'ClaimGrowthAbandoned', 1, 'system', 'system', NULL, NULL, '{"claimId":"280600d4-ed38-499b-b166-9a245a32dc20","count":1}', '9de541e569fa00de9d0a95f3f75b0b7506fa898f5043d43dda9f2adc0103d098');
INSERT INTO public.events VALUES (59, '2026-12-25 15:43:52.258+00', 'ClaimRequested', 1, 'admin', 'admin', '5633d2f6-eb90-4968-baa6-b5c8453444f4', '30047add3c5b7e2abc14dca80e7de1bfe83c21a3045484ed36f5ad4f1b26179f', '{"claimId":"797ccd6f-f53f-40be-ab6f-b989968166d0","name":"wide","request":{"count":2,"poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840"},"tenantId":"ac434c24-5518-4740-a88f-121022580a27"}', '8c636d1198fb5b347a2b4037a6de08999acff7d294b3bf04ca0be7092283888d');
INSERT INTO public.events VALUES (60, '2026-12-25 15:43:52.269+00', 'ClaimRequested', 1, 'admin', 'admin', '1e157f89-ddcc-4761-88a6-c21352a1d2f4', 'e7ea3c7e4f0db4c63ee41111a5c78be57c3e0394478932b7cfcd0885925fddfd', '{"claimId":"8fe2f96c-adf5-4c4b-9aea-1f93d89d4d6a","name":"narrow","request":{"count":1,"poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840"},"tenantId":"ac434c24-5518-4740-a88f-121022580a27"}', 'e41f95014760c645608825b5d24d4b19d51cfca0a284ba02afc74490c8ec7a31');
INSERT INTO public.events VALUES (61, '2026-12-25 15:43:52.269+00', 'ClaimKeepingStarted', 1, 'system', 'system', NULL, NULL, '{"claimId":"797ccd6f-f53f-40be-ab6f-b989968166d0","until":"2026-12-25T15:43:52.319Z"}', '7d694617305cf34900ade2de6e2ec00229bd14957f1fc014dffda7f5a640b8c6');
INSERT INTO public.events VALUES (62, '2026-12-25 15:43:52.35+00', 'ClaimKeepingLapsed', 1, 'system', 'system', NULL, NULL, '{"claimId":"797ccd6f-f53f-40be-ab6f-b989968166d0"}', 'e798576e825e3f39fc79b7089d9aaa8a930693a39142fc2b0d3de404294444d8');
INSERT INTO public.events VALUES (63, '2026-12-25 15:43:52.35+00', 'ClaimBound', 1, 'system', 'system', NULL, NULL, '{"bindingId":"dafc518e-ac4d-4740-8eef-5df25cf99443","claimId":"8fe2f96c-adf5-4c4b-9aea-1f93d89d4d6a","cleaning":"none","hostIds":["c41b9d79-48bc-441a-8452-e51d268603b7"]}', '4992ed23237ab582230d518cf86e1356a73b8ab7d63a8ab86b67c04a314d9365');
INSERT INTO public.events VALUES (64, '2026-12-25 15:43:52.395+00', 'ClaimRequested', 1, 'admin', 'admin', '16d16d21-9435-4a0a-90fb-592645225ef3', 'ba65c539e3c8ff7d719000ac1545419d7994730704aba2fdee6575431683a60d', '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","handOff":true,"name":"metal","request":{"count":3,"hostIds":["97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41","9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5","7356ddf4-3185-4533-be48-e5819f6f7b9b"],"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"},"target":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"m"},"tenantId":"ac434c24-5518-4740-a88f-121022580a27"}', '5d14580a166660d9c0a2dd1ec22fc23c79fd565a0061eb02452b751114361a0a');
INSERT INTO public.events VALUES (65, '2026-12-25 15:43:52.395+00', 'ClaimBound', 1, 'admin', 'admin', '16d16d21-9435-4a0a-90fb-592645225ef3', NULL, '{"bindingId":"4abe463b-aae6-46da-bf17-98df18565ec1","claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","cleaning":"none","hostIds":["9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5","7356ddf4-3185-4533-be48-e5819f6f7b9b","97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41"]}', '4f6dccaba182ebbdaef33a4593140df12c1e6bc24c39bffdf57e59b1de2d96c5');
INSERT INTO public.events VALUES (66, '2026-12-25 15:43:52.446+00', 'HostHandedOff', 1, 'admin', 'admin', 'f03f2b3f-bfd4-4b27-92b7-0dbd48a48a9a', '2449179f0e94ee92d44329afedfae0ee7b3a6419d9a195e58ae7724d470177a8', '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","hostId":"97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41"}', '3606fc0a074d2a1efc1e822556895e647ea81da7c0bef6425e3ebd7232f2cbbe');
INSERT INTO public.events VALUES (67, '2026-12-25 15:43:52.446+00', 'HostUseChanged', 1, 'admin', 'admin', 'f03f2b3f-bfd4-4b27-92b7-0dbd48a48a9a', NULL, '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","hostId":"97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41","inUse":true}', '80099f06b8e5e373321c00547bab8e200cc125e32af4569be6b7ce424261cc4d');
INSERT INTO public.events VALUES (68, '2026-12-25 15:43:52.446+00', 'ClaimConditionsReported', 1, 'admin', 'admin', 'f03f2b3f-bfd4-4b27-92b7-0dbd48a48a9a', NULL, '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","conditions":[{"message":"for the fixture: «é» 😀","reason":"SecretMissing","status":"False","type":"HandedOff"}],"place":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"m"}}', '455ee85363cd19aae290f881558b2abd4c7fdc1e0bd65272f8822e492df8d81c');
INSERT INTO public.events VALUES (69, '2026-12-25 15:43:52.446+00', 'ClaimPaused', 1, 'admin', 'admin', 'f03f2b3f-bfd4-4b27-92b7-0dbd48a48a9a', NULL, '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01"}', 'bad933b11bae2fe84086a9485c26ca3bd97f9178677d04e91197b22737804579');
INSERT INTO public.events VALUES (70, '2026-12-25 15:43:52.446+00', 'ClaimResumed', 1, 'admin', 'admin', 'f03f2b3f-bfd4-4b27-92b7-0dbd48a48a9a', NULL, '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01"}', 'fbd9084ddad8ade1697a36d7400255c38ac2237108c07e962b8beec2ce6bde8a');
INSERT INTO public.events VALUES (71, '2026-12-25 15:43:52.446+00', 'ClaimOpenedForMove', 1, 'admin', 'admin', 'f03f2b3f-bfd4-4b27-92b7-0dbd48a48a9a', NULL, '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01"}', '0c2ecc2a627c5f6015f2eb5cdb412abfd7ded89c31f8781d5248f7c4514225a3');
INSERT INTO public.events VALUES (72, '2026-12-25 15:43:52.446+00', 'ClaimClosedForMove', 1, 'admin', 'admin', 'f03f2b3f-bfd4-4b27-92b7-0dbd48a48a9a', NULL, '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01"}', '51dffebe489c29db89a0caac77f6ea96dd55fb8a4c35b3dd86bf0251b7a2a626');
INSERT INTO public.events VALUES (73, '2026-12-25 15:43:52.456+00', 'ClaimUpdated', 1, 'admin', 'admin', '514b5f6e-ab16-4063-bf74-db9c2feadfb0', '8884f9e6c997c5f12154432c34df8ec2d1c4fa00a09b2b01e52958011acb60a8', '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","request":{"count":1,"hostIds":["97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41","9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5","7356ddf4-3185-4533-be48-e5819f6f7b9b"],"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"}}', 'd880d6c472169ba124a5cf2c1c204febbe45d4abeeb3a94186e788c58a909762');
INSERT INTO public.events VALUES (74, '2026-12-25 15:43:52.456+00', 'ClaimHostsShed', 1, 'admin', 'admin', '514b5f6e-ab16-4063-bf74-db9c2feadfb0', NULL, '{"cause":"Shrunk","claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","hostIds":["97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41","9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5"]}', 'b7794c21e0ad9f9bda98401dc9acb25185187ce3a9e37e171d016ea3f2b648d7');
INSERT INTO public.events VALUES (75, '2026-12-25 15:43:52.456+00', 'ClaimLeaseChanged', 1, 'admin', 'admin', '514b5f6e-ab16-4063-bf74-db9c2feadfb0', NULL, '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","expiresAt":"2100-01-01T00:00:00.000Z"}', '777fb30e89546ce6c621e564bb6481f3e605eda8f8cfedf2db3aff6e92183dde');
INSERT INTO public.events VALUES (76, '2026-12-25 15:43:52.464+00', 'ClusterLetGo', 1, 'admin', 'admin', '903c0b21-2bfb-43b9-90b7-df329f98000c', 'e4de45de7fb99965414895fc507dfa355a65d0821756644372624bcf29607c0c', '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","deprovisioned":true,"hostIds":["97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41"],"place":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"m"}}', 'd02e20d6eb1c6fa2c18469ddbf2cd7e671e9cb2750f24ad0acf3ba4258167bc7');
INSERT INTO public.events VALUES (77, '2026-12-25 15:43:52.464+00', 'HostsReleased', 1, 'system', 'system', NULL, NULL, '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","hosts":[{"hostId":"97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41","state":"Available"}]}', '9618f90785745281ea9e81744b5290d0d5eb1ab973ac8f7f0168ec2c6a56838c');
INSERT INTO public.events VALUES (78, '2026-12-25 15:43:52.473+00', 'ReleaseForced', 1, 'admin', 'admin', '5c87e3d5-d04e-4773-ae9a-b13c9fa12058', '6715a056fdbe790ae7489da34c3ea3da5b4e9de76985a484bbc021bdf816fd04', '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","hostIds":["9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5"],"reason":"for the fixture: «é» 😀"}', '29f22487e540f0394cd4a3e137c3ef7e080c115aca9d7880b9d01aea9b0d8fde');
INSERT INTO public.events VALUES (79, '2026-12-25 15:43:52.473+00', 'HostsReleased', 1, 'system', 'system', NULL, NULL, '{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","hosts":[{"hostId":"9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5","state":"Dirty"}]}', 'f4813b05db28eac8471b95a3321c7686cc44e294ff889e878577526ec7d3ea8f');
INSERT INTO public.events VALUES (80, '2026-12-25 15:43:52.481+00', 'ClassApplied', 1, 'admin', 'admin', '0b3bf296-bbca-4253-9a62-a5d9b315a588', 'eccf3345a0f6f4e9aa20bac5701b1df18265c0969b83d35873ee35035a207526', '{"classId":"d0f333db-b530-4e21-a3ad-44963fce0d29","home":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"},"managedBy":"object","name":"small","shared":false,"template":{"selector":"rack=r0"},"tenantId":"ac434c24-5518-4740-a88f-121022580a27"}', 'e7b20040e64e4acb533716138ba98082d81fc8e2143cd6354a31d8cd5d48f31e');
INSERT INTO public.events VALUES (81, '2026-12-25 15:43:52.492+00', 'ClaimRequested', 1, 'admin', 'admin', 'dcfa69df-5bab-47b8-9804-0e16a4f277a0', '9151890de0423e44c604d8480d538823183d8c7d95b855e4b3d0e57c5065d4bf', '{"claimId":"df768acd-9d8f-58c9-a502-ac30382c8e50","name":"object","objectUid":"one","request":{"classId":"d0f333db-b530-4e21-a3ad-44963fce0d29","count":1,"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f"},"target":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"},"tenantId":"ac434c24-5518-4740-a88f-121022580a27"}', '236196e1d27010ef1fc17b353c98fca3d22f1ab9614a65c01cadda654b4a7ee0');
INSERT INTO public.events VALUES (82, '2026-12-25 15:43:52.492+00', 'ClaimBound', 1, 'admin', 'admin', 'dcfa69df-5bab-47b8-9804-0e16a4f277a0', NULL, '{"bindingId":"1690c9e7-bcff-4067-9066-fc2206c516ed","claimId":"df768acd-9d8f-58c9-a502-ac30382c8e50","cleaning":"none","hostIds":["78eaebb6-bb17-47c3-884b-56fef4abc022"]}', '0b60ddf7da641eb2e8948660af1555a508762233576b8f850ddf3aab98d7b5f4');
INSERT INTO public.events VALUES (83, '2026-12-25 15:43:52.507+00', 'ClaimTakenOver', 1, 'admin', 'admin', '9015750c-8eca-4340-aaec-924d237f7ec5', '9160e03f7242b0f5633b4b3dcf9e5fdb2eaa727fc665ed4bf4cfef24ef515e39', '{"claimId":"df768acd-9d8f-58c9-a502-ac30382c8e50","objectUid":"two"}', 'a2ec96e092c189c35a7b8a17d6a6e7942c6db1ff0cf48a4e03738ae6988ae350');
INSERT INTO public.events VALUES (84, '2026-12-25 15:43:52.515+00', 'MoveStarted', 1, 'admin', 'admin', '56b3b456-66d6-4208-8aae-fbec15033c42', '0ff7ddd06525b698f50890332694081e30f8c965f991ef6d8ff233f649fee0d4', '{"claimIds":["df768acd-9d8f-58c9-a502-ac30382c8e50"],"classIds":["d0f333db-b530-4e21-a3ad-44963fce0d29"],"copiedClassIds":[],"from":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"},"moveId":"56b88ff1-ad0c-4b5b-bcc4-b84c60869e7e","tenantId":"ac434c24-5518-4740-a88f-121022580a27","to":{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"a"}}', 'e670baa021ee02f6bb639c3fd2dcd6b10fec9c4d428810d50f0c17e7dbc9acf5');
INSERT INTO public.events VALUES (85, '2026-12-25 15:43:52.553+00', 'MoveAborted', 1, 'admin', 'admin', 'f827b25c-0d7f-4da5-934b-30500edf5036', '4759884b6898d8c8b8b1e3e67335a447c20b76f5a4c83b8ad84490f108e7ad76', '{"moveId":"56b88ff1-ad0c-4b5b-bcc4-b84c60869e7e"}', '4af1b4cdd94cab45c455d192d07b735f411bb49cc696730a84c8d85a3fc063c8');
INSERT INTO public.events VALUES (86, '2026-12-25 15:43:52.563+00', 'ClusterLetGo', 1, 'admin', 'admin', '0eae5329-ff10-485e-ba02-22e75578a150', '89efdbcea7174dd9957c19b78f0fad4a5bab71f565b40dbdd6228fb14c13bac5', '{"claimId":"df768acd-9d8f-58c9-a502-ac30382c8e50","gone":true,"hostIds":[],"place":{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"a"}}', '97e2f229ed4dd500e874e13455704867f6950e6088cf7d0e5b4ee99a18bb6995');
INSERT INTO public.events VALUES (87, '2026-12-25 15:43:52.568+00', 'MoveStarted', 1, 'admin', 'admin', '85f340cd-4141-4853-a529-cdfd0301a89b', '0ff7ddd06525b698f50890332694081e30f8c965f991ef6d8ff233f649fee0d4', '{"claimIds":["df768acd-9d8f-58c9-a502-ac30382c8e50"],"classIds":["d0f333db-b530-4e21-a3ad-44963fce0d29"],"copiedClassIds":[],"from":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"},"moveId":"f97a484f-f5dd-4e66-b25a-d838afad6414","tenantId":"ac434c24-5518-4740-a88f-121022580a27","to":{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"a"}}', '1a9b080df67e5a86def1c8c73941724186629206e38b14e9e0b0edc6dfad1da6');
INSERT INTO public.events VALUES (88, '2026-12-25 15:43:52.575+00', 'ClaimArrived', 1, 'admin', 'admin', 'bfe582ea-4e10-4976-9d11-9e7ce031c258', '0bb5eba78ea6077a74d9f01970dc312fd37329f1a8485c43620d9595ea51daf5', '{"claimId":"df768acd-9d8f-58c9-a502-ac30382c8e50","objectUid":"three","place":{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"a"}}', 'beb2abb7ce5ef1fb2a5a496e40751787f44d39ae0e0acaadba7bef4124fa778d');
INSERT INTO public.events VALUES (89, '2026-12-25 15:43:52.575+00', 'MoveSwitched', 1, 'admin', 'admin', 'bfe582ea-4e10-4976-9d11-9e7ce031c258', NULL, '{"moveId":"f97a484f-f5dd-4e66-b25a-d838afad6414"}', '1e575dbe20d91fac90cb4ee534dceace15fba3baac2057610a2b2386655973e2');
INSERT INTO public.events VALUES (90, '2026-12-25 15:43:52.582+00', 'ClusterLetGo', 1, 'admin', 'admin', 'bbbe2ab7-dbe9-452b-b7b7-2b26f4227c2f', '03e6680bca7f9754cc3b24f877fe391f290e4b75c2d12c168f82fb562973f4f2', '{"claimId":"df768acd-9d8f-58c9-a502-ac30382c8e50","gone":true,"hostIds":[],"place":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"}}', '08e6c7a0c987f197207eaadc56696b09830aaf6fc24281fc9440e127c334904e');
INSERT INTO public.events VALUES (91, '2026-12-25 15:43:52.582+00', 'MoveFinished', 1, 'admin', 'admin', 'bbbe2ab7-dbe9-452b-b7b7-2b26f4227c2f', NULL, '{"moveId":"f97a484f-f5dd-4e66-b25a-d838afad6414"}', '1ad9caaba1f3983bbccc3123393fcf9300ae7939a95818da2e3b3b7b47cc5c77');
INSERT INTO public.events VALUES (92, '2026-12-25 15:43:52.587+00', 'ClaimOpenedForMove', 1, 'admin', 'admin', 'd5424a88-3244-4287-8b1b-e88ae7fd3d5e', '808556818529ab770a49a0061554c2a50cd0020573b77a31c1be8644b4bb3639', '{"claimId":"df768acd-9d8f-58c9-a502-ac30382c8e50"}', '9027d1d0713815b12c480365aad9f4fb6a474b3e74af543e5f888c5ec69d6631');
INSERT INTO public.events VALUES (93, '2026-12-25 15:43:52.591+00', 'ClaimMoved', 1, 'admin', 'admin', '58f0b0f9-ae61-40c0-b7a1-d216e7442643', 'e53daafc098a94312843870e91c7362f5d416891652dfa9f1f9dc92fd9e69840', '{"claimId":"df768acd-9d8f-58c9-a502-ac30382c8e50","objectUid":"four","to":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"}}', '05965c1927f747e4f9005037adff8dc8c93ac3c4128791fdc27a008884c5d3ff');
INSERT INTO public.events VALUES (94, '2026-12-25 15:43:52.591+00', 'ClassMoved', 1, 'admin', 'admin', '58f0b0f9-ae61-40c0-b7a1-d216e7442643', NULL, '{"classId":"d0f333db-b530-4e21-a3ad-44963fce0d29","to":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"}}', 'a37b9fce94f242da19e1899383ff5edb53382259182a994ead35c32768d638fd');
INSERT INTO public.events VALUES (95, '2026-12-25 15:43:52.597+00', 'LedgerHeld', 1, 'admin', 'admin', '87bbe1c0-43cc-43df-ae75-1ea1120eda90', '7d60917df3dd06e114b87a6089877fdd49f9aeae727a31d258c54cbfb0853130', '{"reason":"for the fixture: «é» 😀"}', '27bc754f86d353a4290b098bc5d2de633feae4b758a534e20e12cbb86a3704db');
INSERT INTO public.events VALUES (96, '2026-12-25 15:43:52.601+00', 'LedgerResumed', 1, 'admin', 'admin', '2e3cfd0f-75c3-4bd5-873a-179b8486cec1', '0d4b967966d84d5d850e26ef0b375ccdaaea8fbf950dc1a133ba99810cb6c073', '{"reason":"for the fixture: «é» 😀"}', '96e335c6cc424e664e4cd73a70a17a901f1ca8dc0925914346d857f0d4ac6487');
INSERT INTO public.events VALUES (97, '2026-12-25 15:43:52.605+00', 'LedgerHeld', 1, 'admin', 'admin', 'bdd28d79-b6bb-4eed-9d9f-c59557861b40', '7d60917df3dd06e114b87a6089877fdd49f9aeae727a31d258c54cbfb0853130', '{"reason":"for the fixture: «é» 😀"}', '5185f0e2edf9463c7ccea51ac53e09404f678ff05822e179a1ccf31e72307eb9');
INSERT INTO public.events VALUES (98, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41"}', '208f7a1e506e5a072d0d6e27632505bd530b6cb5b52e136604a9979dc577b6e3');
INSERT INTO public.events VALUES (99, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"4b3d95c6-f082-4a9e-8510-265375669979"}', '3847bbb94f7b204464b954ef0f8fa2dacdf939f1910522c4f3deb78577073deb');
INSERT INTO public.events VALUES (100, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"b29bebd2-92b9-40d5-bcac-ab478af35b7c"}', 'bdd196c10847ffb8f18104a27d99b8686d5d2efa7b713535428aaa2d215b04d3');
INSERT INTO public.events VALUES (101, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"c41b9d79-48bc-441a-8452-e51d268603b7"}', 'b37716c9df200ba382ec955d38b99960e6ce4582506c23bfd7f0ce1168b80e88');
INSERT INTO public.events VALUES (102, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5"}', '885ed55957d14aa6bfca0df25a9764c11716b8e0ed0dc288a67b24c0fb0aadba');
INSERT INTO public.events VALUES (103, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"7356ddf4-3185-4533-be48-e5819f6f7b9b"}', 'ad589e2e24fe12d2d208e85f8e812ce5e06b59b4652c1817bbda07e193591af0');
INSERT INTO public.events VALUES (104, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"78eaebb6-bb17-47c3-884b-56fef4abc022"}', 'd1cb28a3dc8c79f1ce6443a8a91dce96463d18f9a600d18d6735355ed201f3b3');
INSERT INTO public.events VALUES (105, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"730f4fd9-7592-465f-9f71-45904300d9cf"}', 'd0cbf1b6d434375d37003056ee6f653708515255f245f10281d941e68a9f3231');
INSERT INTO public.events VALUES (106, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"0f7f1781-9114-446a-b62b-853f8c30023a"}', '1e7abe7939d68cea39326158e400e1e9f990bfd27253aaaa4e59b454942461b6');
INSERT INTO public.events VALUES (107, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"d19a80f0-5c2e-41ee-a567-f1bc03db770f"}', 'cfecb319710001676d1c486ab9a04da198d9203c9bdb15a7531738c9bbe067ab');
INSERT INTO public.events VALUES (108, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"4fbcc018-25de-455d-8c9f-d65cfb8be1a7"}', '4704c01a294d67af3c9987a1f59cc56e3c7574ec684f052de4a18e494d6fdbea');
INSERT INTO public.events VALUES (109, '2026-12-25 15:43:52.611+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"605a58c4-301d-4a4e-ba2c-c8aa2de447c8"}', '842508837bd0bb070ee8d5bda88bb8663c99d2db30a1dfb96878c4f8ebe7320b');
INSERT INTO public.events VALUES (110, '2026-12-25 15:43:52.611+00', 'LedgerRecovered', 1, 'system', 'system', NULL, NULL, '{"clusterIds":[],"leftOut":[],"reason":"for the fixture: «é» 😀"}', 'eb59e290c3643086c7d6b2bdfeec2583c4c45f8af1a15fbe4b757200b71b1c36');
INSERT INTO public.events VALUES (111, '2026-12-25 15:43:52.643+00', 'HostVouchedFor', 1, 'admin', 'admin', '3cce0d27-1cb4-41e1-bc9a-44fc68d7cf7e', '5330e07e5a8e93ed692ee808d0d28cbb8c3f7d21434ec6eaa8f45c3b2039e41b', '{"hostId":"97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41","reason":"for the fixture: «é» 😀"}', '71b075d814a886737d958e51a347d21790a71883ab4c7d6eb3cbf0ae8d841d9b');
INSERT INTO public.events VALUES (112, '2026-12-25 15:43:52.643+00', 'HostVouchedFor', 1, 'admin', 'admin', '3cce0d27-1cb4-41e1-bc9a-44fc68d7cf7e', NULL, '{"hostId":"9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5","reason":"for the fixture: «é» 😀","releaseId":"c98b4ddc-58f2-4379-9d47-71502a33f540"}', '5e3d5ba81de44a2eb3e14806019353eb247cd64595f62b516178cae3f3af042c');
INSERT INTO public.events VALUES (113, '2026-12-25 15:43:52.643+00', 'HostVouchedFor', 1, 'admin', 'admin', '3cce0d27-1cb4-41e1-bc9a-44fc68d7cf7e', NULL, '{"hostId":"7356ddf4-3185-4533-be48-e5819f6f7b9b","reason":"for the fixture: «é» 😀"}', '18491c0ff847118a3e8ac83ea7fe25f2e4ff522c309bd97bef08a3c4c2ab0eb3');
INSERT INTO public.events VALUES (114, '2026-12-25 15:43:52.643+00', 'HostVouchedFor', 1, 'admin', 'admin', '3cce0d27-1cb4-41e1-bc9a-44fc68d7cf7e', NULL, '{"hostId":"78eaebb6-bb17-47c3-884b-56fef4abc022","reason":"for the fixture: «é» 😀"}', 'a6615bcc13baf2a89b0820f5b4d0b3c8aff324fd085db93a891bd44e2041c296');
INSERT INTO public.events VALUES (115, '2026-12-25 15:43:52.643+00', 'HostVouchedFor', 1, 'admin', 'admin', '3cce0d27-1cb4-41e1-bc9a-44fc68d7cf7e', NULL, '{"hostId":"730f4fd9-7592-465f-9f71-45904300d9cf","reason":"for the fixture: «é» 😀"}', '99409ebbcc35c5a817f58f42581f5ba977063821c7d49c30090911826ef0badd');
INSERT INTO public.events VALUES (116, '2026-12-25 15:43:52.643+00', 'HostVouchedFor', 1, 'admin', 'admin', '3cce0d27-1cb4-41e1-bc9a-44fc68d7cf7e', NULL, '{"hostId":"0f7f1781-9114-446a-b62b-853f8c30023a","reason":"for the fixture: «é» 😀"}', 'a40eba7a3539cf0d2f9f67f137e702ca823c57ab3aae9a4f2b1c61908ed759d2');
INSERT INTO public.events VALUES (117, '2026-12-25 15:43:52.643+00', 'HostVouchedFor', 1, 'admin', 'admin', '3cce0d27-1cb4-41e1-bc9a-44fc68d7cf7e', NULL, '{"hostId":"d19a80f0-5c2e-41ee-a567-f1bc03db770f","reason":"for the fixture: «é» 😀"}', '2500f270b03a6ce0baea496acb318506dbcd111ce5fcb9973e32a55dd798d02d');
INSERT INTO public.events VALUES (118, '2026-12-25 15:43:52.643+00', 'HostVouchedFor', 1, 'admin', 'admin', '3cce0d27-1cb4-41e1-bc9a-44fc68d7cf7e', NULL, '{"hostId":"605a58c4-301d-4a4e-ba2c-c8aa2de447c8","reason":"for the fixture: «é» 😀"}', 'bdf101ffb307a9a811574048aa4286c28ea90bec40050b5015daef6bea80d935');

INSERT INTO public.former_keys VALUES ('bmc 192.0.2.8 623', '8ec655b3-b522-490b-9257-6f6d8afe30b4', 41);

INSERT INTO public.head VALUES (true, 118, 'bdf101ffb307a9a811574048aa4286c28ea90bec40050b5015daef6bea80d935', '2026-12-25 15:43:52.643+00', '7723267871525034035/16384/16398', '0004-imports', 110);

INSERT INTO public.holdings VALUES ('4fbcc018-25de-455d-8c9f-d65cfb8be1a7', 43, '2026-12-25 15:43:51.854+00', 'df8aa6f4-fec3-4a08-8449-7de387a6a75d', 'ac434c24-5518-4740-a88f-121022580a27', '7d1c3ba1-af92-4804-a390-d6f690810ac5', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('605a58c4-301d-4a4e-ba2c-c8aa2de447c8', 49, '2026-12-25 15:43:51.98+00', 'b11734d3-3209-44d6-8a7d-5d735acf133d', 'ac434c24-5518-4740-a88f-121022580a27', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('d19a80f0-5c2e-41ee-a567-f1bc03db770f', 51, '2026-12-25 15:43:51.997+00', '329876ba-40ef-4f50-a3e5-51725cc5588f', 'ac434c24-5518-4740-a88f-121022580a27', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', 53, '2026-12-25 15:43:52.105+00', 54, '2026-12-25 15:43:52.105+00', 'Available', false);
INSERT INTO public.holdings VALUES ('b29bebd2-92b9-40d5-bcac-ab478af35b7c', 56, '2026-12-25 15:43:52.157+00', '280600d4-ed38-499b-b166-9a245a32dc20', 'ac434c24-5518-4740-a88f-121022580a27', '4bce005a-2a5c-4b45-a8db-57c310a5f840', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('c41b9d79-48bc-441a-8452-e51d268603b7', 63, '2026-12-25 15:43:52.35+00', '8fe2f96c-adf5-4c4b-9aea-1f93d89d4d6a', 'ac434c24-5518-4740-a88f-121022580a27', '4bce005a-2a5c-4b45-a8db-57c310a5f840', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5', 65, '2026-12-25 15:43:52.395+00', '3b4a206f-2744-409a-92b0-aee90ab5ca01', 'ac434c24-5518-4740-a88f-121022580a27', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', 74, '2026-12-25 15:43:52.456+00', 79, '2026-12-25 15:43:52.473+00', 'Dirty', false);
INSERT INTO public.holdings VALUES ('97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', 65, '2026-12-25 15:43:52.395+00', '3b4a206f-2744-409a-92b0-aee90ab5ca01', 'ac434c24-5518-4740-a88f-121022580a27', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', 74, '2026-12-25 15:43:52.456+00', 77, '2026-12-25 15:43:52.464+00', 'Available', false);
INSERT INTO public.holdings VALUES ('7356ddf4-3185-4533-be48-e5819f6f7b9b', 65, '2026-12-25 15:43:52.395+00', '3b4a206f-2744-409a-92b0-aee90ab5ca01', 'ac434c24-5518-4740-a88f-121022580a27', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('78eaebb6-bb17-47c3-884b-56fef4abc022', 82, '2026-12-25 15:43:52.492+00', 'df768acd-9d8f-58c9-a502-ac30382c8e50', 'ac434c24-5518-4740-a88f-121022580a27', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.host_descriptions VALUES ('97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', 11, '2026-12-25 15:43:51.508+00', 'n1', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5', 12, '2026-12-25 15:43:51.525+00', 'n2', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.2","credentialsName":"n2-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('7356ddf4-3185-4533-be48-e5819f6f7b9b', 13, '2026-12-25 15:43:51.532+00', 'n3', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.3","credentialsName":"n3-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('78eaebb6-bb17-47c3-884b-56fef4abc022', 14, '2026-12-25 15:43:51.539+00', 'n4', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.4","credentialsName":"n4-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('730f4fd9-7592-465f-9f71-45904300d9cf', 15, '2026-12-25 15:43:51.547+00', 'n5', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.5","credentialsName":"n5-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('0f7f1781-9114-446a-b62b-853f8c30023a', 16, '2026-12-25 15:43:51.563+00', 'n6', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.6","credentialsName":"n6-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('d19a80f0-5c2e-41ee-a567-f1bc03db770f', 17, '2026-12-25 15:43:51.569+00', 'n7', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.7","credentialsName":"n7-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('8ec655b3-b522-490b-9257-6f6d8afe30b4', 18, '2026-12-25 15:43:51.577+00', 'n8', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('4fbcc018-25de-455d-8c9f-d65cfb8be1a7', 19, '2026-12-25 15:43:51.584+00', 'n9', '7d1c3ba1-af92-4804-a390-d6f690810ac5', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.9","credentialsName":"n9-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('4b3d95c6-f082-4a9e-8510-265375669979', 20, '2026-12-25 15:43:51.589+00', 'n10', '7d1c3ba1-af92-4804-a390-d6f690810ac5', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.10","credentialsName":"n10-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('b29bebd2-92b9-40d5-bcac-ab478af35b7c', 21, '2026-12-25 15:43:51.596+00', 'n11', '4bce005a-2a5c-4b45-a8db-57c310a5f840', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.11","credentialsName":"n11-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('c41b9d79-48bc-441a-8452-e51d268603b7', 22, '2026-12-25 15:43:51.602+00', 'n12', '4bce005a-2a5c-4b45-a8db-57c310a5f840', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.12","credentialsName":"n12-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', 35, '2026-12-25 15:43:51.759+00', 'n1', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"bootMACAddress":"52:54:00:ab:00:01","hardware":{"cpus":64}}');
INSERT INTO public.host_descriptions VALUES ('8ec655b3-b522-490b-9257-6f6d8afe30b4', 41, '2026-12-25 15:43:51.839+00', 'n8', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', true, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('605a58c4-301d-4a4e-ba2c-c8aa2de447c8', 46, '2026-12-25 15:43:51.98+00', 'old', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', false, '{}', '{"bmc":{"address":"ipmi://192.0.2.20","credentialsName":"n20-bmc"}}');

INSERT INTO public.host_keys VALUES ('bmc 192.0.2.1', 'ipmi', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.1 623', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41');
INSERT INTO public.host_keys VALUES ('credentials n1-bmc', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41');
INSERT INTO public.host_keys VALUES ('name n1', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.2', 'ipmi', '9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.2 623', '9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5', '9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5');
INSERT INTO public.host_keys VALUES ('credentials n2-bmc', '9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5', '9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5');
INSERT INTO public.host_keys VALUES ('name n2', '9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5', '9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.3', 'ipmi', '7356ddf4-3185-4533-be48-e5819f6f7b9b');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.3 623', '7356ddf4-3185-4533-be48-e5819f6f7b9b', '7356ddf4-3185-4533-be48-e5819f6f7b9b');
INSERT INTO public.host_keys VALUES ('credentials n3-bmc', '7356ddf4-3185-4533-be48-e5819f6f7b9b', '7356ddf4-3185-4533-be48-e5819f6f7b9b');
INSERT INTO public.host_keys VALUES ('name n3', '7356ddf4-3185-4533-be48-e5819f6f7b9b', '7356ddf4-3185-4533-be48-e5819f6f7b9b');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.4', 'ipmi', '78eaebb6-bb17-47c3-884b-56fef4abc022');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.4 623', '78eaebb6-bb17-47c3-884b-56fef4abc022', '78eaebb6-bb17-47c3-884b-56fef4abc022');
INSERT INTO public.host_keys VALUES ('credentials n4-bmc', '78eaebb6-bb17-47c3-884b-56fef4abc022', '78eaebb6-bb17-47c3-884b-56fef4abc022');
INSERT INTO public.host_keys VALUES ('name n4', '78eaebb6-bb17-47c3-884b-56fef4abc022', '78eaebb6-bb17-47c3-884b-56fef4abc022');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.5', 'ipmi', '730f4fd9-7592-465f-9f71-45904300d9cf');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.5 623', '730f4fd9-7592-465f-9f71-45904300d9cf', '730f4fd9-7592-465f-9f71-45904300d9cf');
INSERT INTO public.host_keys VALUES ('credentials n5-bmc', '730f4fd9-7592-465f-9f71-45904300d9cf', '730f4fd9-7592-465f-9f71-45904300d9cf');
INSERT INTO public.host_keys VALUES ('name n5', '730f4fd9-7592-465f-9f71-45904300d9cf', '730f4fd9-7592-465f-9f71-45904300d9cf');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.6', 'ipmi', '0f7f1781-9114-446a-b62b-853f8c30023a');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.6 623', '0f7f1781-9114-446a-b62b-853f8c30023a', '0f7f1781-9114-446a-b62b-853f8c30023a');
INSERT INTO public.host_keys VALUES ('credentials n6-bmc', '0f7f1781-9114-446a-b62b-853f8c30023a', '0f7f1781-9114-446a-b62b-853f8c30023a');
INSERT INTO public.host_keys VALUES ('name n6', '0f7f1781-9114-446a-b62b-853f8c30023a', '0f7f1781-9114-446a-b62b-853f8c30023a');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.7', 'ipmi', 'd19a80f0-5c2e-41ee-a567-f1bc03db770f');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.7 623', 'd19a80f0-5c2e-41ee-a567-f1bc03db770f', 'd19a80f0-5c2e-41ee-a567-f1bc03db770f');
INSERT INTO public.host_keys VALUES ('credentials n7-bmc', 'd19a80f0-5c2e-41ee-a567-f1bc03db770f', 'd19a80f0-5c2e-41ee-a567-f1bc03db770f');
INSERT INTO public.host_keys VALUES ('name n7', 'd19a80f0-5c2e-41ee-a567-f1bc03db770f', 'd19a80f0-5c2e-41ee-a567-f1bc03db770f');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.9', 'ipmi', '4fbcc018-25de-455d-8c9f-d65cfb8be1a7');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.9 623', '4fbcc018-25de-455d-8c9f-d65cfb8be1a7', '4fbcc018-25de-455d-8c9f-d65cfb8be1a7');
INSERT INTO public.host_keys VALUES ('credentials n9-bmc', '4fbcc018-25de-455d-8c9f-d65cfb8be1a7', '4fbcc018-25de-455d-8c9f-d65cfb8be1a7');
INSERT INTO public.host_keys VALUES ('name n9', '4fbcc018-25de-455d-8c9f-d65cfb8be1a7', '4fbcc018-25de-455d-8c9f-d65cfb8be1a7');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.10', 'ipmi', '4b3d95c6-f082-4a9e-8510-265375669979');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.10 623', '4b3d95c6-f082-4a9e-8510-265375669979', '4b3d95c6-f082-4a9e-8510-265375669979');
INSERT INTO public.host_keys VALUES ('credentials n10-bmc', '4b3d95c6-f082-4a9e-8510-265375669979', '4b3d95c6-f082-4a9e-8510-265375669979');
INSERT INTO public.host_keys VALUES ('name n10', '4b3d95c6-f082-4a9e-8510-265375669979', '4b3d95c6-f082-4a9e-8510-265375669979');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.11', 'ipmi', 'b29bebd2-92b9-40d5-bcac-ab478af35b7c');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.11 623', 'b29bebd2-92b9-40d5-bcac-ab478af35b7c', 'b29bebd2-92b9-40d5-bcac-ab478af35b7c');
INSERT INTO public.host_keys VALUES ('credentials n11-bmc', 'b29bebd2-92b9-40d5-bcac-ab478af35b7c', 'b29bebd2-92b9-40d5-bcac-ab478af35b7c');
INSERT INTO public.host_keys VALUES ('name n11', 'b29bebd2-92b9-40d5-bcac-ab478af35b7c', 'b29bebd2-92b9-40d5-bcac-ab478af35b7c');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.12', 'ipmi', 'c41b9d79-48bc-441a-8452-e51d268603b7');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.12 623', 'c41b9d79-48bc-441a-8452-e51d268603b7', 'c41b9d79-48bc-441a-8452-e51d268603b7');
INSERT INTO public.host_keys VALUES ('credentials n12-bmc', 'c41b9d79-48bc-441a-8452-e51d268603b7', 'c41b9d79-48bc-441a-8452-e51d268603b7');
INSERT INTO public.host_keys VALUES ('name n12', 'c41b9d79-48bc-441a-8452-e51d268603b7', 'c41b9d79-48bc-441a-8452-e51d268603b7');
INSERT INTO public.host_keys VALUES ('mac 52:54:00:ab:00:01', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.20', 'ipmi', '605a58c4-301d-4a4e-ba2c-c8aa2de447c8');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.20 623', '605a58c4-301d-4a4e-ba2c-c8aa2de447c8', '605a58c4-301d-4a4e-ba2c-c8aa2de447c8');
INSERT INTO public.host_keys VALUES ('credentials n20-bmc', '605a58c4-301d-4a4e-ba2c-c8aa2de447c8', '605a58c4-301d-4a4e-ba2c-c8aa2de447c8');
INSERT INTO public.host_keys VALUES ('name old', '605a58c4-301d-4a4e-ba2c-c8aa2de447c8', '605a58c4-301d-4a4e-ba2c-c8aa2de447c8');

INSERT INTO public.host_states VALUES ('97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', 36, 'Available', true, false);
INSERT INTO public.host_states VALUES ('97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', 37, 'Available', false, false);
INSERT INTO public.host_states VALUES ('8ec655b3-b522-490b-9257-6f6d8afe30b4', 38, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('8ec655b3-b522-490b-9257-6f6d8afe30b4', 39, 'Dirty', false, false);
INSERT INTO public.host_states VALUES ('8ec655b3-b522-490b-9257-6f6d8afe30b4', 40, 'Available', false, true);
INSERT INTO public.host_states VALUES ('8ec655b3-b522-490b-9257-6f6d8afe30b4', 41, 'Retired', false, false);
INSERT INTO public.host_states VALUES ('97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', 98, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('4b3d95c6-f082-4a9e-8510-265375669979', 99, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5', 102, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('730f4fd9-7592-465f-9f71-45904300d9cf', 105, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('0f7f1781-9114-446a-b62b-853f8c30023a', 106, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('d19a80f0-5c2e-41ee-a567-f1bc03db770f', 107, 'Quarantined', false, false);

INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.1', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.1 623', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41');
INSERT INTO public.identity_keys VALUES ('credentials n1-bmc', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41');
INSERT INTO public.identity_keys VALUES ('name n1', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.2', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.2 623', '9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5');
INSERT INTO public.identity_keys VALUES ('credentials n2-bmc', '9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5');
INSERT INTO public.identity_keys VALUES ('name n2', '9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.3', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.3 623', '7356ddf4-3185-4533-be48-e5819f6f7b9b');
INSERT INTO public.identity_keys VALUES ('credentials n3-bmc', '7356ddf4-3185-4533-be48-e5819f6f7b9b');
INSERT INTO public.identity_keys VALUES ('name n3', '7356ddf4-3185-4533-be48-e5819f6f7b9b');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.4', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.4 623', '78eaebb6-bb17-47c3-884b-56fef4abc022');
INSERT INTO public.identity_keys VALUES ('credentials n4-bmc', '78eaebb6-bb17-47c3-884b-56fef4abc022');
INSERT INTO public.identity_keys VALUES ('name n4', '78eaebb6-bb17-47c3-884b-56fef4abc022');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.5', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.5 623', '730f4fd9-7592-465f-9f71-45904300d9cf');
INSERT INTO public.identity_keys VALUES ('credentials n5-bmc', '730f4fd9-7592-465f-9f71-45904300d9cf');
INSERT INTO public.identity_keys VALUES ('name n5', '730f4fd9-7592-465f-9f71-45904300d9cf');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.6', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.6 623', '0f7f1781-9114-446a-b62b-853f8c30023a');
INSERT INTO public.identity_keys VALUES ('credentials n6-bmc', '0f7f1781-9114-446a-b62b-853f8c30023a');
INSERT INTO public.identity_keys VALUES ('name n6', '0f7f1781-9114-446a-b62b-853f8c30023a');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.7', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.7 623', 'd19a80f0-5c2e-41ee-a567-f1bc03db770f');
INSERT INTO public.identity_keys VALUES ('credentials n7-bmc', 'd19a80f0-5c2e-41ee-a567-f1bc03db770f');
INSERT INTO public.identity_keys VALUES ('name n7', 'd19a80f0-5c2e-41ee-a567-f1bc03db770f');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.9', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.9 623', '4fbcc018-25de-455d-8c9f-d65cfb8be1a7');
INSERT INTO public.identity_keys VALUES ('credentials n9-bmc', '4fbcc018-25de-455d-8c9f-d65cfb8be1a7');
INSERT INTO public.identity_keys VALUES ('name n9', '4fbcc018-25de-455d-8c9f-d65cfb8be1a7');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.10', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.10 623', '4b3d95c6-f082-4a9e-8510-265375669979');
INSERT INTO public.identity_keys VALUES ('credentials n10-bmc', '4b3d95c6-f082-4a9e-8510-265375669979');
INSERT INTO public.identity_keys VALUES ('name n10', '4b3d95c6-f082-4a9e-8510-265375669979');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.11', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.11 623', 'b29bebd2-92b9-40d5-bcac-ab478af35b7c');
INSERT INTO public.identity_keys VALUES ('credentials n11-bmc', 'b29bebd2-92b9-40d5-bcac-ab478af35b7c');
INSERT INTO public.identity_keys VALUES ('name n11', 'b29bebd2-92b9-40d5-bcac-ab478af35b7c');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.12', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.12 623', 'c41b9d79-48bc-441a-8452-e51d268603b7');
INSERT INTO public.identity_keys VALUES ('credentials n12-bmc', 'c41b9d79-48bc-441a-8452-e51d268603b7');
INSERT INTO public.identity_keys VALUES ('name n12', 'c41b9d79-48bc-441a-8452-e51d268603b7');
INSERT INTO public.identity_keys VALUES ('mac 52:54:00:ab:00:01', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.20', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.20 623', '605a58c4-301d-4a4e-ba2c-c8aa2de447c8');
INSERT INTO public.identity_keys VALUES ('credentials n20-bmc', '605a58c4-301d-4a4e-ba2c-c8aa2de447c8');
INSERT INTO public.identity_keys VALUES ('name old', '605a58c4-301d-4a4e-ba2c-c8aa2de447c8');

INSERT INTO public.import_reports VALUES ('admin', '32d75ede-b731-4db8-a214-56dbd5c674ff', 0, true, '[{"name":"old","adopted":{"tenant":"a","claim":"adopted-west-m"},"action":"created"}]', '2026-12-25 16:43:51.988148+00');

INSERT INTO public.import_summaries VALUES ('admin', '4db11d42-a41b-432a-b28f-938b5c068c66', '{"committed":true,"created":1,"updated":0,"unchanged":0,"refused":0,"warnings":[],"reportId":"32d75ede-b731-4db8-a214-56dbd5c674ff"}');

INSERT INTO public.kysely_migration VALUES ('0001-ledger', '2026-12-25T15:43:51.296Z');
INSERT INTO public.kysely_migration VALUES ('0002-read-tables', '2026-12-25T15:43:51.311Z');
INSERT INTO public.kysely_migration VALUES ('0003-history', '2026-12-25T15:43:51.326Z');
INSERT INTO public.kysely_migration VALUES ('0004-imports', '2026-12-25T15:43:51.340Z');

INSERT INTO public.kysely_migration_lock VALUES ('migration_lock', 0);

INSERT INTO public.records VALUES ('principal', 'ab4ce123-56c1-48b4-81ee-f63475011197', '{"kind":"principal","id":"ab4ce123-56c1-48b4-81ee-f63475011197","version":1,"position":2,"createdAt":"2026-12-25T15:43:51.422Z","name":"admin","role":"admin"}');
INSERT INTO public.records VALUES ('pool', '5734944d-f6c6-4194-b1f3-c0bc5fab983f', '{"kind":"pool","id":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","version":2,"position":3,"createdAt":"2026-12-25T15:43:51.398Z","name":"default","spec":{"name":"default","cleaning":"none","provisioning":false,"keepAfter":"10m","keepFor":"1h"}}');
INSERT INTO public.records VALUES ('pool', '7d1c3ba1-af92-4804-a390-d6f690810ac5', '{"kind":"pool","id":"7d1c3ba1-af92-4804-a390-d6f690810ac5","version":1,"position":4,"createdAt":"2026-12-25T15:43:51.448Z","name":"wiped","spec":{"name":"wiped","cleaning":"required","provisioning":true,"keepAfter":"10m","keepFor":"1h"}}');
INSERT INTO public.records VALUES ('tenant', 'ac434c24-5518-4740-a88f-121022580a27', '{"kind":"tenant","id":"ac434c24-5518-4740-a88f-121022580a27","version":1,"position":10,"createdAt":"2026-12-25T15:43:51.494Z","name":"a","spec":{"name":"a","namespaces":[{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"},{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"m","handOff":true},{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"a"},{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"m","handOff":true}],"pools":[{"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","weight":1},{"poolId":"7d1c3ba1-af92-4804-a390-d6f690810ac5","weight":1},{"poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840","weight":1}],"maxOpenClaims":10000}}');
INSERT INTO public.records VALUES ('host', '97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41', '{"kind":"host","id":"97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41","name":"n1","version":8,"position":98,"createdAt":"2026-12-25T15:43:51.508Z","spec":{"name":"n1","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"bootMACAddress":"52:54:00:ab:00:01","labels":{"rack":"r1"},"hardware":{"cpus":64}},"state":"Quarantined","since":"2026-12-25T15:43:52.611Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Available"}}');
INSERT INTO public.records VALUES ('pool', '4bce005a-2a5c-4b45-a8db-57c310a5f840', '{"kind":"pool","id":"4bce005a-2a5c-4b45-a8db-57c310a5f840","version":1,"position":62,"createdAt":"2026-12-25T15:43:51.455Z","name":"tight","spec":{"name":"tight","cleaning":"none","provisioning":false,"keepAfter":"1ms","keepFor":"50ms"},"restsUntil":"2026-12-25T15:43:52.351Z"}');
INSERT INTO public.records VALUES ('host', '9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5', '{"kind":"host","id":"9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5","name":"n2","version":5,"position":102,"createdAt":"2026-12-25T15:43:51.525Z","spec":{"name":"n2","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","bmc":{"address":"ipmi://192.0.2.2","credentialsName":"n2-bmc"},"labels":{"rack":"r0"}},"state":"Quarantined","since":"2026-12-25T15:43:52.611Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Dirty"}}');
INSERT INTO public.records VALUES ('host', '7356ddf4-3185-4533-be48-e5819f6f7b9b', '{"kind":"host","id":"7356ddf4-3185-4533-be48-e5819f6f7b9b","name":"n3","version":3,"position":103,"createdAt":"2026-12-25T15:43:51.532Z","spec":{"name":"n3","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","bmc":{"address":"ipmi://192.0.2.3","credentialsName":"n3-bmc"},"labels":{"rack":"r1"}},"state":"Bound","since":"2026-12-25T15:43:52.395Z","holding":{"claimId":"3b4a206f-2744-409a-92b0-aee90ab5ca01","tenantId":"ac434c24-5518-4740-a88f-121022580a27","bindingId":"4abe463b-aae6-46da-bf17-98df18565ec1","cleaning":"none"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Bound"}}');
INSERT INTO public.records VALUES ('host', '78eaebb6-bb17-47c3-884b-56fef4abc022', '{"kind":"host","id":"78eaebb6-bb17-47c3-884b-56fef4abc022","name":"n4","version":3,"position":104,"createdAt":"2026-12-25T15:43:51.539Z","spec":{"name":"n4","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","bmc":{"address":"ipmi://192.0.2.4","credentialsName":"n4-bmc"},"labels":{"rack":"r0"}},"state":"Bound","since":"2026-12-25T15:43:52.492Z","holding":{"claimId":"df768acd-9d8f-58c9-a502-ac30382c8e50","tenantId":"ac434c24-5518-4740-a88f-121022580a27","bindingId":"1690c9e7-bcff-4067-9066-fc2206c516ed","cleaning":"none"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Bound"}}');
INSERT INTO public.records VALUES ('cluster', '553f326e-ab9d-4d28-a753-535f1db5a27f', '{"kind":"cluster","id":"553f326e-ab9d-4d28-a753-535f1db5a27f","version":3,"position":33,"createdAt":"2026-12-25T15:43:51.648Z","name":"brief","spec":{"name":"brief"},"epoch":2,"deletedAt":"2026-12-25T15:43:51.741Z"}');
INSERT INTO public.records VALUES ('class', 'c73ce617-3bdb-4ca3-a1c9-28be98f583ce', '{"kind":"class","id":"c73ce617-3bdb-4ca3-a1c9-28be98f583ce","version":2,"position":29,"createdAt":"2026-12-25T15:43:51.695Z","tenantId":"2b236c55-d2af-4ae1-86b9-a71650a2f48c","name":"brief","shared":false,"managedBy":"api","template":{},"deletedAt":"2026-12-25T15:43:51.707Z"}');
INSERT INTO public.records VALUES ('principal', 'd8b7b4af-3a99-4c59-8208-28de58e7e3c2', '{"kind":"principal","id":"d8b7b4af-3a99-4c59-8208-28de58e7e3c2","version":2,"position":31,"createdAt":"2026-12-25T15:43:51.720Z","name":"brief","role":"auditor","revokedAt":"2026-12-25T15:43:51.726Z"}');
INSERT INTO public.records VALUES ('tenant', '2b236c55-d2af-4ae1-86b9-a71650a2f48c', '{"kind":"tenant","id":"2b236c55-d2af-4ae1-86b9-a71650a2f48c","version":2,"position":32,"createdAt":"2026-12-25T15:43:51.655Z","name":"brief","spec":{"name":"brief","namespaces":[],"pools":[{"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","weight":1}],"maxOpenClaims":10000},"deletedAt":"2026-12-25T15:43:51.733Z"}');
INSERT INTO public.records VALUES ('pool', '9e62dbfc-af36-41e7-830d-92cc168b9466', '{"kind":"pool","id":"9e62dbfc-af36-41e7-830d-92cc168b9466","version":2,"position":34,"createdAt":"2026-12-25T15:43:51.611Z","name":"brief","spec":{"name":"brief","cleaning":"required","provisioning":false,"keepAfter":"10m","keepFor":"1h"},"deletedAt":"2026-12-25T15:43:51.747Z"}');
INSERT INTO public.records VALUES ('host', '8ec655b3-b522-490b-9257-6f6d8afe30b4', '{"kind":"host","id":"8ec655b3-b522-490b-9257-6f6d8afe30b4","name":"n8","version":5,"position":41,"createdAt":"2026-12-25T15:43:51.577Z","spec":{"name":"n8","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"},"labels":{"rack":"r0"}},"state":"Retired","since":"2026-12-25T15:43:51.839Z"}');
INSERT INTO public.records VALUES ('host', '4b3d95c6-f082-4a9e-8510-265375669979', '{"kind":"host","id":"4b3d95c6-f082-4a9e-8510-265375669979","name":"n10","version":2,"position":99,"createdAt":"2026-12-25T15:43:51.589Z","spec":{"name":"n10","poolId":"7d1c3ba1-af92-4804-a390-d6f690810ac5","bmc":{"address":"ipmi://192.0.2.10","credentialsName":"n10-bmc"},"labels":{"rack":"r0"}},"state":"Quarantined","since":"2026-12-25T15:43:52.611Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Available"}}');
INSERT INTO public.records VALUES ('host', 'b29bebd2-92b9-40d5-bcac-ab478af35b7c', '{"kind":"host","id":"b29bebd2-92b9-40d5-bcac-ab478af35b7c","name":"n11","version":3,"position":100,"createdAt":"2026-12-25T15:43:51.596Z","spec":{"name":"n11","poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840","bmc":{"address":"ipmi://192.0.2.11","credentialsName":"n11-bmc"},"labels":{"rack":"r1"}},"state":"Bound","since":"2026-12-25T15:43:52.157Z","holding":{"claimId":"280600d4-ed38-499b-b166-9a245a32dc20","tenantId":"ac434c24-5518-4740-a88f-121022580a27","bindingId":"497ce5ce-1f99-4e1b-ba58-08073428f3f4","cleaning":"none"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Bound"}}');
INSERT INTO public.records VALUES ('host', 'c41b9d79-48bc-441a-8452-e51d268603b7', '{"kind":"host","id":"c41b9d79-48bc-441a-8452-e51d268603b7","name":"n12","version":3,"position":101,"createdAt":"2026-12-25T15:43:51.602Z","spec":{"name":"n12","poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840","bmc":{"address":"ipmi://192.0.2.12","credentialsName":"n12-bmc"},"labels":{"rack":"r0"}},"state":"Bound","since":"2026-12-25T15:43:52.350Z","holding":{"claimId":"8fe2f96c-adf5-4c4b-9aea-1f93d89d4d6a","tenantId":"ac434c24-5518-4740-a88f-121022580a27","bindingId":"dafc518e-ac4d-4740-8eef-5df25cf99443","cleaning":"none"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Bound"}}');
INSERT INTO public.records VALUES ('host', '0f7f1781-9114-446a-b62b-853f8c30023a', '{"kind":"host","id":"0f7f1781-9114-446a-b62b-853f8c30023a","name":"n6","version":2,"position":106,"createdAt":"2026-12-25T15:43:51.563Z","spec":{"name":"n6","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","bmc":{"address":"ipmi://192.0.2.6","credentialsName":"n6-bmc"},"labels":{"rack":"r0"}},"state":"Quarantined","since":"2026-12-25T15:43:52.611Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Available"}}');
INSERT INTO public.records VALUES ('host', 'd19a80f0-5c2e-41ee-a567-f1bc03db770f', '{"kind":"host","id":"d19a80f0-5c2e-41ee-a567-f1bc03db770f","name":"n7","version":5,"position":107,"createdAt":"2026-12-25T15:43:51.569Z","spec":{"name":"n7","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","bmc":{"address":"ipmi://192.0.2.7","credentialsName":"n7-bmc"},"labels":{"rack":"r1"}},"state":"Quarantined","since":"2026-12-25T15:43:52.611Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Available"}}');
INSERT INTO public.records VALUES ('claim', '797ccd6f-f53f-40be-ab6f-b989968166d0', '{"kind":"claim","id":"797ccd6f-f53f-40be-ab6f-b989968166d0","name":"wide","version":1,"position":62,"createdAt":"2026-12-25T15:43:52.258Z","tenantId":"ac434c24-5518-4740-a88f-121022580a27","poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840","phase":"Pending","request":{"poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840","count":2},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[],"metCount":0,"waiting":{"since":"2026-12-25T15:43:52.258Z","position":59,"lapsedAt":"2026-12-25T15:43:52.350Z"}}');
INSERT INTO public.records VALUES ('claim', '280600d4-ed38-499b-b166-9a245a32dc20', '{"kind":"claim","id":"280600d4-ed38-499b-b166-9a245a32dc20","name":"grows","version":4,"position":100,"createdAt":"2026-12-25T15:43:52.157Z","tenantId":"ac434c24-5518-4740-a88f-121022580a27","poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840","phase":"Bound","request":{"poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840","count":1,"maxWait":"50ms"},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[{"hostId":"b29bebd2-92b9-40d5-bcac-ab478af35b7c","bindingId":"497ce5ce-1f99-4e1b-ba58-08073428f3f4"}],"metCount":1,"boundAt":"2026-12-25T15:43:52.157Z"}');
INSERT INTO public.records VALUES ('claim', '8fe2f96c-adf5-4c4b-9aea-1f93d89d4d6a', '{"kind":"claim","id":"8fe2f96c-adf5-4c4b-9aea-1f93d89d4d6a","name":"narrow","version":2,"position":101,"createdAt":"2026-12-25T15:43:52.269Z","tenantId":"ac434c24-5518-4740-a88f-121022580a27","poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840","phase":"Bound","request":{"poolId":"4bce005a-2a5c-4b45-a8db-57c310a5f840","count":1},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[{"hostId":"c41b9d79-48bc-441a-8452-e51d268603b7","bindingId":"dafc518e-ac4d-4740-8eef-5df25cf99443"}],"metCount":1,"boundAt":"2026-12-25T15:43:52.350Z"}');
INSERT INTO public.records VALUES ('claim', 'df8aa6f4-fec3-4a08-8449-7de387a6a75d', '{"kind":"claim","id":"df8aa6f4-fec3-4a08-8449-7de387a6a75d","name":"set-up","version":2,"position":108,"createdAt":"2026-12-25T15:43:51.854Z","tenantId":"ac434c24-5518-4740-a88f-121022580a27","poolId":"7d1c3ba1-af92-4804-a390-d6f690810ac5","phase":"Bound","request":{"poolId":"7d1c3ba1-af92-4804-a390-d6f690810ac5","parameters":{"image":"x","size":1.5},"count":1,"hostIds":["4fbcc018-25de-455d-8c9f-d65cfb8be1a7"]},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[{"hostId":"4fbcc018-25de-455d-8c9f-d65cfb8be1a7","bindingId":"092442aa-0184-4289-ab7a-f1d75f2cc7e0","ready":true,"details":{"address":"192.0.2.109"},"inUse":true}],"metCount":1,"boundAt":"2026-12-25T15:43:51.854Z"}');
INSERT INTO public.records VALUES ('host', '605a58c4-301d-4a4e-ba2c-c8aa2de447c8', '{"kind":"host","id":"605a58c4-301d-4a4e-ba2c-c8aa2de447c8","name":"old","version":4,"position":109,"createdAt":"2026-12-25T15:43:51.980Z","spec":{"name":"old","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","bmc":{"address":"ipmi://192.0.2.20","credentialsName":"n20-bmc"}},"state":"Bound","since":"2026-12-25T15:43:51.980Z","holding":{"claimId":"b11734d3-3209-44d6-8a7d-5d735acf133d","tenantId":"ac434c24-5518-4740-a88f-121022580a27","bindingId":"e5483542-e7ce-4807-9445-0545ae7a71bd","cleaning":"none"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Bound"},"origin":{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"m","name":"old"}}');
INSERT INTO public.records VALUES ('claim', 'b11734d3-3209-44d6-8a7d-5d735acf133d', '{"kind":"claim","id":"b11734d3-3209-44d6-8a7d-5d735acf133d","name":"adopted-west-m","version":2,"position":109,"createdAt":"2026-12-25T15:43:51.980Z","tenantId":"ac434c24-5518-4740-a88f-121022580a27","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","phase":"Bound","request":{"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","count":1},"managedBy":"api","target":{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"m"},"handOff":true,"adopted":true,"placements":[{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"m","intent":"show"}],"toldClusterIds":["37b5727a-0d1c-4fa8-98f8-2a68ca412aba"],"bindings":[{"hostId":"605a58c4-301d-4a4e-ba2c-c8aa2de447c8","bindingId":"e5483542-e7ce-4807-9445-0545ae7a71bd","inUse":true,"handedOff":true}],"metCount":1,"boundAt":"2026-12-25T15:43:51.980Z"}');
INSERT INTO public.records VALUES ('move', '56b88ff1-ad0c-4b5b-bcc4-b84c60869e7e', '{"kind":"move","id":"56b88ff1-ad0c-4b5b-bcc4-b84c60869e7e","version":2,"position":85,"createdAt":"2026-12-25T15:43:52.515Z","name":"56b88ff1-ad0c-4b5b-bcc4-b84c60869e7e","tenantId":"ac434c24-5518-4740-a88f-121022580a27","from":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"},"to":{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"a"},"classIds":["d0f333db-b530-4e21-a3ad-44963fce0d29"],"copiedClassIds":[],"claims":[{"id":"df768acd-9d8f-58c9-a502-ac30382c8e50","name":"object"}],"phase":"Aborted"}');
INSERT INTO public.records VALUES ('class', 'd0f333db-b530-4e21-a3ad-44963fce0d29', '{"kind":"class","id":"d0f333db-b530-4e21-a3ad-44963fce0d29","version":3,"position":94,"createdAt":"2026-12-25T15:43:52.481Z","tenantId":"ac434c24-5518-4740-a88f-121022580a27","name":"small","shared":false,"managedBy":"object","template":{"selector":"rack=r0"},"home":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"}}');
INSERT INTO public.records VALUES ('claim', '3b4a206f-2744-409a-92b0-aee90ab5ca01', '{"kind":"claim","id":"3b4a206f-2744-409a-92b0-aee90ab5ca01","name":"metal","version":9,"position":103,"createdAt":"2026-12-25T15:43:52.395Z","tenantId":"ac434c24-5518-4740-a88f-121022580a27","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","phase":"Bound","request":{"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","count":1,"hostIds":["97b7a2b3-b3fe-45f8-96bb-1df1e4bf5b41","9160ed7f-b5c7-4b97-831f-4fb0a29f9ef5","7356ddf4-3185-4533-be48-e5819f6f7b9b"]},"managedBy":"api","target":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"m"},"handOff":true,"placements":[{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"m","intent":"show","conditions":[{"type":"HandedOff","status":"False","reason":"SecretMissing","message":"for the fixture: «é» 😀"}]}],"toldClusterIds":["bef1df92-80a3-4646-b03a-888407675c85"],"bindings":[{"hostId":"7356ddf4-3185-4533-be48-e5819f6f7b9b","bindingId":"4abe463b-aae6-46da-bf17-98df18565ec1"}],"metCount":1,"boundAt":"2026-12-25T15:43:52.395Z","lease":{"expiresAt":"2100-01-01T00:00:00.000Z","warnAt":"2099-12-31T00:00:00.000Z"}}');
INSERT INTO public.records VALUES ('claim', 'df768acd-9d8f-58c9-a502-ac30382c8e50', '{"kind":"claim","id":"df768acd-9d8f-58c9-a502-ac30382c8e50","name":"object","version":10,"position":104,"createdAt":"2026-12-25T15:43:52.492Z","tenantId":"ac434c24-5518-4740-a88f-121022580a27","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","phase":"Bound","request":{"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","count":1,"classId":"d0f333db-b530-4e21-a3ad-44963fce0d29"},"template":{"selector":"rack=r0"},"managedBy":"object","target":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"},"placements":[{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"a","intent":"withdraw","objectUid":"three"},{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a","intent":"show","objectUid":"four"}],"toldClusterIds":["bef1df92-80a3-4646-b03a-888407675c85","37b5727a-0d1c-4fa8-98f8-2a68ca412aba"],"bindings":[{"hostId":"78eaebb6-bb17-47c3-884b-56fef4abc022","bindingId":"1690c9e7-bcff-4067-9066-fc2206c516ed"}],"metCount":1,"boundAt":"2026-12-25T15:43:52.492Z","pausedByCluster":true}');
INSERT INTO public.records VALUES ('move', 'f97a484f-f5dd-4e66-b25a-d838afad6414', '{"kind":"move","id":"f97a484f-f5dd-4e66-b25a-d838afad6414","version":3,"position":91,"createdAt":"2026-12-25T15:43:52.568Z","name":"f97a484f-f5dd-4e66-b25a-d838afad6414","tenantId":"ac434c24-5518-4740-a88f-121022580a27","from":{"clusterId":"bef1df92-80a3-4646-b03a-888407675c85","namespace":"a"},"to":{"clusterId":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","namespace":"a"},"classIds":["d0f333db-b530-4e21-a3ad-44963fce0d29"],"copiedClassIds":[],"claims":[{"id":"df768acd-9d8f-58c9-a502-ac30382c8e50","name":"object"}],"phase":"Done"}');
INSERT INTO public.records VALUES ('host', '730f4fd9-7592-465f-9f71-45904300d9cf', '{"kind":"host","id":"730f4fd9-7592-465f-9f71-45904300d9cf","name":"n5","version":2,"position":105,"createdAt":"2026-12-25T15:43:51.547Z","spec":{"name":"n5","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","bmc":{"address":"ipmi://192.0.2.5","credentialsName":"n5-bmc"},"labels":{"rack":"r1"}},"state":"Quarantined","since":"2026-12-25T15:43:52.611Z","quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Available"}}');
INSERT INTO public.records VALUES ('host', '4fbcc018-25de-455d-8c9f-d65cfb8be1a7', '{"kind":"host","id":"4fbcc018-25de-455d-8c9f-d65cfb8be1a7","name":"n9","version":4,"position":108,"createdAt":"2026-12-25T15:43:51.584Z","spec":{"name":"n9","poolId":"7d1c3ba1-af92-4804-a390-d6f690810ac5","bmc":{"address":"ipmi://192.0.2.9","credentialsName":"n9-bmc"},"labels":{"rack":"r1"}},"state":"Bound","since":"2026-12-25T15:43:51.854Z","holding":{"claimId":"df8aa6f4-fec3-4a08-8449-7de387a6a75d","tenantId":"ac434c24-5518-4740-a88f-121022580a27","bindingId":"092442aa-0184-4289-ab7a-f1d75f2cc7e0","cleaning":"required"},"quarantine":{"reason":"it may have been given out in the time that a restore lost","since":"2026-12-25T15:43:52.611Z","was":"Bound"}}');
INSERT INTO public.records VALUES ('cluster', 'bef1df92-80a3-4646-b03a-888407675c85', '{"kind":"cluster","id":"bef1df92-80a3-4646-b03a-888407675c85","version":1,"position":110,"createdAt":"2026-12-25T15:43:51.463Z","name":"east","spec":{"name":"east"},"epoch":1,"uid":"east"}');
INSERT INTO public.records VALUES ('cluster', '37b5727a-0d1c-4fa8-98f8-2a68ca412aba', '{"kind":"cluster","id":"37b5727a-0d1c-4fa8-98f8-2a68ca412aba","version":1,"position":110,"createdAt":"2026-12-25T15:43:51.478Z","name":"west","spec":{"name":"west"},"epoch":1,"uid":"west"}');
INSERT INTO public.records VALUES ('status', '00000000-0000-0000-0000-000000000000', '{"kind":"status","id":"00000000-0000-0000-0000-000000000000","name":"ledger","version":4,"position":110,"createdAt":"1970-01-01T00:00:00.000Z","setupPosition":110,"forcedPosition":78,"lostHeads":[]}');

INSERT INTO public.released_claims VALUES ('329876ba-40ef-4f50-a3e5-51725cc5588f', 'ac434c24-5518-4740-a88f-121022580a27', 'leased', 54, '{"kind":"claim","id":"329876ba-40ef-4f50-a3e5-51725cc5588f","name":"leased","version":4,"position":54,"createdAt":"2026-12-25T15:43:51.997Z","tenantId":"ac434c24-5518-4740-a88f-121022580a27","poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","phase":"Released","request":{"poolId":"5734944d-f6c6-4194-b1f3-c0bc5fab983f","lease":"100ms","count":1,"hostIds":["d19a80f0-5c2e-41ee-a567-f1bc03db770f"]},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[],"metCount":1,"boundAt":"2026-12-25T15:43:51.997Z","lease":{"expiresAt":"2026-12-25T15:43:52.097Z","warnAt":"2026-12-25T15:43:52.077Z","warned":true},"endedAt":"2026-12-25T15:43:52.105Z","endCause":"LeaseExpired"}');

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

