import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../data/read.js';
import { Copyable } from '../ui/copy.js';
import { download } from '../ui/download.js';
import { number } from '../ui/format.js';
import { Card, Facts, Page } from '../ui/layout.js';
import { Loaded } from '../ui/states.js';
import { Moment } from '../ui/time.js';

export function CheckpointPage(): ReactNode {
  const query = useRead('audit.checkpoint', {});
  return (
    <Page title="Checkpoint" lead="The broker's signed word on how far the ledger has come.">
      <Loaded query={query}>
        {(checkpoint) => {
          const file = `checkpoint-${checkpoint.position}.json`;
          return (
            <>
              <Card
                title="Latest checkpoint"
                tools={
                  <button
                    className="button primary"
                    onClick={() => download(file, 'application/json', `${JSON.stringify(checkpoint)}\n`)}
                  >
                    <Download />
                    Download
                  </button>
                }
              >
                <Facts
                  facts={[
                    ['Position', number(checkpoint.position)],
                    ['Signed', <Moment time={checkpoint.time} />],
                    ['Hash', <Copyable text={checkpoint.hash} label="the hash" />],
                    ['Public key', <Copyable text={checkpoint.publicKey} label="the public key" />],
                    ['Signature', <Copyable text={checkpoint.signature} label="the signature" />],
                  ]}
                />
              </Card>
              <Card title="Why keep one">
                <p className="reading">
                  Each event's hash covers all the events before it. Keep this file where the ledger's admins cannot
                  change it: if history up to this position is ever altered or cut short, this check fails.
                </p>
                <Copyable text={`hostledger ledger verify --checkpoint ${file}`} label="the command" />
              </Card>
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
