import { Histogram, type HistogramConfiguration, type LabelValues } from 'prom-client';

const MOST_BUFFERED = 256;

/** Counts its values in bulk, and before each scrape. One at a time, between two requests, each costs several times as much. */
export class BufferedHistogram<Label extends string = never> {
  readonly #histogram: Histogram<Label>;
  readonly #buffered: { value: number; labels: LabelValues<Label> }[] = [];

  constructor(configuration: Omit<HistogramConfiguration<Label>, 'collect'>) {
    this.#histogram = new Histogram({ ...configuration, collect: () => this.#flush() });
  }

  observe(value: number, labels: LabelValues<Label> = {}): void {
    if (this.#buffered.push({ value, labels }) >= MOST_BUFFERED) this.#flush();
  }

  #flush(): void {
    for (const { labels, value } of this.#buffered.splice(0)) this.#histogram.observe(labels, value);
  }
}
