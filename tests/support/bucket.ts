import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { vi } from 'vitest';
import { findProgram, notice } from '../../scripts/launcher/programs.mjs';
import { afterFile, temporaryDirectory, writeFiles } from './files.ts';
import { ROOT, runOrThrow, startProcess } from './process.ts';
import { freePort } from './ports.ts';

const PREFIX = join(ROOT, '.cache/seaweedfs');

async function findSeaweed() {
  const installed = join(PREFIX, 'bin/weed');
  const found = findProgram('weed') ?? (existsSync(installed) ? installed : undefined);
  if (found) return found;
  if (!findProgram('micromamba'))
    throw new Error('The tests need SeaweedFS. Put `weed` on PATH, or install micromamba.');
  notice(`installing SeaweedFS from conda-forge into ${PREFIX}`);
  await runOrThrow('micromamba', [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    PREFIX,
    '--channel',
    'conda-forge',
    'seaweedfs',
  ]);
  return installed;
}

/** A real S3-compatible server on loopback, which checks signatures, with one empty bucket. */
export async function startBucket() {
  const dir = temporaryDirectory();
  const [accessKeyId, secretAccessKey] = ['askwell-test', 'not-a-secret'];
  const identity = {
    name: 'test',
    credentials: [{ accessKey: accessKeyId, secretKey: secretAccessKey }],
    actions: ['Admin', 'Read', 'Write', 'List'],
  };
  writeFiles(dir, { 's3.json': JSON.stringify({ identities: [identity] }) });
  const port = await freePort();
  const args = [
    'server',
    '-s3',
    `-dir=${dir}`,
    '-ip=127.0.0.1',
    '-ip.bind=127.0.0.1',
    `-s3.config=${join(dir, 's3.json')}`,
    `-s3.port=${port}`,
  ];
  args.push(
    '-master.telemetry=false',
    '-master.volumeSizeLimitMB=64',
    '-volume.minFreeSpace=0',
    '-s3.port.iceberg=0',
  );
  for (const name of ['master.port', 'volume.port', 'filer.port'])
    args.push(`-${name}=${await freePort()}`, `-${name}.grpc=${await freePort()}`);
  args.push(`-s3.port.grpc=${await freePort()}`);
  const { child, output, finished } = startProcess(await findSeaweed(), args, { cwd: dir });
  const stop = () => (child.kill('SIGKILL'), finished);
  afterFile(stop);

  const endpoint = `http://127.0.0.1:${port}`;
  const client = new AwsClient({
    accessKeyId,
    secretAccessKey,
    service: 's3',
    region: 'us-east-1',
    retries: 0,
  });
  await vi.waitFor(
    async () => {
      await client.fetch(`${endpoint}/forms`, { method: 'PUT' });
      const probe = await client.fetch(`${endpoint}/forms/ready`, { method: 'PUT', body: 'ready' });
      if (!probe.ok) throw new Error(`SeaweedFS is not ready:\n${output()}`);
    },
    { timeout: 120_000, interval: 300 },
  );
  return {
    stop,
    env: {
      ASKWELL_UPLOADS: 's3://forms/uploads',
      AWS_ENDPOINT_URL: endpoint,
      AWS_ACCESS_KEY_ID: accessKeyId,
      AWS_SECRET_ACCESS_KEY: secretAccessKey,
    },
  };
}
