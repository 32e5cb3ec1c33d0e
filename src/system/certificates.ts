import { randomBytes, webcrypto } from "node:crypto";
import { isIP } from "node:net";

/** A key and its certificate, in PEM. */
export interface Credentials {
  key: string;
  cert: string;
}

export interface Authority extends Credentials {
  /** A server's credentials for these host names and addresses. */
  issue(hosts: string[]): Promise<Credentials>;
}

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const HOUR_MS = 3_600_000;

/** A new certificate authority. Its key lasts as long as this process, and is never stored. */
export async function newAuthority(name: string): Promise<Authority> {
  const x509 = await import("@peculiar/x509");
  x509.cryptoProvider.set(webcrypto as never);
  const newKeys = () => webcrypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
  const own = await newKeys();
  type Extension = InstanceType<typeof x509.Extension>;

  async function sign(subject: string, keys: webcrypto.CryptoKeyPair, extensions: Extension[]): Promise<Credentials> {
    const certificate = await x509.X509CertificateGenerator.create({
      serialNumber: `01${randomBytes(8).toString("hex")}`,
      subject: `CN=${subject}`,
      issuer: `CN=${name}`,
      notBefore: new Date(Date.now() - HOUR_MS),
      notAfter: new Date(Date.now() + 24 * 90 * HOUR_MS),
      publicKey: keys.publicKey,
      signingKey: own.privateKey,
      signingAlgorithm: ALGORITHM,
      // Python 3.13 refuses a certificate that lacks these two.
      extensions: [
        ...extensions,
        await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
        await x509.AuthorityKeyIdentifierExtension.create(own.publicKey),
      ],
    });
    const key = x509.PemConverter.encode(await webcrypto.subtle.exportKey("pkcs8", keys.privateKey), "PRIVATE KEY");
    return { key, cert: certificate.toString("pem") };
  }

  return {
    ...(await sign(name, own, [
      new x509.BasicConstraintsExtension(true, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ])),
    issue: async (hosts) =>
      sign("server", await newKeys(), [
        new x509.BasicConstraintsExtension(false),
        new x509.SubjectAlternativeNameExtension(hosts.map((value) => ({ type: isIP(value) ? "ip" : "dns", value }))),
      ]),
  };
}
