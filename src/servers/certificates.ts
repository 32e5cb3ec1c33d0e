import type { Mock } from "../core/staging.js";
import { type Credentials, newAuthority } from "../system/certificates.js";

export type Certificates = Record<NonNullable<Mock["certificate"]> | "authority", Credentials>;

const LOOPBACK = ["localhost", "127.0.0.1"];

let minted: Promise<Certificates> | undefined;

/** A test authority, and the certificates for loopback that a defense case's mocks present. */
export function testCertificates(): Promise<Certificates> {
  minted ??= mintAll();
  return minted;
}

async function mintAll(): Promise<Certificates> {
  const [authority, stranger] = [await newAuthority("Test CA"), await newAuthority("Unknown CA")];
  return {
    authority,
    trusted: await authority.issue(LOOPBACK),
    rekeyed: await authority.issue(LOOPBACK),
    untrusted: await stranger.issue(LOOPBACK),
  };
}
