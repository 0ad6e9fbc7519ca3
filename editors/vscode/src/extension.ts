import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { GraphPanel } from "./graph";
import { readSettings } from "./settings";

let client: LanguageClient | undefined;

export async function deactivate(): Promise<void> {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.stop();
}

async function restart(watcher: vscode.FileSystemWatcher): Promise<void> {
  await deactivate();
  if (!vscode.workspace.isTrusted) return;
  const settings = readSettings();
  const command = settings.program;
  client = new LanguageClient(
    "ecc",
    "ecc",
    { command, args: ["lsp", ...settings.arguments] },
    {
      // A copy such as git's has the path of the file, but another text.
      documentSelector: [{ language: "es", scheme: "file" }],
      initializationOptions: settings.initializationOptions,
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
  const graph = new GraphPanel();
  context.subscriptions.push(
    watcher,
    graph,
    watcher.onDidChange(() => graph.redraw()),
    vscode.workspace.onDidSaveTextDocument(async ({ languageId, uri }) => {
      // The watcher sees only the workspace.
      if (languageId === "es" && vscode.workspace.getWorkspaceFolder(uri) === undefined) await graph.redraw();
    }),
    vscode.commands.registerCommand("ecc.showGraph", () => graph.show(vscode.window.activeTextEditor)),
    vscode.commands.registerCommand("ecc.restart", () => restart(watcher)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => restart(watcher)),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("ecc")) await restart(watcher);
    }),
  );
  await restart(watcher);
}
