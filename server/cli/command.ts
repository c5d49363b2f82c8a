export interface Command {
  usage: string;
  summary: string;
  /** Reads the arguments before any database is needed, and returns the work, which gives the output. */
  prepare(args: string[]): () => Promise<string>;
}
