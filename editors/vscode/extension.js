const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async () => {
  const command = vscode.workspace.getConfiguration("caselint").get("path");
  // The server tells models from other files of these languages, and leaves those alone.
  const documentSelector = [
    ...["json", "yaml", "xml"].map((language) => ({ scheme: "file", language })),
    { scheme: "file", pattern: "**/*.bpmn" },
  ];
  client = new LanguageClient("caselint", "caselint", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot run "${command} lsp". Install caselint, or set caselint.path.`);
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
