import { type Claim, type Condition, type DesiredClaim, jsonBytes } from '#contracts';

const MESSAGE_LENGTH = 200;
/** How many releasing hosts are tried, in this order. The next ones are shown once these have been let go. */
const WINDOWS = [1000, 250, 50];

const ABRIDGED: Condition = {
  type: 'Abridged',
  status: 'True',
  reason: 'TooLarge',
  message:
    "the claim is too large for a NATS message, so its hosts' details and some releasing hosts may be left out; read it over HTTP",
};

const firstThatFits = <T>(forms: Iterable<T>, maxBytes: number): T | undefined => {
  for (const form of forms) if (jsonBytes(form) <= maxBytes) return form;
  return undefined;
};

const shortened = (condition: Condition): Condition => ({
  ...condition,
  message: condition.message.slice(0, MESSAGE_LENGTH).toWellFormed(),
});

const withoutDetails = (hosts: Claim['hosts']): Claim['hosts'] =>
  hosts.map((host) => ({ ...host, details: undefined }));

/** Its request and its bound hosts always stay, since an agent or a script acts on those. */
const plain = (claim: Claim): Claim => ({
  ...claim,
  hosts: withoutDetails(claim.hosts),
  releasing: claim.releasing && withoutDetails(claim.releasing),
  conditions: [...claim.conditions.map(shortened), ABRIDGED],
});

function* formsOfClaim(whole: Claim): Generator<Claim> {
  const claim = plain(whole);
  yield claim;
  for (const size of WINDOWS) yield { ...claim, releasing: claim.releasing?.slice(0, size) };
}

/** An agent takes a BareMetalHost without a binding for a leftover, so each binding that has had one stays. */
function windowOf(desired: DesiredClaim, size: number): DesiredClaim {
  const { claim } = desired;
  const placements = desired.placements.map((one) => ({ ...one, releasing: one.releasing.slice(0, size) }));
  const shown = new Set([...claim.hosts.map(({ id }) => id), ...placements.flatMap(({ releasing }) => releasing)]);
  return {
    ...desired,
    claim: { ...claim, releasing: claim.releasing?.filter(({ id }) => shown.has(id)) },
    placements,
    bindings: desired.bindings.filter(({ hostId, handedOff }) => handedOff || shown.has(hostId)),
  };
}

function* formsOfDesired(whole: DesiredClaim): Generator<DesiredClaim> {
  const desired = { ...whole, claim: plain(whole.claim) };
  yield desired;
  const has = (intent: string): boolean => desired.placements.some((one) => one.intent === intent);
  // The agent lets go of all hosts of a claim that leaves once it has checked Metal3 for those that it was shown.
  if (desired.handOff && (has('withdraw') || desired.disowning)) return;
  if (desired.handOff && has('release')) yield { ...desired, claim: { ...desired.claim, releasing: undefined } };
  else for (const size of WINDOWS) yield windowOf(desired, size);
}

export const abridgedClaim = (claim: Claim, maxBytes: number): Claim | undefined =>
  firstThatFits(formsOfClaim(claim), maxBytes);

/** Leaves out only what an agent, also one of 0.1.0, is safe without. */
export const abridgedDesired = (desired: DesiredClaim, maxBytes: number): DesiredClaim | undefined =>
  firstThatFits(formsOfDesired(desired), maxBytes);
