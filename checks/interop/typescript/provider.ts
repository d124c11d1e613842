// A real OpenID provider on loopback, set up as docs/deploying.md asks.

import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";

const ACCOUNTS: Record<string, { email: string; email_verified: boolean }> = {
  ana: { email: "Ana@example.com", email_verified: true },
  unverified: { email: "ana@example.com", email_verified: false },
  successor: { email: "ana@example.com", email_verified: true },
  stranger: { email: "stranger@example.com", email_verified: true },
};

interface Running {
  issuer: string;
  server: Server;
  /** The type of each grant that has given a token. */
  grants: unknown[];
}

/** Each start has a new signing key, so a restart on the same port is a rotation. */
export async function startProvider(port = 0, secondsToExpiry = 600): Promise<Running> {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const provider = new Provider(issuer, {
    jwks: { keys: [{ ...privateKey.export({ format: "jwk" }), kid: randomUUID() }] },
    cookies: { keys: [randomUUID()] },
    claims: { email: ["email", "email_verified"] },
    pkce: { required: () => true },
    ttl: {
      AccessToken: secondsToExpiry,
      Grant: 600,
      IdToken: 600,
      Interaction: 600,
      RefreshToken: 600,
      Session: 600,
    },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...ACCOUNTS[sub] }) }),
    extraTokenClaims: (_, token) => ("accountId" in token ? ACCOUNTS[token.accountId] : undefined),
    features: {
      registration: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_, audience) => ({
          audience,
          scope: "email",
          accessTokenFormat: "jwt",
        }),
      },
    },
  });
  server.on("request", provider.callback());
  const grants: unknown[] = [];
  provider.on("grant.success", (context) => grants.push(context.oidc.params?.grant_type));
  return { issuer, server, grants };
}

/** Signs in as a person does in a browser, and returns the query of the final redirect. */
export async function browse(start: URL, login: string): Promise<URLSearchParams> {
  const cookies = new Map<string, string>();
  let url = start;
  let body: URLSearchParams | undefined;
  while (url.origin === start.origin) {
    const headers = { cookie: [...cookies.values()].join("; "), connection: "close" };
    const page: Response = await fetch(url, {
      method: body ? "POST" : "GET",
      body,
      headers,
      redirect: "manual",
    });
    for (const header of page.headers.getSetCookie()) {
      const [cookie = ""] = header.split(";");
      const [name = ""] = cookie.split("=");
      cookies.set(name, cookie);
    }
    const next = page.headers.get("location");
    const text = await page.text();
    const prompt = /name="prompt" value="(\w+)"/.exec(text)?.[1];
    if (!next && !prompt) throw new Error(`The provider answered ${page.status}: ${text}`);
    url = new URL(next ?? url, url);
    body = !next && prompt ? new URLSearchParams({ prompt, login, password: "any" }) : undefined;
  }
  return url.searchParams;
}
