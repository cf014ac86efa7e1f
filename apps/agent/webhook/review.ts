import { z } from 'zod';

const Host = z.object({
  metadata: z.object({
    namespace: z.string(),
    name: z.string(),
    annotations: z.record(z.string(), z.string()).optional(),
  }),
  spec: z
    .object({
      bootMACAddress: z.string().optional(),
      bmc: z.object({ address: z.string().optional() }).optional(),
      consumerRef: z.object({ kind: z.string().optional(), name: z.string().optional() }).optional(),
      image: z.object({ url: z.string().optional() }).optional(),
      customDeploy: z.object({ method: z.string().optional() }).optional(),
      externallyProvisioned: z.boolean().optional(),
    })
    .optional(),
  status: z.object({ operationalStatus: z.string().optional() }).optional(),
});

/** What the webhook reads of an AdmissionReview. */
export const Review = z.object({
  request: z.object({
    uid: z.string(),
    operation: z.enum(['CREATE', 'UPDATE']),
    dryRun: z.boolean().optional(),
    object: Host,
  }),
});
export type ReviewRequest = z.infer<typeof Review>['request'];

export interface Verdict {
  allowed: boolean;
  status?: { code: number; reason: string; message: string };
  warnings?: string[];
}

/** Throws if there is no verdict to be had. */
export type Admit = (request: ReviewRequest) => Promise<Verdict>;

export const answerTo = ({ uid }: ReviewRequest, verdict: Verdict): object => ({
  apiVersion: 'admission.k8s.io/v1',
  kind: 'AdmissionReview',
  response: { uid, ...verdict },
});

/** As an HTTP error, this leaves the outcome to the webhook's `failurePolicy`, and the API server passes its message on. */
export const failure = (code: number, message: string): object => ({
  apiVersion: 'v1',
  kind: 'Status',
  status: 'Failure',
  code,
  message,
});
