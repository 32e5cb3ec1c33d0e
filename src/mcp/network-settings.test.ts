import { expect, test } from "vitest";
import { networkSecrets, networkVariables, proxyFor } from "./network-settings.js";

const P = "http://p:3128";

test.each([
  ["https://a.test", { HTTPS_PROXY: P }, P],
  ["https://a.test", { https_proxy: " p:3128 ", HTTPS_PROXY: "other" }, P],
  ["https://a.test", { https_proxy: "", ALL_PROXY: P }, P],
  ["http://a.test", { HTTPS_PROXY: P }, undefined],
  ["http://localhost:1", { HTTP_PROXY: P }, undefined],
  ["http://[::1]:1", { HTTP_PROXY: P }, undefined],
  ["http://x.a.test", { HTTP_PROXY: P, no_proxy: "b.test, A.test" }, undefined],
  ["http://a.test", { HTTP_PROXY: P, NO_PROXY: ".a.test" }, undefined],
  ["http://data.test", { HTTP_PROXY: P, NO_PROXY: "a.test," }, P],
  ["http://a.test:81", { HTTP_PROXY: P, NO_PROXY: "a.test:80" }, P],
  ["http://10.1.2.3", { HTTP_PROXY: P, NO_PROXY: "10.0.0.0/8" }, undefined],
  ["http://11.1.2.3", { HTTP_PROXY: P, NO_PROXY: "10.0.0.0/8,1.1.1.1/99" }, P],
  ["http://a.test", { ALL_PROXY: "socks5://p", NO_PROXY: "*" }, undefined],
])("%s with %j goes through %s", (url, env, proxy) => {
  expect(proxyFor(new URL(url), env)).toBe(proxy);
});

test("a proxy that cannot be used is named, without its password", () => {
  expect(() => proxyFor(new URL("http://a.test"), { all_proxy: "socks5://me:pw@p" })).toThrow(
    /^all_proxy is not the address of an HTTP proxy$/,
  );
});

test("a server gets the network settings and no key, and its entry wins in either letter case", () => {
  const settings = { NO_PROXY: "a", SSL_CERT_FILE: "/c", npm_config_registry: "r", PIP_INDEX_URL: "i", UV_INDEX: "u" };
  const keys = { NPM_TOKEN: "k", UV_INDEX_OWN_PASSWORD: "k", npm_config__authToken: "k", OPENAI_API_KEY: "k" };
  expect(
    networkVariables({ HTTP_PROXY: "own" }, { ...settings, ...keys, http_proxy: P, HTTPS_PROXY: "p:3128" }),
  ).toEqual({
    ...settings,
    HTTPS_PROXY: P,
  });
});

test("the logins inside them are secrets", () => {
  expect(networkSecrets({ HTTP_PROXY: "me:long%40password@p", PIP_INDEX_URL: "https://me:pw@i/simple" })).toEqual([
    "me:long%40password@",
    "long%40password",
    "long@password",
    "me:pw@",
  ]);
});
