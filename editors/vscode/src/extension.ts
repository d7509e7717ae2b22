// Starts `playsheet lsp`, which does everything but the highlighting.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const SETTING = "playsheet.path";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const changed = async (change: vscode.ConfigurationChangeEvent): Promise<void> => {
    if (change.affectsConfiguration(SETTING)) {
      await deactivate();
      await start();
    }
  };
  context.subscriptions.push(vscode.workspace.onDidChangeConfiguration(changed));
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
  client = undefined;
}

async function start(): Promise<void> {
  const command = vscode.workspace.getConfiguration().get<string>(SETTING, "playsheet");
  // Not an old version from git, say, which has no folder for its `use` to look in.
  const options = { documentSelector: [{ language: "playsheet", scheme: "file" }] };
  client = new LanguageClient("playsheet", "Playsheet", { command, args: ["lsp"] }, options);
  try {
    await client.start();
  } catch {
    // Not awaited, since activation would wait for the answer.
    void offerSetting(command);
  }
}

async function offerSetting(command: string): Promise<void> {
  const message = `Playsheet cannot start "${command}", so your rules are not being checked.`;
  if (await vscode.window.showErrorMessage(message, "Say where it is")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
  }
}
