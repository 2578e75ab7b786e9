import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { Preview } from "./preview";
import { located } from "./program";

let client: LanguageClient | undefined;

/** The program's whole path, if it is there and works. Otherwise the user is told. */
async function program(): Promise<string | undefined> {
  const name = vscode.workspace.getConfiguration("maze").get("path", "maze");
  try {
    const path = await located(name);
    await promisify(execFile)(path, ["lsp", "--help"]);
    return path;
  } catch {
    const message =
      `The program "${name}" was not found, or is too old. ` +
      `Install it with "cargo install --locked --path ." in its folder, or say where it is.`;
    if (await vscode.window.showErrorMessage(message, "Set the path")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "maze.path");
    }
    return undefined;
  }
}

async function restart(): Promise<void> {
  await deactivate();
  const command = await program();
  if (!command) return;
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "maze" }));
  client = new LanguageClient("maze", { command, args: ["lsp"] }, { documentSelector });
  await client.start();
}

async function run(): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || document.isUntitled || !(await document.save())) {
    await vscode.window.showInformationMessage("Save the script, and then run it.");
    return;
  }
  const command = await program();
  if (!command) return;
  // No shell reads the file's name.
  const process = new vscode.ProcessExecution(command, ["run", document.fileName], {
    cwd: dirname(document.fileName),
  });
  await vscode.tasks.executeTask(
    new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, "Run", "maze", process),
  );
}

export function activate(context: vscode.ExtensionContext): void {
  const preview = new Preview(() => client);
  context.subscriptions.push(
    vscode.commands.registerCommand("maze.run", run),
    vscode.commands.registerCommand("maze.preview", () => preview.open()),
    vscode.window.onDidChangeTextEditorSelection((event) => preview.follow(event.textEditor)),
    vscode.workspace.onDidChangeTextDocument(() => preview.follow(vscode.window.activeTextEditor)),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("maze.path") && restart()),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.dispose();
}
