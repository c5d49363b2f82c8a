export interface AgentAccess {
  id: string;
  name: string;
  agentToken: string;
  url: string;
}

export function shellWord(text: string): string {
  return /^[\w./:=,@-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export const BUILD_COMMAND = 'cd agents && go build ./cmd/highwater-agent';

export function agentCommand({ url, agentToken }: AgentAccess, subcommand: string): string {
  return [
    `HIGHWATER_URL=${shellWord(url)}`,
    `HIGHWATER_TOKEN=${shellWord(agentToken)}`,
    `./highwater-agent ${subcommand}`,
  ].join(' \\\n');
}
