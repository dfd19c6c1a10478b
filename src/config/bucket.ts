export interface Bucket {
  /** The address that a file's id is added to. */
  url: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
  /** Of one request, counting the first. */
  attempts: number;
}

type Read = (name: string) => string | undefined;

const DEFAULT_ATTEMPTS = 3;

function isOn(read: Read, variable: string): boolean {
  return read(variable)?.toLowerCase() === 'true';
}

function addressAtAmazon(name: string, region: string, read: Read): string {
  const domain = region.startsWith('cn-') ? 'amazonaws.com.cn' : 'amazonaws.com';
  const place = `${isOn(read, 'AWS_USE_DUALSTACK_ENDPOINT') ? 'dualstack.' : ''}${region}.${domain}`;
  // A FIPS endpoint takes the bucket only in its host name.
  return isOn(read, 'AWS_USE_FIPS_ENDPOINT')
    ? `https://${name}.s3-fips.${place}`
    : `https://s3.${place}/${name}`;
}

/** Reads `s3://bucket/prefix` with the variables that S3's own tools use. A fault comes back as its message. */
export function readBucket(address: string, read: Read): Bucket | string {
  const [, name, prefix = ''] =
    /^s3:\/\/([a-z\d][a-z\d.-]{2,62})((?:\/[\w-][\w.-]*)*)\/?$/i.exec(address) ?? [];
  if (!name) return 'ASKWELL_UPLOADS must be a folder, or a bucket such as s3://my-bucket/uploads.';
  const missing = ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY'].filter((variable) => !read(variable));
  if (missing.length > 0) return `ASKWELL_UPLOADS names a bucket, so ${missing.join(' and ')} must be set.`;

  const regionVariable = ['AWS_REGION', 'AWS_DEFAULT_REGION'].find(read);
  const region = regionVariable ? read(regionVariable)! : 'us-east-1';
  const endpointVariable = isOn(read, 'AWS_IGNORE_CONFIGURED_ENDPOINT_URLS')
    ? undefined
    : ['AWS_ENDPOINT_URL_S3', 'AWS_ENDPOINT_URL'].find(read);
  const endpoint = endpointVariable && read(endpointVariable);
  if (endpoint && !/^https?:$/.test(URL.parse(endpoint)?.protocol ?? ''))
    return `${endpointVariable} must be a full address, such as https://s3.example.org.`;
  // At Amazon the region is part of the host name.
  if (!endpoint && !/^[a-z\d-]+$/i.test(region))
    return `${regionVariable} must be a region, such as eu-west-1.`;
  const attempts = Number(read('AWS_MAX_ATTEMPTS') ?? DEFAULT_ATTEMPTS);
  if (!Number.isInteger(attempts) || attempts < 1) return 'AWS_MAX_ATTEMPTS must be a whole number from 1.';

  // The bucket goes in the path, which every compatible server takes.
  const root = endpoint ? `${endpoint.replace(/\/$/, '')}/${name}` : addressAtAmazon(name, region, read);
  return {
    url: `${root}${prefix}/`,
    region,
    accessKeyId: read('AWS_ACCESS_KEY_ID')!,
    secretAccessKey: read('AWS_SECRET_ACCESS_KEY')!,
    sessionToken: read('AWS_SESSION_TOKEN'),
    attempts,
  };
}
