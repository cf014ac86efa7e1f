/** How to reach one cluster as one user. */
export interface ClusterAccess {
  readonly name: string;
  readonly url: string;
  /** The PEM certificates of the API server's certificate authority. */
  readonly ca: string;
  readonly token: string;
}

/** The text of a kubeconfig with one context for each cluster, named after it. The first is the current one. */
export function mergeKubeconfigs(clusters: readonly ClusterAccess[]): string {
  const names = clusters.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw new Error(`two clusters are named ${repeated}; a kubeconfig needs distinct names`);
  const kubeconfig = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': names[0],
    clusters: clusters.map(({ name, url, ca }) => ({
      name,
      cluster: { server: url, 'certificate-authority-data': Buffer.from(ca).toString('base64') },
    })),
    users: clusters.map(({ name, token }) => ({ name, user: { token } })),
    contexts: names.map((name) => ({ name, context: { cluster: name, user: name } })),
  };
  return `${JSON.stringify(kubeconfig, null, 2)}\n`;
}
