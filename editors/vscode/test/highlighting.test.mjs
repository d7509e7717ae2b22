// The highlighting, through the engine that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync("highlighting.json", "utf8")),
}).loadGrammar("source.playsheet");

/** The pieces of a line whose innermost scope begins with `scope`. */
function pieces(line, scope) {
  const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
  const wanted = tokens.filter((token) => token.scopes.at(-1).startsWith(scope));
  return wanted.map((token) => line.slice(token.startIndex, token.endIndex));
}

test("an inch mark opens no text", () => {
  const line = '| up to 8" | "Retire 6\\" # now" retire(2d6") # why';
  assert.deepEqual(pieces(line, "constant.numeric"), ['8"', '2d6"']);
  assert.equal(pieces(line, "string").join(""), '"Retire 6 # now"');
  assert.deepEqual(pieces(line, "comment"), ["# why"]);
});

test("each language has its quotes", () => {
  for (const text of ["“a”", "„a“", "”a”", "«a»", "»a«", '"a”', '"6” a"']) {
    assert.equal(pieces(`| 2” | ${text} rally(unit)`, "string").join(""), text);
  }
});

test("a word of the language is one only where it stands alone", () => {
  assert.deepEqual(pieces("action rally(unit: Unit) {", "storage"), ["action"]);
  assert.deepEqual(pieces("  score += 1", "storage"), []);
  assert.deepEqual(pieces("if rolled or u.move { roll d6 }", "keyword.control"), ["if", "roll"]);
  assert.deepEqual(pieces("remove Östgöta2", "entity.name.type"), ["Östgöta2"]);
});

test("no text in the rulesets runs to the end of its line unclosed", () => {
  const files = readdirSync("../../rules").filter((name) => name.endsWith(".rules"));
  assert.ok(files.length > 0);
  for (const file of files) {
    for (const line of readFileSync(`../../rules/${file}`, "utf8").split("\n")) {
      const last = grammar.tokenizeLine(`${line} `, textmate.INITIAL).tokens.at(-1);
      assert.ok(!last.scopes.at(-1).startsWith("string"), `${file}: ${line}`);
    }
  }
});
