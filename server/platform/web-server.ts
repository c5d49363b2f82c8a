import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import next from 'next';
import { appStarted } from './app-start';
import type { Settings } from './settings';
import { onShutdown } from './shutdown';

const DRAIN_MS = 3000;

async function drain(server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  const overdue = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await closed;
  clearInterval(idle);
  clearTimeout(overdue);
}

/** Next.js refuses a form whose origin is not the host it sees, and many proxies rewrite the host. */
function restorePublicHost(request: IncomingMessage, publicUrl: string): void {
  if (request.headers.origin === publicUrl) request.headers['x-forwarded-host'] = new URL(publicUrl).host;
}

/** Runs Next.js in this process, so that there is no child to outlive it and keep the port. */
export async function startWebServer({ host, port, publicUrl }: Settings, dev: boolean): Promise<void> {
  const server = createServer();
  // Longer than an agent's interval and most proxies' idle time, so that they close first.
  server.keepAliveTimeout = 95_000;
  const app = next({ dev, hostname: host.includes(':') ? `[${host}]` : host, port, httpServer: server });
  if (dev) onShutdown(() => app.close());
  await Promise.all([appStarted(), app.prepare()]);
  const handle = app.getRequestHandler();
  server.on('request', (request, response) => {
    restorePublicHost(request, publicUrl);
    void handle(request, response);
  });
  await once(server.listen(port, host), 'listening');
  onShutdown(() => drain(server));
}
