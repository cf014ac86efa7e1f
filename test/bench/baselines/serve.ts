import { connectAs } from '../load/nats-driver.js';

type Handler = (principal: string, input) => unknown;

/** Answers hostledger's requests under another root, with the settings that the rig hands down. */
export async function serve(handlers: Record<string, Handler>): Promise<void> {
  const root = process.env.ROOT!;
  const nats = await connectAs(process.env.NATS_URL!, { principal: root, natsCreds: process.env.NATS_CREDS! });
  for (const [operation, handle] of Object.entries(handlers)) {
    nats.subscribe(`${root}.*.${operation}`, {
      queue: root,
      async callback(_, message) {
        try {
          const result = await handle(message.subject.split('.')[1], JSON.parse(message.string()));
          message.respond(JSON.stringify({ result, position: 0 }));
        } catch (error) {
          message.respond(JSON.stringify({ error: { code: 'Internal', message: String(error) } }));
        }
      },
    });
  }
  await nats.flush();
  console.log('ready');
}
