import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { LAN_HOST } from "./browser.mjs";
import { test as base, expect } from "./fixtures";
import { type Server, startServer } from "./server.mjs";

export const PASSWORD = "open sesame";

/** A server of one test's own, and a browser that reaches it as a phone would: over plain HTTP, by name. */
export class School {
  readonly url: string;
  private adminToken?: string;

  constructor(
    readonly server: Server,
    readonly page: Page,
  ) {
    this.url = server.url.replace("127.0.0.1", LAN_HOST);
  }

  private get token() {
    this.adminToken ??= this.server.run("token", "create", "tests");
    return this.adminToken;
  }

  /** Calls the API as the built-in admin. Text is sent as it is, and anything else as JSON. */
  async api(method: string, path: string, body?: unknown, token = this.token) {
    const reply = await fetch(`${this.server.url}api/v1/${path}`, {
      method,
      headers: { authorization: `Bearer ${token}` },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    return { status: reply.status, ...(await reply.json().catch(() => ({}))) };
  }

  /** Signs someone up through the API, and gives their session token. */
  async add(username: string, role: string, nickname = username) {
    const body = JSON.stringify({ username, nickname, role, password: PASSWORD });
    const reply = await fetch(`${this.server.url}api/v1/accounts`, { method: "POST", body });
    return reply.headers.get("set-cookie").split(/[=;]/)[1];
  }

  /** Opens a page as a new, listed account. */
  async enter(role: string, path: string, username = "teacher") {
    const password = this.server.run("user", "create", username, "--role", role);
    await this.api("PATCH", `users/${username}`, { listed: true });
    const body = JSON.stringify({ username, password });
    await this.open("healthz");
    await this.page.evaluate((it) => fetch("api/v1/session", { method: "POST", body: it }), body);
    await this.open(path);
    return password;
  }

  open = (path: string) => this.page.goto(this.url + path);
  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true }).last();
  link = (name: string | RegExp) => this.page.getByRole("link", { name, exact: true });
  tick = (name: string) => this.page.getByRole("checkbox", { name, exact: true });
  row = (text: string) => this.page.getByRole("listitem").filter({ hasText: text });
  choose = (name: string, value: string) => this.page.getByRole("combobox", { name, exact: true }).selectOption(value);
  sees = (text: string | RegExp) => expect(this.page.getByText(text).first()).toBeVisible();

  async fill(fields: Record<string, string>) {
    for (const [name, value] of Object.entries(fields)) {
      await this.page.getByRole("textbox", { name, exact: true }).last().fill(value);
    }
  }

  /** Presses a button that asks for confirmation, and confirms. */
  async confirm(name: string) {
    await this.button(name).click();
    await expect(this.button("Cancel")).toBeVisible();
    await this.button(name).click();
  }

  async fitsTheScreen() {
    const spill = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;
    expect(await this.page.evaluate(spill)).toBe(0);
  }
}

export const test = base.extend<{ own: Server; school: School }, { template: string }>({
  /** The data folder of a new server. Copying it is much quicker than seeding the word bank again. */
  template: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), "recess-template-"));
      const server = await startServer();
      await copyFile(server.run("backup", server.data), join(folder, "recess.db"));
      await server.stop();
      await use(folder);
      await rm(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  /** A server that no other test uses. */
  own: async ({ template }, use) => {
    const server = await startServer({ template });
    await use(server);
    await server.stop();
  },
  baseURL: ({ own }, use) => use(own.url),
  realTime: true,
  school: ({ own, page }, use) => use(new School(own, page)),
});
