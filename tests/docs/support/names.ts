import ts from 'typescript';

/** What a module imports and declares, and the names that it uses without doing either. */
export function namesIn(code, language = 'ts') {
  const source = ts.createSourceFile(
    `block.${language}`,
    `${code}\nexport {};`,
    ts.ScriptTarget.Latest,
    true,
  );
  const options = { noLib: true, noResolve: true, types: [] };
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => source };
  const checker = ts.createProgram([source.fileName], options, host).getTypeChecker();

  const free = new Set();
  const declared = [];
  const imported = new Map();
  const specifiers = [];
  const mentions = new Map();
  const visit = (node) => {
    if (ts.isImportDeclaration(node) && !node.importClause?.isTypeOnly)
      specifiers.push(node.moduleSpecifier.text);
    if (node.kind === ts.SyntaxKind.ImportKeyword && ts.isCallExpression(node.parent))
      specifiers.push(node.parent.arguments[0].text);
    if (ts.isIdentifier(node)) note(node);
    ts.forEachChild(node, visit);
  };
  const note = (node) => {
    const { parent, text: name } = node;
    const isLabel =
      (parent.name === node && !ts.isShorthandPropertyAssignment(parent)) || parent.propertyName === node;
    if (!isLabel) {
      mentions.set(name, (mentions.get(name) ?? 0) + 1);
      if (!checker.resolveName(name, node, ts.SymbolFlags.All, true)) free.add(name);
    } else if (parent.name === node) {
      const statement = ts.findAncestor(node, ts.isStatement);
      if (ts.isImportDeclaration(statement)) imported.set(name, importOf(node, statement));
      else if (statement.parent === source && isDeclaredBy(parent, statement))
        declared.push(describe(name, parent));
    }
  };
  visit(source);
  return { free, declared, imported, specifiers, mentions };
}

function isDeclaredBy(declaration, statement) {
  if (declaration === statement) return true;
  const root = ts.isBindingElement(declaration)
    ? ts.walkUpBindingElementsAndPatterns(declaration)
    : declaration;
  return ts.isVariableStatement(statement) && root.parent === statement.declarationList;
}

function describe(name, declaration) {
  const { parameters = [] } = declaration.initializer ?? declaration;
  return {
    name,
    isType: ts.isTypeAliasDeclaration(declaration) || ts.isInterfaceDeclaration(declaration),
    isExported: !!(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Export),
    isGame: !!declaration.initializer?.getText().startsWith('defineGame('),
    isSystem: parameters.length === 1 && /^World\b/.test(parameters[0].type?.getText() ?? ''),
  };
}

/** A statement that imports just this one name of another. */
function importOf({ parent }, { importClause, moduleSpecifier }) {
  const what = ts.isImportSpecifier(parent)
    ? `{ ${parent.getText()} }`
    : (ts.isImportClause(parent) ? parent.name : parent).getText();
  return `import ${importClause.isTypeOnly ? 'type ' : ''}${what} from ${moduleSpecifier.getText()};`;
}
