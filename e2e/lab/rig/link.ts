import { connect, createServer, type Socket } from 'node:net';
import { listenOnLoopback, type Bench } from './bench';

const TICK_MS = 5;

interface Direction {
  to: Socket;
  queue: { receivedAt: number; bytes: Buffer }[];
}

/** A TCP proxy between a standby and its upstream. */
export class Link {
  port = 0;
  private delayMs = 0;
  private dropped = false;
  private readonly directions = new Set<Direction>();

  static async open(bench: Bench, upstreamPort: number): Promise<Link> {
    const link = new Link();
    const server = createServer({ noDelay: true }, (client) => link.accept(client, upstreamPort));
    link.port = await listenOnLoopback(server);
    const timer = setInterval(() => link.deliver(), TICK_MS);
    bench.onClose(() => {
      clearInterval(timer);
      link.drop();
      server.close();
    });
    return link;
  }

  heal(): void {
    this.delay(0);
  }

  /** Holds every byte for this long, in each direction. */
  delay(milliseconds: number): void {
    this.delayMs = milliseconds;
    this.dropped = false;
  }

  /** Keeps connections open and passes nothing. */
  freeze(): void {
    this.delay(Infinity);
  }

  /** Closes connections and refuses new ones. */
  drop(): void {
    this.dropped = true;
    for (const { to } of this.directions) to.destroy();
  }

  private accept(client: Socket, upstreamPort: number): void {
    if (this.dropped) return void client.destroy();
    const upstream = connect({ port: upstreamPort, host: '127.0.0.1', noDelay: true });
    this.carry(client, upstream);
    this.carry(upstream, client);
  }

  private carry(from: Socket, to: Socket): void {
    const direction: Direction = { to, queue: [] };
    this.directions.add(direction);
    from.on('data', (bytes: Buffer) => {
      direction.queue.push({ receivedAt: performance.now(), bytes });
      this.deliver();
    });
    from.on('error', () => to.destroy());
    from.on('close', () => {
      to.destroy();
      this.directions.delete(direction);
    });
  }

  private deliver(): void {
    const due = performance.now() - this.delayMs;
    for (const { to, queue } of this.directions) {
      for (let next = queue[0]; next && next.receivedAt <= due; next = queue[0]) {
        to.write(next.bytes);
        queue.shift();
      }
    }
  }
}
