// An ESLint rule. The kernel imports no feature, and a feature takes from the kernel only what users can import too,
// and from other features only what `feature-table.js` allows.
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import typescript from 'typescript';
import { buildsOn, featureOf } from './feature-table.js';

const SOURCE = join(import.meta.dirname, '../src');
const PUBLIC_ENTRIES = ['index.ts', 'entries/page.ts', 'entries/extend.ts', 'entries/extend/page.ts'];

/** Libraries that know of no world, and the layouts of the features' own records. */
const NEUTRAL = /^(math|assets|text|frame\/features)\//;
const FEATURE = /^((systems|render)\/(?!core\/)|app\/extras\/)/;
const KERNEL = /^(ecs|frame|formats|simulation|net|server|workers|app|systems\/core|render\/core)\/|^errors$/;

const moduleAt = (importer, path) => relative(SOURCE, join(dirname(importer), path)).replaceAll('\\', '/');

/** Each as `module name`, with `*` for a whole module. */
const publicNames = new Set(
  PUBLIC_ENTRIES.flatMap((entry) => {
    const file = join(SOURCE, entry);
    const { statements } = typescript.createSourceFile(file, readFileSync(file, 'utf8'), 'Latest');
    return statements.filter(typescript.isExportDeclaration).flatMap(({ moduleSpecifier, exportClause }) => {
      const names = exportClause?.elements?.map((name) => (name.propertyName ?? name.name).text) ?? ['*'];
      return names.map((name) => `${moduleAt(file, moduleSpecifier.text)} ${name}`);
    });
  }),
);

const isKernel = (module) => KERNEL.test(module) && !FEATURE.test(module);

/** The `@internal` members at or under a node, with `new Name` for a constructor. An override leaves its base as public as it was. */
function internalsIn(node) {
  const { canHaveModifiers, getModifiers, isConstructorDeclaration, isInternalDeclaration, SyntaxKind } =
    typescript;
  const kinds = (canHaveModifiers(node) ? getModifiers(node) : undefined)?.map(({ kind }) => kind) ?? [];
  const isOpen = !kinds.includes(SyntaxKind.OverrideKeyword) && !kinds.includes(SyntaxKind.ProtectedKeyword);
  const name = isConstructorDeclaration(node) ? `new ${node.parent.name.text}` : node.name?.text;
  const names = name && isOpen && isInternalDeclaration(node, node.getSourceFile()) ? [name] : [];
  node.forEachChild((child) => void names.push(...internalsIn(child)));
  return names;
}

/** Known by name alone, since types would make the linter many times slower. So each needs a name that no feature uses. */
const internalMembers = new Set(
  readdirSync(SOURCE, { recursive: true })
    .filter((file) => file.endsWith('.ts') && isKernel(file.slice(0, -3).replaceAll('\\', '/')))
    .flatMap((file) => {
      const text = readFileSync(join(SOURCE, file), 'utf8');
      return text.includes('@internal')
        ? internalsIn(typescript.createSourceFile(file, text, 'Latest', true))
        : [];
    }),
);

export const extensionApi = {
  meta: {
    messages: {
      feature: 'The kernel must not import the feature {{module}}. Give features a way to plug in.',
      internal:
        '"{{name}}" is @internal in the kernel. Use the extension API, or rename one if this is a namesake.',
      unlisted:
        '{{own}} does not build on {{other}}. Move what they share down, or say so in scripts/feature-table.js.',
      hidden: '{{name}} is not public. Use what src/entries/extend.ts exports, or export it there.',
    },
  },
  create(context) {
    const own = relative(SOURCE, context.filename).replaceAll('\\', '/');
    const fromKernel = new Set();
    const check = (node) => {
      if (!node.source?.value?.startsWith('.')) return;
      const module = moduleAt(context.filename, node.source.value);
      if (
        (isKernel(own) || own.startsWith('entries/extend')) &&
        !NEUTRAL.test(own) &&
        (FEATURE.test(module) || module.startsWith('frame/features/'))
      )
        context.report({ node, messageId: 'feature', data: { module } });
      const [feature, other] = [featureOf(own), featureOf(module)];
      if (feature && other && !buildsOn(feature, other))
        context.report({ node, messageId: 'unlisted', data: { own: feature, other } });
      if (!FEATURE.test(own) || !isKernel(module) || NEUTRAL.test(module)) return;
      for (const specifier of node.specifiers ?? []) {
        const name = specifier.imported?.name ?? '*';
        fromKernel.add(name);
        if (!publicNames.has(`${module} ${name}`) && !publicNames.has(`${module} *`))
          context.report({ node: specifier, messageId: 'hidden', data: { name } });
      }
    };
    const checkMember = (node, name) => {
      if (FEATURE.test(own) && internalMembers.has(name))
        context.report({ node, messageId: 'internal', data: { name } });
    };
    return {
      'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check,
      MemberExpression: ({ property, computed }) =>
        checkMember(property, computed ? property.value : property.name),
      'ObjectPattern > Property > Identifier.key': (key) => checkMember(key, key.name),
      NewExpression: ({ callee }) => fromKernel.has(callee.name) && checkMember(callee, `new ${callee.name}`),
    };
  },
};
