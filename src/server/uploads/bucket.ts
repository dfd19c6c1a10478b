export interface Bucket {
  /** The address that a file's id is added to. */
  url: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
}

/** Reads `s3://bucket/prefix` with the variables that S3's own tools use. A fault comes back as its message. */
export function readBucket(address: string, read: (name: string) => string | undefined): Bucket | string {
  const [, name, prefix = ''] =
    /^s3:\/\/([a-z\d][a-z\d.-]{2,62})((?:\/[\w-][\w.-]*)*)\/?$/i.exec(address) ?? [];
  if (!name) return 'ASKWELL_UPLOADS must be a folder, or a bucket such as s3://my-bucket/uploads.';
  const missing = ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY'].filter((variable) => !read(variable));
  if (missing.length > 0) return `ASKWELL_UPLOADS names a bucket, so ${missing.join(' and ')} must be set.`;
  const region = read('AWS_REGION') ?? 'us-east-1';
  // The bucket goes in the path, which every compatible server takes.
  const endpoint = read('AWS_ENDPOINT_URL') ?? `https://s3.${region}.amazonaws.com`;
  if (!/^https?:$/.test(URL.parse(endpoint)?.protocol ?? '')) {
    return 'AWS_ENDPOINT_URL must be a full address, such as https://s3.example.org.';
  }
  return {
    url: `${endpoint.replace(/\/$/, '')}/${name}${prefix}/`,
    region,
    accessKeyId: read('AWS_ACCESS_KEY_ID')!,
    secretAccessKey: read('AWS_SECRET_ACCESS_KEY')!,
    sessionToken: read('AWS_SESSION_TOKEN'),
  };
}
