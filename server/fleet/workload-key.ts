export interface WorkloadName {
  namespace: string;
  kind: string;
  name: string;
}

/** Tells the workloads of one cluster apart. */
export function workloadKey({ namespace, kind, name }: WorkloadName): string {
  return JSON.stringify([namespace, kind, name]);
}
