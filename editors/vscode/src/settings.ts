import * as path from "node:path";
import * as vscode from "vscode";

export interface Settings {
  program: string;
  arguments: string[];
  /** An empty string leaves the search to the server. */
  initializationOptions: { buildDirectory: string; clangd: string; clangFormat: string };
}

function programPath(setting: string): string {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  return folder !== undefined && /[\\/]/.test(setting) ? path.resolve(folder, setting) : setting;
}

export function readSettings(): Settings {
  const settings = vscode.workspace.getConfiguration("ecc");
  return {
    program: programPath(settings.get("path", "ecc")),
    arguments: settings.get<string[]>("arguments", []),
    initializationOptions: {
      buildDirectory: settings.get("buildDirectory", ""),
      clangd: programPath(settings.get("clangd", "")),
      clangFormat: programPath(settings.get("clangFormat", "")),
    },
  };
}
