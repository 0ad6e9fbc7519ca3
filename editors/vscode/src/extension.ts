import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

function programPath(setting: string): string {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  return folder !== undefined && /[\\/]/.test(setting) ? path.resolve(folder, setting) : setting;
}

export async function deactivate(): Promise<void> {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.stop();
}

async function restart(watcher: vscode.FileSystemWatcher): Promise<void> {
  await deactivate();
  if (!vscode.workspace.isTrusted) return;
  const settings = vscode.workspace.getConfiguration("ecc");
  const command = programPath(settings.get("path", "ecc"));
  client = new LanguageClient(
    "ecc",
    "ecc",
    { command, args: ["lsp", ...settings.get<string[]>("arguments", [])] },
    {
      documentSelector: [{ language: "es" }],
      initializationOptions: { buildDirectory: settings.get("buildDirectory", "") },
      synchronize: { fileEvents: watcher },
    },
  );
  try {
    await client.start();
  } catch (error) {
    void vscode.window.showErrorMessage(`Cannot start '${command} lsp'; check the setting ecc.path. ${String(error)}`);
  }
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const watcher = vscode.workspace.createFileSystemWatcher("**/{*.es,ecc.toml,ecc-targets/*/*.txt}");
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand("ecc.restart", () => restart(watcher)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => restart(watcher)),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("ecc")) await restart(watcher);
    }),
  );
  await restart(watcher);
}
