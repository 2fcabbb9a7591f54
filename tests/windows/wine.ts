import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";

/** A Windows of one test's own, with the zip unpacked into a folder whose name has spaces and Chinese. */
export class Wine {
  readonly root = mkdtempSync(join(tmpdir(), "recess-wine-"));
  readonly drive = join(this.root, "prefix/drive_c");
  folder: string;
  private readonly env = {
    ...process.env,
    LANG: "C.UTF-8",
    WINEPREFIX: join(this.root, "prefix"),
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
    RECESS_LISTEN: "127.0.0.1:18480",
    // Wine hands an address to the system's own browser.
    PATH: `${this.root}:${process.env.PATH}`,
  };

  constructor() {
    writeFileSync(join(this.root, "xdg-open"), `#!/bin/sh\necho "$1" >> '${this.root}/opened'\n`, { mode: 0o755 });
    mkdirSync(this.env.WINEPREFIX);
    execFileSync("wineserver", ["--persistent"], { env: this.env, stdio: "ignore" });
    execFileSync("wine", ["wineboot", "--init"], { env: this.env, stdio: "ignore" });
    const library = join(this.drive, "windows/system32/bcryptprimitives.dll");
    if (!existsSync(library))
      execFileSync("x86_64-w64-mingw32-gcc", ["-shared", "tests/windows/prng.c", "-o", library]);
    const unpacked = join(this.drive, "My games 课间");
    execFileSync("unzip", ["-q", process.env.RECESS_ZIP, "-d", unpacked]);
    this.folder = join(unpacked, readdirSync(unpacked)[0]);
  }

  /** Runs a Windows program to its end, and gives what it printed. A key is ready for `pause`. */
  run(...command: string[]) {
    return execFileSync("wine", command, { env: this.env, cwd: this.folder, input: "\r\n", encoding: "utf8" });
  }

  /** Runs a program that leaves another running. */
  launch(...command: string[]) {
    execFileSync("wine", command, { env: this.env, cwd: this.folder, stdio: "ignore" });
  }

  /** Starts a program, and waits until Recess says where it is. */
  async start(...command: string[]) {
    const child = spawn("wine", command, { env: this.env, cwd: this.root, stdio: ["ignore", "pipe", "ignore"] });
    const exited = once(child, "exit");
    let printed = "";
    child.stdout.on("data", (text) => {
      printed += text;
    });
    await expect.poll(() => printed, { timeout: 90_000 }).toContain("Data folder");
    const stop = async () => {
      child.kill("SIGINT");
      expect(await exited).toEqual([0, null]);
      expect(printed).toContain("Recess is closed.");
    };
    return { printed, url: printed.match(/http:\S+/)[0], stop };
  }

  doubleClick = () => this.start(join(this.folder, "recess.exe"));

  /** Each address that the browser has been asked to open. */
  opened = () =>
    existsSync(join(this.root, "opened")) ? readFileSync(join(this.root, "opened"), "utf8").trim().split("\n") : [];

  close() {
    execFileSync("wineserver", ["--kill"], { env: this.env });
    execFileSync("wineserver", ["--wait"], { env: this.env });
    rmSync(this.root, { recursive: true });
  }
}
