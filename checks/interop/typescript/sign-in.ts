// The official client, given only Reservo's URL, signs in through a real provider and books a room.
// Usage: node sign-in.ts RESERVO SOON

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import {
  Client,
  type OAuthClientProvider,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { browse, startProvider } from "./provider.ts";

const [reservo = "", start = ""] = process.argv.slice(2);
const redirectUrl = "http://127.0.0.1:1/back";

/** A host's memory of one user, and the page that it last sent them to. */
function newUser(): OAuthClientProvider & { sentTo?: URL } {
  const user: ReturnType<typeof newUser> = {
    redirectUrl,
    clientMetadata: { redirect_uris: [redirectUrl], token_endpoint_auth_method: "none" },
    clientInformation: () => undefined,
    tokens: () => undefined,
    codeVerifier: () => "",
    discoveryState: () => undefined,
    saveClientInformation(information) {
      user.clientInformation = () => information;
    },
    saveTokens(tokens) {
      user.tokens = () => tokens;
    },
    saveCodeVerifier(verifier) {
      user.codeVerifier = () => verifier;
    },
    saveDiscoveryState(state) {
      user.discoveryState = () => state;
    },
    redirectToAuthorization(page) {
      user.sentTo = page;
    },
  };
  return user;
}

async function signIn(url: URL, login: string, mode: "auto" | "legacy"): Promise<Client> {
  const authProvider = newUser();
  const transport = () => new StreamableHTTPClientTransport(url, { authProvider });
  const client = () =>
    new Client({ name: "sign-in", version: "0" }, { versionNegotiation: { mode } });

  const first = transport();
  await assert.rejects(client().connect(first), UnauthorizedError);
  const page = authProvider.sentTo ?? assert.fail("the user was sent nowhere");
  assert.equal(page.searchParams.get("code_challenge_method"), "S256");
  assert.equal(page.searchParams.get("resource"), url.href);
  await first.finishAuth(await browse(page, login));

  const signedIn = client();
  await signedIn.connect(transport());
  return signedIn;
}

async function book(client: Client, room: string): Promise<void> {
  const result = await client.callTool({ name: "book_room", arguments: { room, start, hours: 1 } });
  const { bookings } = result.structuredContent as { bookings: { member: string }[] };
  assert.equal(bookings[0]?.member, "ana@example.com");
}

let provider = await startProvider();
execFileSync(reservo, ["member", "add", "ana@example.com"], { stdio: "ignore" });
const flags = ["serve", "--http", "127.0.0.1:0", "--oauth-issuer", provider.issuer];
const server = spawn(reservo, flags, { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill());
const [firstLine] = await once(createInterface(server.stdout), "line");
const url = new URL(firstLine);

await assert.rejects(signIn(url, "unverified", "legacy"), /no access/);
await assert.rejects(signIn(url, "stranger", "legacy"), /no access/);
const ana = await signIn(url, "ana", "auto");
assert.equal(ana.getNegotiatedProtocolVersion(), "2026-07-28");
await book(ana, "Focus");
// The address has passed to another account, and the member is still the first one's.
await assert.rejects(signIn(url, "successor", "legacy"), /no access/);

// Known keys still work while the provider is down. It comes back with a new key.
provider.server.close().closeAllConnections();
await book(ana, "Studio");
provider = await startProvider(Number(new URL(provider.issuer).port));
await book(await signIn(url, "ana", "legacy"), "Boardroom");
await assert.rejects(book(ana, "Focus"));
process.exit(0);
