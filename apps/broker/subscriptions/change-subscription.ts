import { randomUUID } from 'node:crypto';
import { CommandHandler } from '@nestjs/cqrs';
import { healthOf, showSubscription } from '#domain';
import { Ledger, storeUrl } from '#ledger';
import { type Answer, type Handler, Request } from '../requests/request.js';
import { Sender } from './delivery/sender.js';
import { Receivers } from './receivers/receivers.js';
import { Secrets } from './receivers/secrets.js';
import { withHealth } from './show-subscriptions.js';

export class ApplySubscription extends Request<'subscriptions.apply'> {}

@CommandHandler(ApplySubscription)
export class ApplySubscriptionHandler implements Handler<ApplySubscription> {
  constructor(
    private readonly ledger: Ledger,
    private readonly receivers: Receivers,
    private readonly secrets: Secrets,
    private readonly sender: Sender,
  ) {}

  async execute({ caller, input: { url: text, ...input } }: ApplySubscription): Answer<'subscriptions.apply'> {
    await this.ledger.authorize(caller, 'subscriptions.apply');
    const url = text === undefined ? undefined : await this.receivers.checkUrl(text);
    const urlDigest = url && this.secrets.digestOf(input.name, url);
    const sealedUrl = url && (await this.secrets.seal(url));
    const secretSalt = randomUUID();
    if (sealedUrl && !input.dryRun) this.sender.expectUrl();
    const { result, position } = await this.ledger.execute(
      caller,
      'subscriptions.apply',
      { ...input, urlDigest, secretSalt },
      // A late repeat finds the subscription as it is now, and must not bring an old URL back.
      ({ record }) =>
        sealedUrl && record.urlDigest === urlDigest && !record.deletedAt ? [storeUrl(record, sealedUrl)] : [],
    );
    if (result.record.secretSalt !== secretSalt || input.dryRun)
      return { result: await withHealth(this.ledger, result), position };
    // Nothing may fail between the commit and the one reply that has the secret.
    const subscription = showSubscription(result, healthOf(result.record, undefined));
    return { result: { ...subscription, secret: this.secrets.signingSecret(secretSalt) }, position };
  }
}

export class DeleteSubscription extends Request<'subscriptions.delete'> {}

@CommandHandler(DeleteSubscription)
export class DeleteSubscriptionHandler implements Handler<DeleteSubscription> {
  constructor(private readonly ledger: Ledger) {}

  async execute({ caller, input }: DeleteSubscription): Answer<'subscriptions.delete'> {
    const { result, position } = await this.ledger.execute(caller, 'subscriptions.delete', input);
    return { result: showSubscription(result, healthOf(result.record, undefined)), position };
  }
}
