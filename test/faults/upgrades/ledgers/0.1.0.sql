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

CREATE FUNCTION public.refuse_stale_batch() RETURNS void
    LANGUAGE plpgsql
    AS $$
    begin
      raise serialization_failure using message = 'a batch was decided on an older ledger; the broker decides it again';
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

CREATE TABLE public.saved (
    only_row boolean DEFAULT true NOT NULL,
    "position" bigint NOT NULL,
    CONSTRAINT saved_only_row_check CHECK (only_row)
);

CREATE TABLE public.token_hashes (
    principal_id uuid NOT NULL,
    hash text NOT NULL
);

INSERT INTO public.bindings VALUES ('98c623a2-15c9-4708-be78-316ac0522e9d', '04c74b97-97c7-4036-b7ec-23f0d177c309');
INSERT INTO public.bindings VALUES ('af52e29b-ceca-472e-9b17-43c150362543', '58ab6514-e4ed-42de-ab6c-8e91c3b32818');
INSERT INTO public.bindings VALUES ('d6c93faf-6d58-4e35-8416-b3f098a7a333', '427baf6f-1c76-4688-97cb-74ed2f28f23e');
INSERT INTO public.bindings VALUES ('266d91d5-347e-4ceb-a46d-ebdab66da0c2', '8fcc4c39-9e6a-436b-8a40-5ea6b7a4238b');
INSERT INTO public.bindings VALUES ('00c3ecaf-4195-44e2-a86f-6745ed8e02a8', '5d448844-e66f-4217-9148-a685a3a2867a');
INSERT INTO public.bindings VALUES ('ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8', '5ae6a65f-3097-51e8-812f-6d58fb9ac371');

INSERT INTO public.event_links VALUES ('b3d8d8a2-2658-447d-8730-db185e7a3a7a', 3, '{1,3}');
INSERT INTO public.event_links VALUES ('330005e7-4a82-4626-89a8-96b2500e0919', 2, '{2}');
INSERT INTO public.event_links VALUES ('984872d0-5e05-4b20-9786-4e10ce2c3a3f', 4, '{4}');
INSERT INTO public.event_links VALUES ('2ed0c165-c469-4a27-b693-35f8a9f83a12', 5, '{5}');
INSERT INTO public.event_links VALUES ('bc093d47-40a4-450f-90ec-62ae8f78a361', 7, '{6,7}');
INSERT INTO public.event_links VALUES ('bfd21bad-0378-4345-8a2d-87ca7730154e', 49, '{8,9,48,49}');
INSERT INTO public.event_links VALUES ('14ad2c63-7342-40f1-842f-3425ee32325f', 51, '{10,42,43,45,48,49,50,51}');
INSERT INTO public.event_links VALUES ('8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1', 37, '{11,35,36,37}');
INSERT INTO public.event_links VALUES ('ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41', 12, '{12}');
INSERT INTO public.event_links VALUES ('00c3ecaf-4195-44e2-a86f-6745ed8e02a8', 13, '{13}');
INSERT INTO public.event_links VALUES ('ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8', 14, '{14}');
INSERT INTO public.event_links VALUES ('884590f6-2f7d-43d0-a0a6-252a180a74ac', 15, '{15}');
INSERT INTO public.event_links VALUES ('b65b4d1a-8332-46dc-a66f-6f5e16d0445e', 16, '{16}');
INSERT INTO public.event_links VALUES ('751d0978-8bf6-4eec-809c-a870d4b886cc', 51, '{17,51}');
INSERT INTO public.event_links VALUES ('72e9b0f0-4184-4432-9d96-1ca9ad203021', 41, '{18,38,39,40,41}');
INSERT INTO public.event_links VALUES ('98c623a2-15c9-4708-be78-316ac0522e9d', 45, '{19,43,44,45}');
INSERT INTO public.event_links VALUES ('c4cc717c-f2c1-45b9-92ce-fccc1a547e48', 20, '{20}');
INSERT INTO public.event_links VALUES ('d6c93faf-6d58-4e35-8416-b3f098a7a333', 21, '{21}');
INSERT INTO public.event_links VALUES ('266d91d5-347e-4ceb-a46d-ebdab66da0c2', 22, '{22}');
INSERT INTO public.event_links VALUES ('e973e5e0-8b00-45b2-919e-aa87a0db39af', 34, '{23,34}');
INSERT INTO public.event_links VALUES ('b377d963-2945-4da8-9d83-2ee89baedae6', 33, '{24,26,27,33}');
INSERT INTO public.event_links VALUES ('bfabea8d-3a7e-4ac1-9090-cdc712d4f666', 32, '{25,28,29,32}');
INSERT INTO public.event_links VALUES ('d819ee66-9504-4ece-a505-64d0b7a38b86', 29, '{28,29}');
INSERT INTO public.event_links VALUES ('0cdae85b-0935-4eeb-bbc1-3dd9ec712038', 31, '{30,31}');
INSERT INTO public.event_links VALUES ('04c74b97-97c7-4036-b7ec-23f0d177c309', 45, '{42,43,45}');
INSERT INTO public.event_links VALUES ('af52e29b-ceca-472e-9b17-43c150362543', 49, '{46,47,49}');
INSERT INTO public.event_links VALUES ('58ab6514-e4ed-42de-ab6c-8e91c3b32818', 49, '{48,49}');
INSERT INTO public.event_links VALUES ('48ca049b-5a8a-486b-9c0a-73099d0ddb6e', 51, '{50,51}');
INSERT INTO public.event_links VALUES ('48ca049b-5a8a-486b-9c0a-73099d0ddb6e', 52, '{52}');
INSERT INTO public.event_links VALUES ('14ad2c63-7342-40f1-842f-3425ee32325f', 52, '{52}');
INSERT INTO public.event_links VALUES ('427baf6f-1c76-4688-97cb-74ed2f28f23e', 55, '{53,54,55}');
INSERT INTO public.event_links VALUES ('14ad2c63-7342-40f1-842f-3425ee32325f', 55, '{53,54,55}');
INSERT INTO public.event_links VALUES ('d6c93faf-6d58-4e35-8416-b3f098a7a333', 54, '{54}');
INSERT INTO public.event_links VALUES ('751d0978-8bf6-4eec-809c-a870d4b886cc', 57, '{56,57}');
INSERT INTO public.event_links VALUES ('48ca049b-5a8a-486b-9c0a-73099d0ddb6e', 57, '{56,57}');
INSERT INTO public.event_links VALUES ('14ad2c63-7342-40f1-842f-3425ee32325f', 58, '{56,57,58}');
INSERT INTO public.event_links VALUES ('427baf6f-1c76-4688-97cb-74ed2f28f23e', 58, '{58}');
INSERT INTO public.event_links VALUES ('047e553b-5197-4b54-a85c-a4124b1b6f8a', 61, '{59,61}');
INSERT INTO public.event_links VALUES ('14ad2c63-7342-40f1-842f-3425ee32325f', 61, '{59,60,61}');
INSERT INTO public.event_links VALUES ('8fcc4c39-9e6a-436b-8a40-5ea6b7a4238b', 60, '{60}');
INSERT INTO public.event_links VALUES ('047e553b-5197-4b54-a85c-a4124b1b6f8a', 62, '{62}');
INSERT INTO public.event_links VALUES ('14ad2c63-7342-40f1-842f-3425ee32325f', 63, '{62,63}');
INSERT INTO public.event_links VALUES ('2ed0c165-c469-4a27-b693-35f8a9f83a12', 62, '{62}');
INSERT INTO public.event_links VALUES ('266d91d5-347e-4ceb-a46d-ebdab66da0c2', 63, '{63}');
INSERT INTO public.event_links VALUES ('8fcc4c39-9e6a-436b-8a40-5ea6b7a4238b', 63, '{63}');

INSERT INTO public.events VALUES (1, '2026-12-25 18:10:32.7+00', 'PoolApplied', 1, 'system', 'system', NULL, NULL, '{"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","spec":{"cleaning":"required","keepAfter":"10m","keepFor":"1h","name":"default","provisioning":false}}', 'a059b25a584fb48db7a3ff9f244eaf7dbd9eb1ea5d27b88f65be3899e9b6ed0a');
INSERT INTO public.events VALUES (2, '2026-12-25 18:10:32.71+00', 'PrincipalCreated', 1, 'system', 'system', NULL, NULL, '{"name":"admin","principalId":"330005e7-4a82-4626-89a8-96b2500e0919","role":"admin"}', '20d61bd09da2cc9dbc834f9c79eabe904206efd456f39a9eae7a8973bcfaf29e');
INSERT INTO public.events VALUES (3, '2026-12-25 18:10:32.72+00', 'PoolApplied', 1, 'admin', 'admin', '163efc9e-2bfd-48f5-8182-16be17d0fdb6', '15578887422f35b906ea5359fd7890911929e80cc04fdc6d93a20c9aa5bbc726', '{"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","spec":{"cleaning":"none","keepAfter":"10m","keepFor":"1h","name":"default","provisioning":false}}', '29f187cf911aa84fa1f269a6da87f8abcc74a99c5826d04830333cd82bb0e668');
INSERT INTO public.events VALUES (4, '2026-12-25 18:10:32.724+00', 'PoolApplied', 1, 'admin', 'admin', '44b1b0ff-c60e-42e6-a674-a043169731ba', '96d048e3d20e19d4fad6d85356b763a05e1bb3fefdbc689c364d96aaa1784aac', '{"poolId":"984872d0-5e05-4b20-9786-4e10ce2c3a3f","spec":{"cleaning":"required","keepAfter":"10m","keepFor":"1h","name":"wiped","provisioning":true}}', 'e7739b97f9d66ab43f722a9977aafc94882d84ad2aa707085d5c81dcb324e761');
INSERT INTO public.events VALUES (5, '2026-12-25 18:10:32.727+00', 'PoolApplied', 1, 'admin', 'admin', 'f6c70e46-f250-467e-b56a-ad92d6d0a199', '19cb14cf5475dab1f70a01d0e239583683a84872cc4b505d0c1affc95e39e29e', '{"poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12","spec":{"cleaning":"none","keepAfter":"1ms","keepFor":"50ms","name":"tight","provisioning":false}}', '981774ec3942a3204cdd2a1aeb879e50c1be902d9b24ae97f340cc7091f7133e');
INSERT INTO public.events VALUES (6, '2026-12-25 18:10:32.73+00', 'ClusterApplied', 1, 'admin', 'admin', '3ec26e16-3088-49bd-bef6-f4cc5b0f6908', 'ed63c6dc6b511192b04e845d34b8861ec112e51c27f32e84ac2f815caca8cdcb', '{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","spec":{"name":"east"}}', '68d41e43ca032b1bf77e4aa3d9b3557ef1cab86764c90d6bcd1b245f4503ba81');
INSERT INTO public.events VALUES (7, '2026-12-25 18:10:32.734+00', 'AgentConnected', 1, 'admin', 'admin', 'df869a3a-7504-4f3e-a699-a3605e76d250', 'b530eb1cd1863c2f05e273d7a58c1d98335eed23844d40fa72fb05aaaf858b68', '{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","clusterUid":"east","epoch":1,"instance":"b45a7161-393b-4d51-ab03-d53c5efb2bbc"}', '155503869a8d5926daf12acaa02ffd71c1f8036413710e94427fdbb30391f42a');
INSERT INTO public.events VALUES (8, '2026-12-25 18:10:32.737+00', 'ClusterApplied', 1, 'admin', 'admin', '11395298-24f0-432f-9e96-41083ea7dad9', '585a02d097a345bf3c78b95eccdb919c077c3023d517bac4e64ee7193023e6a5', '{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","spec":{"name":"west"}}', '4c130843b177e55de98c5453462eaa20b48fb2350baaa9348ba706cb5e91ca69');
INSERT INTO public.events VALUES (9, '2026-12-25 18:10:32.739+00', 'AgentConnected', 1, 'admin', 'admin', '4cfbd46c-fb62-405e-b9d9-fcfa31e9a61d', '4894f30dd1d9dab085d7b4f5ca473f9248fa9784eb2140a57651a7862f192249', '{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","clusterUid":"west","epoch":1,"instance":"cf4855e2-0858-4a42-bcc1-5327440fe4be"}', '13987ff038440a5fcf7082fceabc5168fa5eff049c4962ee473788d1ca72894d');
INSERT INTO public.events VALUES (10, '2026-12-25 18:10:32.745+00', 'TenantApplied', 1, 'admin', 'admin', 'bb0f8977-8ad4-41aa-9f7b-039a1243d57b', '9941c8f2740d3b50faefeace188f94074c6252f13bc83f753ad53fa1307f69dc', '{"spec":{"maxOpenClaims":10000,"name":"a","namespaces":[{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"a"},{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","handOff":true,"namespace":"m"},{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","namespace":"a"},{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","handOff":true,"namespace":"m"}],"pools":[{"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","weight":1},{"poolId":"984872d0-5e05-4b20-9786-4e10ce2c3a3f","weight":1},{"poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12","weight":1}]},"tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f"}', '9a36a6277079a8190bf18318384e41aff5f872d89124774cad233ea291655ac8');
INSERT INTO public.events VALUES (11, '2026-12-25 18:10:32.753+00', 'HostRegistered', 1, 'admin', 'admin', '882a631b-0e49-44e0-86dd-716fbe2e2f24', '38bf49135d0ae4f74b500292c33c5a313c726747c9223bf15933d08555200a3e', '{"hostId":"8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1","spec":{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"labels":{"rack":"r1"},"name":"n1","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"}}', '694520f8850319685efc8983d0444f5f0320964f310f68368caf7c62f92283d4');
INSERT INTO public.events VALUES (12, '2026-12-25 18:10:32.763+00', 'HostRegistered', 1, 'admin', 'admin', 'a0e09c54-9472-4d7a-90fb-8328fe1e853e', '5904687da7564197b28df1e80901b7bcbfbbedc2855f2e5a9270352d2354969d', '{"hostId":"ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41","spec":{"bmc":{"address":"ipmi://192.0.2.2","credentialsName":"n2-bmc"},"labels":{"rack":"r0"},"name":"n2","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"}}', 'd6a113116b3431dbebc66cbc5bb8df1dee10b47c3e51c39030627ccf82a3e561');
INSERT INTO public.events VALUES (13, '2026-12-25 18:10:32.768+00', 'HostRegistered', 1, 'admin', 'admin', '86aa4803-a86f-4d8b-8f0f-20f7b374b451', '961dff51a2e5457cb5ae02036bcc727d50c900dbeee2442de59cb74bac7f7ca8', '{"hostId":"00c3ecaf-4195-44e2-a86f-6745ed8e02a8","spec":{"bmc":{"address":"ipmi://192.0.2.3","credentialsName":"n3-bmc"},"labels":{"rack":"r1"},"name":"n3","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"}}', '349294da024c21aadc3fe3cfc4219750033b8110d5749581e1aea30613d304dc');
INSERT INTO public.events VALUES (14, '2026-12-25 18:10:32.771+00', 'HostRegistered', 1, 'admin', 'admin', '0289031e-5aa6-4bac-abc2-e10e2536773b', '22a8f7590cb4cf0c9af0f99b808b31e0362ee673b8edbd093b91aa8d9df954de', '{"hostId":"ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8","spec":{"bmc":{"address":"ipmi://192.0.2.4","credentialsName":"n4-bmc"},"labels":{"rack":"r0"},"name":"n4","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"}}', '4096ae184e52590e4ad2fbb814182867edcbc6f737dc210f2d7748b8f53f5ee9');
INSERT INTO public.events VALUES (15, '2026-12-25 18:10:32.774+00', 'HostRegistered', 1, 'admin', 'admin', '705e79d8-e9f1-40b9-b3b3-43fc7bdd3652', 'aa5744fedd4705983b4c4ecd595e634f6ff35308b4bf30f1ac4af845d6173408', '{"hostId":"884590f6-2f7d-43d0-a0a6-252a180a74ac","spec":{"bmc":{"address":"ipmi://192.0.2.5","credentialsName":"n5-bmc"},"labels":{"rack":"r1"},"name":"n5","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"}}', '7869eca32463bc6ee81ade4aa4712c20378c86475e711703e318f5ea4faa02c2');
INSERT INTO public.events VALUES (16, '2026-12-25 18:10:32.777+00', 'HostRegistered', 1, 'admin', 'admin', '14dc29f4-4fb9-4b88-9476-696af210a2fd', '4d83ff6f5fd257a7c6e90180fc4c1f1d1c3c811d578b7c1b195779ae0806952f', '{"hostId":"b65b4d1a-8332-46dc-a66f-6f5e16d0445e","spec":{"bmc":{"address":"ipmi://192.0.2.6","credentialsName":"n6-bmc"},"labels":{"rack":"r0"},"name":"n6","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"}}', 'a3c7a39dfdfa2d13765bb77c1eb68d68d431bfb694f4f71d235f199baaaa6523');
INSERT INTO public.events VALUES (17, '2026-12-25 18:10:32.78+00', 'HostRegistered', 1, 'admin', 'admin', 'e2ec027d-3037-403c-ae16-bcf79cc34258', '2ad7b9c3a71803dfa32fdb05731c1401a4de7c6568b9614bce865d22364f5817', '{"hostId":"751d0978-8bf6-4eec-809c-a870d4b886cc","spec":{"bmc":{"address":"ipmi://192.0.2.7","credentialsName":"n7-bmc"},"labels":{"rack":"r1"},"name":"n7","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"}}', '35b4d675c73df2efd94f54cd747ba57f550b7ab3fa523f8ebb8363ff211a5e3e');
INSERT INTO public.events VALUES (18, '2026-12-25 18:10:32.783+00', 'HostRegistered', 1, 'admin', 'admin', '9987f73d-f0ed-4298-8db2-d616ccd345ce', '85e0e0aa624761ef48a34e898209ddf457f90cf88a957afdb5da8bde33612b00', '{"hostId":"72e9b0f0-4184-4432-9d96-1ca9ad203021","spec":{"bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"},"labels":{"rack":"r0"},"name":"n8","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"}}', 'e5799215caace2d2e5d1c4447de43cde433ba753e769b389c2dc1eb4ffd8cea7');
INSERT INTO public.events VALUES (19, '2026-12-25 18:10:32.786+00', 'HostRegistered', 1, 'admin', 'admin', '235a12e0-5232-45a6-b7c7-3da1cca00db7', '47dad88e9bba61cbfcb01071d4c1ddd227a4794f5cb7f4b6f75be4ae8f14c402', '{"hostId":"98c623a2-15c9-4708-be78-316ac0522e9d","spec":{"bmc":{"address":"ipmi://192.0.2.9","credentialsName":"n9-bmc"},"labels":{"rack":"r1"},"name":"n9","poolId":"984872d0-5e05-4b20-9786-4e10ce2c3a3f"}}', 'e9b0fa29a2a332367f5318caaa6e1acf74d4b15b31335bd1e40ae48121fd66d6');
INSERT INTO public.events VALUES (20, '2026-12-25 18:10:32.789+00', 'HostRegistered', 1, 'admin', 'admin', '7f6ddb73-d29a-4048-8856-bc377bd9e9e2', '472e8737714d1d1ab35018e8ea03727d27cd87cfca3eb1f1d2d3ea61c1d9c882', '{"hostId":"c4cc717c-f2c1-45b9-92ce-fccc1a547e48","spec":{"bmc":{"address":"ipmi://192.0.2.10","credentialsName":"n10-bmc"},"labels":{"rack":"r0"},"name":"n10","poolId":"984872d0-5e05-4b20-9786-4e10ce2c3a3f"}}', 'aaad0fedf99b991f2856b898678e22779880951a1995a4456a447c9fea108096');
INSERT INTO public.events VALUES (21, '2026-12-25 18:10:32.792+00', 'HostRegistered', 1, 'admin', 'admin', '46fe269a-ed17-4d30-8f0a-fcf87db30532', '563dcdcf58902973789caeb03bfcc84961fea40bf7905630a7741532b2489281', '{"hostId":"d6c93faf-6d58-4e35-8416-b3f098a7a333","spec":{"bmc":{"address":"ipmi://192.0.2.11","credentialsName":"n11-bmc"},"labels":{"rack":"r1"},"name":"n11","poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12"}}', 'f09268c84ea498421ed906005b991cbe16f2259c49941231b21d59346ea1f238');
INSERT INTO public.events VALUES (22, '2026-12-25 18:10:32.795+00', 'HostRegistered', 1, 'admin', 'admin', '1ca6c3c8-e98b-43cf-8ed0-1aab2e18055b', '783e427d87477b1fbf594f4a6796b9e6139cbfb94e255af5df97142a9e93ef52', '{"hostId":"266d91d5-347e-4ceb-a46d-ebdab66da0c2","spec":{"bmc":{"address":"ipmi://192.0.2.12","credentialsName":"n12-bmc"},"labels":{"rack":"r0"},"name":"n12","poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12"}}', '5c91e90c121229bd5779de1d1081001b6b7493cbae92dc69e0eba06a74ac4672');
INSERT INTO public.events VALUES (23, '2026-12-25 18:10:32.798+00', 'PoolApplied', 1, 'admin', 'admin', '992bf5b2-0409-49d1-907e-f78e276850f2', '0d61cc3d39226299e6e810e86f37f87782502b0c07a681df7ab9765001bd7664', '{"poolId":"e973e5e0-8b00-45b2-919e-aa87a0db39af","spec":{"cleaning":"required","keepAfter":"10m","keepFor":"1h","name":"brief","provisioning":false}}', '80921afdba23c4f09ea8e1d4d442a3f0480e434d19c832c32d76048acef9daec');
INSERT INTO public.events VALUES (24, '2026-12-25 18:10:32.799+00', 'ClusterApplied', 1, 'admin', 'admin', 'd2896cd2-666c-414b-8e48-57380b5a307a', '1f8871710ceff8f4a1d2a549ce03c22e618f7f8bd33322ffc8597ec020857013', '{"clusterId":"b377d963-2945-4da8-9d83-2ee89baedae6","spec":{"name":"brief"}}', 'decfd50f78f575b39cbcb97948fc9fd59694975d70c1b573ed48ceed845d6f34');
INSERT INTO public.events VALUES (25, '2026-12-25 18:10:32.801+00', 'TenantApplied', 1, 'admin', 'admin', '84bc67a8-c6e0-4f23-a57d-97a113ba5942', '369b12f755cbbecdd87fb942b0c00501874749f10ee1ed30e09732b6bd83d458', '{"spec":{"maxOpenClaims":10000,"name":"brief","namespaces":[],"pools":[{"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","weight":1}]},"tenantId":"bfabea8d-3a7e-4ac1-9090-cdc712d4f666"}', 'c80ec52d18defe5a23fb0befc3297d3596773664c94c90606f517aeed35aa3d2');
INSERT INTO public.events VALUES (26, '2026-12-25 18:10:32.803+00', 'AgentConnected', 1, 'admin', 'admin', 'c075fd6d-dc14-4dbb-b8e3-f4370e3976cc', '672754e5fa86c14ca5f7f2686e1526cec5f2ac6c888e2a08bd48d397898c8ded', '{"clusterId":"b377d963-2945-4da8-9d83-2ee89baedae6","clusterUid":"brief","epoch":1,"instance":"6ee03477-fbb6-40c0-9610-fde6946bb5ce"}', 'd85320978f469132351ef8ae361018ed7b3b1c2e3f64f1a3a609133a67594c3c');
INSERT INTO public.events VALUES (27, '2026-12-25 18:10:32.806+00', 'ClusterUnpinned', 1, 'admin', 'admin', '2b3666ec-f110-46f5-8c94-743225b0121d', '14b00effca8547e2377400db8d4545e75a78b31bc548b373a571a8cd48f7765d', '{"clusterId":"b377d963-2945-4da8-9d83-2ee89baedae6","reason":"for the fixture: «é» 😀"}', '52d5e65ff983d6dda1339c35d0426d6f734ac65350ac472df2c0428f9abbb1eb');
INSERT INTO public.events VALUES (28, '2026-12-25 18:10:32.811+00', 'ClassApplied', 1, 'admin', 'admin', 'ff5f0414-7a63-48da-97b1-ec35f728887e', '389e0dd6ac1b7fa5d1bff39d9706e863f04bead5d6fe1433278dc3a99b55922b', '{"classId":"d819ee66-9504-4ece-a505-64d0b7a38b86","managedBy":"api","name":"brief","shared":false,"template":{},"tenantId":"bfabea8d-3a7e-4ac1-9090-cdc712d4f666"}', '223a93eb0a1b0640db223f507f13924d352a15a89997ffa3c5911c8006f6e12c');
INSERT INTO public.events VALUES (29, '2026-12-25 18:10:32.816+00', 'ClassDeleted', 1, 'admin', 'admin', 'c0d97a61-9bfd-474a-b909-540ff2e84abf', 'de80576b516b66f3991501f10758c171c9a841867c1193d0f98a4a1e214ab733', '{"classId":"d819ee66-9504-4ece-a505-64d0b7a38b86"}', 'b2f907edc7a38874de844dba1a6ce24dc960e7c959b9a41bf49089706cf360af');
INSERT INTO public.events VALUES (30, '2026-12-25 18:10:32.818+00', 'PrincipalCreated', 1, 'admin', 'admin', NULL, NULL, '{"name":"brief","principalId":"0cdae85b-0935-4eeb-bbc1-3dd9ec712038","role":"auditor"}', '3bb20e038348076b373287a2349f73c4038e056449d8d66ff9f3468acb3d2236');
INSERT INTO public.events VALUES (31, '2026-12-25 18:10:32.821+00', 'PrincipalRevoked', 1, 'admin', 'admin', '83961621-10a1-4016-894f-c08ce21756a2', 'e6a6fb6f68a9d1e78a7bdd0d0925ec20f30db23a68b5d2ed7965e99746b919c7', '{"principalId":"0cdae85b-0935-4eeb-bbc1-3dd9ec712038","reason":"for the fixture: «é» 😀"}', '1fcadf12159f5e1a50c90d033796eede8969f14a52203bba1b6e50c9cffa8eed');
INSERT INTO public.events VALUES (32, '2026-12-25 18:10:32.824+00', 'TenantDeleted', 1, 'admin', 'admin', '4b52c343-0846-4ade-801c-8a0b377454ff', 'a1ab0bbf4d28393c6c18f28d3034fab45df6c321c302cd202e2b60bfc07fb44f', '{"tenantId":"bfabea8d-3a7e-4ac1-9090-cdc712d4f666"}', '66a09a89753aa9967c90813fcb35d607cc8fc32f8933deea6e2db40d2fbcc8f0');
INSERT INTO public.events VALUES (33, '2026-12-25 18:10:32.826+00', 'ClusterDeleted', 1, 'admin', 'admin', 'c7bd0288-1f10-44b7-b171-6bdd431138e9', 'bd2bb0bdb4734c93ffba3879697173c2d1e202931c473e7d7af1f86328f323ef', '{"clusterId":"b377d963-2945-4da8-9d83-2ee89baedae6"}', '822ceafb4b6058f9347e7f87d54df3e465ea66ac28cce5f9b61622d4981089cf');
INSERT INTO public.events VALUES (34, '2026-12-25 18:10:32.829+00', 'PoolDeleted', 1, 'admin', 'admin', 'acea50db-3425-499c-91d4-1c22ddb029da', 'f231c7951b023608316725f721199588d870389a8beffdc714c1d5c7be805134', '{"poolId":"e973e5e0-8b00-45b2-919e-aa87a0db39af"}', '293596faac41e4291893815e651672e34ed7636d5e8812d35ba7e93700689ea3');
INSERT INTO public.events VALUES (35, '2026-12-25 18:10:32.834+00', 'HostUpdated', 1, 'admin', 'admin', 'cc3696f7-cbbd-4c16-a94b-ea3247f8a345', '4fa86713704ed651f4dee0be7b8c727e9deaadeb07c48fbe254bd2daefb66e83', '{"hostId":"8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1","spec":{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"bootMACAddress":"52:54:00:ab:00:01","hardware":{"cpus":64},"labels":{"rack":"r1"},"name":"n1","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"}}', '20845dd93c5a505dc8bb42203ac8e42dd3425cf5663b3bb70835b78501af22e8');
INSERT INTO public.events VALUES (36, '2026-12-25 18:10:32.841+00', 'HostMaintenanceStarted', 1, 'admin', 'admin', '8b9f372a-6587-45ca-a2fb-a9d2bc62a6fa', '6a2908f0c679da73235a9d131ea2a567c09e3d6d7ba5ef7242a25eac5a8ec5a9', '{"hostId":"8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1","reason":"for the fixture: «é» 😀"}', '803231a27bfc9704541fd803c1427a5436e430fab2a2398c5b2e85056757250b');
INSERT INTO public.events VALUES (37, '2026-12-25 18:10:32.843+00', 'HostMaintenanceEnded', 1, 'admin', 'admin', '49821141-8f6f-43ba-9c15-29ed6e6f9cae', 'cfcc08071d77a43fd10f6fc30f4c2aaf96e9865df672e1a5e23197cb8897fef6', '{"hostId":"8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1"}', '09238be267991b01d2b2c7f2db9d5409600ac4aaccb982811e55c456294c7dfc');
INSERT INTO public.events VALUES (38, '2026-12-25 18:10:32.845+00', 'HostQuarantined', 1, 'admin', 'admin', 'ea60e50f-a5fb-41a0-b989-9d4ed081c8c3', 'c62b568495a8ba107b358b933fccafb34302e9a3d159d62b406f39ab2d75b0f9', '{"hostId":"72e9b0f0-4184-4432-9d96-1ca9ad203021","reason":"for the fixture: «é» 😀"}', '3bbc233bebf2baa77d8da264aaa013dd5fcb6fd544a5b9008b90430a15094292');
INSERT INTO public.events VALUES (39, '2026-12-25 18:10:32.847+00', 'HostRestored', 1, 'admin', 'admin', 'b634b4d6-ea52-40bc-b8a2-f5fb3bf80f8b', '60eec2a18d66dc0c80f1a91e091d402fe1b841a922207316c33396dcf70b19c1', '{"hostId":"72e9b0f0-4184-4432-9d96-1ca9ad203021","releaseId":"753b6510-1721-4e59-bfda-74bb52f67616"}', '974c3afc9b41eb564b5b11bcabd2fcd8eac8d66a65dec26249788455b654b276');
INSERT INTO public.events VALUES (40, '2026-12-25 18:10:32.852+00', 'HostCleaned', 1, 'admin', 'admin', '26cfbd67-e76b-4312-8f50-da1acda70bf9', '5492fffbce2c034b0bf3e5228118464d4919e898c7a2ef1b4c29a92bb8a429b5', '{"hostId":"72e9b0f0-4184-4432-9d96-1ca9ad203021","method":"erase","releaseId":"753b6510-1721-4e59-bfda-74bb52f67616"}', '3f4f3bf25a41a8d7d0001fd1af4064369795bb14ad9c921c3245c7d8e0808956');
INSERT INTO public.events VALUES (41, '2026-12-25 18:10:32.855+00', 'HostRetired', 1, 'admin', 'admin', '03590089-952a-4162-81e5-ad9a3b5333c0', '4d85fa61c2cd11421ff8cb8e46783f0697f2ccf60995d64d3c83e7edcd782540', '{"hostId":"72e9b0f0-4184-4432-9d96-1ca9ad203021","reason":"for the fixture: «é» 😀"}', 'f49266d8247231aee528872cab2fd62928db513b4d29e4b72389c0ae79bf49ee');
INSERT INTO public.events VALUES (42, '2026-12-25 18:10:32.87+00', 'ClaimRequested', 1, 'admin', 'admin', 'cb77a7e8-412a-4efa-b8d4-e170b1dc82c8', 'be973d2da1c0c4b7139520b8e3ecddec237aeceac7320405666a60990cd895c1', '{"claimId":"04c74b97-97c7-4036-b7ec-23f0d177c309","name":"set-up","request":{"count":1,"hostIds":["98c623a2-15c9-4708-be78-316ac0522e9d"],"parameters":{"image":"x","size":1.5},"poolId":"984872d0-5e05-4b20-9786-4e10ce2c3a3f"},"tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f"}', 'cbbca5bd1245081cf98e820b8c9c181f734868bc5de0344b088542ff94583c8f');
INSERT INTO public.events VALUES (43, '2026-12-25 18:10:32.87+00', 'ClaimBound', 1, 'admin', 'admin', 'cb77a7e8-412a-4efa-b8d4-e170b1dc82c8', NULL, '{"bindingId":"ab44a1ce-0239-4785-bb20-71399074016e","claimId":"04c74b97-97c7-4036-b7ec-23f0d177c309","cleaning":"required","hostIds":["98c623a2-15c9-4708-be78-316ac0522e9d"],"provisioning":true}', '76e150bc7610d72709f67e9aa5f6ced555d76d9d019ad133925d3986ce6b0dcf');
INSERT INTO public.events VALUES (44, '2026-12-25 18:10:32.88+00', 'HostTaskTaken', 1, 'admin', 'admin', 'bb4388d3-6ea6-4130-99b2-23094e3a91fb', '4030c5378171fb6763dc4bed4b0c1c1f33d1b8c2b481ff954444551d686919da', '{"action":"bind","hostId":"98c623a2-15c9-4708-be78-316ac0522e9d","until":"2026-12-25T19:10:32.880Z","worker":"8f0b875c-81fa-48a5-a03a-e2953a893d25"}', '82f802295c42f779aea455aa55b228e0499829db718801226a2867f33dc6babd');
INSERT INTO public.events VALUES (45, '2026-12-25 18:10:32.883+00', 'HostProvisioned', 1, 'admin', 'admin', '5d9ea3a9-9f20-44cd-8357-f88c8b2d2804', '8c759c05af7bceaee7433bb7ce73348683d10356555a1e5f515176814c1aadac', '{"bindingId":"ab44a1ce-0239-4785-bb20-71399074016e","claimId":"04c74b97-97c7-4036-b7ec-23f0d177c309","details":{"address":"192.0.2.109"},"hostId":"98c623a2-15c9-4708-be78-316ac0522e9d"}', 'aae81a62087ec2c2d4db9223f8d80a023208d5a998c5e680283dcd92f8caa9fe');
INSERT INTO public.events VALUES (46, '2026-12-25 18:10:32.912+00', 'HostRegistered', 1, 'admin', 'admin', NULL, NULL, '{"hostId":"af52e29b-ceca-472e-9b17-43c150362543","spec":{"bmc":{"address":"ipmi://192.0.2.20","credentialsName":"n20-bmc"},"name":"old","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"}}', 'b929b2567742664b1a956fe175a65f886251361b1fd3fadf0ab371f8ff25f164');
INSERT INTO public.events VALUES (47, '2026-12-25 18:10:32.912+00', 'HostOriginRecorded', 1, 'admin', 'admin', NULL, NULL, '{"hostId":"af52e29b-ceca-472e-9b17-43c150362543","origin":{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","name":"old","namespace":"m"}}', 'fd1b19a1d60763aef7dcf98aae9ebfb746a3fc3c9f8f7f03e876ce4cc941029a');
INSERT INTO public.events VALUES (48, '2026-12-25 18:10:32.912+00', 'ClaimRequested', 1, 'admin', 'admin', NULL, NULL, '{"claimId":"58ab6514-e4ed-42de-ab6c-8e91c3b32818","handOff":true,"name":"adopted-west-m","request":{"count":1,"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"},"target":{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","namespace":"m"},"tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f"}', 'db24fcd953dd3cdee6e820bd098d078fe9ff428829d2f2ab0522223826952e93');
INSERT INTO public.events VALUES (49, '2026-12-25 18:10:32.912+00', 'ClaimBound', 1, 'admin', 'admin', NULL, NULL, '{"adopted":true,"bindingId":"2a2df697-b2b8-429c-a96c-6c4a6c49f8f0","claimId":"58ab6514-e4ed-42de-ab6c-8e91c3b32818","cleaning":"none","hostIds":["af52e29b-ceca-472e-9b17-43c150362543"],"reason":"imported from west/m"}', '2bbc82299b6fcf87594fe36f6813e75e03ef4ded9aeed6f01a23c44dfec5c0f1');
INSERT INTO public.events VALUES (50, '2026-12-25 18:10:32.921+00', 'ClaimRequested', 1, 'admin', 'admin', '6b09fab5-479b-4628-b601-b4d2b3962848', '0ffc8f4750ed3545614d1066c02d9d2a9b7a767f92424e06c752978d66bec940', '{"claimId":"48ca049b-5a8a-486b-9c0a-73099d0ddb6e","name":"leased","request":{"count":1,"hostIds":["751d0978-8bf6-4eec-809c-a870d4b886cc"],"lease":"100ms","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"},"tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f"}', 'fbdd203f3b96fc96610d93690d0acdc940cf743170a72ef778c9497fcebd6a90');
INSERT INTO public.events VALUES (51, '2026-12-25 18:10:32.921+00', 'ClaimBound', 1, 'admin', 'admin', '6b09fab5-479b-4628-b601-b4d2b3962848', NULL, '{"bindingId":"1f071d9c-e042-49a1-a433-051c6071b658","claimId":"48ca049b-5a8a-486b-9c0a-73099d0ddb6e","cleaning":"none","expiresAt":"2026-12-25T18:10:33.021Z","hostIds":["751d0978-8bf6-4eec-809c-a870d4b886cc"]}', '5a0d0aeeafb9765c606464d42822e8ce3a99e834226a01c423a2e39fe62495c8');
INSERT INTO public.events VALUES (52, '2026-12-25 18:10:33.005+00', 'ClaimLeaseEnding', 1, 'system', 'system', NULL, NULL, '{"claimId":"48ca049b-5a8a-486b-9c0a-73099d0ddb6e"}', 'ff933a32b671ed148b2eb14d6c0e40d6bda11f4f166a92b4c899c8da734beb51');
INSERT INTO public.events VALUES (53, '2026-12-25 18:10:33.012+00', 'ClaimRequested', 1, 'admin', 'admin', '933cbe07-0feb-421a-80ce-7b23eee5f6ba', 'adc4063d47c4f3e840400e392330fcfb38904960843b4601e07e228ea558f432', '{"claimId":"427baf6f-1c76-4688-97cb-74ed2f28f23e","name":"grows","request":{"count":1,"maxWait":"50ms","poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12"},"tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f"}', '95324bf69ae5234676c7ef04b9f4171e6f103f07774f2c44d516a4a246ffaa6a');
INSERT INTO public.events VALUES (54, '2026-12-25 18:10:33.012+00', 'ClaimBound', 1, 'admin', 'admin', '933cbe07-0feb-421a-80ce-7b23eee5f6ba', NULL, '{"bindingId":"695e5fad-b577-49e5-9c7d-fada8b6ab9f2","claimId":"427baf6f-1c76-4688-97cb-74ed2f28f23e","cleaning":"none","hostIds":["d6c93faf-6d58-4e35-8416-b3f098a7a333"]}', '87b45b11053cc0e3dc222730f39c64c9474b06be8eb4c4f529a82be17b9662dd');
INSERT INTO public.events VALUES (55, '2026-12-25 18:10:33.018+00', 'ClaimUpdated', 1, 'admin', 'admin', '19e569eb-9de2-42e4-8076-edb7b4b7c263', 'bc1f6ea7f57f1d5752120d50e9c3e77bf67647a5843f6c74ef622e230a895a1c', '{"claimId":"427baf6f-1c76-4688-97cb-74ed2f28f23e","request":{"count":3,"maxWait":"50ms","poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12"}}', '4a8ae67c793d68660ff2ca982ee59b3630482eb0acbfb777cbc54b6cc7f083de');
INSERT INTO public.events VALUES (56, '2026-12-25 18:10:33.023+00', 'ClaimEnded', 1, 'system', 'system', NULL, NULL, '{"cause":"LeaseExpired","claimId":"48ca049b-5a8a-486b-9c0a-73099d0ddb6e"}', 'b614645b92a2057064125f8b4038723b0c5fba1cb730c30fe4fb5f1aa43d9f61');
INSERT INTO public.events VALUES (57, '2026-12-25 18:10:33.023+00', 'ClaimReleased', 1, 'system', 'system', NULL, NULL, '{"claimId":"48ca049b-5a8a-486b-9c0a-73099d0ddb6e","hosts":[{"hostId":"751d0978-8bf6-4eec-809c-a870d4b886cc","state":"Available"}]}', '208a816a1e8c19317bf94f6ce0499ea6257018dd06de006275c33cf74f0da015');
INSERT INTO public.events VALUES (58, '2026-12-25 18:10:33.076+00', 'ClaimGrowthAbandoned', 1, 'system', 'system', NULL, NULL, '{"claimId":"427baf6f-1c76-4688-97cb-74ed2f28f23e","count":1}', 'd24897179b5194a512ad2dd43b5f46bfcb2c1b642a427e25e6e803c6379449ca');
INSERT INTO public.events VALUES (59, '2026-12-25 18:10:33.089+00', 'ClaimRequested', 1, 'admin', 'admin', '01e2ef23-3970-4e99-b6e3-007279b8b71c', '30047add3c5b7e2abc14dca80e7de1bfe83c21a3045484ed36f5ad4f1b26179f', '{"claimId":"047e553b-5197-4b54-a85c-a4124b1b6f8a","name":"wide","request":{"count":2,"poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12"},"tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f"}', 'f7ac5f36eb26c8d1d99763dc8dba80be5a186ef3ee206395532c9735cfc55679');
INSERT INTO public.events VALUES (60, '2026-12-25 18:10:33.091+00', 'ClaimRequested', 1, 'admin', 'admin', 'a689d8af-7e06-4266-a207-5f008a4fccc3', 'e7ea3c7e4f0db4c63ee41111a5c78be57c3e0394478932b7cfcd0885925fddfd', '{"claimId":"8fcc4c39-9e6a-436b-8a40-5ea6b7a4238b","name":"narrow","request":{"count":1,"poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12"},"tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f"}', '436d90fa1ac7ac753d6ac30f0095c871f74833e4266f3a6e914c392e4e73d0c3');
INSERT INTO public.events VALUES (61, '2026-12-25 18:10:33.091+00', 'ClaimKeepingStarted', 1, 'system', 'system', NULL, NULL, '{"claimId":"047e553b-5197-4b54-a85c-a4124b1b6f8a","until":"2026-12-25T18:10:33.141Z"}', '8fdde74471969037f88134d7a3d72e8bb177dd2f941e5f473b51a66eaf18b3b0');
INSERT INTO public.events VALUES (62, '2026-12-25 18:10:33.145+00', 'ClaimKeepingLapsed', 1, 'system', 'system', NULL, NULL, '{"claimId":"047e553b-5197-4b54-a85c-a4124b1b6f8a"}', 'bf72c174c09992c728aefa64193c194fcfa44c662962d24e22c9a817465b0f8a');
INSERT INTO public.events VALUES (63, '2026-12-25 18:10:33.145+00', 'ClaimBound', 1, 'system', 'system', NULL, NULL, '{"bindingId":"0a66ecbe-9cd4-40ce-b26d-bf392d6f3fbe","claimId":"8fcc4c39-9e6a-436b-8a40-5ea6b7a4238b","cleaning":"none","hostIds":["266d91d5-347e-4ceb-a46d-ebdab66da0c2"]}', 'f87d6ac8ee0c6fa6e69a24697acf9c5e88cfd8b1794ca74fc62d833ae0dfccaf');
INSERT INTO public.events VALUES (64, '2026-12-25 18:10:33.153+00', 'ClaimRequested', 1, 'admin', 'admin', '54b0a552-83b2-470a-9bcf-92b6471b868f', 'ba65c539e3c8ff7d719000ac1545419d7994730704aba2fdee6575431683a60d', '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a","handOff":true,"name":"metal","request":{"count":3,"hostIds":["8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1","ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41","00c3ecaf-4195-44e2-a86f-6745ed8e02a8"],"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"},"target":{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"m"},"tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f"}', '2b81f5a58b9853ee1470033d21f5a752e8256912a3727ead6ddd52bc9f40746c');
INSERT INTO public.events VALUES (65, '2026-12-25 18:10:33.153+00', 'ClaimBound', 1, 'admin', 'admin', '54b0a552-83b2-470a-9bcf-92b6471b868f', NULL, '{"bindingId":"42a2fa2b-f563-4a4d-a275-d4e05f1881aa","claimId":"5d448844-e66f-4217-9148-a685a3a2867a","cleaning":"none","hostIds":["ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41","00c3ecaf-4195-44e2-a86f-6745ed8e02a8","8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1"]}', '422bba936e78705ac54b810987d2ab15c8764cb150831fac944c79d4a62cb5d7');
INSERT INTO public.events VALUES (66, '2026-12-25 18:10:33.164+00', 'HostHandedOff', 1, 'admin', 'admin', '0b303871-7b98-4784-a8bf-a4d10399fbc0', '97f99b469a1d0184bb04891e9b522a42ad7b49bc50e999195105b576edfbd02e', '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a","hostId":"8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1"}', 'cfafa287caae98daddd7321bf03dc081e2e4bc97d07d148d0210b75fd3c58b74');
INSERT INTO public.events VALUES (67, '2026-12-25 18:10:33.164+00', 'HostUseChanged', 1, 'admin', 'admin', '0b303871-7b98-4784-a8bf-a4d10399fbc0', NULL, '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a","hostId":"8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1","inUse":true}', '5253daf88ad3997d50390030c203fc228f5f1cb227bd366f45b4b380bf07732f');
INSERT INTO public.events VALUES (68, '2026-12-25 18:10:33.164+00', 'ClaimConditionsReported', 1, 'admin', 'admin', '0b303871-7b98-4784-a8bf-a4d10399fbc0', NULL, '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a","conditions":[{"message":"for the fixture: «é» 😀","reason":"SecretMissing","status":"False","type":"HandedOff"}],"place":{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"m"}}', '92aa43d44557f631be81aaf2a5ec90ceabd53c84a3f2ed6ef44f174de694a7d3');
INSERT INTO public.events VALUES (69, '2026-12-25 18:10:33.164+00', 'ClaimPaused', 1, 'admin', 'admin', '0b303871-7b98-4784-a8bf-a4d10399fbc0', NULL, '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a"}', '843401e829a45ad5199c78b85be94ced79474faf7bb373858da94878c434452e');
INSERT INTO public.events VALUES (70, '2026-12-25 18:10:33.164+00', 'ClaimResumed', 1, 'admin', 'admin', '0b303871-7b98-4784-a8bf-a4d10399fbc0', NULL, '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a"}', 'e6ec94f460c656e9ca367434be057b357682a082c231079fb0f750798461559e');
INSERT INTO public.events VALUES (71, '2026-12-25 18:10:33.164+00', 'ClaimOpenedForMove', 1, 'admin', 'admin', '0b303871-7b98-4784-a8bf-a4d10399fbc0', NULL, '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a"}', '7b771f59d568a7aa67df1cedcd97999afc11243eefe606385d42a597443542d9');
INSERT INTO public.events VALUES (72, '2026-12-25 18:10:33.164+00', 'ClaimClosedForMove', 1, 'admin', 'admin', '0b303871-7b98-4784-a8bf-a4d10399fbc0', NULL, '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a"}', '8d320fb804dc48a136fc72429d84a8fe7ee387be13107ab1b277f20b6812bb86');
INSERT INTO public.events VALUES (73, '2026-12-25 18:10:33.168+00', 'ClaimUpdated', 1, 'admin', 'admin', '40d73b3c-1d71-452a-ad4e-87b5d0a87ff2', '65dde3d105a0d231c2a3428a4b6bb971d526f19ea69dbe7b71cb616b30f5fc53', '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a","request":{"count":1,"hostIds":["8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1","ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41","00c3ecaf-4195-44e2-a86f-6745ed8e02a8"],"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"}}', '5987bdec8ada51082b880d1a14ae6d2c1b2f74ede97e23391999142ec46b9866');
INSERT INTO public.events VALUES (74, '2026-12-25 18:10:33.168+00', 'ClaimHostsShed', 1, 'admin', 'admin', '40d73b3c-1d71-452a-ad4e-87b5d0a87ff2', NULL, '{"cause":"Shrunk","claimId":"5d448844-e66f-4217-9148-a685a3a2867a","hostIds":["8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1","ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41"]}', '8cbf0303aecdce65bd56ecec6bf3e629e508452ca2895f73aa7704757f0a9049');
INSERT INTO public.events VALUES (75, '2026-12-25 18:10:33.168+00', 'ClaimLeaseChanged', 1, 'admin', 'admin', '40d73b3c-1d71-452a-ad4e-87b5d0a87ff2', NULL, '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a","expiresAt":"2100-01-01T00:00:00.000Z"}', 'c52009ab1798a623a6e508b5ddc9db900f60e3a59c2c25bb5f5821813f17eb2b');
INSERT INTO public.events VALUES (76, '2026-12-25 18:10:33.172+00', 'ClusterLetGo', 1, 'admin', 'admin', '09e55fb5-ab08-47ab-bbfb-a23fe6eb3214', 'c9b252b368c6714be682ca85fd616742b1b30f6c86092448b586244f75643a89', '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a","deprovisioned":true,"hostIds":["8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1"],"place":{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"m"}}', '83902c24b8ece7ecb95a5a86da0f5625e59fbf927e02b5c07686144bf7819fe3');
INSERT INTO public.events VALUES (77, '2026-12-25 18:10:33.172+00', 'HostsReleased', 1, 'system', 'system', NULL, NULL, '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a","hosts":[{"hostId":"8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1","state":"Available"}]}', '73604ecf6555ba0513ec6ded79f0d958318caefd9ba20694370ae394d64f89a3');
INSERT INTO public.events VALUES (78, '2026-12-25 18:10:33.175+00', 'ReleaseForced', 1, 'admin', 'admin', '2825586b-aedc-418e-9568-fbde9832b22c', '6715a056fdbe790ae7489da34c3ea3da5b4e9de76985a484bbc021bdf816fd04', '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a","hostIds":["ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41"],"reason":"for the fixture: «é» 😀"}', '8bf4d29d69f7966c7d5c460c5e4f77eb98d8ef9f86d315baa9ff7ccf90633a9d');
INSERT INTO public.events VALUES (79, '2026-12-25 18:10:33.175+00', 'HostsReleased', 1, 'system', 'system', NULL, NULL, '{"claimId":"5d448844-e66f-4217-9148-a685a3a2867a","hosts":[{"hostId":"ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41","state":"Dirty"}]}', '394afc7ec856acec47688ea02ceeb332ecae1fccfd68eb757abe9e57fb8c147f');
INSERT INTO public.events VALUES (80, '2026-12-25 18:10:33.18+00', 'ClassApplied', 1, 'admin', 'admin', 'c06a70dc-8a8a-47a8-a4f7-2766d1e0b6d3', 'eccf3345a0f6f4e9aa20bac5701b1df18265c0969b83d35873ee35035a207526', '{"classId":"c53c0421-1eeb-45ee-8a09-495b4f5db736","home":{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"a"},"managedBy":"object","name":"small","shared":false,"template":{"selector":"rack=r0"},"tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f"}', 'b3827668c52fe301bfd03ea6a453b2ad2b450ac729d9c7c68ef13fef27c9ff79');
INSERT INTO public.events VALUES (81, '2026-12-25 18:10:33.186+00', 'ClaimRequested', 1, 'admin', 'admin', '0e46cfec-510f-4f97-b110-d34bde217e2b', '9151890de0423e44c604d8480d538823183d8c7d95b855e4b3d0e57c5065d4bf', '{"claimId":"5ae6a65f-3097-51e8-812f-6d58fb9ac371","name":"object","objectUid":"one","request":{"classId":"c53c0421-1eeb-45ee-8a09-495b4f5db736","count":1,"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a"},"target":{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"a"},"tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f"}', '8c85f8427f076c68b059f644e26bf105000916a1c99054e4f70b8d07e741b896');
INSERT INTO public.events VALUES (82, '2026-12-25 18:10:33.186+00', 'ClaimBound', 1, 'admin', 'admin', '0e46cfec-510f-4f97-b110-d34bde217e2b', NULL, '{"bindingId":"1cd97cad-6f70-4585-a239-9f9087d25c47","claimId":"5ae6a65f-3097-51e8-812f-6d58fb9ac371","cleaning":"none","hostIds":["ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8"]}', '2f701c4337e07849b7fb41dee3177c95fa663409ee130fc998e7f157529f7eea');
INSERT INTO public.events VALUES (83, '2026-12-25 18:10:33.193+00', 'ClaimTakenOver', 1, 'admin', 'admin', 'aa58f3bf-32c8-4aff-888d-33ba44644e8f', 'd507db92f79be15b20ea11b314ae8c6785e3b13e56c603834c4276159c0709b8', '{"claimId":"5ae6a65f-3097-51e8-812f-6d58fb9ac371","objectUid":"two"}', '0a6424647da745ef5b81a92238cf62ba589a1ed236cc892abe1dd2790cbe7558');
INSERT INTO public.events VALUES (84, '2026-12-25 18:10:33.197+00', 'MoveStarted', 1, 'admin', 'admin', '8a169018-1677-4f4c-8727-038d78e06b8c', '0ff7ddd06525b698f50890332694081e30f8c965f991ef6d8ff233f649fee0d4', '{"claimIds":["5ae6a65f-3097-51e8-812f-6d58fb9ac371"],"classIds":["c53c0421-1eeb-45ee-8a09-495b4f5db736"],"copiedClassIds":[],"from":{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"a"},"moveId":"1d083db8-e756-4a90-b766-ab675776d4a7","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","to":{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","namespace":"a"}}', 'fa43016193359f61657a29015e9c0dd5760b85ef71840ec94df7cf5c9b1c2048');
INSERT INTO public.events VALUES (85, '2026-12-25 18:10:33.201+00', 'MoveAborted', 1, 'admin', 'admin', 'a2a53246-5dd0-4003-85fd-119293f3e9b1', '8c351febbc3f36a0313dee5cc01d82ba6d67206c81c4ce57711c560d9a3a9118', '{"moveId":"1d083db8-e756-4a90-b766-ab675776d4a7"}', '15f7e64dd9d04c980e4c9b5587307c1c8661729a6db7b16bf680736265861911');
INSERT INTO public.events VALUES (86, '2026-12-25 18:10:33.205+00', 'ClusterLetGo', 1, 'admin', 'admin', '64a552c0-1079-41a2-9c68-7126ac503e9f', '6798b03eb8182b0e582eed7beae6e7c6ed5c022f3838143eeac7fc26a064f480', '{"claimId":"5ae6a65f-3097-51e8-812f-6d58fb9ac371","gone":true,"hostIds":[],"place":{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","namespace":"a"}}', 'cf2b2e389e32ce02bd275e3166b777f5bdd296b4900fdae527d6f55b0e0b275a');
INSERT INTO public.events VALUES (87, '2026-12-25 18:10:33.207+00', 'MoveStarted', 1, 'admin', 'admin', '92510a05-d55e-477e-af41-61f298bf4aa6', '0ff7ddd06525b698f50890332694081e30f8c965f991ef6d8ff233f649fee0d4', '{"claimIds":["5ae6a65f-3097-51e8-812f-6d58fb9ac371"],"classIds":["c53c0421-1eeb-45ee-8a09-495b4f5db736"],"copiedClassIds":[],"from":{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"a"},"moveId":"3a212a40-a473-479e-bd6a-2d0934980668","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","to":{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","namespace":"a"}}', '1ecddafa702d95b8b877535d5f2bd2100c1c9c2a1b129a438d112359ae4bb29c');
INSERT INTO public.events VALUES (88, '2026-12-25 18:10:33.21+00', 'ClaimArrived', 1, 'admin', 'admin', '5c60dfe4-ed4a-4d2a-a4e4-302fc7d7354a', '32bf255002b280724d4d92e02ca73defc18f5ff95990e5da292e760e4ed2a364', '{"claimId":"5ae6a65f-3097-51e8-812f-6d58fb9ac371","objectUid":"three","place":{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","namespace":"a"}}', 'cb6b4f5bf90688e036949169363250b002930167ea53dcd4f49f64327a874392');
INSERT INTO public.events VALUES (89, '2026-12-25 18:10:33.21+00', 'MoveSwitched', 1, 'admin', 'admin', '5c60dfe4-ed4a-4d2a-a4e4-302fc7d7354a', NULL, '{"moveId":"3a212a40-a473-479e-bd6a-2d0934980668"}', '7ff682090a47473a871b80fa6ac1589b062251330e02d42324bc52d041e64c1e');
INSERT INTO public.events VALUES (90, '2026-12-25 18:10:33.212+00', 'ClusterLetGo', 1, 'admin', 'admin', '2ac3b254-26ed-4219-8202-bae0eb621dad', 'a9c405b52ba004ad8782562555921ef1c68bee4dc440db5b1699108e989120ff', '{"claimId":"5ae6a65f-3097-51e8-812f-6d58fb9ac371","gone":true,"hostIds":[],"place":{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"a"}}', '2e91705a3451e949e91d700658737eb910c15dbfc9711b82735ad882b385f735');
INSERT INTO public.events VALUES (91, '2026-12-25 18:10:33.212+00', 'MoveFinished', 1, 'admin', 'admin', '2ac3b254-26ed-4219-8202-bae0eb621dad', NULL, '{"moveId":"3a212a40-a473-479e-bd6a-2d0934980668"}', 'c3255ff5e979de903f337fc660b3e83e16163c76d95e050462734d45e005b929');
INSERT INTO public.events VALUES (92, '2026-12-25 18:10:33.214+00', 'ClaimOpenedForMove', 1, 'admin', 'admin', '0944018c-28be-4ca2-bca5-e130fd92b7d4', 'e156cc9a9854fc526874dd8e54e891be6f42f05416506bec3196e972c6e1ff02', '{"claimId":"5ae6a65f-3097-51e8-812f-6d58fb9ac371"}', 'a741cd5b27c0c25c081b1a45819b74684f109ea6cf6338d3fc358e1d3a28f241');
INSERT INTO public.events VALUES (93, '2026-12-25 18:10:33.217+00', 'ClaimMoved', 1, 'admin', 'admin', '4f03358b-742d-4909-8237-c039d92e7336', '6aacd64d0cdcc558b4ad4307893ccba4633bb9b920c50198fe10a84a4cc6b991', '{"claimId":"5ae6a65f-3097-51e8-812f-6d58fb9ac371","objectUid":"four","to":{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"a"}}', '5c46472a3eb9b54c4225affafc90f86c352730a16fcbb53dcecf1de71f285004');
INSERT INTO public.events VALUES (94, '2026-12-25 18:10:33.217+00', 'ClassMoved', 1, 'admin', 'admin', '4f03358b-742d-4909-8237-c039d92e7336', NULL, '{"classId":"c53c0421-1eeb-45ee-8a09-495b4f5db736","to":{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"a"}}', '488f9e1cdf56fff00c7c3ae26f164a81573168c1ce3521535e406744b09ade95');
INSERT INTO public.events VALUES (95, '2026-12-25 18:10:33.22+00', 'LedgerHeld', 1, 'admin', 'admin', 'bfe1a7dc-0c31-4abf-91df-ce40c460e428', '7d60917df3dd06e114b87a6089877fdd49f9aeae727a31d258c54cbfb0853130', '{"reason":"for the fixture: «é» 😀"}', '738a9d3d36c5759a38b13ba5b193d0aae0c9120146d12c5d3731f867328d3814');
INSERT INTO public.events VALUES (96, '2026-12-25 18:10:33.223+00', 'LedgerResumed', 1, 'admin', 'admin', '6aff9ed9-4613-47ea-8e44-c9ad02f3f95e', '0d4b967966d84d5d850e26ef0b375ccdaaea8fbf950dc1a133ba99810cb6c073', '{"reason":"for the fixture: «é» 😀"}', 'b91fe0e00a6ee5c9f447d26451f2fa99edccb3ab5423101b0b06803ff2108822');
INSERT INTO public.events VALUES (97, '2026-12-25 18:10:33.224+00', 'LedgerHeld', 1, 'admin', 'admin', 'ef7e8ecd-03e9-46de-a39a-50b087943123', '7d60917df3dd06e114b87a6089877fdd49f9aeae727a31d258c54cbfb0853130', '{"reason":"for the fixture: «é» 😀"}', 'e285200eff996f44d798e6a7b688a6b0314a1ec0ff0f21a7d3a8c2a911e2ceeb');
INSERT INTO public.events VALUES (98, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1"}', '46d504ea9112391bb0ae3f00534a68ebe8bbb5f5952c63e91a62a713de7e0ba4');
INSERT INTO public.events VALUES (99, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"c4cc717c-f2c1-45b9-92ce-fccc1a547e48"}', '105ac05b87580cab6b6c3a6cd633d62227541225f2e40803bab344dbd681b334');
INSERT INTO public.events VALUES (100, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"d6c93faf-6d58-4e35-8416-b3f098a7a333"}', '989327d84605ea2f3487ea90a391eeda3a089f422d25086246f9504411f788e0');
INSERT INTO public.events VALUES (101, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"266d91d5-347e-4ceb-a46d-ebdab66da0c2"}', '288114fa1cefc6cc698fc95fa16e672bf7e1b359876ff1de44ab0903a86b3807');
INSERT INTO public.events VALUES (102, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41"}', '6c4f922eb643bfb0f8b381054402753a82bd43e91d254e716e0e03d1f01cc8e2');
INSERT INTO public.events VALUES (103, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"00c3ecaf-4195-44e2-a86f-6745ed8e02a8"}', 'c3c2f84c2b78d7f6efd4b6f77789631cc9a1b816b0802793d72d4c126042468b');
INSERT INTO public.events VALUES (104, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8"}', 'dd266c350ba4244b6fef4aee038d7a84d671e75818c5118098806dd694e6fda8');
INSERT INTO public.events VALUES (105, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"884590f6-2f7d-43d0-a0a6-252a180a74ac"}', '10f77e2fc37d1ba9cdc7add163b0ada05acd48a3e6f2a40c058813060e62b92b');
INSERT INTO public.events VALUES (106, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"b65b4d1a-8332-46dc-a66f-6f5e16d0445e"}', '84e69ddb6ab81d9d6c3538e4c6698a883167a614acbf721ba329a46ca02c8ac5');
INSERT INTO public.events VALUES (107, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"751d0978-8bf6-4eec-809c-a870d4b886cc"}', '42a129dfc9a42d4ebaa262dcfee4ca8582643f905651a2551d93079aaa018158');
INSERT INTO public.events VALUES (108, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"98c623a2-15c9-4708-be78-316ac0522e9d"}', '22631b10e2145b9a92c4d5372c0fa1b313472d3572558f31197eb2b5c32371aa');
INSERT INTO public.events VALUES (109, '2026-12-25 18:10:33.226+00', 'HostDoubted', 1, 'system', 'system', NULL, NULL, '{"hostId":"af52e29b-ceca-472e-9b17-43c150362543"}', 'fab64f66e14712ba2b2601bef9009c58406281ee97ff37f93019c28ecb30d033');
INSERT INTO public.events VALUES (110, '2026-12-25 18:10:33.226+00', 'LedgerRecovered', 1, 'system', 'system', NULL, NULL, '{"clusterIds":[],"leftOut":[],"reason":"for the fixture: «é» 😀"}', '7feb41f97c41c622927ae02d382aa536aa306d813fc99eea2b4f1717d888c602');
INSERT INTO public.events VALUES (111, '2026-12-25 18:10:33.231+00', 'HostVouchedFor', 1, 'admin', 'admin', 'd65453c5-bcce-4174-b218-1d4e6e7dcc47', '5330e07e5a8e93ed692ee808d0d28cbb8c3f7d21434ec6eaa8f45c3b2039e41b', '{"hostId":"8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1","reason":"for the fixture: «é» 😀"}', 'f144d52eee38f7a6c04860a4c066ffa7175f926c8ff720c1dc2c83406a9e31a3');
INSERT INTO public.events VALUES (112, '2026-12-25 18:10:33.231+00', 'HostVouchedFor', 1, 'admin', 'admin', 'd65453c5-bcce-4174-b218-1d4e6e7dcc47', NULL, '{"hostId":"ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41","reason":"for the fixture: «é» 😀","releaseId":"aca731ba-cf5f-4f72-b912-9ef09159cdfa"}', 'f5ec6cd422b826d7cedfee0d9a731d9185c3e02a8f993b2d55983c38b58a38db');
INSERT INTO public.events VALUES (113, '2026-12-25 18:10:33.231+00', 'HostVouchedFor', 1, 'admin', 'admin', 'd65453c5-bcce-4174-b218-1d4e6e7dcc47', NULL, '{"hostId":"00c3ecaf-4195-44e2-a86f-6745ed8e02a8","reason":"for the fixture: «é» 😀"}', '430103b11ba8f7f86ec097a45adce9222ac5d4dbd954eb782e32557242087f78');
INSERT INTO public.events VALUES (114, '2026-12-25 18:10:33.231+00', 'HostVouchedFor', 1, 'admin', 'admin', 'd65453c5-bcce-4174-b218-1d4e6e7dcc47', NULL, '{"hostId":"ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8","reason":"for the fixture: «é» 😀"}', 'a0d8461ceb81ab859acf4df29236a74e7d1cf21d79968a5c56ee90271d6bdf14');
INSERT INTO public.events VALUES (115, '2026-12-25 18:10:33.231+00', 'HostVouchedFor', 1, 'admin', 'admin', 'd65453c5-bcce-4174-b218-1d4e6e7dcc47', NULL, '{"hostId":"884590f6-2f7d-43d0-a0a6-252a180a74ac","reason":"for the fixture: «é» 😀"}', '1617d540e52ad91c017b8a76b4a129ab0b027bfcd5c7e19caa632ed5cd8a7e0b');
INSERT INTO public.events VALUES (116, '2026-12-25 18:10:33.231+00', 'HostVouchedFor', 1, 'admin', 'admin', 'd65453c5-bcce-4174-b218-1d4e6e7dcc47', NULL, '{"hostId":"b65b4d1a-8332-46dc-a66f-6f5e16d0445e","reason":"for the fixture: «é» 😀"}', '322dc50a65d81f1cfbae59781fdcc6ef30b470f7302a9fa72be9e1b21cd54091');
INSERT INTO public.events VALUES (117, '2026-12-25 18:10:33.231+00', 'HostVouchedFor', 1, 'admin', 'admin', 'd65453c5-bcce-4174-b218-1d4e6e7dcc47', NULL, '{"hostId":"751d0978-8bf6-4eec-809c-a870d4b886cc","reason":"for the fixture: «é» 😀"}', '981ff218697ec4431a2465e07b72e43a471cb544bc6ca76703298c1a685db15b');
INSERT INTO public.events VALUES (118, '2026-12-25 18:10:33.231+00', 'HostVouchedFor', 1, 'admin', 'admin', 'd65453c5-bcce-4174-b218-1d4e6e7dcc47', NULL, '{"hostId":"af52e29b-ceca-472e-9b17-43c150362543","reason":"for the fixture: «é» 😀"}', '2d44f016051634a027ed8fa50f9dbb2d9e10fa3def13d4b5c56d1c76879bd3d3');

INSERT INTO public.former_keys VALUES ('bmc 192.0.2.8 623', '72e9b0f0-4184-4432-9d96-1ca9ad203021', 41);

INSERT INTO public.head VALUES (true, 118, '2d44f016051634a027ed8fa50f9dbb2d9e10fa3def13d4b5c56d1c76879bd3d3', '2026-12-25 18:10:33.231+00', '7723305676349005669/16384/16398', '0004-imports');

INSERT INTO public.holdings VALUES ('98c623a2-15c9-4708-be78-316ac0522e9d', 43, '2026-12-25 18:10:32.87+00', '04c74b97-97c7-4036-b7ec-23f0d177c309', '14ad2c63-7342-40f1-842f-3425ee32325f', '984872d0-5e05-4b20-9786-4e10ce2c3a3f', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('af52e29b-ceca-472e-9b17-43c150362543', 49, '2026-12-25 18:10:32.912+00', '58ab6514-e4ed-42de-ab6c-8e91c3b32818', '14ad2c63-7342-40f1-842f-3425ee32325f', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('d6c93faf-6d58-4e35-8416-b3f098a7a333', 54, '2026-12-25 18:10:33.012+00', '427baf6f-1c76-4688-97cb-74ed2f28f23e', '14ad2c63-7342-40f1-842f-3425ee32325f', '2ed0c165-c469-4a27-b693-35f8a9f83a12', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.holdings VALUES ('751d0978-8bf6-4eec-809c-a870d4b886cc', 51, '2026-12-25 18:10:32.921+00', '48ca049b-5a8a-486b-9c0a-73099d0ddb6e', '14ad2c63-7342-40f1-842f-3425ee32325f', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', 56, '2026-12-25 18:10:33.023+00', 57, '2026-12-25 18:10:33.023+00', 'Available', false);
INSERT INTO public.holdings VALUES ('266d91d5-347e-4ceb-a46d-ebdab66da0c2', 63, '2026-12-25 18:10:33.145+00', '8fcc4c39-9e6a-436b-8a40-5ea6b7a4238b', '14ad2c63-7342-40f1-842f-3425ee32325f', '2ed0c165-c469-4a27-b693-35f8a9f83a12', NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.host_descriptions VALUES ('8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1', 11, '2026-12-25 18:10:32.753+00', 'n1', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41', 12, '2026-12-25 18:10:32.763+00', 'n2', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.2","credentialsName":"n2-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('00c3ecaf-4195-44e2-a86f-6745ed8e02a8', 13, '2026-12-25 18:10:32.768+00', 'n3', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.3","credentialsName":"n3-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8', 14, '2026-12-25 18:10:32.771+00', 'n4', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.4","credentialsName":"n4-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('884590f6-2f7d-43d0-a0a6-252a180a74ac', 15, '2026-12-25 18:10:32.774+00', 'n5', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.5","credentialsName":"n5-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('b65b4d1a-8332-46dc-a66f-6f5e16d0445e', 16, '2026-12-25 18:10:32.777+00', 'n6', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.6","credentialsName":"n6-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('751d0978-8bf6-4eec-809c-a870d4b886cc', 17, '2026-12-25 18:10:32.78+00', 'n7', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.7","credentialsName":"n7-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('72e9b0f0-4184-4432-9d96-1ca9ad203021', 18, '2026-12-25 18:10:32.783+00', 'n8', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('98c623a2-15c9-4708-be78-316ac0522e9d', 19, '2026-12-25 18:10:32.786+00', 'n9', '984872d0-5e05-4b20-9786-4e10ce2c3a3f', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.9","credentialsName":"n9-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('c4cc717c-f2c1-45b9-92ce-fccc1a547e48', 20, '2026-12-25 18:10:32.789+00', 'n10', '984872d0-5e05-4b20-9786-4e10ce2c3a3f', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.10","credentialsName":"n10-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('d6c93faf-6d58-4e35-8416-b3f098a7a333', 21, '2026-12-25 18:10:32.792+00', 'n11', '2ed0c165-c469-4a27-b693-35f8a9f83a12', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.11","credentialsName":"n11-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('266d91d5-347e-4ceb-a46d-ebdab66da0c2', 22, '2026-12-25 18:10:32.795+00', 'n12', '2ed0c165-c469-4a27-b693-35f8a9f83a12', false, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.12","credentialsName":"n12-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1', 35, '2026-12-25 18:10:32.834+00', 'n1', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', false, '{"rack": "r1"}', '{"bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"bootMACAddress":"52:54:00:ab:00:01","hardware":{"cpus":64}}');
INSERT INTO public.host_descriptions VALUES ('72e9b0f0-4184-4432-9d96-1ca9ad203021', 41, '2026-12-25 18:10:32.855+00', 'n8', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', true, '{"rack": "r0"}', '{"bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"}}');
INSERT INTO public.host_descriptions VALUES ('af52e29b-ceca-472e-9b17-43c150362543', 46, '2026-12-25 18:10:32.912+00', 'old', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', false, '{}', '{"bmc":{"address":"ipmi://192.0.2.20","credentialsName":"n20-bmc"}}');

INSERT INTO public.host_keys VALUES ('bmc 192.0.2.1', 'ipmi', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.1 623', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1');
INSERT INTO public.host_keys VALUES ('credentials n1-bmc', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1');
INSERT INTO public.host_keys VALUES ('name n1', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.2', 'ipmi', 'ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.2 623', 'ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41', 'ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41');
INSERT INTO public.host_keys VALUES ('credentials n2-bmc', 'ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41', 'ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41');
INSERT INTO public.host_keys VALUES ('name n2', 'ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41', 'ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.3', 'ipmi', '00c3ecaf-4195-44e2-a86f-6745ed8e02a8');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.3 623', '00c3ecaf-4195-44e2-a86f-6745ed8e02a8', '00c3ecaf-4195-44e2-a86f-6745ed8e02a8');
INSERT INTO public.host_keys VALUES ('credentials n3-bmc', '00c3ecaf-4195-44e2-a86f-6745ed8e02a8', '00c3ecaf-4195-44e2-a86f-6745ed8e02a8');
INSERT INTO public.host_keys VALUES ('name n3', '00c3ecaf-4195-44e2-a86f-6745ed8e02a8', '00c3ecaf-4195-44e2-a86f-6745ed8e02a8');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.4', 'ipmi', 'ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.4 623', 'ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8', 'ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8');
INSERT INTO public.host_keys VALUES ('credentials n4-bmc', 'ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8', 'ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8');
INSERT INTO public.host_keys VALUES ('name n4', 'ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8', 'ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.5', 'ipmi', '884590f6-2f7d-43d0-a0a6-252a180a74ac');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.5 623', '884590f6-2f7d-43d0-a0a6-252a180a74ac', '884590f6-2f7d-43d0-a0a6-252a180a74ac');
INSERT INTO public.host_keys VALUES ('credentials n5-bmc', '884590f6-2f7d-43d0-a0a6-252a180a74ac', '884590f6-2f7d-43d0-a0a6-252a180a74ac');
INSERT INTO public.host_keys VALUES ('name n5', '884590f6-2f7d-43d0-a0a6-252a180a74ac', '884590f6-2f7d-43d0-a0a6-252a180a74ac');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.6', 'ipmi', 'b65b4d1a-8332-46dc-a66f-6f5e16d0445e');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.6 623', 'b65b4d1a-8332-46dc-a66f-6f5e16d0445e', 'b65b4d1a-8332-46dc-a66f-6f5e16d0445e');
INSERT INTO public.host_keys VALUES ('credentials n6-bmc', 'b65b4d1a-8332-46dc-a66f-6f5e16d0445e', 'b65b4d1a-8332-46dc-a66f-6f5e16d0445e');
INSERT INTO public.host_keys VALUES ('name n6', 'b65b4d1a-8332-46dc-a66f-6f5e16d0445e', 'b65b4d1a-8332-46dc-a66f-6f5e16d0445e');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.7', 'ipmi', '751d0978-8bf6-4eec-809c-a870d4b886cc');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.7 623', '751d0978-8bf6-4eec-809c-a870d4b886cc', '751d0978-8bf6-4eec-809c-a870d4b886cc');
INSERT INTO public.host_keys VALUES ('credentials n7-bmc', '751d0978-8bf6-4eec-809c-a870d4b886cc', '751d0978-8bf6-4eec-809c-a870d4b886cc');
INSERT INTO public.host_keys VALUES ('name n7', '751d0978-8bf6-4eec-809c-a870d4b886cc', '751d0978-8bf6-4eec-809c-a870d4b886cc');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.9', 'ipmi', '98c623a2-15c9-4708-be78-316ac0522e9d');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.9 623', '98c623a2-15c9-4708-be78-316ac0522e9d', '98c623a2-15c9-4708-be78-316ac0522e9d');
INSERT INTO public.host_keys VALUES ('credentials n9-bmc', '98c623a2-15c9-4708-be78-316ac0522e9d', '98c623a2-15c9-4708-be78-316ac0522e9d');
INSERT INTO public.host_keys VALUES ('name n9', '98c623a2-15c9-4708-be78-316ac0522e9d', '98c623a2-15c9-4708-be78-316ac0522e9d');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.10', 'ipmi', 'c4cc717c-f2c1-45b9-92ce-fccc1a547e48');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.10 623', 'c4cc717c-f2c1-45b9-92ce-fccc1a547e48', 'c4cc717c-f2c1-45b9-92ce-fccc1a547e48');
INSERT INTO public.host_keys VALUES ('credentials n10-bmc', 'c4cc717c-f2c1-45b9-92ce-fccc1a547e48', 'c4cc717c-f2c1-45b9-92ce-fccc1a547e48');
INSERT INTO public.host_keys VALUES ('name n10', 'c4cc717c-f2c1-45b9-92ce-fccc1a547e48', 'c4cc717c-f2c1-45b9-92ce-fccc1a547e48');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.11', 'ipmi', 'd6c93faf-6d58-4e35-8416-b3f098a7a333');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.11 623', 'd6c93faf-6d58-4e35-8416-b3f098a7a333', 'd6c93faf-6d58-4e35-8416-b3f098a7a333');
INSERT INTO public.host_keys VALUES ('credentials n11-bmc', 'd6c93faf-6d58-4e35-8416-b3f098a7a333', 'd6c93faf-6d58-4e35-8416-b3f098a7a333');
INSERT INTO public.host_keys VALUES ('name n11', 'd6c93faf-6d58-4e35-8416-b3f098a7a333', 'd6c93faf-6d58-4e35-8416-b3f098a7a333');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.12', 'ipmi', '266d91d5-347e-4ceb-a46d-ebdab66da0c2');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.12 623', '266d91d5-347e-4ceb-a46d-ebdab66da0c2', '266d91d5-347e-4ceb-a46d-ebdab66da0c2');
INSERT INTO public.host_keys VALUES ('credentials n12-bmc', '266d91d5-347e-4ceb-a46d-ebdab66da0c2', '266d91d5-347e-4ceb-a46d-ebdab66da0c2');
INSERT INTO public.host_keys VALUES ('name n12', '266d91d5-347e-4ceb-a46d-ebdab66da0c2', '266d91d5-347e-4ceb-a46d-ebdab66da0c2');
INSERT INTO public.host_keys VALUES ('mac 52:54:00:ab:00:01', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.20', 'ipmi', 'af52e29b-ceca-472e-9b17-43c150362543');
INSERT INTO public.host_keys VALUES ('bmc 192.0.2.20 623', 'af52e29b-ceca-472e-9b17-43c150362543', 'af52e29b-ceca-472e-9b17-43c150362543');
INSERT INTO public.host_keys VALUES ('credentials n20-bmc', 'af52e29b-ceca-472e-9b17-43c150362543', 'af52e29b-ceca-472e-9b17-43c150362543');
INSERT INTO public.host_keys VALUES ('name old', 'af52e29b-ceca-472e-9b17-43c150362543', 'af52e29b-ceca-472e-9b17-43c150362543');

INSERT INTO public.host_states VALUES ('8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1', 36, 'Available', true, false);
INSERT INTO public.host_states VALUES ('8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1', 37, 'Available', false, false);
INSERT INTO public.host_states VALUES ('72e9b0f0-4184-4432-9d96-1ca9ad203021', 38, 'Quarantined', false, false);
INSERT INTO public.host_states VALUES ('72e9b0f0-4184-4432-9d96-1ca9ad203021', 39, 'Dirty', false, false);
INSERT INTO public.host_states VALUES ('72e9b0f0-4184-4432-9d96-1ca9ad203021', 40, 'Available', false, true);
INSERT INTO public.host_states VALUES ('72e9b0f0-4184-4432-9d96-1ca9ad203021', 41, 'Retired', false, false);

INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.1', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.1 623', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1');
INSERT INTO public.identity_keys VALUES ('credentials n1-bmc', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1');
INSERT INTO public.identity_keys VALUES ('name n1', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.2', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.2 623', 'ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41');
INSERT INTO public.identity_keys VALUES ('credentials n2-bmc', 'ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41');
INSERT INTO public.identity_keys VALUES ('name n2', 'ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.3', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.3 623', '00c3ecaf-4195-44e2-a86f-6745ed8e02a8');
INSERT INTO public.identity_keys VALUES ('credentials n3-bmc', '00c3ecaf-4195-44e2-a86f-6745ed8e02a8');
INSERT INTO public.identity_keys VALUES ('name n3', '00c3ecaf-4195-44e2-a86f-6745ed8e02a8');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.4', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.4 623', 'ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8');
INSERT INTO public.identity_keys VALUES ('credentials n4-bmc', 'ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8');
INSERT INTO public.identity_keys VALUES ('name n4', 'ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.5', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.5 623', '884590f6-2f7d-43d0-a0a6-252a180a74ac');
INSERT INTO public.identity_keys VALUES ('credentials n5-bmc', '884590f6-2f7d-43d0-a0a6-252a180a74ac');
INSERT INTO public.identity_keys VALUES ('name n5', '884590f6-2f7d-43d0-a0a6-252a180a74ac');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.6', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.6 623', 'b65b4d1a-8332-46dc-a66f-6f5e16d0445e');
INSERT INTO public.identity_keys VALUES ('credentials n6-bmc', 'b65b4d1a-8332-46dc-a66f-6f5e16d0445e');
INSERT INTO public.identity_keys VALUES ('name n6', 'b65b4d1a-8332-46dc-a66f-6f5e16d0445e');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.7', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.7 623', '751d0978-8bf6-4eec-809c-a870d4b886cc');
INSERT INTO public.identity_keys VALUES ('credentials n7-bmc', '751d0978-8bf6-4eec-809c-a870d4b886cc');
INSERT INTO public.identity_keys VALUES ('name n7', '751d0978-8bf6-4eec-809c-a870d4b886cc');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.9', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.9 623', '98c623a2-15c9-4708-be78-316ac0522e9d');
INSERT INTO public.identity_keys VALUES ('credentials n9-bmc', '98c623a2-15c9-4708-be78-316ac0522e9d');
INSERT INTO public.identity_keys VALUES ('name n9', '98c623a2-15c9-4708-be78-316ac0522e9d');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.10', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.10 623', 'c4cc717c-f2c1-45b9-92ce-fccc1a547e48');
INSERT INTO public.identity_keys VALUES ('credentials n10-bmc', 'c4cc717c-f2c1-45b9-92ce-fccc1a547e48');
INSERT INTO public.identity_keys VALUES ('name n10', 'c4cc717c-f2c1-45b9-92ce-fccc1a547e48');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.11', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.11 623', 'd6c93faf-6d58-4e35-8416-b3f098a7a333');
INSERT INTO public.identity_keys VALUES ('credentials n11-bmc', 'd6c93faf-6d58-4e35-8416-b3f098a7a333');
INSERT INTO public.identity_keys VALUES ('name n11', 'd6c93faf-6d58-4e35-8416-b3f098a7a333');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.12', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.12 623', '266d91d5-347e-4ceb-a46d-ebdab66da0c2');
INSERT INTO public.identity_keys VALUES ('credentials n12-bmc', '266d91d5-347e-4ceb-a46d-ebdab66da0c2');
INSERT INTO public.identity_keys VALUES ('name n12', '266d91d5-347e-4ceb-a46d-ebdab66da0c2');
INSERT INTO public.identity_keys VALUES ('mac 52:54:00:ab:00:01', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.20', 'ipmi');
INSERT INTO public.identity_keys VALUES ('bmc 192.0.2.20 623', 'af52e29b-ceca-472e-9b17-43c150362543');
INSERT INTO public.identity_keys VALUES ('credentials n20-bmc', 'af52e29b-ceca-472e-9b17-43c150362543');
INSERT INTO public.identity_keys VALUES ('name old', 'af52e29b-ceca-472e-9b17-43c150362543');

INSERT INTO public.import_reports VALUES ('admin', '78285d9f-d026-46f1-a8ce-e3f739352eb0', 0, true, '[{"name":"old","adopted":{"tenant":"a","claim":"adopted-west-m"},"action":"created"}]', '2026-12-25 19:10:32.916732+00');

INSERT INTO public.import_summaries VALUES ('admin', '9fd01817-4e7e-4a4d-a615-80b38b737106', '{"committed":true,"created":1,"updated":0,"unchanged":0,"refused":0,"warnings":[],"reportId":"78285d9f-d026-46f1-a8ce-e3f739352eb0"}');

INSERT INTO public.kysely_migration VALUES ('0001-ledger', '2026-12-25T18:10:32.644Z');
INSERT INTO public.kysely_migration VALUES ('0002-read-tables', '2026-12-25T18:10:32.654Z');
INSERT INTO public.kysely_migration VALUES ('0003-history', '2026-12-25T18:10:32.663Z');
INSERT INTO public.kysely_migration VALUES ('0004-imports', '2026-12-25T18:10:32.670Z');

INSERT INTO public.kysely_migration_lock VALUES ('migration_lock', 0);

INSERT INTO public.records VALUES ('pool', 'b3d8d8a2-2658-447d-8730-db185e7a3a7a', '{"kind":"pool","id":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","version":2,"position":3,"createdAt":"2026-12-25T18:10:32.700Z","name":"default","spec":{"name":"default","cleaning":"none","provisioning":false,"keepAfter":"10m","keepFor":"1h"}}');
INSERT INTO public.records VALUES ('principal', '330005e7-4a82-4626-89a8-96b2500e0919', '{"kind":"principal","id":"330005e7-4a82-4626-89a8-96b2500e0919","version":1,"position":2,"createdAt":"2026-12-25T18:10:32.710Z","name":"admin","role":"admin"}');
INSERT INTO public.records VALUES ('pool', '984872d0-5e05-4b20-9786-4e10ce2c3a3f', '{"kind":"pool","id":"984872d0-5e05-4b20-9786-4e10ce2c3a3f","version":1,"position":4,"createdAt":"2026-12-25T18:10:32.724Z","name":"wiped","spec":{"name":"wiped","cleaning":"required","provisioning":true,"keepAfter":"10m","keepFor":"1h"}}');
INSERT INTO public.records VALUES ('cluster', 'bc093d47-40a4-450f-90ec-62ae8f78a361', '{"kind":"cluster","id":"bc093d47-40a4-450f-90ec-62ae8f78a361","version":1,"position":7,"createdAt":"2026-12-25T18:10:32.730Z","name":"east","spec":{"name":"east"},"epoch":1,"uid":"east","instance":"b45a7161-393b-4d51-ab03-d53c5efb2bbc"}');
INSERT INTO public.records VALUES ('cluster', 'bfd21bad-0378-4345-8a2d-87ca7730154e', '{"kind":"cluster","id":"bfd21bad-0378-4345-8a2d-87ca7730154e","version":1,"position":9,"createdAt":"2026-12-25T18:10:32.737Z","name":"west","spec":{"name":"west"},"epoch":1,"uid":"west","instance":"cf4855e2-0858-4a42-bcc1-5327440fe4be"}');
INSERT INTO public.records VALUES ('tenant', '14ad2c63-7342-40f1-842f-3425ee32325f', '{"kind":"tenant","id":"14ad2c63-7342-40f1-842f-3425ee32325f","version":1,"position":10,"createdAt":"2026-12-25T18:10:32.745Z","name":"a","spec":{"name":"a","namespaces":[{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"a"},{"clusterId":"bc093d47-40a4-450f-90ec-62ae8f78a361","namespace":"m","handOff":true},{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","namespace":"a"},{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","namespace":"m","handOff":true}],"pools":[{"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","weight":1},{"poolId":"984872d0-5e05-4b20-9786-4e10ce2c3a3f","weight":1},{"poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12","weight":1}],"maxOpenClaims":10000}}');
INSERT INTO public.records VALUES ('status', '00000000-0000-0000-0000-000000000000', '{"kind":"status","id":"00000000-0000-0000-0000-000000000000","name":"ledger","version":0,"position":32,"createdAt":"1970-01-01T00:00:00.000Z","setupPosition":32}');
INSERT INTO public.records VALUES ('host', '8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1', '{"kind":"host","id":"8a6f0d8f-3d89-41ca-a3ae-24deab5f58c1","name":"n1","version":4,"position":37,"createdAt":"2026-12-25T18:10:32.753Z","spec":{"name":"n1","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","bmc":{"address":"ipmi://192.0.2.1","credentialsName":"n1-bmc"},"bootMACAddress":"52:54:00:ab:00:01","labels":{"rack":"r1"},"hardware":{"cpus":64}},"state":"Available","since":"2026-12-25T18:10:32.753Z"}');
INSERT INTO public.records VALUES ('host', 'ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41', '{"kind":"host","id":"ca3c0635-3c4a-4a23-9fc1-7398d5ba4d41","name":"n2","version":1,"position":12,"createdAt":"2026-12-25T18:10:32.763Z","spec":{"name":"n2","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","bmc":{"address":"ipmi://192.0.2.2","credentialsName":"n2-bmc"},"labels":{"rack":"r0"}},"state":"Available","since":"2026-12-25T18:10:32.763Z"}');
INSERT INTO public.records VALUES ('host', '00c3ecaf-4195-44e2-a86f-6745ed8e02a8', '{"kind":"host","id":"00c3ecaf-4195-44e2-a86f-6745ed8e02a8","name":"n3","version":1,"position":13,"createdAt":"2026-12-25T18:10:32.768Z","spec":{"name":"n3","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","bmc":{"address":"ipmi://192.0.2.3","credentialsName":"n3-bmc"},"labels":{"rack":"r1"}},"state":"Available","since":"2026-12-25T18:10:32.768Z"}');
INSERT INTO public.records VALUES ('host', 'ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8', '{"kind":"host","id":"ff23d45f-a8c1-4b03-9fcc-7c15619f7fb8","name":"n4","version":1,"position":14,"createdAt":"2026-12-25T18:10:32.771Z","spec":{"name":"n4","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","bmc":{"address":"ipmi://192.0.2.4","credentialsName":"n4-bmc"},"labels":{"rack":"r0"}},"state":"Available","since":"2026-12-25T18:10:32.771Z"}');
INSERT INTO public.records VALUES ('host', '884590f6-2f7d-43d0-a0a6-252a180a74ac', '{"kind":"host","id":"884590f6-2f7d-43d0-a0a6-252a180a74ac","name":"n5","version":1,"position":15,"createdAt":"2026-12-25T18:10:32.774Z","spec":{"name":"n5","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","bmc":{"address":"ipmi://192.0.2.5","credentialsName":"n5-bmc"},"labels":{"rack":"r1"}},"state":"Available","since":"2026-12-25T18:10:32.774Z"}');
INSERT INTO public.records VALUES ('host', 'b65b4d1a-8332-46dc-a66f-6f5e16d0445e', '{"kind":"host","id":"b65b4d1a-8332-46dc-a66f-6f5e16d0445e","name":"n6","version":1,"position":16,"createdAt":"2026-12-25T18:10:32.777Z","spec":{"name":"n6","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","bmc":{"address":"ipmi://192.0.2.6","credentialsName":"n6-bmc"},"labels":{"rack":"r0"}},"state":"Available","since":"2026-12-25T18:10:32.777Z"}');
INSERT INTO public.records VALUES ('pool', '2ed0c165-c469-4a27-b693-35f8a9f83a12', '{"kind":"pool","id":"2ed0c165-c469-4a27-b693-35f8a9f83a12","version":1,"position":62,"createdAt":"2026-12-25T18:10:32.727Z","name":"tight","spec":{"name":"tight","cleaning":"none","provisioning":false,"keepAfter":"1ms","keepFor":"50ms"},"restsUntil":"2026-12-25T18:10:33.146Z"}');
INSERT INTO public.records VALUES ('host', '72e9b0f0-4184-4432-9d96-1ca9ad203021', '{"kind":"host","id":"72e9b0f0-4184-4432-9d96-1ca9ad203021","name":"n8","version":5,"position":41,"createdAt":"2026-12-25T18:10:32.783Z","spec":{"name":"n8","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","bmc":{"address":"ipmi://192.0.2.8","credentialsName":"n8-bmc"},"labels":{"rack":"r0"}},"state":"Retired","since":"2026-12-25T18:10:32.855Z"}');
INSERT INTO public.records VALUES ('host', '98c623a2-15c9-4708-be78-316ac0522e9d', '{"kind":"host","id":"98c623a2-15c9-4708-be78-316ac0522e9d","name":"n9","version":3,"position":45,"createdAt":"2026-12-25T18:10:32.786Z","spec":{"name":"n9","poolId":"984872d0-5e05-4b20-9786-4e10ce2c3a3f","bmc":{"address":"ipmi://192.0.2.9","credentialsName":"n9-bmc"},"labels":{"rack":"r1"}},"state":"Bound","since":"2026-12-25T18:10:32.870Z","holding":{"claimId":"04c74b97-97c7-4036-b7ec-23f0d177c309","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","bindingId":"ab44a1ce-0239-4785-bb20-71399074016e","cleaning":"required"}}');
INSERT INTO public.records VALUES ('host', 'c4cc717c-f2c1-45b9-92ce-fccc1a547e48', '{"kind":"host","id":"c4cc717c-f2c1-45b9-92ce-fccc1a547e48","name":"n10","version":1,"position":20,"createdAt":"2026-12-25T18:10:32.789Z","spec":{"name":"n10","poolId":"984872d0-5e05-4b20-9786-4e10ce2c3a3f","bmc":{"address":"ipmi://192.0.2.10","credentialsName":"n10-bmc"},"labels":{"rack":"r0"}},"state":"Available","since":"2026-12-25T18:10:32.789Z"}');
INSERT INTO public.records VALUES ('pool', 'e973e5e0-8b00-45b2-919e-aa87a0db39af', '{"kind":"pool","id":"e973e5e0-8b00-45b2-919e-aa87a0db39af","version":2,"position":34,"createdAt":"2026-12-25T18:10:32.798Z","name":"brief","spec":{"name":"brief","cleaning":"required","provisioning":false,"keepAfter":"10m","keepFor":"1h"},"deletedAt":"2026-12-25T18:10:32.829Z"}');
INSERT INTO public.records VALUES ('cluster', 'b377d963-2945-4da8-9d83-2ee89baedae6', '{"kind":"cluster","id":"b377d963-2945-4da8-9d83-2ee89baedae6","version":3,"position":33,"createdAt":"2026-12-25T18:10:32.799Z","name":"brief","spec":{"name":"brief"},"epoch":2,"deletedAt":"2026-12-25T18:10:32.826Z"}');
INSERT INTO public.records VALUES ('tenant', 'bfabea8d-3a7e-4ac1-9090-cdc712d4f666', '{"kind":"tenant","id":"bfabea8d-3a7e-4ac1-9090-cdc712d4f666","version":2,"position":32,"createdAt":"2026-12-25T18:10:32.801Z","name":"brief","spec":{"name":"brief","namespaces":[],"pools":[{"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","weight":1}],"maxOpenClaims":10000},"deletedAt":"2026-12-25T18:10:32.824Z"}');
INSERT INTO public.records VALUES ('class', 'd819ee66-9504-4ece-a505-64d0b7a38b86', '{"kind":"class","id":"d819ee66-9504-4ece-a505-64d0b7a38b86","version":2,"position":29,"createdAt":"2026-12-25T18:10:32.811Z","tenantId":"bfabea8d-3a7e-4ac1-9090-cdc712d4f666","name":"brief","shared":false,"managedBy":"api","template":{},"deletedAt":"2026-12-25T18:10:32.816Z"}');
INSERT INTO public.records VALUES ('principal', '0cdae85b-0935-4eeb-bbc1-3dd9ec712038', '{"kind":"principal","id":"0cdae85b-0935-4eeb-bbc1-3dd9ec712038","version":2,"position":31,"createdAt":"2026-12-25T18:10:32.818Z","name":"brief","role":"auditor","revokedAt":"2026-12-25T18:10:32.821Z"}');
INSERT INTO public.records VALUES ('claim', '04c74b97-97c7-4036-b7ec-23f0d177c309', '{"kind":"claim","id":"04c74b97-97c7-4036-b7ec-23f0d177c309","name":"set-up","version":2,"position":45,"createdAt":"2026-12-25T18:10:32.870Z","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","poolId":"984872d0-5e05-4b20-9786-4e10ce2c3a3f","phase":"Bound","request":{"poolId":"984872d0-5e05-4b20-9786-4e10ce2c3a3f","parameters":{"image":"x","size":1.5},"count":1,"hostIds":["98c623a2-15c9-4708-be78-316ac0522e9d"]},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[{"hostId":"98c623a2-15c9-4708-be78-316ac0522e9d","bindingId":"ab44a1ce-0239-4785-bb20-71399074016e","ready":true,"details":{"address":"192.0.2.109"},"inUse":true}],"metCount":1,"boundAt":"2026-12-25T18:10:32.870Z"}');
INSERT INTO public.records VALUES ('host', 'd6c93faf-6d58-4e35-8416-b3f098a7a333', '{"kind":"host","id":"d6c93faf-6d58-4e35-8416-b3f098a7a333","name":"n11","version":2,"position":54,"createdAt":"2026-12-25T18:10:32.792Z","spec":{"name":"n11","poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12","bmc":{"address":"ipmi://192.0.2.11","credentialsName":"n11-bmc"},"labels":{"rack":"r1"}},"state":"Bound","since":"2026-12-25T18:10:33.012Z","holding":{"claimId":"427baf6f-1c76-4688-97cb-74ed2f28f23e","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","bindingId":"695e5fad-b577-49e5-9c7d-fada8b6ab9f2","cleaning":"none"}}');
INSERT INTO public.records VALUES ('host', '751d0978-8bf6-4eec-809c-a870d4b886cc', '{"kind":"host","id":"751d0978-8bf6-4eec-809c-a870d4b886cc","name":"n7","version":4,"position":57,"createdAt":"2026-12-25T18:10:32.780Z","spec":{"name":"n7","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","bmc":{"address":"ipmi://192.0.2.7","credentialsName":"n7-bmc"},"labels":{"rack":"r1"}},"state":"Available","since":"2026-12-25T18:10:33.023Z"}');
INSERT INTO public.records VALUES ('host', '266d91d5-347e-4ceb-a46d-ebdab66da0c2', '{"kind":"host","id":"266d91d5-347e-4ceb-a46d-ebdab66da0c2","name":"n12","version":2,"position":63,"createdAt":"2026-12-25T18:10:32.795Z","spec":{"name":"n12","poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12","bmc":{"address":"ipmi://192.0.2.12","credentialsName":"n12-bmc"},"labels":{"rack":"r0"}},"state":"Bound","since":"2026-12-25T18:10:33.145Z","holding":{"claimId":"8fcc4c39-9e6a-436b-8a40-5ea6b7a4238b","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","bindingId":"0a66ecbe-9cd4-40ce-b26d-bf392d6f3fbe","cleaning":"none"}}');
INSERT INTO public.records VALUES ('host', 'af52e29b-ceca-472e-9b17-43c150362543', '{"kind":"host","id":"af52e29b-ceca-472e-9b17-43c150362543","name":"old","version":3,"position":49,"createdAt":"2026-12-25T18:10:32.912Z","spec":{"name":"old","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","bmc":{"address":"ipmi://192.0.2.20","credentialsName":"n20-bmc"}},"state":"Bound","since":"2026-12-25T18:10:32.912Z","holding":{"claimId":"58ab6514-e4ed-42de-ab6c-8e91c3b32818","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","bindingId":"2a2df697-b2b8-429c-a96c-6c4a6c49f8f0","cleaning":"none"},"origin":{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","namespace":"m","name":"old"}}');
INSERT INTO public.records VALUES ('claim', '58ab6514-e4ed-42de-ab6c-8e91c3b32818', '{"kind":"claim","id":"58ab6514-e4ed-42de-ab6c-8e91c3b32818","name":"adopted-west-m","version":2,"position":49,"createdAt":"2026-12-25T18:10:32.912Z","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","phase":"Bound","request":{"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","count":1},"managedBy":"api","target":{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","namespace":"m"},"handOff":true,"adopted":true,"placements":[{"clusterId":"bfd21bad-0378-4345-8a2d-87ca7730154e","namespace":"m","intent":"show"}],"toldClusterIds":["bfd21bad-0378-4345-8a2d-87ca7730154e"],"bindings":[{"hostId":"af52e29b-ceca-472e-9b17-43c150362543","bindingId":"2a2df697-b2b8-429c-a96c-6c4a6c49f8f0","inUse":true,"handedOff":true}],"metCount":1,"boundAt":"2026-12-25T18:10:32.912Z"}');
INSERT INTO public.records VALUES ('claim', '8fcc4c39-9e6a-436b-8a40-5ea6b7a4238b', '{"kind":"claim","id":"8fcc4c39-9e6a-436b-8a40-5ea6b7a4238b","name":"narrow","version":2,"position":63,"createdAt":"2026-12-25T18:10:33.091Z","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12","phase":"Bound","request":{"poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12","count":1},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[{"hostId":"266d91d5-347e-4ceb-a46d-ebdab66da0c2","bindingId":"0a66ecbe-9cd4-40ce-b26d-bf392d6f3fbe"}],"metCount":1,"boundAt":"2026-12-25T18:10:33.145Z"}');
INSERT INTO public.records VALUES ('claim', '427baf6f-1c76-4688-97cb-74ed2f28f23e', '{"kind":"claim","id":"427baf6f-1c76-4688-97cb-74ed2f28f23e","name":"grows","version":4,"position":58,"createdAt":"2026-12-25T18:10:33.012Z","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12","phase":"Bound","request":{"poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12","count":1,"maxWait":"50ms"},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[{"hostId":"d6c93faf-6d58-4e35-8416-b3f098a7a333","bindingId":"695e5fad-b577-49e5-9c7d-fada8b6ab9f2"}],"metCount":1,"boundAt":"2026-12-25T18:10:33.012Z"}');
INSERT INTO public.records VALUES ('claim', '047e553b-5197-4b54-a85c-a4124b1b6f8a', '{"kind":"claim","id":"047e553b-5197-4b54-a85c-a4124b1b6f8a","name":"wide","version":1,"position":62,"createdAt":"2026-12-25T18:10:33.089Z","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12","phase":"Pending","request":{"poolId":"2ed0c165-c469-4a27-b693-35f8a9f83a12","count":2},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[],"metCount":0,"waiting":{"since":"2026-12-25T18:10:33.089Z","position":59,"lapsedAt":"2026-12-25T18:10:33.145Z"}}');

INSERT INTO public.released_claims VALUES ('48ca049b-5a8a-486b-9c0a-73099d0ddb6e', '14ad2c63-7342-40f1-842f-3425ee32325f', 'leased', 57, '{"kind":"claim","id":"48ca049b-5a8a-486b-9c0a-73099d0ddb6e","name":"leased","version":4,"position":57,"createdAt":"2026-12-25T18:10:32.921Z","tenantId":"14ad2c63-7342-40f1-842f-3425ee32325f","poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","phase":"Released","request":{"poolId":"b3d8d8a2-2658-447d-8730-db185e7a3a7a","lease":"100ms","count":1,"hostIds":["751d0978-8bf6-4eec-809c-a870d4b886cc"]},"managedBy":"api","placements":[],"toldClusterIds":[],"bindings":[],"metCount":1,"boundAt":"2026-12-25T18:10:32.921Z","lease":{"expiresAt":"2026-12-25T18:10:33.021Z","warnAt":"2026-12-25T18:10:33.001Z","warned":true},"endedAt":"2026-12-25T18:10:33.023Z","endCause":"LeaseExpired"}');

INSERT INTO public.saved VALUES (true, 63);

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

ALTER TABLE ONLY public.saved
    ADD CONSTRAINT saved_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.token_hashes
    ADD CONSTRAINT token_hashes_hash_key UNIQUE (hash);

ALTER TABLE ONLY public.token_hashes
    ADD CONSTRAINT token_hashes_pkey PRIMARY KEY (principal_id);

CREATE UNIQUE INDEX events_by_request ON public.events USING btree (actor_name, request_id) WHERE (request_hash IS NOT NULL);

CREATE INDEX host_descriptions_by_name ON public.host_descriptions USING btree (name);

CREATE INDEX released_claims_by_name ON public.released_claims USING btree (tenant_id, name, "position");

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();

ALTER TABLE ONLY public.host_keys
    ADD CONSTRAINT one_machine_one_record FOREIGN KEY (key, holder) REFERENCES public.identity_keys(key, holder);

