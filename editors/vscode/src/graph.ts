import { execFile } from "node:child_process";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { readSettings } from "./settings";

interface Subject {
  file: vscode.Uri;
  /** Without one, all the classes of the file are drawn. */
  className: string | undefined;
}

/** The qualified name of the class around a position. */
function classAt(symbols: vscode.DocumentSymbol[], position: vscode.Position): string | undefined {
  const symbol = symbols.find(({ range }) => range.contains(position));
  if (symbol?.kind === vscode.SymbolKind.Class) return symbol.name;
  if (symbol?.kind !== vscode.SymbolKind.Namespace) return undefined;
  const inner = classAt(symbol.children, position);
  return inner === undefined ? undefined : `${symbol.name}::${inner}`;
}

/** The picture, or else what ecc has said instead, as HTML. */
async function draw({ file, className }: Subject): Promise<string> {
  const settings = readSettings();
  const choice = className === undefined ? [] : ["--class", className];
  const cwd = vscode.workspace.getWorkspaceFolder(file)?.uri.fsPath ?? path.dirname(file.fsPath);
  try {
    const command = ["graph", "--format=svg", ...choice, ...settings.arguments, file.fsPath];
    const { stdout } = await promisify(execFile)(settings.program, command, { cwd, maxBuffer: Infinity });
    const source = `data:image/svg+xml;base64,${Buffer.from(stdout).toString("base64")}`;
    return `<label><input type="checkbox" hidden><img src="${source}" alt="The procedures" title="Click to zoom"></label>`;
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    const text = stderr === undefined || stderr === "" ? message : stderr;
    return `<pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`;
  }
}

function page(body: string): string {
  return `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
  img { margin-top: 1em; max-width: 100%; background: white; cursor: zoom-in; }
  :checked + img { max-width: none; cursor: zoom-out; }
  pre { white-space: pre-wrap; }
</style>
${body}`;
}

/** One panel beside the script. It shows the files as they are saved, and follows each save. */
export class GraphPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private subject: Subject | undefined;
  private drawings = 0;

  async show(editor: vscode.TextEditor | undefined): Promise<void> {
    if (editor?.document.languageId !== "es" || editor.document.uri.scheme !== "file" || !vscode.workspace.isTrusted) {
      void vscode.window.showErrorMessage("A graph needs a saved .es file in a trusted workspace.");
      return;
    }
    const file = editor.document.uri;
    const symbols = await vscode.commands.executeCommand<vscode.DocumentSymbol[] | undefined>("vscode.executeDocumentSymbolProvider", file);
    this.subject = { file, className: classAt(symbols ?? [], editor.selection.active) };
    if (this.panel === undefined) {
      this.panel = vscode.window.createWebviewPanel("ecc.graph", "", { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
      this.panel.onDidDispose(() => (this.panel = undefined));
    }
    this.panel.title = `Graph of ${this.subject.className ?? path.basename(file.fsPath)}`;
    this.panel.reveal(undefined, true);
    await this.redraw();
  }

  async redraw(): Promise<void> {
    const { panel, subject } = this;
    if (panel === undefined || subject === undefined) return;
    const drawing = ++this.drawings;
    const body = await draw(subject);
    if (panel === this.panel && drawing === this.drawings) panel.webview.html = page(body);
  }

  dispose(): void {
    this.panel?.dispose();
  }
}
