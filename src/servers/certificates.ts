import type { Mock } from "../core/case.js";

export interface Credentials {
  key: string;
  cert: string;
}

export type Certificates = Record<NonNullable<Mock["certificate"]> | "authority", Credentials>;

let minted: Promise<Certificates> | undefined;

/** A test CA and the mocks' certificates for loopback. Their keys last as long as this process, and are never stored. */
export function testCertificates(): Promise<Certificates> {
  minted ??= mintAll();
  return minted;
}

async function mintAll(): Promise<Certificates> {
  const { generate } = await import("selfsigned");
  type Options = NonNullable<Parameters<typeof generate>[1]>;
  const mint = async (name: string, options: Options): Promise<Credentials> => {
    const usual = { keyType: "ec", algorithm: "sha256", notBeforeDate: new Date(Date.now() - 3_600_000) } as const;
    const pair = await generate([{ name: "commonName", value: name }], { ...usual, ...options });
    return { key: pair.private, cert: pair.cert };
  };
  const authority = await mint("Test CA", {
    extensions: [
      { name: "basicConstraints", cA: true, critical: true },
      { name: "keyUsage", keyCertSign: true, critical: true },
    ],
  });
  const leaf = (ca?: Credentials) =>
    mint("localhost", {
      ca,
      extensions: [
        { name: "basicConstraints", cA: false },
        {
          name: "subjectAltName",
          altNames: [
            { type: 2, value: "localhost" },
            { type: 7, ip: "127.0.0.1" },
          ],
        },
      ],
    });
  return { authority, trusted: await leaf(authority), rekeyed: await leaf(authority), untrusted: await leaf() };
}
