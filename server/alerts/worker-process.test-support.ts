import http from 'node:http';
import { startWorkers } from '../workers';

// Signs each request, so that a receiver can tell which process sent it.
const { request } = http;
http.request = ((...args: Parameters<typeof request>) =>
  request(...args).setHeader('worker-pid', process.pid)) as typeof request;

process.on('disconnect', () => process.exit());
await startWorkers();
process.send?.('ready');
