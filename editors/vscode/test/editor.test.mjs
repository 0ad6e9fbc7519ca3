// The packed extension in code-server, driven through Chromium. They, ecc, clangd, clang-format, git and dot must be on the path.
// The screenshots go to out/screenshots.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { setImmediate } from "node:timers";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const PATIENCE = 120_000;
const home = mkdtempSync(join(tmpdir(), "ecc-editor-"));
const game = join(home, "game");
const which = (...names) => execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();
let server, browser, page;

function write(path, text, mode) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

function makeWorkspace() {
  cpSync("../../examples/arena/scripts", game, { recursive: true });
  write(join(game, ".clang-format"), "ColumnLimit: 100\n");
  write(join(game, "Two.es"), "namespace zoo {\nclass Cat { procedures: void Main() {} };\nclass Dog { procedures: void Main() {} };\n}\n");
  write(join(game, "Loose.es"), "class Loose{procedures:void Main(){autowait( 1+2 );Destroy();}};");
  // This ecc notes all that the editor sends to the server. The editor's own path is that of a login shell.
  write(join(home, "ecc"), `#!/bin/sh\nPATH='${process.env.PATH}'\n[ "$1" = lsp ] || exec ecc "$@"\ntee -a '${home}/sent' | ecc "$@"\n`, 0o755);
  symlinkSync(which("clang-format-19", "clang-format"), join(home, "formatter"));
  symlinkSync(which("clangd-19", "clangd"), join(home, "cpp-server"));
  for (const command of ["init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm Start"])
    execFileSync("git", command.split(" "), { cwd: game });
  const settings = {
    "ecc.path": "../ecc",
    "ecc.clangd": "../cpp-server",
    "ecc.clangFormat": "../formatter",
    "breadcrumbs.enabled": false,
    "chat.disableAIFeatures": true,
    "editor.minimap.enabled": false,
    // These would offer a name even if the server did not.
    "editor.wordBasedSuggestions": "off",
    "extensions.autoCheckUpdates": false,
    "extensions.autoUpdate": false,
    "extensions.ignoreRecommendations": true,
    "files.autoSave": "off",
    "git.blame.statusBarItem.enabled": false,
    "telemetry.telemetryLevel": "off",
    "workbench.colorTheme": "Default Light Modern",
    "workbench.enableExperiments": false,
    "workbench.iconTheme": null,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
  };
  write(join(home, "data/User/settings.json"), JSON.stringify(settings));
}

/** Returns its address. */
async function startServer(password) {
  const env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, EXTENSIONS_GALLERY: "{}", PASSWORD: password };
  const folders = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
  execFileSync("code-server", [...folders, "--install-extension", join(process.cwd(), "ecc.vsix")], { env });
  const quiet = ["telemetry", "update-check", "workspace-trust", "proxy"].map((feature) => `--disable-${feature}`);
  server = spawn("code-server", [...folders, ...quiet, "--bind-addr", "127.0.0.1:0"], { env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    const address = /listening on (http:\S+)/.exec(line);
    if (!address) continue;
    setImmediate(() => server.stdout.resume());
    return address[1];
  }
  assert.fail("code-server has ended");
}

async function until(isSo) {
  for (const end = Date.now() + PATIENCE; !(await isSo()); await sleep(100)) assert.ok(Date.now() < end, `never so: ${isSo}`);
}

/** Types into the box of Ctrl+P, and takes the entry that has this text. */
async function pick(typed, entry) {
  await page.keyboard.press("Control+P");
  await page.locator(".quick-input-box input").fill(typed);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: entry }).first().click();
  // Or it would raise the tooltip of whatever comes to lie there.
  await page.mouse.move(0, 0);
}

const command = (title) => pick(`>${title}`, title);
const activeTab = (name) => page.locator(".editor-group-container.active .tab.active", { hasText: name }).waitFor();
const sent = () => readFileSync(join(home, "sent"), { encoding: "utf8", flag: "a+" });
const saved = (name) => readFileSync(join(game, name), "utf8");

/** Puts the cursor just after the first place that has this text. */
async function open(name, text) {
  await pick(name, name);
  await activeTab(name);
  await until(() => sent().includes(`/${name}","languageId"`));
  assert.ok(saved(name).includes(text));
  const lines = saved(name).slice(0, saved(name).indexOf(text) + text.length).split("\n");
  const [line, column] = [lines.length, lines.at(-1).length + 1];
  await pick(`:${line}:${column}`, `${line}`);
  await page.getByText(`Ln ${line}, Col ${column}`).waitFor();
}

const panel = () => page.frameLocator("iframe.webview").frameLocator("#active-frame");

async function picture() {
  const source = await panel().locator("img").getAttribute("src");
  return Buffer.from(source.split(",")[1], "base64").toString();
}

function step(name, body) {
  test(name, async () => {
    try {
      await body();
    } finally {
      await page.screenshot({ path: `out/screenshots/${name.replaceAll(" ", "-")}.png` });
      await page.keyboard.press("Escape");
      await command("File: Revert File");
      await command("View: Close All Editor Groups");
    }
  });
}

before(async () => {
  makeWorkspace();
  const password = randomUUID();
  const address = await startServer(password);
  browser = await chromium.launch({
    executablePath: which("chromium"),
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  page = await browser.newPage({ viewport: { width: 1200, height: 620 } });
  page.setDefaultTimeout(PATIENCE);
  await page.goto(`${address}?folder=${game}`);
  await page.locator("input[name=password]").fill(password);
  await page.keyboard.press("Enter");
  await until(() => sent().includes('"initialized"'));
  await command("View: Toggle Primary Side Bar Visibility");
});

after(async () => {
  await browser?.close();
  if (server?.exitCode === null) {
    process.kill(-server.pid);
    await once(server, "close");
  }
  rmSync(home, { recursive: true, maxRetries: 5 });
});

test("the settings reach the server", () => {
  const options = JSON.parse(/"initializationOptions":(\{.*?\})/.exec(sent())[1]);
  assert.deepEqual(options, { buildDirectory: "", clangd: join(home, "cpp-server"), clangFormat: join(home, "formatter") });
});

step("a diagnostic", async () => {
  await open("Charger.es", "await Ram");
  await page.keyboard.type("m");
  await page.locator(".squiggly-error").waitFor();
  await command("Go to Next Problem (Error, Warning, Info)");
  await page.locator(".marker-widget", { hasText: "has no procedure 'Ramm'; did you mean 'Ram'?" }).waitFor();
});

step("a completion", async () => {
  await open("Charger.es", "ETouch eTouch;");
  await page.keyboard.type(" eTouch.");
  await page.locator(".suggest-widget .monaco-list-row", { hasText: "penOther" }).click();
  await page.locator(".view-line", { hasText: /eTouch;\seTouch\.penOther/ }).waitFor();
});

step("a completion and an error from clangd", async () => {
  await open("Charger.es", "ETouch eTouch;");
  await page.keyboard.type(" eTouch.penOther->GetPlace");
  await page.locator(".suggest-widget .monaco-list-row", { hasText: "GetPlacement()" }).first().click();
  await page.keyboard.insertText("().pl_Nowhere;");
  await page.locator(".squiggly-error").waitFor();
  await until(async () => {
    await command("Go to Next Problem (Error, Warning, Info)");
    return page.locator(".marker-widget", { hasText: "No member named 'pl_Nowhere' in 'CPlacement3D'" }).isVisible();
  });
});

step("a definition", async () => {
  await open("Charger.es", "CEnemy::Att");
  await page.keyboard.press("F12");
  await activeTab("Enemy.es");
  const line = saved("Enemy.es").split("\n").findIndex((text) => /^ {2}(void )?Attack\(/.test(text)) + 1;
  await page.getByText(`Ln ${line}, Col`).waitFor();
});

step("the graph", async () => {
  await open("Charger.es", "void Charge");
  await command("ecc: Show the graph of this class");
  await page.locator(".tab", { hasText: "Graph of CCharger" }).waitFor();
  assert.match(await picture(), />Ram\b/);
  await until(() => panel().locator("img").evaluate((image) => image.naturalWidth > 0));
});

step("the graph is of the class at the cursor and follows a save", async () => {
  await open("Two.es", "class Cat { procedures:");
  await command("ecc: Show the graph of this class");
  await page.locator(".tab", { hasText: "Graph of zoo::Cat" }).waitFor();
  assert.doesNotMatch(await picture(), /Dog|Purr/);
  await page.keyboard.insertText(" void Purr() {}");
  await page.keyboard.press("Control+S");
  await until(async () => (await picture()).includes("Purr"));
  await page.keyboard.insertText(" <");
  await page.keyboard.press("Control+S");
  await panel().locator("pre", { hasText: /Two\.es:2:\d+: error: .*'<'/ }).waitFor();
});

step("formatting", async () => {
  await open("Loose.es", "class");
  await command("Format Document");
  await page.locator(".tab.dirty").waitFor();
  await page.keyboard.press("Control+S");
  await until(() => saved("Loose.es").includes("\n"));
  assert.equal(saved("Loose.es"), "class Loose {\nprocedures:\n  void Main() {\n    autowait(1 + 2);\n    Destroy();\n  }\n};\n");
});

step("a copy from git stays away from the server", async () => {
  write(join(game, "Wall.es"), `// Changed.\n${saved("Wall.es")}`);
  await command("Git: Refresh");
  await open("Wall.es", "Changed");
  await page.locator(".dirty-diff-glyph").waitFor();
  await command("Git: Open Changes");
  await page.locator(".monaco-diff-editor .line-insert").first().waitFor();
  // Messages keep their order, so the copy would have been sent before this file.
  await open("Marker.es", "class");
  assert.deepEqual(new Set(Array.from(sent().matchAll(/"uri":"(\w+):/g), (match) => match[1])), new Set(["file"]));
});
