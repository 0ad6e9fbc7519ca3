// The problem matchers and the snippets, against the ecc that is on the path.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";

const read = (name) => JSON.parse(readFileSync(name, "utf8"));

function check(program, text) {
  const folder = mkdtempSync(join(tmpdir(), "ecc-"));
  writeFileSync(join(folder, "My Door.es"), text);
  const result = spawnSync(program, ["My Door.es"], { cwd: folder, encoding: "utf8" });
  rmSync(folder, { recursive: true });
  assert.ifError(result.error);
  return result.stderr;
}

for (const { name, pattern } of read("package.json").contributes.problemMatchers) {
  test(`the matcher ${name} reads that program's errors`, () => {
    const output = check(name, '1\nclass CDoor : CEntity { features "Nope"; procedures: Main() { return; } };');
    const match = new RegExp(pattern.regexp).exec(output.split("\n")[0]);
    assert.deepEqual(
      [pattern.file, pattern.line, pattern.severity, pattern.message, pattern.code].map((group) => basename(match[group]).toLowerCase()),
      ["my door.es", "2", "error", "unknown feature 'nope'", "unknown-feature"],
    );
  });
}

test("the snippets compile with their defaults", () => {
  const snippets = Object.values(read("snippets/es.json"));
  const expand = (prefix, inside = "") =>
    snippets
      .find((snippet) => snippet.prefix === prefix)
      .body.join("\n")
      .replace("$0", inside)
      .replaceAll("$TM_FILENAME_BASE", "Door")
      .replace(/\$\{\d[:|]([^,|}]*)[^}]*\}|\$\d/g, "$1");
  const body = expand("wait", expand("on")) + expand("autocall") + expand("waitevent");
  const text = expand("class", body)
    .replace("class ", `${expand("event")}\n${expand("enum")}\nclass `)
    .replace("procedures:", `procedures:\n${expand("procedure").replace("Name", "Procedure")}`);
  assert.equal(check("ecc", text), "");
  assert.equal(check("ecc", expand("trait", expand("property"))), "");
});
