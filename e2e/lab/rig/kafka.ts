import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { programPath, REPOSITORY } from '../programs';
import { freePort, type Bench, type Daemon } from './bench';

const run = promisify(execFile);
const POM = path.join(REPOSITORY, 'e2e/lab/rig/kafka.pom.xml');
const COPY_JARS = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';
const QUICK_JVM = ['-Xmx384m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'];
export const KAFKA_LOGIN = { user: 'highwater', password: 'kafka-lab-password' };

/** Maven fetches the broker once for each version of the list. */
async function brokerJars(): Promise<string> {
  const version = createHash('sha256').update(readFileSync(POM)).digest('hex').slice(0, 8);
  const folder = path.join(REPOSITORY, '.tools', `kafka-${version}`);
  if (!existsSync(folder)) {
    await run(programPath('mvn'), ['-B', '-q', '-f', POM, COPY_JARS, `-DoutputDirectory=${folder}.part`]);
    renameSync(`${folder}.part`, folder);
  }
  return path.join(folder, '*');
}

/** One broker that is its own controller. Its `address` asks for a login, and allows nothing until told to. */
export class Kafka {
  private constructor(
    readonly address: string,
    readonly daemon: Daemon,
    readonly client: (topic: string, verb: string, ...args: (string | number)[]) => Promise<string>,
  ) {}

  static async start(bench: Bench, rack: string): Promise<Kafka> {
    const at = async (): Promise<string> => `127.0.0.1:${await freePort()}`;
    const [address, open, controller] = [await at(), await at(), await at()];
    const settings = {
      'process.roles': 'broker,controller',
      'node.id': 1,
      'broker.rack': rack,
      'log.dirs': bench.path('kafka'),
      listeners: `LOGIN://${address},OPEN://${open},CONTROLLER://${controller}`,
      'listener.security.protocol.map': 'LOGIN:SASL_PLAINTEXT,OPEN:PLAINTEXT,CONTROLLER:PLAINTEXT',
      'inter.broker.listener.name': 'OPEN',
      'controller.listener.names': 'CONTROLLER',
      'controller.quorum.voters': `1@${controller}`,
      'sasl.enabled.mechanisms': 'PLAIN',
      'listener.name.login.plain.sasl.jaas.config': `org.apache.kafka.common.security.plain.PlainLoginModule required user_${KAFKA_LOGIN.user}="${KAFKA_LOGIN.password}";`,
      'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
      'super.users': 'User:ANONYMOUS',
      'log.cleaner.dedupe.buffer.size': 2 ** 21,
      'log.initial.task.delay.ms': 0,
      'log.retention.check.interval.ms': 200,
    };
    const [file, program] = [bench.path('kafka.properties'), bench.path('kafka-client')];
    const lines = Object.entries(settings).map(([key, value]) => `${key}=${value}`);
    writeFileSync(file, lines.join('\n'));
    const [java, jvm] = [programPath('java'), [...QUICK_JVM, '-cp', await brokerJars()]];
    const build = ['build', '-buildvcs=false', '-o', program, './internal/source/kafka/labclient'];
    await Promise.all([
      run(java, [...jvm, 'kafka.tools.StorageTool', 'format', '-t', 'aGlnaHdhdGVyLWxhYi0wMQ', '-c', file]),
      run('go', build, { cwd: path.join(REPOSITORY, 'agents') }),
    ]);
    const daemon = bench.start('kafka', java, [...jvm, 'kafka.Kafka', file], {}, 'SIGKILL');
    await daemon.ready(async () => {
      if (!daemon.log().includes('Kafka Server started')) throw new Error('It is still starting');
    });
    const client: Kafka['client'] = async (...words) =>
      (await run(program, [open, ...words.map(String)])).stdout;
    return new Kafka(address, daemon, client);
  }
}
