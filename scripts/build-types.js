// Writes dist/types. This is `tsc -p tsconfig.types.json`, with the file extensions that Node's resolution needs.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';

function fail(diagnostics) {
  throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
}

const isSpecifier = (node, parent) =>
  ts.isStringLiteral(node) && (node === parent.moduleSpecifier || ts.isLiteralTypeNode(parent));

const addExtensions = (context) => (file) => {
  const complete = (specifier) => {
    const target = join(dirname(file.fileName), specifier.text);
    const ending = ['', '/index'].find((ending) => existsSync(`${target}${ending}.ts`));
    return ending === undefined
      ? specifier
      : context.factory.createStringLiteral(`${specifier.text}${ending}.js`, true);
  };
  const visit = (parent) =>
    ts.visitEachChild(
      parent,
      (node) => (isSpecifier(node, parent) && /^\.\.?(\/|$)/.test(node.text) ? complete(node) : visit(node)),
      context,
    );
  return visit(file);
};

const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(
  join(import.meta.dirname, '../tsconfig.types.json'),
  // `npm run typecheck` checks the code. Every install from git waits for this build.
  { noCheck: true },
  { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (diagnostic) => fail([diagnostic]) },
);
const { diagnostics } = ts
  .createProgram(fileNames, options)
  .emit(undefined, undefined, undefined, true, { afterDeclarations: [addExtensions] });
if (diagnostics.length) fail(diagnostics);
