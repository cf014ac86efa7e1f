import { type DesiredClaim, HostledgerError } from '#contracts';
import { hasStatus, type KubeApi } from '../kube/api.js';
import { type Kind, kinds } from '../kube/kinds.js';
import type { KubeObject } from '../kube/object.js';
import type { ClusterObject, HostObject, SecretObject } from '../kube/schemas.js';
import type { Context } from './context.js';
import type { Answers, ClaimAnswer, ClaimLookup, Request } from './plan.js';

/** From the API server and not the cache, since a host may be given to another claim because no object is found. */
export async function listHosts(api: KubeApi, namespace: string): Promise<HostObject[]> {
  try {
    return (await api.list<HostObject>({ kind: kinds.host, namespace })).items;
  } catch (error) {
    if (hasStatus(error, 404)) return [];
    throw error;
  }
}

async function readEach<T extends KubeObject>(
  api: KubeApi,
  kind: Kind,
  names: string[],
  namespace?: string,
): Promise<T[]> {
  const found: T[] = [];
  for (const name of names) {
    const object = await api.find<T>(kind, { namespace, name });
    if (object) found.push(object);
  }
  return found;
}

const lookUpClaim = async ({ feed, desired }: Context, id: string): Promise<ClaimLookup> => ({
  claim: await feed.lookUp(id),
  placed: desired.of(id),
});

function acceptClaim({ desired }: Context, answer: DesiredClaim | HostledgerError): ClaimAnswer {
  if (answer instanceof HostledgerError) return { refusal: answer.toJSON() };
  desired.accept(answer);
  return { claim: answer };
}

/** Carries out a plan's request, and gives its answer under the request's name. */
export async function send(context: Context, request: Request): Promise<Answers> {
  const { api, session, desired } = context;
  switch (request.ask) {
    case 'rereadDesired':
      return { rereadDesired: desired.snapshotAt(request.address) };
    case 'rereadClaim':
      return { rereadClaim: { object: context.claims.get(request.address) } };
    case 'rereadClusters':
      return { rereadClusters: context.clusters.in(request.namespace) };
    case 'listHosts':
      return { listHosts: await listHosts(api, request.namespace) };
    case 'listClusters': {
      const { namespace, apiVersion, name } = request;
      const query = { fieldSelector: name === undefined ? '' : `metadata.name=${name}` };
      const { items } = await api.list<ClusterObject>({ kind: { ...kinds.cluster, apiVersion }, namespace, query });
      return { listClusters: items };
    }
    case 'listSecrets': {
      const { namespace, labelSelector } = request;
      const { items } = await api.list<SecretObject>({ kind: kinds.secret, namespace, query: { labelSelector } });
      return { listSecrets: items };
    }
    case 'readCrds':
      return { readCrds: await readEach(api, kinds.crd, request.names) };
    case 'readOriginalSecrets':
      return {
        readOriginalSecrets: await readEach(api, kinds.secret, request.names, context.dependencies.settings.namespace),
      };
    case 'readSecretCopies':
      return { readSecretCopies: await readEach(api, kinds.secret, request.names, request.namespace) };
    case 'createClaim':
      try {
        return { createClaim: { object: await context.claims.create(request.object) } };
      } catch (error) {
        if (hasStatus(error, 400, 403, 413, 422)) return { createClaim: { refusal: error.message } };
        throw error;
      }
    case 'createClass':
      return { createClass: await context.classes.create(request.object) };
    case 'createHost':
      return { createHost: await context.hosts.create(request.object) };
    case 'lookUpClaim':
      return { lookUpClaim: await lookUpClaim(context, request.id) };
    case 'lookUpClaimAgain':
      return { lookUpClaimAgain: await lookUpClaim(context, request.id) };
    case 'lookUpClass':
      return { lookUpClass: await session.call('agents.lookup', { id: request.id }) };
    case 'readHostRecords':
      return { readHostRecords: await context.hostRecords.of(request.bindings) };
    case 'report':
      return { report: { refusal: await context.report(request.report) } };
    case 'applyClaim':
      return { applyClaim: acceptClaim(context, await session.ask('agents.applyClaim', request.input)) };
    case 'adoptClaim':
      return { adoptClaim: acceptClaim(context, await session.ask('agents.adoptClaim', request.input)) };
    case 'applyClass': {
      const answer = await session.ask('agents.applyClass', request.input);
      if (answer instanceof HostledgerError) return { applyClass: { refusal: answer.toJSON() } };
      await context.feed.catchUp();
      return { applyClass: { wanted: desired.classAt(request.input) } };
    }
    case 'deleteClass': {
      const answer = await session.ask('agents.deleteClass', request.input);
      return { deleteClass: answer instanceof HostledgerError ? { refusal: answer.toJSON() } : {} };
    }
  }
}
