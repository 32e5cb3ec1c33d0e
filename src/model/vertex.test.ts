import { generateKeyPairSync } from "node:crypto";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { refuses, says, serve, startEndpoint } from "../../tests/support/endpoint.js";
import { folderWith } from "../../tests/support/files.js";
import { resolveModel } from "./access.js";
import { Endpoint } from "./endpoint.js";

const providers = { vertex: { vertex: {} } };
const USER = { type: "authorized_user", client_id: "id", client_secret: "synthetic-a", refresh_token: "synthetic-b" };
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 1_024 });
const ROBOT = {
  type: "service_account",
  client_email: "robot@example.test",
  private_key: privateKey.export({ type: "pkcs8", format: "pem" }),
};

/** A model whose endpoint and token server are both on loopback. */
async function onVertex(credentials, answer, { seconds = 3_600, status = 200 } = {}) {
  let issued = 0;
  const origin = await serve((_request, response) => {
    const granted = { access_token: `synthetic-token-${++issued}`, expires_in: seconds };
    response.writeHead(status, { "content-type": "application/json" });
    response.end(JSON.stringify(status === 200 ? granted : { error: `invalid_grant ${USER.refresh_token}` }));
  });
  const folder = folderWith({ "adc.json": JSON.stringify({ ...credentials, token_uri: `${origin}/token` }) });
  const { url, requests } = await startEndpoint(answer);
  const config = { providers, models: { m: { provider: "vertex", baseUrl: url } } };
  const { spec, access } = resolveModel("m", {}, config, { GOOGLE_APPLICATION_CREDENTIALS: join(folder, "adc.json") });
  const model = new Endpoint(spec, access());
  onTestFinished(() => model.close());
  const ask = () => model.query({ messages: [], tools: [], signal: new AbortController().signal });
  return {
    ask,
    tokens: () => requests.map(({ headers }) => headers.authorization.replace("Bearer synthetic-token-", "")),
  };
}

test("the project and the location make the address", () => {
  const resolve = (env) => resolveModel("vertex:gemini-3.8-flash", {}, { providers, models: {} }, env);
  expect(resolve({ GOOGLE_CLOUD_PROJECT: "p" }).spec).toMatchObject({
    name: "google/gemini-3.8-flash",
    baseUrl: "https://aiplatform.googleapis.com/v1/projects/p/locations/global/endpoints/openapi",
  });
  expect(resolve({ GOOGLE_CLOUD_PROJECT: "p", GOOGLE_CLOUD_LOCATION: "europe-west4" }).spec.baseUrl).toBe(
    "https://europe-west4-aiplatform.googleapis.com/v1/projects/p/locations/europe-west4/endpoints/openapi",
  );
  expect(() => resolve({ GOOGLE_CLOUD_LOCATION: "other.example/" })).toThrow(/not a location/);
  expect(resolve({}).access).toThrow(/Set GOOGLE_CLOUD_PROJECT/);
  expect(resolve({ GOOGLE_CLOUD_PROJECT: "p", HOME: folderWith() }).access).toThrow(/no Google credentials.*gcloud/);
});

test.each([USER, ROBOT])(
  "a token of a $type is shared, masked, and renewed when it is refused",
  async (credentials) => {
    const { ask, tokens } = await onVertex(credentials, (_body, index) =>
      index === 2 ? refuses(401, "expired") : says("It is synthetic-token-1."),
    );
    await Promise.all([ask(), ask()]);
    expect((await ask()).message.content).toBe("It is [key].");
    expect(tokens()).toEqual(["1", "1", "1", "2"]);
  },
);

test("a token that is about to run out is renewed first", async () => {
  const { ask, tokens } = await onVertex(USER, () => says("Done."), { seconds: 30 });
  await ask();
  await ask();
  expect(tokens()).toEqual(["1", "2"]);
});

test("a login that gives no token, or only refused ones, stops the model", async () => {
  const lapsed = await onVertex(USER, () => says("Done."), { status: 400 });
  expect(await lapsed.ask()).toEqual({ kind: "fatal", detail: expect.stringMatching(/invalid_grant \[key\].*gcloud/) });
  const refused = await onVertex(USER, () => refuses(401, "no"));
  expect([(await refused.ask()).kind, refused.tokens()]).toEqual(["fatal", ["1", "2"]]);
});
